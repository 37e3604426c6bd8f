-- Nothing that a script repeats in the xLua dialect may leave memory behind.
local check = require("check")
local memory = dofile("tests/runtime/retention/memory.lua")

local Access, Card, Point = CS.Enums.Access, CS.Enums.Card, CS.Structs.Point

memory.stays_flat("getting a generic method", function() xlua.get_generic_method(CS.System.Array, "IndexOf") end)
memory.stays_flat("closing a generic method", function()
  xlua.get_generic_method(CS.System.Array, "IndexOf")(CS.System.String)
end)
memory.stays_flat("closing a generic type", function() CS.System.Collections.Generic.List(CS.System.String) end)
memory.stays_flat("tofunction", function() xlua.tofunction(typeof(CS.Members.Account):GetMethod("Fee")) end)
memory.stays_flat("cast", function() cast(CS.Members.Account(), typeof(CS.System.Object)) end)
memory.stays_flat("import_type", function(n) check.equal(xlua.import_type("Absent" .. n), nil) end)

local construct = getmetatable(Point).__call
memory.stays_flat("a __call that was taken before the first construction", function() construct(Point, 1, 2) end)

local card = Card()
local function new_values(n)
  card.suit = 1000 + n
  return Access.__CastFrom(n << 8), Access.__CastFrom(n << 8) | Access.Read, card.suit
end

for _, mode in ipairs({ "incremental", "generational" }) do
  collectgarbage(mode)

  memory.stays_flat(mode .. ": names that are no types", function(n)
    return CS["Absent" .. n].Inner, CS.System["Absent" .. n]
  end)
  memory.gives_back(mode .. ": many such names at once", 100000, function(count)
    local kept = {}
    for n = 1, count do
      kept[n] = CS["Absent" .. memory.new_number()]
    end
    return kept
  end)

  check.case(mode .. ": a namespace is one table, which is kept once it has led to a type", function()
    local absent = CS.No.Such
    collectgarbage()
    check.same(CS.No.Such, absent)
    check.same(CS.System.Text.StringBuilder, rawget(rawget(rawget(CS, "System"), "Text"), "StringBuilder"))
    CS.System.Collections.Generic.Queue(CS.System.String)
    check.equal(type(rawget(CS.System.Collections.Generic, "Queue")), "table")
  end)

  memory.stays_flat(mode .. ": enum values", new_values)
  memory.gives_back(mode .. ": many enum values at once", 100000, function(count)
    local kept = {}
    for n = 1, count do
      kept[n] = { new_values(memory.new_number()) }
    end
    return kept
  end)

  check.case(mode .. ": an enum value stays one userdata while others come and go", function()
    local numbers = {}
    for n = 1, 50000 do
      local value = Access.__CastFrom(n << 8)
      numbers[value] = n % 100 == 0 and n or nil
    end
    collectgarbage()
    collectgarbage()
    for n = 1, 50000 do
      local value = Access.__CastFrom(n << 8)
      check.results({ n % 100 == 0 and n or nil, n << 8, n = 2 }, numbers[value], value:GetHashCode())
    end
  end)

  check.case(mode .. ": also if only an object that is being finalized has it", function()
    local revived
    setmetatable({ value = Access.__CastFrom(-5) }, { __gc = function(self) revived = self end })
    collectgarbage()
    collectgarbage()
    check.same(Access.__CastFrom(-5), revived.value)
  end)
end

check.case("a finalizer that makes the enum value that is being made gets the same userdata", function()
  -- No other case uses this enum, so the numbers cover both the values that are kept and the rest.
  local Signed, number, made, count = CS.Enums.Signed, nil, {}, 0
  local finalized = { __gc = function() made[number] = made[number] or Signed.__CastFrom(number) end }
  Signed.__CastFrom(-128)
  for n = -127, 127 do
    collectgarbage("stop")
    number = n
    setmetatable({}, finalized)
    -- Restarting makes the next allocation collect, and in generational mode that runs the finalizer.
    collectgarbage("restart")
    local value = Signed.__CastFrom(n)
    count = count + (made[n] and 1 or 0)
    check.same(value, made[n] or value)
  end
  check.at_most(200, count)
end)

check.finish()
