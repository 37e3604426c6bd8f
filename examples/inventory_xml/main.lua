-- Prices an inventory with LINQ to XML, and writes a report. There is no C# of ours in it.
local Xml = CSharp["System.Xml.Linq"]
local XDocument, XElement = Xml["System.Xml.Linq.XDocument"], Xml["System.Xml.Linq.XElement"]
local XAttribute = Xml["System.Xml.Linq.XAttribute"]
local Decimal = CSharp.mscorlib["System.Decimal"]
local invariant = CSharp.mscorlib["System.Globalization.CultureInfo"].InvariantCulture
local Enumerable = CSharp["System.Core"]["System.Linq.Enumerable"]
zlua.use_extensions(Enumerable)

local path = assert(arg[1], "usage: main.lua INVENTORY.xml")
local inventory = XDocument.Load(path)

---@param item any An XElement. A string converts to the XName that Attribute takes.
---@return any worth A System.Decimal.
local function worth(item)
  return Decimal.Parse(item:Attribute("price").Value, invariant) * tonumber(item:Attribute("count").Value)
end

-- The type of a Lua function's result cannot be inferred, so this one is closed by hand.
local by_descending = zlua.make_generic_method(Enumerable.OrderByDescending, XElement, Decimal)
local in_stock = inventory:Descendants("item"):Where(function(item)
  return item:Attribute("count").Value ~= "0"
end)

local report, total = XElement("report"), Decimal(0)
for _, item in pairs(by_descending(in_stock, worth)) do
  report:Add(XElement("stock", XAttribute("kind", item.Parent.Name), XAttribute("worth", worth(item)), item.Value))
  total = total + worth(item)
end
report:SetAttributeValue("total", total)
print(report)
