-- What a sandbox has of Lua's libraries and of zmeta's.
-- luacheck: read globals harness
local check = require("check")
local sandboxes = require("sandboxes")
local case = sandboxes.case

local NAMES = [[
  local function names(t)
    local list = {}
    for name in next, t do list[#list + 1] = name end
    table.sort(list)
    return table.concat(list, " ")
  end
]]

case("it has no files, processes or debug", {}, function(mod)
  mod:run(NAMES .. [[
    for name in ("io debug package dofile loadfile warn getfenv setfenv base"):gmatch("%S+") do
      assert(_G[name] == nil, name)
      assert(not pcall(require, name), name)
    end
    assert(names(os) == "clock date difftime time" and require("os") == os)
    assert(string.dump == nil and ("").dump == nil)]])
end)

case("zmeta's libraries have only what is listed as safe", {}, function(mod, dialect)
  -- A module that is trimmed as it is first required could be trimmed with a script's own `next`.
  mod:run(NAMES .. [[
    local real = next
    next = function() end
    local zmeta = require("zmeta")
    next = real
    assert(names(zmeta) == "await is_null use_extensions", names(zmeta))]])
  mod:run(NAMES .. (dialect == "xlua" and [[
    assert(names(xlua) == "get_generic_method import_type")
    local util = require("xlua.util")
    assert(names(util) == "async_to_sync bind coroutine_call" and not getmetatable(util))
    assert(select(2, pcall(util.coroutine_call(error), "mine")) == "mine")]] or [[
    assert(names(zlua) == "await box cast each get_opaquevalue get_type_from_name is_null make_generic_method \z
      make_generic_type make_szarray_type set_opaquevalue to_delegate to_table typeof types unbox use_extensions")]]))
end)

local bytecode = string.dump(load("escaped = true"))

case("it takes no bytecode", { modules = { compiled = bytecode, plain = "return 5" } }, function(mod)
  mod:refuses(bytecode, "attempt to load a binary chunk")
  mod:refuses("require('compiled')", "attempt to load a binary chunk")
  mod:refuses(("assert(load(%q, 'name', 'b'))()"):format(bytecode), "attempt to load a binary chunk")
  mod:refuses("load(function() end)", "string expected")
  mod:run([[
    assert(not escaped and require("plain") == 5)
    assert(load("return Gate")() == Gate and load("return x", "name", nil, { x = 1 })() == 1)]])
end)

local PATHS = { "../save", "/save", ".save", "a/../save", "a..save", "c:save", "a\\save" }
local modules = { ["ui.menu"] = "return 1", ["ui/é x-1"] = "return 2" }
for _, name in ipairs(PATHS) do
  modules[name] = "return 3"
end

case("the loader is not asked for a name that leaves its folder", { modules = modules }, function(mod)
  for _, name in ipairs(PATHS) do
    mod:refuses(("require(%q)"):format(name), "a sandbox has no module of such a name")
  end
  mod:run("assert(require('ui.menu') == 1 and require('ui/é x-1') == 2)")
end)

case("require searches no folder, and opens no native module", {}, function(mod)
  check.contains(harness.add_module(mod.state), "a sandbox has no native modules")
  mod:run([[
    for _, name in ipairs({ "native", "tests.conformance.check" }) do
      local found, message = pcall(require, name)
      assert(not found and not message:find("no file"), message)
    end]])
end)

case("zmeta's metatables are hidden, and a script's own are not", { allow = "Mods.Open.*" }, function(mod)
  mod:run([[
    for _, value in ipairs({ Shop, Shop(), CSharp or CS, CSharp and CSharp.Mods or CS.Mods,
        (select(2, pairs(Gate.Numbers()))) }) do
      assert(getmetatable(value) == false)
    end
    assert(not Shop.__instance_mt and not open("Point").__byval_instance_mt and not Shop.__klass)
    local own = {}
    assert(getmetatable(setmetatable({}, own)) == own and getmetatable("").__index == string)]])
end)

case("a script cannot have a finalizer, or steer the collector", {}, function(mod)
  mod:refuses("setmetatable({}, { __gc = print })", "a sandbox has no __gc")
  mod:refuses("setmetatable({}, { __gc = false })", "a sandbox has no __gc")
  mod:refuses("collectgarbage('stop')", "invalid option")
  mod:run([[
    local late = {}
    setmetatable({}, late)
    late.__gc = function() finalized = true end
    collectgarbage()
    assert(not finalized and collectgarbage("count") > 0)]])
end)

-- The same code runs here, where the functions are Lua's own.
local SAMPLES = [==[
  local results = {}
  local function note(...)
    for i = 1, select("#", ...) do
      results[#results + 1] = tostring((select(i, ...))):gsub("^[^:]*:%d+: ", "")
    end
  end
  local function all(...)
    local count = 0
    for first, second in string.gmatch(...) do
      note(first, second)
      count = count + 1
    end
    return count
  end
  local parts = { "a", "b", ".", "%a", "%d", "[ab]", "[^a]", "[]]", "[a-c]", "*", "+", "-", "?", "(", ")", "()",
    "^", "$", "%1", "%b()", "%f[a]", "%", "[", "%b" }
  local texts = { "", "a", "aab", "ab(a)1]", "bbb^a$" }
  math.randomseed(7)
  for _ = 1, 1500 do
    local pattern, text, start = "", texts[math.random(#texts)], math.random(-9, 9)
    for _ = 1, math.random(0, 5) do pattern = pattern .. parts[math.random(#parts)] end
    note(pcall(string.find, text, pattern, start, start % 3 == 0))
    note(pcall(string.match, text, pattern, start))
    note(pcall(string.gsub, text, pattern, "<%0>", start))
    note(pcall(all, text, pattern, start))
  end
  local list = { 3, 1, 2 }
  table.sort(list)
  table.insert(list, 1, 9)
  table.insert(list, 8)
  note(table.remove(list, 2), table.remove(list), table.concat(table.move(list, 1, 2, 3), ","))
  table.sort(list, function(a, b) return a > b end)
  note(("ab"):rep(2, "-"), table.unpack(list))
  return table.concat(results, "|")
]==]

case("the checked functions give what Lua's own do", { modules = { samples = SAMPLES } }, function(mod)
  mod:run(("assert(require('samples') == %q)"):format(load(SAMPLES, "=samples")()))
end)

check.finish()
