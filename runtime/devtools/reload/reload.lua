-- `zmeta.reload`. It runs a module's new top level for real, after it has copied what that might
-- change. The copy either undoes a failure, or tells reload_merge.lua what was there before.

---@type reload.Vm, debuglib, table<string, any>, string, function, function
local vm, debug, loaded, name, open_codes, merge = ...
local codes = open_codes(vm, debug)

---@param reason string
local function fail(reason) error(("zlua: cannot reload '%s': %s"):format(name, reason), 0) end

---@return function chunk
---@return any argument What `require` would pass after the name.
local function find_chunk()
  local reasons = { "it is not found" }
  for _, search in ipairs(loaded.package and loaded.package.searchers or {}) do
    local chunk, argument = search(name)
    if type(chunk) == "function" then return chunk, argument end
    if type(chunk) == "string" then reasons[#reasons + 1] = chunk end
  end
  return fail(table.concat(reasons, "\n\t"))
end

---Whether a table stands for a C# type or namespace, or serves C# objects. zmeta keeps those.
---@param t table
---@return boolean
local function is_native(t)
  local metatable = debug.getmetatable(t)
  local index = rawget(t, "__index") or metatable and rawget(metatable, "__index")
  return type(index) == "function" and not vm.identify(index) and not rawequal(t, _ENV)
end

---@param roots table<any, true>
---@return table<table|function, table> copies The entries of each table, and the upvalues of each function.
---@return table<table, table> metatables
local function copy_reachable(roots)
  local copies, metatables, queue, count = {}, {}, {}, 0
  local function reach(value)
    local kind = type(value)
    if kind == "function" then value = vm.identify(value) elseif kind ~= "table" then return end
    if value and not copies[value] and not (kind == "table" and is_native(value)) then
      count = count + 1
      copies[value], queue[count] = {}, value
    end
  end
  for root in next, roots do reach(root) end
  while count > 0 do
    local object = queue[count]
    local copy = copies[object]
    count = count - 1
    if type(object) == "table" then
      for key, value in next, object do
        copy[key] = value
        reach(key)
        reach(value)
      end
      metatables[object] = debug.getmetatable(object)
      reach(metatables[object])
    else
      for i = 1, debug.getinfo(object, "u").nups do
        copy[i] = select(2, debug.getupvalue(object, i))
        reach(copy[i])
      end
    end
  end
  return copies, metatables
end

---@param copies table<table|function, table>
---@param metatables table<table, table>
local function restore(copies, metatables)
  for object, copy in next, copies do
    if type(object) == "table" then
      for key in next, object do
        if copy[key] == nil then rawset(object, key, nil) end
      end
      for key, value in next, copy do rawset(object, key, value) end
      if not rawequal(debug.getmetatable(object), metatables[object]) then
        debug.setmetatable(object, metatables[object])
      end
    else
      for i = 1, debug.getinfo(object, "u").nups do debug.setupvalue(object, i, copy[i]) end
    end
  end
end

local old_value = loaded[name]
if old_value == nil then fail("it has not been loaded. Use the name that was given to require") end
local chunk, argument = find_chunk()
local about = debug.getinfo(chunk, "S")
if about.what ~= "main" then fail("its loader is not a Lua file") end
if about.source == "=?" then fail("its bytecode is stripped, so its locals have no names") end

---@return table<string, true> notes
---@return table<string, table<string, true>> names_by_note For the notes that end in a list of names.
---@return table<function, integer> duplicates A weak table, from a function to its line.
local function run()
  local roots = vm.find_of_same_chunk(chunk)
  local globals = select(2, debug.getupvalue(chunk, 1))
  roots[loaded], roots[globals or loaded] = true, true
  local copies, metatables = copy_reachable(roots)

  -- It needs a finalizer, and any will do.
  local marker = setmetatable({}, { __gc = type })
  local succeeded, result = pcall(chunk, name, argument, true)
  if succeeded then
    if result == nil then result = loaded[name] end
    local fresh = vm.find_newer(marker)
    for object in next, fresh do
      if copies[object] or type(object) == "table" and is_native(object) then fresh[object] = nil end
    end
    -- The first half of the merge only looks, and may still refuse.
    succeeded, result = pcall(merge, {
      vm = vm, debug = debug, codes = codes, fail = fail, is_native = is_native, loaded = loaded, name = name,
      chunk = chunk, globals = globals, copies = copies, fresh = fresh, old_value = old_value, new_value = result,
    })
  end
  if succeeded then return result() end
  restore(copies, metatables)
  error(result, 0)
end

---@param set table<string, true>
---@return string[]
local function sorted(set)
  local list = {}
  for text in next, set do list[#list + 1] = text end
  table.sort(list)
  return list
end

local notes, names_by_note, duplicates = run()
collectgarbage()
for _, line in next, duplicates do
  notes[("the top level has handed out the function at line %d again"):format(line)] = true
end
for note, names in next, names_by_note do
  if next(names) then notes[note .. ": " .. table.concat(sorted(names), ", ")] = true end
end
return loaded[name], sorted(notes)
