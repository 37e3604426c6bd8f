-- Runs the C# cases of LuaEnvTests.cs.
local check = require("check")

local Cases = CSharp.Farm.LuaEnvCases

-- Scripts have no name for Byte, String or LuaTable in the narrow plans.
for _, plans in ipairs({ "all.plans", "narrow" }) do
  for name in Cases.Names:gmatch("%S+") do
    check.case(("%s, with %s"):format(name, plans), function() Cases.Run(name, plans) end)
  end
end

check.finish()
