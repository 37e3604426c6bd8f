-- The code of a module's functions, and which new code succeeds which old code. One piece of code
-- serves all the closures that were made of it.

---@class reload.Vm
---@field identify fun(value: any): function?, lightuserdata? The Lua function behind any forwarders, and its code's id.
---@field describe fun(f: function): string, any[], table<integer, true>, table<integer, integer>, function[], string[]
---@field copy fun(f: function): function A function of the same code, whose upvalues hold nil.
---@field find_newer fun(marker: table): table<table|function, true> Those made, or given a finalizer, since.
---@field find_of_same_chunk fun(chunk: function): table<function, true> The functions with its chunk name.
---@field find_holders fun(set: table): table<table|function, true> The tables and functions that refer to a key.
---@field swap fun(new_by_old: table<function, function>) Gives each key the code and upvalues of its value.

---@class reload.Code
---@field sample function
---@field line integer
---@field parameter_count integer
---@field text string The same for two pieces of code that do the same.
---@field words table<any, true> Its constants, and the names of its upvalues.
---@field names string[] Of its upvalues.
---@field places table<string, integer> The inverse of `names`.
---@field assigned table<integer, true> The upvalues that it, or a function inside it, assigns to.
---@field outer table<integer, integer> For an upvalue that is also its parent's, the place there.
---@field nested reload.Code[]
---@field parent reload.Code? Unknown for old code unless a function of the parent is still alive.
---@field label string? What leads up to it on its first line. It is known if the parent is.
---@field successor reload.Code?
---@field is_taken boolean? Whether new code has a predecessor, or is known to have none.

---@type reload.Vm, debuglib
local vm, debug = ...

local codes = {}

---@type table<lightuserdata, reload.Code>
local by_id = {}

---@param value any
---@return reload.Code? code Nil unless the value is a Lua function whose code has been read.
function codes.known(value) return by_id[select(2, vm.identify(value)) or false] end

---@param f function A Lua function that is no forwarder.
---@return reload.Code
function codes.read(f)
  local id = select(2, vm.identify(f))
  if by_id[id] then return by_id[id] end
  local text, constants, assigned, outer, nested, labels = vm.describe(f)
  local about, parts, words, names, places = debug.getinfo(f, "Su"), { text }, {}, {}, {}
  local code = {
    sample = vm.copy(f), line = about.linedefined, parameter_count = about.nparams,
    words = words, names = names, places = places, assigned = assigned, outer = outer, nested = nested,
  }
  by_id[id] = code
  for i, constant in ipairs(constants) do
    parts[i + 1], words[constant] = ("%q"):format(constant), true
  end
  for i = 1, about.nups do
    local name = debug.getupvalue(f, i)
    if name then names[i], places[name], words[name], parts[#parts + 1] = name, i, true, name end
  end
  for i, sample in ipairs(nested) do
    local inner = codes.read(sample)
    nested[i], inner.parent, inner.label, parts[#parts + 1] = inner, code, labels[i], inner.text
    for place in next, inner.assigned do
      if inner.outer[place] then assigned[inner.outer[place]] = true end
    end
  end
  code.text = table.concat(parts, " ")
  return code
end

---@param old reload.Code
---@param new reload.Code
---@return number likeness 2 for the same code, and otherwise the share of words that both have.
function codes.likeness(old, new)
  if old.text == new.text then return 2 end
  local shared, all = 1, 1
  for word in next, old.words do
    all, shared = all + 1, shared + (new.words[word] and 1 or 0)
  end
  for word in next, new.words do all = all + (old.words[word] and 0 or 1) end
  return shared / all
end

---@param list reload.Code[]
---@param key_of fun(code: reload.Code): any
---@return table<any, reload.Code[]> groups Of the code that is not matched yet.
local function group(list, key_of)
  local groups = {}
  for _, code in ipairs(list) do
    if not (code.successor or code.is_taken) then
      local key = key_of(code)
      groups[key] = groups[key] or {}
      table.insert(groups[key], code)
    end
  end
  return groups
end

-- The ways to recognize a nested function, the surest first.
local KEYS = {
  function(code) return code.label .. "\0" .. code.text end,
  function(code) return code.label end,
  function(code) return code.text end,
}

---Makes `new` the successor of `old`, and does the same for the functions inside them. Several with
---one key are matched in their order, but only if there are as many as before.
---@param old reload.Code
---@param new reload.Code
function codes.match(old, new)
  if old.successor then return end
  old.successor, new.is_taken = new, true
  for _, key_of in ipairs(KEYS) do
    local groups = group(new.nested, key_of)
    for key, olds in next, group(old.nested, key_of) do
      if #olds == #(groups[key] or "") then
        for i, inner in ipairs(olds) do codes.match(inner, groups[key][i]) end
      end
    end
  end
end

---Matches old code that no name leads to, such as a handler that the top level subscribed.
---@param olds reload.Code[]
---@param news reload.Code[]
---@param is_top_level fun(code: reload.Code): boolean
function codes.match_by_likeness(olds, news, is_top_level)
  local offers = {}
  for _, old in ipairs(olds) do
    for _, new in ipairs(news) do
      local likeness = new.is_taken and 0 or codes.likeness(old, new)
      if likeness >= 0.5 then offers[#offers + 1] = { old = old, new = new, likeness = likeness } end
    end
  end
  table.sort(offers, function(a, b)
    if a.likeness ~= b.likeness then return a.likeness > b.likeness end
    if a.old.line ~= b.old.line then return a.old.line < b.old.line end
    return a.new.line < b.new.line
  end)
  for _, offer in ipairs(offers) do
    if not offer.new.is_taken then codes.match(offer.old, offer.new) end
  end
  -- If just one is left on each side, it has been rewritten.
  local old, new = group(olds, is_top_level)[true], group(news, is_top_level)[true]
  if old and new and #old == 1 and #new == 1 and old[1].parameter_count == new[1].parameter_count then
    codes.match(old[1], new[1])
  end
end

return codes
