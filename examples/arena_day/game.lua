-- The arena as a game that keeps running.
local tactics = require("tactics")

local Arena = CSharp.Arena
local Fighter, Archer, Side = Arena["Arena.Fighter"], Arena["Arena.Archer"], Arena["Arena.Side"]

local game = {}

-- These are copies, as a C# delegate would be. A reload reaches them all the same.
local heroes, monsters = tactics.play, tactics.play

---@return string outcome
function game.fight()
  local battle = Arena["Arena.Battle"]()
  battle:Add(Archer("Archer", Side.Heroes), 0, 0)
  battle:Add(Fighter("Troll", Side.Monsters, 9, 3), 9, 0)
  local winner
  local rounds = battle:Run(function(fighter)
    local found, enemy = battle:TryFindEnemy(fighter)
    if found then
      (fighter.Side == Side.Heroes and heroes or monsters)(fighter, enemy)
    else
      winner = fighter
    end
    return found
  end)
  return ("%s wins in round %d"):format(winner.Name, rounds)
end

---Lets a mod play the monsters. If the mod fails in a turn, the game's own tactics play that turn.
---@param file string
function game.load_mod(file)
  local mod = CSharp.Mods["Mods.Mod"]("plans", file)
  monsters = function(fighter, enemy)
    if not mod:TryPlay(fighter, enemy) then tactics.play(fighter, enemy) end
  end
end

return game
