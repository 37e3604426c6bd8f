#!/usr/bin/env bash
# What the commands of `zmeta` make of private members and internal types.
set -euo pipefail
source tests/check/expect.sh
zmeta=builder/cli/zmeta plans=tests/xlua/plans
script=$TEST_TMPDIR/script.lua xml=$TEST_TMPDIR/link.xml

lacks() { if grep -rF -- "$1" "${2:-$stdout}"; then fail "found '$1'"; fi; }
build() { $zmeta build tests/xlua/Farm.dll -r runtime/managed -o "$TEST_TMPDIR/$1" "${@:2}"; }
check() {
  echo "$1" >"$script"
  $zmeta check --plans "${2:-$plans}" "$script" "${@:3}"
}

expect 0 "plans verified" $zmeta verify $plans

expect 0 "1 script checked" check 'local c = CS.Cellar.Cask(5); c.Age = c.litres + c.capacity; c:Leaked("+", print)'
expect 0 "1 script checked" check 'print(CS.Cellar.Barrel():TryDraw(1), CS.Cellar.Cask.Tap().turns)'
expect 0 "1 script checked" check 'xlua.private_accessible("Cellar.Vault+Safe")'
expect 1 "has no member 'coopr'; did you mean 'cooper'?" check 'print(CS.Cellar.Cask().coopr)'
expect 1 "has no member 'recipe'" check 'print(CS.Cellar.Cask().recipe)'
expect 1 "Cellar.Keeper has no member 'wage'" check 'print(CS.Cellar.Keeper().wage)'
expect 1 "Cellar.Barrel may not be opened" check 'xlua.private_accessible(CS.Cellar.Barrel)'
# The default dialect is judged as ever, even beside a script of the other.
echo 'print(CS.Cellar.Keeper.Count)' >"$TEST_TMPDIR/other.lua"
expect 1 "has no member 'litres'" check 'print(CSharp.Farm["Cellar.Cask"]().litres)' $plans "$TEST_TMPDIR/other.lua"
expect 1 "has no type 'Cellar.Keeper'" check 'print(CSharp.Farm["Cellar.Keeper"])' $plans "$TEST_TMPDIR/other.lua"

# No script has to mention what a later hot fix may need.
echo 'return 1' >"$script"
$zmeta link-xml --plans $plans -o "$xml" "$script"
for type in Cask Cask/Label Ghost; do expect 0 "<type fullname=\"Cellar.$type\" preserve=\"all\" />" cat "$xml"; done
expect 0 '<field name="capacity" />' cat "$xml"
expect 0 'System.Void InsertItem(System.Int32,T)' cat "$xml"
lacks ownSecret
lacks Cellar.Keeper
echo 'CS.Cellar.Keeper():Ask()' >"$script"
$zmeta link-xml --plans $plans -o "$xml" "$script"
expect 0 'System.String Ask(Cellar.ITaster)' cat "$xml"

expect 0 "class Cellar.Keeper  // only in the xLua dialect" $zmeta inspect $plans/Farm.zmeta
expect 0 "class Cellar.Cask  // may be opened" $zmeta inspect $plans/Farm.zmeta
expect 0 "litres  // not public" $zmeta inspect $plans/Farm.zmeta Cellar.Cask
expect 0 '"NonPublic"' $zmeta inspect --json $plans/Farm.zmeta 'Cellar.Rack`1'

$zmeta stubs $plans -o "$TEST_TMPDIR/stubs" --dialect xlua >/dev/null
expect 0 "---@field litres integer # Not public." cat "$TEST_TMPDIR/stubs/"Farm.*
expect 0 "---@field Keeper CS.Cellar.Keeper" cat "$TEST_TMPDIR/stubs/"index*
lacks AnonType "$TEST_TMPDIR/stubs"
$zmeta stubs $plans -o "$TEST_TMPDIR/stubs" >/dev/null
lacks "field litres" "$TEST_TMPDIR/stubs"
lacks Cellar.Keeper "$TEST_TMPDIR/stubs"

# Patterns reach what is not public, and only the xLua dialect notices.
build whole --rules tests/xlua/rules.xml
whole=$TEST_TMPDIR/whole
build narrow --rules tests/xlua/rules.xml --exclude Cellar.Cask.litres --exclude Cellar.Keeper \
  --exclude Cellar.Vessel.capacity 2>"$stdout"
lacks "matches no"
expect 0 "0 changes" $zmeta diff "$whole" "$TEST_TMPDIR/narrow"
for lost in litres capacity Cellar.Keeper; do
  expect 1 $lost $zmeta diff --dialect xlua "$whole" "$TEST_TMPDIR/narrow"
done

# An override that only the xLua dialect could see does not bring back what a pattern hides.
expect 0 "1 script checked" check 'CS.Cellar.Cask():Seal(); CS.Cellar.Flask():Weigh()'
build overridden --exclude Cellar.Vessel.Seal --exclude Cellar.Vessel.Weigh
expect 1 "has no member 'Seal'" check 'CS.Cellar.Cask():Seal()' "$TEST_TMPDIR/overridden"
expect 1 "has no member 'Weigh'" check 'CS.Cellar.Flask():Weigh()' "$TEST_TMPDIR/overridden"
build baseless --exclude Cellar.Vessel
expect 1 "has no member 'Weigh'" check 'CS.Cellar.Flask():Weigh()' "$TEST_TMPDIR/baseless"

# Nor does an interface, be the method public, inherited or an explicit implementation.
expect 0 "1 script checked" check 'CS.Tweening.Sprite():Describe(); CS.Tweening.Loop():Play()'
build sealed --exclude Tweening.Sprite.Load --exclude Tweening.Atlas.Bytes \
  --exclude Tweening.Sprite.Describe 2>"$stdout"
lacks "matches no"
echo 'local sprite = CS.Tweening.Sprite()
print(sprite.Load, sprite.Describe, sprite.Bytes, CS.Tweening.Sprite.NewAtlas().Bytes)' >"$script"
expect 0 $'nil\tnil\t4\tnil' runtime/player/zmeta-player --dialect xlua \
  --plans "$TEST_TMPDIR/sealed" -r tests/xlua -r runtime/managed "$script"
expect 1 "has no member 'Load'" check 'CS.Tweening.Sprite():Load("a")' "$TEST_TMPDIR/sealed"
expect 1 "has no member 'Stop'" check 'CS.Tweening.Clip():Stop()'
build listed --rules tests/xlua/tweening.xml 2>"$stdout"
lacks "matches no"

# A Player whose linker has removed a private method, and renumbered the rest.
mkdir "$TEST_TMPDIR/Managed"
cp tests/xlua/stripped/Farm.dll runtime/managed/ZLua.dll /usr/lib/mono/4.5/mscorlib.dll "$TEST_TMPDIR/Managed"
build player --stripped "$TEST_TMPDIR/Managed"
uses='local Cask = CS.Cellar.Cask; xlua.private_accessible(Cask); print(Cask():Pour(1), Cask().litres); Cask():Rinse()'
expect 1 "Cellar.Cask.Rinse() was stripped" check "$uses" "$TEST_TMPDIR/player"
expect 1 "Cellar.Cask.Rinse() was stripped" runtime/player/zmeta-player --dialect xlua \
  --plans "$TEST_TMPDIR/player" -r tests/xlua/stripped -r runtime/managed "$script"
diff "$stdout" - <<<$'private\t30'
expect 1 "! removed [Farm] Cellar.Vault: may be opened" $zmeta diff --dialect xlua "$whole" "$TEST_TMPDIR/player"
