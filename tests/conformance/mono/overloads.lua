-- Dispatch, its ranking of conversions, and the keys that bypass it.
local check = require("check")

local Fixtures = CSharp.Fixtures
local Picker, Levels = Fixtures["Overloads.Picker"], Fixtures["Overloads.Levels"]
local Monster, Factory = Fixtures["Inheritance.Monster"], Fixtures["Inheritance.Factory"]
local Suit, types = Fixtures["Enums.Suit"], zlua.types

check.case("each kind of Lua value finds its own overload", function()
  local picker = Picker()
  check.results({ "int", "long", "double" }, picker:Pick(1), picker:Pick(1 << 40), picker:Pick(2.0))
  check.results({ "bool", "string" }, picker:Pick(false), picker:Pick("1"))
  check.results({ "Entity", "object" }, picker:Pick(Monster()), picker:Pick(picker))
  check.equal(picker:Pick(Monster(), 1), "Monster,int")
end)

check.case("the choice does not depend on earlier calls", function()
  local picker = Picker()
  for _ = 1, 100 do
    check.results({ "int", "long", "int" }, picker:Pick(2147483647), picker:Pick(2147483648), picker:Pick(0))
    check.results({ "int", "Meters" }, Levels.MetersOrInt(2.0), Levels.MetersOrInt(2.5))
    check.results({ "byte", "long" }, Levels.LongOrByte(255), Levels.LongOrByte(256))
    check.equal(Levels.Nearest(Factory.DragonAsEntity()), "Monster")
    check.equal(Levels.Nearest(Factory.PrivateEntity()), "Entity")
  end
end)

check.case("userdata counts as its run-time type", function()
  check.equal(Levels.Nearest(Factory.AsObject(Monster())), "Monster")
  check.equal(Picker():Pick(Factory.AsObject("text")), "string")
  check.equal(Picker():Pick(zlua.box(types.long, 1)), "long")
end)

check.case("a float prefers double, then float, then an integer type", function()
  check.equal(Levels.FloatOrDouble(1.5), "double")
  check.equal(Levels.IntOrFloat(2.0), "float")
end)

check.case("an integer is ranked as a C# constant", function()
  check.equal(Levels.FloatOrDouble(1), "float")
  check.equal(Levels.IntOrFloat(1), "int")
  check.equal(Levels.LongOrByte(1), "byte")
end)

check.case("an enum or char ranks below a built-in conversion and above object", function()
  check.equal(Levels.EnumOrDouble(Suit.Hearts), "double")
  check.equal(Levels.CharOrLong(65), "long")
  check.equal(Levels.ObjectOrEnum(Suit.Hearts), "Suit")
  check.equal(Levels.EnumOrDouble(zlua.box(Suit, Suit.Hearts)), "Suit")
end)

check.case("a string prefers string, then a byte array, then object", function()
  check.equal(Levels.BytesOrString("a"), "string")
  check.equal(Levels.ObjectOrBytes("a"), "byte[]")
end)

check.case("a user-defined conversion beats decimal, which beats object", function()
  check.equal(Levels.DecimalOrMeters(1), "Meters")
  check.equal(Levels.ObjectOrDecimal(1), "decimal")
  check.equal(Levels.ObjectOrDecimal(1.5), "decimal")
end)

check.case("a table selects an array and a function a delegate", function()
  check.results({ "int[]", "Action", "object" }, Levels.Shape({ 1 }), Levels.Shape(print), Levels.Shape(1))
end)

check.case("the worst conversion decides, then the next worst", function()
  check.equal(Levels.Worst(1.5, 1.5), "float,float")
  check.equal(Levels.NextWorst(1.5, 1.5), "object,double")
end)

check.case("nil prefers the most specific reference type", function()
  check.equal(Levels.Nearest(nil), "Monster")
end)

check.case("a tie goes to the more derived type, then to the first declared", function()
  local ties = Fixtures["Overloads.DerivedTies"]()
  check.equal(ties:Inherited(nil), "derived")
  check.equal(ties:Declared(nil), "string")
end)

check.case("static and instance methods of one name do not compete", function()
  check.results({ "instance", "static" }, Picker():Both(1), Picker.Both("a"))
  check.refused(function() return Picker.Both(1) end, "Both")
  check.refused(function() return Picker():Both("a") end, "Both")
end)

check.case("with no match the error lists every candidate's key", function()
  check.refused(function() return Picker.Run(Monster()) end, "Picker", "Monster", "Run(System.Int32)",
    "Run(System.Int32,System.String)", "Run(System.Int64&,System.Boolean,System.Boolean)", "Run(System.Int32[])",
    "Run(System.Collections.Generic.List`1[System.Int32])")
end)

check.case("a key names one overload", function()
  local picker = Picker()
  check.equal(picker["Pick(System.Double)"](picker, 1), "double")
  check.equal(picker["Pick(System.Object)"](picker, 1), "object")
  check.equal(Picker["Run(System.Int32,System.String)"](1, "a"), "int,string")
  check.refused(function() return picker["Pick(System.Int32)"](picker, "a") end, "Pick")
end)

check.case("keys spell by-ref, array and generic types as Type.ToString does", function()
  check.results({ "ref long", 1 }, Picker["Run(System.Int64&,System.Boolean,System.Boolean)"](1, true, true))
  check.equal(Picker["Run(System.Int32[])"](nil), "int[]")
  check.equal(Picker["Run(System.Collections.Generic.List`1[System.Int32])"](nil), "List<int>")
end)

check.case("a key that names no overload reads as nil", function()
  for _, key in ipairs({ "Run(System.String)", "Run(int)", "Run(System.Int32", "Run()", "(", "Pick(System.Int32)" }) do
    check.equal(Picker[key], nil)
  end
end)

check.case("signature spells the parameter list of a key", function()
  local Ints = zlua.make_generic_type(CSharp.mscorlib["System.Collections.Generic.List`1"], types.int32)
  check.equal(zlua.signature(), "()")
  check.equal(zlua.signature(types.int32, Monster), "(System.Int32,Inheritance.Monster)")
  check.equal(zlua.signature(zlua.typeof(Suit)), "(Enums.Suit)")
  check.equal(__zlua_create_signature(types.int32), "(System.Int32)")
  check.equal(Picker["Run" .. zlua.signature(Ints)](nil), "List<int>")
  check.refused(function() return zlua.signature({}) end)
end)

check.case("a single candidate checks the count and types of its arguments", function()
  check.equal(Picker.Single(1), "single")
  check.refused(function() return Picker.Single() end, "Picker", "Single")
  check.refused(function() return Picker.Single(1, 2) end, "Picker", "Single")
  check.refused(function() return Picker.Single("1") end, "Picker", "Single")
end)

check.case("a key may end in the result, which tells conversions apart", function()
  local Decimal = CSharp.mscorlib["System.Decimal"]
  check.equal(Decimal["op_Explicit(System.Decimal)~System.Int32"](300.5), 300)
  check.equal(Decimal["op_Explicit(System.Decimal)~System.Double"](300.5), 300.5)
  check.equal(Decimal["op_Explicit(System.Decimal)~System.String"], nil)
end)

check.finish()
