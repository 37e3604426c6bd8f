-- When static constructors run. This script can pass only once in a process.
local check = require("check")

local function fixture(name) return CSharp.Fixtures["StaticConstructors." .. name] end
local Log = fixture("Log")

check.case("looking at a type does not run its static constructor", function()
  local LookedUp = fixture("LookedUp")
  check.equal(LookedUp.__name, "LookedUp")
  check.equal(LookedUp.missing, nil)
  check.equal(zlua.typeof(LookedUp).Name, "LookedUp")
  check.equal(Log.Runs("LookedUp"), 0)
  LookedUp.Touch()
  check.equal(Log.Runs("LookedUp"), 1)
end)

check.case("reading a static field runs it, once", function()
  check.equal(fixture("ByField").Value, 5)
  check.equal(fixture("ByField").Value, 5)
  check.equal(Log.Runs("ByField"), 1)
end)

check.case("it runs before a static field is written", function()
  fixture("ByWrite").Value = 6
  check.equal(fixture("ByWrite").Read(), 6)
end)

check.case("it runs before a static method that uses no field", function()
  check.equal(fixture("ByMethod").Runs(), 1)
end)

check.case("constructing an instance runs it", function()
  fixture("ByInstance")()
  check.equal(Log.Runs("ByInstance"), 1)
end)

check.case("one that throws makes every use an error", function()
  local Failing = fixture("Failing")
  for _ = 1, 2 do
    check.fails(function() return Failing.Value end, "TypeInitializationException")
    check.fails(function() return Failing.Read() end, "TypeInitializationException")
  end
end)

check.finish()
