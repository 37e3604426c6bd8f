-- Calls that could go wrong in silence.
local check = require("check")
local Orchard = CS.Orchard
local Tree = Orchard.Tree

check.case("a member comes first, then an extension, and only then leniency", function()
  local tree = Tree()
  for _ = 1, 2 do
    check.results({ "own", "extension" }, tree:Prune("left"), tree:Prune("left", 2))
    check.results({ "own", "own" }, tree:Prune("left", "ignored"), tree:Prune())
  end
end)

check.case("methods and indexers of several interfaces are overloads", function()
  local ledger = Tree.NewLedger()
  check.results({ "row", "fruit" }, ledger:Find(1), ledger:Find("pear"))
  check.results({ "row", "fruit" }, ledger[1], ledger[Orchard.Fruit.Apple])
  check.results({ true, 1 }, Tree.Rows():Contains(2), Tree.Rows():IndexOf(2))
end)

check.case("a number or a name that fits two enums is an error, and a number is no enum beside a char", function()
  check.refused(function() Tree.Graft(0) end, "does not show which overload", "Graft(Orchard.Blossom)")
  check.refused(function() Tree.Graft("Apple") end, "does not show which overload")
  check.results({ "blossom", "row" }, Tree.Graft(Orchard.Blossom.Apple), Tree.Plant(1))
end)

check.case("a delegate's params are spread", function()
  local function sum(picker, ...)
    check.equal(picker, "Ada")
    return select("#", ...) * 100 + (... or 0)
  end
  check.results({ 307, 0, 0 }, Tree.Pick(sum, { 7, 8, 9 }), Tree.Pick(sum, {}), Tree.Pick(sum, nil))
  check.equal(Tree.Pick(sum, { ("\1"):rep(500):byte(1, -1) }), 50001)
end)

check.case("get_generic_method counts the generic overloads from 0", function()
  check.equal(xlua.get_generic_method(Tree, "Tag", 0)(Tree)(3), "int")
  check.equal(xlua.get_generic_method(Tree, "Tag", 1)(Tree)(Tree(), "a"), "instance")
  check.equal(xlua.get_generic_method(Tree, "Tag", 2)(Tree)(3), "long")
  check.equal(xlua.get_generic_method(Tree, "Tag")(Tree)(3), "int")
  check.refused(function() xlua.get_generic_method(Tree, "Tag", 3) end, "Tree.Tag", "from 0 to 2")
end)

check.case("a table fills properties too, in the order of their declaration", function()
  for _ = 1, 3 do
    check.results({ 1, 2, 3 }, Tree.Measure({ Width = 1 }), Tree.Measure({ Girth = 8 }),
      Tree.Measure({ Width = 1, Girth = 12 }))
  end
  check.equal(Tree.Grow({ Label = "top", Depth = 9 }).Label, "top")
end)

check.case("a table that sets nothing is an error that names the path, unless it is empty", function()
  check.results({ 0, 1 }, Tree.Measure({}), Tree.Grow({}).Depth)
  check.refused(function() Tree.Measure({ 1, 2 }) end, "Orchard.Plot", "sets nothing", "'Width'")
  check.refused(function() Tree.Grow({ Left = { Twigs = { {}, { label = "a" } } } }) end,
    "argument 1: Orchard.Branch.Left: Orchard.Branch.Twigs: item 2: ", "sets nothing")
end)

check.case("a wrong item or entry is named", function()
  check.refused(function() Tree.Name({ "a", 2 }) end, "item 2: ", "System.String", "integer 2")
  check.refused(function() Tree.Grow({ Twigs = { {}, true } }) end, "Twigs: item 2: ", "boolean")
  check.refused(function() Tree.Price({ pear = "dear" }) end, "key 'pear': ", "System.Int32")
  check.refused(function() Tree.Price({ 5 }) end, "key integer 1: ", "System.String")
  check.refused(function() Tree.Mark({ true, 0 }) end, "key integer 2: ", "System.Boolean")
end)

check.case("a table that holds itself is an error that names the path", function()
  local branch, thicket = { Left = {} }, { {} }
  branch.Left.Right, thicket[2] = branch, thicket
  check.refused(function() Tree.Grow(branch) end, "Branch.Left: Orchard.Branch.Right: ", "holds itself")
  check.refused(function() Tree.Clear(thicket) end, "item 2: ", "holds itself")
end)

check.case("a shared table is converted once", function()
  local branch, thicket = {}, {}
  for _ = 2, 200 do
    branch, thicket = { Left = branch, Right = branch }, { thicket, thicket }
  end
  local grown = Tree.Grow(branch)
  check.equal(grown.Depth, 200)
  check.same(grown.Left, grown.Right)
  check.equal(Tree.Clear(thicket), 2)
  check.refused(function() Tree.Grow({ Left = branch }) end, "nest more than 200 deep")
end)

check.case("a table that is raised under xlua.util stays that table", function()
  local problem = { code = 7 }
  check.same(select(2, pcall(require("xlua.util").coroutine_call(error), problem)), problem)
end)

check.finish()
