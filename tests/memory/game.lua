-- What the scripts of games/ share. Each runs as a coroutine, and a yield ends its frame.
local check = require("check")

local game = {}

function game.type(name)
  if CSharp then
    return CSharp.Heaps[name]
  end
  local name_space, own_name = name:match("(.*)%.(.*)")
  return CS[name_space][own_name]
end

local Game = game.type("Heaps.Game")

-- Returns the function for one frame, which gives 0 until it gives the count of passed cases.
-- The skipped ones are left in a file, for play_games.lua to report from its own state.
function game.start(script)
  local run = coroutine.wrap(function()
    assert(loadfile(("tests/memory/games/%s.lua"):format(script)))()
    check.finish()
    local skipped <close> = assert(io.open(os.getenv("TEST_TMPDIR") .. "/skipped_cases", "w"))
    skipped:write(table.concat(check.skipped, "\n"))
    return check.passed
  end)
  return function() return run() or 0 end
end

function game.frames(count, body)
  for frame = 1, count do
    if body then
      body(frame)
    end
    coroutine.yield()
  end
end

-- Calls a function that asks C# to collect, which on the web happens only after the frame.
function game.wait_for(collect)
  collect()
  game.frames(check.on_web and 1 or 0)
end

-- What a game could do without zmeta's help.
function game.collect_both()
  for _ = 1, 2 do
    game.wait_for(Game.Collect)
    collectgarbage()
  end
end

-- A set that does not keep its members.
function game.new_census()
  return setmetatable({}, { __mode = "k" })
end

function game.count(set)
  local count = 0
  for _ in pairs(set) do
    count = count + 1
  end
  return count
end

function game.count_waiting()
  local count = 0
  for _, row in ipairs(require("zmeta").held()) do
    count = count + (row.kind == "thread" and row.count or 0)
  end
  return count
end

-- C#'s collector takes any word on a stack for a reference, and so may keep a few of many objects.
game.STRAGGLERS = 5

return game
