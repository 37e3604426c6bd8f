local check = require("check")
local game = require("game")
local zmeta = require("zmeta")

local await, yield = zmeta.await, coroutine.yield
local Stage, Promise, Bell = game.type("Heaps.Stage"), game.type("Heaps.Promise"), game.type("Heaps.Bell")

local function start(body)
  local stage, thread = Stage(), coroutine.create(body)
  check.equal(stage:Start(thread), "routine")
  return stage, thread
end

local function check_steps(stage, ...)
  for _, expected in ipairs({ ... }) do
    check.equal(stage:Step(), expected)
  end
end

check.case("MoveNext resumes it, and Current is the first value that it yields", function()
  local stage = start(function()
    yield("tea", "ignored")
    yield()
    yield(false)
    yield(Bell())
    return "ignored"
  end)
  check_steps(stage, "tea", "null", "False", "Heaps.Bell", "end", "end")
end)

check.case("other values choose the overloads that they did", function()
  check.list({ Stage():Start("Fade"), Stage():Start(print), Stage():Start(1) }, { "name", "action", "object" })
  check.refused(function() return game.type("Heaps.Errands").Run(coroutine.create(print)) end, "got thread")
end)

check.case("a coroutine gives the same enumerator again", function()
  local stage, thread = start(print)
  game.collect_both()
  check.equal(stage:Runs(thread), true)
  check.equal(stage:Runs(coroutine.create(print)), false)
end)

check.case("a coroutine that it yields is an enumerator too", function()
  local stage = start(function() yield(coroutine.create(function() yield("inner") end)) end)
  stage:Step()
  stage:Enter()
  check_steps(stage, "inner", "end")
end)

check.case("while it awaits, it yields null, and no tick resumes it", function()
  local promise, bell, reached = Promise(false), Bell(), false
  local stage = start(function()
    local count = await(promise.Task)
    reached = true
    yield(count)
    yield(await(bell))
  end)
  check_steps(stage, "null", "null")
  promise:Keep(4)
  game.frames(2)
  check.equal(reached, false)
  check_steps(stage, "4", "null", "null")
  bell:Ring()
  game.frames(2)
  check_steps(stage, "rung 1", "end")
  check.equal(game.count_waiting(), 0)
end)

check.case("ticks resume it until its first MoveNext", function()
  local bell, reached = Bell(), false
  local _, thread = start(function() reached = await(bell) end)
  assert(coroutine.resume(thread))
  bell:Ring()
  game.frames(2)
  check.equal(reached, "rung 1")
end)

check.case("its error has its own traceback, and closes its variables", function()
  local is_closed
  local function tumble() error("spilt") end
  local stage = start(function()
    local _ <close> = setmetatable({}, { __close = function() is_closed = true end })
    tumble()
  end)
  check.fails(function() stage:Step() end, "spilt", "tumble")
  check.equal(is_closed, true)
  check_steps(stage, "end")
end)

check.case("one that is closed ends, and one that is running is refused", function()
  local stage, thread = start(function() yield(1) end)
  check_steps(stage, "1")
  coroutine.close(thread)
  check_steps(stage, "end")
  stage:Start((coroutine.running()))
  check.fails(function() stage:Step() end, "running")
end)

check.case("one that C# has dropped is freed", function()
  local census = game.new_census()
  for i = 1, 200 do
    local stage, thread
    stage, thread = start(function() return yield(), stage end)
    census[thread] = true
    stage:Step()
    if i % 2 == 0 then stage:Stop() end
  end
  game.wait_for(zmeta.collect_cycles)
  game.collect_both()
  check.at_most(game.count(census), game.STRAGGLERS)
end)

if not CSharp then
  check.case("the body of cs_generator awaits and nests in the same way", function()
    local stage, promise = Stage(), Promise(false)
    stage:Start(require("xlua.util").cs_generator(function()
      yield(await(promise.Task))
      yield(coroutine.create(function() yield("inner") end))
    end))
    check_steps(stage, "null")
    promise:Keep(4)
    game.frames(2)
    check_steps(stage, "4")
    stage:Step()
    stage:Enter()
    check_steps(stage, "inner")
  end)
end
