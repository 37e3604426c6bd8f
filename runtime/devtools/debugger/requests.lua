-- The requests that look into a state: its stacks, their variables, and expressions. Each function of
-- the module takes a request's arguments and the thread that runs or is stopped. A number that was 0
-- is nil there, and a text that was absent is empty.

---@type zmeta.debugger.Natives, table
local native, variables = ...

local MAX_FRAMES = 1000
local WHOLE_TEXT = 1 << 16
local main_thread, globals = table.unpack(debug.getregistry(), 1, 2)

---A frame of a Lua function. Any other has an empty table.
---@class zmeta.debugger.Frame
---@field thread? thread
---@field level? integer
---@field func? function
---@field source? string Where `func` was written,
---@field line? integer and its first line.

---A local or an upvalue.
---@class zmeta.debugger.Slot
---@field name string
---@field get fun(): any
---@field set fun(value: any): any

local requests = {}

-- What the client has been given since Lua last stopped.
---@type table<integer, zmeta.debugger.Frame>, table<integer, table[]>, table<integer, thread>, table<integer, string>
local frames, stacks, coroutines, sources = {}, {}, {}, {}
---@type zmeta.debugger.Frame, { value: any }?
local innermost, raised = {}, nil

---A coroutine keeps its id from one stop to the next.
---@type table<thread, integer>
local coroutine_ids = setmetatable({}, { __mode = "k" })

function requests.forget()
  frames, stacks, coroutines, sources, innermost, raised = {}, {}, {}, {}, {}, nil
  variables.forget()
end

---@param thread thread
---@param level integer
---@param info debuginfo
---@return zmeta.debugger.Frame
local function new_frame(thread, level, info)
  return { thread = thread, level = level, func = info.func, source = info.source, line = info.linedefined }
end

---@param thread thread
---@return zmeta.debugger.Frame
local function innermost_lua_frame(thread)
  for level = 0, MAX_FRAMES do
    local info = debug.getinfo(thread, level, "Sf")
    if not info then break end
    if info.what ~= "C" then return new_frame(thread, level, info) end
  end
  return {}
end

---@param _ table
---@param thread thread
---@param value any
---@return string
function requests.note_error(_, thread, value)
  innermost, raised = innermost_lua_frame(thread), { value = value }
  local succeeded, text = variables.run(tostring, value)
  return string.sub(succeeded and text or variables.message(value), 1, WHOLE_TEXT)
end

-- Locals and upvalues.

---An evaluation may have resumed the frame's coroutine. Or it may have reloaded the frame's module,
---and the frame then runs a copy of its function.
---@param frame zmeta.debugger.Frame
local function check_frame(frame)
  local info = debug.getinfo(frame.thread, frame.level, "Sf")
  if not info or info.source ~= frame.source or info.linedefined ~= frame.line then error("that frame is gone", 0) end
  frame.func = info.func
end

---Those in scope, in the order of their declarations.
---@param frame zmeta.debugger.Frame
---@return zmeta.debugger.Slot[]
local function locals_of(frame)
  local slots, places = {}, {}
  if not frame.func then return slots end
  check_frame(frame)
  local index, name = 1, debug.getlocal(frame.thread, frame.level, 1)
  while name do
    if string.sub(name, 1, 1) ~= "(" then
      local own_index, own_name = index, name
      local function get()
        check_frame(frame)
        local found, value = debug.getlocal(frame.thread, frame.level, own_index)
        if found ~= own_name then error("the local '" .. own_name .. "' is gone", 0) end
        return value
      end
      local function set(value)
        get()
        debug.setlocal(frame.thread, frame.level, own_index, value)
        return value
      end
      places[name] = places[name] or #slots + 1
      slots[places[name]] = { name = name, get = get, set = set }
    end
    index = index + 1
    name = debug.getlocal(frame.thread, frame.level, index)
  end
  return slots
end

