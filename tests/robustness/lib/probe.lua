-- Uses each member of Probe.dll. It goes on after an error, so that one fault hides no other, and
-- then raises a wrong result if there was one, or else the first error.
local function T(name) return CSharp.Probe["Probe." .. name] end

local USES = {
  { 2, function() return T("Colour").Green end },
  { 6, function() return T("Spot")(3):Twice() end },
  { "spot", function() return T("Dog")().spot.name end },
  { "animals", function() return T("Dog").Kingdom end },
  { 5, function() return T("Animal").Count end },
  { 4, function() return T("Dog")().legs end },
  { "hum", function() return T("Animal")():Speak() end },
  { "woof", function() return zlua.cast(T("Dog")(), T("Animal")):Speak() end },
  { "walk", function() return T("Dog")():Walk() end },
  { "swim", function() return T("Dog")():Swim() end },
  { 2, function() return T("Dog")().Coat end },
  { "int", function() return T("Dog")():Fetch(1) end },
  { "string", function() return T("Dog")():Fetch("ball") end },
  { 11, function() return T("Dog").Add(1) end },
  { 3, function() return T("Dog").Subtract(5, 2) end },
  { 2, function() return T("Dog").Apply(function(n) return n + 1 end) end },
  { 3, function() return T("Dog").Length(7, 8, 9) end },
  { 2, function() return T("Dog").Bump(1) end },
  { "echo", function() return T("Dog").Echo("echo") end },
  { 0, function() return zlua.make_generic_type(T("Kennel`1"), zlua.types.int32)().guest end },
}

return function()
  local first_error
  for i, use in ipairs(USES) do
    local passed, result = pcall(use[2])
    if passed and result ~= use[1] then
      first_error = ("wrong result: use %d gave %s"):format(i, result)
    elseif not passed then
      first_error = first_error or result
    end
  end
  if first_error then
    error(first_error, 0)
  end
end
