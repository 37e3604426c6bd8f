-- Thread-static fields of each kind. On Mono, zmeta reads them with code that it emits.
local check = require("check")

local Warm = CSharp.Warm
local PerThread, Unit = Warm["Warm.PerThread`1"], Warm["Warm.Unit"]

local function stored(type, value)
  local Closed = zlua.make_generic_type(PerThread, type)
  Closed.Value = value
  CSharp.mscorlib["System.GC"].Collect()
  return Closed.Value
end

check.case("scalars", function()
  check.results({ -3, 0.5 }, stored(zlua.types.sbyte, -3), stored(zlua.types.float, 0.5))
  check.equal(stored(Warm["Warm.Side"], 1), 1)
end)

check.case("references, with a field for each closed type", function()
  local unit = Unit()
  check.same(stored(Unit, unit), unit)
  check.equal(stored(zlua.types.string, "text"), "text")
  check.equal(stored(zlua.types.object, nil), nil)
  check.same(zlua.make_generic_type(PerThread, Unit).Value, unit)
end)

check.case("structs", function()
  local Entry = CSharp.mscorlib["System.Collections.DictionaryEntry"]
  check.equal(stored(Warm["Warm.Point"], Warm["Warm.Point"](1, 2)).Y, 2.0)
  check.equal(tostring(stored(Entry, Entry("key", "value")).Value), "value")
  check.equal(stored("System.Nullable`1[System.Int64]", 7), 7)
end)

check.finish()
