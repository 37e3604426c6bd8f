-- zlua.await. The later cases run in a coroutine that the host's ticks resume after the script ends.
local check = require("check")

local Fixtures = CSharp.Fixtures
local Work, Gate = Fixtures["Tasks.Work"], Fixtures["Tasks.Gate"]

check.case("a finished task gives its result at once, outside any coroutine", function()
  check.results({ 5 }, zlua.await(Work.Done(5)))
  check.equal(zlua.await(CSharp.mscorlib["System.Threading.Tasks.Task"].CompletedTask), nil)
end)

check.case("a failed task raises its exception at once", function()
  check.fails(function() return zlua.await(Work.Failed("no signal")) end, "InvalidOperationException", "no signal")
end)

check.case("an unfinished task needs a coroutine", function()
  check.refused(function() return zlua.await(Work.Never()) end, "coroutine")
end)

check.case("only a task can be awaited", function()
  check.refused(function() return zlua.await(nil) end)
  check.refused(function() return zlua.await(Gate()) end)
end)

check.case("awaiting under a C# frame is a catchable error", function()
  coroutine.wrap(function()
    check.fails(function() Fixtures["Delegates.Caller"].Run(function() zlua.await(Work.Never()) end) end)
  end)()
end)

local gate, woken = Gate(), {}

check.case("completing a task does not resume its waiters before a tick", function()
  for i = 1, 2 do
    local waiter = coroutine.create(function() woken[i] = zlua.await(gate.Opened) end)
    check.equal(coroutine.resume(waiter), true)
    check.equal(coroutine.status(waiter), "suspended")
  end
  gate:Open(8)
  collectgarbage()
  check.equal(next(woken), nil)
end)

coroutine.wrap(function()
  check.case("a task that ends on a worker resumes on Lua's thread", function()
    local thread = Work.ThreadId
    check.results({ 6 }, zlua.await(Work.LaterInt(6)))
    check.equal(Work.ThreadId, thread)
  end)

  check.case("results take their usual forms", function()
    check.equal(zlua.await(Work.LaterString("é")), "é")
    check.equal(zlua.await(Work.LaterPoint(1, 2)).y, 2)
    check.equal(zlua.await(Work.LaterNothing()), nil)
  end)

  check.case("a later fault or cancellation is a Lua error", function()
    check.fails(function() return zlua.await(Work.LaterFailed("lost")) end, "InvalidOperationException", "lost")
    check.fails(function() return zlua.await(Work.LaterCancelled()) end, "Cancel")
  end)

  check.case("every waiter of a task is resumed, though nothing else refers to it", function()
    check.list(woken, { 8, 8 })
  end)

  check.finish()
end)()
