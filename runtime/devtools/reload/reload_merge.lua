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
local is_data_file = #main.nested == 0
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

---@param t table
---@return boolean
local function is_object(t)
  local seen, metatable = {}, get_metatable(t)
  while metatable and not seen[metatable] do
    local index = rawget(metatable, "__index")
    if rawget(metatable, "__gc") or type(index) == "function" then return true end
    if type(index) ~= "table" then return false end
    if has_function(index) then return true end
    seen[metatable], metatable = true, get_metatable(index)
  end
  return false
end

---@param t table
---@return any contents The table behind `t`, if that is a read-only view.
local function behind(t) return get_metatable(t) and rawget(get_metatable(t), "__index") end

---An empty table is there for the game to fill.
---@param t table
---@return boolean
local function may_be_data(t) return not has_function(t) and not is_object(t) and (next(t) or behind(t)) ~= nil end

---@type table<table, true>
local data_tables = {}

---@param t any
local function mark_data(t)
  if type(t) ~= "table" or not fresh[t] or data_tables[t] or rawget(t, "__index") or is_object(t) then return end
  if rawequal(t, run.new_value) and not is_data_file then return end
  data_tables[t] = true
  for _, value in next, t do mark_data(value) end
  mark_data(behind(t))
end

---@param name any
---@param value any
---@param holder table? The table of which it is a field.
---@return boolean
local function is_constant(name, value, holder)
  if type(name) ~= "string" or not name:find("^_*%u[%u%d_]+$") then return false end
  return type(value) ~= "table" or may_be_data(value) and (is_data_file or not rawequal(holder, run.globals))
end

