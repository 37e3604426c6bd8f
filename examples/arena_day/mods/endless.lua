-- A mod that never ends its turn, and tries to swallow the error that stops it.
local mod = {}

function mod.play()
  while true do
    pcall(function()
      while true do end
    end)
  end
end

return mod
