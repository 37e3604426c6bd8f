local Card = require("lib.class")()

local function init(self)
  self.subject = CS.Game.Unit("Ada")
  self.path = false
end
Card.init = init

function Card:show()
  self.path = self.subject.Friends
  self.subject:Hit() --> Game.Unit.Hit takes 1 or 2 arguments, not 0
  print(self.subject.Length) --> Game.Unit has no member 'Length'
  return self.path.Cuont --> System.Collections.Generic.List`1[Game.Unit] has no member 'Cuont'; did you mean 'Count'?
end

return Card
