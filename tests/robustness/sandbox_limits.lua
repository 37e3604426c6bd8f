-- A sandbox's limits. A case that finds a way around one does not end.
-- luacheck: read globals harness
local check = require("check")
local sandboxes = require("sandboxes")
local states = require("states")
local case = sandboxes.case

local Gate, Clock = CSharp.Mods["Mods.Open.Gate"], CSharp.Mods["Mods.Open.Clock"]

local SMALL = {
  allow = "Mods.Open.*\nSystem.Collections.Generic.IEnumerable`1",
  bytes = 2 << 20,
  instructions = 200000,
}
local INSTRUCTIONS = "zlua: the script has passed the sandbox's instruction limit of 200000"
local MEMORY = "zlua: the script has passed the sandbox's memory limit of 2097152 bytes"

-- Each would run `went_on()`, or never end, if it could get past the failure of `excess()`.
local CATCHERS = {
  "excess()",
  "pcall(excess) went_on()",
  "return pcall(excess)",
  "while true do pcall(excess) end",
  "xpcall(excess, function() went_on() end)",
  "xpcall(error, excess) went_on()",
  "coroutine.resume(coroutine.create(excess)) went_on()",
  "return pcall(coroutine.wrap(function() return pcall(excess) end))",
  "local _ <close> = setmetatable({}, { __close = went_on }) excess()",
  "local _ <close> = setmetatable({}, { __close = excess }) error('first')",
  "error(setmetatable({}, { __tostring = excess }))",
  "Gate.Swallow(excess) went_on()",
  "return Gate.Swallow(excess)",
  "Gate.Call(function() Gate.Swallow(excess) end)",
  "pcall(string.gsub, 'a', '.', excess) went_on()",
  "local step, cursor = pairs(Gate.Finally(excess)) step(cursor) step, cursor = nil \z
    collectgarbage() went_on()",
}

for _, limit in ipairs({
  { "instruction", "while true do end", INSTRUCTIONS },
  { "memory", "local t = {} while true do t[#t + 1] = ('x'):rep(100, ('y'):rep(1000)) end", MEMORY },
}) do
  case("nothing swallows the " .. limit[1] .. " limit", SMALL, function(mod)
    mod:run("function went_on() has_gone_on = true end function excess() " .. limit[2] .. " end")
    for _, catcher in ipairs(CATCHERS) do
      mod:refuses(catcher, limit[3])
      mod:run(("assert(not has_gone_on, %q) assert(Shop():Buy(1) == 3)"):format(catcher))
    end
  end)
end

case("the error names the line", SMALL, function(mod)
  mod:refuses("\n\nwhile true do end", INSTRUCTIONS .. ", at subject:3")
end)

case("a coroutine that was stopped still has the limit as it closes", SMALL, function(mod)
  mod:refuses([[
    stopped = coroutine.create(function()
      local _ <close> = setmetatable({}, { __close = function() while true do end end })
      while true do end
    end)
    coroutine.resume(stopped)]], INSTRUCTIONS)
  mod:refuses("coroutine.close(stopped)", INSTRUCTIONS)
end)

case("short coroutines and calls through C# share the limit", SMALL, function(mod)
  mod:refuses([[
    local function split(depth)
      for _ = 1, depth > 0 and 2 or 0 do coroutine.wrap(split)(depth - 1) end
    end
    split(60)]], INSTRUCTIONS)
  mod:refuses("local function idle() end while true do Gate.Call(idle) end", INSTRUCTIONS)
end)

case("each call from the host has the whole limit", SMALL, function(mod)
  mod:run("Gate.Kept = function() for _ = 1, turns do end end turns = 150000")
  for _ = 1, 3 do
    Gate.Kept()
  end
  mod:run("turns = 250000")
  check.fails(function() Gate.Kept() end, INSTRUCTIONS)
  check.fails(function() Gate.Kept() end, INSTRUCTIONS)
  mod:run("turns = 150000")
  Gate.Kept()
  Gate.Kept = nil
end)

case("a tick is a call", SMALL, function(mod)
  mod:run([[
    coroutine.wrap(function()
      require("zmeta").await(open("Clock").Later())
      while true do pcall(function() while true do end end) end
    end)()]])
  Clock.Ring()
  check.contains(harness.tick(mod.state), INSTRUCTIONS)
  check.equal(harness.tick(mod.state), nil)
end)

