local DEGREES_PER_SECOND = 90

local spinner = {}

---@param transform UnityEngine.Transform
---@return fun(seconds: number) step Called once a frame.
function spinner.attach(transform)
  print("Spinning " .. transform.name)
  return function(seconds)
    transform:Rotate(0, DEGREES_PER_SECOND * seconds, 0)
  end
end

return spinner
