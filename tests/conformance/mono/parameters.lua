-- Optional and params parameters.
local check = require("check")

local Fixtures = CSharp.Fixtures
local Optional, Variadic = Fixtures["Parameters.Optional"], Fixtures["Parameters.Variadic"]

check.case("trailing optional parameters may be left out", function()
  check.results({ "Hearts 3", "Hearts 5" }, Optional():Aim(1), Optional():Aim(1, 5))
  check.results({ "by default", "by hand" }, Optional().made, Optional("by hand").made)
  check.refused(function() return Optional():Aim() end, "Aim")
  check.refused(function() return Optional():Aim(1, 2, 3) end, "Aim")
end)

check.case("an optional parameter does not change how the others convert", function()
  local optional = Optional()
  for _, suit in ipairs({ 1, 1.0, zlua.box(Fixtures["Enums.Suit"], 1) }) do
    check.results({ "Hearts", "Hearts 3" }, optional:AimExactly(suit), optional:Aim(suit))
  end
  check.refused(function() return optional:Aim("Hearts") end, "Aim")
end)

check.case("defaults of every kind arrive", function()
  check.equal(Optional.Defaults(), "é 1 1099511627776 Spades x True 4 0 12")
  check.equal(Optional.Defaults("a", 2), "a 4 1099511627776 Spades x True 4 0 12")
end)

check.case("nil is an argument and does not ask for the default", function()
  check.equal(Optional.Fade(), true)
  local shown = check.refused(function() return Optional.Show(nil) end, "Show")
  local faded = check.refused(function() return Optional.Fade(nil) end, "Fade")
  check.equal((faded:gsub("Fade", "Show")), shown)
  check.equal(Optional.Text(), "default")
  check.equal(Optional.Text(nil), nil)
end)

check.case("an overload that needs no default wins", function()
  check.results({ "exact", "with a default" }, Optional.Prefer(1), Optional.Prefer(1, 2))
end)

check.case("params takes one array, table or nil", function()
  check.equal(Variadic.Sum(Fixtures["Arrays.Store"].Primes()), 17)
  check.equal(Variadic.Sum({ 1, 2, 3 }), 6)
  check.results({ -1, -1 }, Variadic.Sum(nil), Variadic.Count(nil))
  check.equal(Variadic.Count({ "a", "b" }), 2)
end)

check.case("params takes spread arguments", function()
  check.results({ 0, 4, 6 }, Variadic.Sum(), Variadic.Sum(4), Variadic.Sum(1, 2, 3))
  check.results({ "a-b", "" }, Variadic.Join("-", "a", "b"), Variadic.Join("-"))
  check.equal(Variadic.Count(("x"):rep(1000):byte(1, -1)), 1000)
end)

check.case("spread nils are counted", function()
  check.results({ 3, 2, 0 }, Variadic.Count(nil, nil, 5), Variadic.Count(5, nil), Variadic.Count())
end)

check.case("an array that is not the params type is one element", function()
  check.equal(Variadic.Count(Fixtures["Arrays.Store"].Primes()), 1)
end)

check.case("each spread argument is checked", function()
  check.refused(function() return Variadic.Sum(1, "2") end, "Sum")
  check.refused(function() return Variadic.Sum(1, nil) end, "Sum")
  check.refused(function() return Variadic.Sum({ 1 }, 2) end, "Sum")
end)

check.case("spread arguments rank below fixed ones", function()
  check.results({ "fixed", "spread", "spread" }, Variadic.Prefer(1, 2), Variadic.Prefer(1), Variadic.Prefer(1, 2, 3))
end)

check.finish()