---@param frame zmeta.debugger.Frame
---@return zmeta.debugger.Slot[]
local function upvalues_of(frame)
  local slots = {}
  if not frame.func then return slots end
  check_frame(frame)
  for index = 1, debug.getinfo(frame.func, "u").nups do
    -- A reload may leave a function with more upvalues than its code has. Those have no names.
    local name = debug.getupvalue(frame.func, index)
    if not name then break end
    slots[index] = {
      name = name,
      get = function() return (select(2, debug.getupvalue(frame.func, index))) end,
      set = function(value)
        debug.setupvalue(frame.func, index, value)
        return value
      end,
    }
  end
  return slots
end

---@param frame zmeta.debugger.Frame
---@return { n: integer }
local function varargs_of(frame)
  local values = { n = 0 }
  while frame.func do
    local name, value = debug.getlocal(frame.thread, frame.level, -values.n - 1)
    if not name then break end
    values.n = values.n + 1
    values[values.n] = value
  end
  return values
end

---@param frame zmeta.debugger.Frame
---@return table<string, zmeta.debugger.Slot> slots By name.
---@return any environment
local function names_in(frame)
  local slots = {}
  for _, slot in ipairs(upvalues_of(frame)) do slots[slot.name] = slot end
  for _, slot in ipairs(locals_of(frame)) do slots[slot.name] = slot end
  return slots, slots._ENV and slots._ENV.get() or globals
end

---@param id? integer
---@return zmeta.debugger.Frame
local function frame_of(id)
  if not id then return {} end
  return frames[id] or error("that frame is gone, since Lua has run on", 0)
end

-- Evaluation.

---Runs an expression as if it stood in the frame.
---@param code string
---@param frame zmeta.debugger.Frame
---@param allows_statements? boolean Elsewhere, `=` in place of `==` must not change the game.
---@return any ...
local function evaluate(code, frame, allows_statements)
  local slots, environment = names_in(frame)
  local scope = setmetatable({}, {
    __index = function(_, name)
      if slots[name] then return slots[name].get() end
      return environment[name]
    end,
    __newindex = function(_, name, value)
      if slots[name] then slots[name].set(value) else environment[name] = value end
    end,
  })
  local chunk, problem = load("return " .. code, "=(evaluation)", "t", scope)
  if not chunk and not allows_statements then error("'" .. code .. "' is not an expression: " .. problem, 0) end
  if not chunk then chunk, problem = load(code, "=(evaluation)", "t", scope) end
  if not chunk then error(problem, 0) end
  -- A function that the code makes may outlive the frame, and then keeps the values that it saw last.
  local _ <close> = setmetatable({}, {
    __close = function()
      for _, slot in next, slots do
        local exists, kept = pcall(slot.get)
        if not exists then kept = nil end
        slot.get, slot.set = function() return kept end, function(value) kept = value end
      end
    end,
  })
  local varargs = varargs_of(frame)
  return variables.call(chunk, table.unpack(varargs, 1, varargs.n))
end

---A breakpoint's condition.
---@param arguments table
---@param thread thread
---@return boolean
function requests.test(arguments, thread) return not not evaluate(arguments.expression, innermost_lua_frame(thread)) end

---A breakpoint's message, with expressions in braces.
---@param arguments table
---@param thread thread
---@return string
function requests.interpolate(arguments, thread)
  return (string.gsub(arguments.expression, "%b{}", function(braced)
    return variables.message((evaluate(string.sub(braced, 2, -2), innermost_lua_frame(thread))))
  end))
end

---@param arguments table
---@return table
function requests.evaluate(arguments)
  local results = table.pack(evaluate(arguments.expression, frame_of(arguments.frameId), true))
  local body, texts = variables.describe("", results[1]), {}
  for i = 1, results.n do texts[i] = variables.text(results[i], arguments.context ~= "watch" and WHOLE_TEXT or nil) end
  body.result, body.name, body.value = table.concat(texts, ", "), nil, nil
  return body
