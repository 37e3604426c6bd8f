-- The module `xlua.util`: coroutines for C#'s callbacks and enumerators.
local util = { hotfix_ex = ... }

---xLua needs this before it can fix a type marked `IntKey` by name. Here, names always work.
function util.auto_id_map() end

---@param thread thread
---@param succeeded boolean
---@param ... any The results, or the error.
---@return any ...
local function checked(thread, succeeded, ...)
  if not succeeded then
    -- An error that is no text, such as a table or an exception, stays as it is.
    error(debug.traceback(thread, (...)), 0)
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
  end
  local function move_next()
    if coroutine.status(thread) ~= "dead" then
      current = checked(thread, coroutine.resume(thread))
    end
    return coroutine.status(thread) ~= "dead"
  end
  reset()
  return CS.XLua.LuaEnumerator(move_next, function() return current end, reset)
end

return util
