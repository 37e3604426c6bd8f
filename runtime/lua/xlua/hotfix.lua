-- `xlua.hotfix`, `util.hotfix_ex` and `base`. XLua.Woven.Slot finds what the weaver has added.
local import_type, private_accessible, typeof = xlua.import_type, xlua.private_accessible, typeof
local Woven = CS.XLua.Woven
local Slot, Fix = Woven.Slot, Woven.Fix
local deferred = Woven.DeferredFixes()

local hotfix = {}

---@param format string
---@param ... any
local function fail(format, ...) error("zlua: " .. format:format(...), 0) end

---By System.Type, and then by the method's name. It is collected only as the state closes, and
---then removes the fixes, as LuaState.Dispose does where C# has opened the state.
---@type table<userdata, table<string, userdata>>
local slots = setmetatable({}, {
  __gc = function(all)
    for _, by_name in next, all do
      for _, slot in next, by_name do slot:Set(nil) end
    end
  end,
})

---@param class table|userdata|string
---@return userdata class A System.Type.
local function type_of(class)
  if type(class) == "string" then
    return typeof(import_type(class) or fail("xlua.hotfix: there is no type %s in the plans", class))
  end
  return typeof(class) or fail("xlua.hotfix: expected a type, got a %s. Is its name misspelt?", type(class))
end

---@param class userdata
---@param name any
---@param fix any
---@return userdata slot
local function slot_for(class, name, fix)
  if fix and type(fix) ~= "function" then fail("xlua.hotfix: expected a function, got a %s", type(fix)) end
  local known = slots[class] and slots[class][name]
  if known then return known end

  if type(name) ~= "string" then fail("xlua.hotfix: expected a method's name, got a %s", type(name)) end
  local refusal = Slot.Refusal(class, name)
  if refusal then fail("xlua.hotfix: %s", refusal) end
  private_accessible(class)
  slots[class] = slots[class] or {}
  slots[class][name] = Slot(class, name, deferred)
  return slots[class][name]
end

---@param class table|userdata|string
---@param name string|table<string, function|false> A method's name, or several with their fixes.
---@param fix? function|false
function hotfix.hotfix(class, name, fix)
  class = type_of(class)
  if type(name) ~= "table" then
    slot_for(class, name, fix):Set(fix or nil)
    return
  end
  -- Half of a patch could be worse than none, so every name is checked first.
  local checked = {}
  for method, each in pairs(name) do checked[slot_for(class, method, each)] = each end
  for slot, each in next, checked do slot:Set(each or nil) end
end

---@param class table|userdata|string
---@param name string
---@param fix function
function hotfix.hotfix_ex(class, name, fix)
  if not fix then fail("util.hotfix_ex: expected a function, got %s", tostring(fix)) end
  local applied
  local resumption = setmetatable({}, { __close = function() applied.IsSuspended = false end })
  applied = slot_for(type_of(class), name, fix):Set(function(...)
    local _ <close> = resumption
    applied.IsSuspended = true
    return fix(...)
  end)
end

-- What `base` gives is { object, its class, the prefix of that class's calls of its base }.
local base_metatable = {}

---@param view table
---@param name string
---@param accessor "get_"|"set_"
---@return function
local function base_accessor(view, name, accessor)
  return view[1][view[3] .. accessor .. name] or
         fail("base: %s does not override '%s', or that is generic or abstract", tostring(view[2]), name)
end

function base_metatable.__index(view, name)
  local object = view[1]
  local method = object[view[3] .. name]
  if method then
    return function(_, ...) return method(object, ...) end
  end
  return base_accessor(view, name, "get_")(object)
end

function base_metatable.__newindex(view, name, value) base_accessor(view, name, "set_")(view[1], value) end

---@type table<userdata, string>
local prefixes = {}

---@param object userdata
---@return table view
function hotfix.base(object)
  local class = Fix.ClassFor(object) or fail("base: expected an object of a [Hotfix] class, got %s", tostring(object))
  if not prefixes[class] then
    private_accessible(class)
    prefixes[class] = Slot.BaseCallsOf(class)
  end
  return setmetatable({ object, class, prefixes[class] }, base_metatable)
end

function hotfix.tick() deferred:Run() end

return hotfix
