-- Exceptions leave the whole process's memory flat: Lua's heap, malloc's and the managed one.
local check = require("check")

local leaks = os.getenv("ZMETA_TEST_HOST_LEAKS")
check.needs(not leaks, leaks)

local Int32 = CSharp.mscorlib["System.Int32"]

local function resident_kib()
  if check.on_web then
    return rawget(os, "allocated_bytes")() // 1024
  end
  local status <close> = assert(io.open("/proc/self/status"))
  return tonumber(status:read("a"):match("VmRSS:%s*(%d+)"))
end

local function growth_over_ten_thousand()
  local before = resident_kib()
  for _ = 1, 10000 do
    check.fails(function() return Int32.Parse("many") end, "FormatException")
  end
  collectgarbage()
  -- The latest exceptions are kept, so some reach the old generation before they are garbage.
  CSharp.mscorlib["System.GC"].Collect()
  check.end_frame()
  return resident_kib() - before
end

-- The heaps grow for a while before they settle, but a leak grows in every round.
check.case("ten thousand exceptions leave the process's memory flat", function()
  local rounds, flat_in_a_row = {}, 0
  while flat_in_a_row < 2 and #rounds < 12 do
    rounds[#rounds + 1] = growth_over_ten_thousand()
    flat_in_a_row = rounds[#rounds] <= 64 and flat_in_a_row + 1 or 0
  end
  print("KiB of growth in each round: " .. table.concat(rounds, " "))
  check.equal(flat_in_a_row, 2)
end)

check.finish()
