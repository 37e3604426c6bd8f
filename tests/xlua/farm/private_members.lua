-- xlua.private_accessible. The cases share a Lua state, so their order matters.
local check = require("check")
local Cellar = CS.Cellar
local Cask = Cellar.Cask

local cask, barrel = Cask(), Cellar.Barrel()

check.case("before the call, all is as if the type had only its public members", function()
  check.results({ nil, nil, nil, n = 3 }, cask.litres, barrel.litres, cask.capacity)
  check.results({ nil, nil, nil, n = 3 }, Cask.made, Cask.Tap, cask["&Tapped"])
  check.results({ "public", "public", "object" }, cask:Pour(1), barrel:Pour(1), Cask.Kind("a"))
  check.refused(function() cask.Age = 1 end, "read-only")
  check.refused(function() barrel.Age = 1 end, "read-only")
  check.refused(function() Cask(5) end)
end)

check.case("a type must be marked", function()
  check.refused(function() xlua.private_accessible(Cellar.Vessel) end, "Cellar.Vessel", "[XLua.Hotfix]",
    "<PrivateAccessible/>")
  check.refused(function() xlua.private_accessible(Cellar.Barrel) end, "Cellar.Barrel may not be opened")
  check.refused(function() xlua.private_accessible("Cellar.Cask[]") end, "may not be opened")
  check.refused(function() xlua.private_accessible("Cellar.Attic") end, "no type Cellar.Attic")
  check.refused(function() xlua.private_accessible(Cellar.Attic) end, "no Cellar.Attic")
  check.refused(function() xlua.private_accessible(7) end, "expected")
  check.refused(function() xlua.private_accessible() end, "expected")
end)

check.case("fields, on objects that Lua already holds", function()
  check.results({}, xlua.private_accessible(Cask))
  xlua.private_accessible(Cask)
  cask.litres, cask.cooper, Cask.made = 31, "Bo", 8
  check.results({ 31, 31, "Bo", 8, 99 }, cask.litres, cask.Litres, cask.cooper, Cask.made, Cask.limit)
  check.refused(function() Cask.limit = 1 end, "read-only")
  check.same(Cask.Usual, Cask.Tint.Red)
end)

check.case("properties", function()
  cask.Age, cask.Nickname, cask["<Serial>k__BackingField"] = 3, "young", 13
  check.results({ 3, "young", 13, "slowly" }, cask.Age, cask.Nickname, cask.Serial, Cask.Motto)
end)

check.case("methods join the public overloads", function()
  check.results({ "private", "public" }, cask:Pour(1), cask:Pour(1.5))
  check.results({ "string", "object" }, Cask.Kind("a"), Cask.Kind(true))
  check.results({ true, 21 }, cask:TryDraw(10))
  check.equal(xlua.get_generic_method(Cask, "NameOf")(Cask)(), "Cask")
  local flags = CS.System.Reflection.BindingFlags
  local info = typeof(Cask):GetMethod("TryDraw", flags.NonPublic | flags.Instance)
  check.results({ false, -9 }, xlua.tofunction(info)(cask, 40))
end)

check.case("a private static method may be replaced, as a public one may", function()
  local own = Cask.Taste
  Cask.Taste = function() return own() .. "er" end
  check.equal(Cask.Taste(), "sweeter")
end)

check.case("events, and their delegates", function()
  check.equal(cask["&Tapped"], nil)
  cask:Tapped("+", function(litres) return litres + 1 end)
  check.equal(cask["&Tapped"](4), 5)
  cask["&Tapped"] = nil
  check.equal(cask["&Tapped"], nil)
  local leaks = 0
  cask:Leaked("+", function() leaks = leaks + 1 end)
  cask:Leak()
  check.equal(leaks, 1)
  Cask.Counted("+", function() return "all" end)
  check.equal(Cask["&Counted"](), "all")
end)

