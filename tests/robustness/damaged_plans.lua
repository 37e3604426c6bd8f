-- A real plan and its catalog, damaged in many ways and then used by a script.
-- luacheck: read globals harness
local check = require("check")
local states = require("states")

local PLAN, CATALOG = "Probe.zmeta", "catalog.zcat"
local USE = "require('probe')()"
local folder = os.getenv("TEST_TMPDIR") .. "/damaged"
assert(os.execute(("cp -rL '%s' '%s' && chmod -R u+w '%s'"):format(states.PLANS, folder, folder)))

local random = math.random
math.randomseed(states.SEED)

local function original(name)
  local file <close> = assert(io.open(states.PLANS .. "/" .. name, "rb"))
  return file:read("a")
end

local function install(name, bytes)
  local file = assert(io.open(folder .. "/new", "wb"))
  assert(file:write(bytes):close())
  assert(os.rename(folder .. "/new", folder .. "/" .. name))
end

local function overwrite(bytes, offset, new) return bytes:sub(1, offset) .. new .. bytes:sub(offset + #new + 1) end

local function set_byte(bytes, offset, byte)
  if os.getenv("ZMETA_TRACE") then
    io.stderr:write(("byte %d becomes %d\n"):format(offset, byte & 255))
  end
  return overwrite(bytes, offset, string.char(byte & 255))
end

-- Never the same byte again. Small differences are the likeliest to pass for valid.
local function change_byte(bytes)
  local offset = random(#bytes) - 1
  local byte = bytes:byte(offset + 1)
  local changes = { byte ~ 1 << random(0, 7), byte + 1, byte - 1, byte + random(255) }
  return set_byte(bytes, offset, changes[random(#changes)])
end

local function use_with(name, bytes)
  install(name, bytes)
  return states.try("zlua", folder, USE)
end

local plan = original(PLAN)

local function case(title, body)
  check.case(title, body)
  install(PLAN, plan)
  install(CATALOG, original(CATALOG))
end

case("the undamaged copy works", function() states.must(use_with(PLAN, plan)) end)

case("every truncation of a plan is refused, down to an empty file", function()
  for size = #plan - 1, 0, -1 do
    install(PLAN, plan:sub(1, size))
    check.contains(states.try("zlua", folder, "return CSharp.Probe['Probe.Dog']():Speak()"), PLAN)
  end
end)

for _, name in ipairs({ PLAN, CATALOG }) do
  local bytes = original(name)

  case("a changed byte of " .. name .. " is refused, unless nothing reads it", function()
    local refusals = 0
    for _ = 1, 200 * states.EFFORT do
      local message = use_with(name, change_byte(bytes))
      if message then
        check.contains(message, name)
        refusals = refusals + 1
      end
    end
    check.at_most(20, refusals)
  end)

  case("a cut, lengthened or foreign " .. name .. " is refused", function()
    for _, wrong in ipairs({ "", bytes:sub(1, -5), bytes:sub(1, 4100), bytes .. "\0\0\0\0", ("text"):rep(2000),
      harness.reseal(overwrite(bytes, 4, "ZZZZ")), original("ZLua.zmeta") }) do
      check.contains(use_with(name, wrong), name)
    end
  end)

  case("a newer format of " .. name .. " is refused", function()
    -- The version is the root table's first field.
    local root = string.unpack("<I4", bytes)
    local vtable = root - string.unpack("<i4", bytes, root + 1)
    local version = root + string.unpack("<I2", bytes, vtable + 5)
    check.contains(use_with(name, harness.reseal(overwrite(bytes, version, "\99"))), name, "version 99")
  end)
end

case("a state keeps its mapped plan when another file takes the name", function()
  local state = harness.new_state()
  states.must(harness.open(state, "zlua", folder) or harness.run(state, "assert(CSharp.Probe)"))
  check.contains(use_with(PLAN, ("\0"):rep(#plan)), PLAN)
  states.must(harness.run(state, USE) or harness.close(state))
end)

case("a method with another's token and ordinal is still the right one", function()
  local TOKEN, SIZE = 8, 8
  local methods = harness.find_methods(plan)
  check.at_most(20, #methods)
  for shift = 1, #methods - 1 do
    local forged = plan
    for i, record in ipairs(methods) do
      local other = methods[(i + shift - 1) % #methods + 1] + TOKEN
      forged = overwrite(forged, record + TOKEN, plan:sub(other + 1, other + SIZE))
    end
    states.must(use_with(PLAN, harness.reseal(forged)))
  end
end)

-- Such a plan can say something else that is just as valid, such as another value for a constant.
case("changed bytes under right checksums crash nothing", function()
  local refusals = 0
  local function use(changed)
    local message = use_with(PLAN, harness.reseal(changed))
    refusals = refusals + (message and message:find("zlua: ") and 1 or 0)
  end
  for _ = 1, 700 * states.EFFORT do
    use(change_byte(plan))
  end
  -- Each index in turn, moved to its neighbour.
  for offset = 0, #plan - 2, 4 do
    use(set_byte(plan, offset, plan:byte(offset + 1) + 1))
  end
  local KIND = 30
  for _, record in ipairs(harness.find_methods(plan)) do
    use(set_byte(plan, record + KIND, plan:byte(record + KIND + 1) ~ 1))
  end
  check.at_most(100, refusals)
end)

check.finish()
