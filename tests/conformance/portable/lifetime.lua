-- Objects that only Lua holds. A Player may lack GC.Collect, so collections are provoked.
local check = require("check")

local mscorlib = CSharp.mscorlib
local StringBuilder, WeakReference = mscorlib["System.Text.StringBuilder"], mscorlib["System.WeakReference"]
local COUNT = 10000

-- Allocates until an object that Lua has dropped is gone, which shows that C#'s collector ran.
local function provoke_collection()
  local witnesses = {}
  for i = 1, 200 do
    witnesses[i] = WeakReference(StringBuilder())
  end
  -- Reading a live target makes Lua hold it again, so each witness is asked once.
  for _, witness in ipairs(witnesses) do
    collectgarbage()
    for _ = 1, 1000 do
      StringBuilder(1000)
    end
    check.end_frame()
    if witness.Target == nil then
      return
    end
  end
  error("no object that Lua dropped was ever collected")
end

local function survives(make, verify)
  local values = {}
  for i = 1, COUNT do
    values[i] = make(i)
  end
  provoke_collection()
  provoke_collection()
  for i, value in ipairs(values) do
    verify(value, i)
  end
end

check.case("ten thousand objects survive collections", function()
  survives(function(i) return StringBuilder("object " .. i) end, function(text, i)
    check.equal(text:ToString(), "object " .. i)
  end)
end)

check.case("references in ten thousand structs survive collections", function()
  local DictionaryEntry = mscorlib["System.Collections.DictionaryEntry"]
  survives(function(i) return DictionaryEntry("key " .. i, i) end, function(entry, i)
    check.results({ "key " .. i, i }, tostring(entry.Key), zlua.unbox(entry.Value))
  end)
end)

check.case("strings stored in ten thousand arrays survive collections", function()
  survives(function(i)
    local array = zlua.new_szarray_by_element_type(zlua.types.string, 1)
    array:set(0, "element " .. i)
    return array
  end, function(array, i)
    check.equal(array:get(0), "element " .. i)
  end)
end)

check.case("the functions of ten thousand delegates survive collections", function()
  local Function = zlua.make_generic_type(mscorlib["System.Func`2"], zlua.types.int32, zlua.types.int32)
  survives(function(i) return Function(function(n) return n + i end) end, function(add, i)
    check.equal(add(1), i + 1)
  end)
end)

check.finish()
