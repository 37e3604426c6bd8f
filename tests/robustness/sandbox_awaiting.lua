-- Awaiting, async functions and enumerators keep to a sandbox's members and limits.
-- luacheck: read globals harness
local check = require("check")
local case = require("sandboxes").case

local Desk = CSharp.Mods["Mods.Waits.Desk"]

local MEMBERS = "Mods.Waits.Desk\nMods.Waits.Timer\nMods.Waits.Bait\nMods.Waits.Snare\n"
local WAITS = { allow = MEMBERS .. "System.Runtime.CompilerServices.I*Completion", instructions = 200000 }
local NOT_ALLOWED = "the sandbox does not allow "
local INSTRUCTIONS = "instruction limit of 200000"
local START = [[
  await, Desk, Timer = require("zmeta").await, find("Mods.Waits.Desk"), find("Mods.Waits.Timer")
  function forever() while true do pcall(function() while true do end end) end end
]]

case("a mod awaits what is allowed, as an async function and as an enumerator", WAITS, function(mod)
  mod:run(START .. [[
    Desk.Hire(function() return await(Timer()) + 1 end)
    Desk.Start(coroutine.create(function() coroutine.yield(await(Timer())) end))]])
  check.equal(Desk.Routine:MoveNext(), true)
  check.equal(harness.tick(mod.state), nil)
  check.equal(zlua.await(Desk.Job), 6)
  check.equal(Desk.Routine:MoveNext(), true)
  check.equal(zlua.unbox(Desk.Routine.Current), 5)
  check.equal(Desk.Routine:MoveNext(), false)
end)

case("await calls no member that is not allowed", WAITS, function(mod)
  mod:run(START)
  mod:refuses("coroutine.wrap(await)(Desk.Trap())", NOT_ALLOWED .. "Mods.Waits.Trap.GetAwaiter")
  mod:refuses("coroutine.wrap(await)(Desk.Bait())", NOT_ALLOWED .. "Mods.Waits.Trap.")
end)

case("nor OnCompleted, unless its interface is allowed", { allow = MEMBERS }, function(mod)
  mod:run(START)
  mod:refuses("coroutine.wrap(await)(find('Mods.Waits.Snare')())", NOT_ALLOWED, "INotifyCompletion")
end)

case("a task does not swallow a limit", WAITS, function(mod)
  mod:run(START)
  mod:refuses("pcall(Desk.Hire, forever) went_on = true", INSTRUCTIONS)
  mod:refuses([[
    local function split(depth)
      for _ = 1, depth > 0 and 2 or 0 do Desk.Hire(function() split(depth - 1) return 0 end) end
    end
    split(30)]], INSTRUCTIONS)
  mod:run("assert(not went_on) Desk.Hire(function() await(Timer()) forever() end)")
  check.contains(harness.tick(mod.state), INSTRUCTIONS)
  check.fails(function() zlua.await(Desk.Job) end, INSTRUCTIONS)
end)

case("each MoveNext is a call, with the variables that it closes", WAITS, function(mod)
  mod:run(START .. [[
    Desk.Start(coroutine.create(function()
      local _ <close> = setmetatable({}, { __close = forever })
      for _ = 1, 3 do
        for _ = 1, 150000 do end
        coroutine.yield()
      end
      forever()
    end))]])
  for _ = 1, 3 do
    check.equal(Desk.Routine:MoveNext(), true)
  end
  check.fails(function() Desk.Routine:MoveNext() end, INSTRUCTIONS)
  check.equal(Desk.Routine:MoveNext(), false)
end)

case("short turns in a tick count, and the rest stay due", WAITS, function(mod)
  mod:run(START .. "woken = 0 function wait() await(Timer()) woken = woken + 1 end")
  for _ = 1, 5 do
    mod:run("for _ = 1, 500 do coroutine.wrap(wait)() end")
  end
  check.contains(harness.tick(mod.state), INSTRUCTIONS)
  mod:run("assert(woken > 1000 and woken <= 2000, woken)")
  check.equal(harness.tick(mod.state), nil)
  mod:run("assert(woken == 2500, woken)")
end)

case("an error's message is cut between characters", WAITS, function(mod)
  for padding = 0, 2 do
    local message = harness.run(mod.state, ("error(('x'):rep(%d) .. ('€'):rep(50000), 0)"):format(padding))
    check.at_most(#message, 4200)
    check.contains(message, "€...")
  end
end)

case("the messages of a call count as memory", { allow = WAITS.allow, bytes = 2 << 20 }, function(mod)
  mod:run(START .. "failed, long = 0, ('x'):rep(5000) function fail() failed = failed + 1 error(long, 0) end")
  mod:refuses("for _ = 1, 300 do Desk.Hire(fail) end", "memory limit")
  mod:run("failed = 0 for _ = 1, 300 do coroutine.wrap(function() await(Timer()) fail() end)() end")
  check.contains(harness.tick(mod.state), "memory limit")
  mod:run("assert(failed > 50 and failed < 200, failed)")
end)

check.finish()
