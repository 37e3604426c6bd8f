-- Random calls and endless recursion, in both dialects.
-- luacheck: read globals harness
local check = require("check")
local states = require("states")

local fixture_types = {}
for _, name in ipairs(CSharp.Fixtures and harness.list_names(CSharp.Fixtures) or {}) do
  fixture_types[#fixture_types + 1] = ("%q"):format(name)
end

for _, dialect in ipairs(states.DIALECTS) do
  for seed = states.SEED, states.SEED + 3 * states.EFFORT - 1 do
    check.case(("random calls in %s, ZMETA_SEED=%d"):format(dialect, seed), function()
      if os.getenv("ZMETA_TRACE") then
        io.stderr:write(("%s, seed %d\n"):format(dialect, seed))
      end
      states.must(states.try(dialect, states.PLANS, ([[
        harness.seed, harness.steps, harness.fixture_types = %d, 4000, { %s }
        require("random_calls")]]):format(seed, table.concat(fixture_types, ","))))
    end)
  end

  -- They are slow, and take the same path in both dialects.
  if dialect == "zlua" or states.EFFORT > 1 then
    check.case("deep calls in " .. dialect, function()
      states.must(states.try(dialect, states.PLANS, "require('deep_calls')"))
    end)
  end
end

check.finish()
