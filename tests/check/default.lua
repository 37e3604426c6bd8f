-- Each line with an arrow must give that finding, and no other line any.
-- luacheck: no max comment line length
local Game = CSharp.Game
local Unit, Vector, Dice = Game["Game.Unit"], Game["Game.Vector"], Game["Game.Dice"]
local unit = Unit("Ada")

-- Names.
print(CSharp.Gmae) --> no assembly 'Gmae' is planned; did you mean 'Game'?
print(Game["Game.Unti"]) --> Game has no type 'Game.Unti'; did you mean 'Game.Unit'?
print(Game.Unit) --> Game has no type 'Unit'; did you mean 'Game.Unit'?
print(Game["System.Version"]) --> Game has no type 'System.Version'; it is in 'mscorlib'
print(Game["Game." .. "Unit+Stats"]().Levle) --> Game.Unit+Stats has no member 'Levle'; did you mean 'Level'?
print(unit["\78\x61\u{6D}\z  e"], unit[ [[Nmae]] ]) --> Game.Unit has no member 'Nmae'; did you mean 'Name'?
print(Game["Game.Team"].Green) --> Game.Team has no static member 'Green'
print(Unit.Name) --> Game.Unit.Name belongs to an instance, not to the type
print(unit.Limit) --> Game.Unit.Limit is static; it belongs to the type
print(unit.Leader.Mana) --> Game.Unit has no member 'Mana'
print(zlua.cast(unit.Leader, Game["Game.Hero"]).Mana, Vector._default(), Unit.__name)
print(Dice["Range" .. zlua.signature(zlua.types.float, zlua.types.float)](1, 2))
print(Dice["Range(System.Char)"]) --> Game.Dice has no static member 'Range(System.Char)'
unit:Died("+", print) --> Game.Unit has no member 'Died'; did you mean 'add_Died'?

-- The library.
zlua.tyepof(Unit) --> zlua has no 'tyepof'; did you mean 'typeof'?
require("zmeta").awiat(Unit) --> zmeta has no 'awiat'; did you mean 'await'?
print(zlua.types.quad) --> zlua.types has no 'quad'
zlua.cast(unit, "Game.Her") --> there is no type 'Game.Her'
zlua.cast(unit, "Game.Hero")
zlua.make_generic_type(Game["Game.Pool`1"], Unit, Unit) --> Game.Pool`1 takes 1 type argument, not 2
zlua.make_generic_method(Unit.First, Unit, Unit) --> Game.Unit.First does not take 2 type arguments
function zlua.mine() end
print(zlua.mine(), zlua.newer and zlua.newer())

-- Calls.
unit.Die() --> Game.Unit.Die is an instance method; call it with a colon
unit.Hit(3) --> Game.Unit.Hit is an instance method; call it with a colon
unit.Move(Vector(1, 2)) --> Game.Unit.Move is an instance method; call it with a colon
unit.Move(unit, Vector(1, 2))
Unit:Spawn() --> Game.Unit.Spawn is static; call it with a dot
unit:Hit() --> Game.Unit.Hit takes 1 or 2 arguments, not 0
unit:Die(1, ...) --> Game.Unit.Die takes 0 arguments, not 1 or more
unit:Hit(...)
unit:TryFind("Bob") --> Game.Unit.TryFind takes 2 arguments, not 1
Unit.Sum() --> Game.Unit.Sum takes 1 or more arguments, not 0
Unit.Sum(1, 2, 3, 4)
Vector(1) --> the constructor of Game.Vector takes 2 arguments, not 1
Dice() --> Game.Dice cannot be constructed: it is abstract, static or an interface

-- Writes.
unit.Name = "Eve" --> Game.Unit.Name is read-only
unit.Id = 1 --> Game.Unit.Id is read-only
Unit.Limit = 1 --> Game.Unit.Limit is read-only
function Unit.Spawn() end --> Game.Unit.Spawn is read-only
print(unit.Secret) --> Game.Unit.Secret is write-only
unit.Position.x = 1 --> Game.Vector.x is set on a copy of the struct and is lost; change a local, then assign it back
unit.Path:get(0).y = 1 --> Game.Vector.y is set on a copy of the struct and is lost; change a local, then assign it back
unit.Sound.Looping = true
local position = unit.Position
position.x = 1

-- What values are followed through.
print((position + position).z) --> Game.Vector has no member 'z'
local _, found = unit:TryFind(nil, "Bob")
print(found.Age) --> Game.Unit has no member 'Age'
for _, friend in pairs(unit.Friends) do print(friend.Age) end --> Game.Unit has no member 'Age'
unit:add_Died(function(victim) print(victim.Age) end) --> Game.Unit has no member 'Age'
local function mourn(victim) print(victim.Age) end --> Game.Unit has no member 'Age'
unit:add_Died(mourn)
local Units = zlua.make_generic_type(CSharp.mscorlib["System.Collections.Generic.List`1"], Unit)
print(Units():get_Item(0).Age) --> Game.Unit has no member 'Age'
print(zlua.make_generic_method(Unit.First, Vector)(unit.Path).z) --> Game.Vector has no member 'z'
local pool = zlua.make_generic_type(Game["Game.Pool`1"], Unit)()
print(zlua.await(pool:Load()).Age) --> Game.Unit has no member 'Age'
print(zlua.await(Game["Game.Order"]()).Age) --> Game.Unit has no member 'Age'
zlua.use_extensions(Game["Game.HandleAwaiting"])
print(zlua.await(unit.Sound).Age) --> Game.Unit has no member 'Age'
zlua.await(unit) --> Game.Unit cannot be awaited: it has no GetAwaiter
xpcall(function() print(unit.Age) end, print) --> Game.Unit has no member 'Age'
_G.CSharp.Main = Game
print(CSharp.Main.Nothing) --> Game has no type 'Nothing'
local late
local function use_late() return late.Age end --> Game.Unit has no member 'Age'
late = Unit()
CSharp.Alias = Game
print(CSharp.Alias.Nothing, use_late) --> Game has no type 'Nothing'

