-- Every form of [LuaMarshalAs], by attribute and by XML.
local check = require("check")

local function fixture(name) return CSharp.Fixtures["Marshalling." .. name] end
local Strings, Tables, Unpacked = fixture("Strings"), fixture("Tables"), fixture("Unpacked")
local Options, ByXml, Point = fixture("Options"), fixture("ByXml"), CSharp.Fixtures["Structs.Point"]

local function show(fields)
  local entries = {}
  check.equal(type(fields), "table")
  for name, value in pairs(fields) do
    entries[#entries + 1] = name .. "=" .. value
  end
  table.sort(entries)
  return table.concat(entries, " ")
end

check.case("Default changes nothing", function()
  check.equal(Strings.Plain("text"), "text")
end)

check.case("UserData keeps a string as an object", function()
  local kept = Strings.Keep("héllo")
  check.same(getmetatable(kept).__type, CSharp.mscorlib["System.String"])
  check.results({ 5, "llo", "héllo" }, kept.Length, kept:Substring(2), tostring(kept))
  check.equal(Strings.Measure(kept), 5)
  check.equal(Strings().kept.Length, 5)
  check.equal(Strings.Keep(nil), nil)
end)

check.case("Bytes makes a byte array a string", function()
  check.results({ "\xff\0a", "" }, Strings.Reverse("a\0\xff"), Strings.Reverse(""))
  check.equal(Strings.Reverse(nil), nil)
end)

check.case("Bytes applies to fields and properties", function()
  local strings = Strings()
  check.equal(strings.blob, "\0\xff")
  strings.blob, strings.Payload = "\x80", "\0\x81"
  check.results({ "\x80", "\0\x81" }, strings.blob, strings.Payload)
end)

check.case("OpaqueValue gives a callback a handle for the length of the call", function()
  local kept
  fixture("Visit").AsHandle(function(handle)
    kept = handle
    check.equal(getmetatable(handle), nil)
    check.equal(zlua.get_opaquevalue(handle).Sum, 7)
  end)
  check.equal(type(kept), "userdata")
  check.refused(function() return zlua.get_opaquevalue(kept) end)
end)

check.case("Table on a parameter and a result, under either name for the list", function()
  check.equal(show(Tables.Swap({ x = 1, y = 2 })), "x=2 y=1")
end)

check.case("Table on a type applies wherever the type is used", function()
  check.equal(show(Tables.Grow({ width = 1, Height = 5 })), "Height=6 width=2")
  local options = Options()
  options.size = { width = 3, Height = 4 }
  check.equal(show(options.size), "Height=4 width=3")
end)

check.case("a missing or mistyped member is an error that names it", function()
  check.refused(function() return Tables.Grow({ width = 1 }) end, "Height")
  check.refused(function() return Tables.Grow({ width = "1", Height = 1 }) end, "width")
  check.refused(function() return Tables.Grow(5) end, "Grow")
end)

check.case("Table constructs a class, and an optional member keeps its initial value", function()
  local options = Tables.Build({ Title = "plain" })
  check.results({ "plain", 3 }, options.Title, options.retries)
  check.equal(Tables.Build({ Title = "eager", retries = 9 }).retries, 9)
  check.equal(Tables.Build(nil), nil)
end)

check.case("each member of a Table follows its own type's rule", function()
  local account = CSharp.Fixtures["Members.Account"]()
  local options = Tables.Build({ Title = "full", size = { width = 1, Height = 2 }, account = account })
  check.equal(options.size.Height, 2)
  check.same(options.account, account)
end)

check.case("a class or interface result has only the listed members", function()
  local options = Tables.Build({ Title = "flat" })
  check.equal(show(Tables.Flatten(options)), "Title=flat retries=3")
  check.equal(show(Tables.FlattenInterface(options)), "Title=flat")
  check.results({ "flat" }, Unpacked.SplitInterface(options))
  check.equal(Tables.Flatten(nil), nil)
end)

check.case("dispatch sends a table to a Table parameter", function()
  check.results({ "Size", "object" }, Tables.Choose({ width = 1, Height = 1 }), Tables.Choose(1))
end)

check.case("UnpackedValues takes one argument for each member, in the list's order", function()
  check.equal(Unpacked.Between("(", 1, 2, ")"), "(2,1)")
  check.equal(Unpacked.Build("unpacked", 8).retries, 8)
  check.refused(function() return Unpacked.Between("(", 1, ")") end, "Between")
end)

check.case("UnpackedValues gives one value for each member", function()
  check.results({ 1, 2 }, Unpacked.Split(Point(1, 2)))
  check.equal(fixture("Visit").AsValues(function(x, y) return x * 10 + y end), 34)
end)

check.case("a parameter's rule beats its type's", function()
  check.equal(Unpacked.Area(3, 4), 12)
end)

check.case("XML rules apply to a type, a field and a property", function()
  check.equal(show(ByXml.Widen({ low = 1, high = 2 })), "high=3 low=0")
  check.equal(ByXml().blob, "A\0")
  check.results({ "userdata", 4 }, type(ByXml().Name), ByXml().Name.Length)
end)

check.case("XML rules apply to a parameter and a result", function()
  check.equal(ByXml.Weigh(10, 1, 2), 30)
  check.equal(ByXml.Magic(), "\x7fE")
end)

check.case("an attribute beats an XML rule", function()
  check.results({ 5, 6 }, ByXml.Contested())
end)

check.finish()
