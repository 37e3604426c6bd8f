-- The dialect on the class library alone, so that any Player can run it.
local check = require("check")
local System = CS.System
local Generic, TimeSpan = System.Collections.Generic, System.TimeSpan

check.case("construction, typeof and one userdata", function()
  local builder = System.Text.StringBuilder("a")
  check.same(builder:Append("b"), builder)
  check.equal(builder:ToString(), "ab")
  check.same(builder:GetType(), typeof(System.Text.StringBuilder))
  check.equal(TimeSpan().Ticks, 0)
end)

check.case("a private class shows its interfaces, and cast narrows the view", function()
  local list = System.Collections.ArrayList()
  list:Add(5)
  local enumerator = list:GetEnumerator()
  check.results({ true, 5 }, enumerator:MoveNext(), enumerator.Current)
  cast(list, typeof(System.Collections.ICollection))
  check.equal(list.Count, 1)
  check.equal(list.Capacity, nil)
end)

check.case("bytes and enums", function()
  check.equal(System.Convert.FromBase64String("AP8="), "\0\255")
  check.equal(System.Text.Encoding.UTF8:GetString("\195\169"), "é")
  check.same(System.DateTime(2024, 1, 1).DayOfWeek, System.DayOfWeek.Monday)
  check.same(System.DayOfWeek.__CastFrom("Monday"), System.DayOfWeek.__CastFrom(1))
end)

check.case("out values and operators", function()
  check.results({ true, 42 }, System.Int32.TryParse("42"))
  check.equal((TimeSpan(5) + TimeSpan(2)).Ticks, 7)
  local short, long = TimeSpan(1), TimeSpan(2)
  check.results({ true, false, true }, short < long, long <= short, short == TimeSpan(1))
end)

check.case("indexers and pairs", function()
  local list = Generic.List(System.Int32)()
  list:Add(1)
  list:Add(2)
  list[0] = 5
  local array = list:ToArray()
  array[1] = 7
  check.results({ 5, 2, 7 }, list[0], list[1], array[1])
  check.fails(function() return array[2] end, "2")
  local seen = {}
  for index, value in pairs(list) do
    seen[index + 1] = value
  end
  check.list(seen, { 5, 2 })
end)

check.case("a string key is a member's name", function()
  local counts = Generic.Dictionary(System.String, System.Int32)()
  counts:set_Item("Count", 9)
  check.results({ 1, 9 }, counts["Count"], counts:get_Item("Count"))
  check.results({ true, 9 }, counts:TryGetValue("Count"))
end)

check.case("delegates", function()
  local calls = 0
  local function count() calls = calls + 1 end
  local twice = System.Action(count) + count
  twice()
  local once = twice - count
  once()
  check.equal(calls, 3)
end)

check.case("tofunction finds an overload", function()
  local number, flags = typeof(System.Int32), System.Reflection.BindingFlags
  local info = typeof(System.Math):GetMethod("Max", flags.Public | flags.Static, nil, { number, number }, nil)
  local max = xlua.tofunction(info)
  check.equal(max(2, 3), 3)
end)

check.case("uint64", function()
  local most = uint64.parse("18446744073709551615")
  check.results({ -1, "18446744073709551615" }, most, uint64.tostring(most))
  check.results({ 1, math.maxinteger }, uint64.compare(most, 1), uint64.divide(most, 2))
  check.equal(uint64.remainder(most, 10), 5)
  check.refused(function() uint64.divide(1, 0) end, "division by zero")
end)

check.case("a lone nil is an element of params object[]", function()
  local text = System.Text.StringBuilder()
  check.equal(System.String.Format("<{0}>", nil), "<>")
  check.equal(text:AppendFormat("<{0}>", nil):ToString(), "<>")
end)

check.case("a type table is a Type, and never an empty array", function()
  local Type, String = System.Type, System.String
  local Open = typeof(Generic["List`1"])
  for _ = 1, 3 do
    check.equal(Open:MakeGenericType(String), typeof(Generic.List(String)))
    check.equal(Type.GetTypeArray({}).Length, 0)
    check.refused(function() Type.GetTypeArray(String) end, "no sequence")
  end
end)

check.case("an object that was cast stays usable when C# gives it again", function()
  local list, Listing = System.Collections.ArrayList(), typeof(System.Collections.ICollection)
  list:Add(System.Collections.ArrayList())
  local kept
  local function drop()
    cast(list[0], Listing)
    setmetatable({}, { __gc = function() kept = list[0] end })
  end
  collectgarbage()
  drop()
  collectgarbage()
  check.equal(kept.Count, 0)
end)

check.case("enums are equal by type and value", function()
  local Day, Kind = System.DayOfWeek, System.DateTimeKind
  check.results({ true, false }, Day.Monday == Day.__CastFrom(1), Day.Monday == Day.Friday)
  check.results({ false, false }, Day.Monday == Kind.Utc, Day.__CastFrom(1 << 24) == Day.Sunday)
end)

check.case("a name may carry its type arguments", function()
  check.same(Generic["List`1[System.String]"], Generic.List(System.String))
end)

check.finish()
