-- Booleans, numbers, strings, nullables and pointers in both directions.
local check = require("check")

local Fixtures, mscorlib = CSharp.Fixtures, CSharp.mscorlib
local Echo, Inspect = Fixtures["Values.Echo"], Fixtures["Values.Inspect"]
local Point, Suit = Fixtures["Structs.Point"], Fixtures["Enums.Suit"]
local REPLACEMENT = "\u{FFFD}"

local function nullable(T) return zlua.make_generic_type(mscorlib["System.Nullable`1"], T) end

check.case("bool takes only a boolean", function()
  check.results({ true, false }, Echo.Bool(true), Echo.Bool(false))
  check.refused(function() return Echo.Bool(nil) end, "Echo", "Bool")
  check.refused(function() return Echo.Bool(1) end, "Echo", "Bool")
  check.refused(function() return Echo.Bool("true") end, "Echo", "Bool")
end)

for _, range in ipairs({
  { "SByte", -128, 127 }, { "Byte", 0, 255 }, { "Short", -32768, 32767 }, { "UShort", 0, 65535 },
  { "Char", 0, 65535 }, { "Int", -2147483648, 2147483647 }, { "UInt", 0, 4294967295 },
}) do
  local name, low, high = table.unpack(range)
  check.case("the range of " .. name .. " is checked", function()
    check.equal(Echo[name](low), low)
    check.equal(Echo[name](high), high)
    check.refused(function() return Echo[name](low - 1) end, name)
    check.refused(function() return Echo[name](high + 1) end, name)
  end)
end

check.case("long and the pointer-sized integers keep all their bits", function()
  check.equal(Echo.Long(math.mininteger), math.mininteger)
  check.equal(Echo.Long(math.maxinteger), math.maxinteger)
  check.equal(Echo.IntPtr(-(1 << 40)), -(1 << 40))
  check.equal(Echo.UIntPtr(1 << 40), 1 << 40)
end)

check.case("every ulong makes the round trip", function()
  local largest = mscorlib["System.UInt64"].MaxValue
  check.equal(largest, -1)
  check.equal(Echo.ULong(largest), largest)
  check.equal(Inspect.ULongText(largest), "18446744073709551615")
  check.equal(Inspect.ULongText(math.mininteger), "9223372036854775808")
end)

check.case("an integer type takes a float only if it is whole and in range", function()
  check.equal(Echo.Int(3.0), 3)
  check.equal(Echo.Long(2.0 ^ 53), 1 << 53)
  for _, wrong in ipairs({ 3.5, 2.0 ^ 31, math.huge, 0 / 0 }) do
    check.refused(function() return Echo.Int(wrong) end, "Int")
  end
  check.refused(function() return Echo.Long(2.0 ^ 63) end, "Long")
end)

check.case("strings and numbers are not coerced into each other", function()
  check.refused(function() return Echo.Int("3") end, "Int")
  check.refused(function() return Echo.Double("3") end, "Double")
  check.refused(function() return Echo.Char("a") end, "Char")
  check.refused(function() return Echo.String(3) end, "String")
end)

check.case("nil is not a number", function()
  check.refused(function() return Echo.Int(nil) end, "Int")
  check.refused(function() return Echo.Float(nil) end, "Float")
end)

check.case("float and double take any number and give a float", function()
  check.equal(Echo.Double(0.1), 0.1)
  check.equal(Echo.Double(3), 3.0)
  check.equal(Echo.Float(3), 3.0)
  check.equal(Echo.Float(0.1), (string.unpack("f", string.pack("f", 0.1))))
  check.equal(Echo.Float(-math.huge), -math.huge)
  check.equal(1 / Echo.Double(-0.0), -math.huge)
  local nan = Echo.Double(0 / 0)
  check.equal(nan == nan, false)
end)

check.case("decimal is a struct that a number converts to", function()
  local Decimal = mscorlib["System.Decimal"]
  local price = Echo.Decimal(12)
  check.same(getmetatable(price), Decimal.__byval_instance_mt)
  check.equal(tostring(Echo.Decimal(price)), "12")
  check.equal(Decimal.ToDouble(Echo.Decimal(1.25)), 1.25)
  check.equal(tostring(Echo.Decimal(math.maxinteger)), "9223372036854775807")
  check.equal(tostring(Decimal.MaxValue), "79228162514264337593543950335")
end)

check.case("strings are UTF-8 and may hold NUL", function()
  for _, text in ipairs({ "", "plain", "a\0b\0", "é中\u{1F600}", ("long é"):rep(50000) }) do
    check.equal(Echo.String(text), text)
  end
  check.equal(Inspect.Utf16Length("a\0é\u{1F600}"), 5)
  check.equal(Inspect.CodeUnit("\u{1F600}", 0), 0xD83D)
  check.results(table.pack(nil), Echo.String(nil))
end)

