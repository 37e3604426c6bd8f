-- The generator of random calls, in a sandbox that is handed forbidden objects. It gets more than a
-- mod does, since the harness lends it zmeta's metatables, the lists of members and wild pointers.
-- luacheck: read globals harness
local check = require("check")
local sandboxes = require("sandboxes")
local states = require("states")

local function read(name)
  local file <close> = assert(io.open("tests/robustness/lib/" .. name .. ".lua"))
  return file:read("a")
end

local modules = {
  random_calls = read("random_calls"),
  subjects = [[
    local subjects = { types = {}, names = { "Mods.Closed.Vault", "Mods.Closed.ISecret", "Mods.Closed.Picks",
      "Mods.Closed.Coin[]", "System.IO.File" }, BARRED_MEMBERS = {} }
    -- The gate is there several times, since it gives the objects.
    for name in ("Gate Gate Gate Gate Shop Unit Point Colour"):gmatch("%S+") do
      table.insert(subjects.types, open(name))
    end
    for _, name in ipairs({ "System.Object", "System.Action", "System.Collections.Generic.List`1" }) do
      table.insert(subjects.types, find(name))
      table.insert(subjects.names, name)
    end
    function subjects.includes() return true end
    return subjects]],
  workout = "return function() assert(Shop():Buy(2) == 6) end",
}

local SETTINGS = {
  allow = "Mods.Open.*\nSystem.Object.ToString\nSystem.IDisposable\nSystem.Action\nSystem.Func`1\n\z
    System.Collections.Generic.IEnumerable`1\nSystem.Collections.Generic.List`1.Item\n\z
    System.Collections.Generic.List`1.Add\nSystem.Collections.Generic.List`1..ctor",
  deny = "Mods.Closed.*",
  instructions = 1 << 40,
  modules = modules,
}

for seed = states.SEED, states.SEED + 2 * states.EFFORT - 1 do
  sandboxes.case("random calls, ZMETA_SEED=" .. seed, SETTINGS, function(mod)
    local allowed_calls = sandboxes.Canary.AllowedCalls
    harness.lend_harness(mod.state)
    mod:run(([[
      harness.seed, harness.steps = %d, 6000
      local collect, protect, refusals = collectgarbage, pcall, 0
      local function count(passed, ...)
        if not passed and tostring((...)):find("sandbox .* allow") then refusals = refusals + 1 end
        return passed, ...
      end
      function pcall(...) return count(protect(...)) end
      function collectgarbage(option) return option or collect() end
      function os.getenv() end
      getmetatable = harness.getmetatable
      require("random_calls")
      assert(refusals > 100, refusals .. " refusals")]]):format(seed))
    assert(sandboxes.Canary.AllowedCalls > allowed_calls, "nothing that is allowed ran")
    CSharp.Mods["Mods.Open.Gate"].Kept = nil
  end)
end

check.finish()
