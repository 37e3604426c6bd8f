-- The default dialect sees nothing of what the plans hold for xLua's.
local check = require("check")
local Farm = CSharp.Farm

check.case("members that are not public", function()
  local cask = Farm["Cellar.Cask"]()
  check.results({ nil, nil, "public", n = 3 }, cask.litres, cask.capacity, cask:Pour(1))
  check.equal(cask["Pour(System.Int32)"], nil)
  check.refused(function() Farm["Cellar.Cask"](5) end)
end)

check.case("types that are not public", function()
  check.equal(zlua.get_type_from_name("Cellar.Keeper"), nil)
  check.equal(Farm["Cellar.Keeper"], nil)
  check.equal(Farm["Cellar.Cask+Tap"], nil)
  check.equal(Farm["Cellar.Door"].Keeper().Mood, nil)
end)

check.finish()
