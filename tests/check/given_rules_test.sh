#!/usr/bin/env bash
# What each tool makes of [LuaExtension], ActualTypeUserData and xLua's lists. The conformance
# scripts show what the runtime makes of the same assemblies.
set -euo pipefail
source tests/check/expect.sh
zmeta=builder/cli/zmeta
script=$TEST_TMPDIR/script.lua xml=$TEST_TMPDIR/link.xml stubs=$TEST_TMPDIR/stubs
plans=tests/conformance/plans

lacks() { if grep -qF -e "$1" "$2"; then fail "$2 has $1"; fi; }
# checks STATUS TEXT CODE
checks() {
  echo "$3" >"$script"
  expect "$1" "$2" $zmeta check --plans $plans "$script"
}
# links CODE [OPTION...]
links() {
  echo "$1" >"$script"
  expect 0 "link.xml keeps" $zmeta link-xml --plans $plans -o "$xml" "$script" "${@:2}"
}
node='CSharp.Fixtures["Scene.Node"]()'
button='zlua.typeof(CSharp.Fixtures["Scene.Button"])'

# `check` allows the members of derived classes under the rule, and only there.
checks 0 "1 script checked" "$node:GetPart($button):Click() $node.First:Click()"
checks 1 "did you mean 'Click'?" "$node:GetPart($button):Clik()"
checks 1 "Scene.Part has no member 'Sketches'" "$node.First:Sketches()"
checks 1 "Scene.Part has no member 'Click'" "$node:AsDeclared():Click()"
checks 0 "1 script checked" "$node:AsDeclared():Rename(2)"

# link-xml keeps them, and each extension method that a script may call, though none names its class.
links "$node.First:Click() $node:AsDeclared():Rename(2)" --exact
expect 0 "System.Int32 Click()" cat "$xml"
expect 0 "Rename(Scene.Part,System.Int32)" cat "$xml"
lacks Caption "$xml"
for code in 'return function(any) any:Rewind() end' 'return function(any) return any.Rewind end'; do
  links "$code"
  expect 0 '<type fullname="Scene.Rewinding">' cat "$xml"
done

for text in "Extension classes (4):" "Scene.Fading, Fixtures" "Core.UnusedExtensions, Fixtures.Core"; do
  expect 0 "$text" $zmeta inspect $plans/Fixtures.zmeta Scene.Button
done
expect 0 '"Scene.Rewinding, Fixtures"' $zmeta inspect $plans/Fixtures.Core.zmeta Core.Animation --json
expect 0 '"marshal": "ActualTypeUserData"' $zmeta inspect $plans/Fixtures.zmeta Scene.Node --json
expect 0 "verified" $zmeta verify $plans

$zmeta stubs $plans -o "$stubs" >/dev/null
expect 0 '---@return Scene.Part|any' grep -B1 -F 'function Node:GetPart(' "$stubs"/Fixtures.1.lua
expect 0 'function Animation:Rewind() end' cat "$stubs"/Fixtures.1.lua
expect 0 'function Part:Recycle() end' cat "$stubs"/Fixtures.1.lua

# `diff` reports a class once, and not for each type that inherits it.
plan() { $zmeta build -r runtime/managed -o "$TEST_TMPDIR/$1" "${@:2}" >/dev/null 2>&1; }
compare() { expect "$1" "$2" $zmeta diff "$TEST_TMPDIR/$3" "$TEST_TMPDIR/$4"; }
plan bare tests/fixtures/Fixtures.dll
plan extended tests/fixtures/Fixtures.dll --rules tests/fixtures/extension_rules.xml
plan actual tests/fixtures/Fixtures.dll --rules tests/fixtures/marshal_rules.xml
compare 0 "1 change, of which 0" bare extended
compare 1 "1 change, of which 1" extended bare
compare 1 "Core.Animation: has the extension methods of Scene.Rewinding" extended bare
compare 1 "! type [Fixtures] Scene.Node.GetPart" actual bare

# xLua's lists.
plans=tests/xlua/plans
checks 0 "1 script checked" 'CS.Tweening.Sprite():DOFade(1):SetEase(1)'
checks 1 "Tweening.Sprite has no member 'Erase'" 'CS.Tweening.Sprite():Erase()'
keeps_whole() {
  for type; do expect 0 "<type fullname=\"$type\" preserve=\"all\" />" cat "$xml"; done
}
links '' --
keeps_whole Tweening.Settings Cellar.Cask Cellar.Vault
lacks Unlisted "$xml"
links '' --exact
keeps_whole Cellar.Cask Cellar.Vault
lacks Tweening.Settings "$xml"

$zmeta stubs $plans -o "$stubs" --dialect xlua >/dev/null
expect 0 'function Tween:SetLoops(loops, yoyo) end' cat "$stubs"/Farm.1.lua
lacks 'Sprite:Erase(' "$stubs"/Farm.1.lua
lacks Tween:Pause "$stubs"/Farm.1.lua

plan unlisted tests/xlua/Farm.dll
plan listed tests/xlua/Farm.dll --rules tests/xlua/tweening.xml
compare 1 "! removed [Farm] Tweening.Tween.id" unlisted listed
compare 1 "! removed [Farm] Tweening.Settings: has [LuaCallCSharp]" listed unlisted
