-- Plays the case that BENCH_CASE names, and prints its longest frame and its 99th percentile.
local play = dofile(debug.getinfo(1, "S").source:match("^@(.-)[^/]*$") .. "play.lua")
local Engine, Model = play.find("Play.Engine"), play.find("Play.Model")

-- The first frames wire members and compile C#, which the section `cold` measures.
local WARM_UP_FRAMES = 3

-- Each of these makes a case: how many frames it has, what each does, and what is checked at the end.

local function dropped_objects(new, lua_megabytes)
  _G.data = play.live_data(lua_megabytes)
  return 1000, function() new(1024) end
end

local function dropped_tables()
  local text = ("x"):rep(600)
  _G.data = play.live_data(5)
  return 3600, function()
    for _ = 1, 5 do Engine.Send({ text:byte(1, -1) }) end
  end
end

local function call_in_lua(callback) callback() end

local function dropped_callbacks(call, csharp_megabytes)
  Engine.KeepLiveData(csharp_megabytes)
  _G.data = play.live_data(30)
  return 12000, function()
    for _ = 1, 50 do
      local event = {}
      call(function() return event end)
    end
  end
end

local function open_panel(has_cycle)
  local panel = { model = Model(10) }
  local captured = has_cycle and panel or {}
  panel.model.onChange = function() captured.is_stale = true end
  return panel
end

local function dropped_panels(has_cycle)
  _G.data = play.live_data(5)
  return 3600, function()
    for _ = 1, 5 do open_panel(has_cycle) end
  end
end

-- There are cycles to find, so that the pause includes C#'s collection. They are made in the same frame,
-- or an earlier Tick might find them.
local function collect_cycles(is_held_by_csharp)
  local PANELS = 100
  local alive = setmetatable({}, { __mode = "v" })
  local data = play.live_data(50)
  alive.data = data
  if is_held_by_csharp then Engine.kept = function() return data end else _G.data = data end

  local function update(n)
    if n <= WARM_UP_FRAMES then return open_panel(false) end
    for i = 1, PANELS do alive[i] = open_panel(true) end
    require("zmeta").collect_cycles()
  end
  local function check()
    local survivors = 0
    for i = 1, PANELS do survivors = survivors + (alive[i] and 1 or 0) end
    -- C#'s collector takes any word on a stack for a reference, so it may spare a few.
    assert(survivors < PANELS // 10, survivors .. " panels survived")
    assert(alive.data, "the live data was freed")
  end
  return 1, update, check
end

local cases = {
  { "array_5", dropped_objects, Engine.NewArray, 5 },
  { "array_30", dropped_objects, Engine.NewArray, 30 },
  { "hidden_array_5", dropped_objects, Model, 5 },
  { "hidden_array_30", dropped_objects, Model, 30 },
  { "tables", dropped_tables },
  { "closures", dropped_callbacks, call_in_lua, 0 },
  { "callbacks", dropped_callbacks, Engine.Call, 0 },
  { "closures_100", dropped_callbacks, call_in_lua, 100 },
  { "callbacks_100", dropped_callbacks, Engine.Call, 100 },
  { "panels", dropped_panels, false },
  { "cyclic_panels", dropped_panels, true },
  { "collect_global", collect_cycles, false },
  { "collect_held", collect_cycles, true },
}

local function make_case(name)
  for _, case in ipairs(cases) do
    if case[1] == name then return case[2](table.unpack(case, 3)) end
  end
  error("BENCH_CASE names no case")
end

local frames, update, check = make_case(os.getenv("BENCH_CASE"))
local times = {}
for i = 1, frames do times[i] = 0.0 end
-- This leaves Lua's collector as it is in a game that has been running for a while.
collectgarbage()

play.start({
  frames = WARM_UP_FRAMES + frames,
  update = update,
  observe = function(n, seconds)
    if n > WARM_UP_FRAMES then times[n - WARM_UP_FRAMES] = seconds * 1e3 end
  end,
  finish = function()
    if check then check() end
    table.sort(times)
    print(("longest_ms %.3f p99_ms %.3f"):format(times[frames], times[math.ceil(frames * 0.99)]))
  end,
})
