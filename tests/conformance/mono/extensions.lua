-- Extension methods, which this script brings into scope part of the way through.
local check = require("check")

local Fixtures, Core = CSharp.Fixtures, CSharp["Fixtures.Core"]
local Extensions, Factory = Core["Core.Extensions"], Fixtures["Inheritance.Factory"]
local Gate, Dragon = Fixtures["Inheritance.Gate"], Fixtures["Inheritance.Dragon"]

local function new_list(T, values)
  local list = zlua.make_generic_type(CSharp.mscorlib["System.Collections.Generic.List`1"], T)()
  for _, value in ipairs(values) do
    list:Add(value)
  end
  return list
end

check.case("an extension is only a static method until its class is used", function()
  local gate = Gate()
  check.equal(gate.Greet, nil)
  check.equal(Extensions.Greet(gate), "hello, gate")
  zlua.use_extensions(Extensions)
  check.equal(gate:Greet(), "hello, gate")
end)

check.case("extensions apply through interfaces and base classes, with overloads", function()
  check.equal(Factory.PrivateDoor():Greet("hi"), "hi, hatch")
  check.equal(Dragon():DoubleId(), 14)
end)

check.case("a generic extension infers the receiver's type", function()
  local fade = Fixtures["Inheritance.Fade"]()
  check.same(fade:Twice():Twice(), fade)
  check.equal(fade.plays, 4)
  check.equal(new_list(zlua.types.string, { "a", "b" }):Second(), "b")
  check.equal(Fixtures["Arrays.Store"].Primes():Second(), 3)
end)

check.case("a member of the same name wins", function()
  check.equal(Factory.DragonAsEntity():Describe(), "entity described")
end)

check.case("an extension does not serve other types", function()
  check.fails(function() return Dragon():Greet() end, "Greet")
  check.fails(function() return Gate():Twice() end, "Twice")
  check.equal(Gate.Greet, nil)
end)

check.case("plain static methods and other classes stay out of scope", function()
  check.equal(Dragon().NotAnExtension, nil)
  check.equal(Dragon().TripleId, nil)
end)

check.case("using a class twice changes nothing", function()
  zlua.use_extensions(Extensions)
  check.equal(Gate():Greet(), "hello, gate")
end)

check.case("use_extensions needs a type", function()
  check.refused(function() zlua.use_extensions({}) end)
end)

check.case("LINQ works on lists and arrays", function()
  zlua.use_extensions(CSharp["System.Core"]["System.Linq.Enumerable"])
  local numbers = new_list(zlua.types.int32, { 4, 1, 3, 2 })
  check.results({ 10, 4, 4 }, numbers:Sum(), numbers:Max(), numbers.Count)
  check.list(zlua.to_table(numbers:Where(function(n) return n % 2 == 0 end):ToArray()), { 4, 2 })
  check.equal(numbers:Any(function(n) return n > 3 end), true)
  check.equal(Fixtures["Arrays.Store"].Primes():Skip(2):First(), 5)
end)

check.case("a function goes to the delegate that has as many parameters", function()
  zlua.use_extensions(CSharp["System.Core"]["System.Linq.Enumerable"])
  local range = CSharp["System.Core"]["System.Linq.Enumerable"].Range(5, 3)
  check.list(zlua.to_table(range:Where(function(_, index) return index == 1 end):ToArray()), { 6 })
  check.list(zlua.to_table(range:Where(function(number) return number > 6 end):ToArray()), { 7 })
end)

check.finish()
