-- Sandboxes under test, and the canary that hears any forbidden member of Mods.cs.
-- luacheck: read globals harness
local check = require("check")
local states = require("states")

local sandboxes = {}

sandboxes.Canary = CSharp.Mods["Mods.Canary"]

-- Each sandbox starts with these names, where it may have them.
local PRELUDE = [[
  find = zlua and zlua.get_type_from_name or xlua.import_type
  function open(name) return find("Mods.Open." .. name) end
  function close_method(T, name, ...)
    return zlua and zlua.make_generic_method(T[name], ...) or xlua.get_generic_method(T, name)(...)
  end
  Gate, Shop = select(2, pcall(open, "Gate")), select(2, pcall(open, "Shop"))
]]

---@class Sandbox
local Sandbox = {}
Sandbox.__index = Sandbox

function Sandbox:run(code) states.must(harness.run(self.state, code)) end

-- The code must fail with a message that has each fragment.
function Sandbox:refuses(code, ...)
  local message = harness.run(self.state, code) or ("no error from " .. code)
  if check.reason_to_skip(message) then
    error(message, 0)
  end
  check.contains(message, ...)
end

function Sandbox:__close() states.must(harness.close(self.state)) end

-- The time limit is long unless a case sets it, so that a busy machine fails no test.
function sandboxes.open(dialect, options)
  local state, message = harness.open_sandbox(dialect, states.PLANS, options.allow, options.deny, options.bytes,
    options.instructions, options.milliseconds or 600000, options.modules or {})
  local sandbox = setmetatable({ state = state }, Sandbox)
  message = message or harness.run(state, PRELUDE)
  if message then
    sandbox:__close()
    error(message, 0)
  end
  return sandbox
end

-- Runs `body(sandbox, dialect)` in a new sandbox of each dialect. The canary must hear nothing.
function sandboxes.case(name, options, body)
  for _, dialect in ipairs(states.DIALECTS) do
    check.case(name .. ", in " .. dialect, function()
      sandboxes.Canary.Heard = ""
      do
        local sandbox <close> = sandboxes.open(dialect, options)
        body(sandbox, dialect)
      end
      check.equal(sandboxes.Canary.Heard, "")
    end)
  end
end

return sandboxes
