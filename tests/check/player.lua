-- Against the Player's plans, each line with an arrow must give that finding, and no other line any.
local Dice = CSharp.Game["Game.Dice"]
Dice.Range(1, 6) --> Game.Dice.Range(System.Int32,System.Int32) was stripped from the Player
Dice.Range(0.5, 6)
Dice.Range(...)
Dice.Seed = 4 --> Game.Dice.Seed was stripped from the Player
print(CS.Game.Cheats) --> Game.Cheats was stripped from the Player
print(pcall(function() return Dice.Seed end))
xpcall(function() return Dice.Seed end, print) --> Game.Dice.Seed was stripped from the Player
return function(unknown)
  unknown.Seed = 4 --> 'Seed' was stripped from the Player, in every type that has it
  return unknown.Range(1, 6), unknown.Name
end
