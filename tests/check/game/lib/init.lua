return { Game = CS.Game, spawn = function() return CS.Game.Unit("Ada"), CS.Game.Vector(1, 2) end }
