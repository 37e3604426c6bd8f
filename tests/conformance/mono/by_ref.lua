-- ref, out and in parameters, in both directions.
local check = require("check")

local Fixtures = CSharp.Fixtures
local ByRef, Caller = Fixtures["Parameters.ByRef"], Fixtures["Delegates.Caller"]
local Point, Account = Fixtures["Structs.Point"], Fixtures["Members.Account"]
local get, set = zlua.get_opaquevalue, zlua.set_opaquevalue

check.case("the final value of a ref is a result", function()
  check.results({ 2 }, ByRef.Increment(1))
  check.results({ "new name" }, ByRef.Rename("name"))
  check.results({ "new " }, ByRef.Rename(nil))
end)

check.case("out values follow the return value in order", function()
  check.results({ false, 3, 1 }, ByRef.Divide(7, 2, nil, nil))
  check.results({ true, 4, 0 }, ByRef.Divide(8, 2, 0, 0))
end)

check.case("an out may be left out only at the end", function()
  check.results({ false, 3, 1 }, ByRef.Divide(7, 2))
  check.results({ false, 3, 1 }, ByRef.Divide(7, 2, nil))
  check.equal(ByRef.MakePoint().y, 9)
  check.results({ 8 }, ByRef.OutFirst(nil, 4))
  check.refused(function() return ByRef.OutFirst(4) end, "OutFirst")
end)

check.case("a ref needs a value of its type", function()
  check.refused(function() return ByRef.Increment() end, "Increment")
  check.refused(function() return ByRef.Increment("1") end, "Increment")
  check.refused(function() return ByRef.Shift(Account()) end, "Shift")
end)

check.case("an in parameter adds no result", function()
  check.results({ -4 }, ByRef.Negate(4))
  check.results({ 3 }, ByRef.SumOf(Point(1, 2)))
end)

check.case("a by-value struct is passed by address", function()
  local point = Point(1, 2)
  check.equal(ByRef.Shift(point).x, 11)
  check.equal(point.x, 11)
  ByRef.MakePoint(point)
  check.results({ 8, 9 }, point.x, point.y)
end)

check.case("a boxed struct goes through a temporary", function()
  local boxed = zlua.box(Point, Point(1, 2))
  check.equal(ByRef.Shift(boxed).x, 11)
  check.equal(boxed.x, 1)
end)

check.case("a ref to a class shares the object but never rebinds the userdata", function()
  local account = Account("Ada", 5)
  check.equal(ByRef.Replace(account).owner, "replacement")
  check.results({ "Ada", -1 }, account.owner, account.balance)
  check.equal(ByRef.Replace(nil).owner, "replacement")
end)

check.case("an overload with an out is reached by a nil or by its key", function()
  check.results({ "plain" }, ByRef.Probe(1))
  local chosen, hit = ByRef.Probe(2, nil)
  check.results({ "with hit", 2 }, chosen, hit.x)
  chosen, hit = ByRef["Probe(System.Int32,Structs.Point&)"](3)
  check.results({ "with hit", 3 }, chosen, hit.x)
end)

check.case("a callback reads and writes a ref through a light userdata", function()
  check.equal(Caller.CallAdjust(function(handle)
    check.equal(type(handle), "userdata")
    check.equal(getmetatable(handle), nil)
    set(handle, get(handle) * 2)
    check.equal(get(handle), 42)
  end, 21), 42)
end)

check.case("handles serve strings, structs, out and in", function()
  check.equal(Caller.CallAdjustText(function(handle) set(handle, get(handle) .. "!") end, "hey"), "hey!")
  check.equal(Caller.CallAdjustText(function(handle) set(handle, nil) end, "hey"), nil)
  check.equal(Caller.CallAdjustPoint(function(handle) set(handle, get(handle):Swapped()) end, Point(1, 2)).x, 2)
  check.equal(Caller.CallPeek(function(handle) return get(handle).Sum end, Point(1, 2)), 3)
  check.equal(Caller.CallProduce(function(handle)
    set(handle, 5)
    return true
  end), 5)
end)

check.case("a live handle is passed on by address", function()
  check.equal(Caller.CallAdjust(function(handle) ByRef.Increment(handle) end, 1), 2)
  check.equal(Caller.CallAdjustText(function(handle) ByRef.Rename(handle) end, "name"), "new name")
  check.equal(Caller.CallAdjustPoint(function(handle) ByRef.Shift(handle) end, Point(1, 2)).x, 11)
end)

check.case("a handle keeps its type", function()
  check.equal(Caller.CallAdjust(function(handle)
    check.refused(function() set(handle, "text") end)
    check.refused(function() ByRef.Rename(handle) end, "Rename")
  end, 1), 1)
end)

check.case("an outer handle stays live during an inner callback", function()
  check.equal(Caller.CallAdjust(function(outer)
    Caller.CallAdjust(function(inner) set(outer, get(outer) + get(inner)) end, 10)
  end, 1), 11)
end)

check.case("a handle is stale once its call has returned", function()
  local stale
  Caller.CallAdjust(function(handle) stale = handle end, 1)
  check.refused(function() return get(stale) end)
  check.refused(function() set(stale, 2) end)
  check.refused(function() return ByRef.Increment(stale) end)
end)

check.case("a stale handle does not come back to life in a later call", function()
  local stale
  Caller.CallAdjust(function(handle) stale = handle end, 1)
  check.equal(Caller.CallAdjust(function() check.refused(function() set(stale, 99) end) end, 2), 2)
end)

check.case("a handle is stale after its call has failed", function()
  local stale
  check.fails(function()
    Caller.CallAdjust(function(handle)
      stale = handle
      error("given up")
    end, 1)
  end, "given up")
  check.refused(function() return get(stale) end)
end)

check.finish()