-- The tables of other modules, which are never merged; what their fields and the globals lead to;
-- and the fields of those that have no function.
local other_modules, held_elsewhere, other_data = {}, {}, {}
do
  local queue = {}
  local function reach(value)
    local kind = type(value)
    if kind ~= "table" and kind ~= "function" or held_elsewhere[value] or rawequal(value, run.old_value) then return end
    if fresh[value] then return end
    held_elsewhere[value] = true
    if kind == "table" and run.copies[value] then queue[#queue + 1] = value end
  end
  for name, module in next, loaded do
    if type(module) == "table" and name ~= run.name and not rawequal(module, run.old_value) then
      other_modules[module] = true
      reach(module)
      for _, value in next, has_function(module) and {} or module do
        if type(value) == "table" then other_data[value] = true end
      end
    end
  end
  for _, t in ipairs(queue) do
    for _, value in next, t do reach(value) end
    reach(get_metatable(t))
  end
end

---@param row any
---@param test (fun(f: function): boolean?)?
---@return boolean found Whether the row is, or has, a function that passes the test.
local function any_function(row, test)
  for _, value in next, type(row) == "table" and row or { row } do
    if type(value) == "function" and (not test or test(value)) then return true end
  end
  return false
end

---@param f function
---@return boolean
local function is_old_code(f) return is_old[codes.known(f)] == true end

---@param f any
---@return boolean
local function is_of_old_top_level(f) return is_old_code(f) and not codes.known(f).parent end

---Nothing records who made a table, so one that is held elsewhere is judged by what it has.
---@param old table
---@param new table
---@param is_named_data boolean
---@return boolean
local function may_be_borrowed(old, new, is_named_data)
  if not held_elsewhere[old] or any_function(old, is_old_code) then return false end
  if data_tables[new] then return is_named_data or other_data[old] == true end
  -- A class library gives both versions of a class the same functions.
  for key, value in next, old do
    local id = select(2, vm.identify(value))
    if id and id == select(2, vm.identify(rawget(new, key))) then return false end
  end
  return has_function(old) and any_function(new, function(f) return is_new[codes.known(f)] end)
end

---@param row any
---@return string|number|nil
local function name_of_row(row)
  local name = type(row) == "table" and (rawget(row, "id") or rawget(row, "name"))
  return (type(name) == "string" or math.type(name) == "integer") and name or nil
end

---@param row any
---@param depth integer How many levels of tables to look into.
---@return string text The same for two rows with the same contents.
local function text_of_row(row, depth)
  local kind = type(row)
  if kind == "function" then return codes.known(row) and codes.known(row).text or kind end
  if kind == "userdata" or kind == "thread" or kind == "table" and depth == 0 then return kind end
  if kind ~= "table" then return ("%q"):format(row) end
  local parts = {}
  for key, value in next, row do parts[#parts + 1] = text_of_row(key, 0) .. text_of_row(value, depth - 1) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

---Matches the rows of two lists of tables or functions, so that an insertion never mixes two rows.
---@param old table
---@param new table
---@return table<integer, integer>? old_places By the new place. Nil if `new` is no such list.
local function match_rows(old, new)
  if rawlen(new) == 0 then return nil end
  for i = 1, rawlen(new) do
    if type(rawget(new, i)) ~= "table" and type(rawget(new, i)) ~= "function" then return nil end
  end
  local old_places, is_matched = {}, {}
  local function match_by(key_of, needs_as_many)
    local olds, news = {}, {}
    local function add(groups, key, place)
      if key == nil then return end
      groups[key] = groups[key] or {}
      table.insert(groups[key], place)
    end
    for i = 1, rawlen(old) do
      if not is_matched[i] then add(olds, key_of(rawget(old, i)), i) end
    end
    for i = 1, rawlen(new) do
      if not old_places[i] then add(news, key_of(rawget(new, i)), i) end
    end
    for key, places in next, news do
      local candidates = olds[key] or {}
      for i = 1, needs_as_many and #candidates ~= #places and 0 or math.min(#places, #candidates) do
        old_places[places[i]], is_matched[candidates[i]] = candidates[i], true
      end
    end
  end
  match_by(function(row) return row == row and row or nil end)
  match_by(name_of_row)
  match_by(function(row) return text_of_row(row, 2) end)
  match_by(function(row) return not name_of_row(row) or nil end, true)
  -- The game may have added rows of its own.
  match_by(function(row)
    return not name_of_row(row) and (fresh[row] or any_function(row, is_of_old_top_level)) or nil
  end, true)
  return old_places
end

-- Sets of names for the notes: of what has kept a value, has lost one, and is held elsewhere.
local kept_names, reset_names, shared_names = {}, {}, {}

---@alias reload.Pair { name: string, old: any, new: any, likeness: number, order: integer, rows: integer[]? }

---@type reload.Pair[], { old: function, new: function }[]
local offers, possible_wrappers = {}, {}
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
---@param name string What the notes call it.
---@param old any
---@param new any
---@param is_named_constant boolean?
local function offer(name, old, new, is_named_constant)
  if not fresh[new] or fresh[old] or type(old) ~= type(new) or other_modules[old] or other_modules[new] then return end
  if type(new) == "table" then
    if is_named_constant then mark_data(new) end
    if run.is_native(old) then return end
    if may_be_borrowed(old, new, is_named_constant) then
      shared_names[name] = true
      return
    end
  elseif not may_succeed(old, new) then
    possible_wrappers[#possible_wrappers + 1] = { old = old, new = new }
    return
  end
  offered[new] = offered[new] or {}
  if offered[new][old] then return end
  offered[new][old], offer_counts[new] = true, (offer_counts[new] or 0) + 1
  offers[#offers + 1] = { name = name, old = old, new = new, likeness = 0, order = #offers }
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
  if is_assigned(new) then return end
  offer(name, select(2, get_upvalue(old.f, old.place)), value, is_constant(name, value))
end

offer(run.name, run.old_value, run.new_value,
  is_data_file and type(run.new_value) == "table" and may_be_data(run.new_value))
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
      local is_changed = not rawequal(old, new) and old == old
      local is_named = named_tables[t] and type(key) == "string"
      if is_changed and (main.words[key] and (named_tables[t] or fresh[new])
        or fresh[new] and (is_named or is_new[codes.known(new)])) then
        overwritten[#overwritten + 1] = { t = t, key = key, old = old, new = new }
        offer(type(key) == "string" and key or run.name, old, new, is_constant(key, new, t))
      elseif is_changed and is_named and rawequal(t, run.globals) then
        reset_names[key] = true
      end
    end
  end
end

---@param list table
---@param key any
---@return boolean
local function is_element(list, key) return math.type(key) == "integer" and key >= 1 and key <= rawlen(list) end

-- The list grows as it is read.
for _, pair in ipairs(offers) do
  local old, new = pair.old, pair.new
  if type(new) == "table" then
    pair.rows = match_rows(old, new)
    for key, value in next, new do
      local before = rawget(old, key)
      if pair.rows and is_element(new, key) then before = pair.rows[key] and rawget(old, pair.rows[key]) end
      if before ~= nil then pair.likeness = pair.likeness + 1 end
      offer(type(key) == "string" and key or pair.name, before, value, is_constant(key, value))
    end
    offer(pair.name, get_metatable(old), get_metatable(new))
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

---@param f any
---@param seen table<function, true>
---@return function? wrapped An unpaired function of the old top level that another module's `f` wraps.
local function find_wrapped(f, seen)
  f = vm.identify(f)
  if not f or seen[f] or old_functions[f] then return nil end
  seen[f] = true
  for place = 1, debug.getinfo(f, "u").nups do
    local value = select(2, get_upvalue(f, place))
    local found = is_of_old_top_level(value) and not new_of[value] and value or find_wrapped(value, seen)
    if found then return found end
  end
end

for _, pair in ipairs(possible_wrappers) do
  local old = is_new[codes.known(pair.new)] and not old_of[pair.new] and find_wrapped(pair.old, {})
  if old then
    old_of[pair.new], new_of[old], pairs_found[#pairs_found + 1] = old, pair.new, { old = old, new = pair.new }
  end
end

-- Merging.

-- Sets of the notes for the caller, and of old code that is gone.
local notes, removed_codes = {}, {}

---@param value any
---@return boolean removed Whether it is a function of the old top level that has no successor.
local function remove_if_obsolete(value)
  local code = codes.known(value)
  if not is_old[code] or code.parent or code.successor then return false end
  removed_codes[code] = true
  return true
end

---Whether the game, and not the old file, has put `old` where the file now puts the function `new`.
---A file may well name another module's function, as a class does that inherits by copying.
---@param old any
---@param new function
---@return boolean
local function is_set_by_game(old, new)
  if type(old) ~= "function" then return false end
  if new_of[old] and old_of[new] then return true end
  local code = codes.known(new)
  if fresh[new] and not (is_new[code] and code.parent == main) then return false end
  if is_old_code(old) then return not is_of_old_top_level(old) end
  return vm.identify(old) ~= nil and not held_elsewhere[old]
end

---@param name string? What the notes call it.
---@param old any
---@param new any
---@param takes_new boolean?
---@return any value What a field or a variable is to hold.
local function choose(name, old, new, takes_new)
  local value = old_of[new] or new
  if type(new) == "function" and not old_of[new] and is_new[codes.known(new)] then codes.known(new).is_taken = true end
  if takes_new or name == "__index" or name == "__newindex" or old == nil or rawequal(old, value) then return value end
  if type(new) == "function" and not is_set_by_game(old, new) then
    if name and not is_of_old_top_level(old) then reset_names[name] = true end
    return value
  end
  if remove_if_obsolete(old) then return value end
  if name and new ~= nil and type(new) ~= "userdata" then kept_names[name] = true end
  return old
end

---`UI = false` only reserves a name for an object.
---@param key any
---@param old any
---@param new any
---@param holder table
---@return boolean
local function follows_file(key, old, new, holder)
  return is_constant(key, new, holder) and (new or new == false and type(old) == "boolean") and true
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

---@param pair reload.Pair
local function merge_data(pair)
  local old, new = pair.old, pair.new
  local function set(key, value)
    local before = rawget(old, key)
    if before ~= nil and not rawequal(before, value) and type(value) ~= "userdata" then
      reset_names[type(key) == "string" and key or pair.name] = true
    end
    rawset(old, key, value)
  end
  for key in next, old do
    if rawget(new, new_of[key] or key) == nil then set(key, nil) end
  end
  for key, value in next, new do set(old_of[key] or key, choose(nil, nil, value, true)) end
end

---A list with functions gets the file's rows, and then those that the game has added. Any other is state.
---@param pair reload.Pair
local function merge_rows(pair)
  local old, new, rows, is_matched = pair.old, pair.new, {}, {}
  local has_code, is_same = false, rawlen(old) == rawlen(new)
  for i = 1, rawlen(new) do
    has_code = has_code or any_function(rawget(new, i))
    is_same = is_same and pair.rows[i] == i
  end
  if not has_code then
    if not is_same then kept_names[pair.name] = true end
    return
  end
  for i = 1, rawlen(new) do
    local place = pair.rows[i]
    rows[i], is_matched[place or 0] = choose(pair.name, place and rawget(old, place), rawget(new, i)), true
  end
  local length = rawlen(old)
  for i = 1, length do
    local row = rawget(old, i)
    if not is_matched[i] and row ~= nil and not any_function(row, remove_if_obsolete) then
      rows[#rows + 1], kept_names[pair.name] = row, true
    end
  end
  for i = 1, math.max(length, #rows) do rawset(old, i, rows[i]) end
end

---@param pair reload.Pair
local function merge_tables(pair)
  local old, new = pair.old, pair.new
  local metatable, old_metatable = get_metatable(new), get_metatable(old)
  metatable = old_of[metatable] or metatable
  if metatable and not rawequal(metatable, old_metatable) then
    -- A class may get another base. An object of another class is one that the game has put here.
    if old_metatable and not has_function(new) then return end
    debug.setmetatable(old, metatable)
  end
  if data_tables[new] then return merge_data(pair) end
  if pair.rows then
    merge_rows(pair)
  elseif rawlen(new) > 0 and rawlen(new) ~= rawlen(old) then
    kept_names[pair.name] = true
  end
  for key, value in next, new do
    local before = rawget(old, key)
    -- The game may have used up the elements of a list.
    local is_left = is_element(new, key)
      and (pair.rows or before == nil and not any_function(value))
    if not is_left and not fresh[key] then
      local name = type(key) == "string" and key or pair.name
      rawset(old, key, choose(name, before, value, follows_file(key, before, value, old)))
    end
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
  local is_handle = type(before) == type(value) and (type(value) == "userdata" or type(value) == "thread")
  if not is_assigned(new) and (not is_handle or is_constant(name, value)) then
    value = choose(name, before, value, true)
    if run.copies[before] and type(before) == "table" and not rawequal(before, value) and not shared_names[name] then
      reset_names[name] = true
    end
    debug.setupvalue(old.f, old.place, value)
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
      merge_tables(pair)
    else
      each_variable(pair.old, pair.new, merge_variables)
    end
  end
  each_variable(nil, nil, merge_variables)
  for _, field in ipairs(overwritten) do
    local name = type(field.key) == "string" and field.key or nil
    rawset(field.t, field.key, choose(name, field.old, field.new, follows_file(name, field.old, field.new, field.t)))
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
  return notes, {
    ["these fields keep values that differ from the file's"] = kept_names,
    ["these fields have lost their values to the file's"] = reset_names,
    ["these tables are left as they were, since another module holds them"] = shared_names,
  }, duplicates
end
