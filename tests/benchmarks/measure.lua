-- Measures a list of { name, function(n) } cases, each of which does its work n times.

local function seconds(run, n)
  local start = os.clock()
  run(n)
  return os.clock() - start
end

-- Prints "case ns" per line: the best of 15 rounds, loop overhead included.
local function time(cases)
  for _, case in ipairs(cases) do
    case.n, case.best = 1000, math.huge
    case[2](case.n)
    while seconds(case[2], case.n) < 0.01 do case.n = case.n * 2 end
  end

  -- Rounds go over every case in turn, so that a slow spell of the machine hits them all alike.
  for _ = 1, 15 do
    for _, case in ipairs(cases) do
      collectgarbage()
      case.best = math.min(case.best, seconds(case[2], case.n))
    end
  end

  for _, case in ipairs(cases) do
    print(("%s %.1f"):format(case[1], case.best * 1e9 / case.n))
  end
end

-- Callgrind ends a stretch at each call of C's difftime, which nothing else in the process uses.
local function end_stretch() os.difftime(0, 0) end

-- Prints each case's name and makes three stretches of it: warming up, n times and 2n times.
local function count(cases, n)
  for _, case in ipairs(cases) do
    print(case[1])
    for _, times in ipairs({ 2 * n, n, 2 * n }) do
      case[2](times)
      -- A stretch pays for all of its own garbage, wherever the collector's steps happen to fall.
      collectgarbage()
      collectgarbage()
      end_stretch()
    end
  end
end

local counted_iterations = tonumber(os.getenv("BENCH_COUNTED_ITERATIONS") or "")
return counted_iterations and function(cases) count(cases, counted_iterations) end or time
