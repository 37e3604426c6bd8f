-- Function environments, the hook, and the names of chunks.
-- luacheck: globals answer
local check = require("check")

check.case("setfenv changes one function", function()
  local function first() return answer end
  local function second() return answer end
  local scope = { answer = 42 }
  check.same(setfenv(first, scope), first)
  check.equal(first(), 42)
  check.equal(second(), nil)
  check.same(getfenv(first), scope)
  check.same(getfenv(second), _G)
  check.equal(getfenv(function() end), nil)
  check.same(setfenv(print, {}), print)
  check.same(getfenv(print), _G)
end)

check.case("a level names a running function", function()
  local scope = { answer = 7, getfenv = getfenv }
  local function enter() setfenv(2, scope) end
  local function body()
    enter()
    return answer, getfenv(1), getfenv(), getfenv(0)
  end
  check.results({ 7, scope, scope, _G }, body())
  check.refused(function() setfenv(1000, {}) end, "level 1000")
  check.refused(function() setfenv(0, {}) end, "level 0")
  check.refused(function() setfenv("f", {}) end, "a function or a level")
  check.refused(function() setfenv(body) end, "a table")
end)

check.case("stripped bytecode has an environment only as a whole chunk", function()
  local chunk = load(string.dump(load("return function() return answer end"), true))
  local inner = setfenv(chunk, { answer = 1 })()
  check.equal(inner(), 1)
  check.refused(function() setfenv(inner, {}) end, "stripped")
end)

check.case("xlua.sethook reports calls and returns, in new coroutines too", function()
  local work = load("local abs = ...\nreturn function() abs(1) end", "@work.lua")(CS.System.Math.Abs)
  local events = {}
  work()
  xlua.sethook(function(event, place) events[#events + 1] = event .. " " .. place end)
  local later = coroutine.wrap(work)
  coroutine.wrap(work)()
  xlua.sethook()
  local count = #events
  later()
  check.equal(#events, count)
  check.contains(table.concat(events, ","), "call work.lua:2,call [?abs],return [?abs],return work.lua:2")
  check.refused(function() xlua.sethook(1) end, "a function")
end)

check.case("a path of 120 characters is whole in messages", function()
  local path = "Assets/" .. ("folder/"):rep(15) .. "file.lua"
  check.equal(#path, 120)
  for name, shown in pairs({ ["@" .. path] = path, ["=" .. path] = path, [path] = '[string "' .. path .. '"]' }) do
    check.equal(check.fails(load("error('no')", name)), shown .. ":1: no")
    check.fails(load("return {} .. 1", name), shown .. ":1: attempt")
    check.contains(select(2, load("=", name)), shown .. ":1: unexpected")
    check.contains(load("return (debug.traceback())", name)(), shown .. ":1: in ")
    check.equal(debug.getinfo(load("", name), "S").short_src, shown)
  end
  check.equal(check.fails(load("error('no')", "@" .. path:rep(9))):sub(1, 3), "...")
end)

check.finish()
