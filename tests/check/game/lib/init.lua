local function merge(into, from)
  for key, value in pairs(from) do into[key] = value end
end

return { Game = CS.Game, merge = merge, spawn = function() return CS.Game.Unit("Ada"), CS.Game.Vector(1, 2) end }
