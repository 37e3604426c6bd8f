-- It sets a field of its base class to another type.
local Marker = require("lib/class")(require("views.card"))

function Marker:init()
  self.subject = CS.Game.Vector(1, 2)
  self.is_marker = true
end

function Marker:measure()
  print(self.subject:Length(), self.subject:Scale()) --> Game.Vector has no member 'Scale'
end

return Marker
