-- Warm call costs on a stripped Player, to which no C# can be added. It calls members of the class
-- library whose bodies do next to nothing.
local mscorlib = CSharp.mscorlib
local Math, TimeSpan = mscorlib["System.Math"], mscorlib["System.TimeSpan"]
local List = zlua.make_generic_type(mscorlib["System.Collections.Generic.List`1"], zlua.types.int32)

local version, span = mscorlib["System.Version"](1, 2, 3, 4), TimeSpan(5)
local list, batch = List(), 1000
for i = 1, batch do list:Add(i) end
local function never() return false end

assert(Math.Max(2, 3) == 3 and version.Major == 1 and version:GetHashCode() == 0x10203004)
assert(span:Add(span).Ticks == 10 and list:RemoveAll(never) == 0 and list.Count == batch)

local cases = {
  { "floor", function(n) local abs = math.abs for i = 1, n do abs(i) end end },
  { "static_call", function(n) for i = 1, n do Math.Max(i, 1) end end },
  { "instance_call", function(n) for _ = 1, n do version:GetHashCode() end end },
  { "property_get", function(n) for _ = 1, n do local _ = version.Major end end },
  { "struct", function(n) for _ = 1, n do span:Add(span) end end },
  { "csharp_to_lua", function(n) for _ = 1, n // batch do list:RemoveAll(never) end end },
}

dofile(debug.getinfo(1, "S").source:match("^@(.-)[^/]*$") .. "measure.lua")(cases)
