-- Structs and their operators.
local check = require("check")

local mscorlib = CSharp.mscorlib
local TimeSpan, DateTime = mscorlib["System.TimeSpan"], mscorlib["System.DateTime"]

check.case("a struct is a receiver, an argument and a result", function()
  local span = TimeSpan(1, 30, 0):Add(TimeSpan.FromMinutes(45))
  check.results({ 2, 15, 8100000.0 }, span.Hours, span.Minutes, span.TotalMilliseconds)
  check.equal(tostring(span), "02:15:00")
  check.equal(TimeSpan._default().Ticks, 0)
end)

check.case("a struct of sixteen bytes has a constructor with eleven arguments", function()
  local Guid = mscorlib["System.Guid"]
  local id = Guid(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
  check.equal(id:ToString(), "00000001-0002-0003-0405-060708090a0b")
  check.equal(Guid.Parse(id:ToString()) == id, true)
end)

check.case("operators of structs", function()
  local hour, minute = TimeSpan.FromHours(1), TimeSpan.FromMinutes(1)
  check.results({ 1, 59, -1 }, (hour + minute).Minutes, (hour - minute).Minutes, (-hour).Hours)
  check.results({ true, false, true }, minute < hour, hour == minute, hour == TimeSpan(1, 0, 0))
  local day = DateTime(2024, 2, 28)
  check.equal((day + TimeSpan.FromDays(2)).Month, 3)
  check.equal((DateTime(2024, 3, 1) - day).TotalDays, 2.0)
  check.equal(day <= day, true)
end)

check.finish()
