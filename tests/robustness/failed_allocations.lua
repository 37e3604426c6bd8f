-- Fails each of Lua's allocations in turn, from opening a state to the end of a workout.
-- luacheck: read globals harness
local check = require("check")
local states = require("states")

local LOAD, WORK = "workout = require('workout')", "workout()"

-- Lua collects in full before it asks again, so one refusal is a collection at that very point.
local ONCE, TWICE, FOR_GOOD = 1, 2, math.maxinteger

-- Returns whether an allocation was refused.
local function starve_workout(dialect, grants, refusals)
  local state = harness.new_state()
  states.must(harness.open(state, dialect, states.PLANS) or harness.run(state, LOAD))
  harness.starve(state, grants, refusals)
  local message = harness.run(state, WORK)
  local was_refused = harness.starve(state, 0, 0)
  if message and (refusals == ONCE or not (message:find("memory") or message:find("stack overflow"))) then
    error(("allocation %d: %s"):format(grants, message))
  end
  message = harness.run(state, WORK)
  if message then
    error(("after allocation %d failed: %s"):format(grants, message))
  end
  states.must(harness.close(state))
  return was_refused
end

local function starve_opening(dialect, grants, refusals)
  local state = harness.new_state()
  harness.starve(state, grants, refusals)
  local message = harness.open(state, dialect, states.PLANS)
  local was_refused = harness.starve(state, 0, 0)
  if message then
    check.contains(message, "memory")
  end
  states.must(harness.close(state))
  return was_refused
end

local function each_allocation(starve, dialect, refusals, stride)
  starve(dialect, math.maxinteger, refusals)
  local blocks, grants = harness.count_blocks(), states.SEED % stride
  while starve(dialect, grants, refusals) do
    grants = grants + stride
  end
  check.at_most(30, grants)
  -- The thread keeps a few strings, such as the last error.
  check.at_most(harness.count_blocks() - blocks, 4)
end

for _, dialect in ipairs(states.DIALECTS) do
  check.case("opening runs out of memory in " .. dialect, function()
    each_allocation(starve_opening, dialect, FOR_GOOD, 1)
  end)
  check.case("each allocation fails in " .. dialect, function()
    each_allocation(starve_workout, dialect, TWICE, 1)
  end)
  local stride = states.EFFORT > 1 and 1 or 5
  check.case("memory runs out for good in " .. dialect, function()
    each_allocation(starve_workout, dialect, FOR_GOOD, stride)
  end)
  check.case("an allocation succeeds after a collection in " .. dialect, function()
    each_allocation(starve_workout, dialect, ONCE, stride)
  end)
end

check.finish()
