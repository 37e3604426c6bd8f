-- Functions as delegates, delegates as functions, and events.
local check = require("check")

local Fixtures = CSharp.Fixtures
local Caller, Transform = Fixtures["Delegates.Caller"], Fixtures["Delegates.Transform"]
local Button, OtherThreads = Fixtures["Delegates.Button"], Fixtures["Delegates.OtherThreads"]

local function triple(n) return n * 3 end

check.case("a function or nil is accepted for a delegate", function()
  check.equal(Caller.Apply(triple, 2), 6)
  check.equal(Caller.Apply(math.abs, -2), 2)
  check.equal(Caller.Apply(nil, 2), -1)
  check.refused(function() return Caller.Apply({}, 2) end, "Apply")
end)

check.case("a C# delegate is a callable userdata", function()
  local add = Caller.Adder(10)
  check.same(getmetatable(add), Transform.__byobj_instance_mt)
  check.results({ 11, 12, 13 }, add(1), add:Invoke(2), Caller.Apply(add, 3))
end)

check.case("calling a delegate checks its arguments", function()
  local add = Caller.Adder(10)
  check.refused(function() return add() end)
  check.refused(function() return add(1, 2) end)
  check.refused(function() return add("1") end)
end)

check.case("a delegate of another type is refused", function()
  check.refused(function() Caller.Run(Caller.Adder(1)) end, "Run")
end)

check.case("calling a delegate type wraps a function", function()
  local delegate = Transform(triple)
  check.results({ 12, 15 }, delegate(4), Caller.Apply(delegate, 5))
  check.refused(function() return Transform(5) end)
end)

check.case("to_delegate chooses the type where the parameter does not", function()
  local delegate = zlua.to_delegate(triple, Transform)
  check.equal(Fixtures["Values.Inspect"].TypeOf(delegate), "Delegates.Transform")
  check.equal(delegate(2), 6)
  check.refused(function() return zlua.to_delegate(triple, Caller) end)
  check.refused(function() return zlua.to_delegate(5, Transform) end)
end)

check.case("a delegate made from a function comes back as that function", function()
  check.same(Caller.Echo(triple), triple)
  local caller = Caller()
  caller.stored = triple
  check.same(caller.stored, triple)
  caller.stored = nil
  check.equal(caller.stored, nil)
end)

check.case("the same function gives an equal delegate", function()
  check.equal(Caller.AreEqual(triple, triple), true)
  check.equal(Caller.AreEqual(triple, zlua.to_delegate(triple, Transform)), true)
  check.equal(Caller.AreEqual(triple, math.abs), false)
end)

check.case("one function serves several delegate types", function()
  local function count(...) return select("#", ...) end
  check.results({ 1, 2.0, 9.0 }, Caller.Apply(count, 0), Caller.CallFloat(count), Caller.CallMixed(count))
end)

check.case("a callback's arguments take their usual forms", function()
  check.equal(Caller.CallMixed(function(flag, small, single, large, real, text, suit, point, entity)
    check.results({ true, 200, 1.5, 1 << 40, 0.25, "é", 10 }, flag, small, single, large, real, text, suit)
    check.results({ 2, "entity described" }, point.y, entity:Describe())
    return 0.5
  end), 0.5)
end)

check.case("floats and structs cross a callback by value", function()
  check.equal(Caller.CallFloat(function(a, b) return a / b end), 0.375)
  local small = Caller.CallSmallStruct(Fixtures["Structs.Pass"].Rotate)
  check.results({ 2.0, 3.0, 1.0 }, small.a, small.b, small.c)
  local kept
  local large = Caller.CallLargeStruct(function(value)
    kept, value.c = value, 3
    return value
  end)
  check.results({ 1, 3, 5, 5 }, large.a, large.c, large.e, kept.e)
end)

check.case("a callback's result is converted and checked", function()
  check.equal(Caller.CallString(function() return "text" end), "text")
  check.equal(Caller.CallString(function() end), "null")
  check.fails(function() return Caller.Apply(function() return "six" end, 1) end, "zlua:")
  check.fails(function() return Caller.Apply(function() end, 1) end, "zlua:")
end)

check.case("Lua and C# call each other forty levels deep", function()
  local function depth(n) return n == 0 and 0 or Caller.Apply(depth, n - 1) + 1 end
  check.equal(depth(40), 40)
end)

check.case("endless recursion through C# is a catchable error", function()
  local function forever(n) return Caller.Apply(forever, n) + 1 end
  check.fails(function() return forever(0) end)
  check.equal(Caller.Apply(triple, 1), 3)
end)

check.case("an event is a pair of methods and nothing else", function()
  local button, log = Button(), {}
  local function first(times) log[#log + 1] = "first " .. times end
  button:add_Clicked(first)
  button:add_Clicked(function(times) log[#log + 1] = "second " .. times end)
  button:Click(1)
  collectgarbage()
  Fixtures["Lifetime.Heap"].Churn()
  button:remove_Clicked(first)
  button:Click(2)
  check.list(log, { "first 1", "second 1", "second 2" })
  check.equal(button.Clicked, nil)
  check.refused(function() button.Clicked = first end, "Clicked")
end)

check.case("a static event works through the type table", function()
  local count = 0
  local function once()
    count = count + 1
    Button.remove_Opened(once)
  end
  Button.add_Opened(once)
  Button.Open()
  Button.Open()
  check.equal(count, 1)
end)

check.case("a callback on a worker thread or a finalizer throws there and harms nothing", function()
  local runs = 0
  local function callback() runs = runs + 1 end
  check.equal(OtherThreads.FromWorker(callback), "InvalidOperationException")
  check.equal(OtherThreads.FromFinalizer(callback), "InvalidOperationException")
  Caller.Run(callback)
  check.equal(runs, 1)
end)

check.finish()
