-- With plans of the whole class library, only what a script names is opened. It needs a process of its own.
local check = require("check")

local function mapped(extension)
  local seen, names = {}, {}
  for line in io.lines("/proc/self/maps") do
    local name = line:match("([^/]+)%." .. extension .. "$")
    if name and not seen[name] then
      seen[name], names[#names + 1] = true, name
    end
  end
  table.sort(names)
  return table.concat(names, " ")
end

check.case("a new state has opened no plan", function()
  check.results({ "", "mscorlib" }, mapped("zmeta"), mapped("dll"))
end)

check.case("using the core library opens nothing else", function()
  check.equal(CSharp.mscorlib["System.Text.StringBuilder"]("a"):Append(1):ToString(), "a1")
  check.results({ "mscorlib", "mscorlib" }, mapped("zmeta"), mapped("dll"))
end)

check.case("a name that no assembly has opens none", function()
  check.equal(zlua.get_type_from_name("Nowhere.Nothing"), nil)
  check.results({ "mscorlib", "mscorlib" }, mapped("zmeta"), mapped("dll"))
end)

check.case("naming a type opens its assembly alone", function()
  check.equal(zlua.get_type_from_name("System.Numerics.Complex")(3, 4).Magnitude, 5.0)
  check.results({ "System.Numerics mscorlib", "System.Numerics mscorlib" }, mapped("zmeta"), mapped("dll"))
end)

check.finish()
