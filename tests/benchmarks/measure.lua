-- Measures a list of { name, function(n) } cases, each of which does its work n times.
-- BENCH_CASES may name those to run besides the floor, separated by spaces.
-- BENCH_PROFILE_INTERVAL runs them under the profiler, with that many milliseconds between samples.

local function chosen(cases)
  local names = os.getenv("BENCH_CASES")
  if not names then return cases end
  local kept = {}
  for _, case in ipairs(cases) do
    if (" floor " .. names .. " "):find(" " .. case[1] .. " ", 1, true) then kept[#kept + 1] = case end
  end
  return kept
end

local function seconds(run, n)
  local start = os.clock()
  run(n)
  return os.clock() - start
end

-- Prints "case ns" per line: the best of 15 rounds, loop overhead included.
local function time(cases)
  for _, case in ipairs(cases) do
    case.n, case.best = 1024, math.huge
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

-- Prints each case's name and makes three stretches of it: warming up, n times and 2n times.
-- BENCH_COUNTER is the path of libcounter.so.
local function count(cases, n)
  local counter = os.getenv("BENCH_COUNTER")
  local start_counting = assert(package.loadlib(counter, "StartCounting"))
  local end_stretch = assert(package.loadlib(counter, "EndStretch"))

  -- First calls make Mono compile, which is slow once Callgrind is counting.
  for _, case in ipairs(cases) do case[2](16) end
  start_counting()

  for _, case in ipairs(cases) do
    print("counting " .. case[1])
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
local profile_interval = tonumber(os.getenv("BENCH_PROFILE_INTERVAL") or "")
return function(cases)
  if profile_interval then
    require("zmeta").start_profiler(nil, profile_interval)
    -- The first megabytes are sampled more densely than the rest of a run.
    local _ = ("x"):rep(8 << 20)
  end
  if counted_iterations then count(chosen(cases), counted_iterations) else time(chosen(cases)) end
end
