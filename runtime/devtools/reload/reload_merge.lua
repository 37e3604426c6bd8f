-- Merges what a module's new top level has made into what the module had. docs/reload.md gives the
-- rules.
--
-- A *fresh* table or function was made by that run. Each is *paired* with the old one that lay in
-- the same place, if there is one. The old one lives on with the new code and fields, and takes the
-- place of the fresh one everywhere. Likewise the new functions are joined to the old variables.
-- This chunk changes nothing, and returns the function that does.
local run = ...
local vm, debug, codes, fresh, loaded = run.vm, run.debug, run.codes, run.fresh, run.loaded
local get_metatable, get_upvalue, upvalue_id = debug.getmetatable, debug.getupvalue, debug.upvalueid

-- The two versions of the code.

local own_functions = vm.find_of_same_chunk(run.chunk)
local main = codes.read(run.chunk)
local is_data = #main.nested == 0
---@type reload.Code[], table<reload.Code, true>, table<reload.Code, true>
local new_codes, is_new, is_old = {}, {}, {}
-- The names of the variables that a function assigns to: those of the top level, and all.
local assigned_at_top, assigned_anywhere = {}, {}

---@param parent reload.Code
local function list_new_codes(parent)
  for _, code in ipairs(parent.nested) do
    new_codes[#new_codes + 1], is_new[code] = code, true
    for place in next, code.assigned do
      assigned_anywhere[code.names[place]] = true
      if parent == main then assigned_at_top[code.names[place]] = true end
    end
    list_new_codes(code)
  end
end
list_new_codes(main)

---@type table<function, reload.Code>
local old_functions = {}
for f in next, own_functions do
  local code = codes.read(f)
  if not is_new[code] then old_functions[f], is_old[code] = code, true end
end

---@alias reload.Variable { f: function, place: integer }

-- The variables of the top level by name, or false where several have that name.
---@type table<string, reload.Variable|false>, table<string, reload.Variable|false>
local old_variables, new_variables = {}, {}
---@type table<reload.Code, function>
local new_instances = {}
for f in next, own_functions do
  local code = codes.read(f)
  if is_new[code] then new_instances[code] = f end
  local variables = code.parent == main and new_variables or not code.parent and old_variables
  for place, name in ipairs(variables and code.names or {}) do
    local other = variables[name]
    variables[name] = (other == nil or other and upvalue_id(other.f, other.place) == upvalue_id(f, place))
      and { f = f, place = place }
  end
end

-- Finding the pairs.

---@param t table
---@return boolean
local function has_function(t)
  for _, value in next, t do
    if type(value) == "function" then return true end
  end
  return false
end

---@type table<table, true>
local constant_tables = {}

---@param t any
local function mark_constant(t)
  if type(t) ~= "table" or not fresh[t] or constant_tables[t] or rawget(t, "__index") then return end
  if rawequal(t, run.new_value) and not is_data then return end
  constant_tables[t] = true
  for _, value in next, t do mark_constant(value) end
end

---A table of functions, such as `UI`, is no constant however it is spelt.
---@param name any
---@param value any
---@return boolean
local function is_constant(name, value)
  return is_data or type(name) == "string" and name:find("^_*%u[%u%d_]+$") ~= nil
    and not (type(value) == "table" and has_function(value))
end

-- Another module's table is never merged, in either direction.
local other_modules = {}
for name, value in next, loaded do
  if type(value) == "table" and name ~= run.name and not rawequal(value, run.old_value) then
    other_modules[value] = true
  end
end

---@type { old: any, new: any, likeness: number, order: integer }[]
local offers = {}
---@type table<any, table<any, true>>, table<any, integer>
local offered, offer_counts = {}, {}

---@param old function
---@param new function
---@return boolean
local function may_succeed(old, new)
  local real, id = vm.identify(old)
  if not real then return false end
  local code, old_code = codes.known(new), old_functions[real]
  -- What another module has made of our functions, such as a wrapper, must be made the same way.
  if not is_new[code] then return id == select(2, vm.identify(new)) end
  if debug.getinfo(real, "S").source == "=?" then run.fail("it was loaded from stripped bytecode") end
  return old_code ~= nil and (not old_code.parent or code.parent ~= main and code.label == old_code.label)
end

---Notes that `new` lies where `old` did.
---@param name any
---@param old any
---@param new any
local function offer(name, old, new)
  if not fresh[new] or fresh[old] or type(old) ~= type(new) or other_modules[old] or other_modules[new] then return end
  if is_constant(name, new) then mark_constant(new) end
  if type(new) == "table" and run.is_native(old) or type(new) == "function" and not may_succeed(old, new) then
    return
  end
  offered[new] = offered[new] or {}
  if offered[new][old] then return end
  offered[new][old], offer_counts[new] = true, (offer_counts[new] or 0) + 1
  offers[#offers + 1] = { old = old, new = new, likeness = 0, order = #offers }
end

-- The ids of new variables that a function assigns to.
local assigned_ids = {}

---@param new reload.Variable
---@return boolean
local function is_assigned(new)
  local code = codes.read(new.f)
  local names = code.parent == main and assigned_at_top or is_new[code] and assigned_anywhere or {}
  local id = upvalue_id(new.f, new.place)
  assigned_ids[id] = assigned_ids[id] or code.assigned[new.place] or names[code.names[new.place]]
  return assigned_ids[id]
end

---Visits the variables of one name in two functions, and then those of the top level.
---@param old function?
---@param new function?
---@param visit fun(old: reload.Variable, new: reload.Variable)
local function each_variable(old, new, visit)
  if not old then
    for name, variable in next, new_variables do
      if variable and old_variables[name] then visit(old_variables[name], variable) end
    end
    return
  end
  old = vm.identify(old)
  local old_code, code = codes.read(old), codes.read(new)
  for place, name in ipairs(code.names) do
    local old_place = old_code == code and place or old_code.places[name]
    if old_place and upvalue_id(old, old_place) ~= upvalue_id(new, place) then
      visit({ f = old, place = old_place }, { f = new, place = place })
    end
  end
end

---@param old reload.Variable
---@param new reload.Variable
local function offer_variable(old, new)
  local name, value = get_upvalue(new.f, new.place)
  if not is_assigned(new) then offer(name, select(2, get_upvalue(old.f, old.place)), value) end
end

offer(nil, run.old_value, run.new_value)
each_variable(nil, nil, offer_variable)

-- The old tables that the top level can have reached by name, as in `Game.Shop = Game.Shop or {}`.
local named_tables = {}

---@param t any
local function add_named(t)
  if type(t) ~= "table" or named_tables[t] or not run.copies[t] then return end
  named_tables[t] = true
  for word in next, main.words do add_named(run.copies[t][word]) end
end
add_named(run.globals)
add_named(loaded)
add_named(run.old_value)

-- What the top level has overwritten in old tables. Other changes are the effects of its calls.
---@type { t: table, key: any, old: any, new: any }[]
local overwritten = {}
for t, copy in next, run.copies do
  if type(t) == "table" and not rawequal(t, loaded) then
    for key, old in next, copy do
      local new = rawget(t, key)
      if not rawequal(old, new)
        and (main.words[key] and (named_tables[t] or fresh[new]) or fresh[new] and is_new[codes.known(new)]) then
        overwritten[#overwritten + 1] = { t = t, key = key, old = old, new = new }
        offer(key, old, new)
      end
    end
  end
end

-- The list grows as it is read.
for _, pair in ipairs(offers) do
  local old, new = pair.old, pair.new
  if type(new) == "table" then
    for key, value in next, new do
      if rawget(old, key) ~= nil then pair.likeness = pair.likeness + 1 end
      offer(key, rawget(old, key), value)
    end
    offer(nil, get_metatable(old), get_metatable(new))
  else
    each_variable(old, new, offer_variable)
    pair.likeness = codes.likeness(codes.known(old), codes.known(new))
  end
end

-- After `M.state = M.idle` the game may have set `M.state = M.running`, so that the new `idle` lies
-- where two old values did. It chooses after `running`, which has no choice.
table.sort(offers, function(a, b)
  if offer_counts[a.new] ~= offer_counts[b.new] then return offer_counts[a.new] < offer_counts[b.new] end
  if a.likeness ~= b.likeness then return a.likeness > b.likeness end
  return a.order < b.order
end)
local old_of, new_of, pairs_found = {}, {}, {}
for _, pair in ipairs(offers) do
  if not old_of[pair.new] and not new_of[pair.old] then
    old_of[pair.new], new_of[pair.old], pairs_found[#pairs_found + 1] = pair.old, pair.new, pair
  end
end

-- Merging.

-- Sets of the notes for the caller, of the names that kept a value, and of old code that is gone.
local notes, kept_names, removed_codes = {}, {}, {}

---@param value any
---@return boolean removed Whether it is a function of the old top level that has no successor.
local function remove_if_obsolete(value)
  local code = codes.known(value)
  if not is_old[code] or code.parent or code.successor then return false end
  removed_codes[code] = true
  return true
end

---@param name any
---@param old any
---@param new any
---@param takes_new boolean?
---@return any value What a field or a variable is to hold.
local function choose(name, old, new, takes_new)
  if type(new) == "function" and not old_of[new] then
    if is_new[codes.known(new)] then codes.known(new).is_taken = true end
    return new
  end
  local value = old_of[new] or new
  takes_new = takes_new or name == "__index" or name == "__newindex"
  if takes_new or old == nil or type(new) == "function" and not new_of[old] or remove_if_obsolete(old) then
    return value
  end
  if type(name) == "string" and new ~= nil and type(new) ~= "userdata" and not rawequal(old, value) then
    kept_names[name] = true
  end
  return old
end

---@param t table
---@param new table What the top level has left.
local function remove_functions(t, new)
  for key, value in next, t do
    if type(key) == "string" and not main.words[key] and (rawequal(new, t) or rawget(new, key) == nil)
      and remove_if_obsolete(value) then
      rawset(t, key, nil)
    end
  end
end

---@param old table
---@param new table
local function merge_tables(old, new)
  local metatable, old_metatable = get_metatable(new), get_metatable(old)
  metatable = old_of[metatable] or metatable
  if metatable and not rawequal(metatable, old_metatable) then
    -- A class may get another base. An object of another class is one that the game has put here.
    if old_metatable and not has_function(new) then return end
    debug.setmetatable(old, metatable)
  end
  local is_constant_table, length = constant_tables[new], rawlen(new)
  for key, value in next, new do
    local before = rawget(old, key)
    -- The game may have used up the elements of a list.
    local is_used_up = before == nil and math.type(key) == "integer" and key >= 1 and key <= length
      and type(value) ~= "function" and not (type(value) == "table" and has_function(value))
    if is_constant_table and not (type(key) == "table" and fresh[key]) or not is_used_up and not fresh[key] then
      rawset(old, key, choose(key, before, value, is_constant_table or is_constant(key, value)))
    end
  end
  if is_constant_table and length > 0 then
    for i = rawlen(old), length + 1, -1 do rawset(old, i, nil) end
  end
  remove_functions(old, new)
end

-- The old variable for the id of a new one, and the ids of the old ones that have been set.
local joined, is_merged = {}, {}

---Each function keeps its own `_ENV`, which `setfenv` may have changed.
---@param old reload.Variable
---@param new reload.Variable
local function merge_variables(old, new)
  local name, value = get_upvalue(new.f, new.place)
  local old_id, id = upvalue_id(old.f, old.place), upvalue_id(new.f, new.place)
  if name == "_ENV" or is_merged[old_id] then return end
  is_merged[old_id], joined[id] = true, joined[id] or old
  local before = select(2, get_upvalue(old.f, old.place))
  local is_object = type(before) == type(value) and (type(value) == "userdata" or type(value) == "thread")
  if not is_assigned(new) and (not is_object or is_constant(name, value)) then
    debug.setupvalue(old.f, old.place, choose(name, before, value, true))
  end
end

---@param code reload.Code
---@param place integer
---@return reload.Variable? variable Unless the upvalue is a local of a function around the code.
local function find_top_variable(code, place)
  local name = code.names[place]
  while place and code.parent ~= main do code, place = code.parent, code.outer[place] end
  if not place then return nil end
  if new_instances[code] then return { f = new_instances[code], place = place } end
  return new_variables[name] or old_variables[name] or name == "_ENV" and { f = run.chunk, place = 1 } or nil
end

---@param f function An old function.
---@param twin function? The fresh function that it is paired with.
---@return function? replacement With the new code, and the variables of `f`.
local function make_replacement(f, twin)
  local old_code = old_functions[f]
  local code = twin and codes.known(twin) or old_code.successor
  local note = ("the function that was at line %d keeps its old code, since "):format(old_code.line)
  if not code then
    if not removed_codes[old_code] then notes[note .. "it was not found in the new file"] = true end
    return nil
  end
  local replacement = vm.copy(code.sample)
  for place, name in ipairs(code.names) do
    local variable = old_code.places[name] and { f = f, place = old_code.places[name] }
      or twin and { f = twin, place = place } or find_top_variable(code, place)
    if not variable then
      notes[("%sit has not captured '%s'"):format(note, name)] = true
      return nil
    end
    debug.upvaluejoin(replacement, place, variable.f, variable.place)
  end
  return replacement
end

---@param code reload.Code
---@return boolean
local function is_top_level(code)
  if is_new[code] then return code.parent == main end
  for _, name in ipairs(code.names) do
    if name ~= "_ENV" and new_variables[name] == nil then return false end
  end
  return true
end

-- The line of each fresh function that has an old counterpart. Any that outlives the reload has been
-- handed out a second time.
local duplicates = setmetatable({}, { __mode = "k" })

local function replace_code()
  local nameless, twins, replacements = {}, {}, {}
  for code in next, is_old do
    if not (code.parent or code.successor or removed_codes[code]) then nameless[#nameless + 1] = code end
  end
  codes.match_by_likeness(nameless, new_codes, is_top_level)
  for _, code in ipairs(nameless) do
    if new_instances[code.successor] then duplicates[new_instances[code.successor]] = code.successor.line end
  end
  for old, new in next, new_of do
    if is_new[codes.known(new)] then twins[vm.identify(old)], duplicates[new] = new, codes.known(new).line end
  end
  for f in next, old_functions do
    replacements[f] = make_replacement(f, twins[f])
  end
  vm.swap(replacements)
end

---Puts each old value wherever its fresh twin has got to, such as into a registry of classes.
local function retire_twins()
  local holders = vm.find_holders(old_of)
  holders[duplicates] = nil
  -- C++ has the addresses of what lies in the registry's own tables.
  for _, t in next, debug.getregistry() do
    if type(t) == "table" and not rawequal(t, loaded) and not rawequal(t, _ENV) then holders[t] = nil end
  end
  for holder in next, holders do
    if type(holder) == "function" then
      for place = 1, debug.getinfo(holder, "u").nups do
        local old = old_of[select(2, get_upvalue(holder, place)) or false]
        if old then debug.setupvalue(holder, place, old) end
      end
    else
      local moved = {}
      for key, value in next, holder do
        if old_of[value] then rawset(holder, key, old_of[value]) end
        if old_of[key] then moved[#moved + 1] = key end
      end
      for _, key in ipairs(moved) do
        if rawget(holder, old_of[key]) == nil then rawset(holder, old_of[key], rawget(holder, key)) end
        rawset(holder, key, nil)
      end
      if old_of[get_metatable(holder)] then debug.setmetatable(holder, old_of[get_metatable(holder)]) end
    end
  end
  -- C# or a coroutine may still have a twin, which from now on leads to the old table.
  for new, old in next, old_of do
    if type(new) == "table" then
      for key in next, new do
        if type(key) ~= "string" or not key:find("^__") then rawset(new, key, nil) end
      end
      debug.setmetatable(new, { __index = old, __newindex = old })
    end
  end
end

return function()
  for _, pair in ipairs(pairs_found) do
    local old, new = codes.known(pair.old), codes.known(pair.new)
    if is_new[new] and not old.parent then codes.match(old, new) end
  end
  for _, pair in ipairs(pairs_found) do
    if type(pair.new) == "table" then
      merge_tables(pair.old, pair.new)
    else
      each_variable(pair.old, pair.new, merge_variables)
    end
  end
  each_variable(nil, nil, merge_variables)
  for _, field in ipairs(overwritten) do
    local takes_new = is_constant(field.key, field.new) and field.new ~= nil
    rawset(field.t, field.key, choose(field.key, field.old, field.new, takes_new))
  end
  for t in next, named_tables do
    if not rawequal(t, loaded) then remove_functions(t, t) end
  end
  loaded[run.name] = choose(nil, run.old_value, run.new_value, run.new_value ~= nil)

  for f in next, fresh do
    for place = 1, type(f) == "function" and debug.getinfo(f, "u").nups or 0 do
      local old = joined[upvalue_id(f, place) or false]
      if old then debug.upvaluejoin(f, place, old.f, old.place) end
    end
  end
  replace_code()
  retire_twins()
  return notes, kept_names, duplicates
end
