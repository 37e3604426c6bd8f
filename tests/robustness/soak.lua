-- Twenty million mixed crossings must leave memory flat. tools/soak runs this in zmeta-player.
package.path = arg[0]:match("^.*/") .. "lib/?.lua"
local workout = require("workout")

local CROSSINGS, ROUNDS = 20000000, 20
-- Under a byte for each workout, and so for anything that each of them might lose.
local MOST_GROWTH_KIB = 256

local GC = (zlua and zlua.get_type_from_name or xlua.import_type)("System.GC")

local function resident_kib()
  -- Twice, since each collector frees what the other's last run let go. A Player may lack Collect.
  for _ = 1, 2 do
    collectgarbage()
    pcall(function() GC.Collect() end)
  end
  local status <close> = assert(io.open("/proc/self/status"))
  return tonumber(status:read("a"):match("VmRSS:%s*(%d+)"))
end

local function round()
  local crossings, n = 0, 0
  while crossings < CROSSINGS // ROUNDS do
    n = n + 1
    crossings = crossings + workout(n)
  end
  return resident_kib()
end

-- The heaps grow for a while before they settle.
for _ = 1, 3 do
  round()
end
local sizes = {}
for i = 1, ROUNDS do
  sizes[i] = round()
end

print("resident KiB after each million crossings: " .. table.concat(sizes, " "))
-- On Mono it rises by half a megabyte and falls back, every few rounds. So the lows are compared.
local half = ROUNDS // 2
local growth = math.min(table.unpack(sizes, half + 1)) - math.min(table.unpack(sizes, 1, half))
assert(growth <= MOST_GROWTH_KIB, ("memory grew by %d KiB"):format(growth))
