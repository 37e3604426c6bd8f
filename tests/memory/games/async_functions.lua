local check = require("check")
local game = require("game")
local zmeta = require("zmeta")

local await = zmeta.await
local Errands, Promise, Bell = game.type("Heaps.Errands"), game.type("Heaps.Promise"), game.type("Heaps.Bell")

-- The function waits for a tick, and then does what `body` does.
local function later(body)
  return function(...)
    local bell = Bell()
    bell.RingsAtOnce = true
    await(bell)
    return body(...)
  end
end

local function result_at_tick(task)
  check.equal(Errands.StatusOf(task), "WaitingForActivation")
  game.frames(1)
  return await(task)
end

check.case("a function that does not wait gives a finished task", function()
  check.equal(Errands.StatusOf(Errands.Run(function() end)), "RanToCompletion")
  check.equal(await(Errands.Count(function(count, what) return count + #what end)), 6)
end)

check.case("its result completes the task", function()
  check.equal(result_at_tick(Errands.Count(later(function(count, what) return count * #what end))), 8)
  check.equal(result_at_tick(Errands.Ask(later(function() return "é" end))), "é")
  check.equal(result_at_tick(Errands.Ask(later(function() end))), nil)
  check.equal(result_at_tick(Errands.Guess(later(function() return 3 end))), 3)
  check.equal(result_at_tick(Errands.Guess(later(function() end))), nil)
  local Reading = game.type("Heaps.Reading")
  local reading = CSharp and Reading._default() or Reading()
  reading.Level, reading.Unit = 5, "bar"
  reading = result_at_tick(Errands.Measure(later(function() return reading end)))
  check.list({ reading.Level, reading.Unit }, { 5, "bar" })
end)

check.case("a task that it returns at once is the one that C# gets", function()
  local task = Promise(false).Task
  check.equal(Errands.GivesItself(task, function() return task end), true)
end)

check.case("a task that it returns later is awaited", function()
  local promise = Promise(false)
  local task = Errands.Count(later(function() return promise.Task end))
  game.frames(2)
  promise:Keep(9)
  check.equal(result_at_tick(task), 9)
end)

check.case("another kind of awaitable that it returns is awaited", function()
  local mailbox = game.type("Heaps.Mailbox")()
  local task = Errands.Run(function() return mailbox:Expect() end)
  mailbox:Deliver(4)
  result_at_tick(task)
  local bell = Bell()
  bell.ThrowsIn, bell.RingsAtOnce = "GetResult", true
  task = Errands.Run(function() return bell end)
  check.fails(function() result_at_tick(task) end, "cracked in GetResult")
  check.equal(Errands.StatusOf(Errands.Run(function() return mailbox end)), "RanToCompletion")
end)

check.case("its error faults the task, and no tick", function()
  local function spill() error("spilt") end
  check.contains(Errands.FaultOf(Errands.Run(spill)), "LuaScriptException", "spilt", "stack traceback")
  local task = Errands.Run(later(spill))
  check.fails(function() result_at_tick(task) end, "spilt", "async_functions.lua")
  check.contains(Errands.FaultOf(Errands.Run(function() await(Errands.Failed()) end)), "of TimeoutException")
  local raised = {}
  check.same(select(2, pcall(result_at_tick, Errands.Run(later(function() error(raised) end)))), raised)
end)

check.case("a result of the wrong type faults the task", function()
  check.contains(Errands.FaultOf(Errands.Count(function() return print end)), "the result of", "System.Int32")
  local task = Errands.Count(function() end)
  if CSharp then
    check.contains(Errands.FaultOf(task), "got nil")
  else
    check.equal(await(task), 0)
  end
end)

check.case("a cancellation that it lets through cancels the task", function()
  check.equal(Errands.StatusOf(Errands.Run(function() await(Errands.Cancelled()) end)), "Canceled")
end)

check.case("closing its coroutine closes its variables, and cancels the task", function()
  local thread, is_closed
  local task = Errands.Run(function()
    local _ <close> = setmetatable({}, { __close = function() is_closed = true end })
    thread = coroutine.running()
    await(Bell())
  end)
  assert(coroutine.close(thread))
  check.list({ Errands.StatusOf(task), is_closed, game.count_waiting() }, { "Canceled", true, 0 })
end)

check.case("it may yield to a script's own scheduler", function()
  local thread
  local task = Errands.Ask(function()
    thread = coroutine.running()
    return coroutine.yield("ignored")
  end)
  assert(coroutine.resume(thread, "woken"))
  check.equal(await(task), "woken")
end)

check.case("endless recursion faults the task", function()
  local function recurse() await(Errands.Run(recurse)) end
  check.contains(Errands.FaultOf(Errands.Run(recurse)), "stack overflow")
end)

check.case("calls that have ended, or never can, leave nothing", function()
  local census = game.new_census()
  local function note() census[coroutine.running()] = true end
  game.frames(100, function()
    Errands.Run(later(note))
    Errands.Run(function()
      note()
      await(Bell())
    end)
  end)
  game.wait_for(zmeta.collect_cycles)
  game.collect_both()
  check.at_most(game.count(census), game.STRAGGLERS)
end)
