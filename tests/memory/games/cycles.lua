local check = require("check")
local game = require("game")
local zmeta = require("zmeta")

local Game, Node = game.type("Heaps.Game"), game.type("Heaps.Node")

local function new_panel(census)
  local self = { node = Node() }
  self.node:AddHandler(function() return self.node.Id end)
  census[self] = true
  return self
end

local SHAPES = {
  ["a handler that captures its owner"] = new_panel,
  ["a component that holds its table"] = function(census)
    local self = { node = Node() }
    self.node:AddTable(self)
    census[self] = true
  end,
  ["a delegate with an out parameter"] = function(census)
    local self = { node = Node() }
    self.node:AddAssigner(function() return self end)
    census[self] = true
  end,
}

local function count_nodes(count)
  local alive = 0
  for id = 0, count - 1 do
    alive = alive + (Node.IsAlive(id) and 1 or 0)
  end
  return alive
end

for name, make in pairs(SHAPES) do
  for way, collect in pairs({ Lua = zmeta.collect_cycles, ["C#"] = Game.CollectCycles }) do
    check.case(("%s is freed at once from %s"):format(name, way), function()
      local census = game.new_census()
      Node.Forget()
      for _ = 1, 200 do
        make(census)
      end
      game.collect_both()
      check.equal(game.count(census), 200)
      game.wait_for(collect)
      check.at_most(game.count(census), game.STRAGGLERS)
      check.at_most(count_nodes(200), game.STRAGGLERS)
    end)
  end
end

check.case("Tick frees many light cycles", function()
  local census = game.new_census()
  game.frames(1000, function()
    for _ = 1, 20 do
      new_panel(census)
    end
  end)
  check.at_most(game.count(census), 5000)
end)

check.case("Tick frees a few heavy cycles", function()
  local most = 0
  game.frames(600, function()
    local parcel = game.type("Heaps.Parcel")()
    parcel:Fill(1 << 20)
    parcel.OnOpen = function() return parcel.Size end
    most = math.max(most, Game.Megabytes)
  end)
  check.at_most(most, 300)
end)

-- A Node would make this depend on how soon C#'s own finalizers run.
check.case("Tick frees heavy cycles that have finalizers", function()
  local Button, Owner, most = game.type("Heaps.Button"), { __gc = function() end }, 0
  game.frames(4000, function()
    local self = setmetatable({ button = Button(), text = ("x"):rep(1 << 9):rep(1 << 9) }, Owner)
    self.button.OnClick = function() return #self.text end
    most = math.max(most, collectgarbage("count") / 1024)
  end)
  check.at_most(most, 200)
end)

check.case("a cycle that either side reaches is whole", function()
  local census = game.new_census()
  local of_lua = new_panel(census)
  local id = new_panel(census).node.Id
  Node.Find(id):Root()
  game.wait_for(zmeta.collect_cycles)
  game.collect_both()
  check.equal(of_lua.node:CallAt(0), of_lua.node.Id)
  check.equal(Node.Find(id):CallAt(0), id)
  check.equal(Node.Find(id).WasFinalized, false)
end)

check.case("a finalizer in a cycle can use its object and its handler", function()
  local census, right = game.new_census(), 0
  local Owner = { __gc = function(self) right = right + (self.node:CallAt(0) == self.node.Id and 1 or 0) end }
  for _ = 1, 100 do
    setmetatable(new_panel(census), Owner)
  end
  game.wait_for(zmeta.collect_cycles)
  check.at_most(100 - right, game.STRAGGLERS)
  game.wait_for(Game.Collect) -- Until its own finalizer has run, a Node is reachable.
  game.wait_for(zmeta.collect_cycles)
  check.at_most(game.count(census), game.STRAGGLERS)
end)

check.case("a finalizer that revives its cycle keeps it", function()
  local census, pool = game.new_census(), {}
  for _ = 1, 20 do
    setmetatable(new_panel(census), { __gc = function(self) pool[#pool + 1] = self end })
  end
  game.wait_for(zmeta.collect_cycles)
  game.wait_for(zmeta.collect_cycles)
  check.at_most(20 - #pool, game.STRAGGLERS)
  for _, panel in ipairs(pool) do
    check.equal(panel.node:CallAt(0), panel.node.Id)
  end
end)

check.case("outside a cycle, Lua's finalizer runs before C#'s", function()
  for _, collect in ipairs({ zmeta.collect_cycles, game.collect_both }) do
    local whole = 0
    local Owner = {
      __gc = function(self)
        Game.Collect()
        whole = whole + (self.node.WasFinalized and 0 or 1)
      end,
    }
    for i = 1, 12 do
      local self = setmetatable({}, Owner)
      self.node = Node()
      if i % 2 == 0 then
        Node():AddTable(self)
      end
    end
    game.wait_for(collect)
    game.wait_for(collect)
    check.at_most(12 - whole, 2)
  end
end)

check.case("a long chain needs no deep recursion", function()
  local census = game.new_census()
  do
    local panel = new_panel(census)
    local link = panel
    for _ = 1, 200000 do
      link.next = {}
      link = link.next
    end
    link.next, link.node = panel, Node()
    panel.node:Root()
  end
  game.wait_for(zmeta.collect_cycles)
  check.equal(game.count(census), 1)
  Node.Forget()
end)

check.case("a finalizer may ask for it", function()
  local census = game.new_census()
  for _ = 1, 50 do
    new_panel(census)
  end
  setmetatable({}, { __gc = zmeta.collect_cycles })
  collectgarbage()
  game.frames(60)
  check.at_most(game.count(census), game.STRAGGLERS)
end)

-- Elsewhere such a call is refused, since it comes on another thread.
if check.on_web then
  check.case("a finalizer of C#'s that calls a script during a search finds its objects whole", function()
    local Mourner, whole = game.type("Heaps.Mourner"), 0
    do
      local button = game.type("Heaps.Button")()
      Mourner.OnDeath = function()
        whole = whole + (button.Label == "OK" and 1 or 0)
        return 0
      end
    end
    for _ = 1, 100 do
      Mourner()
    end
    collectgarbage()
    game.wait_for(zmeta.collect_cycles)
    check.equal(whole, 100)
    Mourner.OnDeath = nil
  end)
end
