-- Enums are integers unless a script boxes them.
local check = require("check")

local Fixtures = CSharp.Fixtures
local Suit, Tiny, Access = Fixtures["Enums.Suit"], Fixtures["Enums.Tiny"], Fixtures["Enums.Access"]
local Card = Fixtures["Enums.Card"]

check.case("constants are integers of the underlying type", function()
  check.results({ 0, 1, 10 }, Suit.Clubs, Suit.Hearts, Suit.Spades)
  check.equal(Card.EchoTiny(Tiny.High), 255)
  check.equal(Card.EchoSigned(Fixtures["Enums.Signed"].Below), -3)
  check.equal(Card.EchoHuge(Fixtures["Enums.Huge"].Top), -1)
  check.equal(Suit.Stars, nil)
end)

check.case("a constant cannot be assigned, even after a read", function()
  check.equal(Suit.Hearts, 1)
  check.equal(rawget(Suit, "Hearts"), nil)
  check.refused(function() Suit.Hearts = 2 end, "Suit", "Hearts")
  check.refused(function() Suit.Stars = 2 end, "Suit", "Stars")
end)

check.case("an enum cannot be constructed", function()
  check.fails(function() return Suit(1) end)
  check.equal(Suit._default, nil)
  check.equal(Suit._ctor, nil)
end)

check.case("parameters take any integer in the underlying range", function()
  check.equal(Card.NameOf(Suit.Spades), "Spades")
  check.equal(Card.NameOf(1.0), "Hearts")
  check.equal(Card.NameOf(77), "77")
  check.equal(Card.NameOfAccess(Access.Read | Access.Write), "Read, Write")
  check.refused(function() return Card.EchoTiny(256) end, "EchoTiny")
  check.refused(function() return Card.NameOf("Spades") end, "NameOf")
  check.refused(function() return Card.NameOf(nil) end, "NameOf")
end)

check.case("fields and properties hold integers", function()
  local card = Card()
  card.suit, card.Rank = Suit.Spades, Tiny.High
  check.results({ 10, 255 }, card.suit, card.Rank)
end)

check.case("a boxed enum has the only instance metatable", function()
  local boxed = zlua.box(Suit, Suit.Hearts)
  check.same(getmetatable(boxed), Suit.__byobj_instance_mt)
  check.same(Suit.__instance_mt, Suit.__byobj_instance_mt)
  check.equal(Suit.__byval_instance_mt, nil)
  check.equal(getmetatable(boxed).__zlua_ud_kind, "byobj")
end)

check.case("a boxed enum keeps its type as an object", function()
  local Inspect = Fixtures["Values.Inspect"]
  check.equal(Inspect.TypeOf(Suit.Hearts), "System.Int32")
  check.equal(Inspect.TypeOf(zlua.box(Suit, Suit.Hearts)), "Enums.Suit")
end)

check.case("a boxed enum is accepted for its own type and can be unboxed", function()
  local boxed = zlua.box(Suit, Suit.Spades)
  check.equal(Card.NameOf(boxed), "Spades")
  check.equal(zlua.unbox(boxed), 10)
end)

check.case("an enum inherits nothing, yet prints and compares", function()
  local boxed = zlua.box(Suit, Suit.Spades)
  check.equal(boxed.ToString, nil)
  check.equal(boxed.HasFlag, nil)
  check.equal(Suit.Parse, nil)
  check.equal(tostring(boxed), "Spades")
  check.equal(boxed == zlua.box(Suit, 10), true)
  check.equal(boxed == zlua.box(Suit, 1), false)
end)

check.case("pairs of an enum gives its constants and nothing else", function()
  local seen = {}
  for name, value in pairs(Suit) do
    seen[#seen + 1] = name .. "=" .. value
  end
  table.sort(seen)
  check.list(seen, { "Clubs=0", "Hearts=1", "Spades=10" })
end)

check.finish()
