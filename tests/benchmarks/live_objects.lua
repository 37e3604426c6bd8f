-- The cost of pushing each of COUNT distinct objects that all stay alive:  live_objects.lua COUNT
local count = assert(math.tointeger(tonumber((...))), "give a count")
local Crowd = CSharp.Bench["Bench.Crowd"]
Crowd.Gather(count + 1)
assert(Crowd.At(0).Field == 0)

local held = {}
for i = 1, count do held[i] = false end
collectgarbage()

local start = os.clock()
for i = 1, count do held[i] = Crowd.At(i) end
local seconds = os.clock() - start

assert(held[1].Field == 1 and held[count].Field == count)
print(("push_ns %.1f"):format(seconds * 1e9 / count))
