-- Real work with the class library, through no C# of our own.
local check = require("check")

local mscorlib, System = CSharp.mscorlib, CSharp.System
local invariant = mscorlib["System.Globalization.CultureInfo"].InvariantCulture

check.case("StringBuilder builds and edits text", function()
  local text = mscorlib["System.Text.StringBuilder"]("level")
  check.same(text:Append(" "):Append(300):Append(" "):Append(true), text)
  text:Insert(0, "» "):Replace("level", "floor"):AppendFormat(invariant, " {0:F1}/{1}", 2.5, "x")
  check.equal(tostring(text), "» floor 300 True 2.5/x")
  text.Length = 7
  text:set_Chars(2, ("F"):byte())
  check.equal(text:ToString(), "» Floor")
end)

check.case("DateTime does calendar arithmetic", function()
  local DateTime = mscorlib["System.DateTime"]
  local start = DateTime(2024, 2, 28, 18, 30, 0)
  local later = start:AddDays(2) + mscorlib["System.TimeSpan"].FromHours(6)
  check.equal(later:ToString("yyyy-MM-dd HH:mm", invariant), "2024-03-02 00:30")
  check.equal(later.DayOfWeek, mscorlib["System.DayOfWeek"].Saturday)
  check.equal((later - start).TotalHours, 54.0)
  check.equal(start < later, true)
  check.equal(DateTime.ParseExact("28.02.2024", "dd.MM.yyyy", invariant) == start.Date, true)
  check.fails(function() return DateTime(2023, 2, 29) end, "ArgumentOutOfRangeException")
end)

check.case("Regex matches, captures and replaces through a function", function()
  local Regex = System["System.Text.RegularExpressions.Regex"]
  local dice = Regex("(?<count>\\d+)d(?<sides>\\d+)", System["System.Text.RegularExpressions.RegexOptions"].IgnoreCase)
  local matches = dice:Matches("roll 2d6, then 1D20")
  check.equal(matches.Count, 2)
  check.equal(matches:get_Item(1).Groups:get_Item("sides").Value, "20")
  check.equal(dice:Replace("2d6 + 3d4", function(match)
    return tostring(tonumber(match.Groups:get_Item("count").Value) * tonumber(match.Groups:get_Item("sides").Value))
  end), "12 + 12")
  check.list(zlua.to_table(Regex.Split("a, b;c", "[,;] ?")), { "a", "b", "c" })
end)

check.case("Uri parses and resolves", function()
  local Uri, UriKind = System["System.Uri"], System["System.UriKind"]
  local base = Uri("https://example.com:8443/maps/cave?seed=4")
  check.results({ "example.com", 8443, "?seed=4" }, base.Host, base.Port, base.Query)
  check.equal(Uri(base, "../items/a b").AbsoluteUri, "https://example.com:8443/items/a%20b")
  check.equal(base == Uri(base.AbsoluteUri), true)
  check.results(table.pack(false, nil), Uri.TryCreate("not a uri", UriKind.Absolute))
end)

check.case("XmlDocument parses, queries and edits", function()
  local Xml = CSharp["System.Xml"]
  local document = Xml["System.Xml.XmlDocument"]()
  document:LoadXml('<bag><item cost="3">rope</item><item cost="40">lamp</item></bag>')
  local lamp = zlua.cast(document:SelectSingleNode("//item[@cost > 10]"), Xml["System.Xml.XmlElement"])
  check.results({ "lamp", "40" }, lamp.InnerText, lamp:GetAttribute("cost"))
  local added = document:CreateElement("item")
  added.InnerText = "map"
  document.DocumentElement:AppendChild(added)
  local names = {}
  for _, node in pairs(document:SelectNodes("//item")) do
    names[#names + 1] = zlua.cast(node, Xml["System.Xml.XmlNode"]).InnerText
  end
  check.list(names, { "rope", "lamp", "map" })
  check.fails(function() document:LoadXml("<open>") end, "XmlException")
end)

check.case("LINQ to XML takes strings for names", function()
  local Linq = CSharp["System.Xml.Linq"]
  local XElement, XAttribute = Linq["System.Xml.Linq.XElement"], Linq["System.Xml.Linq.XAttribute"]
  local party = XElement("party", XElement("hero", XAttribute("hp", 30), "Ada"), XElement("hero", "Bob"))
  check.equal(party:Element("hero"):Attribute("hp").Value, "30")
  local names = {}
  for _, hero in pairs(party:Elements("hero")) do
    names[#names + 1] = hero.Value
  end
  check.list(names, { "Ada", "Bob" })
end)

check.case("streams and encodings exchange bytes with Lua", function()
  local stream <close> = mscorlib["System.IO.MemoryStream"]()
  stream:Write("\0\xc3\xa9", 0, 3)
  check.equal(zlua.to_bytes(stream:ToArray()), "\0é")
  check.equal(mscorlib["System.Text.Encoding"].UTF8:GetString(stream:ToArray()), "\0é")
  check.equal(mscorlib["System.Convert"].ToBase64String("\xff\0"), "/wA=")
end)

check.case("decimal arithmetic is exact", function()
  local Decimal = mscorlib["System.Decimal"]
  local tenth = Decimal.Parse("0.1", invariant)
  check.equal((tenth + tenth + tenth):ToString(invariant), "0.3")
  check.equal(tenth * Decimal(10) == Decimal.One, true)
end)

check.finish()
