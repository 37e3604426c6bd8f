-- Operators, equality and implicit conversions.
local check = require("check")

local Fixtures = CSharp.Fixtures
local Scalar, Mask, Handle = Fixtures["Operators.Scalar"], Fixtures["Operators.Mask"], Fixtures["Operators.Handle"]
local Receiver, Point = Fixtures["Conversions.Receiver"], Fixtures["Structs.Point"]

check.case("arithmetic calls the C# operators", function()
  local a, b = Scalar(7), Scalar(2)
  check.results({ 9.0, 5.0, -7.0 }, (a + b).x, (a - b).x, (-a).x)
  check.results({ 14.0, 3.5, 3.0 }, (a * 2).x, (a / 2).x, (a % 4).x)
  check.equal(a.x, 7.0)
end)

check.case("the userdata may be on either side", function()
  check.results({ 8.0, 0.5 }, (2 * Scalar(4)).x, (2 / Scalar(4)).x)
end)

check.case("an operator may belong to the right operand's type", function()
  check.equal(Scalar(1) + Mask(2), 3)
end)

check.case("comparisons call the C# operators", function()
  local low, high = Scalar(1), Scalar(2)
  check.results({ true, false, false }, low < high, high < low, low < Scalar(1))
  check.results({ true, false, true }, low <= Scalar(1), high <= low, high > low)
end)

check.case("bit operators call the C# operators", function()
  local a, b = Mask(12), Mask(10)
  check.results({ 8, 14, 6 }, (a & b).bits, (a | b).bits, (a ~ b).bits)
  check.results({ -13, 48, 3 }, (~a).bits, (a << 2).bits, (a >> 2).bits)
end)

check.case("operators are inherited and work on boxes", function()
  check.equal((Fixtures["Operators.WideMask"](1) | Mask(2)).bits, 3)
  check.equal((zlua.box(Scalar, Scalar(1)) + Scalar(2)).x, 3.0)
end)

check.case("operators are also static methods", function()
  check.equal(Scalar.op_Addition(Scalar(1), Scalar(2)).x, 3.0)
end)

check.case("a missing operator or a wrong operand is an error", function()
  check.fails(function() return Point(1, 2) + Point(1, 2) end)
  check.fails(function() return Mask(1) < Mask(2) end)
  check.refused(function() return Scalar(1) + true end, "Scalar")
  check.refused(function() return Scalar(1) * {} end, "Scalar")
end)

check.case("== calls op_Equality, inherited or not", function()
  check.results({ true, false }, Handle(1) == Handle(1), Handle(1) == Handle(2))
  check.equal(Fixtures["Operators.DerivedHandle"](1) == Fixtures["Operators.DerivedHandle"](1), true)
end)

check.case("without an operator, == on a class is identity and not Equals", function()
  local Agreeable = Fixtures["Operators.Agreeable"]
  check.equal(Agreeable():Equals(Agreeable()), true)
  check.equal(Agreeable() == Agreeable(), false)
end)

check.case("== with an unrelated userdata is false", function()
  for _, other in ipairs({ Mask(1), Point(1, 1), io.stdout }) do
    check.results({ false, false }, Handle(1) == other, other == Handle(1))
  end
end)

check.case("is_null is true for nil and for an object that calls itself null", function()
  local handle = Fixtures["Operators.DerivedHandle"](1)
  check.results({ true, false }, zlua.is_null(nil), zlua.is_null(handle))
  handle:Destroy()
  check.equal(zlua.is_null(handle), true)
  check.equal(zlua.is_null(zlua.cast(handle, Handle)), true)
end)

check.case("is_null is false for everything else", function()
  for _, value in ipairs({ Mask(0), Point(0, 0), false, 0, "" }) do
    check.equal(zlua.is_null(value), false)
  end
end)

check.case("a Lua value converts through the parameter type's op_Implicit", function()
  check.equal(Receiver.TextOf("boss"), "boss")
  check.results({ 1.5, 2.0 }, Receiver.InMeters(1.5), Receiver.InMeters(2))
end)

check.case("userdata converts through an op_Implicit of either type", function()
  local lifted = Receiver.Lift(Point(1, 2))
  check.results({ 1, 2, 0 }, lifted.x, lifted.y, lifted.z)
  check.equal(Receiver.Flatten(lifted).Sum, 3)
end)

check.case("fields and properties convert too", function()
  local receiver = Receiver()
  receiver.position, receiver.Tag = Point(3, 4), "boss"
  check.results({ 4, "boss" }, receiver.position.y, receiver.Tag.text)
end)

check.case("conversions are neither explicit nor chained", function()
  check.refused(function() return Receiver.TextOf(true) end, "TextOf")
  check.refused(function() return Receiver.TakeBadge("boss") end, "TakeBadge")
  check.equal(Receiver.TakeBadge(Fixtures["Conversions.Tag"]()), true)
end)

check.finish()
