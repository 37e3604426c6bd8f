-- Prints the lines of a list for cold.lua that work in this Player, stripped as it is.
for line in io.lines((...)) do
  local assembly, name, member = line:match("^(%S+) (%S+) ?(%S*)$")
  local ran, works = pcall(function()
    local T = CSharp[assembly][name]
    if member ~= "" then return T[member] ~= nil end
    return math.type(T():GetHashCode()) == "integer"
  end)
  if ran and works then print(line) end
end