check.case("invalid UTF-8 and lone surrogates become U+FFFD", function()
  check.equal(Echo.String("\xfe"), REPLACEMENT)
  check.equal(Echo.String("a\x80b"), "a" .. REPLACEMENT .. "b")
  check.equal(Echo.String("a\xc3"), "a" .. REPLACEMENT)
  check.equal(Inspect.CodeUnit("\xed\xa0\x80", 0), 0xFFFD)
  check.equal(Inspect.LoneSurrogate(), "a" .. REPLACEMENT .. "b")
end)

check.case("object takes each Lua value as its natural C# type", function()
  check.equal(Inspect.TypeOf(true), "System.Boolean")
  check.equal(Inspect.TypeOf(-2147483648), "System.Int32")
  check.equal(Inspect.TypeOf(2147483648), "System.Int64")
  check.equal(Inspect.TypeOf(2.0), "System.Double")
  check.equal(Inspect.TypeOf("text"), "System.String")
  check.equal(Inspect.TypeOf(Point(1, 2)), "Structs.Point")
  check.equal(Inspect.TypeOf(nil), "null")
  check.equal(Inspect.UnboxInt(6), 6)
end)

check.case("object takes no table, function or coroutine", function()
  for _, wrong in ipairs({ {}, print, coroutine.create(print) }) do
    check.refused(function() return Inspect.TypeOf(wrong) end, "TypeOf")
  end
end)

check.case("box chooses the type of a box and unbox opens it", function()
  for _, sample in ipairs({
    { "System.Byte", 200 }, { "System.Int64", 6 }, { "System.Single", 1.5 }, { "System.Char", 65 },
    { "System.Boolean", false },
  }) do
    local boxed = zlua.box(sample[1], sample[2])
    check.equal(Inspect.TypeOf(boxed), sample[1])
    check.equal(zlua.unbox(boxed), sample[2])
    check.equal(zlua.unbox(Echo.Object(boxed)), sample[2])
  end
end)

check.case("box checks its value and unbox needs a box", function()
  check.refused(function() return zlua.box(zlua.types.byte, 256) end)
  check.refused(function() return zlua.box(zlua.types.int32, "1") end)
  check.refused(function() return zlua.unbox(Fixtures.Global()) end)
end)

check.case("fields of every width leave their neighbours alone", function()
  local fields = Fixtures["Values.Fields"]()
  local values = {
    flag = true, tiny = -1, octet = 254, small = -2, letter = 0xFFFE, single = 1.5, large = -3, real = 0.1, maybe = 4,
  }
  for name, value in pairs(values) do
    fields[name] = value
  end
  for name, value in pairs(values) do
    check.equal(fields[name], value)
  end
  check.refused(function() fields.octet = 256 end, "octet")
  fields.maybe, fields.anything = nil, 5
  check.equal(fields.maybe, nil)
  check.equal(zlua.unbox(fields.anything), 5)
end)

check.case("a long list of mixed arguments arrives in order", function()
  check.equal(Inspect.Many(1, 2, 3, 4, "five", true, 7, 8, -9, 10, 11, 12, 13, 14, 15, 16, 17, 18),
    "1 2 3 4 five True 7 8 -9 10 11 12 13 14 15 16 17 18")
end)

check.case("a nullable is its value or nil", function()
  check.equal(Echo.NullableInt(0), 0)
  check.equal(Echo.NullableSuit(Suit.Spades), 10)
  check.equal(Echo.NullablePoint(Point(1, 2)).y, 2)
  check.results(table.pack(nil, nil), Echo.NullableInt(nil), Echo.NullablePoint(nil))
  check.refused(function() return Echo.NullableInt(1 << 40) end, "NullableInt")
end)

check.case("calling a nullable type makes a value of its element type", function()
  check.equal(nullable(zlua.types.int32)(8), 8)
  check.equal(nullable(zlua.types.bool)(false), false)
  check.equal(nullable(zlua.types.double)(2), 2.0)
  local point = nullable(Point)(5, 6)
  check.same(getmetatable(point), Point.__byval_instance_mt)
  check.equal(Echo.NullablePoint(point).x, 5)
  check.fails(function() return nullable(Suit)(1) end)
end)

check.case("a nullable type has no members and no instance metatables", function()
  local NullablePoint = nullable(Point)
  check.equal(NullablePoint.__nullable, true)
  for _, key in ipairs({ "__instance_mt", "__byval_instance_mt", "__byobj_instance_mt", "_default", "op_Implicit" }) do
    check.equal(NullablePoint[key], nil)
  end
end)

check.case("pointers pass through as light userdata", function()
  local Pointers = Fixtures["Values.Pointers"]
  local address = Pointers.Store(77)
  check.equal(type(address), "userdata")
  check.equal(getmetatable(address), nil)
  check.equal(Pointers.Load(address), 77)
  check.refused(function() return Pointers.Load("address") end, "Load")
end)

check.case("methods that take a span are left out and the rest of the type works", function()
  local Spans = Fixtures["Values.Spans"]
  check.equal(Spans.Len("abc"), 3)
  check.equal(Spans.Other(), 1)
  check.equal(Spans.OnlySpan, nil)
end)

check.finish()
