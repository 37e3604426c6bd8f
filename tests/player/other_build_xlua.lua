-- As other_build.lua, for the ways in which the xLua dialect reaches an enum's values.
local check = require("check")

local Coin, Kept = CS.Tariff.Coin, CS.Tariff.Kept

check.case("a value that has changed is an error", function()
  for _, body in ipairs({
    function() return Coin.Gold end,
    function() return Coin.__CastFrom("Gold") end,
    function() return Kept.Take("Gold") end,
  }) do
    check.fails(body, "Tariff.Coin.Gold", "the plans are of another build")
  end
  check.fails(function() return CS.Tariff.Changed.Count end, "Tariff.Changed.Count", "another build")
end)

check.case("a value that agrees is given", function()
  check.equal(Kept.Take("Silver"), "3")
  check.same(Coin.__CastFrom("Silver"), Coin.Silver)
  check.same(Kept.Change, Coin.Silver)
end)

check.finish()
