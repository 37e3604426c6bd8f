-- The public members of a game's types that are not public.
local check = require("check")
local Cellar = CS.Cellar

check.case("an internal class has a name, and shows its public members", function()
  local keeper = Cellar.Door.Keeper()
  check.same(keeper:GetType(), typeof(Cellar.Keeper))
  check.results({ 2, 5, nil, n = 3 }, Cellar.Keeper.Count, Cellar.Keeper.Key().Teeth, keeper.wage)
  check.refused(function() xlua.private_accessible(Cellar.Keeper) end, "may not be opened")
end)

check.case("its members may use other internal types", function()
  local keeper = Cellar.Keeper()
  check.same(keeper.Mood, Cellar.Mood.Merry)
  keeper.Apprentices:Add(Cellar.Keeper())
  check.same(keeper.Apprentices[0].Mood, Cellar.Mood.Merry)
  check.equal(keeper:Parse(function(text) return true, tonumber(text) end), 7)
end)

check.case("a public class fits an internal interface, which only a cast shows", function()
  local guest = Cellar.Guest()
  check.results({ "dry", nil, n = 2 }, Cellar.Keeper():Ask(guest), guest.Taste)
  cast(guest, typeof(Cellar.ITaster))
  check.equal(guest:Taste(), "dry")
end)

check.case("an internal class shows its interfaces", function()
  local row, sum = Cellar.Door.Row(), 0
  for _, item in pairs(row) do sum = sum + item end
  check.results({ 2, 30, 10 }, row.Count, row[3], sum)
end)

check.case("an anonymous type shows its properties, and an iterator its interfaces", function()
  local note = Cellar.Door.Note()
  check.results({ "mind the step", 13 }, note.Text, note.Steps)
  local steps = Cellar.Door.Steps(4)
  check.results({ true, 4, nil, n = 3 }, steps:MoveNext(), steps.Current, steps.count) -- Wrong.
end)

check.case("the class library's internal types have no names", function()
  check.equal(xlua.import_type("System.RuntimeType"), nil)
  check.equal(xlua.import_type("ZLua.Native"), nil)
end)

check.finish()
