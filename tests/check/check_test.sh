#!/usr/bin/env bash
# `zmeta check` as a user runs it.
set -euo pipefail
source tests/check/expect.sh
here=tests/check
check() { builder/cli/zmeta check --plans "$@"; }

# Planted mistakes: the findings are exactly those that the script's comments announce.
expect_planted() {
  grep -an -e '-->' "$2" | tr -d '\r' | sed -E "s|^([0-9]+):.*--> |$2:\1: |" >"$TEST_TMPDIR/want"
  expect 1 "findings in 1 script" check "$1" "$2"
  diff "$TEST_TMPDIR/want" "$stdout"
}
expect_planted $here/plans $here/default.lua
expect_planted $here/plans $here/xlua.lua
expect_planted $here/player_plans $here/player.lua
expect 0 "1 script checked" check $here/plans $here/player.lua

# Values are followed across a game's scripts.
grep -RHn -e '-->' $here/game | sed -E 's|^([^:]+:[0-9]+):.*--> |\1: |' | sort >"$TEST_TMPDIR/want"
expect 1 "findings in 5 scripts" check $here/plans $here/game
sort "$stdout" | diff "$TEST_TMPDIR/want" -
for pattern in views 'card.*' $here/game/views/card.lua '*/game/v?ews/'; do
  expect 1 "findings in" check $here/plans $here/game --skip "$pattern"
  if grep card.lua "$stdout"; then fail "--skip $pattern leaves a script in"; fi
done
expect 1 "in 5 scripts" check $here/plans $here/game --skip view

echo 'local u = CS.Game.Unit(); print(u.Name, u.Id, u.Path, (...).Name, math.pi, ({ own = 1 }).own)' >"$TEST_TMPDIR/x.lua"
expect 0 "followed 75% of the member uses that may reach C# (3 of 4)" check $here/plans "$TEST_TMPDIR/x.lua"

# SARIF has the same findings, and takes any path and any name.
printf 'zlua.register_method(n, m)\nprint(CS.Game["\\"\\xFF"])' >"$TEST_TMPDIR/a é#.lua"
expect 1 "1 finding in" check $here/plans "$TEST_TMPDIR/a é#.lua" --sarif "$TEST_TMPDIR/log.sarif"
python3 - "$TEST_TMPDIR" <<'END'
import json, pathlib, sys
log = json.loads(pathlib.Path(sys.argv[1], "log.sarif").read_text("utf-8"))
note, error = log["runs"][0]["results"]
place = error["locations"][0]["physicalLocation"]
assert (log["version"], note["level"], error["level"], place["region"]) == ("2.1.0", "note", "error", {"startLine": 2})
assert place["artifactLocation"]["uri"] == pathlib.Path(sys.argv[1], "a é#.lua").as_uri()
assert error["message"]["text"].startswith("there is no type or namespace 'Game.\"")
END
expect 1 "no/log.sarif: No such file" check $here/plans $here/player.lua --sarif no/log.sarif

folder="$TEST_TMPDIR/mes scripts é"
mkdir -p "$folder/deep"
{ printf '\xEF\xBB\xBF#!/usr/bin/env lua\n' && cat $here/default.lua; } | sed 's/$/\r/' >"$folder/crlf.lua"
expect_planted $here/plans "$folder/crlf.lua"
rm "$folder/crlf.lua"

# Scripts share globals and registered names, whatever their order.
expect 1 "holds no Lua script" check $here/plans "$folder"
echo 'Hero():kill(); Hero():kil()' >"$folder/a.lua"
echo 'Hero = CSharp.Game["Game.Hero"]; zlua.register_method("kill", Hero().Die)' >"$folder/deep/b.lua.txt"
echo 'not Lua' >"$folder/notes.txt"
: >"$folder/empty.lua"
expect 1 "1 finding in 3 scripts" check $here/plans "$folder" "$folder/a.lua"
diff "$stdout" - <<<"$folder/a.lua:1: Game.Hero has no member 'kil'"

# Any letter case is a script, a linked folder is searched once, and hidden folders and macOS's files are not read.
saved=$TEST_TMPDIR/saved
mkdir -p "$saved/scripts/.editor" "$saved/shared"
echo 'CS.Game.Unit.Spwan()' | tee "$saved/scripts/"{Shop.LUA,Map.Lua.TXT,.editor/api.lua} >"$saved/shared/bag.lua"
ln -s ../shared "$saved/scripts/linked"
ln -s ../scripts "$saved/shared/loop"
cp -RL $here/plans "$saved/plans"
chmod u+w "$saved/plans"
printf '\0\5\26\7' | tee "$saved/scripts/._Shop.lua" >"$saved/plans/._Game.zmeta"
expect 1 "3 findings in 3 scripts" check "$saved/plans" "$saved/scripts" "$saved/scripts/._Shop.lua"

