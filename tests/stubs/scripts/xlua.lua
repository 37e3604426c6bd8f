-- For the language server, not for running. It must flag the lines that say so, and no others.
-- luacheck: globals typeof uint64
local util = require "xlua.util"
local Market = CS.Market
local shop = Market.Shop("Ann")
print(CS.Market.Shoq) -- undefined-field
print(Market.Shop.Clerk.OnDuty.Aeg) -- undefined-field
print(shop:Buy(1).Nmae) -- undefined-field

shop:Buy("rope", Market.Rarity.Rare | Market.Rarity.__CastFrom(0))
shop:Buy("rope", "Rare")
shop:Haggle({ Amount = 1 })
print(Market.Coins():GetHashCode(), typeof(Market.Shop).FullName, uint64.tostring(1))

local _, taken = shop:TryTake(1)
print(taken.Nmae) -- undefined-field
shop:TryTake(1, 2) -- redundant-parameter

shop:Sold("+", function(item) print(item.Nmae) end) -- undefined-field
shop:Sold("*", print) -- param-type-mismatch

print(shop.Stock[0].Nmae) -- undefined-field
print(shop.Window[0].Nmae) -- undefined-field
local names = CS.System.Collections.Generic.List(CS.System.String)()
names:Add("rope")
names:Ad("rope") -- undefined-field

print(CS.System.Convert.FromBase64String("AA=="):byte())
util.coroutine_cal(print) -- undefined-field
shop:Appraise() -- undefined-field
