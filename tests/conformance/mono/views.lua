-- A userdata is an object seen as one declared type.
local check = require("check")

local Fixtures, Core = CSharp.Fixtures, CSharp["Fixtures.Core"]
local Entity, IDoor, INamed = Core["Core.Entity"], Core["Core.IDoor"], Core["Core.INamed"]
local Monster, Dragon = Fixtures["Inheritance.Monster"], Fixtures["Inheritance.Dragon"]
local Factory, Gate = Fixtures["Inheritance.Factory"], Fixtures["Inheritance.Gate"]
local Object = CSharp.mscorlib["System.Object"]

local function view(object) return getmetatable(object).__type end

check.case("a result is viewed as its declared type", function()
  local entity = Factory.DragonAsEntity()
  check.equal(type(entity), "userdata")
  check.same(view(entity), Entity)
  check.equal(entity.id, 7)
  check.equal(entity.teeth, nil)
end)

check.case("virtual methods follow the object and hidden ones follow the view", function()
  local entity = Factory.DragonAsEntity()
  check.equal(entity:Speak(), "dragon speaks")
  check.equal(entity:Describe(), "entity described")
  check.equal(zlua.cast(entity, Monster):Describe(), "monster described")
end)

check.case("cast gives another view of the same object", function()
  local entity = Factory.DragonAsEntity()
  local dragon = zlua.cast(entity, Dragon)
  check.same(view(dragon), Dragon)
  check.same(view(entity), Entity)
  dragon.id = 99
  check.equal(entity.id, 99)
end)

check.case("cast checks the object's real type", function()
  check.refused(function() return zlua.cast(Entity(), Monster) end, "Entity", "Monster")
  check.refused(function() return zlua.cast(Entity(), IDoor) end, "IDoor")
end)

check.case("cast goes to and between interfaces", function()
  local named = zlua.cast(Gate(), INamed)
  check.equal(named.Open, nil)
  check.equal(zlua.cast(named, IDoor):Open(), "gate opens")
  check.equal(zlua.cast(named, Gate).width, 4)
end)

check.case("there is one userdata for each object and view", function()
  local monster = Monster()
  check.same(Factory.AsMonster(monster), monster)
  check.same(Factory.AsEntity(monster), Factory.AsEntity(monster))
  check.same(zlua.cast(monster, Entity), Factory.AsEntity(monster))
  check.same(zlua.cast(Factory.AsObject(monster), Monster), monster)
  check.equal(rawequal(Factory.AsEntity(monster), monster), false)
end)

check.case("views of one object are equal", function()
  local gate = Gate()
  check.equal(Factory.AsDoor(gate) == gate, true)
  check.equal(Factory.AsObject(gate) == Factory.AsDoor(gate), true)
  check.equal(Factory.AsDoor(gate) == Gate(), false)
end)

check.case("an argument is checked by its real type and not its view", function()
  check.equal(Factory.AsMonster(Factory.DragonAsEntity()).teeth, 32)
  check.refused(function() return Factory.AsMonster(Entity()) end, "AsMonster")
  check.refused(function() return Factory.AsDoor(Entity()) end, "AsDoor")
end)

check.case("nil is null for classes, interfaces and object", function()
  check.results(table.pack(nil), Factory.AsEntity(nil))
  check.results(table.pack(nil), Factory.AsDoor(nil))
  check.results(table.pack(nil), Factory.AsObject(nil))
end)

check.case("a table is not a class or an interface", function()
  check.refused(function() return Factory.AsEntity({ id = 1 }) end, "AsEntity")
  check.refused(function() return Factory.AsDoor({ Name = "door" }) end, "AsDoor")
end)

check.case("an interface shows its own members and its base interfaces' only", function()
  local door = Factory.AsDoor(Gate())
  check.same(view(door), IDoor)
  check.results({ "gate opens", "gate" }, door:Open(), door.Name)
  check.equal(door.width, nil)
  check.equal(door.ToString, nil)
  check.equal(tostring(door), "Inheritance.Gate")
end)

check.case("a string or number declared as object stays userdata", function()
  local text, number = Factory.AsObject("text"), Factory.AsObject(5)
  check.same(view(text), Object)
  check.same(view(number), Object)
  check.equal(text.Length, nil)
  check.equal(text:ToString(), "text")
  check.equal(zlua.unbox(number), 5)
end)

check.finish()
