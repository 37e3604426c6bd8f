-- Random calls across the boundary, from `harness.seed`. Any value goes anywhere, from any depth of
-- callback, coroutine or finalizer. Each step must return or raise a message, and afterwards the
-- state must still give right results. ZMETA_TRACE=1 prints each step before it is taken.
-- luacheck: read globals harness
local subjects = require("subjects")

local random = math.random
math.randomseed(harness.seed)
collectgarbage("stop") -- So that the seed also decides when finalizers run.
local tracing = os.getenv("ZMETA_TRACE")

local function pick(list) return list[random(#list)] end

local function sorted_keys(t)
  local keys = {}
  for key in next, t do
    keys[#keys + 1] = type(key) == "string" and key or nil
  end
  table.sort(keys)
  return keys
end

local cycle = {}
cycle[1], cycle.x = cycle, cycle
local function refuse() error("careless: a metamethod fails", 0) end

local STRANGERS = {
  0, 1, 2, 3, -1, 255, 1 << 31, math.maxinteger, math.mininteger, 0.5, 2.0, 0 / 0, math.huge, true, false,
  "", "text", "12", "\0\255\192", "{0}", "System.String", "System.Int32[", "System.Int32[,]", "System.Void[]",
  {}, { 1, 2 }, { "a", {} }, { x = 1, y = 2 }, { [2] = 1 }, cycle, { __typeid = 0 },
  setmetatable({}, { __index = refuse, __len = refuse, __tostring = refuse }),
  coroutine.create(type), type, harness.userdata(0), harness.userdata(8), harness.userdata(256),
  -- Null, a wild address, and guesses at opaque handles.
  harness.pointer(0), harness.pointer(8), harness.pointer(-1 << 62), harness.pointer((-1 << 62) + 3),
}
local PLAIN = { 0, 1, 2, 3, 1.5, "text", true, { 1, 2 } }

-- What earlier steps returned. Each pool forgets at random.
local objects, functions, types = {}, {}, table.move(subjects.types, 1, #subjects.types, 1, {})
local handles = { harness.pointer(0) }
local POOL_SIZE = 64

local function remember(pool, value, first)
  pool[math.min(#pool + 1, (first or 0) + random(POOL_SIZE))] = value
end

local function class_name(value)
  local metatable = getmetatable(value)
  return metatable and rawget(metatable, "__name")
end

local function keep(...)
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    if type(value) == "function" then
      remember(functions, value)
    elseif type(value) == "table" then
      local name = rawget(value, "__fullname")
      -- A zeroed enumerator of the class library uses a null that IL2CPP may not check.
      if name and #name < 200 and subjects.includes(name) and not name:find("+Enumerator", 1, true) then
        remember(types, value, #subjects.types)
      end
    elseif type(value) == "userdata" and not class_name(value) then
      remember(handles, value)
    elseif type(value) == "userdata" and subjects.includes(class_name(value)) then
      remember(objects, value)
    end
  end
  return ...
end

local step, any
local depth = 0

local CALLBACKS = {
  function(...) keep(...) return any() end,
  function(...) keep(...) step() step() return ... end,
  function(...) keep(...) step() return 1 end,
  function(...) keep(...) error("careless: a callback fails", 0) end,
  function(...) keep(...) return coroutine.yield() end,
  function(...) keep(...) collectgarbage() return true end,
}

function any()
  local pool = pick({ STRANGERS, STRANGERS, PLAIN, PLAIN, objects, objects, functions, types, handles, CALLBACKS,
    subjects.names, {} })
  return #pool > 0 and pick(pool) or nil
end

-- Mostly what has a chance to fit, so that calls get past their first check.
local function arguments(count)
  count = count or pick({ 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 4, 20 })
  if count == 0 then
    return
  end
  return random(3) == 1 and pick(PLAIN) or any(), arguments(count - 1)
end

local function subject()
  return #objects > 0 and random(2) == 1 and pick(objects) or pick(types)
end

local function member_name(owner)
  local names = harness.list_names(owner) or {}
  table.sort(names)
  local name = #names > 0 and pick(names) or "get"
  return subjects.BARRED_MEMBERS[name] and "ToString" or name
end

local function trace(...)
  if not tracing then
    return
  end
  for _, value in ipairs({ ... }) do
    local is_text = type(value) == "string" or type(value) == "number"
    local name = type(value) == "table" and rawget(value, "__fullname") or class_name(value)
    io.stderr:write(is_text and value or name or type(value), " | ")
  end
  io.stderr:write("\n")
end

local function call(label, callee, ...)
  trace(label, ...)
  return keep(callee(...))
end

local library = zlua and { zlua } or { xlua, uint64, { typeof = typeof, cast = cast, base = base } }

local restorers = {}

-- A hook would fail in this driver's own code, so it is protected, and lasts for one call.
if xlua then
  local sethook = xlua.sethook
  function xlua.sethook(hook)
    sethook(type(hook) == "function" and function(...) pcall(hook, ...) end or hook)
    sethook()
  end
  -- A type keeps the metatable that it is given, and the last check needs the real ones.
  local set_metatable = xlua.setmetatable
  function xlua.setmetatable(T, ...)
    local has_one, original = pcall(xlua.getmetatable, T)
    set_metatable(T, ...)
    if has_one then
      restorers[#restorers + 1] = function() set_metatable(T, original) end
    end
  end
end

local ACTIONS = {}

function ACTIONS.construct()
  local T = pick(types)
  trace(T)
  call("new", random(8) == 1 and T._default or T, arguments())
end

function ACTIONS.use_member()
  local owner = subject()
  local name = member_name(owner)
  trace(owner, name)
  local member = keep(owner[name])
  if type(member) ~= "function" then
    owner[name] = arguments(1)
    return
  end
  for _ = 1, 4 do
    local receiver = random(8) == 1 and any() or owner
    if type(owner) == "table" and pcall(call, name, member, arguments()) then
      return
    elseif type(owner) ~= "table" and pcall(call, name, member, receiver, arguments()) then
      return
    end
  end
  call(name, member, arguments())
end

function ACTIONS.call_kept_function()
  call("kept", pick(#functions > 0 and functions or CALLBACKS), random(2) == 1 and subject() or any(), arguments())
end

function ACTIONS.call_library()
  local module = pick(library)
  local name = pick(sorted_keys(module))
  local function argument() return random(2) == 1 and subject() or any() end
  if type(module[name]) == "function" then
    call(name, module[name], table.unpack({ argument(), argument(), argument() }, 1, random(0, 3)))
  end
end

function ACTIONS.close_generic_type()
  local definition = pick(subjects.types)
  local arity = tonumber(definition.__fullname:match("`(%d)$"))
  if arity then
    local type_arguments = { pick(types), pick(types) }
    call("close", zlua and zlua.make_generic_type or function(T, ...) return T(...) end, definition,
      table.unpack(type_arguments, 1, arity))
  end
end

function ACTIONS.call_metamethod()
  local owner = subject()
  local metatable = getmetatable(owner)
  local statics = rawget(metatable, "__index")
  if type(statics) == "table" and random(3) == 1 then
    owner, metatable = statics, getmetatable(statics)
  end
  local name = pick(sorted_keys(metatable))
  local metamethod = keep(metatable[name])
  if type(metamethod) == "function" then
    local given = { random(2) == 1 and owner or any(), random(2) == 1 and member_name(owner) or any(), arguments(2) }
    call(name, metamethod, table.unpack(given, 1, random(0, 4)))
  end
end

function ACTIONS.iterate()
  local owner = subject()
  trace("pairs", owner)
  local advance, state, _, closer = pairs(owner)
  keep(advance)
  if type(closer) == "userdata" then
    remember(handles, closer)
  end
  if type(state) == "userdata" and class_name(state) then
    keep(getmetatable(state).__gc, getmetatable(state).__close)
    remember(handles, state)
  end
  for _ = 1, random(4) do
    keep(advance(state))
  end
end

function ACTIONS.step_in_coroutine()
  local thread = coroutine.create(step)
  for _ = 1, random(2) do
    coroutine.resume(thread, any())
  end
  if random(2) == 1 and coroutine.status(thread) == "suspended" then
    coroutine.close(thread)
  end
end

-- The finalizer revives an object that has been finalized too.
function ACTIONS.step_in_finalizer()
  local victim = table.remove(objects)
  setmetatable({}, { __gc = function() keep(victim) step() end })
end

local CHOICES = sorted_keys(ACTIONS)
for _ = 1, 5 do
  table.move({ "use_member", "construct", "use_member", "call_library" }, 1, 4, #CHOICES + 1, CHOICES)
end

local returned, raised, unclear = 0, 0, {}

-- Lua's own complaints about this script count as clear.
local function is_clear(message)
  return type(message) == "string" and (message:find("zlua: %S") or message:find("careless: ")
    or message:find("attempt to ") or message:find("bad argument") or message:find("invalid key"))
end

local budget = harness.steps
function step()
  if depth > 4 or budget <= 0 then
    return
  end
  depth, budget = depth + 1, budget - 1
  local own_depth = depth
  local passed, message = pcall(ACTIONS[pick(CHOICES)])
  depth = own_depth - 1
  if passed then
    returned = returned + 1
  elseif is_clear(message) then
    raised = raised + 1
  else
    unclear[#unclear + 1] = tostring(message)
  end
end

while budget > 0 do
  depth = 0
  step()
  if random(100) == 1 then
    collectgarbage()
  end
end

assert(#unclear == 0, "unclear errors:\n" .. table.concat(unclear, "\n", 1, math.min(#unclear, 5)))
assert(returned > harness.steps // 10 and raised > harness.steps // 10,
  ("a lopsided run: %d steps returned and %d raised"):format(returned, raised))
for i = #restorers, 1, -1 do
  restorers[i]()
end
require("workout")()
