-- Nothing that a script repeats in the default dialect may leave memory behind.
local check = require("check")
local memory = dofile("tests/runtime/retention/memory.lua")

local Fixtures, mscorlib, types = CSharp.Fixtures, CSharp.mscorlib, zlua.types
local Account, Gate = Fixtures["Members.Account"], Fixtures["Inheritance.Gate"]
local StringBuilder, Object = mscorlib["System.Text.StringBuilder"], mscorlib["System.Object"]
local ListOf, Action = mscorlib["System.Collections.Generic.List`1"], mscorlib["System.Action"]
local Extensions = CSharp["Fixtures.Core"]["Core.Extensions"]
local construct = getmetatable(Account).__call
local account, gate, builder = Account(), Gate(), StringBuilder()

local function nothing() end

local function failing(body)
  return function(n) check.equal(pcall(body, n), false) end
end

memory.stays_flat("casting an object", function() zlua.cast(account, Object) end)
memory.stays_flat("casting a string", function() zlua.cast("text", Object) end)
memory.stays_flat("boxing", function(n) zlua.unbox(zlua.box(types.int32, n)) end)
memory.stays_flat("making a delegate", function() zlua.to_delegate(nothing, Action) end)
memory.stays_flat("closing a generic type", function() zlua.make_generic_type(ListOf, types.string) end)
memory.stays_flat("closing a generic method", function()
  zlua.make_generic_method(mscorlib["System.Array"].IndexOf, types.string)
end)
memory.stays_flat("making array types", function()
  zlua.make_mdarray_type(zlua.make_szarray_type(Account), 2)
end)
memory.stays_flat("finding types by name", function(n)
  zlua.typeof("System.Collections.Generic.List`1[System.String]")
  check.equal(zlua.get_type_from_name("Absent" .. n) or CSharp["Absent" .. n] or Fixtures["Absent" .. n], nil)
end)
memory.stays_flat("using extensions", function()
  zlua.use_extensions(Extensions)
  gate:Greet()
end)
memory.stays_flat("signature keys and absent members", function(n)
  assert(builder["Append" .. zlua.signature(types.int32)])
  check.equal(builder[("Append(Absent%d)"):format(n)] or Account["Absent" .. n] or gate["Absent" .. n], nil)
end)
memory.stays_flat("overloads, with tables of ever new shapes", function(n)
  local values = {}
  for bit = 0, 15 do
    values[#values + 1] = n >> bit & 1 == 1 and 1 << 4 * bit or nil
  end
  pcall(builder.Append, builder, values, values)
end)

memory.stays_flat("a __call that was taken before the first construction", function() construct(Account) end)

memory.stays_flat("registering a method under a name that is taken", failing(function()
  zlua.register_method("owner", account.Deposit)
end))
memory.stays_flat("closing a method with too many type arguments", failing(function()
  zlua.make_generic_method(mscorlib["System.Array"].IndexOf, types.string, types.string)
end))
memory.stays_flat("a thread-static field", function(n)
  local PerThread = Fixtures["Members.PerThread"]
  PerThread.Value = n
  check.equal(PerThread.Value, n)
end)

local HUGE = 8 << 20

memory.gives_back("a huge string each way", HUGE, function(size)
  account.owner = ("a"):rep(size)
  check.equal(#account.owner, size)
end)
memory.gives_back("a huge result of ToString", HUGE, function(size)
  check.equal(#tostring(Account(("a"):rep(size))), size + #" has 0")
end)
memory.gives_back("a huge error of zmeta's", HUGE, function(size)
  check.at_most(size, #check.refused(function() account[("a"):rep(size)] = 1 end))
end)
memory.gives_back("a huge error that passes through C#", HUGE, function(size)
  local fail = zlua.to_delegate(function() error(("a"):rep(size)) end, Action)
  check.at_most(size, #check.fails(function() fail:Invoke() end))
end)

check.finish()
