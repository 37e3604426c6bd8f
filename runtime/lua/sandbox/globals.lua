-- Leaves a sandbox only the names that are listed here, so whatever zmeta gains is left out.

---@param names string
---@param from? table
---@return table?
local function keep(names, from)
  for key in next, from or {} do
    if not names:find(" " .. key .. " ", 1, true) then from[key] = nil end
  end
  return from
end

-- A script can replace any global, so what runs after this chunk uses only these.
local find, type, error = string.find, type, error
local preload, searchers = package.preload, package.searchers

keep(" zmeta xlua.util ", preload)
for name, names in pairs({
  zmeta = " await is_null use_extensions ",
  ["xlua.util"] = " async_to_sync bind coroutine_call ",
}) do
  local module = preload[name] and setmetatable(keep(names, preload[name]()), nil)
  preload[name] = module and function() return module end
end

-- The last three search for files. The host's loader comes before them.
for _ = 1, 3 do table.remove(searchers) end
local loader = searchers[2]
searchers[2] = loader and function(name)
  if find(name, "^[./]") or find(name, "[./][./]") or find(name, "[^%w_./ \128-\255-]") then
    return "a sandbox has no module of such a name"
  end
  return loader(name)
end

keep(" clock date difftime time ", os)
keep(" get_generic_method import_type ", xlua)
if zlua then
  -- These two would leave C# a copy of a string or table, which the memory limit does not see.
  for name, position in pairs({ box = 2, cast = 1 }) do
    local convert = zlua[name]
    zlua[name] = function(first, second)
      local kind = type(position == 1 and first or position == 2 and second)
      if kind == "string" or kind == "table" then error("zlua: " .. name .. ": a sandbox takes no " .. kind, 0) end
      return convert(first, second)
    end
  end
  keep(" await box cast each get_opaquevalue get_type_from_name is_null make_generic_method make_generic_type \z
    make_szarray_type set_opaquevalue to_delegate to_table typeof types unbox use_extensions ", zlua)
end
rawset(string, "dump", nil)

local LIBRARIES = " _G CS coroutine math os string table utf8 "
keep(LIBRARIES, package.loaded)
keep(LIBRARIES .. "_VERSION assert collectgarbage error getmetatable ipairs load next pairs pcall print rawequal \z
  rawget rawlen rawset require select setmetatable tonumber tostring type xpcall \z
  CSharp zlua cast typeof uint64 xlua ", _G)
