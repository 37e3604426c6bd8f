-- Structs by value and boxed.
local check = require("check")

local function fixture(name) return CSharp.Fixtures["Structs." .. name] end
local Point, Labelled, Body, Pass = fixture("Point"), fixture("Labelled"), fixture("Body"), fixture("Pass")

check.case("a constructor gives a by-value userdata", function()
  local point = Point(3, 4)
  check.results({ 3, 4, 7 }, point.x, point.y, point.Sum)
  check.same(getmetatable(point), Point.__byval_instance_mt)
  check.same(Point.__instance_mt, Point.__byval_instance_mt)
  check.same(Point.__byval_instance_mt.__type, Point)
  check.equal(Point._ctor, nil)
end)

check.case("_default gives a new zeroed value each time", function()
  Point._default().x = 5
  check.equal(Point._default().x, 0)
  check.equal(Labelled._default().label, nil)
end)

check.case("calling a struct with no arguments suggests _default", function()
  check.refused(function() return Point() end, "Point", "_default")
  check.refused(function() return fixture("Tally")() end, "Tally", "_default")
end)

check.case("fields, setters and methods change the userdata in place", function()
  local point = Point(1, 2)
  point.y = 20
  point.Left = 10
  point:Move(1, 1)
  check.results({ 11, 21 }, point.x, point.y)
end)

check.case("static members work as on a class", function()
  check.equal(Point.Dimensions(), 2)
  Point.Unit:Move(5, 5)
  check.equal(Point.Unit.x, 1)
end)

check.case("an argument is a copy", function()
  local point = Point(1, 2)
  check.equal(Pass.MoveCopy(point), 101)
  check.equal(point.x, 1)
end)

check.case("a write through a struct field or property is lost", function()
  local body = Body()
  body.pos.x = 9
  body.Velocity.x = 9
  body.tag.at.x = 9
  check.results({ 0, 0, 0 }, body.pos.x, body.Velocity.x, body.tag.at.x)
end)

check.case("assigning a whole struct stores a copy", function()
  local body, point = Body(), Point(5, 6)
  body.pos, body.Velocity, Body.Origin = point, point, point
  point.y = 0
  check.results({ 6, 6, 6 }, body.pos.y, body.Velocity.y, Body.Origin.y)
end)

check.case("nil, a table or another struct is not that struct", function()
  check.refused(function() return Pass.MoveCopy(nil) end, "MoveCopy")
  check.refused(function() return Pass.MoveCopy({ x = 1, y = 2 }) end, "MoveCopy")
  check.refused(function() return Pass.MoveCopy(Labelled("a")) end, "MoveCopy")
  check.refused(function() Body().pos = nil end, "pos")
end)

check.case("structs of each size and register class are passed and returned", function()
  local function make(name, fields)
    local value = fixture(name)._default()
    for field, content in pairs(fields) do
      value[field] = content
    end
    return value
  end
  check.equal(Pass.Bump(make("OneByte", { a = 254 })).a, 255)
  local floats = Pass.Rotate(make("ThreeFloats", { a = 1, b = 2, c = 3 }))
  check.results({ 2.0, 3.0, 1.0 }, floats.a, floats.b, floats.c)
  local mixed = Pass.Scale(2, make("IntAndDouble", { a = 3, b = 0.25 }))
  check.results({ 6, 0.5 }, mixed.a, mixed.b)
  local original = make("FiveLongs", { a = 1, c = 3, e = 5 })
  local longs = Pass.SwapEnds(original)
  check.results({ 5, 3, 1, 1 }, longs.a, longs.c, longs.e, original.a)
end)

check.case("a box is a copy with the same members under the by-object metatable", function()
  local point = Point(1, 2)
  local boxed = zlua.box(Point, point)
  check.same(getmetatable(boxed), Point.__byobj_instance_mt)
  check.same(Point.__byobj_instance_mt.__type, Point)
  check.equal(rawequal(Point.__byobj_instance_mt, Point.__byval_instance_mt), false)
  boxed:Move(10, 0)
  boxed.y = 20
  check.results({ 11, 31, 1 }, boxed.x, boxed.Sum, point.x)
  check.equal(Pass.MoveCopy(boxed), 111)
end)

check.case("unbox copies a struct out of its box", function()
  local boxed = zlua.box(Point, Point(1, 2))
  local point = zlua.unbox(boxed)
  check.same(getmetatable(point), Point.__byval_instance_mt)
  point.x = 9
  check.results({ 1, 2 }, boxed.x, point.y)
end)

check.case("an interface parameter boxes a value anew but shares a box", function()
  local Tally = fixture("Tally")
  local value = Tally._default()
  check.results({ 1, 1, 0 }, Pass.Advance(value), Pass.Advance(value), value.count)
  local boxed = zlua.box(Tally, value)
  check.results({ 1, 2 }, Pass.Advance(boxed), Pass.Advance(boxed))
  check.equal(boxed.count, 2)
end)

check.case("an interface method changes the boxed struct behind it", function()
  local counter = Pass.NewCounter()
  check.results({ 1, 2 }, counter:Next(), counter:Next())
  check.equal(zlua.cast(counter, fixture("Tally")).count, 2)
end)

check.case("a struct has only the members that it declares", function()
  local point = Point(1, 2)
  for _, name in ipairs({ "ToString", "GetHashCode", "Equals", "GetType" }) do
    check.equal(point[name], nil)
  end
  check.equal(Point.ReferenceEquals, nil)
  check.equal(Labelled("a"):ToString(), "<a>")
end)

check.case("tostring and == work whether or not a struct declares them", function()
  check.equal(tostring(Point(1, 2)), "Structs.Point")
  check.equal(tostring(Labelled("a")), "<a>")
  check.equal(Point(1, 2) == Point(1, 2), true)
  check.equal(Point(1, 2) == Point(2, 1), false)
  check.equal(Point(1, 2) == zlua.box(Point, Point(1, 2)), true)
  check.equal(Labelled("a") == Labelled("a"), true)
  check.equal(Point(0, 0) == Labelled._default(), false)
end)

check.finish()
