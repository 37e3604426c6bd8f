-- Closed generic types, and generic methods closed by hand or by inference.
local check = require("check")

local Fixtures, mscorlib = CSharp.Fixtures, CSharp.mscorlib
local types = zlua.types
local ListOf, PairOf = mscorlib["System.Collections.Generic.List`1"], Fixtures["Generics.Pair`2"]
local Methods, Point = Fixtures["Generics.Methods"], Fixtures["Structs.Point"]

check.case("the same arguments give the same type table", function()
  local Pair = zlua.make_generic_type(PairOf, types.int32, types.string)
  check.same(zlua.make_generic_type(PairOf, types.int32, types.string), Pair)
  check.equal(rawequal(zlua.make_generic_type(PairOf, types.string, types.int32), Pair), false)
end)

check.case("closing needs a definition and as many arguments as it has parameters", function()
  check.refused(function() return zlua.make_generic_type(PairOf, types.int32) end, "Pair")
  check.refused(function() return zlua.make_generic_type(ListOf, types.int32, types.int32) end, "List")
  check.refused(function() return zlua.make_generic_type(Point, types.int32) end, "Point")
end)

check.case("type arguments must meet the constraints", function()
  local OnlyStructs = Fixtures["Generics.OnlyStructs`1"]
  check.equal(zlua.typeof(zlua.make_generic_type(OnlyStructs, Point)).IsGenericType, true)
  check.fails(function() return zlua.make_generic_type(OnlyStructs, types.string)() end)
  check.fails(function() return zlua.make_generic_type(ListOf, types.void)() end)
end)

check.case("an open definition cannot be constructed", function()
  check.refused(function() return ListOf() end, "List")
end)

check.case("members have the type arguments in place of the parameters", function()
  local pair = zlua.make_generic_type(PairOf, types.float, Point)(1.5, Point(2, 3))
  check.results({ 1.5, 3 }, pair.first, pair.Second.y)
  pair.first, pair.Second = 4, Point(5, 6)
  check.results({ 4.0, 6 }, pair.first, pair.Second.y)
  check.refused(function() pair.first = "text" end, "first")
end)

check.case("a result's closed type is the interned one", function()
  local flipped = zlua.make_generic_type(PairOf, types.int32, types.string)(1, "one"):Flip()
  check.same(getmetatable(flipped).__type, zlua.make_generic_type(PairOf, types.string, types.int32))
  check.results({ "one", 1 }, flipped.first, flipped.Second)
end)

check.case("each closed type has its own static fields", function()
  local HolderOf = CSharp["Fixtures.Core"]["Core.Holder`1"]
  local Strings = zlua.make_generic_type(HolderOf, types.string)
  local Objects = zlua.make_generic_type(HolderOf, types.object)
  Strings.Shared, Objects.Shared = 1, 2
  check.results({ 1, 2, 1 }, Strings.Shared, Objects.Shared, Fixtures["Inheritance.Shelf"].Shared)
end)

check.case("a generic struct is laid out for its argument", function()
  for _, sample in ipairs({ { types.byte, 7 }, { types.double, 0.5 }, { types.string, "text" } }) do
    local Cell = zlua.make_generic_type(Fixtures["Generics.Cell`1"], sample[1])
    local cell = Cell(sample[2])
    check.results({ true, 1, sample[2] }, Cell.__struct, cell.tag, cell.value)
    check.equal(Cell._default().tag, 0)
  end
end)

check.case("closed types and arrays are type arguments in turn", function()
  local Ints = zlua.make_generic_type(ListOf, types.int32)
  local rows, row = zlua.make_generic_type(ListOf, Ints)(), Ints()
  rows:Add(row)
  check.same(rows:get_Item(0), row)
  local arrays = zlua.make_generic_type(ListOf, zlua.make_szarray_type(types.int32))()
  arrays:Add({ 1, 2 })
  check.equal(arrays:get_Item(0):get(1), 2)
end)

check.case("a struct nested in a generic type works", function()
  local list = zlua.make_generic_type(ListOf, types.string)()
  list:Add("a")
  local enumerator = list:GetEnumerator()
  check.results({ true, "a", false }, enumerator:MoveNext(), enumerator.Current, enumerator:MoveNext())
end)

