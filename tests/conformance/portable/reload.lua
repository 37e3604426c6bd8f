-- zmeta.reload, by the rules of docs/reload.md. It runs in both dialects.
-- luacheck: globals Foo Seen Bus Registry GM UI
local check = require("check")
local zmeta = require("zmeta")
check.needs(not check.on_web, "the web cannot reload")

local sources, count = {}, 0
table.insert(package.searchers, 1, function(name)
  local source = sources[name]
  return source and assert(load(source, "@" .. name))
end)

-- Returns the module's value, a function that edits and reloads it, and its name. An edit is a whole
-- new source, or pairs of a text and its replacement.
local function module(source)
  count = count + 1
  local name = "reloaded" .. count
  sources[name] = source
  local function edit(...)
    local texts = { ... }
    local new = #texts == 1 and texts[1] or sources[name]
    for i = 1, #texts - 1, 2 do
      local first, last = assert(new:find(texts[i], 1, true))
      new = new:sub(1, first - 1) .. texts[i + 1] .. new:sub(last + 1)
    end
    sources[name] = new
    local value, notes = zmeta.reload(name)
    check.same(value, package.loaded[name])
    return table.concat(notes, "\n")
  end
  return require(name), edit, name
end

check.case("functions change, while the table, the functions and the state stay", function()
  local M, edit, name = module([[
    local M, count, SPEED, log = { hits = 0 }, 0, 5, {}
    local function step() return SPEED end
    function M.run() count, M.hits, log[#log + 1] = count + step(), M.hits + 1, "ran" return count, #log end
    return M]])
  local run = M.run
  check.results({ 5, 1 }, run())
  check.contains(edit("0, 5", "0, 7", "return SPEED", "return SPEED * 10"), "keep values that differ", "hits")
  check.same(require(name), M)
  check.same(M.run, run)
  check.results({ 75, 2 }, run())
  check.equal(M.hits, 2)
end)

check.case("functions and locals come and go", function()
  local M, edit = module([[
    local M, n = {}, 0
    function M.add() n = n + 1 return n end
    function M.plain() return 1 end
    function M.gone() return "gone" end
    return M]])
  local add, plain, gone = M.add, M.plain, M.gone
  add()
  check.equal(edit([[
    local M, n, extra = { limit = 3 }, 0, 100
    local is_even, is_odd
    function is_even(i) return i == 0 or is_odd(i - 1) end
    function is_odd(i) return i ~= 0 and is_even(i - 1) end
    function M.add() n, extra = n + 1, extra + 1 return n end
    function M.plain(...) return n, extra, is_even(...), select("#", ...) end
    function M.peek() return n end
    return M]]), "")
  check.equal(add(), 2)
  check.results({ 2, 101, true, 3 }, plain(4, nil, nil))
  check.results({ 2, 3 }, M.peek(), M.limit)
  check.results({ "gone" }, gone())
  check.equal(M.gone, nil)
  edit("i == 0 or", "i == 0 and 'yes' or")
  check.results({ 2, 101, "yes", 1 }, plain(2))
  edit("return n, extra, is_even(...), select(\"#\", ...)", "return 0")
  check.results({ 0 }, plain())
end)

check.case("objects follow their class, and so do the closures that they made", function()
  local Panel, edit = module([[
    local Panel = {}
    Panel.__index = Panel
    local BONUS = 1
    function Panel.new(title)
      local self = setmetatable({ clicks = 0, on = {} }, Panel)
      local function bind(name, f) self.on[name] = f end
      bind("ok", function() self.clicks = self.clicks + 1 return self.clicks end)
      bind("title", function() return title end)
      bind("cancel", function() return "cancelled" end)
      return self
    end
    function Panel:name() return "old" .. BONUS end
    return Panel]])
  local a, b = Panel.new("a"), Panel.new("b")
  a.on.ok()
  local notes = edit('"old"', '"new"', "BONUS = 1", "BONUS = 10", "clicks + 1", "clicks + BONUS",
    "return title", "return title:upper()", 'return "cancelled"', "return title",
    'bind("ok"', 'bind("help", function() return "help" end)\nbind("ok"')
  check.results({ "new10", 11, 10, "A", "B" }, a:name(), a.on.ok(), b.on.ok(), a.on.title(), b.on.title())
  check.equal(a.on.cancel(), "cancelled")
  check.equal(notes, "the function that was at line 9 keeps its old code, since it has not captured 'title'")
  check.same(getmetatable(Panel.new("c")), Panel)
  edit("title:upper()", "title:rep(2)")
  check.equal(a.on.title(), "aa")
end)

check.case("a closure that cannot be told from others is left alone", function()
  local M, edit = module([[
    return { make = function() return {
      function() return "a" end,
      function() return "b" end,
    } end }]])
  local made = M.make()
  check.contains(edit('function() return "a" end,', "", '"b"', '"c"'), "line 2 keeps its old code")
  check.results({ "a", "b", "c" }, made[1](), made[2](), M.make()[1]())
end)

local CLASS = [[
  local classes, methods = {}, {}
  Registry = classes
  return function(name)
    local class, own, made = {}, {}, 0
    classes[name], methods[class] = class, own
    function class.new() made = made + 1 return setmetatable({ id = made }, { __index = methods[class] }) end
    return setmetatable(class, { __newindex = own, __index = function(_, key) return own[key] end })
  end]]

check.case("global classes", function()
  local class = ("require(%q)('Foo')"):format(select(3, module(CLASS)))
  local plain = "Foo.__index = Foo function Foo.new() return setmetatable({}, Foo) end"
  for _, start in ipairs({ "Foo = Foo or {} " .. plain, "Foo = {} " .. plain, "Foo = " .. class }) do
    Foo = nil
    local _, edit = module(start .. [[

      Foo.count, Foo.instance, Foo.MAX = 0, nil, 1
      local calls = 0
      function Foo:bar() calls = calls + 1 return "old", calls end
      function Foo:gone() end]])
    local before, object = Foo, Foo.new()
    local bar = object.bar
    Foo.count, Foo.instance = 5, object
    object:bar()
    edit('"old"', '"new"', "nil, 1", "nil, 2", "Foo:gone()", "Foo:added() return Foo")
    check.same(Foo, before)
    check.same(object.bar, bar)
    check.results({ "new", 2 }, object:bar())
    check.results({ 5, object, 2, Foo }, Foo.count, Foo.instance, Foo.MAX, object:added())
    check.equal(object.gone, nil)
    check.same(Foo.new().bar, bar)
  end
  check.same(Registry.Foo, Foo)
  check.equal(Foo.new().id, 3)
  Foo, Registry = nil, nil
end)

check.case("a module that is a function", function()
  local f, edit, name = module("local n = 0 return function() n = n + 1 return n end")
  f()
  edit("n + 1", "n + 10")
  check.equal(f(), 11)
  check.same(require(name), f)
end)

check.case("constants and data follow the file, and other tables keep their contents", function()
  local M, edit = module([[
    local LEVELS, queue, options = { { hp = 1 }, { hp = 2 }, { hp = 3 } }, { 1, 2 }, { volume = 1 }
    return { LIMIT = 1, get = function() return LEVELS, queue, options end }]])
  local levels, queue, options = M.get()
  local first = levels[1]
  table.remove(queue)
  options.volume = 9
  edit("{ hp = 2 }, ", "")
  edit("{ hp = 1 }", "{ hp = 4 }", "LIMIT = 1", "LIMIT = 2", "volume = 1", "volume = 2, muted = false")
  check.results({ levels, queue, options }, M.get())
  check.results({ 4, 2, 1, 9, false, 2 }, first.hp, #levels, #queue, options.volume, options.muted, M.LIMIT)

  local items, edit_items = module("return { sword = { damage = 10 } }")
  local sword = items.sword
  edit_items("10 }", "12 }, [1001] = { damage = 1 }")
  check.results({ 12, 1 }, sword.damage, items[1001].damage)
end)

check.case("objects, globals and tables that start empty are no data", function()
  local new = ("require(%q).new()"):format(select(3, module([[
    local C = {}
    C.__index = C
    function C.new() return setmetatable({ gold = 0 }, C) end
    return C]])))
  local object, edit = module(("Foo, UI, Seen, Bus = %s, %s, 'login', { token = '' } return %s"):format(new, new, new))
  object.gold, Foo.gold, UI.gold, Seen, Bus.token = 1, 2, 3, "town", "abc"
  check.equal(edit(), "these fields keep values that differ from the file's: Seen, gold, token")
  check.results({ 1, 2, 3, "town", "abc" }, object.gold, Foo.gold, UI.gold, Seen, Bus.token)

  local add, edit_add = module([[
    local CACHE = {}
    GM, UI = { score = 0 }, false
    return function() GM.score, CACHE[#CACHE + 1] = GM.score + 1, true return GM.score, #CACHE, UI end]])
  UI = object
  add()
  edit_add()
  check.results({ 2, 2, object }, add())
  Foo, UI, Seen, Bus, GM = nil, nil, nil, nil, nil
end)

check.case("a table with a finalizer keeps its state, and is not closed", function()
  local M, edit, name = module([[
    local C = { __gc = function(self) if self.is_open then Seen = "closed" end end }
    C.__index = C
    local link = setmetatable({ sent = 0, is_open = true }, C)
    function C:send() self.n, link.sent = self.n + 1, link.sent + 1 return self.n, link.sent, link end
    return setmetatable({ n = 0 }, C)]])
  local link = select(3, M:send())
  edit("self.n + 1", "self.n + 10")
  collectgarbage()
  check.same(require(name), M)
  check.results({ 11, 2, link }, M:send())
  check.equal(Seen, nil)
  link.is_open = false
end)

check.case("data loses what the file lacks, and its rows are never mixed", function()
  local data, edit = module([[return {
    items = { { name = "sword", damage = 5 }, { name = "potion", heal = 9 } }, points = { { 1, 2 }, { 3, 4 } },
    boss = { hp = 1, is_immune = true }, drops = { 1 } }]])
  local sword, point = data.items[1], data.points[1]
  check.contains(edit('{ name = "sword", damage = 5', '{ name = "hat" }, { name = "sword", damage = 6',
    "{ 1, 2 }", "{ 0 }, { 1, 2 }", ", is_immune = true", "", "{ 1 }", "{}"), "lost their values", "drops, is_immune")
  check.results({ "hat", sword, 6 }, data.items[1].name, data.items[2], sword.damage)
  check.results({ point, 1 }, data.points[2], point[1])
  check.results({ 0, 1, 3 }, #data.drops, #data.points[1], #data.items)
  check.equal(data.items[1].damage or sword.heal or data.boss.is_immune, nil)

  local view, edit_view = module("return setmetatable({}, { __index = { hp = 1 }, __newindex = error })")
  edit_view("hp = 1", "hp = 2")
  check.equal(view.hp, 2)
end)

check.case("rows with functions keep their own code and state", function()
  local M, edit = module([[return { skills = {
    { name = "fire", uses = 0, cast = function() return "fire" end },
    { name = "ice", cast = function() return "ice" end },
  }, steps = { function() return 1 end, function() return "two" end } }]])
  local fire, step, added = M.skills[1], M.steps[1], { name = "added", cast = print }
  fire.uses, M.skills[3] = 3, added
  edit('{ name = "fire"', '{ name = "heal", cast = function() return "heal" end }, { name = "fire"',
    'return "fire"', 'return "blaze"', "steps = {", "steps = { function() return 0 end,")
  check.results({ "heal", fire, "blaze", 3 }, M.skills[1].cast(), M.skills[2], fire.cast(), fire.uses)
  check.results({ "ice", added, 0, step, 1 }, M.skills[3].cast(), M.skills[4], M.steps[1](), M.steps[2], step())
  edit('{ name = "ice", cast = function() return "ice" end },', "")
  check.results({ 3, added }, #M.skills, M.skills[3])
end)

check.case("a callback or a wrapper that the game has set stays", function()
  local M, edit = module([[
    local M = { on_open = function() end, on_done = function() end, log = print }
    function M.open(x) M.on_open = function() return "opened " .. x end end
    function M.price() return 1 end
    return M]])
  local price = M.price
  M.open(1)
  M.on_done, M.price = function() return "done" end, function() return price() * 10 end
  check.equal(edit('"opened "', '"shown "', "return 1", "return 2", "print", "function() return 'own' end"),
    "these fields have lost their values to the file's: log\n"
    .. "these fields keep values that differ from the file's: on_done, on_open, price")
  check.results({ "shown 1", "done", 20, "own" }, M.on_open(), M.on_done(), M.price(), M.log())
end)

check.case("a table that was borrowed from another module is left alone", function()
  local defs, _, name = module("return { a = { v = 'a' }, b = { run = function() return 'b' end } }")
  local borrowed = ("require(%q).a, require(%q).b"):format(name, name)
  local get, edit = module("local CURRENT, way = " .. borrowed .. " return function() return CURRENT.v, way.run() end")
  check.contains(edit(borrowed, "{ v = 'mine' }, { run = function() return 'own' end }"), "holds them: CURRENT, way")
  check.results({ "mine", "own" }, get())
  check.results({ "a", "b" }, defs.a.v, defs.b.run())

  local library = select(3, module([[
    local L = { all = {} }
    function L.class()
      local class = { new = function() end }
      table.insert(L.all, class)
      return class
    end
    return L]]))
  local _, edit_class = module(("Foo = require(%q).class() local _"):format(library))
  edit_class("local _", "function Foo.first() return 1 end")
  check.equal(Foo.first(), 1)
  Foo = nil
end)

check.case("a list that ignores an edit gets a note, and a computed global keeps its state", function()
  local get, edit = module([[
    local names = { "a", "b" }
    _G[("foo"):gsub("f", "F")] = { n = 0 }
    return function() return #names end]])
  Foo.n = 5
  check.equal(edit('"b"', '"b", "c"'), "these fields keep values that differ from the file's: n, names")
  check.results({ 2, 5 }, get(), Foo.n)
  Foo = nil
end)

check.case("a field that the game has switched stays switched", function()
  local M, edit = module([[
    local M = { states = { idle = { name = "idle" }, run = { name = "run" } } }
    function M.walk() return "walk" end
    function M.fly() return "fly" end
    M.state, M.move, M.on_done = M.states.idle, M.walk, false
    return M]])
  M.state, M.move, M.on_done = M.states.run, M.fly, print
  edit('"walk"', '"walk 2"', '"fly"', '"fly 2"', '"idle"', '"idle", is_idle = true')
  check.results({ "walk 2", "fly 2", "fly 2", print }, M.walk(), M.fly(), M.move(), M.on_done)
  check.results({ M.states.run, true }, M.state, M.states.idle.is_idle)
  check.equal(M.state.is_idle, nil)
end)

check.case("functions that a factory or a wrapper made", function()
  local wrap = select(3, module("return function(f) local n = 0 return function() n = n + 1 return f(), n end end"))
  local M, edit = module(([[
    local M = {}
    local function constant(value) return function() return value end end
    M.one, M.two = constant(1), constant(2)
    M.wrapped = require(%q)(function() return "old" end)
    return M]]):format(wrap))
  local one, two, wrapped = M.one, M.two, M.wrapped
  wrapped()
  edit("return value", "return -value", "constant(2)", "constant(3)", '"old"', '"new"')
  check.results({ -1, -3, "new", 2 }, one(), two(), wrapped())
  check.same(M.wrapped, wrapped)
end)

check.case("the top level runs again, and can tell", function()
  Bus = { list = {}, set = {} }
  local _, edit = module([[
    local is_reload = select(3, ...)
    local WORD = "tick"
    local function on_tick() return WORD end
    local function on_start() return "once", on_tick() end
    Bus.set[on_tick] = true
    if not is_reload then table.insert(Bus.list, on_start) end
    table.insert(Bus.list, function(a, b) return math.max(a, b), "each time" end)]])
  local notes = edit('"tick"', '"tock"', '"once"', '"only once"', "math.max", "math.min")
  check.equal(notes, "the top level has handed out the function at line 7 again")
  check.equal(#Bus.list, 3)
  check.results({ "only once", "tock" }, Bus.list[1]())
  check.results({ 1, "each time" }, Bus.list[2](1, 2))
  check.equal(next(Bus.set, (next(Bus.set))), nil)
  Bus = nil
end)

check.case("a module that fails changes nothing", function()
  local bus, _, bus_name = module([[
    local handlers, n = {}, 0
    return { on = function(f) n = n + 1 handlers[n] = f end, size = function() return n, #handlers end }]])
  local M, edit, name = module("Foo = Foo or {} function Foo.f() return 1 end return Foo")
  local f = M.f
  check.fails(function() edit("return +") end, name .. ":1:")
  check.fails(function()
    edit(([[
      function Foo.f() return 2 end
      Foo.added, Seen, package.loaded[...] = 1, true, {}
      setmetatable(Foo, {})
      require(%q).on(print)
      error("half done")]]):format(bus_name))
  end, name .. ":5: half done")
  check.results({ 1, f, M }, f(), Foo.f, require(name))
  check.equal(Foo.added or Seen or getmetatable(Foo), nil)
  check.results({ 0, 0 }, bus.size())
  check.equal(collectgarbage("isrunning"), true)
  sources[name] = "error(Foo)"
  check.results({ false, Foo }, pcall(zmeta.reload, name))
  edit("function Foo.f() return 3 end return Foo")
  check.equal(f(), 3)
  Foo = nil
end)

check.case("a running function ends in its old code", function()
  local M, edit = module([[
    local M, n = {}, 0
    function M.run(pause, ...)
      n = n + 1
      pause()
      collectgarbage()
      return (function() return "old", n end)()
    end
    return M]])
  local function nothing() end
  local suspended = coroutine.wrap(M.run)
  suspended(coroutine.yield, 1, 2)
  local function edit_twice()
    edit("function M.run", "local a, b = 1, 2 function M.run", '"old"', "a + b")
    edit("a + b", "a + b + 1")
  end
  -- The interpreter of `run` is waiting in C for this to return.
  local from_c = coroutine.wrap(edit_twice)
  debug.sethook(nothing, "r")
  local results = table.pack(pcall(M.run, from_c, 1, 2, 3))
  debug.sethook()
  check.list(results, { true, "old", 2 })
  check.results({ "old", 2 }, suspended())
  check.results({ 4, 3 }, M.run(nothing))
end)

check.case("a module reloads itself, but not from its top level", function()
  local M, edit, name = module([[
    local name = ...
    return { again = function() require("zmeta").reload(name) return "old" end }]])
  sources[name] = sources[name]:gsub("old", "new")
  check.results({ "old", "new" }, M.again(), M.again())
  check.refused(function() edit("require('zmeta').reload(...)") end, "another reload")
end)

check.case("modules that require each other", function()
  sources.cycle_a = "local A = {} package.loaded[...] = A local B = require('cycle_b') function A.f() return B.g() end"
  sources.cycle_b = "local A = require('cycle_a') return { g = function() return A, 1 end }"
  local A = require("cycle_a")
  sources.cycle_a = sources.cycle_a:gsub("B.g%(%)", "0, B.g()")
  sources.cycle_b = sources.cycle_b:gsub("1", "2")
  check.same(zmeta.reload("cycle_a"), A)
  zmeta.reload("cycle_b")
  check.results({ 0, A, 2 }, A.f())
end)

check.case("another module's table is never merged into", function()
  sources.first, sources.second = "return { name = 'first' }", "return { name = 'second', more = 1 }"
  local M, edit = module("local other = require('first') return { get = function() return other end }")
  check.equal(edit("first", "second"), "these fields have lost their values to the file's: other")
  check.same(M.get(), require("second"))
  check.equal(require("first").more, nil)
end)

check.case("an environment of its own, and strict globals", function()
  local M, edit = module([[
    local _ENV = setmetatable({}, { __index = _G })
    count = 0
    function add() count = count + 1 return count end
    return _ENV]])
  local add = M.add
  add()
  local function refuse(_, key) error("undeclared " .. key) end
  setmetatable(_G, { __index = refuse, __newindex = refuse })
  local succeeded, message = pcall(edit, "count + 1", "count + 10")
  setmetatable(_G, nil)
  assert(succeeded, message)
  check.results({ 11, 11 }, add(), M.count)
end)

check.case("bytecode needs its names", function()
  local function compile(step, strips)
    return string.dump(load(("local n = 0 return function() n = n + %d return n end"):format(step), "@n"), strips)
  end
  local f, edit = module(compile(1))
  f()
  edit(compile(10))
  check.refused(function() edit(compile(100, true)) end, "stripped")
  check.equal(f(), 11)
  local _, edit_stripped = module(compile(1, true))
  check.refused(function() edit_stripped(compile(10)) end, "stripped")
end)

check.case("what cannot be reloaded", function()
  check.refused(function() zmeta.reload() end, "reload")
  check.refused(function() zmeta.reload("never loaded") end, "'never loaded'", "not been loaded", "given to require")
  check.refused(function() zmeta.reload("zmeta") end, "not a Lua file")
  local _, _, name = module("return {}")
  local message
  setmetatable({}, { __gc = function() message = select(2, pcall(zmeta.reload, name)) end })
  collectgarbage()
  check.contains(message, "a finalizer cannot")
  sources[name] = nil
  check.refused(function() zmeta.reload(name) end, "not found")
end)

check.case("a delegate that C# holds, an object in a local, and a type in a local", function()
  local M, edit = module([[
    local function find(name) return CS and CS.System[name] or CSharp.mscorlib["System." .. name] end
    local Type, token = find("TimeSpan"), find("Object")()
    local function value() return 1 end
    local delegate = CS and CS.System.Action or zlua.to_delegate(function() Seen = value() end, find("Action"))
    if CS then delegate = delegate(function() Seen = value() end) end
    return { get = function() return Type, token, delegate, find end }]])
  local _, token, delegate, find = M.get()
  edit("return 1", "return 2", '"TimeSpan"', '"Version"', "value() end,", "value() * 10 end,",
    "value() end) end", "value() * 10 end) end")
  check.results({ find("Version"), token, delegate, find }, M.get())
  delegate()
  check.equal(Seen, 20)
  Seen = nil
end)

-- Each function adds a random choice of the module's counters and constants, and the model does the
-- same sums. Some are suspended, or are running, as the module is reloaded.
local function play_randomly(mode)
  local COUNT = 4
  local function generate()
    local lines, version = { "local M, calls = {}, {}" }, {}
    for i = 1, COUNT do
      version[-i] = math.random(100)
      lines[#lines + 1] = ("local c%d, k%d = 0, %d function M.bump%d() c%d = c%d + 1 end"):format(
        i, i, version[-i], i, i, i)
    end
    for i = 1, COUNT do
      local terms, picks = { math.random(1000) }, {}
      for j = 1, COUNT do
        if math.random(3) == 1 then terms[#terms + 1], picks[#picks + 1] = ("c%d + k%d"):format(j, j), j end
      end
      version[i] = { base = terms[1], picks = picks }
      lines[#lines + 1] = ("function M.f%d(pause%s)\npause()\nreturn function() return %s end\nend"):format(
        i, math.random(2) == 1 and ", ..." or "", table.concat(terms, " + "))
    end
    lines[#lines + 1] = "function M.constants() return k1, k2, k3, k4 end return M"
    return table.concat(lines, "\n"), version
  end

  local source, version = generate()
  local M, edit = module(source)
  local counters, held, waiting = { 0, 0, 0, 0 }, { M.f1, M.f2, M.f3, M.f4 }, {}
  local function expect(closure, formula)
    local sum = formula.base
    for _, j in ipairs(formula.picks) do sum = sum + counters[j] + version[-j] end
    check.equal(closure(), sum)
  end
  local function reload()
    source, version = generate()
    edit(source)
  end
  local function nothing() end
  local previous = mode == "generational" and collectgarbage(mode, 1) or collectgarbage(mode, 10, 100, 8)
  local kept = held[1](nothing)
  for _ = 1, 150 do
    local i, action = math.random(COUNT), math.random(7)
    local formula = version[i]
    if action == 1 then
      M["bump" .. i]()
      counters[i] = counters[i] + 1
    elseif action == 2 then
      reload()
    elseif action == 3 then
      expect(held[i](math.random(2) == 1 and reload or coroutine.wrap(reload), 1, 2), formula)
    elseif action == 4 then
      local resume = coroutine.wrap(held[i])
      resume(coroutine.yield, 1)
      waiting[#waiting + 1] = { resume, formula }
    elseif action == 5 and #waiting > 0 then
      local entry = table.remove(waiting, math.random(#waiting))
      expect(entry[1](), entry[2])
    else
      collectgarbage(action == 6 and "step" or "collect")
    end
    check.same(M["f" .. i], held[i])
    expect(held[i](nothing), version[i])
    expect(kept, version[1])
  end
  collectgarbage("generational", 20)
  collectgarbage("incremental", 200, 100, 13)
  collectgarbage(previous)
end

local SEED = tonumber(os.getenv("ZMETA_SEED") or 1)
for _, mode in ipairs({ "incremental", "generational" }) do
  check.case(("random edits with the %s collector, ZMETA_SEED=%d"):format(mode, SEED), function()
    math.randomseed(SEED)
    play_randomly(mode)
  end)
end

check.finish()
