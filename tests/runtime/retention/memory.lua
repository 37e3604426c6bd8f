-- Counts the bytes that are in use in Lua's heap, in the arena and in malloc's heap. retention_test.cc
-- provides native_bytes.
local check = require("check")

local memory = {}

local HEAPS = { "Lua's heap", "the arena", "malloc's heap" }
local TIMES = 4000

-- No number is given twice, since memory that an earlier case has leaked would serve a later one.
local last_number = 0
function memory.new_number()
  last_number = last_number + 1
  return last_number
end

local function in_use()
  -- One collection frees what the finalizers of the last let go, and only halves Lua's table of strings.
  for _ = 1, 10 do
    collectgarbage()
  end
  return { math.floor(collectgarbage("count") * 1024), _G.native_bytes() }
end

-- Returns a complaint if `body` leaves more bytes behind in some heap than `limits` allows for it.
local function excess(body, limits)
  local before = in_use()
  body()
  local after = in_use()
  for i, heap in ipairs(HEAPS) do
    if after[i] - before[i] > limits[i] then
      return ("%s grew by %d bytes"):format(heap, after[i] - before[i])
    end
  end
end

-- A case in which `body(n)`, for ever new numbers, must leave under a byte behind for each call.
-- Tables and caches grow for a while before they settle, but a leak grows in every round.
function memory.stays_flat(name, body)
  check.case(name, function()
    local complaint
    local function round()
      for _ = 1, TIMES do
        body(memory.new_number())
      end
    end
    for _ = 1, 6 do
      complaint = excess(round, { TIMES - 1, 0, TIMES - 1 })
      if not complaint then return end
    end
    error(("%s in %d calls"):format(complaint, TIMES), 0)
  end)
end

-- A case in which `body(size)` needs tens of megabytes for a while, and must give them back. It first
-- runs with a small size, so that what the host sets up once is not counted.
function memory.gives_back(name, size, body)
  check.case(name, function()
    body(size // 1000)
    check.equal(excess(function() body(size) end, { 64 << 10, 64 << 10, 1 << 20 }), nil)
  end)
end

return memory
