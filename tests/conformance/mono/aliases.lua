-- Renaming methods by attribute and by XML, and adding names from a script.
local check = require("check")

local Fixtures = CSharp.Fixtures
local Painter, ByXml, Registry = Fixtures["Aliases.Painter"], Fixtures["Aliases.ByXml"], Fixtures["Aliases.Registry"]

check.case("an alias replaces the C# name", function()
  check.equal(Painter.create():paint(), "Paint")
  check.equal(Painter.Create, nil)
  check.equal(Painter().Paint, nil)
end)

check.case("an aliased overload leaves its group", function()
  local painter = Painter()
  check.results({ "Fill(int)", "Fill(string)" }, painter:fill_number(1), painter:Fill("a"))
  check.refused(function() return painter:Fill(1) end, "Fill")
end)

check.case("aliases that collide form one overload group", function()
  local painter = Painter()
  check.results({ "DrawNumber", "DrawText" }, painter:draw(1), painter:draw("a"))
  check.results({ "Erase", "EraseArea" }, painter:Erase(), painter:Erase(1))
end)

check.case("the key of an aliased overload has its C# name", function()
  local painter = Painter()
  check.equal(painter["DrawText(System.String)"](painter, "a"), "DrawText")
  check.refused(function() return painter:draw(true) end, "DrawNumber(System.Int32)", "DrawText(System.String)")
end)

check.case("a method wins over a field of the same type and name", function()
  check.equal(Painter():tint(), "method")
end)

check.case("aliases are inherited", function()
  local apprentice = Fixtures["Aliases.Apprentice"]()
  check.results({ "Paint", "DrawText" }, apprentice:paint(), apprentice:draw("a"))
  check.equal(apprentice.Paint, nil)
end)

check.case("an XML rule renames one overload", function()
  local sender = ByXml()
  check.results({ "Send(string,bool)", "Send(int)" }, sender:send_text("a", true), sender:Send(1))
  check.refused(function() return sender:Send("a", true) end, "Send")
  check.equal(ByXml.version(), "Version")
  check.equal(ByXml.Version, nil)
end)

check.case("register_method names an instance method, even after a miss", function()
  local registry = Registry()
  check.equal(registry.put_text, nil)
  zlua.register_method("put_text", registry["Put(System.String)"])
  check.results({ "Put(string)", "Put(string)" }, registry:put_text(nil), Registry():put_text("a"))
  check.equal(registry:Put(1), "Put(int)")
  check.equal(Registry.put_text, nil)
end)

check.case("register_method names a static method", function()
  check.equal(Registry.find, nil)
  zlua.register_method("find", Registry.Find)
  check.equal(Registry.find(1), "Find(int)")
  check.equal(Registry().find, nil)
end)

check.case("register_method names a closed generic method", function()
  local Methods = Fixtures["Generics.Methods"]
  zlua.register_method("name_of_byte", zlua.make_generic_method(Methods.NameOf, zlua.types.byte))
  check.equal(Methods.name_of_byte(1), "Byte")
end)

check.case("register_method refuses a name in use", function()
  local put_number = Registry()["Put(System.Int32)"]
  zlua.register_method("put_number", put_number)
  for _, name in ipairs({ "put_number", "Put", "count", "ToString" }) do
    check.refused(function() zlua.register_method(name, put_number) end, name)
  end
end)

check.case("register_method refuses a dispatcher and a foreign function", function()
  check.refused(function() zlua.register_method("put_any", Registry().Put) end)
  check.refused(function() zlua.register_method("put_any", print) end)
  check.refused(function() zlua.register_method("put_any", function() end) end)
  check.equal(Registry().put_any, nil)
end)

check.finish()