case("long work in one library call counts", SMALL, function(mod)
  mod:run([[
    text, slow = ("a"):rep(40), ("a*"):rep(40) .. "b"
    sparse = load("return { " .. ("[1 << %d] = 1, "):rep(41):gsub("%%d", coroutine.wrap(function()
      for power = 40, 0, -1 do coroutine.yield(power) end
    end)) .. "}")()
    assert(#sparse == 1 << 40)
    endless = setmetatable({}, { __index = type, __newindex = rawequal, __len = function() return 1 << 30 end })]])
  for _, work in ipairs({
    "text:find(slow)", "text:match(slow)", "text:gsub(slow, '')", "text:gmatch(slow)()",
    "text:match(('a?'):rep(40) .. text .. 'b')", "text:match(('(.-)'):rep(20) .. '%1b')",
    "('('):rep(100000):find('%b()')", "('a'):rep(200000):find(('a'):rep(100000) .. 'b', 1, true)",
    "('a'):rep(50000):gsub('', ('%0'):rep(50000))",
    "local step = ('a'):rep(200):gmatch('a*b') for _ = 1, 100 do step() end",
    "string.rep('', math.maxinteger)", "table.move({}, 1, math.maxinteger - 1, 2)",
    "table.insert(sparse, 1, 0)", "table.remove(sparse, 1)", "table.concat(endless, '', 1, 1 << 40)",
    "table.unpack(endless, 1, 900000)", "table.sort(endless)", "table.sort(endless, rawequal)",
    "local blank = (' '):rep(400000) for _ = 1, 10 do load(blank) end",
    "for _ = 1, 1000 do collectgarbage() end",
  }) do
    mod:refuses(work, INSTRUCTIONS)
  end
  mod:refuses("local step = ('a'):gmatch('a%') pcall(step) step()", "the search has already failed")
  mod:refuses("table.insert(endless, 1, 0)", "a sandbox takes no __len here")
  mod:run([[assert(select(2, ("key = value, "):rep(500):gsub("(%w+)%s*=%s*(.-),", "%2")) == 500)]])
end)

-- Whatever spends also reads the clock, so this shows that such a call cannot outlast the time limit.
case("each use of a metamethod or a replacement in a library call spends", SMALL, function(mod)
  mod:run([[
    plain, text = {}, ("x"):rep(1000)
    for i = 1, 1000 do plain[i] = "x" end
    chained = setmetatable(table.move(plain, 1, 1000, 1, {}), { __index = plain })]])
  for _, work in ipairs({
    "table.move(t, 1, 1000, 1, {})", "table.move(plain, 1, 1000, 1, t)", "table.concat(t)", "table.unpack(t)",
    "table.insert(t, 1, 'x') t[1001] = nil", "table.remove(t, 1) t[1000] = 'x'",
    "text:gsub('', t == plain and '' or type)", "text:gsub('', t == plain and '' or t)",
  }) do
    for _, name in ipairs({ "plain", "chained" }) do
      mod:refuses(("local t = %s for i = 1, 1000 do %s %s_rounds = i end"):format(name, work, name), INSTRUCTIONS)
    end
    mod:run(("assert(chained_rounds < plain_rounds * 0.9, %q)"):format(work))
  end
end)

case("long work on a table with metamethods gives what Lua gives", SMALL, function(mod)
  mod:run([[
    local store, numbers = {}, {}
    for i = 1, 300 do numbers[i] = i end
    local meta = { __index = store, __newindex = store, __eq = function() return true end }
    local view, twin = setmetatable({}, meta), setmetatable({}, meta)
    assert(rawequal(table.move(numbers, 1, 300, 1, view), view) and #store == 300)
    assert(rawequal(table.move(view, 1, 300, 2), view) and rawequal(table.move(view, 2, 301, 3, twin), twin))
    assert(table.concat(view, ",", 3, 302) == table.concat(numbers, ","))
    assert(select(300, table.unpack(view, 3, 302)) == 300)
    table.insert(setmetatable(numbers, {}), 1, 0)
    assert(#numbers == 301 and table.remove(numbers, 2) == 1 and numbers[300] == 300)
    assert(("a=1 b=2"):gsub("(%a)=(%d)", { a = "A" }) == "A b=2")
    assert(("a=1"):gsub("(%a)=(%d)", function(key, value) return value .. key end) == "1a")]])
end)

case("time bounds instructions that are slow", { milliseconds = 1000, instructions = math.maxinteger }, function(mod)
  mod:refuses("local text = ('é'):rep(1 << 18) while true do pcall(utf8.len, text) end", "time limit of 1000 ms")
end)

case("one allocation cannot pass the memory limit", { bytes = 2 << 20 }, function(mod)
  for _, work in ipairs({ "('x'):rep(3 << 20)", "string.pack('c9999999', '')",
    "local s = 'x' while true do s = s .. s end", "local t while true do t = { t } end" }) do
    mod:refuses(("return pcall(load(%q))"):format(work:gsub("^%(", "local _ = (")), MEMORY)
  end
end)

case("a stack cannot grow until Lua would call no hook", { bytes = 64 << 20 }, function(mod)
  for _, work in ipairs({
    "local function deeper() return 1 + deeper() end deeper()",
    "local t = {} setmetatable(t, { __call = t })()",
    "local deep = coroutine.wrap(function(...) while true do coroutine.yield() end end) \z
      deep(('x'):rep(30000):byte(1, -1)) deep(('x'):rep(30000):byte(1, -1))",
  }) do
    mod:refuses(("pcall(load(%q)) has_gone_on = true"):format(work), "stack limit of 50000 values")
    mod:run("assert(not has_gone_on)")
  end
  mod:run("local function deeper(n) return n > 0 and 1 + deeper(n - 1) or 0 end assert(deeper(5000) == 5000)")
end)

case("garbage does not pass the memory limit", { bytes = 2 << 20 }, function(mod)
  mod:run([[
    kept = {}
    for i = 1, 12 do kept[i] = ("x"):rep(100000) end
    for i = 1, 100000 do local _ = { i, i .. "" } end
    for _ = 1, 200 do local _ = ("y"):rep(100000) end
    assert(collectgarbage("count") < 2048)]])
end)

case("a state that keeps all its memory can be closed", { bytes = 1 << 20 }, function(mod)
  mod:refuses("while true do list = { list } end", "memory limit")
end)

case("what zmeta makes in C# counts", SMALL, function(mod, dialect)
  mod:refuses("local text = ('x'):rep(100000) for _ = 1, 20 do pcall(Gate.TakeText, text) end", MEMORY, "for C#")
  mod:refuses([[
    local row, rows = {}, {}
    for i = 1, 2000 do row[i], rows[i] = i, row end
    Gate.TakeRows(rows)]], MEMORY, "for C#")
  mod:run("assert(Gate.TakeText(('x'):rep(100000)) == 100000 and Gate.TakeRows({ { 1 } }) == 1)")
  if dialect == "zlua" then
    mod:refuses("zlua.box('System.Int32[]', { 1 })", "a sandbox takes no table")
    mod:refuses("zlua.cast('text', 'System.Object')", "a sandbox takes no string")
    mod:run("assert(zlua.unbox(zlua.box('System.Int32', 4)) == 4)")
  end
end)

case("a script cannot make types without end", {}, function(mod)
  mod:refuses([[
    for first = 0, 1023 do
      for second = 1, 9 do
        local name = "System.Int32[" .. (","):rep(first % 32) .. "][" .. (","):rep(first // 32) .. "]["
        pcall(find, "System.Collections.Generic.List`1[" .. name .. (","):rep(second) .. "]" .. "]")
      end
    end
    find("System.Byte[,]")]], "a sandbox may use at most 8192 types")
end)

check.case("a memory limit that leaves no room is refused", function()
  check.fails(function() sandboxes.open("zlua", { bytes = 1000 }) end, "a sandbox needs more than")
end)

check.case("options that would give no sandbox are refused", function()
  local state = harness.new_state()
  check.contains(harness.open(state, "zlua", states.PLANS, true), "cannot be made of a Lua state of your own")
  check.contains(harness.open(state, "zlua", states.PLANS, false, 1 << 20), "limits need zmeta_options.sandbox")
  states.must(harness.close(state))
end)

check.finish()
