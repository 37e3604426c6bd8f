-- pairs, zlua.each and to-be-closed variables.
local check = require("check")

local Fixtures, mscorlib = CSharp.Fixtures, CSharp.mscorlib
local Countdown, Iterators = Fixtures["Sequences.Countdown"], Fixtures["Sequences.Iterators"]
local types = zlua.types

local function walk(...)
  local steps = {}
  for key, value in ... do
    steps[#steps + 1] = tostring(key) .. "=" .. tostring(value)
  end
  return table.concat(steps, " ")
end

local function new_list(...)
  local list = zlua.make_generic_type(mscorlib["System.Collections.Generic.List`1"], types.int32)()
  for _, value in ipairs({ ... }) do
    list:Add(value)
  end
  return list
end

for name, loop in pairs({ pairs = pairs, each = zlua.each }) do
  check.case(name .. " gives an index from zero and the element", function()
    check.equal(walk(loop(new_list(5, 6))), "0=5 1=6")
    check.equal(walk(loop(new_list())), "")
    check.equal(walk(loop(Fixtures["Arrays.Store"].Primes())), "0=2 1=3 2=5 3=7")
  end)

  check.case(name .. " gives elements as their own type", function()
    local sum = 0
    for _, sequence in ipairs({ new_list(1, 2), Fixtures["Arrays.Store"].Primes(), Countdown(2) }) do
      for _, value in loop(sequence) do
        sum = sum + value
      end
    end
    check.equal(sum, 23)
  end)

  check.case(name .. " gives the keys and values of a dictionary", function()
    local DictionaryOf = mscorlib["System.Collections.Generic.Dictionary`2"]
    local scores = zlua.make_generic_type(DictionaryOf, types.string, types.float)()
    scores:Add("a", 1)
    scores:Add("b", 2.5)
    check.equal(walk(loop(scores)), "a=1.0 b=2.5")
  end)

  check.case(name .. " goes on past a null element", function()
    check.equal(walk(loop(Iterators.WordsAndNull())), "0=a 1=nil 2=c")
  end)

  check.case(name .. " walks a non-generic IEnumerable", function()
    check.equal(walk(loop(Iterators.Untyped())), "0=5 1=six")
  end)

  check.case(name .. " disposes the enumerator once, at the end", function()
    local countdown = Countdown(3)
    check.equal(walk(loop(countdown)), "0=3 1=2 2=1")
    check.equal(countdown.disposals, 1)
    collectgarbage()
    check.equal(countdown.disposals, 1)
  end)

  check.case(name .. " raises the enumerator's exception", function()
    local countdown = Countdown(3)
    countdown.failAt = 2
    check.fails(function() return walk(loop(countdown)) end, "InvalidOperationException", "countdown aborted")
  end)

  check.case(name .. " refuses an object that is not enumerable", function()
    check.fails(function() return walk(loop(Fixtures.Global())) end)
  end)
end

check.case("loops over one object nest", function()
  local list, products = new_list(2, 3), {}
  for _, a in pairs(list) do
    for _, b in pairs(list) do
      products[#products + 1] = a * b
    end
  end
  check.list(products, { 4, 6, 6, 9 })
end)

local function find(loop, sequence, wanted)
  for index, value in loop(sequence) do
    if value == wanted then
      return index
    end
  end
end

check.case("an abandoned pairs loop disposes when it is collected", function()
  local countdown = Countdown(3)
  check.equal(find(pairs, countdown, 2), 1)
  collectgarbage()
  collectgarbage()
  check.equal(countdown.disposals, 1)
end)

check.case("each disposes at once when the loop is left early or fails", function()
  local countdown = Countdown(3)
  check.equal(find(zlua.each, countdown, 2), 1)
  check.equal(countdown.disposals, 1)
  check.fails(function()
    for _ in zlua.each(countdown) do
      error("interrupted")
    end
  end, "interrupted")
  check.equal(countdown.disposals, 2)
end)

check.case("a to-be-closed variable calls Dispose, explicit or not", function()
  for _, name in ipairs({ "Sequences.Resource", "Sequences.ExplicitResource" }) do
    local resource = Fixtures[name]()
    do
      local scoped <close> = resource
      check.equal(scoped.disposals, 0)
    end
    check.equal(resource.disposals, 1)
  end
end)

check.case("a to-be-closed variable is disposed on an error", function()
  local resource = Fixtures["Sequences.Resource"]()
  check.fails(function()
    local _ <close> = resource
    error("interrupted")
  end, "interrupted")
  check.equal(resource.disposals, 1)
end)

check.case("an object that is not disposable cannot be closed", function()
  check.fails(function() local _ <close> = Fixtures.Global() end)
end)

check.case("a null key is an error, and not the end of the loop", function()
  local Pair = zlua.get_type_from_name("System.Collections.Generic.KeyValuePair`2[System.String,System.Int32]")
  local pairs_array = zlua.new_szarray_by_element_type(Pair, 2)
  check.refused(function()
    for key in pairs(pairs_array) do error(key) end
  end, "null key")
end)

check.finish()
