-- Views, boxes, and virtual and interface calls.
local check = require("check")

local mscorlib = CSharp.mscorlib
local Object, IComparable = mscorlib["System.Object"], mscorlib["System.IComparable"]
local Version, TimeSpan = mscorlib["System.Version"], mscorlib["System.TimeSpan"]
local ArrayList, DayOfWeek = mscorlib["System.Collections.ArrayList"], mscorlib["System.DayOfWeek"]

local function as_object(value)
  local list = ArrayList()
  list:Add(value)
  return list:get_Item(0)
end

check.case("a result is viewed as its declared type until it is cast", function()
  local clone = Version(1, 2, 3, 4):Clone()
  check.same(getmetatable(clone).__type, Object)
  check.equal(clone.Minor, nil)
  check.equal(zlua.cast(clone, Version).Minor, 2)
  check.same(zlua.cast(zlua.cast(clone, Version), Object), clone)
  check.refused(function() return zlua.cast(clone, ArrayList) end, "ArrayList")
end)

check.case("one virtual method serves classes, strings and boxes in turn", function()
  for _ = 1, 2 do
    check.equal(Object():ToString(), "System.Object")
    check.equal(as_object(Version(1, 2, 3, 4)):ToString(), "1.2.3.4")
    check.equal(as_object("text"):ToString(), "text")
    check.equal(as_object(42):ToString(), "42")
    check.equal(as_object(TimeSpan(1, 2, 3)):ToString(), "01:02:03")
  end
end)

check.case("an abstract method reaches its implementation", function()
  local StringComparer = mscorlib["System.StringComparer"]
  check.equal(StringComparer.OrdinalIgnoreCase:Equals("a", "A"), true)
  check.equal(StringComparer.Ordinal:Equals("a", "A"), false)
  check.equal(mscorlib["System.Text.Encoding"].UTF8:GetByteCount("é"), 2)
end)

check.case("a virtual property reaches its override", function()
  local problem = zlua.cast(mscorlib["System.ArgumentException"]("too low", "level"), mscorlib["System.Exception"])
  check.contains(problem.Message, "too low", "level")
end)

check.case("an interface method serves classes and boxed structs", function()
  check.equal(zlua.cast(Version(2, 0, 0, 0), IComparable):CompareTo(Version(1, 0, 0, 0)), 1)
  check.equal(zlua.cast(as_object(TimeSpan(1)), IComparable):CompareTo(TimeSpan(2)), -1)
  check.equal(zlua.cast(as_object(5), IComparable):CompareTo(5), 0)
end)

check.case("an interface reaches a private class", function()
  local list = ArrayList()
  list:Add("only")
  local enumerator = list:GetEnumerator()
  check.results({ true, "only", false }, enumerator:MoveNext(), tostring(enumerator.Current), enumerator:MoveNext())
end)

check.case("an interface reaches explicit implementations and its base interfaces", function()
  local ints = zlua.make_generic_type(mscorlib["System.Collections.Generic.List`1"], zlua.types.int32)()
  local untyped = zlua.cast(ints, mscorlib["System.Collections.IList"])
  check.equal(untyped:Add(7), 0)
  check.results({ 1, 7 }, untyped.Count, ints:get_Item(0))
  check.equal(untyped == ints, true)
end)

check.case("a boxed struct has its own members", function()
  local boxed = zlua.box(TimeSpan, TimeSpan(1, 2, 3))
  check.same(getmetatable(boxed), TimeSpan.__byobj_instance_mt)
  check.results({ 2, "01:02:03", -1 }, boxed.Minutes, boxed:ToString(), boxed:Negate().Hours)
  check.equal(zlua.unbox(boxed) == TimeSpan(1, 2, 3), true)
end)

check.case("boxes keep their types", function()
  check.equal(as_object(1):GetType() == zlua.typeof(mscorlib["System.Int32"]), true)
  check.equal(tostring(as_object(1 << 40):GetType()), "System.Int64")
  check.equal(tostring(as_object(zlua.box(zlua.types.float, 1.5)):GetType()), "System.Single")
  check.results({ 1.5, true }, zlua.unbox(as_object(1.5)), zlua.unbox(as_object(true)))
end)

check.case("a boxed enum prints its name", function()
  local boxed = zlua.box(DayOfWeek, DayOfWeek.Friday)
  check.results({ "Friday", 5 }, tostring(boxed), zlua.unbox(as_object(boxed)))
end)

check.case("a to-be-closed variable calls Dispose", function()
  local stream = mscorlib["System.IO.MemoryStream"]()
  do
    local scoped <close> = stream
    check.equal(scoped.CanRead, true)
  end
  check.equal(stream.CanRead, false)
end)

check.finish()
