-- Calls, delegates, events and xlua.util.
local check = require("check")
local util = require("xlua.util")
local Farm = CS.Farm
local Barn = Farm.Barn

check.case("out takes no argument, and by-ref values follow the result", function()
  check.results({ 3, 1, 6 }, Barn.Divide(7, 2, 5))
  check.equal(Barn.Use(function(whole, calls) return true, whole // 2, calls + 1 end), "True 4 2")
end)

check.case("params and defaults", function()
  check.results({ 0, 2 }, Barn.Count(), Barn.Count("a", "b"))
  check.results({ 11, 3 }, Barn.Optional(1), Barn.Optional(1, 2))
  check.refused(function() Barn.Optional() end, "1 to 2 arguments")
end)

check.case("a lone method is lenient", function()
  check.equal(Barn.Lenient(), "0 False null")
  check.equal(Barn.Lenient(nil, {}, 2.5, "extra"), "0 True 2.5")
  check.refused(function() Barn.Lenient(1.5) end, "System.Int32")
end)

check.case("the best overload wins", function()
  check.results({ "int", "double", "cow" }, Barn.Pick(1), Barn.Pick(1.5), Barn.Pick(Barn.Tame()))
  check.refused(function() Barn.Pick("1") end, "no overload")
end)

check.case("delegates are made, called, added to and taken from", function()
  local log = ""
  local function first(n) log = log .. "a" return n end
  local function second(n) log = log .. "b" return 2 * n end
  local one = Farm.Weigh(first)
  local both = one + second
  check.equal(type(one), "userdata")
  check.results({ 6, 3, 6 }, both(3), one(3), (both - first)(3))
  check.equal(log, "abab")
  check.equal(one - first, nil)
end)

check.case("events", function()
  local bell, heard = Farm.Bell(), 0
  local function hear(times) heard = heard + times end
  bell:Rung("+", hear)
  Farm.Bell.AnyRung("+", hear)
  bell:Ring(1)
  bell:Rung("-", hear)
  bell:Ring(10)
  Farm.Bell.AnyRung("-", hear)
  bell:Ring(100)
  check.equal(heard, 12)
  check.refused(function() bell:Rung(hear) end, "'+' or '-'")
end)

check.case("async_to_sync waits for a late callback, and not for a prompt one", function()
  local pending, got
  local late = util.async_to_sync(function(n, done) pending = function() done(n + 1) end end)
  local prompt = util.async_to_sync(function(done, n) done(2 * n) end, 1)
  util.coroutine_call(function(n) got = prompt(late(n)) end)(4)
  check.equal(got, nil)
  pending()
  check.equal(got, 10)
  check.fails(util.coroutine_call(function() error("spilt") end), "spilt")
end)

check.case("cs_generator makes an IEnumerator", function()
  local steps = util.cs_generator(function(last)
    for i = 1, last do
      coroutine.yield(i)
    end
  end, 2)
  check.equal(Barn.Drain(steps), "1;2;")
  check.equal(Barn.Drain(steps), "")
  steps:Reset()
  check.equal(Barn.Drain(steps), "1;2;")
  check.fails(function() Barn.Drain(util.cs_generator(error, "spilt")) end, "spilt")
end)

check.finish()
