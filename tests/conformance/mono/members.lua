-- Constructors, fields, properties and methods, and what stays hidden.
local check = require("check")

local Fixtures, Core = CSharp.Fixtures, CSharp["Fixtures.Core"]
local Account = Fixtures["Members.Account"]

check.case("calling a type chooses a constructor", function()
  check.equal(Account().owner, nil)
  check.equal(Account("Ada").owner, "Ada")
  check.equal(Account("Ada", 20).balance, 20)
  check.refused(function() return Account(1, 2, 3) end, "Account")
end)

check.case("a class has neither _ctor nor _default", function()
  check.equal(Account._ctor, nil)
  check.equal(Account._default, nil)
  check.equal(Account[".ctor"], nil)
end)

check.case("constructors that are not public cannot be called", function()
  check.refused(function() return Account(true) end, "Account")
  local Singleton = Fixtures["Members.Singleton"]
  check.refused(function() return Singleton() end, "Singleton")
  check.same(getmetatable(Singleton.Instance).__type, Singleton)
end)

check.case("abstract classes and interfaces cannot be constructed", function()
  check.refused(function() return Core["Core.Shape"]() end, "Shape")
  check.refused(function() return Core["Core.IDoor"]() end, "IDoor")
  check.refused(function() return Fixtures["Members.AbstractWithPublicConstructor"]() end, "Abstract")
end)

check.case("a static class has static members and no instances", function()
  local Tools = Fixtures["Members.Tools"]
  check.equal(Tools.Square(7), 49)
  check.equal(Tools.__instance_mt, nil)
  check.fails(function() return Tools() end)
end)

check.case("instance fields are read and written", function()
  local account, partner = Account("Ada"), Account("Bob")
  account.balance, account.owner, account.partner = 12, "Eve", partner
  check.equal(account:ToString(), "Eve has 12")
  check.same(account.partner, partner)
  account.partner = nil
  check.equal(account.partner, nil)
  check.equal(partner.balance, 0)
end)

check.case("static fields and properties give their current value on every read", function()
  for i = 1, 3 do
    Account.Opened, Account.Branch = i, "branch " .. i
    check.equal(Account.Opened, i)
    check.equal(Account.Branch, "branch " .. i)
  end
end)

check.case("constants keep their type", function()
  check.equal(Account.Limit, 500)
  check.equal(Account.Currency, "gold")
  check.equal(Account.Rate, 0.25)
  check.equal(Account.Symbol, 71)
  check.equal(Account.Insured, true)
  check.equal(Account.Nothing, nil)
end)

check.case("constants and readonly fields cannot be assigned, even after a read", function()
  local account = Account()
  check.results({ 500, "First", 11 }, Account.Limit, Account.Bank, account.number)
  check.refused(function() Account.Limit = 1 end, "Account", "Limit")
  check.refused(function() Account.Bank = "Second" end, "Account", "Bank")
  check.refused(function() account.number = 1 end, "Account", "number")
  check.results({ 500, "First", 11 }, Account.Limit, Account.Bank, account.number)
end)

check.case("properties call their accessors", function()
  local account = Account("Ada", 4)
  account.Note = "overdue"
  check.equal(account.Note, "overdue")
  check.equal(account.Doubled, 8)
  account.Reset = 1
  check.equal(account.Doubled, 2)
end)

check.case("a property without a public setter cannot be assigned", function()
  check.refused(function() Account().Doubled = 1 end, "Account", "Doubled")
  check.refused(function() Account().Deposits = 1 end, "Account", "Deposits")
  check.refused(function() Account.Year = 1 end, "Account", "Year")
end)

check.case("the accessors of a plain property are not methods", function()
  check.equal(Account().get_Note, nil)
  check.equal(Account().set_Note, nil)
  check.equal(Account.get_Year, nil)
end)

check.case("indexers are methods, and may be overloaded", function()
  local grid = Fixtures["Members.Grid"]()
  grid:set_Item("home", 1)
  grid:set_Item(2, 3, 23)
  check.equal(grid:get_Item("home"), 1)
  check.equal(grid:get_Item(2, 3), 23)
  check.equal(grid.home, nil)
  check.equal(grid.Item, nil)
end)

check.case("a renamed indexer goes by its own name", function()
  check.equal(Fixtures["Members.Roster"]():get_Seat(4), "seat 4")
end)

check.case("methods are called with a dot when static and a colon otherwise", function()
  local account = Account()
  check.results({}, account:Deposit(30))
  check.results({ 30 }, account:Total())
  check.results({ 3 }, Account.Fee(30))
end)

check.case("a method is one function that serves every instance", function()
  local total = Account().Total
  check.same(Account().Total, total)
  check.same(Account.Fee, Account.Fee)
  check.equal(total(Account("Ada", 6)), 6)
end)

check.case("members that are not public read as nil", function()
  local account = Account()
  for _, name in ipairs({ "audited", "guarded", "Audit", "Guard", "Conceal", "MemberwiseClone", "Finalize" }) do
    check.equal(account[name], nil)
    check.refused(function() account[name] = 1 end, name)
  end
end)

check.case("an instance does not show static members", function()
  local account = Account()
  for _, name in ipairs({ "Limit", "Opened", "Branch", "Fee" }) do
    check.equal(account[name], nil)
  end
  check.refused(function() account.Opened = 1 end, "Opened")
end)

check.case("a type table does not show instance members", function()
  for _, name in ipairs({ "balance", "Note", "Deposit" }) do
    check.equal(Account[name], nil)
  end
  check.refused(function() Account.balance = 1 end, "balance")
end)

check.case("an unknown member reads as nil and cannot be assigned", function()
  check.equal(Account().missing, nil)
  check.equal(Account.missing, nil)
  check.refused(function() Account().missing = 1 end, "Account", "missing")
  check.refused(function() Account.missing = 1 end, "Account", "missing")
end)

check.case("a method cannot be assigned, even after a call", function()
  check.equal(Account.Fee(10), 1)
  check.refused(function() Account.Fee = print end, "Fee")
  check.refused(function() Account().Total = print end, "Total")
end)

check.case("a value of the wrong type is refused and changes nothing", function()
  local account = Account("Ada", 5)
  check.refused(function() account.balance = "6" end, "Account", "balance")
  check.refused(function() account.balance = nil end, "Account", "balance")
  check.refused(function() account.partner = Fixtures.Global() end, "Account", "partner")
  check.refused(function() account.Note = true end, "Account", "Note")
  check.equal(account.balance, 5)
end)

check.case("a thread-static field belongs to Lua's thread", function()
  local PerThread = Fixtures["Members.PerThread"]
  PerThread.Value = 9
  check.results({ 9, 9, 0 }, PerThread.Value, PerThread.Read(), PerThread.ReadOnAnotherThread())
end)

check.case("reading absent members does not grow the heap", function()
  local account = Account()
  check.equal(account.absent, nil)
  collectgarbage()
  local before = collectgarbage("count")
  for i = 1, 100000 do
    check.equal(account.absent or account["absent" .. i] or Account["absent" .. i], nil)
  end
  collectgarbage()
  collectgarbage()
  check.at_most(collectgarbage("count") - before, 128)
end)

check.finish()
