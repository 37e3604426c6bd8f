local check = require("check")
local game = require("game")
local zmeta = require("zmeta")

local Game, Parcel, Sink = game.type("Heaps.Game"), game.type("Heaps.Parcel"), game.type("Heaps.Sink")

local data = {}
while collectgarbage("count") < 5 * 1024 do
  data[#data + 1] = { id = #data }
end

local function without_ticks(count, body)
  check.needs(not check.on_web, "the web frees nothing of C#'s within a frame")
  for frame = 1, count do
    body(frame)
  end
end

local function new_parcel()
  local parcel = Parcel()
  parcel:Fill(1 << 20)
  return parcel
end

local function count_held()
  local count = 0
  for _, row in ipairs(zmeta.held()) do
    count = count + row.count
  end
  return count
end

for way, run in pairs({ ["with Tick"] = game.frames, ["without Tick"] = without_ticks }) do
  local recent = {} -- luacheck: ignore 241 (It only keeps objects alive.)
  for name, drop in pairs({
    ["an array"] = function() Sink.NewBytes(1 << 20) end,
    ["a small object with weight behind it"] = new_parcel,
    ["an object that has grown old"] = function(frame) recent[frame % 20] = new_parcel() end,
  }) do
    check.case(("dropping %s, %s"):format(name, way), function()
      local most = 0
      run(400, function(frame)
        drop(frame)
        most = math.max(most, Game.Megabytes)
      end)
      check.at_most(most, 250)
    end)
  end

  check.case("passing tables that C# drops, " .. way, function()
    local most = 0
    run(4000, function()
      for _ = 1, 5 do
        Sink.TakeTable({ ("x"):rep(100):rep(100) })
      end
      most = math.max(most, collectgarbage("count") / 1024)
    end)
    check.at_most(most, 80)
  end)
  recent = nil
  game.collect_both()
end

check.case("dropping old objects, after Lua has freed a large scene by itself", function()
  local scenes, scene = game.new_census(), {}
  for i = 1, 5000 do
    scene[i] = Parcel()
  end
  collectgarbage()
  scenes[scene], scene = true, nil -- luacheck: ignore
  local recent, turn, most = {}, 0, 0 -- luacheck: ignore 241 (It only keeps objects alive.)
  while next(scenes) do
    turn = turn + 1
    recent[turn % 300] = { ("x"):rep(100):rep(200) }
  end
  game.frames(500, function(frame)
    recent[frame % 50] = new_parcel()
    most = math.max(most, Game.Megabytes)
  end)
  check.at_most(most, 250)
end)

check.case("passing closures that C# drops", function()
  local most = 0
  game.frames(2000, function()
    for _ = 1, 5 do
      local text = ("x"):rep(100):rep(200)
      Sink.TakeHandler(function() return #text end)
    end
    most = math.max(most, collectgarbage("count") / 1024)
  end)
  check.at_most(most, 80)
  check.at_most(count_held(), 2000)
end)

check.case("a steady game makes neither collector run", function()
  game.wait_for(zmeta.collect_cycles)
  game.frames(100)
  collectgarbage()
  local function handler() return 1 end
  local was_collected = false
  setmetatable({}, { __gc = function() was_collected = true end })
  local collections = Game.Collections
  game.frames(5000, function() Sink.TakeHandler(handler) end)
  check.equal(Game.Collections, collections)
  check.equal(was_collected, false)
end)

check.case("a collector that the script has stopped stays so", function()
  collectgarbage("stop")
  local census = game.new_census()
  game.frames(40, function() census[new_parcel()] = true end)
  collectgarbage("restart")
  check.equal(game.count(census), 40)
  check.equal(data[1].id, 0)
end)
