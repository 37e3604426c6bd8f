-- Which C# a sandbox can reach.
local check = require("check")
local sandboxes = require("sandboxes")
local case = sandboxes.case

local OPEN = { allow = "Mods.Open.*" }
local NOT_ALLOWED = "the sandbox does not allow "

check.case("the canary hears a forbidden member", function()
  CSharp.Mods["Mods.Closed.Vault"]():Reveal()
  check.equal(sandboxes.Canary.Heard, "new Vault Reveal ")
end)

case("by default nothing is allowed", {}, function(mod)
  mod:refuses("open('Gate')", NOT_ALLOWED .. "Mods.Open.Gate")
  mod:refuses("return CSharp and CSharp.Mods['Mods.Open.Shop'] or CS.Mods.Open.Shop", NOT_ALLOWED)
  mod:refuses("find('System.Math')", NOT_ALLOWED .. "System.Math")
  mod:refuses("find('System.Int32').Parse('1')", NOT_ALLOWED .. "System.Int32.Parse")
end)

case("what is allowed works", OPEN, function(mod)
  mod:run([[
    local shop = Shop()
    shop.Price = 4
    assert(shop:Buy(2) == 8 and tostring(shop) == "a shop" and Gate.Version == 2 and open("Colour").Green)
    local sum = 0
    for _, number in pairs(Gate.Numbers()) do sum = sum + number end
    Gate.Call(function() sum = sum + require("zmeta").await(Gate.Done()) end)
    assert(sum == 10 and close_method(Gate, "Make", Shop)():Buy(1) == 3)
    Gate.TakeVault(Gate.Vault())]])
end)

case("a pattern may name one member, or one accessor", {
  allow = "\239\187\191Mods.Open.Shop..ctor\r\nMods.Open.Shop.get_Price\r\n\r\nMods.Open.Unit",
  deny = "Mods.Open.Unit.H?rt \r\n",
}, function(mod)
  mod:run("assert(Shop().Price == 3 and open('Unit')().Health == 10)")
  mod:refuses("Shop().Price = 1", NOT_ALLOWED .. "Mods.Open.Shop.set_Price")
  mod:refuses("Shop():Buy(1)", NOT_ALLOWED .. "Mods.Open.Shop.Buy")
  mod:refuses("open('Unit')():Hurt()", NOT_ALLOWED .. "Mods.Open.Unit.Hurt")
end)

case("a pattern may name an assembly", { allow = "Mods", deny = "Mods.Closed.*" }, function(mod)
  mod:run("assert(Shop():Buy(1) == 3)")
  mod:refuses("find('Mods.Closed.Vault')", NOT_ALLOWED)
end)

case("an object that is returned shows nothing", OPEN, function(mod, dialect)
  for _, use in ipairs({ "return v.Gold", "v.Gold = 1", "return v.Key", "v.Key = 1", "v:Reveal()", "v:get_Item(1)",
    "v:add_Opened(print)", "return v + v", "for _ in pairs(v) do end", "local _ <close> = v", "v:ToString()",
    "v['Reveal()'](v)" }) do
    mod:refuses("local v = Gate.Vault() " .. use, NOT_ALLOWED .. "Mods.Closed.Vault.")
  end
  mod:refuses("return Gate.Coin().Value", NOT_ALLOWED)
  mod:refuses("return Gate.Coin() == Gate.Coin()", NOT_ALLOWED .. "Mods.Closed.Coin.Equals")
  mod:refuses("for _, v in pairs(Gate.Vaults()) do v:Reveal() end", NOT_ALLOWED)
  mod:refuses("for _ in pairs(Gate.VaultList()) do end", NOT_ALLOWED)
  mod:refuses("for _ in pairs(Gate.Anything()) do end", NOT_ALLOWED)
  mod:run("assert(tostring(Gate.Vault()) == 'Mods.Closed.Vault' and tostring(Gate.Anything()))")
  mod:refuses("error(Gate.Vault())", "Mods.Closed.Vault")
  if dialect == "xlua" then
    mod:refuses("return Gate.Vault()[1]", NOT_ALLOWED)
    mod:refuses("Gate.Vault():Opened('+', print)", NOT_ALLOWED)
    mod:refuses("Gate.Anything():Reveal()", NOT_ALLOWED)
  end
end)

case("no pattern allows an internal type", OPEN, function(mod, dialect)
  local refusal = dialect == "xlua" and "no sandbox can allow Mods.Open.Clerk" or "nil value"
  mod:refuses("open('Clerk').Hire()", refusal)
  mod:refuses("Gate.Clerk():Bribe()", refusal)
end)

case("an inherited member goes by the type that declares it", OPEN, function(mod)
  mod:refuses("Shop():Demolish()", NOT_ALLOWED .. "Mods.Closed.Building.Demolish")
  mod:refuses("return Shop().Floors", NOT_ALLOWED .. "Mods.Closed.Building.Floors")
  mod:refuses("local _ <close> = Shop()", NOT_ALLOWED .. "Mods.Closed.Building.Dispose")
  mod:refuses("Shop.Survey()", NOT_ALLOWED .. "Mods.Closed.Building.Survey")
end)

case("a cast opens no interface", OPEN, function(mod, dialect)
  mod:refuses(dialect == "zlua" and "zlua.cast(Shop(), 'Mods.Closed.ISecret'):Reveal()"
    or "Shop():Reveal()", NOT_ALLOWED)
  mod:refuses(dialect == "zlua" and "zlua.cast(Gate.Anything(), 'Mods.Closed.Vault')"
    or "local v = Gate.Anything() cast(v, Gate.TypeOfVault()) v:Reveal()", NOT_ALLOWED)
end)

