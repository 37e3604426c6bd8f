-- Its field has the name of a card's, and another type.
local Marker = require("lib/class")()

function Marker:init()
  self.subject = CS.Game.Vector(1, 2)
end

function Marker:show()
  print(self.subject:Length(), self.subject.Name) --> Game.Vector has no member 'Name'
end

return Marker
