-- Among the scripts of this folder, each line with an arrow must give that finding, and no other line any.
local lib, Card = require("lib"), require("views.card")

-- Modules, results and parameters.
local unit, place = lib.spawn()
print(lib.Game.Dice.Seeds) --> Game.Dice has no static member 'Seeds'; did you mean 'Seed'?
print(unit.x, place.x) --> Game.Unit has no member 'x'
local function heal(target) target:Heal() end --> Game.Unit has no member 'Heal'
heal(unit)

-- Fields, elements, inheritance, and a variable that is set twice.
local party = { leader = unit, members = {} }
table.insert(party.members, unit)
print(party.leader.Lvl) --> Game.Unit has no member 'Lvl'
for _, member in ipairs(party.members) do
  member:Vanish() --> Game.Unit has no member 'Vanish'
end
local Portrait = require("lib.class")(Card)
function Portrait:hide() self.subject:Fade() end --> Game.Unit has no member 'Fade'
local nearest = unit
if place.x > 0 then nearest = CS.Game.Unit("Bo") end
print(nearest.Distance) --> Game.Unit has no member 'Distance'

-- A function that others may call may be given data, so only a call or a slip of a name that nothing has counts.
function party.greet(anyone)
  print(anyone.x, anyone.members, anyone.coins, anyone:Salute()) --> Game.Unit has no member 'Salute'
  print(anyone.Bow(anyone)) --> Game.Unit has no member 'Bow'
  print(anyone.Nam) --> Game.Unit has no member 'Nam'; did you mean 'Name'?
end
party.greet(unit)
local function measure(either) return either.Name, either.x end
measure(unit)
measure(place)

-- A helper that asks for a value's type, a field that is copied over, and a global that is set in two ways.
local function caption(any) return type(any) == "table" and any.title or any.Name end
caption(unit)
local options = { anchor = unit }
lib.merge(options, { anchor = place })
lib.merge({}, {})
print(options.anchor.x)
-- luacheck: globals Kind
Kind = CS.Game.Unit
_ENV.Kind = CS.Game.Dice
print(Kind.Seed)

-- What cannot be followed is judged by its name.
return function(unknown, message)
  print(unknown.Postiion) --> no script or planned type has a member 'Postiion'; did you mean 'Position'?
  unknown.Secert = 1 --> no script or planned type has a member 'Secert'; did you mean 'Secret'?
  print(unknown.Position, unknown.leader, unknown.gold, unknown.friends, unknown:upper())
  print(message.Lever, message.Lever, unknown.Leadr and 1, require("socket").Positon)
  unknown.Positino = unknown.Positino + 1
end