case("a denial holds through a base and an interface", {
  allow = "Mods.Open.*\nMods.Closed.ISecret\nSystem.Object\nSystem.IDisposable",
  deny = "Mods.Closed.Boss\nMods.Closed.Vault",
}, function(mod)
  mod:run([[
    function as(value, name)
      if zlua then return zlua.cast(value, name) end
      cast(value, find(name))
      return value
    end
    assert(tostring(as(Gate.Vault(), "System.Object")) == "System.Object")]])
  mod:refuses("open('Unit')().Hurt(Gate.Boss())", NOT_ALLOWED .. "Mods.Open.Unit.Hurt on this object")
  mod:refuses("return Gate.Boss().Health", NOT_ALLOWED)
  mod:refuses("as(Gate.Vault(), 'Mods.Closed.ISecret'):Reveal()", NOT_ALLOWED)
  mod:refuses("local _ <close> = as(Gate.Vault(), 'System.IDisposable')", NOT_ALLOWED)
end)

case("no conversion runs what is forbidden", OPEN, function(mod, dialect)
  mod:refuses("Gate.TakeVault('text')", NOT_ALLOWED .. "Mods.Closed.Vault.op_Implicit")
  if dialect == "xlua" then
    mod:refuses("Gate.TakeVault({ Key = 1 })", NOT_ALLOWED)
    mod:refuses("Gate.TakeCoin({ Value = 1 })", NOT_ALLOWED)
    mod:refuses("Gate.TakeCoin({})", NOT_ALLOWED)
    mod:run("assert(Gate.TakePoint({ X = 1, Y = 2 }) == 3)")
  else
    mod:refuses("zlua.box('Mods.Closed.Rank', 1)", NOT_ALLOWED)
    mod:refuses("zlua.typeof('Mods.Closed.Vault')", NOT_ALLOWED)
  end
end)

case("constants and extension methods need to be allowed", {
  allow = "Mods.Open.*\nMods.Closed.Vault.Total\nMods.Closed.Rank.Low",
}, function(mod)
  mod:run("assert(find('Mods.Closed.Vault').Total == 5 and find('Mods.Closed.Rank').Low)")
  mod:refuses("return find('Mods.Closed.Vault').Code", NOT_ALLOWED .. "Mods.Closed.Vault.Code")
  mod:refuses("find('Mods.Closed.Vault')()", NOT_ALLOWED .. "Mods.Closed.Vault..ctor")
  mod:refuses("for _ in pairs(find('Mods.Closed.Rank')) do end", NOT_ALLOWED .. "Mods.Closed.Rank.High")
  mod:refuses("require('zmeta').use_extensions('Mods.Closed.Picks')", NOT_ALLOWED .. "Mods.Closed.Picks")
end)

case("a type argument must be allowed", { allow = "Mods.Open.*\nSystem.Collections.Generic.List`1" }, function(mod)
  mod:run("assert(find('System.Collections.Generic.List`1[System.Int32]')().Count == 0)")
  mod:refuses("find('System.Collections.Generic.List`1[[Mods.Closed.Vault, Mods]]')", NOT_ALLOWED)
  mod:refuses("find('Mods.Closed.Vault[]')", NOT_ALLOWED)
  mod:refuses("close_method(Gate, 'Make', 'Mods.Closed.Vault')()", NOT_ALLOWED)
  mod:refuses("Gate.Another(Gate.Vault())", NOT_ALLOWED .. "Mods.Closed.Vault")
end)

case("a delegate needs its type to be allowed", OPEN, function(mod)
  mod:refuses("Gate.Doubler()()", NOT_ALLOWED .. "System.Func`1.Invoke")
end)

case("no pattern allows reflection, files, processes, threads or zmeta itself", { allow = "*" }, function(mod)
  mod:run("assert(Gate.Doubler()() == 2 and find('System.Math').Abs(-1) == 1)")
  for name in ([[System.IO.File System.Environment System.Activator System.AppDomain System.GC System.Console
    System.Reflection.Assembly System.Runtime.InteropServices.Marshal System.Threading.Thread System.Buffer
    System.Threading.Tasks.Task ZLua.LuaState ZLua.LuaAppDomain ZLua.NativeModules XLua.LuaEnv]]):gmatch("%S+") do
    mod:refuses(("find(%q)"):format(name), "no sandbox can allow " .. name)
  end
  for _, use in ipairs({ "Shop():GetType()", "Gate.TypeOfVault():GetMethods()", "return Gate.TypeOfVault().Assembly",
    "return (zlua and zlua.typeof or typeof)(Shop).Assembly", "return Gate.Doubler().Method",
    "return Gate.Doubler().Target", "Gate.Doubler():DynamicInvoke()", "Gate.Doubler():BeginInvoke(nil, nil)",
    "find('System.Array').CreateInstance(Gate.TypeOfVault(), 1)", "Gate.VaultList():Sort()", "Gate.Done():Wait()" }) do
    mod:refuses(use, "no sandbox can allow ")
  end
end)

case("no pointer goes in or out", { allow = "*" }, function(mod)
  for _, use in ipairs({ "Gate.TakeHandle(8)", "return Gate.Handle", "Gate.Handle = 8", "Gate.GiveHandle(print)",
    "for _ in pairs(Gate.Handles()) do end" }) do
    mod:refuses(use, "a sandbox has no pointers")
  end
  mod:refuses("find('System.IntPtr')", "System.IntPtr")
end)

case("an error suggests no name", OPEN, function(mod)
  mod:run([[
    local _, message = pcall(function() Gate.Vault().Golf = 1 end)
    assert(message:find("Golf") and not message:find("Gold"), message)
    assert(Shop().hidden == nil)]])
end)

check.finish()
