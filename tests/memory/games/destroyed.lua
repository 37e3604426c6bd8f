-- UnityEngine.Object is a test double here.
local check = require("check")
local game = require("game")
local zmeta = require("zmeta")

local Button, Object = game.type("Heaps.Button"), game.type("UnityEngine.Object")

local function new_panel(census)
  local self = { button = Button() }
  self.button.OnClick = function() return #self.button.Label end
  census[self] = true
  return self
end

local function settle()
  game.frames(20)
  game.collect_both()
end

-- They are too few for Tick to seek cycles.
check.case("what only a destroyed object holds is freed", function()
  local destroyed, others = game.new_census(), game.new_census()
  for _ = 1, 100 do
    Object.Destroy(new_panel(destroyed).button)
    new_panel(others)
  end
  settle()
  check.at_most(game.count(destroyed), game.STRAGGLERS)
  check.equal(game.count(others), 100)
end)

check.case("a destroyed object behaves as it did", function()
  local button = Button()
  Object.Destroy(button)
  local function read_name() return button.name end
  local before = check.fails(read_name, "it has been destroyed")
  for _, use in ipairs({
    function() check.equal(check.fails(read_name), before) end,
    function() check.equal(button.Label, "OK") end,
    function() check.equal(button:GetHashCode(), 0) end,
    function() check.equal(zmeta.is_null(button), true) end,
    function() Object.Destroy(button) end,
  }) do
    settle()
    game.wait_for(zmeta.collect_cycles)
    use()
  end
end)

check.case("one that C# still holds keeps its userdata and its handler", function()
  local button = new_panel(game.new_census()).button
  Button.Kept = button
  Object.Destroy(button)
  settle()
  check.same(Button.Kept, button)
  settle()
  check.equal(button:Click(), 2)
  Button.Kept = nil
end)
