-- Generics and arrays. IL2CPP has no code of their own for most of these instantiations, and runs
-- them fully shared.
local check = require("check")

local mscorlib, types = CSharp.mscorlib, zlua.types
local ListOf = mscorlib["System.Collections.Generic.List`1"]
local DictionaryOf = mscorlib["System.Collections.Generic.Dictionary`2"]
local Array, TimeSpan, Guid = mscorlib["System.Array"], mscorlib["System.TimeSpan"], mscorlib["System.Guid"]

local function array_of(T, values)
  local array = zlua.new_szarray_by_element_type(T, #values)
  for i, value in ipairs(values) do
    array:set(i - 1, value)
  end
  return array
end

for _, sample in ipairs({
  { "integers", types.int32, 1, -2 },
  { "strings", types.string, "a", "é" },
  { "floats", types.float, 0.5, -2.0 },
  { "small structs", TimeSpan, TimeSpan(1), TimeSpan(2) },
  { "larger structs", Guid, Guid.Empty, Guid(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11) },
}) do
  local name, T, first, second = table.unpack(sample)

  check.case("a list of " .. name, function()
    local list = zlua.make_generic_type(ListOf, T)()
    list:Add(second)
    list:Insert(0, first)
    check.results({ 2, first, second }, list.Count, list:get_Item(0), list:get_Item(1))
    local walked = {}
    for index, value in pairs(list) do
      walked[index + 1] = value
    end
    check.list(walked, { first, second })
    list:set_Item(0, second)
    check.list(zlua.to_table(list:ToArray()), { second, second })
  end)

  check.case("an array of " .. name, function()
    local array = array_of(T, { first, second })
    check.results({ 2, first, second }, #array, array:get(0), array:get(1))
    check.refused(function() return array:get(2) end)
  end)
end

check.case("closed types are interned and have names", function()
  local Ints = zlua.make_generic_type(ListOf, types.int32)
  check.same(zlua.get_type_from_name("System.Collections.Generic.List`1[System.Int32]"), Ints)
  check.equal(tostring(zlua.typeof(Ints)), "System.Collections.Generic.List`1[System.Int32]")
  check.refused(function() Ints():Add("one") end, "Add")
end)

check.case("a dictionary gives values through out and entries through pairs", function()
  local scores = zlua.make_generic_type(DictionaryOf, types.string, types.int32)()
  scores:Add("Ada", 3)
  scores:set_Item("Bob", 4)
  check.results({ true, 3 }, scores:TryGetValue("Ada"))
  check.results({ false, 0 }, scores:TryGetValue("Eve"))
  local entries = {}
  for key, value in pairs(scores) do
    entries[#entries + 1] = key .. value
  end
  check.list(entries, { "Ada3", "Bob4" })
end)

check.case("a dictionary gives a struct through out", function()
  local delays = zlua.make_generic_type(DictionaryOf, types.int32, TimeSpan)()
  delays:Add(1, TimeSpan(77))
  check.results({ true, TimeSpan(77) }, delays:TryGetValue(1))
end)

check.case("a generic struct holds a reference and a float", function()
  local PairOf = mscorlib["System.Collections.Generic.KeyValuePair`2"]
  local pair = zlua.make_generic_type(PairOf, types.string, types.float)("speed", 1.5)
  check.results({ "speed", 1.5 }, pair.Key, pair.Value)
end)

check.case("a generic method is closed by hand or by inference", function()
  local floats = array_of(types.float, { 1, 2 })
  zlua.make_generic_method(Array.Fill, types.float)(floats, 0.5)
  check.list(zlua.to_table(floats), { 0.5, 0.5 })
  local names = array_of(types.string, { "a", "b" })
  Array.Fill(names, "z")
  check.list(zlua.to_table(names), { "z", "z" })
end)

check.case("a generic method replaces an array through ref", function()
  check.list(zlua.to_table(Array.Resize(array_of(types.int32, { 5 }), 2)), { 5, 0 })
end)

check.case("a multidimensional array has lower bounds", function()
  local matrix = zlua.new_mdarray_by_spec(types.int32, { 1, -1 }, { 2, 3 })
  matrix:set(2, 1, 9)
  check.results({ 6, 9, 9 }, #matrix, matrix:get(2, 1), zlua.unbox(matrix:GetValue(2, 1)))
  check.refused(function() return matrix:get(0, 0) end)
end)

check.case("tables and strings serve as arrays", function()
  check.equal(mscorlib["System.String"].Join("+", { "a", "b", "c" }, 1, 2), "b+c")
  check.equal(mscorlib["System.BitConverter"].ToString("\xfe\0\x80"), "FE-00-80")
  check.equal(zlua.to_bytes(mscorlib["System.Convert"].FromBase64String("/wA=")), "\xff\0")
end)

check.case("an array passes only for what C# would let it", function()
  local function vector(name) return zlua.new_szarray_by_element_type(name, 2) end
  local from_one = zlua.new_mdarray_by_spec(types.int32, { 1 }, { 3 })
  local nullables = "System.Nullable`1[System.Int32][]"
  check.refused(function() return zlua.cast(vector(types.int32), nullables) end, "cannot cast")
  check.refused(function() return zlua.cast(vector(types.uint), "System.Int32[]") end, "cannot cast")
  check.refused(function() return zlua.cast(vector("System.Int32[]"), "System.UInt32[][]") end, "cannot cast")
  check.refused(function() return zlua.cast(from_one, "System.Int32[]") end, "cannot cast")
  local ints, objects = "System.Collections.Generic.IList`1[System.Int32]", "System.Object[]"
  check.refused(function() return zlua.cast(from_one, ints) end, "cannot cast")
  check.equal(zlua.cast(vector(types.int32), ints):get_Item(1), 0)
  check.equal(#zlua.cast(vector(types.string), objects), 2)
  check.refused(function() return vector("System.Int32" .. ("[]"):rep(12)) end, "nest at most")
end)

check.case("an array has a limit in bytes", function()
  local limit = check.pointer_size == 4 and 512 or 2048
  for _, length in ipairs({ (limit << 20) // 16 + 1, 2000000000 }) do
    check.refused(function() return zlua.new_szarray_by_element_type(types.decimal, length) end,
      ("at most %d MiB"):format(limit))
  end
end)

check.finish()
