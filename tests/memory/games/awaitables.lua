local check = require("check")
local game = require("game")
local zmeta = require("zmeta")

local await = zmeta.await
local Bell, Mailbox, Errands = game.type("Heaps.Bell"), game.type("Heaps.Mailbox"), game.type("Heaps.Errands")
local Promise, Download = game.type("Heaps.Promise"), game.type("Heaps.Download")

-- The first result is filled with what pcall gives, once the wait is over.
local function start(awaitable)
  local outcome = {}
  local thread = coroutine.create(function()
    local results = table.pack(pcall(await, awaitable))
    table.move(results, 1, results.n, 1, outcome)
  end)
  assert(coroutine.resume(thread))
  return outcome, thread
end

local function check_ends_at_tick(outcome, expected)
  check.list(outcome, {})
  game.frames(1)
  check.list(outcome, expected)
end

check.case("an awaiter that has completed needs no coroutine", function()
  local bell = Bell()
  bell.HasRung = true
  check.equal(("x"):gsub(".", function() return await(bell) end), "rung 1")
  check.equal(bell.Calls, "GetAwaiter IsCompleted GetResult ")
end)

check.case("each member is called once, and OnCompleted by its interface", function()
  local bell = Bell()
  local outcome, thread = start(bell)
  game.frames(2, function() assert(coroutine.resume(thread)) end)
  bell:Ring()
  check_ends_at_tick(outcome, { true, "rung 1" })
  check.equal(bell.Calls, "GetAwaiter IsCompleted OnCompleted GetResult ")
end)

check.case("UnsafeOnCompleted is preferred, and void gives no result", function()
  local latch = game.type("Heaps.Latch")()
  local outcome = start(latch)
  latch:Open()
  check_ends_at_tick(outcome, { true })
end)

check.case("an awaiter that completes inside OnCompleted", function()
  local bell = Bell()
  bell.RingsAtOnce = true
  check_ends_at_tick(start(bell), { true, "rung 1" })
end)

check.case("an awaiter that completes on another thread", function()
  check.needs_threads()
  local bell = Bell()
  local outcome = start(bell)
  bell:RingOnAnotherThread()
  check_ends_at_tick(outcome, { true, "rung 1" })
end)

check.case("an awaiter that completes again does not end a later wait", function()
  local first, second, stage = Bell(), Bell(), 0
  coroutine.wrap(function()
    await(first)
    stage = 1
    await(second)
    stage = 2
  end)()
  first:Ring()
  first:Ring()
  game.frames(3, function() first:Ring() end)
  check.equal(stage, 1)
  second:Ring()
  game.frames(1)
  check.equal(stage, 2)
end)

check.case("a script's own scheduler may be the one that sees the end", function()
  local bell = Bell()
  local outcome, thread = start(bell)
  bell:Ring()
  assert(coroutine.resume(thread))
  check.list(outcome, { true, "rung 1" })
  game.frames(1)
  check.equal(game.count_waiting(), 0)
end)

check.case("what any member throws is an error, and leaves nothing waiting", function()
  for _, member in ipairs({ "GetAwaiter", "IsCompleted", "OnCompleted", "GetResult" }) do
    local bell = Bell()
    bell.ThrowsIn, bell.RingsAtOnce = member, true
    local outcome = start(bell)
    game.frames(1)
    check.equal(outcome[1], false)
    check.contains(outcome[2], "InvalidOperationException", "cracked in " .. member)
  end
  local bell = Bell()
  bell.ThrowsIn = "OnCompleted"
  check.equal(coroutine.resume(coroutine.create(await), bell), false)
  check.equal(game.count_waiting(), 0)
end)

check.case("where a script cannot wait, the awaiter gets no continuation", function()
  local bell = Bell()
  check.fails(function() return ("x"):gsub(".", function() return await(bell) end) end, "only a coroutine")
  check.equal(bell.Calls, "GetAwaiter IsCompleted ")
end)

check.case("what cannot be awaited", function()
  check.refused(function() await(Promise(false)) end, "GetAwaiter", "Heaps.Promise")
  check.refused(function() await({ GetAwaiter = print }) end, "GetAwaiter", "table")
  local impostor = game.type("Heaps.Impostor")()
  check.refused(function() await(impostor) end, "INotifyCompletion", "Heaps.Impostor")
  impostor.GivesNull = true
  check.refused(function() await(impostor) end, "an awaiter", "nil")
end)

check.case("GetAwaiter may be an extension that is in scope", function()
  local door = game.type("Heaps.Doorbell")
  door = CSharp and door._default() or door()
  door.Bell = Bell()
  check.refused(function() await(door) end, "use_extensions", "Heaps.Doorbell")
  zmeta.use_extensions(game.type("Heaps.DoorbellAwaiting"))
  local outcome = start(door)
  door.Bell:Ring()
  check_ends_at_tick(outcome, { true, "rung 1" })
end)

check.case("a ValueTask's source is consumed once", function()
  check.equal(await(Mailbox.Ready(3)), 3)
  local mailbox = Mailbox()
  local task = mailbox:Expect()
  local outcome = start(task)
  mailbox:Deliver(4)
  check_ends_at_tick(outcome, { true, 4 })
  check.fails(function() await(task) end, "consumed twice")
  outcome = start(mailbox:ExpectNothing())
  mailbox:Deliver(5)
  check_ends_at_tick(outcome, { true })
end)

check.case("the class library's other awaitables", function()
  check.needs_threads()
  local promise = Promise(true)
  local value = start(Mailbox.Of(promise.Task))
  local configured = start(Errands.Configured(promise.Task))
  local yielded = start(Errands.Yield())
  promise:Keep(6)
  while game.count_waiting() > 0 do
    game.frames(1)
  end
  check.list(value, { true, 6 })
  check.list(configured, { true, 6 })
  check.list(yielded, { true })
end)

check.case("an AsyncOperation needs no awaiter, and may have other listeners", function()
  local download = Download()
  download:Listen()
  local first, second = start(download), start(download)
  download:Listen()
  download:End()
  check_ends_at_tick(first, { true })
  check.list(second, { true })
  check.equal(download.Heard, 2)
  check.list(start(download), { true })
end)

check.case("a closed coroutine is not resumed", function()
  local bell = Bell()
  local outcome, thread = start(bell)
  coroutine.close(thread)
  check.equal(game.count_waiting(), 0)
  bell:Ring()
  check_ends_at_tick(outcome, {})
  check.equal(bell.Calls, "GetAwaiter IsCompleted OnCompleted ")
end)

check.case("an awaiter keeps its coroutine only while it can complete", function()
  local census, bell = game.new_census(), Bell()
  local outcome = start(bell)
  for _ = 1, 200 do
    census[select(2, start(Bell()))] = true
  end
  game.wait_for(zmeta.collect_cycles)
  game.collect_both()
  check.at_most(game.count(census), game.STRAGGLERS)
  bell:Ring()
  check_ends_at_tick(outcome, { true, "rung 1" })
end)
