-- A mod whose monsters take three steps in a turn.
local mod = {}

---@param fighter Arena.Fighter
---@param enemy Arena.Fighter
function mod.play(fighter, enemy)
  for _ = 1, 3 do
    if fighter.Position:StepsTo(enemy.Position) <= fighter.Reach then return fighter:Strike(enemy) end
    fighter.Position = fighter.Position + fighter.Position:Toward(enemy.Position)
  end
end

return mod
