-- Runs the C# cases of LifetimeTests.cs.
local check = require("check")

local Cases = CSharp.Clinic.LifetimeCases

for name in Cases.Names:gmatch("%S+") do
  check.case(name, function() Cases.Run(name) end)
end

check.finish()
