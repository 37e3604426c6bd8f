-- Runs on the LINKED build of Depot.cs with plans of the whole one. The argument is how an error
-- says that something is absent.
local check = require("check")
local Depot, absence = CSharp.Depot, ...

check.case("classes of one simple name stay apart", function()
  for _, side in ipairs({ "North", "South", "West" }) do
    check.equal(Depot[side .. ".Crate"].Label(), side:lower())
  end
  check.equal(Depot["West.Truck+Door"].Label(), "truck door")
  check.equal(Depot["West.Van+Door"].Label(), "van door")
end)

check.case("members that have moved are found", function()
  check.equal(Depot["North.Crate"].Label(1 << 40), "long")
  check.equal(Depot["North.Crate"].Size, 1)
  check.equal(zlua.make_generic_type(Depot["West.Shelf`1"], zlua.types.int).Bottom(3), "bottom 3")
end)

check.case("what was stripped is named, and nothing stands in for it", function()
  for name, use in pairs({
    ["East.Crate"] = function()
      return Depot["East.Crate"].Label()
    end,
    ["Unused"] = function()
      return Depot.Unused.Run()
    end,
    ["Wheel"] = function()
      return Depot["West.Truck+Wheel"]()
    end,
    ["North.Crate.Label(System.Int32)"] = function()
      return Depot["North.Crate"].Label(1)
    end,
    ["North.Crate.Count"] = function()
      return Depot["North.Crate"].Count
    end,
    [".Top("] = function()
      return zlua.make_generic_type(Depot["West.Shelf`1"], zlua.types.int).Top(3)
    end,
  }) do
    check.fails(use, name, absence, "link.xml")
  end
end)

check.finish()
