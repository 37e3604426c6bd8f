-- A prelude. From here on, each point at which Lua may collect is a whole Lua collection and then
-- one of C#'s nursery, which moves objects. Another C# thread collects all the while.
local Collector = CSharp.Probe["Probe.Collector"]
local collect = CSharp.mscorlib["System.GC"]["Collect(System.Int32)"]

Collector.Start()
local deadline = os.time() + 60
while Collector.Rounds == 0 do
  assert(os.time() < deadline, "the other thread does not collect")
end

local rounds = 0
local tripwire = {}
function tripwire.__gc()
  rounds = rounds + 1
  collect(0)
  setmetatable({}, tripwire)
end
collect(0)
setmetatable({}, tripwire)

-- No pause between cycles, and a step that is as long as any cycle.
collectgarbage("incremental", 4, 1000, 30)
collectgarbage()

local before = rounds
for _ = 1, 10 do
  local _ = {}
end
assert(rounds - before >= 9, "allocations do not force collections")
