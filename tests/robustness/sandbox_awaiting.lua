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

check.finish()
