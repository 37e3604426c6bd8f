-- States under test, and how long to test them. ZMETA_SEED and ZMETA_EFFORT vary a run.
-- luacheck: read globals harness
local states = {}

states.DIALECTS = { "zlua", "xlua" }
states.PLANS = os.getenv("ZMETA_TEST_PLANS")
states.SEED = tonumber(os.getenv("ZMETA_SEED") or 1)
states.EFFORT = tonumber(os.getenv("ZMETA_EFFORT") or 1)

function states.must(message)
  if message then
    error(message, 0)
  end
end

-- Runs `code` in a fresh state, and returns the error of opening or of running, if any.
function states.try(dialect, plans, code)
  local state = harness.new_state()
  local message = harness.open(state, dialect, plans) or harness.run(state, code)
  states.must(harness.close(state))
  return message
end

return states
