-- What each collector must keep for the other, and what it must let go.
local check = require("check")

local Fixtures = CSharp.Fixtures
local Heap, Watcher = Fixtures["Lifetime.Heap"], Fixtures["Lifetime.Watcher"]
local Account, Labelled = Fixtures["Members.Account"], Fixtures["Structs.Labelled"]
local Caller, Factory = Fixtures["Delegates.Caller"], Fixtures["Inheritance.Factory"]

local COUNT = 1000
-- Mono scans native stacks conservatively, so a few dead objects may seem alive.
local STRAGGLERS = COUNT // 10

local function collect_both()
  for _ = 1, 3 do
    collectgarbage()
    Heap.Churn()
    -- Gives the binding a call in which to act on what the finalizers found.
    Caller.Run(function() end)
  end
  collectgarbage()
end

local function many(make)
  local values = {}
  for i = 1, COUNT do
    values[i] = make(i)
  end
  return values
end

check.case("objects that only Lua holds survive collections", function()
  local accounts = many(function(i) return Account("owner " .. i, i) end)
  collect_both()
  for i, account in ipairs(accounts) do
    check.results({ "owner " .. i, i }, account.owner, account:Total())
  end
end)

check.case("an object keeps its userdata after it has moved", function()
  local accounts = many(function() return Account() end)
  local views = many(function(i) return Factory.AsObject(accounts[i]) end)
  collect_both()
  for i, account in ipairs(accounts) do
    check.same(Factory.AsObject(account), views[i])
  end
end)

check.case("references in structs that only Lua holds survive collections", function()
  local values = many(function(i)
    local value = Labelled("label " .. i)
    value.payload = Account("owner", i)
    return value
  end)
  collect_both()
  for i, value in ipairs(values) do
    check.results({ "label " .. i, i }, value.label, zlua.cast(value.payload, Account).balance)
  end
end)

check.case("a reference that C# stores in a Lua-held struct survives", function()
  local values = many(function() return Labelled._default() end)
  collect_both()
  for i, value in ipairs(values) do
    value:Relabel(i)
  end
  Heap.ChurnNursery()
  for i, value in ipairs(values) do
    check.equal(value.label, "label " .. i)
  end
end)

check.case("young values written into old objects survive a nursery collection", function()
  local accounts = many(function() return Account() end)
  local bodies = many(function() return Fixtures["Structs.Body"]() end)
  local names = zlua.new_szarray_by_element_type(zlua.types.string, COUNT)
  local tags = zlua.new_szarray_by_element_type(Labelled, COUNT)
  collect_both()
  for i = 1, COUNT do
    accounts[i].owner, bodies[i].tag = "field " .. i, Labelled("struct " .. i)
    names:set(i - 1, "element " .. i)
    tags:set(i - 1, Labelled("tag " .. i))
  end
  collectgarbage()
  Heap.ChurnNursery()
  for i = 1, COUNT do
    check.results({ "field " .. i, "struct " .. i }, accounts[i].owner, bodies[i].tag.label)
    check.results({ "element " .. i, "tag " .. i }, names:get(i - 1), tags:get(i - 1).label)
  end
end)

check.case("a handle follows its referent through a collection", function()
  check.equal(Caller.CallAdjustText(function(handle)
    Heap.Churn()
    zlua.set_opaquevalue(handle, zlua.get_opaquevalue(handle) .. " after")
    Heap.Churn()
  end, "before"), "before after")
end)

check.case("objects are released once Lua drops them", function()
  local watcher = Watcher()
  many(function() watcher:Watch(Account()) end)
  collect_both()
  check.at_most(watcher.Alive, STRAGGLERS)
end)

check.case("what a struct refers to is released once Lua drops the struct", function()
  local watcher = Watcher()
  many(function()
    local value = Labelled._default()
    value.payload = Account()
    watcher:Watch(value.payload)
  end)
  collect_both()
  check.at_most(watcher.Alive, STRAGGLERS)
end)

check.case("an object whose userdata was collected gets a new one", function()
  local account = Account()
  account.partner = Account("partner")
  for _ = 1, COUNT do
    check.equal(account.partner.owner, "partner")
    collectgarbage("step")
  end
end)

check.case("functions live while C# holds their delegates, and no longer", function()
  local functions = setmetatable({}, { __mode = "v" })
  local callers = many(function(i)
    local caller, add = Caller(), function(n) return n + i end
    caller.stored, functions[i] = add, add
    return caller
  end)
  collect_both()
  for i, caller in ipairs(callers) do
    check.equal(caller:CallStored(1), i + 1)
    caller.stored = nil
  end
  collect_both()
  local alive = 0
  for _ in pairs(functions) do
    alive = alive + 1
  end
  check.at_most(alive, STRAGGLERS)
end)

check.case("a function whose delegate was collected gets a new one", function()
  local functions = many(function(i) return function(n) return n + i end end)
  for _ = 1, 2 do
    for i, add in ipairs(functions) do
      check.equal(Caller.Apply(add, 1), i + 1)
    end
    Heap.Churn()
  end
end)

check.finish()
