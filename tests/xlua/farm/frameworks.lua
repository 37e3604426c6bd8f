-- Lua fields on C# objects, and the rest of xlua.util.
local check = require("check")
local util = require("xlua.util")
local zmeta = require("zmeta")
local Farm, System = CS.Farm, CS.System
local Cellar, Dairy = Farm.Cellar, Farm.Dairy

local function collect_all()
  for _ = 1, 3 do
    zmeta.collect_cycles()
    check.end_frame()
    collectgarbage()
    Cellar.Collect()
    check.end_frame()
  end
end

check.case("util.state adds fields to one object", function()
  local dairy, fields = Dairy(), { clicks = 1, is_open = false }
  check.same(util.state(dairy, fields), fields)
  dairy.clicks, dairy.Litres = dairy.clicks + 1, 7
  check.results({ 2, 2, false, 7, 6 }, dairy.clicks, fields.clicks, dairy.is_open, dairy.Litres, dairy:Pour(1))
  check.equal(Farm.Barn.Echo(dairy).clicks, 2)
  check.equal(Dairy().clicks, nil)
  dairy.clicks = nil
  check.equal(dairy.clicks, nil)
  dairy.clicks = 5
  check.refused(function() dairy.clacks = 1 end, "no such field")
  for _ = 1, 300 do util.state(dairy, { clicks = 0, level = 3 }) end
  check.results({ 5, 3 }, dairy.clicks, dairy.level)
  check.refused(function() util.state({}, {}) end, "a C# object")
end)

check.case("a cast keeps the state", function()
  local dairy = Dairy()
  local fields = util.state(dairy, { clicks = 1 })
  cast(dairy, typeof(System.Object))
  dairy.clicks = dairy.clicks + 1
  check.results({ 2, true }, fields.clicks, dairy.Litres == nil)
  cast(dairy, typeof(Dairy))
  check.results({ 2, 5 }, dairy.clicks, dairy.Litres)
  check.equal(util.state(dairy, { clicks = 0 }).clicks, 2)
end)

check.case("the state lasts exactly as long as the object", function()
  local count, states = 100, setmetatable({}, { __mode = "k" })
  for i = 1, count do
    local dairy = Dairy()
    states[util.state(dairy, { number = i, owner = dairy })] = true
    Cellar.Store(dairy)
  end
  collect_all()
  for i = 1, count do check.equal(Cellar.Fetch(i - 1).number, i) end
  Cellar.Clear()
  collect_all()
  local left = 0
  for _ in pairs(states) do left = left + 1 end
  -- C#'s collector takes stale words on the stack for references.
  check.at_most(left, 5)
  check.at_most(Cellar.Living, 5)
end)

check.case("a framework may wrap an object's metatable", function()
  local dairy, own, wrapper = Dairy(), {}, {}
  local plain = getmetatable(dairy)
  for key, value in pairs(plain) do wrapper[key] = value end
  function wrapper.__index(self, key) return own[key] or plain.__index(self, key) end
  function wrapper.__newindex(self, key, value)
    local is_set, problem = pcall(plain.__newindex, self, key, value)
    if not is_set then own[key] = assert(problem:sub(-13) == "no such field", problem) and value end
  end
  debug.setmetatable(dairy, wrapper)
  dairy.nickname, dairy.Litres = "top", 8
  check.results({ "top", 16 }, Farm.Barn.Echo(dairy).nickname, dairy.Pints)
  check.equal(own.Litres, nil)
  local super = setmetatable({}, { __index = plain.__index })
  check.equal(super.Pour(dairy, 3), 5)
  check.equal(super.Unknown, nil)
end)

check.case("util.createdelegate", function()
  local dairy, Text = Dairy(), System.Func(System.String, System.String)
  local label = util.createdelegate(Text, dairy, Dairy, "Label", { typeof(System.String) })
  check.equal(label("cream"), "cream of 5")
  check.same(label.Target, dairy)
  check.equal(util.createdelegate(Farm.Weigh, nil, Dairy, "Twice")(4), 8)
  check.refused(function() util.createdelegate(Text, dairy, Dairy, "Lable") end, "no method 'Lable'")
  check.refused(function() util.createdelegate(Text, dairy, Dairy, "Pour") end, "ArgumentException")
end)

check.case("an enum's __bor can be called as a function", function()
  local Chores = Farm.Chores
  check.same(debug.getmetatable(Chores.Feed).__bor(Chores.Feed, Chores.Milk), Chores.Feed | Chores.Milk)
end)

check.case("util.bind and util.move_end", function()
  check.results({ 1, nil, 3 }, util.bind(function(...) return ... end, 1)(nil, 3))
  check.equal(Farm.Barn.Drain(util.cs_generator(function()
    coroutine.yield(1)
    coroutine.yield(util.move_end)
    coroutine.yield(2)
  end)), "1;")
end)

check.case("util.loadpackage, and what a game has added to its own copy", function()
  table.insert(package.searchers, function(name)
    return (name == "whey" or name == "xlua.util") and function() return { skim = name, bind = 1 } end or nil
  end)
  check.equal(util.loadpackage("whey")().skim, "whey")
  check.equal(package.loaded.whey, nil)
  check.equal(util.loadpackage("curds"), nil)
  check.results({ "xlua.util", "function" }, util.skim, type(util.bind))
  table.remove(package.searchers)
end)

check.case("util.print_func_ref_by_csharp", function()
  local handler = load("\nreturn function() end", "@dairy/closing.lua")()
  local lines, plain_print = {}, print
  Dairy.Closed("+", handler)
  rawset(_G, "print", function(line) lines[#lines + 1] = line end)
  util.print_func_ref_by_csharp()
  rawset(_G, "print", plain_print)
  Dairy.Closed("-", handler)
  check.contains(table.concat(lines, " "), "dairy/closing.lua:2")
end)

check.finish()
