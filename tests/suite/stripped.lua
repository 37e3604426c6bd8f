-- What a script meets where Unity's linker has removed a part of an assembly: see link.xml.
local check = require("check")

local Stripped = CSharp.Stripped
local Shelf = Stripped.Shelf

check.case("what the linker kept works, though its tokens and ordinals differ", function()
  check.results({ "object", "long" }, Shelf.Put("text"), Shelf.Count(1 << 40))
end)

check.case("a lost method points to link.xml", function()
  check.refused(function() return Shelf.Dust() end, "Shelf.Dust", "link.xml")
end)

check.case("a lost type points to link.xml", function()
  check.refused(function() return Stripped.Forgotten() end, "Forgotten", "link.xml")
end)

check.case("a lost overload is an error, never the next best", function()
  for _ = 1, 2 do
    check.refused(function() return Shelf.Count(1) end, "Count(System.Int32)", "link.xml")
  end
end)

check.case("so is an overload whose parameter's interface was lost", function()
  check.refused(function() return Shelf.Put(Stripped.Vase()) end, "IFragile", "link.xml")
end)

check.finish()
