-- What scripts do to type tables, and the wrappers of values.
local check = require("check")
local Farm, Cast = CS.Farm, CS.XLua.Cast
local Barn, Dairy, Parcel = Farm.Barn, Farm.Dairy, Farm.Parcel

local function sorted_keys(t)
  local keys = {}
  for key in pairs(t) do keys[#keys + 1] = key end
  table.sort(keys)
  return keys
end

check.case("XLua.Cast chooses the box", function()
  for _ = 1, 2 do
    check.equal(Barn.TypeOf(Cast.Int32(6)), "System.Int32")
    check.equal(Barn.TypeOf(Cast.Byte(6)), "System.Byte")
    check.equal(Barn.TypeOf(Cast.Char(65)), "System.Char")
    check.equal(Barn.TypeOf(Cast.Float(0.5)), "System.Single")
    check.equal(Parcel.Kinds(Cast.Int16(1), Cast.UInt64(2)), "System.Int16 System.UInt64")
  end
  check.equal(Barn.Echo(Cast.Int32(6)), 6)
  Barn.Kept = Cast.SByte(-3)
  check.equal(Barn.Kept, -3)
  check.refused(function() return Cast.Byte(256) end, "System.Byte")
end)

check.case("a RawObject stands for its target", function()
  check.equal(Parcel.Size(Parcel.OfBytes(3)), 3)
  check.equal(Parcel.Weigh(Parcel.OfBytes(4)), 4)
  check.equal(Parcel.Size(Parcel(nil)), -1)
  check.equal(Barn.Echo(Parcel(nil)), nil)
  check.refused(function() return Parcel.Size(Parcel("text")) end, "System.Byte[]")
  check.refused(function() return Barn.Echo(Parcel.Faulty()) end, "torn")
end)

check.case("pairs over a type gives what it declares and cannot change", function()
  check.list(sorted_keys(Dairy),
    { "Churn", "Close", "Closed", "Motto", "Thrice", "Twice", "UnderlyingSystemType", "Vats" })
  check.list(sorted_keys(Farm.Creamery), { "Thrice", "UnderlyingSystemType" })
  local copy = {}
  for name, member in pairs(Dairy) do copy[name] = member end
  check.results({ 4, 2, "fresh" }, copy.Twice(2), copy.Vats, copy.Motto)
  check.same(typeof(copy), typeof(Dairy))
  rawset(Farm.Creamery, "Extra", 1)
  check.list(sorted_keys(Farm.Creamery), { "Extra", "Thrice", "UnderlyingSystemType" })
end)

check.case("pairs over an enum gives its values in order", function()
  local names = {}
  for name, value in pairs(Farm.Crop) do
    names[#names + 1] = name
    check.same(value, Farm.Crop.__CastFrom(name))
  end
  check.list(names, { "None", "Wheat", "Rye" })
end)

check.case("a script may wrap a static method", function()
  local twice, thrice = Dairy.Twice, Dairy.Thrice
  check.equal(Farm.Creamery.Twice(1), 2)
  Dairy.Twice = function(n, more) return twice(n) + more end
  Dairy.Thrice = function(n) return thrice(n) + 1 end
  check.results({ 7, 7 }, Dairy.Twice(1, 5), Farm.Creamery.Twice(1, 5))
  check.results({ 4, 30 }, Dairy.Thrice(1), Farm.Creamery.Thrice(1))
  Farm.Creamery.Twice = function() return 0 end
  check.results({ 7, 0 }, Dairy.Twice(1, 5), Farm.Creamery.Twice())
  Dairy.Twice, Dairy.Thrice, Farm.Creamery.Twice = nil, thrice, nil
  check.results({ 2, 2, 3 }, Dairy.Twice(1), Farm.Creamery.Twice(1), Dairy.Thrice(1))
  check.refused(function() Dairy.Vats = 3 end, "read-only")
  check.refused(function() Dairy.Absent = print end, "no static field or property 'Absent'")
end)

check.case("typeof takes a Type, and gives nil for what is no type", function()
  check.same(typeof(typeof(Dairy)), typeof(Dairy))
  for _, value in ipairs({ {}, Dairy(), 1, "Farm.Dairy", print }) do check.equal(typeof(value), nil) end
end)

check.case("a name that cannot be set says so as xLua does", function()
  local dairy = Dairy()
  for _, name in ipairs({ "Litre", "Pints", "Founded", "Pour" }) do
    local message = check.refused(function() dairy[name] = 1 end)
    check.equal(message:match("[^\n]*$"), ("cannot set %s, no such field"):format(name))
  end
  check.equal(check.refused(function() dairy.Litres = "x" end):find("no such field"), nil)
end)

check.case("a numeral is a number, unless Lua could get it wrong", function()
  local Till = Farm.Till
  Till.Total, Till.Price = " -9007199254740993 ", "2.5"
  check.results({ -9007199254740993, 2.5, 24 }, Till.Total, Till.Price, Barn.Optional("14"))
  for _, text in ipairs({ "abc", "", "1.5", "9007199254740993.0", "9223372036854775808", "0x10", "1\0" }) do
    check.refused(function() Till.Total = text end, "System.Int64")
  end
  check.refused(function() return Barn.Optional("4294967296") end, "System.Int32")
  check.refused(function() return Barn.List({ "1" }) end, "item 1")
end)

check.case("the first of the params values chooses the overload", function()
  check.results({ "a+1+2.5", "codes" }, Farm.Till.Ring("a", 1, 2.5), Farm.Till.Ring(1, 2))
  check.refused(function() return Farm.Till.Ring(1, 2.5) end, "invalid arguments", "no overload takes")
end)

check.case("a type's metatable can be read and replaced", function()
  local plain = xlua.getmetatable(Farm.Ladle)
  check.same(plain, getmetatable(Farm.Ladle()))
  xlua.setmetatable(Farm.Ladle, {
    __index = function(self, key) return key == "Double" and 2 * self.Size or plain.__index(self, key) end,
    __newindex = plain.__newindex,
  })
  local ladle = Farm.Ladle()
  ladle.Size = 4
  check.results({ 8, 8 }, ladle.Double, Barn.Echo(ladle).Double)
  check.refused(function() xlua.setmetatable(Farm.Ladle, 1) end, "a table")
  check.refused(function() xlua.getmetatable(Barn) end, "no instances")
end)

check.case("a table can take a type's place", function()
  local real, class = Farm.Cheese, { Ripe = true }
  xlua.setclass(Farm, "Cheese", class)
  check.equal(CS.Farm.Cheese.Ripe, true)
  check.same(typeof(CS.Farm.Cheese), typeof(real))
  check.same(xlua.getmetatable(class), getmetatable(real()))
  check.refused(function() xlua.setclass(Farm, "Butter", {}) end, "no Farm.Butter")
end)

check.finish()
