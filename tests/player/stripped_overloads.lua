-- Runs as the Editor, which has all of Kennel.dll, and as a Player that lacks its interfaces.
local check = require("check")

local is_player = ... == "player"
local function type_of(name) return CSharp.Kennel["Kennel." .. name] end
local Make, Take = type_of("Make"), type_of("Take")

-- The second call is answered from what the first one remembered.
local function chooses(overload, call)
  for _ = 1, 2 do
    if is_player then
      check.refused(call, overload, "link.xml")
    else
      check.equal(call(), "chosen")
    end
  end
end

check.case("an interface of a class or of a struct", function()
  chooses("Pet(Kennel.IPet)", function() return Take.Pet(Make.Dog()) end)
  chooses("Pet(Kennel.IPet)", function() return Take.Pet(Make.Tag()) end)
end)

check.case("the variance of arrays, interfaces and delegates", function()
  chooses("Pets(Kennel.IPet[])", function() return Take.Pets(Make.Dogs()) end)
  chooses("Source(Kennel.ISource`1[Kennel.Animal])", function() return Take.Source(Make.Litter()) end)
  chooses("Sink(Kennel.ISink`1[Kennel.Puppy])", function() return Take.Sink(Make.Vet()) end)
  chooses("Maker(System.Func`1[Kennel.IPet])", function() return Take.Maker(Make.Breeder()) end)
end)

check.case("the elements of a table", function()
  chooses("Pets(Kennel.IPet[])", function() return Take.Pets({ Make.Dog() }) end)
end)

check.case("inference and constraints", function()
  chooses("Inferred", function() return Take.Inferred(Make.Litter()) end)
  chooses("Constrained", function() return Take.Constrained(Make.Litter()) end)
end)

check.case("an extension method", function()
  zlua.use_extensions(type_of("Extensions"))
  local litter = zlua.cast(Make.Litter(), type_of("Litter"))
  chooses("Feed(Kennel.ISource`1[Kennel.Animal])", function() return litter:Feed() end)
end)

check.case("what does not fit in the Editor does not fit in the Player", function()
  for _, name in ipairs({ "Pet", "Pets", "Source", "Sink", "Maker", "Inferred", "Constrained", "Unrelated" }) do
    check.equal(Take[name](Make.Animal()), "object")
  end
end)

check.case("an object of a private class never goes to the next best in silence", function()
  chooses("Pet(Kennel.IPet)", function() return Take.Pet(Make.Stray()) end)
  for _, name in ipairs({ "Pets", "Maker", "Unrelated" }) do
    check.equal(Take[name](Make.Stray()), "object")
  end
end)

if not is_player then
  check.case("variance that leads in a circle is no conversion", function()
    local Loop = type_of("Loop")
    check.equal(Loop.Take(Loop()), "object")
  end)
end

check.finish()
