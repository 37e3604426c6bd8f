-- Exceptions from each kind of call.
local check = require("check")

local mscorlib = CSharp.mscorlib
local Int32, TimeSpan = mscorlib["System.Int32"], mscorlib["System.TimeSpan"]

check.case("a static method's exception has its type and message", function()
  check.fails(function() return Int32.Parse("many") end, "FormatException", "format")
end)

check.case("constructors, setters and struct methods may throw", function()
  check.fails(function() return mscorlib["System.Version"](-1, 0, 0, 0) end, "ArgumentOutOfRangeException")
  check.fails(function() mscorlib["System.Text.StringBuilder"]().Length = -1 end, "ArgumentOutOfRangeException")
  check.fails(function() return TimeSpan.MinValue:Negate() end, "OverflowException")
end)

check.case("a method of a generic type may throw", function()
  local floats = zlua.make_generic_type(mscorlib["System.Collections.Generic.List`1"], zlua.types.float)()
  check.fails(function() return floats:get_Item(0) end, "ArgumentOutOfRangeException")
end)

check.case("an exception in a coroutine leaves it usable", function()
  local step = coroutine.wrap(function()
    coroutine.yield((pcall(Int32.Parse, "many")))
    return Int32.Parse("7")
  end)
  check.results({ false, 7 }, step(), step())
end)

check.case("ten thousand exceptions leave Lua's heap flat", function()
  local function throw(times)
    for _ = 1, times do
      check.fails(function() return Int32.Parse("many") end, "FormatException")
    end
    collectgarbage()
    return collectgarbage("count")
  end
  local before = throw(100)
  check.at_most(throw(10000) - before, 64)
end)

check.finish()
