-- Makes classes, as a game's own library does.
return function(base)
  local class = setmetatable({}, { __index = base })
  class.__index = class
  function class.new(...)
    local object = setmetatable({}, class)
    object:init(...)
    return object
  end
  return class
end
