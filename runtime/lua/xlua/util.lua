-- The module `xlua.util`.
local hotfix_ex, enumerator_of = ...
local util = { hotfix_ex = hotfix_ex }

---xLua needs this before it can fix a type marked `IntKey` by name. Here, names always work.
function util.auto_id_map() end

---A body of `cs_generator` may yield this to end its enumerator.
util.move_end = {}

---@param thread thread
---@param succeeded boolean
---@param ... any The results, or the error.
---@return any ...
local function checked(thread, succeeded, ...)
  if not succeeded then
    -- An error that is no text, such as a table or an exception, stays as it is.
    error(debug and debug.traceback(thread, (...)) or ..., 0) -- A sandbox has no `debug`.
  end
  return ...
end

---Turns a function that reports to a callback into one that waits, inside a coroutine.
---@param start function
---@param position? integer Where the callback goes among the arguments; by default, last.
---@return function wait It returns what the callback was given.
function util.async_to_sync(start, position)
  return function(...)
    if not coroutine.isyieldable() then
      error("zlua: a function from async_to_sync must be called in a coroutine", 0)
    end
    local thread, arguments = coroutine.running(), table.pack(...)
    local is_waiting, results = false, nil
    local at = position or arguments.n + 1
    table.move(arguments, at, arguments.n, at + 1)
    arguments[at] = function(...)
      results = table.pack(...)
      if is_waiting then
        is_waiting = false
        checked(thread, coroutine.resume(thread))
      end
    end
    start(table.unpack(arguments, 1, math.max(at, arguments.n + 1)))
    while not results do
      is_waiting = true
      coroutine.yield()
    end
    return table.unpack(results, 1, results.n)
  end
end

---@param body function
---@return function start It runs `body` in a new coroutine, with its own arguments.
function util.coroutine_call(body)
  return function(...)
    local thread = coroutine.create(body)
    checked(thread, coroutine.resume(thread, ...))
  end
end

---Makes an IEnumerator of what `body` yields, such as Unity's StartCoroutine takes.
---@param body function
---@param ... any Its arguments.
---@return userdata enumerator
function util.cs_generator(body, ...)
  local arguments = table.pack(...)
  local thread, current
  local function reset()
    thread = coroutine.create(function() body(table.unpack(arguments, 1, arguments.n)) end)
    enumerator_of(thread) -- Now no tick resumes it after an `await`.
  end
  local function move_next()
    if coroutine.status(thread) ~= "dead" then
      current = checked(thread, coroutine.resume(thread))
      if type(current) == "thread" then current = enumerator_of(current) end
    end
    if rawequal(current, util.move_end) then
      current = nil
      checked(thread, coroutine.close(thread))
    end
    return coroutine.status(thread) ~= "dead"
  end
  reset()
  return CS.XLua.LuaEnumerator(move_next, function() return current end, reset)
end

---@param body function
---@param first any
---@return function bound It calls `body` with `first`, and then its own arguments.
function util.bind(body, first)
  return function(...) return body(first, ...) end
end

---@param name string
---@param first integer The position of the first searcher to ask.
---@return function? chunk
local function search(name, first)
  for position = first, #package.searchers do
    local chunk = package.searchers[position](name)
    if type(chunk) == "function" then return chunk end
  end
end

---Finds a module as `require` would, and does not run it.
---@param name string
---@return function? chunk
function util.loadpackage(name) return search(name, 1) end

---Makes a delegate that calls a C# method with no Lua in between.
---@param delegate_type table
---@param target? userdata Nil for a static method.
---@param owner table The method's type.
---@param name string
---@param parameter_types? userdata[] The System.Type of each parameter, to choose an overload.
---@return userdata delegate
function util.createdelegate(delegate_type, target, owner, name, parameter_types)
  local Flags = CS.System.Reflection.BindingFlags
  local any = Flags.Public | Flags.NonPublic | Flags.Instance | Flags.Static
  local class = typeof(owner) or error("zlua: util.createdelegate: argument 3 is no type", 0)
  local method
  if parameter_types then
    method = class:GetMethod(name, any, nil, parameter_types, nil)
  else
    method = class:GetMethod(name, any)
  end
  if not method then
    local which = parameter_types and " with those parameters" or ""
    error(("zlua: util.createdelegate: %s has no method '%s'%s"):format(class, name, which), 0)
  end
  return CS.System.Delegate.CreateDelegate(typeof(delegate_type), target, method)
end

-- An object's state hangs from the metatable of its userdata, under this key.
local STATE = {}
local companions

---@class util.State
---@field fields table
---@field cleared table<any, true> The keys that were set to nil.

---Gives the userdata a metatable of its own, which looks in the state first.
---@param object userdata
---@param state util.State
local function wrap_metatable(object, state)
  local plain, own = debug.getmetatable(object), {}
  -- While it is empty it has no __gc, so Lua does not start to finalize the userdata.
  debug.setmetatable(object, own)
  for key, value in next, plain do own[key] = value end
  own[STATE] = state
  -- `cast` calls this once it has replaced the metatable.
  function own.__rewrap(self) wrap_metatable(self, state) end
  local read, write = plain.__index, plain.__newindex
  function own.__index(self, key)
    local value = rawget(state.fields, key)
    if value ~= nil or state.cleared[key] then return value end
    if type(read) == "table" then return read[key] end
    return read(self, key)
  end
  function own.__newindex(self, key, value)
    if rawget(state.fields, key) == nil and not state.cleared[key] then
      return write(self, key, value)
    end
    rawset(state.fields, key, value)
    state.cleared[key] = value == nil or nil
  end
end

---@param object userdata
---@return util.State state
local function add_state(object)
  -- The userdata must outlive Lua's last use of it, since C# may hand the object out again.
  companions = companions or CS.XLua.LuaCompanions()
  companions:Keep(object, { object })
  local state = { fields = {}, cleared = {} }
  wrap_metatable(object, state)
  return state
end

---Gives a C# object the fields of a table, for as long as the object lives. Those that it has from an
---earlier call keep their values.
---@param object userdata
---@param fields table
---@return table fields
function util.state(object, fields)
  if type(object) ~= "userdata" or not debug.getmetatable(object) or type(fields) ~= "table" then
    error("zlua: util.state: expected a C# object and a table", 0)
  end
  local state = rawget(debug.getmetatable(object), STATE) or add_state(object)
  for key, value in next, state.fields do rawset(fields, key, value) end
  state.fields = fields
  return fields
end

---Prints where each function that C# holds is defined.
function util.print_func_ref_by_csharp()
  for _, held in ipairs(require("zmeta").held()) do
    if held.kind == "function" then print(("%s:%d"):format(held.file, held.line)) end
  end
end

-- A game may have added functions to its own copy of xLua's module, which this one hides.
local games_copy
return setmetatable(util, {
  __index = function(_, name)
    if games_copy == nil then
      games_copy = false
      local chunk = search("xlua.util", 2)
      games_copy = chunk and chunk("xlua.util") or false
    end
    return games_copy and games_copy[name] or nil
  end,
})
