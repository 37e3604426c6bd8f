-- Shows Lua's and C#'s values as the protocol's variables. Listing them runs none of the game's code:
-- no metamethod, and no getter. A string's methods are not used, since the game can change them.

---@class zmeta.debugger.Natives
---@field new_id fun(): integer
---@field path_of fun(chunk: string): string?
---@field give_hooks fun(thread: thread)
---@field suspended_coroutines fun(): thread ...
---@field type_of fun(value: any): string?, "type"|"array"|"scalar"|"struct"|"object"|nil
---@field is_enumerable fun(value: any): boolean
---@field each fun(collection: userdata): function, any, any, any
---@field members fun(owner: any, is_static: boolean): table<string, { is_property: boolean, is_writable: boolean }>
---@field read fun(owner: any, is_static: boolean, name: string): any
---@field write fun(owner: any, is_static: boolean, name: string, value: any)
---@field length fun(array: userdata): integer
---@field element fun(array: userdata, position: integer): any
---@field method_name fun(closure: function): string?
---@field entry_from_csharp function The function of the frame in which C# calls Lua.
local native = ...

local PAGE = 1000 -- The most variables in one answer.
local PREVIEW_FIELDS = 4
local BRIEF_TEXT = 500
local MAX_COUNT = 0x7FFFFFFF

---What the client can unfold.
---@class zmeta.debugger.Node
---@field list fun(page: zmeta.debugger.Page, arguments: table)
---@field setters table<string, fun(value: any): any> By name. Each returns what the variable then holds.

---@class zmeta.debugger.Page
---@field variables table[]
---@field setters table<string, fun(value: any): any>

local variables = {}

---@type table<integer, zmeta.debugger.Node>
local nodes = {}

---@param list fun(page: zmeta.debugger.Page, arguments: table)
---@return integer reference
function variables.node(list)
  local reference = native.new_id()
  nodes[reference] = { list = list, setters = {} }
  return reference
end

function variables.forget() nodes = {} end

---As `pcall`, for code that may be the game's.
---@param body function
---@param ... any
---@return boolean succeeded
---@return any ...
function variables.run(body, ...)
  local thread = coroutine.create(body)
  native.give_hooks(thread)
  local results = table.pack(coroutine.resume(thread, ...))
  local has_yielded = coroutine.status(thread) == "suspended"
  coroutine.close(thread)
  if has_yielded then return false, "the debugger cannot wait for a yield or an await" end
  return table.unpack(results, 1, results.n)
end

