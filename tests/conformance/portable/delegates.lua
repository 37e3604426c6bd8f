-- Lua functions called by the class library.
local check = require("check")

local mscorlib, types = CSharp.mscorlib, zlua.types
local TimeSpan, Guid = mscorlib["System.TimeSpan"], mscorlib["System.Guid"]

local function list_of(T, values)
  local list = zlua.make_generic_type(mscorlib["System.Collections.Generic.List`1"], T)()
  for _, value in ipairs(values) do
    list:Add(value)
  end
  return list
end

local function descending(a, b) return a == b and 0 or a < b and 1 or -1 end

for _, sample in ipairs({
  { "integers", types.int32, { 2, 3, 1 } },
  { "strings", types.string, { "b", "c", "a" } },
  { "floats", types.float, { 0.5, 2.25, -1.0 } },
  { "structs", TimeSpan, { TimeSpan(2), TimeSpan(3), TimeSpan(1) } },
}) do
  local name, T, values = table.unpack(sample)
  check.case("a Lua comparison sorts " .. name, function()
    local list = list_of(T, values)
    list:Sort(descending)
    check.list(zlua.to_table(list:ToArray()), { values[2], values[1], values[3] })
  end)
end

check.case("a predicate returns a boolean", function()
  local list = list_of(types.int32, { 1, 2, 3, 4 })
  check.equal(list:RemoveAll(function(n) return n > 1 end), 3)
end)

check.case("floats and structs go in and come back by value", function()
  local function call(T, body, value)
    return zlua.to_delegate(body, zlua.make_generic_type(mscorlib["System.Func`2"], T, T))(value)
  end
  check.equal(call(types.float, function(x) return x / 2 end, 3), 1.5)
  check.equal(call(types.double, function(x) return x / 2 end, 0.2), 0.1)
  check.equal(call(TimeSpan, function(span) return -span end, TimeSpan(5)).Ticks, -5)
  local id = Guid(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
  check.equal(call(Guid, function(value) return value end, id), id)
end)

check.case("the same function gives a delegate that can be removed", function()
  local Action, Delegate = mscorlib["System.Action"], mscorlib["System.Delegate"]
  local log, handlers = {}, {}
  for i = 1, 3 do
    handlers[i] = function() log[#log + 1] = i end
  end
  local all = Delegate.Combine(Action(handlers[1]), Action(handlers[2]))
  all = Delegate.Combine(all, Action(handlers[3]))
  zlua.cast(Delegate.Remove(all, Action(handlers[2])), Action)()
  check.list(log, { 1, 3 })
end)

check.case("a callback calls C#, which calls back again", function()
  local function nest(depth)
    if depth == 0 then
      return 0
    end
    local inner
    list_of(types.int32, { depth }):RemoveAll(function(n)
      inner = nest(n - 1)
      return false
    end)
    return inner + 1
  end
  check.equal(nest(20), 20)
end)

check.case("a Lua error and a yield unwind through C#", function()
  local list = list_of(types.int32, { 1 })
  check.fails(function() list:RemoveAll(function() error("from Lua") end) end, "from Lua")
  coroutine.wrap(function()
    check.fails(function() list:RemoveAll(function() coroutine.yield() end) end, "yield")
    list:Add(2)
  end)()
  check.equal(list.Count, 2)
end)

check.finish()
