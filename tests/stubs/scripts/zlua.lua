-- For the language server, not for running. It must flag the lines that say so, and no others.
local Market = CSharp.Shop
local Shop, Item, Rarity = Market["Market.Shop"], Market["Market.Item"], Market["Market.Rarity"]
local shop = Shop("Ann")
print(CSharp.Shoq) -- undefined-field
shop:Bye(1) -- undefined-field

-- Overloads, optional parameters and enums.
print(shop:Buy(1).Name, shop:Buy("rope", Rarity.Rare).Amount, shop:Buy("rope", Rarity.Rare | Rarity.Common, 2))
print(shop:Buy(1).Amount) -- undefined-field
print(Rarity.Epic) -- undefined-field
shop:Buy(true) -- param-type-mismatch
shop:Buy() -- missing-parameter

-- Inheritance, also through a generic base, and the two scopes.
print(shop.Name, shop:GetHashCode(), Shop.Instance.Stock, Shop.ReferenceEquals(shop, nil))
shop:Shelve(shop, Item())
shop:Shelve({ Item() })
shop:Shelve(shop.Window)
shop:Shelve(true) -- param-type-mismatch
print(Shop.Instance.Stok) -- undefined-field
print(shop.Instance) -- undefined-field
print(Market["Market.Shop+Clerk"].OnDuty.Aeg) -- undefined-field

-- Generics, arrays and loops.
shop.Stock:Add(shop.Stock:get_Item(0))
print(shop.Stock:get_Item(0).Nmae) -- undefined-field
print(shop.Window:get(#shop.Window - 1).Nmae) -- undefined-field
print(shop:Echo(shop).Nmae) -- undefined-field
print(shop.ById.Cuont) -- undefined-field
for _, item in pairs(shop.Stock) do print(item.Nmae) end -- undefined-field
for _, item in zlua.each(shop.ById) do print(item.Nmae) end -- undefined-field
local names = zlua.make_generic_type(CSharp.mscorlib["System.Collections.Generic.List`1"], zlua.types.string)()
names:Add("rope")
names:Ad("rope") -- undefined-field
print(zlua.cast(Item(), Shop).Stock, zlua.cast(shop, "Market.Item").Name, zlua.typeof(Shop).FullName)
print(zlua.cast(shop, Item).Stock) -- undefined-field
zlua.unbocks(shop) -- undefined-field

-- `ref` and `out`, operators, implicit conversions and marshal rules.
local _, taken = shop:TryTake(nil, 1)
print(taken.Nmae) -- undefined-field
local price = shop:Haggle(5)
print((price + 1).Amount, (0.5 * price).Amount, Market["Market.Coins"]._default().Amount)
print((price + price).Amuont) -- undefined-field
shop:Move(3)
shop:Tip({ Amount = 3 })

-- Delegates, events and extension methods.
shop:add_Sold(function(item) print(item.Name) end)
shop:add_Sold(function(item) print(item.Nmae) end) -- undefined-field
shop.Pricing = function(item) return shop:Buy(item.Name, Rarity.Rare) end
shop.Tag = "sale"
print(Shop.Instance.Pricing(taken).Amuont) -- undefined-field
print(shop:Appraise().Amount)
shop.Stock:ForEach(function(item) print(item.Name) end)
print(shop.Stock:ConvertAll(function(item) return item.Name end).Count)
print(CSharp.mscorlib["System.Array"].Exists(shop.Window, function(item) return item.Name == "rope" end))
shop:Shelve(shop.Stock:Find(function(item) return item.Name == "rope" end), shop.Stock:ToArray():get(0))

-- Aliases and awkward names.
shop:close_up()
shop:Close() -- undefined-field
shop:Barter() -- deprecated
print(shop.private + shop["end"] + shop["Größe"], shop.Counter.Legs)
print(shop["repeat"](shop, 1, 2).Nmae) -- undefined-field
print(shop.Counter.Lgs) -- undefined-field
