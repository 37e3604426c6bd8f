#!/usr/bin/env bash
# What `zmeta stubs` writes, as far as that can be judged without the language server.
set -euo pipefail
trap 'echo "Failed at line $LINENO" >&2' ERR
root=$PWD zmeta=$PWD/builder/cli/zmeta
cd "$TEST_TMPDIR"

fails_with() {
  if "$zmeta" stubs "${@:2}" 2>error; then return 1; fi
  grep -qF -- "$1" error
}
# Whether the lines on standard input are in the stubs of Shop.dll, one after another.
has() { [[ $'\n'$(<"my stübs/Shop.1.lua")$'\n' == *$'\n'"$(cat)"$'\n'* ]]; }

mkdir "xml döcs"
mcs -target:library -r:"$root/runtime/managed/ZLua.dll" -doc:"xml döcs/Shop.XML" -nowarn:1591 \
  -out:Shop.dll "$root/tests/stubs/Shop.cs"
"$zmeta" build Shop.dll -r "$root/runtime/managed" -o plans >/dev/null
"$zmeta" stubs plans -o "my stübs" --docs "xml döcs" | grep -qF 'for 3 plans, 1 with XML'

has <<'END'
--- Buys the item id.
---@param id integer # Its number.
---@return Market.Item # The purchase.
function Shop:Buy(id) end
--- Buys by name.
---@param name string|nil
---@param rarity Market.Rarity
---@param count? integer
---@return Market.Coins
function Shop:Buy(name, rarity, count) end
END
has <<'END'
--- Sells Item objects.
---@class Market.Shop: Market.Item
END
has <<'END'
---@param price Market.Coins|integer
---@return Market.Coins price
function Shop:Haggle(price) end
END
has <<'END'
---@field Sign string # = "open\\n---\@class Injected" \@class Injected \]\] error("run") --\[\[ \<b\> 商店
END
has <<<'---@field Stock System.Collections.Generic.List_1<Market.Item> # What is for sale. Read-only.'
has <<<'---@field Tag System.Object|any'
grep -qF '|(fun(arg: Market.Item|any): Market.Coins)' "my stübs/Shop.1.lua"
grep -qF '@param routine System.Collections.IEnumerator|thread|nil' "my stübs/Shop.1.lua"
grep -qF '@param offer (fun(): integer|System.Threading.Tasks.Task_1<integer>|nil)' "my stübs/Shop.1.lua"
has <<<'---@field Instance Market.Shop'
has <<<'---@field Rare Market.Rarity # = 4'
has <<<'---@field ["Größe"] integer'
has <<<'---@overload fun(owner: string|nil): Market.Shop'
has <<<'---@operator mul(number): Market.Coins'
has <<<'Shop["repeat"] = function(self, self_, until_) end'
has <<<'function Shop:close_up() end'
has <<<'--- After a sale.'
has <<<'--- Looks in many places.'

# UnpackedValues spreads a result, but not a value that is passed by reference. A run shows both.
has <<'END'
---@return any Row
---@return any Column
function Shelf.First() end
---@param shelf Market.Shelf
---@return Market.Shelf shelf
function Shelf.Next(shelf) end
END
"$root/runtime/player/zmeta-player" --plans plans -r . -r "$root/runtime/managed" -e '
  local Shelf = CSharp.Shop["Market.Shelf"]
  assert(select("#", Shelf.First()) == 2 and select("#", Shelf.Next(Shelf._default())) == 1)'

# The server skips larger files. Every file is Lua that runs.
[[ -z $(find "my stübs" -size +499999c) && -f "my stübs/mscorlib.2.lua" ]]
"$root/runtime/player/zmeta-player" --plans plans -e '
  for name in io.popen("ls my*/*.lua"):lines() do assert(loadfile(name, "t", {}))() end'

# The stubs of `zlua` name all that the real table has, and nothing else.
"$root/runtime/player/zmeta-player" --plans plans -e '
  local stubs = {}
  assert(loadfile("my stübs/zlua.lua", "t", stubs))()
  for _, pair in ipairs { { zlua, stubs.zlua }, { stubs.zlua, zlua } } do
    for name in pairs(pair[1]) do assert(pair[2][name], name) end
    for name, value in pairs(pair[1].types) do assert(pair[2].types[name] == value, name) end
  end
  local module, stub = require("zmeta"), dofile("my stübs/zmeta.lua")
  for name in pairs(module) do assert(stub[name], name) end
  for name in pairs(stub) do assert(module[name], name) end'

# Documentation is also found beside the plans, with a BOM and CRLF too.
{ printf '\xEF\xBB\xBF' && sed 's/$/\r/' "xml döcs/Shop.XML"; } >plans/Shop.xml
"$zmeta" stubs plans -o again >/dev/null
diff -r "my stübs" again

# Another run removes stale stubs, but no file of the user's.
echo 'return 1' >"my stübs/mine.lua"
"$zmeta" stubs plans -o "my stübs" --dialect xlua >/dev/null
[[ -f "my stübs/mine.lua" && -f "my stübs/xlua.lua" && ! -e "my stübs/zlua.lua" ]]
has <<<'function Shop:Sold(operation, value) end'
has <<<'function Shop:TryTake(id) end'
grep -qxF -- '---@field Clerk CS.Market.Shop.Clerk' "my stübs/index-1.lua"
"$root/runtime/player/zmeta-player" --plans plans --dialect xlua -e '
  local stubs = {}
  assert(loadfile("my stübs/xlua.lua", "t", stubs))()
  for name in pairs(stubs.xlua) do assert(xlua[name], name) end
  for name in pairs(xlua) do assert(stubs.xlua[name], name) end'
echo 'return 2' >"my stübs/zlua.lua"
fails_with 'zlua.lua: was not written by' plans -o "my stübs"
[[ $(<"my stübs/zlua.lua") == 'return 2' ]]
has <<<'function Shop:TryTake(id) end'

fails_with 'missing: is not a folder' plans -o unused --docs missing
fails_with 'xml döcs: has no plans' "xml döcs" -o unused
fails_with 'tolua' plans -o unused --dialect tolua
echo '<doc><members>' >plans/Shop.xml
fails_with 'plans/Shop.xml: is not well-formed XML' plans -o unused
[[ ! -e unused ]]
