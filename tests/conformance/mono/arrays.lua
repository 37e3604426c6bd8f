-- Arrays of any rank, and tables where an array is wanted.
local check = require("check")

local Fixtures = CSharp.Fixtures
local Store, Point = Fixtures["Arrays.Store"], Fixtures["Structs.Point"]
local types = zlua.types
local Ints = zlua.make_szarray_type(types.int32)

local function array_of(T, values)
  local array = zlua.new_szarray_by_element_type(T, #values)
  for i, value in ipairs(values) do
    array:set(i - 1, value)
  end
  return array
end

check.case("array types are interned by element type and shape", function()
  local Matrix = zlua.make_mdarray_type(types.int32, 2)
  check.same(zlua.make_szarray_type(CSharp.mscorlib["System.Int32"]), Ints)
  check.same(zlua.make_mdarray_type(types.int32, 2), Matrix)
  check.same(getmetatable(Store.Primes()).__type, Ints)
  check.same(getmetatable(Store.Matrix()).__type, Matrix)
  check.results({ "System.Int32[]", "System.Int32[,]" }, Ints.__fullname, Matrix.__fullname)
end)

check.case("a multidimensional type of rank one is not the vector type", function()
  check.equal(rawequal(zlua.make_mdarray_type(types.int32, 1), Ints), false)
  check.refused(function() return zlua.make_mdarray_type(types.int32, 0) end)
end)

check.case("an array type has only the by-object metatable and cannot be called", function()
  check.same(getmetatable(Store.Primes()), Ints.__byobj_instance_mt)
  check.equal(Ints.__byval_instance_mt, nil)
  check.fails(function() return Ints(3) end)
end)

check.case("a new vector is zeroed", function()
  check.list(zlua.to_table(zlua.new_szarray_by_element_type(types.int32, 3)), { 0, 0, 0 })
  check.list(zlua.to_table(zlua.new_szarray_by_szarray_type(Ints, 2)), { 0, 0 })
  check.equal(#zlua.new_szarray_by_szarray_type(Ints, 0), 0)
  check.equal(zlua.new_szarray_by_element_type(types.string, 1):get(0), nil)
end)

check.case("a bad length or array type is an error", function()
  check.fails(function() return zlua.new_szarray_by_element_type(types.int32, -1) end)
  check.refused(function() return zlua.new_szarray_by_szarray_type(Point, 1) end)
  check.refused(function() return zlua.new_mdarray_by_spec(types.int32, { 0 }, { 2, 2 }) end)
  check.refused(function()
    return zlua.new_mdarray_by_mdarray_type(zlua.make_mdarray_type(types.int32, 3), { 0, 0 }, { 2, 2 })
  end)
end)

check.case("get and set count from zero and share the array with C#", function()
  local primes = Store.Primes()
  check.results({ 4, 2, 7 }, #primes, primes:get(0), primes:get(3))
  primes:set(0, 100)
  check.equal(Store.Sum(primes), 115)
  Store.Fill(primes, 1)
  check.equal(primes:get(3), 1)
end)

check.case("elements take the Lua form of their type", function()
  for _, sample in ipairs({
    { types.bool, true }, { types.sbyte, -5 }, { types.char, 0x4E2D }, { types.long, 1 << 50 }, { types.float, 0.5 },
    { types.double, 0.1 }, { types.string, "é" }, { Fixtures["Enums.Tiny"], 255 }, { Ints, Store.Primes() },
    { Fixtures.Global, Fixtures.Global() }, { zlua.get_type_from_name("System.Nullable`1[System.Int32]"), 4 },
  }) do
    local array = zlua.new_szarray_by_element_type(sample[1], 3)
    array:set(2, sample[2])
    check.equal(array:get(2), sample[2])
    check.equal(array:get(1), array:get(0))
  end
end)

check.case("a struct element is copied in and out", function()
  local points = array_of(Point, { Point(1, 2), Point(3, 4) })
  points:get(1).x = 99
  check.equal(points:get(1).x, 3)
  check.equal(Store.SumPoints(points), 10)
end)

check.case("there is no subscript", function()
  local primes = Store.Primes()
  check.equal(primes[1], nil)
  check.equal(primes.get_Item, nil)
  check.refused(function() primes[1] = 0 end)
end)

check.case("an index must be an integer within bounds", function()
  local primes = Store.Primes()
  for _, index in ipairs({ -1, 4, 1 << 32, 0.5, "0" }) do
    check.refused(function() return primes:get(index) end)
    check.refused(function() primes:set(index, 0) end)
  end
  check.list(zlua.to_table(primes), { 2, 3, 5, 7 })
end)

check.case("get and set take one index for each dimension", function()
  check.refused(function() return Store.Primes():get() end)
  check.refused(function() return Store.Primes():get(0, 0) end)
  check.refused(function() Store.Primes():set(0) end)
  check.refused(function() return Store.Matrix():get(0) end)
  check.refused(function() Store.Matrix():set(0, 0) end)
end)

check.case("set checks the value against the real element type", function()
  check.refused(function() Store.Primes():set(0, "two") end)
  local strings = Store.StringsAsObjects()
  strings:set(0, "b")
  check.fails(function() strings:set(0, 5) end)
  check.equal(tostring(strings:get(0)), "b")
end)

check.case("the members of System.Array are there too", function()
  local primes = Store.Primes()
  check.results({ 4, 1 }, primes.Length, primes.Rank)
  primes:SetValue(11, 0)
  check.equal(zlua.unbox(primes:GetValue(0)), 11)
end)

check.case("the length of a multidimensional array is its number of elements", function()
  local matrix = Store.Matrix()
  check.results({ 6, 2, 3 }, #matrix, matrix:GetLength(0), matrix:GetLength(1))
  check.results({ 3, 4 }, matrix:get(0, 2), matrix:get(1, 0))
  check.refused(function() return matrix:get(0, 3) end)
end)

check.case("indices include the lower bounds", function()
  local matrix = zlua.new_mdarray_by_spec(types.int32, { 1, -2 }, { 2, 3 })
  matrix:set(2, -1, 9)
  check.results({ 9, 9, -2 }, matrix:get(2, -1), Store.At(matrix, 2, -1), matrix:GetLowerBound(1))
  check.refused(function() return matrix:get(0, 0) end)
  check.refused(function() return matrix:get(1, 1) end)
end)

check.case("a multidimensional array is made from its type, at any rank", function()
  local cube = zlua.new_mdarray_by_mdarray_type(zlua.make_mdarray_type(types.string, 3), { 0, 0, 0 }, { 2, 3, 4 })
  cube:set(1, 2, 3, "corner")
  check.results({ 24, "corner" }, #cube, cube:get(1, 2, 3))
  local line = zlua.new_mdarray_by_spec(types.int32, { 5 }, { 2 })
  line:set(6, 1)
  check.results({ 2, 1 }, #line, line:get(6))
end)

check.case("a sequence serves as an array argument", function()
  check.results({ 6, 0, -1 }, Store.Sum({ 1, 2, 3 }), Store.Sum({}), Store.Sum(nil))
  check.equal(Store.Join({ "a", "b" }), "a+b")
  check.equal(Store.SumPoints({ Point(1, 2), Point(3, 4) }), 10)
  check.equal(Store.SumJagged({ { 1, 2 }, Store.Primes() }), 20)
  check.equal(Store.TypesOf({ 1, 1.5, "a", true }), "Int32 Double String Boolean")
end)

check.case("C# gets a copy of the sequence", function()
  local values = { 1, 2 }
  Store.Fill(values, 0)
  check.list(values, { 1, 2 })
end)

check.case("holes, other keys and wrong elements are errors", function()
  for _, wrong in ipairs({ { 1, nil, 3 }, { 1, 2, n = 2 }, { [0] = 1, 2 }, { [2] = 1 }, { 1, "2" }, { 1 << 40 } }) do
    check.refused(function() return Store.Sum(wrong) end, "Sum")
  end
  check.refused(function() return Store.At({ { 1 } }, 0, 0) end, "At")
end)

check.case("an array of another element type is refused", function()
  check.refused(function() return Store.Sum(array_of(types.long, { 1 })) end, "Sum")
  check.equal(Store.TypesOf(array_of(types.string, { "covariant" })), "String")
end)

check.case("a byte array takes a string's raw bytes", function()
  check.equal(Store.SumBytes("\xfe\0\x80"), 382)
  check.equal(Store.SumBytes(""), 0)
  check.refused(function() return Store.Sum("abc") end, "Sum")
end)

check.case("to_table copies a vector to a table that counts from one", function()
  check.list(zlua.to_table(Store.Primes()), { 2, 3, 5, 7 })
  check.equal(zlua.to_table(array_of(Point, { Point(1, 2) }))[1].y, 2)
  check.refused(function() return zlua.to_table(Store.Matrix()) end)
end)

check.case("to_bytes copies the memory of a vector without references", function()
  check.equal(zlua.to_bytes(array_of(types.byte, { 0, 255 })), "\0\xff")
  check.equal(zlua.to_bytes(Store.Primes()), string.pack("=i4i4i4i4", 2, 3, 5, 7))
  check.equal(zlua.to_bytes(array_of(Point, { Point(1, -2) })), string.pack("=i4i4", 1, -2))
  check.equal(zlua.to_bytes(array_of(types.double, {})), "")
end)

check.case("to_bytes refuses references and other shapes", function()
  check.refused(function() return zlua.to_bytes(array_of(types.string, { "a" })) end)
  check.refused(function() return zlua.to_bytes(zlua.new_szarray_by_element_type(Fixtures["Structs.Labelled"], 1)) end)
  check.refused(function() return zlua.to_bytes(Store.Matrix()) end)
end)

check.case("an array field holds the array itself", function()
  local store, primes = Store(), Store.Primes()
  store.numbers = primes
  check.same(store.numbers, primes)
end)

check.finish()
