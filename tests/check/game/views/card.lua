local Card = require("lib.class")()

local function init(self)
  self.subject = CS.Game.Unit("Ada")
  self.owner = CS.Game.Unit("Bo")
  self.path = false
end
Card.init = init

function Card:show()
  self.path = self.owner.Friends
  self.owner:Hit() --> Game.Unit.Hit takes 1 or 2 arguments, not 0
  print(self.owner.Length) --> Game.Unit has no member 'Length'
  if self.is_marker then print(self.subject.x) end
  return self.path.Cuont --> System.Collections.Generic.List`1[Game.Unit] has no member 'Cuont'; did you mean 'Count'?
end

return Card