check.case("constructors", function()
  check.results({ 5, 30 }, Cask(5).litres, Cask().litres)
  check.refused(function() Cellar.Crate("pine") end, "no public constructor")
  xlua.private_accessible(typeof(Cellar.Crate))
  check.equal(Cellar.Crate("pine").slats, 8)
end)

check.case("nested types are opened too", function()
  check.results({ 3, 2, 2 }, Cask.Tap().Flow, Cask.Tap().turns, cask:NewTap().turns)
  check.equal(cask:Read({ Vineyard = "Hill", Year = 2001 }), "Hill2001")
  check.equal(cask:Apply(function(label) return label.Year end), 1999)
end)

check.case("of a base that is not marked, a subclass's share", function()
  check.results({ 50, 4, "oak", nil, n = 4 }, cask.capacity, cask.shelf, Cask.Material, cask.ownSecret) -- Wrong.
  check.same(cask.grade, Cask.Grade.Reserve)
  check.equal(Cellar.Vessel().capacity, nil)
  local ledger = Cellar.Ledger()
  xlua.private_accessible(Cellar.Ledger)
  ledger:InsertItem(0, "red")
  check.results({ 1, "red", nil, n = 3 }, ledger.Items.Count, ledger[0], ledger.items) -- Wrong.
end)

check.case("a derived class shows what its base has, and no more", function()
  barrel.Age = 2
  check.results({ 30, 2, 8, nil, n = 4 }, barrel.litres, barrel.Age, Cellar.Barrel.made, barrel.hoops) -- Wrong.
  check.results({ "private", "public", "barrel" }, barrel:Pour(1), barrel:Pour(1.5), barrel:Pour(true))
  check.results({ "cork", "bung" }, cask:Seal(), barrel:Seal())
  check.equal(barrel:Nickname(), "a method")
end)

check.case("a base that is marked is opened with the class", function()
  check.equal(Cellar.Box().nails, nil)
  xlua.private_accessible(Cellar.WineCrate)
  check.results({ 12, 20, 20 }, Cellar.WineCrate().bottles, Cellar.WineCrate().nails, Cellar.Box().nails)
end)

check.case("what a black list names stays hidden", function()
  check.results({ nil, nil, n = 2 }, cask.recipe, cask["&Sold"]) -- Wrong.
  check.results({ nil, nil, n = 2 }, cask.Price, cask["<Price>k__BackingField"]) -- Wrong.
  check.refused(function() cask.Price = 1 end, "Price")
end)

check.case("a struct", function()
  local cork = Cellar.Cork()
  xlua.private_accessible(Cellar.Cork)
  cork.length = 4
  check.results({ 5, 5, 9 }, cork:Grow(), cork.Length, Cellar.Cork(9).length)
end)

check.case("a generic type", function()
  local Rack = Cellar.Rack(CS.System.String)
  xlua.private_accessible(Rack)
  local rack = Rack()
  rack.first, Rack.count = "red", 2
  check.results({ "red", "white", 2 }, rack:Swap({ Item = "white" }), rack.first, Rack.count)
  check.equal(Cellar.Rack(Cask).count, 0)
end)

check.case("by name, and types that are not public", function()
  xlua.private_accessible("Cellar.Vault+Safe")
  check.equal(xlua.import_type("Cellar.Vault+Safe").Gold, 3)
  xlua.private_accessible(Cellar.Ghost)
  check.equal(Cellar.Ghost().chains, 3)
end)

check.case("a rule allows it, also in the class library", function()
  xlua.private_accessible(Cellar.Vault)
  check.results({ 42, nil, n = 2 }, Cellar.Vault().code, Cellar.Vault().alarm) -- Wrong.
  local List = CS.System.Collections.Generic.List(CS.System.String)
  local list = List()
  list:Add("red")
  xlua.private_accessible(List)
  check.results({ 1, "red" }, list._size, list._items[0])
end)

check.finish()
