-- Each line with an arrow must give that finding, and no other line any.
-- luacheck: globals typeof cast xlua Dice Namespace
local Unit, Vector = CS.Game.Unit, CS.Game.Vector
local unit = Unit("Ada")

print(CS.Gaem.Unit) --> there is no type or namespace 'Gaem'; did you mean 'Game'?
print(CS.Game.Unti) --> there is no type or namespace 'Game.Unti'; did you mean 'Unit'?
print(Unit.Stats().Levle) --> Game.Unit+Stats has no member 'Levle'; did you mean 'Level'?
print(typeof(Unit).Name, Unit.UnderlyingSystemType.Name, CS.Game.Team.__CastFrom(1))
print(typeof(Unit).Nmae) --> System.Type has no member 'Nmae'; did you mean 'Name'?
if CS.Editor then -- Nothing under CS is nil, so this protects nothing.
  CS.Editor.Beep() --> there is no type or namespace 'Editor'
end

-- Objects show their run-time types, and structs inherit.
print(unit.Leader.Mana, Vector():GetType())
print(unit.Leader.Manna) --> Game.Unit has no member 'Manna'
print(unit.Mana) --> Game.Unit has no member 'Mana'
unit.Leader.Path = {}
unit.Path = {} --> Game.Unit.Path is read-only
unit.Leader.Name = "Eve" --> Game.Unit.Name is read-only
local recast = Unit()
cast(recast, typeof(CS.System.IDisposable))
recast:Dispose()

-- `out` takes no argument, and a lone method is lenient.
local _, found = unit:TryFind("Bob")
print(found.Nmae) --> Game.Unit has no member 'Nmae'; did you mean 'Name'?
unit:Move()
unit:Hit() --> Game.Unit.Hit takes 1 or 2 arguments, not 0
unit.Leader.Move(Vector(1, 2)) --> Game.Unit.Move is an instance method; call it with a colon
Unit:Spawn()
Unit:Cells(nil) --> Game.Unit.Cells is static; call it with a dot

-- Events, indexers and generics.
unit:Died("+", print)
unit:Deid("+", print) --> Game.Unit has no member 'Deid'
print(unit[0].z) --> Game.Vector has no member 'z'
unit.Path[0].x = 1 --> Game.Vector.x is set on a copy of the struct and is lost; change a local, then assign it back
print(CS.System.Collections.Generic.List(Vector)()[0].z) --> Game.Vector has no member 'z'
print(xlua.get_generic_method(Unit, "First")(Vector)(unit.Path).z) --> Game.Vector has no member 'z'

-- What the dialect refuses.
xlua.hotfix(Unit, "Move", print) --> Game.Unit cannot be fixed; mark it [XLua.Hotfix]
xlua.access(unit, "name") --> xlua has no 'access'

-- A global that is set once.
print(Dice.Sead) --> Game.Dice has no static member 'Sead'; did you mean 'Seed'?
Dice = Namespace.Dice
Namespace = CS.Game

-- Names that scripts add, and static methods that they replace.
require("xlua.util").state(unit, { clicks = 1 })
unit.clicks = unit.clicks + 1
unit.clacks = 1 --> Game.Unit has no member 'clacks'
Unit.Spawn = function(_, _, _) end
Unit.Spawn(1, 2, 3)
Unit.Spwan = print --> Game.Unit has no static member 'Spwan'; did you mean 'Spawn'?
