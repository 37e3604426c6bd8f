-- What pauses.lua and hour.lua share. They run in either dialect, with `Host --play` calling the global
-- `frame` and then Tick. BENCH_COLLECTOR names the mode of Lua's collector.
local play = { find = zlua and zlua.get_type_from_name or xlua.import_type }

local MOST_RESIDENT_KIB = 1536 << 10
local FRAMES_BETWEEN_CHECKS = 10

collectgarbage(os.getenv("BENCH_COLLECTOR") or error("set BENCH_COLLECTOR"))

-- It stays open, since garbage that came from measuring would make Lua's collector run.
local statm = assert(io.open("/proc/self/statm"))
statm:setvbuf("no")

local function resident_kib()
  statm:seek("set")
  local _, pages = statm:read("n", "n")
  return pages * 4
end

-- Makes that many megabytes of small tables and strings, and no garbage.
function play.live_data(megabytes)
  local data, goal = {}, collectgarbage("count") + megabytes * 1024
  collectgarbage("stop")
  while collectgarbage("count") < goal do
    data[#data + 1] = { id = #data, name = ("item%d"):format(#data) }
  end
  collectgarbage("restart")
  return data
end

-- Has `game.update(n)` called in each of `game.frames` frames, and `game.finish()` after the last.
-- Outside the time of any frame, `game.observe(n, seconds, resident_kib)` is told of each: its CPU time
-- with that of its Tick, and the latest figure for memory. A game that uses too much is cut short.
function play.start(game)
  local n, started, resident = 0, nil, resident_kib()
  function _G.frame()
    if n > 0 then
      local seconds = os.clock() - started
      if n % FRAMES_BETWEEN_CHECKS == 0 then resident = resident_kib() end
      game.observe(n, seconds, resident)
    end
    if resident > MOST_RESIDENT_KIB then
      print("stopped_at_frame " .. n)
      return false
    elseif n == game.frames then
      game.finish()
      return false
    end
    n = n + 1
    started = os.clock()
    game.update(n)
    return true
  end
end

return play
