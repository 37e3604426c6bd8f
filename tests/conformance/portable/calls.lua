-- Static and instance calls, strings, static fields, enums and by-ref parameters.
-- Like every script in this folder, it names only members that a stripped Player keeps.
local check = require("check")

local mscorlib = CSharp.mscorlib
local Math, String = mscorlib["System.Math"], mscorlib["System.String"]
local StringBuilder = mscorlib["System.Text.StringBuilder"]
local TimeSpan, DateTime, Version = mscorlib["System.TimeSpan"], mscorlib["System.DateTime"], mscorlib["System.Version"]

check.case("static methods take and return integers and floats", function()
  check.results({ 4, 3, 10 }, Math.Max(3, 4), Math.Abs(-3), Math.Clamp(12, 0, 10))
  check.results({ 4.0, 0.125, 2.0 }, Math.Sqrt(16), Math.Pow(2, -3), Math.Round(2.5))
  check.equal(Math.Min(1 << 40, 1 << 41), 1 << 40)
  check.equal(Math["Abs(System.Single)"](-1.5), 1.5)
end)

check.case("strings are UTF-8 with a length, and nil is null", function()
  check.equal(String.Concat("a\0é", "中\u{1F600}"), "a\0é中\u{1F600}")
  check.results({ true, true, false }, String.IsNullOrEmpty(nil), String.IsNullOrEmpty(""), String.IsNullOrEmpty("\0"))
  check.equal(String.Copy("a\xfe"), "a\u{FFFD}")
  check.equal(StringBuilder():Append(0xD800, 1):ToString(), "\u{FFFD}")
end)

check.case("Lua values are boxed for object parameters", function()
  check.equal(String.Format("{0} {1} {2}", 1, true, "three"), "1 True three")
  check.equal(String.Format("{0}{1}{2}{3}", 1, 2, 3, 1 << 40), "1231099511627776")
end)

check.case("a class has constructors, overloads, properties and an indexer", function()
  local text = StringBuilder("level")
  check.same(text:Append(" "):Append(300), text)
  text:set_Chars(0, ("L"):byte())
  check.results({ "Level 300", 9, 101 }, tostring(text), text.Length, text:get_Chars(1))
  text.Length = 5
  check.equal(text:Insert(0, "» "):ToString(), "» Level")
  check.equal(StringBuilder(64).Capacity, 64)
end)

check.case("nil chooses no overload that takes a pointer", function()
  check.refused(function() StringBuilder():Append(nil, 3) end, "no overload")
end)

check.case("equality of classes", function()
  check.results({ true, false }, Version(1, 2, 3, 4) == Version(1, 2, 3, 4), Version(1, 2, 3, 4) == Version())
  check.equal(StringBuilder() == StringBuilder(), false)
  check.results({ false, true }, zlua.is_null(Version()), zlua.is_null(nil))
end)

check.case("static fields are initialized before the first read", function()
  check.equal(TimeSpan.MaxValue.Ticks, math.maxinteger)
  check.equal(DateTime.UnixEpoch.Year, 1970)
  check.equal(mscorlib["System.IO.Path"].DirectorySeparatorChar, package.config:byte())
  check.equal(String.Empty, "")
  check.refused(function() TimeSpan.Zero = TimeSpan(1) end, "Zero")
end)

check.case("a static constructor runs before a property that needs it", function()
  check.equal(mscorlib["System.StringComparer"].Ordinal:Compare("a", "a"), 0)
end)

check.case("enums are integers", function()
  local StringComparison = mscorlib["System.StringComparison"]
  check.equal(DateTime(2024, 3, 2).DayOfWeek, mscorlib["System.DayOfWeek"].Saturday)
  check.equal(String.Equals("a", "A", StringComparison.OrdinalIgnoreCase), true)
  check.equal(String.Equals("a", "A", StringComparison.Ordinal), false)
end)

check.case("ref and out values follow the result", function()
  local Int32 = mscorlib["System.Int32"]
  check.results({ true, 42 }, Int32.TryParse("42"))
  check.results({ false, 0 }, Int32.TryParse("forty-two", nil))
  check.results({ 3, 1 }, Math.DivRem(7, 2))
  check.results({ 6, 6 }, mscorlib["System.Threading.Interlocked"].Increment(5))
end)

check.case("a by-value struct is an out parameter's storage", function()
  local span = TimeSpan._default()
  check.equal((TimeSpan.TryParseExact("01:02:03", "c", nil, span)), true)
  check.equal(span.Seconds, 3)
end)

check.case("mistakes are errors", function()
  check.equal(Math.Missing, nil)
  check.refused(function() return Math.Sqrt("16") end, "Math", "Sqrt")
  check.refused(function() return StringBuilder().Clear() end, "Clear")
  check.refused(function() return StringBuilder().Clear(Version()) end, "Clear")
  check.refused(function() Version().Major = 2 end, "Version", "Major")
end)

check.finish()