end

-- Variables.

---@param arguments table
---@return table
function requests.scopes(arguments)
  local frame = frame_of(arguments.frameId)
  local function list_locals(page)
    if raised and frame.thread == innermost.thread and frame.level == innermost.level then
      variables.add(page, "(error)", raised.value)
    end
    for _, slot in ipairs(locals_of(frame)) do variables.add(page, slot.name, slot.get(), slot.set) end
    local varargs = varargs_of(frame)
    if varargs.n > 0 then variables.add(page, "...", table.move(varargs, 1, varargs.n, 1, {})) end
  end
  local function list_upvalues(page)
    for _, slot in ipairs(upvalues_of(frame)) do
      if slot.name ~= "_ENV" then variables.add(page, slot.name, slot.get(), slot.set) end
    end
  end
  local scopes = {}
  if frame.func then
    scopes[1] = { name = "Locals", expensive = false, variablesReference = variables.node(list_locals) }
    scopes[2] = { name = "Upvalues", expensive = false, variablesReference = variables.node(list_upvalues) }
  end
  local environment = variables.describe("", (select(2, names_in(frame))))
  scopes[#scopes + 1] = { name = "Globals", expensive = true, variablesReference = environment.variablesReference }
  for _, scope in ipairs(scopes) do frames[scope.variablesReference] = frame end
  return { scopes = scopes }
end

---@param arguments table
---@return table
function requests.variables(arguments) return { variables = variables.list(arguments) } end

---The new value may name the variables of its own frame, or else those of the innermost.
---@param arguments table
---@param thread thread
---@return table
function requests.setVariable(arguments, thread)
  local set = variables.setter(arguments.variablesReference, arguments.name)
  local frame = frames[arguments.variablesReference] or next(frames) and innermost_lua_frame(thread) or {}
  local body = variables.describe("", set((evaluate(arguments.value, frame))))
  body.name = nil
  return body
end

-- Stacks.

---@param chunk string
---@param short_name string
---@return table
local function source_of(chunk, short_name)
  local path = native.path_of(chunk)
  if path then return { name = string.match(path, "[^/\\]*$"), path = path } end
  -- Lua names a chunk by its text unless it is given a name.
  if not string.find(chunk, "^[^@=].*[\n(=]") then return { name = short_name, presentationHint = "deemphasize" } end
  local reference = native.new_id()
  sources[reference] = chunk
  return { name = short_name, sourceReference = reference }
end

---@param arguments table
---@return table
function requests.source(arguments)
  return { content = sources[arguments.sourceReference] or error("no file was found for it. Check sourceRoots", 0) }
end

---The C# member that a C function's frame is running, if it is one.
---@param thread thread
---@param level integer
---@param info debuginfo
---@return string?
local function member_in(thread, level, info)
  local method = native.method_name(info.func)
  if method then return method end
  local _, receiver = debug.getlocal(thread, level, 1)
  local _, key = debug.getlocal(thread, level, 2)
  -- An access that has failed has only its error left on its stack, and that starts with the member.
  if raised and info.namewhat == "metamethod" and type(receiver) == "string" and receiver == raised.value then
    return string.match(receiver, "^zlua: (%S+): ")
  end
  local class = native.type_of(receiver)
  local metatable = class and debug.getmetatable(receiver)
  for event, handler in next, metatable or {} do
    if handler == info.func then
      local is_access = (event == "__index" or event == "__newindex") and type(key) == "string"
      local called = type(receiver) == "table" and ".ctor" or "Invoke"
      return class .. "." .. (is_access and key or event == "__call" and called or event)
    end
  end
end

---@param stack table[]
---@param shown table The protocol's frame, which may lack a line.
---@param frame? zmeta.debugger.Frame
local function push_frame(stack, shown, frame)
  shown.id, shown.line, shown.column = native.new_id(), shown.line or 0, shown.line and 1 or 0
  frames[shown.id], stack[#stack + 1] = frame or {}, shown
end

---@param stack table[]
---@param thread thread
local function push_frames_of(stack, thread)
  for level = 0, MAX_FRAMES do
    local info = debug.getinfo(thread, level, "Slnf")
    if not info then return end
    if level == MAX_FRAMES then
      push_frame(stack, { name = "(more frames)", presentationHint = "label" })
    elseif info.what ~= "C" then
      local name = info.what == "main" and "main chunk" or info.name or "function at line " .. info.linedefined
      local line = info.currentline > 0 and info.currentline or nil
      local shown = { name = name, source = source_of(info.source, info.short_src), line = line }
      push_frame(stack, shown, new_frame(thread, level, info))
    elseif info.func == native.entry_from_csharp then
      -- Where Lua has called that C#, the next frame names it.
      local caller = debug.getinfo(thread, level + 1, "f")
      if not (caller and member_in(thread, level + 1, caller)) then
        push_frame(stack, { name = "[C#]", presentationHint = "subtle" })
      end
    else
      local member = member_in(thread, level, info)
      local name = member and "[C#] " .. member or info.name and "[C] " .. info.name or "[C]"
      push_frame(stack, { name = name, presentationHint = "subtle" })
    end
  end
end

---Lua does not record who has resumed a coroutine. But the C function that does so holds it, as an
---argument or an upvalue.
---@param resumer thread
---@param seen table<thread, boolean>
---@return thread?
local function resumed_by(resumer, seen)
  local info = debug.getinfo(resumer, 0, "Sf")
  for index = 1, info and info.what == "C" and 8 or 0 do
    local _, argument = debug.getlocal(resumer, 0, index)
    local _, upvalue = debug.getupvalue(info.func, index)
    for _, value in next, { argument, upvalue } do
      if type(value) == "thread" and not seen[value] and coroutine.status(value) == "normal" then return value end
    end
  end
end

---The stopped coroutine's frames, and then those of each one that has resumed the last.
---@param stopped thread
---@return table[]
local function stack_of_state(stopped)
  local chain, seen, thread = {}, {}, main_thread
  while thread and thread ~= stopped do
    chain[#chain + 1], seen[thread] = thread, true
    thread = resumed_by(thread, seen)
  end
  local stack = {}
  push_frames_of(stack, stopped)
  for i = #chain, 1, -1 do
    push_frame(stack, { name = "(resumed by)", presentationHint = "label" })
    push_frames_of(stack, chain[i])
  end
  if stopped == main_thread and not innermost_lua_frame(stopped).func then
    stack = {}
    push_frame(stack, { name = "[C#] Tick, with no script running" })
  end
  return stack
end

---Only the coroutines that wait. The caller adds the states.
---@return table
function requests.threads()
  local threads = {}
  for i, thread in ipairs({ native.suspended_coroutines() }) do
    local id, frame = coroutine_ids[thread] or native.new_id(), innermost_lua_frame(thread)
    local info = frame.func and debug.getinfo(thread, frame.level, "Sl")
    coroutine_ids[thread], coroutines[id] = id, thread
    local place = info and " at " .. info.short_src .. ":" .. info.currentline or ""
    threads[i] = { id = id, name = "coroutine" .. place }
  end
  return { threads = threads }
end

---Another state has no frames to show.
---@param arguments table
---@param thread thread
---@return table
function requests.stackTrace(arguments, thread)
  local id = arguments.threadId or arguments.stateId
  if not stacks[id] then
    stacks[id] = id == arguments.stateId and stack_of_state(thread) or {}
    if coroutines[id] then push_frames_of(stacks[id], coroutines[id]) end
  end
  local stack, first = stacks[id], (arguments.startFrame or 0) + 1
  local last = arguments.levels and first + arguments.levels - 1 or #stack
  return { stackFrames = table.move(stack, first, last < #stack and last or #stack, 1, {}), totalFrames = #stack }
end

return requests
