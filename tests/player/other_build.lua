-- Runs with the plans of the original Tariff.dll on a host that has the edited one, and no MVIDs.
local check = require("check")

local function type_of(name) return CSharp.Tariff["Tariff." .. name] end
local Changed, Coin, Kept = type_of("Changed"), type_of("Coin"), type_of("Kept")

-- A refusal is not remembered as a confirmation, so the second try fails too.
local function is_refused(body, subject)
  for _ = 1, 2 do
    check.refused(body, subject, "Tariff.zmeta", "the plans are of another build of Tariff")
  end
end

check.case("a constant that has changed is an error", function()
  for _, name in ipairs({ "Count", "Wide", "Single", "Zero", "Flag", "Text", "Absent", "Retyped" }) do
    is_refused(function() return Changed[name] end, "Tariff.Changed." .. name)
  end
  is_refused(function() return type_of("Heir").Count end, "Tariff.Changed.Count")
end)

check.case("so is an enum value, by name or in a loop", function()
  is_refused(function() return Coin.Gold end, "Tariff.Coin.Gold")
  is_refused(function()
    local values = {}
    for name, value in pairs(Coin) do values[name] = value end
    return values
  end, "Tariff.Coin.Gold")
  check.equal(Coin.Silver, 3)
end)

check.case("so is a default value, when it is used", function()
  is_refused(function() return Changed.Number(0) end, "parameter 2 of Number(System.Int32,System.Int32)")
  for _, name in ipairs({ "Word", "Null", "Lifted", "Pay" }) do
    is_refused(Changed[name], "Tariff.Changed." .. name)
  end
  is_refused(function() return Changed() end, "parameter 1 of .ctor(System.Double)")
  check.equal(Changed.Number(0, 5), "")
end)

check.case("a method that has become virtual is not called as a plain one", function()
  check.refused(function() return Changed(1):Name() end, "Tariff.Changed.Name")
end)

check.case("a constant that the host lacks is trusted", function()
  check.equal(Changed.Removed, 7)
end)

check.case("constants that agree are given", function()
  for name, value in pairs({
    SByte = -1, Int16 = -2, Int32 = -(1 << 31), UInt32 = (1 << 32) - 1, Int64 = -3, UInt64 = -1, Char = 0xFFFE,
    Flag = true, Double = 0.1, Text = "\u{E9}\0\u{1F600}", Empty = "", Change = 3,
  }) do
    check.equal(Kept[name], value)
  end
  check.near(Kept.Single, 0.1)
  check.equal(Kept.NotANumber ~= Kept.NotANumber, true)
  check.equal(Kept.Absent, nil)
  check.equal(Kept.Nothing, nil)
end)

check.case("defaults that agree, or that the host cannot show, are used", function()
  check.equal(Kept.Scalars(), "-1 2 3 d 3 6")
  check.equal(Kept.Blanks(), true)
  check.equal(Kept.Money(), 10)
  check.equal(Kept.LiftedEnum(), 6)
  check.equal(Kept.Generic("given"), 2)
end)

check.case("the members of generic types are confirmed too", function()
  local Purse = zlua.make_generic_type(type_of("Purse`1"), zlua.types.string)
  check.equal(Purse.Size, 4)
  check.equal(Purse():Fill(), 2)
  local Side = type_of("Purse`1+Side")
  check.equal(zlua.make_generic_type(Side, zlua.types.string).Left, 1)
  local next_constant = pairs(Side)
  check.results({ "Left", 1 }, next_constant())
end)

check.finish()
