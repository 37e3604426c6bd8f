-- Values, enums, tables and operators.
local check = require("check")
local Farm = CS.Farm
local Barn, Crop, Chores, Sack = Farm.Barn, Farm.Crop, Farm.Chores, Farm.Sack

check.case("bytes are a string, and IntPtr is light userdata", function()
  check.equal(Barn.Reverse("\0\255"), "\255\0")
  check.equal(type(Barn.Address(12)), "userdata")
  check.same(Barn.Address(12), Barn.Address(12))
  check.equal(Barn.Number(Barn.Address(12)), 12)
end)

check.case("into and out of object", function()
  for value, name in pairs({
    [1] = "System.Int64",
    [1.5] = "System.Double",
    [true] = "System.Boolean",
    text = "System.String",
    [{}] = "XLua.LuaTable",
    [print] = "XLua.LuaFunction",
    [Crop.Rye] = "Farm.Crop",
  }) do
    check.equal(Barn.TypeOf(value), name)
    Barn.Kept = value
    check.same(Barn.Kept, value)
  end
end)

check.case("a number is text, and anything is a boolean", function()
  local cow = Farm.Cow()
  for _, number in ipairs({ 12, math.mininteger, -3.0, 0.1, 1e100, -math.huge }) do
    cow.Label = number
    check.equal(cow.Label, tostring(number))
  end
  for _, row in ipairs({ { 0, true }, { nil, false }, { cow, true }, { Sack(0), false } }) do
    cow.IsFed = row[1]
    check.equal(cow.IsFed, row[2])
  end
end)

check.case("no finalizer runs between choosing an override and calling it", function()
  local animal, cow = Farm.Animal(), Farm.Cow()
  local say = animal.Say
  local intruder = { __gc = function() say(cow, "") end }
  for i = 1, 300 do
    setmetatable({}, intruder)
    check.equal(say(animal, i + 0.5), ("animal %d.5"):format(i))
  end
end)

check.case("enums are interned userdata", function()
  check.equal(type(Crop.Rye), "userdata")
  for _, form in ipairs({ 2, "Rye", Crop.Rye }) do
    check.same(Crop.__CastFrom(form), Crop.Rye)
    check.same(Barn.Sow(form), Crop.Rye)
  end
  check.same(Chores.Feed | Chores.Shear, Chores.__CastFrom(5))
  check.same(Chores.__CastFrom(6) & Chores.Milk, Chores.Milk)
  check.refused(function() return Chores.Feed | Crop.Rye end, "Farm.Chores")
  check.refused(function() Barn.Sow("Rice") end, "no constant 'Rice'")
end)

check.case("a table fills public members, recursively", function()
  local pen = Barn.Build({ Corner = { Y = 2 }, Gates = { 5 }, Area = 3, Unknown = 1 })
  check.results({ 2, 5, "unnamed", 3 }, pen.Corner.Y, pen.Gates[0], pen.Name, pen.Area)
  check.refused(function() Barn.Place({ X = "left" }) end, "System.Int32")
  check.refused(function() Barn.Place(Farm.Spott.Origin) end, "there is no Farm.Spott.Origin")
end)

check.case("a table makes an array, a list or a dictionary", function()
  check.equal(Barn.Row({ 4, 5 })[1], 5)
  check.equal(Barn.List({ 4, 5 }).Count, 2)
  check.equal(Barn.Stock({ rye = 6 }):get_Item("rye"), 6)
end)

check.case("a wrong item or object is an error", function()
  check.refused(function() Barn.List({ 4, "five" }) end, "List")
  check.refused(function() Barn.Build(Farm.Cow()) end, "expected Farm.Pen")
end)

check.case("operators", function()
  local a, b = Sack(6), Sack(3)
  local results = { a + b, a - b, a * 2, a / 2, a % 4, -a, a & b, a | b, ~a, a << 1, a >> 1 }
  for i, want in ipairs({ 9, 3, 12, 3, 2, -6, 2, 7, -7, 12, 3 }) do
    check.equal(results[i].N, want)
  end
end)

check.finish()
