-- Mistakes that scripts make. Each must be an error, never a crash or a call on the wrong object.
local check = require("check")

local Fixtures = CSharp.Fixtures
local Account, Point = Fixtures["Members.Account"], Fixtures["Structs.Point"]
local Picker, Store = Fixtures["Overloads.Picker"], Fixtures["Arrays.Store"]

local light_userdata = debug.upvalueid(check.case, 1)
local strangers = { io.stdout, light_userdata, {}, print, coroutine.create(print), 5, "text", true }

check.case("a dot in place of a colon suggests the colon", function()
  local account, picker = Account(), Picker()
  for _, mistake in ipairs({
    { "Total", account.Total }, { "Deposit", account.Deposit, 5 }, { "Pick", picker.Pick, 1 },
    { "Move", Point(1, 2).Move, 1, 1 },
  }) do
    local message = check.refused(function() return mistake[2](table.unpack(mistake, 3)) end, mistake[1])
    local suggestion = message:find("colon") or message:find("':'") or message:find(":" .. mistake[1])
    check.equal(suggestion ~= nil, true)
  end
end)

check.case("a colon on a static method is an error", function()
  check.refused(function() return Account:Fee(10) end, "Fee")
end)

check.case("a method refuses a receiver of another type", function()
  local total, move, get = Account().Total, Point(1, 2).Move, Store.Primes().get
  for _, receiver in ipairs({ Picker(), Fixtures["Structs.Labelled"]("a"), Account, table.unpack(strangers) }) do
    check.refused(function() return total(receiver) end, "Total")
    check.refused(function() return move(receiver, 1, 1) end, "Move")
    check.refused(function() return get(receiver, 0) end)
  end
  check.refused(function() return total(nil) end, "Total")
end)

check.case("a dispatcher and an interface method check their receivers too", function()
  check.refused(function() return Picker().Pick(Account(), 1) end, "Pick")
  check.refused(function() return Fixtures["Inheritance.Factory"].PrivateDoor().Open(Account()) end, "Open")
end)

check.case("a method of one closed generic type refuses another", function()
  local ListOf = CSharp.mscorlib["System.Collections.Generic.List`1"]
  local ints = zlua.make_generic_type(ListOf, zlua.types.int32)()
  local strings = zlua.make_generic_type(ListOf, zlua.types.string)()
  check.refused(function() ints.Add(strings, 1) end, "Add")
  check.equal(strings.Count, 0)
end)

check.case("foreign userdata is not an argument", function()
  local Factory = Fixtures["Inheritance.Factory"]
  for _, foreign in ipairs({ io.stdout, light_userdata }) do
    check.refused(function() return Factory.AsEntity(foreign) end, "AsEntity")
    check.refused(function() return Factory.AsObject(foreign) end, "AsObject")
    check.refused(function() return Fixtures["Structs.Pass"].MoveCopy(foreign) end, "MoveCopy")
    check.refused(function() return Fixtures["Parameters.ByRef"].Shift(foreign) end, "Shift")
    check.refused(function() return Picker():Pick(foreign) end, "Pick")
    check.refused(function() Account().partner = foreign end, "partner")
  end
end)

check.case("a type table is not an instance of its type", function()
  check.refused(function() Account().partner = Account end, "partner")
end)

check.case("an instance's metamethods check their receiver", function()
  local impostor = setmetatable({}, { __index = Account.__instance_mt.__index })
  check.refused(function() return impostor.balance end)
  check.refused(function() Account.__instance_mt.__newindex(io.stdout, "balance", 1) end)
  check.refused(function() return Account.__instance_mt.__index(Point(1, 2), "balance") end)
end)

check.case("keys that are not strings read as nil and cannot be assigned", function()
  local account = Account()
  for _, key in ipairs({ 1, 1.5, true, {}, account }) do
    check.results(table.pack(nil, nil, nil, nil), account[key], Account[key], Fixtures[key], CSharp[key])
    check.refused(function() account[key] = 1 end)
  end
end)

check.case("a name is not cut short at a NUL", function()
  check.equal(Account()["balance\0"], nil)
  check.equal(Fixtures["Global\0"], nil)
  check.equal(CSharp["mscorlib\0"], nil)
end)

check.case("the zlua functions check their arguments", function()
  for _, stranger in ipairs(strangers) do
    check.refused(function() return zlua.typeof(stranger) end)
    check.refused(function() return zlua.cast(Account(), stranger) end)
    check.refused(function() return zlua.cast(stranger, Account) end)
    check.refused(function() return zlua.box(Point, stranger) end)
    check.refused(function() return zlua.to_bytes(stranger) end)
    check.refused(function() return zlua.to_table(stranger) end)
    check.refused(function() return zlua.get_opaquevalue(stranger) end)
    check.refused(function() return zlua.set_opaquevalue(stranger, 1) end)
    check.refused(function() return zlua.make_generic_method(stranger, zlua.types.int32) end)
  end
end)

check.case("a malformed type name gives no type", function()
  for _, name in ipairs({ "", "[", "System.Int32[", "System.Int32]", "System.Nullable`1[[", ("["):rep(10000) }) do
    local passed, result = pcall(zlua.get_type_from_name, name)
    check.equal(passed and result or nil, nil)
  end
end)

check.case("a table that contains itself is not an array", function()
  local cycle = {}
  cycle[1] = cycle
  check.refused(function() return Store.SumJagged(cycle) end, "SumJagged")
  check.refused(function() return Store.TypesOf(cycle) end, "TypesOf")
end)

check.case("a userdata that a finalizer revives is either whole or refused", function()
  local revived
  local function abandon()
    setmetatable({ Account("revived") }, { __gc = function(holder) revived = holder[1] end })
  end
  abandon()
  collectgarbage()
  collectgarbage()
  -- New objects take whatever the old one's release made free.
  local others = {}
  for i = 1, 100 do
    others[i] = Account("other")
  end
  local passed, result = pcall(function() return revived.owner end)
  check.contains(result, passed and "revived" or "zlua:")
  check.equal(others[100].owner, "other")
end)

check.finish()