# as_gbk SOURCE: checks it as a Chinese Windows saves it.
as_gbk() {
  iconv -f UTF-8 -t GBK <<<"$1" >"$saved/gbk.lua"
  check $here/plans "$saved/gbk.lua"
}
expect 1 "1 finding in" as_gbk $'-- 商店\nprint("商店")\nprint("金币")'
expect 1 "gbk.lua:2: a string is not UTF-8" as_gbk $'-- 商店\nprint([[商店]])'
expect 1 "gbk.lua:2: a string is not UTF-8" as_gbk $'print("商店") -- zmeta: ignore\nprint("\\t金币")'
expect 0 "1 script checked" as_gbk 'print("\xC9\xCC\255") --[[商店]] -- 金币'
# The second byte of this character is a backslash.
expect 1 "unfinished string in text that is not UTF-8" as_gbk 'print("錦")'

# finds SOURCE...: the one finding in these scripts is about the misspelt name in the last.
finds() {
  local scripts=$TEST_TMPDIR/scripts number=0
  rm -rf "$scripts" && mkdir "$scripts"
  for source in "$@"; do
    number=$((number + 1))
    echo "$source" >"$scripts/$number.lua"
  done
  expect 1 "1 finding in" check $here/plans "$scripts"
  expect 1 "Spwan'" check $here/plans "$scripts"
}
noted() { grep -qF "1.lua:1: note: $1" "$stdout.errors" || fail "no note: $1"; }
unit='CSharp.Game["Game.Unit"]' dice='CSharp.Game["Game.Dice"]'

# Neither stand-ins for the roots nor stubs hide the real ones.
finds 'CS = CS or {}' 'local CS = CS or {}; CS.Game.Unit.Spwan()'
finds 'if not CSharp then CSharp = require "mock" end' "$unit.Spwan()"
finds 'CS = CSharp.Game' 'CS["Game.Unit"].Spwan()'
finds $'-- Stubs.\r---@meta\rCS.Nothing()' "$unit.Spwan()"
finds $'-- Stubs.\r\n---@meta _\r\nfunction typeof() end; CS.Nothing()' 'typeof(CS.Game.Unit):Spwan()'

# A computed name excuses only what it could be, and a note says so.
finds 'zlua.register_method(n, m)' "$unit.Any(); $unit.Spwan = 1"
noted "this registers a computed name, so reading a missing member of any type is not reported"
finds "zlua.register_method(n, $dice.Range)" "$dice.Any(); $unit.Spwan()"
noted "this registers a computed name, so reading a missing member of Game.Dice is"
finds 'rawset(CS.Game, n, f)' 'CS.Game.Any(); CS.Game.Unit.Spwan()'
noted "this adds a computed name, so a missing name in Game is"
finds 'CSharp[k] = CSharp[v]' "print(CSharp.Any); $unit.Spwan()"
noted "this adds a computed name, so a missing name in CSharp is"
finds 'getmetatable(CS.Game.Unit()).__index = f' 'CS.Game.Hero():Any(); CS.Game.Dice.Spwan()'
noted "this changes a metatable, so a missing member of Game.Unit is"
finds 'zlua.register_method(n, Dice.Range) -- zmeta: ignore' "Dice = $dice; $unit.Spwan()"
if grep note: "$stdout.errors"; then fail "a silenced line has a note"; fi

printf 'if x then\n' >"$folder/a.lua"
expect 1 "a.lua:2: 'end' expected at the end of the file" check $here/plans "$folder"
expect 1 "missing.lua: No such file" check $here/plans missing.lua
expect 1 "holds no plan" check "$folder" "$folder"
expect 2 "SCRIPT_OR_DIR is required" check $here/plans

# No false alarms. Bazel's files are links, which a search of a folder must follow.
builder/cli/zmeta build examples/{Arena,Mods}.dll /usr/lib/mono/4.5/System.Xml.Linq.dll -r runtime/managed \
  -o "$TEST_TMPDIR/plans" 2>/dev/null
expect 0 "scripts checked" check "$TEST_TMPDIR/plans" examples
expect 0 "scripts checked" check tests/benchmarks/plans tests/benchmarks
