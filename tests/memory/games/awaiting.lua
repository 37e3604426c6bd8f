local check = require("check")
local game = require("game")
local zmeta = require("zmeta")

local Game, Promise = game.type("Heaps.Game"), game.type("Heaps.Promise")
local count_waiting = game.count_waiting

local function start(promise, results)
  local thread = coroutine.create(function()
    local result = zmeta.await(promise.Task)
    results[#results + 1] = result
  end)
  assert(coroutine.resume(thread))
  return thread
end

check.case("the next Tick resumes them, oldest first", function()
  local promises, results = {}, {}
  for i = 1, 6 do
    promises[i] = Promise(i % 2 == 0)
    start(promises[i], results)
  end
  for _, i in ipairs({ 4, 1, 6, 2 }) do
    promises[i]:Keep(i)
    promises[i] = false
  end
  game.collect_both()
  game.wait_for(zmeta.collect_cycles)
  game.frames(1)
  check.list(results, { 1, 2, 4, 6 })
  promises[5]:Keep(5)
  promises[3]:Keep(3)
  game.frames(1)
  check.list(results, { 1, 2, 4, 6, 3, 5 })
end)

check.case("a coroutine that its own scheduler resumes waits only once", function()
  local promise
  local thread = coroutine.create(function()
    while true do
      promise = Promise(false)
      zmeta.await(promise.Task)
    end
  end)
  coroutine.resume(thread)
  game.frames(500, function()
    assert(coroutine.resume(thread))
    promise:Keep(1)
    assert(coroutine.resume(thread))
  end)
  check.equal(count_waiting(), 1)
  coroutine.close(thread)
  check.equal(count_waiting(), 0)
end)

check.case("a wait that ends before the next Tick leaves nothing behind", function()
  local function play(frames)
    game.frames(frames, function()
      for _ = 1, 100 do
        local promise = Promise(false)
        local thread = start(promise, {})
        promise:Keep(1)
        assert(coroutine.resume(thread))
      end
    end)
    game.collect_both()
    return Game.Megabytes
  end
  check.equal(count_waiting(), 0)
  local before = play(100)
  check.at_most(play(1000) - before, 2)
end)

check.case("a task that nothing can end frees its coroutine", function()
  local census = game.new_census()
  game.frames(500, function()
    for _ = 1, 20 do
      census[start(Promise(false), {})] = true
    end
  end)
  check.at_most(count_waiting(), 5000)
  game.wait_for(zmeta.collect_cycles)
  -- These tasks fill C#'s nursery, so any stale word keeps one, and sanitized frames hold more such words.
  check.at_most(game.count(census), game.STRAGGLERS * (os.getenv("ASAN_OPTIONS") and 4 or 1))
end)

check.case("a task that lives long forgets the coroutines that were closed", function()
  local promise = Promise(false)
  game.collect_both()
  local before = Game.Megabytes
  for _ = 1, 20000 do
    coroutine.close(start(promise, {}))
  end
  game.collect_both()
  game.collect_both()
  check.at_most(Game.Megabytes - before, 3)
  promise:Keep(1)
end)

check.case("a task that can still end keeps its coroutine", function()
  local promise, results = Promise(false), {}
  start(promise, results)
  game.wait_for(Game.CollectCycles)
  promise:Keep(7)
  game.frames(1)
  check.list(results, { 7 })
end)
