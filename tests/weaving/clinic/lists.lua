-- What the lists of Lists.cs do to the plans.
local check = require("check")
local Clinic = CS.Clinic

check.case("a black list hides fields and single overloads", function()
  local safe = Clinic.Safe()
  check.results({ 2, true, "code" }, safe.weight, safe.combination == nil, safe:Open(1))
  check.refused(function() safe:Open("key") end, "System.Int32")
  check.equal(safe:Open(), "code")
end)

check.case("it reaches generic types and the class library", function()
  local tray = Clinic.Tray(CS.System.Int32)()
  check.results({ "held", true }, tray:Hold(1), tray.Drop == nil)
  check.results({ true, true }, CS.System.IO.File.Delete == nil, CS.System.IO.File.Exists ~= nil)
end)

check.case("a filter hides members of the listed types", function()
  check.equal(Clinic.Safe().DebugCode, nil)
end)

check.case("a listed class of extension methods works with a colon", function()
  check.equal(Clinic.Visitor():Soothe(), "soothed")
end)

check.finish()
