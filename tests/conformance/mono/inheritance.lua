-- Inherited, hidden and overridden members. The base types lie in another assembly.
local check = require("check")

local Fixtures = CSharp.Fixtures
local Entity = CSharp["Fixtures.Core"]["Core.Entity"]
local Monster, Dragon = Fixtures["Inheritance.Monster"], Fixtures["Inheritance.Dragon"]
local Factory = Fixtures["Inheritance.Factory"]

check.case("static members are inherited and share the base type's storage", function()
  check.equal(Dragon.MaxLevel, 60)
  check.equal(Dragon.Motto, "exist")
  Dragon.Spawned = 4
  check.equal(Entity.Spawned, 4)
  check.equal(Dragon.ReferenceEquals(nil, nil), true)
end)

check.case("a derived static method replaces the base one", function()
  check.results({ "entity", "monster", "monster" }, Entity.Family(), Monster.Family(), Dragon.Family())
end)

check.case("instance members are inherited from every level", function()
  local dragon = Dragon()
  dragon.id, dragon.Title = 8, "the Red"
  check.results({ 8, "the Red", 32 }, dragon.id, dragon.Title, dragon.teeth)
  check.equal(dragon:GetType().Name, "Dragon")
  check.equal(dragon:ToString(), "Inheritance.Dragon")
end)

check.case("constructors are not inherited", function()
  check.equal(Entity(3).id, 3)
  check.refused(function() return Monster(3) end, "Monster")
end)

check.case("a derived method replaces only the base overload of the same signature", function()
  local dragon = Dragon()
  check.equal(dragon:Hit(1), "Monster.Hit(int)")
  check.equal(dragon:Hit(true), "Monster.Hit(bool)")
  check.equal(dragon:Hit("fire"), "Entity.Hit(string)")
  check.equal(dragon["Hit(System.Int32)"](dragon, 1), "Monster.Hit(int)")
end)

check.case("base overloads compete with derived ones on equal terms", function()
  check.equal(Monster():Heal(1), "Entity.Heal(int)")
  check.equal(Monster():Heal(1.5), "Monster.Heal(double)")
end)

check.case("a member of another kind hides by name", function()
  local monster = Monster()
  check.equal(monster:label(), "monster method")
  check.equal(monster.Size, "monster property")
  check.refused(function() monster.label = "x" end, "label")
  check.equal(Factory.AsEntity(monster).label, "entity field")
  check.equal(Factory.AsEntity(monster):Size(), "entity method")
end)

check.case("a property that overrides only its getter keeps the inherited setter", function()
  local monster = Monster()
  monster.Armor = 5
  check.equal(monster.Armor, 105)
  check.equal(Factory.AsEntity(monster).Armor, 105)
end)

check.case("one virtual method serves objects of several classes in turn", function()
  local speak = Entity().Speak
  for _ = 1, 2 do
    check.equal(speak(Entity()), "entity speaks")
    check.equal(speak(Monster()), "monster speaks")
    check.equal(speak(Factory.DragonAsEntity()), "dragon speaks")
    check.equal(speak(Factory.PrivateEntity()), "ghost speaks")
  end
end)

check.case("an abstract method reaches its implementation", function()
  check.equal(Factory.SquareAsShape():Area(), 9.0)
  check.equal(Factory.SquareAsShape():Summary(), "area 9")
end)

check.case("a generic base's members have its type arguments", function()
  local shelf = Fixtures["Inheritance.Shelf"]()
  shelf.item = "book"
  check.equal(shelf:Swap("vase"), "book")
  check.equal(shelf.item, "vase")
  check.refused(function() shelf.item = 1 end, "item")
end)

check.case("a private class's explicit implementation runs without a cast", function()
  check.equal(Factory.PrivateDoor():Open(), "hatch opens")
  check.equal(Factory.PrivateDoor().Name, "hatch")
end)

check.finish()
