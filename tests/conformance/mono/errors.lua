-- Exceptions into Lua, Lua errors into C#, and coroutines.
local check = require("check")

local Fixtures = CSharp.Fixtures
local Thrower, Caller = Fixtures["Errors.Thrower"], Fixtures["Delegates.Caller"]

check.case("an exception becomes a string with its type, message and stack", function()
  check.fails(function() Thrower.ThrowInsideTry("100% é") end, "OutOfManaException", "100% é", "Guard")
end)

check.case("constructors, accessors and ToString may throw", function()
  local thrower = Thrower(false)
  check.fails(function() return Thrower(true) end, "OutOfManaException", "from a constructor")
  check.fails(function() return thrower.Broken end, "OutOfManaException", "from a getter")
  check.fails(function() thrower.Broken = 1 end, "OutOfManaException", "from a setter")
  check.fails(function() return tostring(thrower) end, "OutOfManaException", "from ToString")
end)

check.case("faults that the processor raises are exceptions too", function()
  check.fails(function() return Thrower.Length(nil) end, "NullReferenceException")
  check.fails(function() return Thrower.Divide(1, 0) end, "DivideByZeroException")
end)

check.case("ten thousand exceptions run their finally blocks and leave memory flat", function()
  local GC = CSharp.mscorlib["System.GC"]
  local function throw(times)
    for _ = 1, times do
      check.fails(function() Thrower.ThrowInsideTry("again") end, "again")
    end
    collectgarbage()
    return collectgarbage("count"), GC.GetTotalMemory(true) // 1024
  end
  local lua_before, managed_before = throw(100)
  Thrower.FinallyRuns = 0
  local lua_after, managed_after = throw(10000)
  check.equal(Thrower.FinallyRuns, 10000)
  check.at_most(lua_after - lua_before, 64)
  check.at_most(managed_after - managed_before, 512)
end)

check.case("a Lua error reaches C# as LuaScriptException with a traceback", function()
  check.contains(Thrower.CatchScriptError(function() error("spilt") end), "spilt", "stack traceback", "errors.lua")
  check.equal(Thrower.CatchScriptError(function() end), nil)
end)

check.case("an error value need not be a string", function()
  check.contains(Thrower.CatchScriptError(function() error({}) end), "LuaScriptException")
  check.contains(Thrower.CatchScriptError(function() error(nil) end), "LuaScriptException")
end)

check.case("a Lua error unwinds through C# frames and runs their finally blocks", function()
  Thrower.FinallyRuns = 0
  check.fails(function()
    Thrower.Guard(function() Thrower.Guard(function() error("innermost") end) end)
  end, "innermost")
  check.equal(Thrower.FinallyRuns, 2)
end)

check.case("an exception keeps its text through a callback", function()
  check.fails(function() Caller.Run(function() Thrower.Throw("deep") end) end, "OutOfManaException", "deep")
end)

check.case("a callback can catch an exception and go on", function()
  check.equal(Caller.Apply(function(n) return pcall(Thrower.Throw, "caught") and 0 or n end, 4), 4)
end)

check.case("a coroutine calls C# and is called back between yields", function()
  local step = coroutine.wrap(function()
    coroutine.yield(Thrower.Divide(6, 3))
    coroutine.yield(Caller.Apply(function(n) return n + 1 end, 2))
    return (pcall(Thrower.Throw, "in a coroutine"))
  end)
  check.results({ 2, 3, false }, step(), step(), step())
end)

check.case("yielding across a C# frame is a catchable error", function()
  Thrower.FinallyRuns = 0
  local step = coroutine.wrap(function()
    check.fails(function() Thrower.Guard(function() coroutine.yield("escaped") end) end, "yield")
    coroutine.yield("caught")
    return "finished"
  end)
  check.results({ "caught", "finished" }, step(), step())
  check.equal(Thrower.FinallyRuns, 1)
end)

check.case("a callback may run coroutines of its own", function()
  check.equal(Caller.Apply(function(n)
    return coroutine.wrap(function() coroutine.yield(Thrower.Divide(n, 2)) end)()
  end, 8), 4)
end)

check.case("a delegate outlives the coroutine that made it", function()
  local caller = Caller()
  coroutine.wrap(function() caller.stored = function(n) return -n end end)()
  collectgarbage()
  check.equal(caller:CallStored(5), -5)
end)

check.finish()