local ESCAPES = { ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t", ['"'] = '\\"', ["\\"] = "\\\\" }

---@param byte string
---@return string
local function escape(byte) return ESCAPES[byte] or string.format("\\x%02X", string.byte(byte)) end

---As a literal of Lua, which is UTF-8 whatever the string is.
---@param text string
---@param limit integer
---@return string
local function quote(text, limit)
  local size = #text
  if size > limit then
    -- A character is not cut in two.
    size = limit
    while size > limit - 3 and string.byte(text, size + 1) & 0xC0 == 0x80 do size = size - 1 end
  end
  local shown = string.gsub(string.sub(text, 1, size), '[\0-\31"\\\127]', escape)
  local parts, start = {}, 1
  while true do
    local _, invalid = utf8.len(shown, start)
    parts[#parts + 1] = string.sub(shown, start, invalid and invalid - 1)
    if not invalid then break end
    parts[#parts + 1], start = escape(string.sub(shown, invalid, invalid)), invalid + 1
  end
  return '"' .. table.concat(parts) .. (size < #text and '"... (' .. #text .. " bytes)" or '"')
end

---@generic T
---@param map table<string, T>
---@return string[]
local function sorted_keys(map)
  local keys = {}
  for key in next, map do keys[#keys + 1] = key end
  table.sort(keys)
  return keys
end

---Such as ` {x = 1.0, y = 2.0}`, from the fields that are numbers.
---@param struct userdata
---@return string
local function preview(struct)
  local members, parts = native.members(struct, false), {}
  for _, name in ipairs(sorted_keys(members)) do
    if #parts == PREVIEW_FIELDS then break end
    local _, value = pcall(not members[name].is_property and native.read, struct, false, name)
    if type(value) == "number" then parts[#parts + 1] = name .. " = " .. value end
  end
  return #parts > 0 and " {" .. table.concat(parts, ", ") .. "}" or ""
end

---@param value any
---@param limit? integer For a string.
---@return string
function variables.text(value, limit)
  local lua_type, class, kind = type(value), native.type_of(value)
  if kind == "type" then return "typeof " .. class end
  if kind == "array" then return class .. " (" .. native.length(value) .. ")" end
  if kind == "struct" then return class .. preview(value) end
  if kind == "scalar" then return variables.message(select(2, variables.run(tostring, value))) end
  if class then return class end
  if lua_type == "string" then return quote(value, limit or BRIEF_TEXT) end
  if lua_type == "number" then return value .. "" end
  if lua_type == "nil" or lua_type == "boolean" then return value and "true" or value == nil and "nil" or "false" end
  local detail = lua_type == "thread" and coroutine.status(value)
  if lua_type == "table" and rawlen(value) > 0 then detail = "#" .. rawlen(value) end
  if lua_type == "function" then
    local info = debug.getinfo(value, "S")
    detail = native.method_name(value) or info.what ~= "C" and info.short_src .. ":" .. info.linedefined
  end
  return string.format(detail and "%s: %p (%s)" or "%s: %p", lua_type, value, detail)
end

---A string as it is, and any other value as its text.
---@param value any
---@return string
function variables.message(value) return type(value) == "string" and value or variables.text(value) end

---As a call, for code that may be the game's. It raises only a string.
---@param body function
---@param ... any
---@return any ...
function variables.call(body, ...)
  local results = table.pack(variables.run(body, ...))
  if not results[1] then error(variables.message(results[2]), 0) end
  return table.unpack(results, 2, results.n)
end

local list_table, list_members, list_array

---@param name string
---@param value any
---@param is_copy? boolean Whether a struct is a copy, so that changing its fields would have no effect.
---@return table variable
function variables.describe(name, value, is_copy)
  local class, kind = native.type_of(value)
  local variable = { name = name, value = variables.text(value), type = class or type(value), variablesReference = 0 }
  local list, length
  if kind == "array" then
    list, length = list_array, native.length(value)
  elseif kind and kind ~= "scalar" then
    list = function(page) list_members(page, value, kind == "type", is_copy and kind == "struct") end
  elseif not kind and type(value) == "table" then
    list, length = list_table, rawlen(value)
  end
  if list then
    variable.variablesReference = variables.node(function(page, arguments) list(page, value, arguments) end)
  end
  if length and length > 100 then variable.indexedVariables = length < MAX_COUNT and length or MAX_COUNT end
  return variable
end

---@param page zmeta.debugger.Page
---@param variable table
---@param setter? fun(value: any): any
local function append(page, variable, setter)
  variable.presentationHint = variable.presentationHint or {}
  variable.presentationHint.attributes = not setter and { "readOnly" } or {}
  page.variables[#page.variables + 1] = variable
  page.setters[variable.name] = setter
end

---@param page zmeta.debugger.Page
---@param name string
---@param value any
---@param setter? fun(value: any): any
function variables.add(page, name, value, setter) append(page, variables.describe(name, value), setter) end

---@param page zmeta.debugger.Page
---@param name string
---@param list fun(page: zmeta.debugger.Page, arguments: table)
local function add_group(page, name, list)
  local hint = { kind = "virtual" }
  append(page, { name = name, value = "", variablesReference = variables.node(list), presentationHint = hint })
end

---For what C# gives, which may instead be an exception.
---@param name string
---@param read function
---@param ... any
---@return table variable
local function describe_result(name, read, ...)
  local succeeded, value = variables.run(read, ...)
  if succeeded then return variables.describe(name, value, true) end
  return { name = name, value = "<" .. string.match(variables.message(value), "[^\n]*") .. ">", variablesReference = 0 }
end

---The client asks for the value when the user does.
---@param name string
---@param read function
---@param ... any
---@return table variable
local function describe_lazily(name, read, ...)
  local arguments = table.pack(...)
  local reference = variables.node(function(page)
    append(page, describe_result(name, read, table.unpack(arguments, 1, arguments.n)))
  end)
  local hint = { kind = "property", lazy = true }
  return { name = name, value = "", variablesReference = reference, presentationHint = hint }
end

---Lists the elements that the client has asked for, a page at a time.
---@param page zmeta.debugger.Page
---@param length integer
---@param arguments table
---@param add_at fun(page: zmeta.debugger.Page, offset: integer)
local function list_range(page, length, arguments, add_at)
  if arguments.filter == "named" then return end
  local start = arguments.start or 0
  if arguments.count and start + arguments.count < length then length = start + arguments.count end
  for offset = start, length - 1 do
    if offset == start + PAGE then
      return add_group(page, "(more elements)", function(rest) list_range(rest, length, { start = offset }, add_at) end)
    end
    add_at(page, offset)
  end
end

---@param key any
---@return string
local function name_of_key(key)
  local is_name = type(key) == "string" and #key <= BRIEF_TEXT and string.find(key, "^[A-Za-z_][A-Za-z0-9_]*$")
  if is_name then return key end
  -- Two objects of one class must not share a name.
  return string.format(type(key) == "userdata" and "[%s: %p]" or "[%s]", variables.text(key), key)
end

---@param page zmeta.debugger.Page
---@param owner table
---@param key any
local function add_entry(page, owner, key)
  variables.add(page, name_of_key(key), rawget(owner, key), function(value)
    rawset(owner, key, value)
    return value
  end)
end

---Lists a page of the keys that are not those of the sequence.
---@param page zmeta.debugger.Page
---@param owner table
---@param last any The key after which to start.
local function list_keys(page, owner, last)
  local length, keys, count = rawlen(owner), {}, 0
  local has_more = false
  for key in next, owner, last do
    if type(key) ~= "number" or key < 1 or key > length or key % 1 ~= 0 then
      has_more = count == PAGE
      if has_more then break end
      keys[name_of_key(key)], count, last = key, count + 1, key
    end
  end
  for _, name in ipairs(sorted_keys(keys)) do add_entry(page, owner, keys[name]) end
  if has_more then add_group(page, "(more keys)", function(rest) list_keys(rest, owner, last) end) end
end

---@param page zmeta.debugger.Page
---@param owner table
---@param arguments table
function list_table(page, owner, arguments)
  list_range(page, rawlen(owner), arguments, function(into, offset) add_entry(into, owner, offset + 1) end)
  if arguments.filter == "indexed" then return end
  list_keys(page, owner, nil)
  local metatable = debug.getmetatable(owner)
  if metatable then variables.add(page, "(metatable)", metatable) end
end

---@param page zmeta.debugger.Page
---@param array userdata
---@param arguments table
function list_array(page, array, arguments)
  list_range(page, native.length(array), arguments, function(into, offset)
    append(into, describe_result("[" .. offset .. "]", native.element, array, offset))
  end)
end

---A collection may have no end, and it is enumerated anew for each page.
---@param page zmeta.debugger.Page
---@param collection userdata
---@param start integer
local function list_enumerated(page, collection, start)
  local keys, values, count = {}, {}, -start
  variables.call(function()
    for key, value in native.each(collection) do
      count = count + 1
      if count > PAGE then break end
      if count > 0 then keys[count], values[count] = key, value end
    end
  end)
  for i, key in ipairs(keys) do append(page, variables.describe(name_of_key(key), values[i], true)) end
  if count > PAGE then
    add_group(page, "(more elements)", function(rest) list_enumerated(rest, collection, start + PAGE) end)
  end
end

---@param page zmeta.debugger.Page
---@param owner any
---@param is_static boolean
---@param is_read_only? boolean
function list_members(page, owner, is_static, is_read_only)
  local members = native.members(owner, is_static)
  for _, name in ipairs(sorted_keys(members)) do
    local function set(value)
      variables.call(native.write, owner, is_static, name, value)
      return variables.call(native.read, owner, is_static, name)
    end
    local describe = members[name].is_property and describe_lazily or describe_result
    local is_writable = members[name].is_writable and not is_read_only
    append(page, describe(name, native.read, owner, is_static, name), is_writable and set or nil)
  end
  if is_static then return end
  append(page, describe_lazily("ToString()", tostring, owner))
  if native.is_enumerable(owner) then
    add_group(page, "(elements)", function(into) list_enumerated(into, owner, 0) end)
  end
  if next(native.members(owner, true)) then
    add_group(page, "(static members)", function(into) list_members(into, owner, true) end)
  end
end

---@param reference? integer
---@return zmeta.debugger.Node
local function node_of(reference) return nodes[reference] or error("that variable is gone, since Lua has run on", 0) end

---@param arguments table Of a `variables` request.
---@return table[]
function variables.list(arguments)
  local node = node_of(arguments.variablesReference)
  local page = { variables = {}, setters = node.setters }
  node.list(page, arguments)
  return page.variables
end

---@param reference? integer
---@param name string
---@return fun(value: any): any
function variables.setter(reference, name)
  return node_of(reference).setters[name] or error("'" .. name .. "' cannot be set", 0)
end

return variables
