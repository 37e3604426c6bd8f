-- What a fighter does in its turn. It has a mistake, which docs/day.md finds and mends.
local tactics = {}

local turns = 0

---@param fighter Arena.Fighter
---@param enemy Arena.Fighter
function tactics.play(fighter, enemy)
  turns = turns + 1
  local steps = fighter.Position:StepsTo(enemy.Position)
  if steps <= 1 then
    fighter:Strike(enemy)
  else
    fighter.Position = fighter.Position + fighter.Position:Toward(enemy.Position)
  end
end

---@return integer turns How many this module has played since the game started.
function tactics.turns() return turns end

return tactics