-- An enum, or a number.
local Team = Game["Game.Team"]
local blue, squad = Team.Blue, 2
Unit.Join(Team.Red | blue)
Unit.Join(squad)
Unit.Join(zlua.box(Team, unit.Side))
local function join(self, which)
  Unit.Join(which) --> Game.Unit.Join: argument 1 does not show which overload it means. For an enum, write one of its constants, or zlua.box(TheEnum, x). For a number, write a numeral, or x + 0. Or call an overload by its key: Join(System.Int32) Join(Game.Team)
  Unit.Join(self.squad) --> Game.Unit.Join: argument 1 does not show which overload it means. For an enum, write one of its constants, or zlua.box(TheEnum, x). For a number, write a numeral, or x + 0. Or call an overload by its key: Join(System.Int32) Join(Game.Team)
  Unit.Join(which + 0)
  Unit.Join(self.Team.Blue)
  unit:Turn("y", which)
end
join()
Unit.Join(Unit.Limit) --> Game.Unit.Join: argument 1 does not show which overload it means. For an enum, write one of its constants, or zlua.box(TheEnum, x). For a number, write a numeral, or x + 0. Or call an overload by its key: Join(System.Int32) Join(Game.Team)
unit:Turn("y", unit.Side) --> Game.Unit.Turn: argument 2 does not show which overload it means. For an enum, write one of its constants, or zlua.box(TheEnum, x). For a number, write a numeral, or x + 0. Or call an overload by its key: Turn(System.String,System.Single) Turn(System.String,Game.Team)
print(unit.Path[1]) --> Game.Vector[] takes no number in brackets, and so no ipairs. Use :get(index). To walk it, use pairs
print(ipairs(unit.Friends)) --> System.Collections.Generic.List`1[Game.Unit] takes no number in brackets, and so no ipairs. Use :get_Item(index). To walk it, use pairs

-- What cannot be known.
local changing = unit
print(changing.Size)
changing = { Size = 1 }
local function either(thing) print(thing.Size) end
unit:add_Died(either)
either(changing)
print(pcall(function() unit.Name = unit.Size end))
if unit.Optional then unit:Optional() end
local Future = Game["Game.Future"]
print(Future ~= nil, Unit.New or Unit.Old)
unit:kill()
zlua.register_method("kill", unit.Die)
unit.kill = nil --> Game.Unit has no member 'kill'
unit:Greet()
print(unit.Size) -- zmeta: ignore
do
  local CSharp = { Other = 1 }
  print(CSharp.Other)
end
do
  local print, _ENV = print, {} -- luacheck: ignore
  print(CSharp.Other)
end