check.case("make_generic_method closes a static method", function()
  check.equal(zlua.make_generic_method(Methods.Identity, types.double)(2), 2.0)
  check.equal(zlua.make_generic_method(Methods.Identity, Point)(Point(1, 2)).y, 2)
  check.equal(zlua.make_generic_method(Methods.Create, Fixtures["Members.Account"])().number, 11)
  check.refused(function() return zlua.make_generic_method(Methods.Identity, types.int32)("a") end, "Identity")
end)

check.case("a closed instance method takes the receiver first and is virtual", function()
  local tag = zlua.make_generic_method(Methods().Tag, types.long)
  check.equal(tag(Methods(), 1), "base Int64")
  check.equal(tag(Fixtures["Generics.DerivedMethods"](), 1), "derived Int64")
end)

check.case("a generic method of a generic type has both sets of arguments", function()
  local pair = zlua.make_generic_type(PairOf, types.int32, types.string)(1, "one")
  check.equal(zlua.make_generic_method(pair.With, types.byte)(pair, 1), "Int32 Byte")
  check.equal(pair:With("text"), "Int32 String")
end)

check.case("closed methods are interned", function()
  local closed = zlua.make_generic_method(Methods.NameOf, types.int32)
  check.same(zlua.make_generic_method(Methods.NameOf, mscorlib["System.Int32"]), closed)
  check.equal(zlua.make_generic_method(Methods.NameOf, types.long)(1), "Int64")
  check.equal(closed(1), "Int32")
end)

check.case("make_generic_method needs a generic method, its arity and its constraints", function()
  check.refused(function() return zlua.make_generic_method(Methods.NameOf, types.int32, types.int32) end, "NameOf")
  check.refused(function() return zlua.make_generic_method(Point.Dimensions, types.int32) end, "Dimensions")
  check.refused(function() return zlua.make_generic_method(print, types.int32) end)
  check.fails(function() return zlua.make_generic_method(Methods.IdOf, types.string)("text") end)
end)

check.case("closing a dispatcher closes its candidates of that arity", function()
  local get = zlua.make_generic_method(Methods.Get, types.int32)
  check.results({ "none Int32", "one Int32" }, get(), get(1))
  check.equal(zlua.make_generic_method(Methods.Get, types.int32, types.string)(1), "two String")
end)

check.case("a generic method's key carries its arity", function()
  check.equal(zlua.make_generic_method(Methods["Get`1(T)"], types.byte)(1), "one Byte")
  check.equal(zlua.make_generic_method(Methods["Get`2(T)"], types.byte, types.char)(1), "two Char")
  check.equal(zlua.make_generic_method(Methods["Get`1()"], types.byte)(), "none Byte")
end)

check.case("a generic method takes spread arguments", function()
  check.equal(zlua.make_generic_method(Methods.First, types.int32)(7, 8), 7)
  check.equal(Methods.First(7, 8), 7)
end)

check.case("a delegate parameter has the method's type arguments", function()
  local map = zlua.make_generic_method(Methods.Map, types.int32, types.string)
  check.equal(map(3, function(n) return ("x"):rep(n) end), "xxx")
end)

check.case("type arguments are inferred from values", function()
  check.results({ "Int32", "Int64", "Double" }, Methods.NameOf(1), Methods.NameOf(1 << 40), Methods.NameOf(1.0))
  check.results({ "String", "Boolean" }, Methods.NameOf("a"), Methods.NameOf(true))
  check.equal(Methods.Identity(Point(1, 2)).y, 2)
  check.equal(Methods.IdOf(Fixtures["Inheritance.Dragon"]()), 7)
end)

check.case("type arguments are inferred through interfaces and arrays", function()
  check.equal(Methods.ElementOf(zlua.make_generic_type(ListOf, Point)()), "Point")
  check.equal(Methods.ElementOf(zlua.new_szarray_by_element_type(types.short, 1)), "Int16")
end)

check.case("a plain method beats an inferred one that fits as well", function()
  check.results({ "plain", "one String" }, Methods.Get(1), Methods.Get("a"))
end)

check.case("a call whose type arguments cannot be inferred is an error", function()
  check.refused(function() return Methods.Create() end, "Create")
  check.refused(function() return Methods.NameOf(nil) end, "NameOf")
end)

check.finish()
