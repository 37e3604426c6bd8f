-- Runs on a real IL2CPP build with plans of Mono's whole mscorlib, of which a small game keeps little.
local check = require("check")

local mscorlib = CSharp.mscorlib
local Math = mscorlib["System.Math"]

check.case("what the build kept works, though its tokens and ordinals differ", function()
  check.equal(Math.Max(3, 7), 7)
  check.equal(mscorlib["System.Text.StringBuilder"]("a"):Append("b"):ToString(), "ab")
end)

check.case("a method that the build lacks points to link.xml", function()
  check.refused(function() return Math.IEEERemainder(5.0, 3.0) end, "System.Math.IEEERemainder", "link.xml")
end)

check.case("a type that the build lacks points to link.xml", function()
  local name = "System.Globalization.KoreanLunisolarCalendar"
  check.refused(function() return mscorlib[name]() end, name, "link.xml")
end)

check.case("a lost overload is an error, never the next best", function()
  check.equal(Math.Sign(1 << 40), 1)
  for _ = 1, 2 do
    check.refused(function() return Math.Sign(1) end, "Sign(System.Int32)", "link.xml")
  end
end)

check.finish()
