-- Builds random graphs across both heaps, and compares what survives with plain reachability.
local check = require("check")
local game = require("game")
local zmeta = require("zmeta")

local Game, Node = game.type("Heaps.Game"), game.type("Heaps.Node")

local SIZE = 60
local GRAPHS = 12 * tonumber(os.getenv("ZMETA_EFFORT") or 1)
math.randomseed(tonumber(os.getenv("ZMETA_SEED") or 1))

local KINDS = {
  "object", "object", "object", "table", "table", "finalized", "closure", "thread", "weak values", "weak keys",
}

-- A model is a list of vertices. Each has a kind, may be a root, and has edges to other vertices.
-- An edge of a table with weak keys also has a key.
local function new_model()
  local model = {}
  for id = 1, SIZE do
    model[id] = { id = id, kind = KINDS[math.random(#KINDS)], edges = {} }
  end
  local density = 1 + math.random() * 0.8
  for _, vertex in ipairs(model) do
    vertex.root = math.random(12) == 1 and (vertex.kind == "object" and math.random(2) == 1 and "C#" or "Lua")
  end
  for _ = 1, SIZE * density // 1 do
    local from, to, key = model[math.random(SIZE)], model[math.random(SIZE)], model[math.random(SIZE)]
    -- C# cannot hold a coroutine, and a userdata as a weak key lives only as long as Lua has it.
    if not (from.kind == "object" and to.kind == "thread") and key.kind ~= "object" then
      local is_new = true
      for _, edge in ipairs(from.edges) do
        is_new = is_new and edge.key ~= key
      end
      if is_new then
        table.insert(from.edges, { to = to, key = from.kind == "weak keys" and key or nil })
      end
    end
  end
  return model
end

-- If `is_generous`, a weak key keeps its value even when its table is dead, as the manual allows.
local function find_reachable(model, is_generous)
  local reached, grew = {}, true
  for _, vertex in ipairs(model) do
    reached[vertex] = vertex.root and true or nil
  end
  while grew do
    grew = false
    for _, vertex in ipairs(model) do
      for _, edge in ipairs(vertex.kind == "weak values" and {} or vertex.edges) do
        local holds = reached[vertex] and (not edge.key or reached[edge.key]) or is_generous and reached[edge.key]
        if holds and not reached[edge.to] then
          reached[edge.to], grew = true, true
        end
      end
    end
  end
  return reached
end

-- The value that a vertex's edge leads to, through the real heaps.
local function follow(vertex, value, position)
  local kind = vertex.edges[position].to.kind
  if vertex.kind == "closure" then
    return value(position)
  elseif vertex.kind == "thread" then
    return select(2, coroutine.resume(value, position))
  elseif vertex.kind ~= "object" then
    return value[position]
  elseif kind == "object" then
    return value:NodeAt(position - 1)
  elseif kind == "closure" then
    return position % 2 == 0 and value:FunctionAt(position - 1) or value:HandlerAt(position - 1)
  end
  return value:TableAt(position - 1)
end

local function check_whole(world, vertex, value, seen)
  if vertex.kind == "closure" and type(value) == "userdata" then
    return check.equal(value(), vertex.id) -- The xLua dialect shows a delegate as a userdata.
  elseif vertex.kind == "object" then
    check.equal(value.Id, vertex.node_id)
  else
    check.equal(world.ids[value], vertex.id)
  end
  if seen[vertex] or vertex.kind:find("weak") then
    return
  end
  seen[vertex] = true
  for position, edge in ipairs(vertex.edges) do
    check_whole(world, edge.to, follow(vertex, value, position), seen)
  end
end

-- Returns the value, and the table in which a Lua value keeps its edges.
local function new_value(world, vertex)
  local edges = {}
  if vertex.kind == "object" then
    local node = Node()
    vertex.node_id = node.Id
    return node
  elseif vertex.kind == "closure" then
    return function(position) return position and edges[position] or vertex.id end, edges
  elseif vertex.kind == "thread" then
    local thread = coroutine.create(function(own)
      local position = coroutine.yield()
      while true do
        position = coroutine.yield(own[position])
      end
    end)
    coroutine.resume(thread, edges)
    return thread, edges
  end
  local function finalize(self)
    world.finalized[vertex] = true
    local is_whole, message = pcall(check_whole, world, vertex, self, {})
    world.failure = world.failure or not is_whole and message
  end
  return setmetatable(edges, {
    __gc = vertex.kind == "finalized" and finalize or nil,
    __mode = vertex.kind:match("^weak (.)"),
  }), edges
end

local function add_edge(node, position, kind, target)
  if kind == "object" then
    node:AddNode(target)
  elseif kind ~= "closure" then
    node:AddTable(target)
  elseif position % 2 == 0 then
    node:AddFunction(target)
  else
    node:AddHandler(target)
  end
end

local function build(model)
  local world = { ids = game.new_census(), roots = {}, finalized = {} }
  local values, tables = {}, {}
  for _, vertex in ipairs(model) do
    values[vertex], tables[vertex] = new_value(world, vertex)
    world.ids[values[vertex]] = vertex.kind ~= "object" and vertex.id or nil
    if vertex.root == "C#" then
      values[vertex]:Root()
    elseif vertex.root then
      world.roots[vertex] = values[vertex]
    end
  end
  for _, vertex in ipairs(model) do
    for position, edge in ipairs(vertex.edges) do
      if vertex.kind == "object" then
        add_edge(values[vertex], position, edge.to.kind, values[edge.to])
      else
        rawset(tables[vertex], edge.key and values[edge.key] or position, values[edge.to])
      end
    end
  end
  return world
end

-- Returns how many vertices live that should not, and how many rightly died.
local function compare(model, world)
  check.equal(world.failure or nil, nil)
  local lives = {}
  for _, id in pairs(world.ids) do
    lives[id] = true
  end
  local must_live, may_live = find_reachable(model), find_reachable(model, true)
  local stragglers, dead = 0, 0
  for _, vertex in ipairs(model) do
    local is_alive = lives[vertex.id] or vertex.kind == "object" and Node.IsAlive(vertex.node_id)
    if must_live[vertex] then
      local was_finalized = world.finalized[vertex]
        or vertex.kind == "object" and is_alive and Node.Find(vertex.node_id).WasFinalized
      assert(is_alive and not was_finalized, ("the reachable %s %d has died"):format(vertex.kind, vertex.id))
    end
    if vertex.root then
      check_whole(world, vertex, world.roots[vertex] or Node.Find(vertex.node_id), {})
    end
    stragglers = stragglers + (is_alive and not may_live[vertex] and 1 or 0)
    dead = dead + (is_alive and 0 or 1)
  end
  return stragglers, dead
end

local function collect_at_once()
  game.wait_for(zmeta.collect_cycles)
  game.wait_for(Game.Collect)
end

-- The search is left to Tick, and so meets a collector that is in mid-cycle.
local function collect_in_steps()
  setmetatable({}, { __gc = zmeta.collect_cycles })
  collectgarbage()
  game.frames(4)
  game.wait_for(Game.Collect)
end

-- A stale word on a stack keeps a part of a graph, so `most_spoilt` graphs may have stragglers.
local function play(collect, most_spoilt)
  local spoilt, dead_in_all = 0, 0
  for _ = 1, GRAPHS do
    Node.Forget()
    local model = new_model()
    local world = build(model)
    -- Each finalizer makes its garbage last for one more collection.
    local stragglers, dead
    for _ = 1, 12 do
      collect()
      stragglers, dead = compare(model, world)
      if stragglers == 0 then
        break
      end
    end
    spoilt, dead_in_all = spoilt + math.min(stragglers, 1), dead_in_all + dead
  end
  check.at_most(spoilt, most_spoilt)
  assert(dead_in_all > GRAPHS * SIZE // 3 and dead_in_all < GRAPHS * SIZE * 19 // 20, "the graphs are too dull")
end

check.case("collected at once", function() play(collect_at_once, GRAPHS // 6) end)
check.case("collected by Tick", function() play(collect_in_steps, GRAPHS // 4) end)
check.case("while another thread collects and moves the roots", function()
  check.needs_threads()
  Node.StartJuggling()
  local _ <close> = setmetatable({}, { __close = function() Node.StopJuggling() end })
  play(collect_at_once, GRAPHS // 2)
end)
