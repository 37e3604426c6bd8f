-- A first call takes the general path, and later ones use what it has learnt. All must agree.
local check = require("check")
local Farm = CS.Farm
local Barn, Crop = Farm.Barn, Farm.Crop

local function repeated(name, body)
  check.case(name, function()
    for i = 1, 4 do body(i) end
  end)
end

repeated("a type table stands for its Type", function()
  local Type = CS.System.Type
  check.same(Type.GetTypeCode(CS.System.Int32), CS.System.TypeCode.Int32)
  check.same(Type.GetTypeCode(CS.System.String), CS.System.TypeCode.String)
  check.same(Barn.Echo(Farm.Cow), typeof(Farm.Cow))
  check.same(Barn.Echo(Farm.Pen), typeof(Farm.Pen))
  check.refused(function() Type.GetTypeCode({}) end, "System.Type")
  xlua.release(typeof(Farm.Cow))
  check.equal(Barn.Echo(Farm.Cow).Name, "Cow")
end)

repeated("a table or a function is held as an object", function(i)
  local list, call = { i }, function() return i end
  check.results({ "XLua.LuaTable", "XLua.LuaFunction" }, Barn.TypeOf(list), Barn.TypeOf(call))
  check.results({ list, call }, Barn.Echo(list), Barn.Echo(call))
end)

repeated("a static field keeps its object alive", function(i)
  Barn.Kept = ("kept "):rep(20) .. i
  collectgarbage()
  CS.System.GC.Collect()
  check.end_frame()
  check.equal(Barn.Kept, ("kept "):rep(20) .. i)
end)

repeated("an enum by name", function()
  check.results({ Crop.Rye, Crop.None, Crop.Wheat }, Barn.Sow("Rye"), Barn.Sow("None"), Barn.Sow("Wheat"))
  check.refused(function() Barn.Sow("Milk") end, "no constant 'Milk'")
  check.same(Farm.Chores.__CastFrom("Milk"), Farm.Chores.Milk)
end)

repeated("a table fills a struct", function(i)
  local function placed(fields)
    local spot = Barn.Place(fields)
    return spot.X, spot.Y
  end
  check.results({ i, 0 }, placed({ X = i }))
  check.results({ -i, i }, placed({ X = -i, Y = i + 0.0, Z = "unknown" }))
  check.results({ 0, i }, placed({ Y = i }))
  check.refused(function() placed(setmetatable({}, { __index = { X = 1 } })) end, "sets nothing")
  check.refused(function() Barn.Place({ X = i, Y = 1 << 40 }) end, "Farm.Spot.Y", "System.Int32")
  check.refused(function() Barn.Place({ X = false }) end, "Farm.Spot.X")
  check.refused(function() Barn.Place(Farm.Spott.Origin) end, "there is no Farm.Spott.Origin")
  check.refused(function() Barn.Place(Farm.Spot) end, "expected Farm.Spot")
end)

repeated("a table fills a list, a dictionary or a class", function(i)
  check.results({ i, 0 }, Barn.List({ 4, i })[1], Barn.List({}).Count)
  check.equal(Barn.Stock({ rye = i }):get_Item("rye"), i)
  check.equal(Barn.Build({ Corner = { X = i } }).Corner.X, i)
  for _, misfit in ipairs({ { 4, "five" }, { 4, 1 << 40 }, { 4, x = 1 }, { 4, {} }, Farm.Cow }) do
    check.refused(function() Barn.List(misfit) end, "List")
  end
end)

repeated("params", function(i)
  check.results({ 0, 1, 3, 2 }, Barn.Count(), Barn.Count("a"), Barn.Count("a", i, nil), Barn.Count({ "a", "b" }))
  check.refused(function() Barn.Count("a", true) end, "argument 2")
end)

repeated("an absent name is absent from one type and one scope only", function()
  local animal, cow = Farm.Animal(), Farm.Cow()
  local function get(owner, name) return owner[name] end
  check.results(table.pack(nil, nil, nil), get(animal, "Litres"), get(Farm.Cow, "Litres"), get(cow, "Born"))
  check.results({ 9, 3 }, cow.Litres, Farm.Cow.Born)
end)

check.finish()
