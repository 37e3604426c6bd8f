-- Makes calls that mcs has also compiled, and expects to reach the overloads that it chose.
-- generate.py puts the calls in place of the marker below.
local check = require("check")

local Overloads = CSharp.Overloads
local Color, Layer = Overloads.Color, Overloads.Layer

-- luacheck: push ignore 211
local animal, dog, puppy, wolf = Overloads.Animal(), Overloads.Dog(), Overloads.Puppy(), Overloads.Wolf()
local point, size = Overloads.Point._default(), Overloads.Size._default()
-- Unboxed, it would be an integer.
local green = zlua.box(Color, Color.Green)
local sky = Layer.Sky

-- Each call stands in a function of its own, since the way that an argument is written can decide.
local function compare(set, index, description, call)
  check.case(set .. ": " .. description, function()
    check.equal(call(Overloads[set]), Overloads[set].Chosen(index))
  end)
end

-- C# boxes such a constant for an `object`, but Lua would pass a mere integer.
local function refuse(set, _, description, call)
  check.case(set .. ": " .. description, function()
    check.refused(function() return call(Overloads[set]) end, "does not show which overload")
  end)
end
-- luacheck: pop

-- CALLS

check.finish()
