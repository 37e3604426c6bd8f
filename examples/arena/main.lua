-- The tactics of the game in Arena.cs.
local Arena = CSharp.Arena
local Fighter, Archer = Arena["Arena.Fighter"], Arena["Arena.Archer"]
local Side, Cell = Arena["Arena.Side"], Arena["Arena.Cell"]

-- Constructors, optional parameters, enums, overloads and structs.
local battle = Arena["Arena.Battle"]()
local knight, troll = Fighter("Knight", Side.Heroes, 14, 3), Fighter("Troll", Side.Monsters, 16, 3)
battle:Add(knight, 0, 0)
battle:Add(Archer("Archer", Side.Heroes), 0, 3)
battle:Add(Fighter("Goblin", Side.Monsters, 4), Cell(6, 1))
battle:Add(troll, Cell(9, 4))

-- A C# exception is a Lua error.
local _, problem = pcall(knight.Strike, knight, troll)
print(tostring(problem):match("[^\n]*"))

-- Collections and events.
for _, fighter in pairs(battle.Fighters) do
  fighter:add_Fell(function(fallen, victor)
    print(("%s falls to %s at %s"):format(fallen.Name, victor.Name, fallen.Position))
  end)
end

---C# calls this for each turn. It uses an `out` parameter, a virtual property and an operator.
---@param fighter Arena.Fighter
---@return boolean fights_on
local function play(fighter)
  local found, enemy = battle:TryFindEnemy(fighter)
  if not found then
    print(("%s stands with %d health"):format(fighter.Name, fighter.Health))
  elseif fighter.Position:StepsTo(enemy.Position) <= fighter.Reach then
    fighter:Strike(enemy)
  else
    fighter.Position = fighter.Position + fighter.Position:Toward(enemy.Position)
  end
  return found
end

print(("The battle is over in round %d"):format(battle:Run(play)))
