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
nearest = CS.Game.Unit("Bo")
print(nearest.Distance) --> Game.Unit has no member 'Distance'

-- A function that others may call gets only the name that nothing has.
function party.greet(anyone)
  print(anyone.x, anyone.members, anyone.Salute) --> Game.Unit has no member 'Salute'
end
party.greet(unit)
local function measure(either) return either.Name, either.x end
measure(unit)
measure(place)

-- What cannot be followed is judged by its name.
return function(unknown, message)
  print(unknown.Postiion) --> no script or planned type has a member 'Postiion'; did you mean 'Position'?
  unknown.Secert = 1 --> no script or planned type has a member 'Secert'; did you mean 'Secret'?
  print(unknown.Position, unknown.leader, unknown.gold, unknown.friends, unknown:upper())
  print(message.Lever, message.Lever, unknown.Leadr and 1, require("socket").Positon)
  unknown.Positino = unknown.Positino + 1
end
