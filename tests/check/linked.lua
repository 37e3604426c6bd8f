-- Must still run when Game.dll has been linked with the link.xml that is made from it.
local Game = CSharp.Game
local Unit, Vector, Stats = Game["Game.Unit"], Game["Game.Vector"], Game["Game.Unit+Stats"]
require("zmeta").use_extensions(Game["Game.UnitExtensions"])

local unit, deaths = Unit("Ada"), 0
unit:Move(Vector(1, 2) + Vector(2, 2))
assert(unit.Position:Length() == 5 and unit:Label("tag") == "tag" and unit:Greet() == "hello Ada")
assert(unit:TryFind(nil, "Ada") and Game["Game.Dice"].Range(1, 6) == 1)
unit:add_Died(function() deaths = deaths + 1 end)
unit:Die()
unit.Secret = "none"
assert(deaths == 1 and Stats().Level == 0)

local Dictionary = CSharp.mscorlib["System.Collections.Generic.Dictionary`2"]
assert(Unit.Count(zlua.make_generic_type(Dictionary, zlua.types.string, zlua.make_szarray_type(Stats))()) == 0)
assert(zlua.make_generic_type(Dictionary, zlua.types.string, Vector)().Count == 0)
assert(zlua.make_generic_method(Unit.First, Vector)(unit.Path).x == 3)
assert(Unit.Cells(zlua.new_mdarray_by_spec(zlua.types.int32, { 0, 0 }, { 2, 3 })) == 6)
