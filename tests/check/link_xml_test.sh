#!/usr/bin/env bash
# `zmeta link-xml` as a user runs it. Debian has no linker; where conda-forge's `monolinker` is on
# the PATH (--test_env=PATH), the script is also run on what that leaves of the assembly.
set -euo pipefail
source tests/check/expect.sh
here=tests/check
xml=$TEST_TMPDIR/link.xml
usage=$TEST_TMPDIR/usage.txt
link() { builder/cli/zmeta link-xml --plans $here/plans -o "$xml" "$@"; }

expect 0 "link.xml keeps" link --exact $here/linked.lua
diff $here/linked.xml "$xml"
grep AOT "$stdout" | diff - <(
  cat <<'END'
may lack AOT code: Game.Unit.First[Game.Vector]
may lack AOT code: System.Collections.Generic.Dictionary`2[System.String,Game.Vector]
END
)

if command -v monolinker >/dev/null; then
  linked=$TEST_TMPDIR/linked
  monolinker -c skip -l none -d $here -x "$xml" -out "$linked"
  ln -s /usr/lib/mono/4.5/mscorlib.dll "$linked"
  builder/cli/zmeta build $here/Game.dll --stripped "$linked" -o "$linked/plans"
  expect 0 "1 script checked" builder/cli/zmeta check --plans "$linked/plans" $here/linked.lua
  # The linker gives the assembly a new MVID, so the player needs plans of what it wrote.
  builder/cli/zmeta build "$linked/Game.dll" -o "$linked/plans"
  play() { runtime/player/zmeta-player --plans "$linked/plans" -r "$linked" "$@"; }
  play $here/linked.lua
  expect 1 "field 'Spawn'" play -e 'CSharp.Game["Game.Unit"].Spawn()'
  echo "Ran on monolinker's output"
fi

tr '|' '\t' <<'END' | sed -e '1s/^/\xEF\xBB\xBF/' -e 's/$/\r/' >"$usage"
zmeta-usage 1
type|Game|Game.Cheats
member|Game|Game.Unit+Stats|Level|a later field
member|Game|Game.Unit|First`1(T[])
member|mscorlib|System.Collections.Generic.List`1|Add(T)
instantiation|System.Collections.Generic.List`1[System.Int16]
a later kind|Game

member|Game|Game.Unit|Retired()
type|Gone|Gone.Type
END
expect 0 "may lack AOT code: System.Collections.Generic.List\`1[System.Int16]" link --usage "$usage"
diff "$stdout.errors" - <<END
zmeta: warning: $usage:9: Game.Unit declares no 'Retired()'
zmeta: warning: $usage:10: the plans have no type 'Gone.Type' in 'Gone'
END
diff "$xml" - <<'END'
<?xml version="1.0"?>
<linker>
  <assembly fullname="Game">
    <type fullname="Game.Cheats" preserve="nothing" />
    <type fullname="Game.Unit">
      <method signature="T First(T[])" />
    </type>
    <type fullname="Game.Unit/Stats">
      <field name="Level" />
    </type>
  </assembly>
  <assembly fullname="mscorlib">
    <type fullname="System.Collections.Generic.List`1">
      <method signature="System.Void Add(T)" />
    </type>
  </assembly>
</linker>
END

# A usage file as editors save it gives the same link.xml, or an error that names the cause.
clean=$'zmeta-usage 1\ntype\tGame\tGame.Cheats\nmember\tGame\tGame.Unit+Stats\tLevel'
link_saved() {
  "$@" <<<"$clean" >"$usage"
  link --usage "$usage"
}
expect 0 "keeps 2 types" link_saved cat
mv "$xml" "$xml.clean"
for edit in 's/\n$//' 's/\n/\r/g' 's/\n/ \t\n/g' 's/^\|\n/\n  /g' 's/\t/ \t\t/g'; do
  expect 0 "keeps 2 types" link_saved sed -z "$edit"
  diff "$xml.clean" "$xml"
done
for edit in 's/\t/    /g' 's/\t/ /' 's/\t/,/g'; do
  expect 1 "usage.txt:2: expected 3 fields with tabs between them" link_saved sed "$edit"
done
expect 1 "usage.txt: the usage file is UTF-16" link_saved iconv -t UTF-16
expect 1 "usage.txt:3: the line is not UTF-8" link_saved sed 's/Level/\xB5\xC8/'
expect 1 "usage.txt: is empty" link_saved sed d

# Scripts that would add less than their author meant.
mkdir "$TEST_TMPDIR/no scripts"
expect 1 "no scripts: holds no Lua script" link "$TEST_TMPDIR/no scripts"
printf 'print(CS.Game.Unit["\xB5\xC8"])' >"$TEST_TMPDIR/x.lua"
expect 0 "warning: $TEST_TMPDIR/x.lua:1: a string is not UTF-8" link "$TEST_TMPDIR/x.lua"

# An event of xLua's, a member that only the object's real class has, and a constant.
echo 'local unit = CS.Game.Unit.Spawn(); unit:Died("-", print); print(unit.Mana, CS.Game.Unit.Limit)' >"$TEST_TMPDIR/x.lua"
expect 0 "keeps 3 types" link --exact "$TEST_TMPDIR/x.lua"
expect 0 "System.Void Invoke(T)" cat "$xml"
expect 0 "remove_Died" cat "$xml"
expect 0 '<field name="Mana" />' cat "$xml"
if grep Limit "$xml"; then fail "a constant is kept, though its value is in the plan"; fi

# What `where T : new()` constructs, from a script and from a recording of it.
cat >"$TEST_TMPDIR/x.lua" <<'END'
local Game = CSharp.Game
local pool = zlua.make_generic_type(Game["Game.Pool`1"], Game["Game.Hero"])()
zlua.make_generic_method(pool.Make, Game["Game.Unit+Stats"])(pool)
END
rm "$usage"
runtime/player/zmeta-player --plans $here/plans -r $here --record-usage "$usage" "$TEST_TMPDIR/x.lua"
for source in "$TEST_TMPDIR/x.lua" "--usage=$usage"; do
  expect 0 "link.xml keeps" link "$source"
  for type in Game.Hero Game.Unit/Stats; do
    expect 0 'signature="System.Void .ctor()"' grep -A1 -F "\"$type\"" "$xml"
  done
done

# listed TYPE: what the file says of one of the game's types, on one line.
listed() { sed -n "\|<type fullname=\"Game.$1\".*/>|{p;q}; \|<type fullname=\"Game.$1\"|,\|</type>|p" "$xml" | tr -d '\n'; }
# keeps SOURCE [OPTION...]: makes the file for that script.
keeps() {
  echo "$1" >"$TEST_TMPDIR/x.lua"
  expect 0 "link.xml keeps" link "$TEST_TMPDIR/x.lua" "${@:2}"
}
has() { expect 0 "$2" listed "$1"; }
lacks() { if listed "$1" | grep -qF -e "$2"; then fail "Game.$1 has $2"; fi; }

# What C# hands to a script is kept by name, if the Player has its type anyway.
keeps 'return function(unit) unit:Label("a"); unit.Secret = unit.Name; return -unit + unit end'
has Unit 'required="0"'
has Unit Label
has Unit set_Secret
has Unit get_Name
lacks Unit Hit
lacks Unit .ctor
has Tag op_Implicit
has Vector op_Addition
lacks Vector op_Subtraction
expect 0 '<assembly fullname="Game" ignoreIfUnreferenced="1">' cat "$xml"
keeps 'return function(unit) return unit.Name end' --exact
lacks Unit Name

# What `await` calls, whether or not the awaited value is known.
for source in 'zlua.await(CSharp.Game["Game.Order"]())' 'return function(x) pcall(require("zmeta").await, x) end'; do
  keeps "$source"
  has Order GetAwaiter
  has Receipt get_IsCompleted
  has Receipt GetResult
  expect 0 "Void OnCompleted(System.Action)" grep -A1 '\.INotifyCompletion"' "$xml"
done
keeps 'return function(order) return order.Name end'
lacks Order GetAwaiter

# A static member is kept only of a type that some script mentions.
keeps 'return function(any) return any.Spawn(), any.Range(1, 2), any("Game.Dice") end'
has Dice Range
lacks Dice required
lacks Unit Spawn
keeps 'return function(any) return any(CS.Game).Unit.Spawn():Died("+", print) end'
has Unit Spawn
has Unit .ctor
has Unit remove_Died

# A name counts where it is followed too: a derived class may hide the member, and C# may set a table's field.
keeps 'print(CS.Game.Unit().Leader.Path)'
has Hero get_Path
keeps 'local view = { size = CS.Game.Vector() }; return view, function() return view.size.Name end'
has Unit get_Name

# A wrapper hands on a field that it seems to have.
keeps 'local wrapper = setmetatable({}, (...)); wrapper.Looping = true; print(wrapper.Looping)'
has Handle get_Looping

# A global may come from a namespace, and a key may spell a closed type.
for source in 'setmetatable(_G, { __index = CS.Game })' 'local _ENV = CS.Game' 'using(CS, "Game.Items")'; do
  keeps "$source; Dice.Range(1, 2)"
  has Dice Range
done
keeps 'CS.Game["Pool`1[Game.Hero]"]()'
has 'Pool`1' .ctor

# Under xLua, a value that is not known may be a table that fills a new object.
keeps 'return function(stats) CS.Game.Unit.Count(stats) end'
has Unit/Stats .ctor
lacks Unit/Stats Level

# Whole types, with what they inherit.
keeps '' --keep Game.Hero --keep 'Game.Dice.Ra*' --keep Nothing
grep -qF "warning: --keep Nothing matches nothing" "$stdout.errors"
has Hero 'preserve="all"'
has Unit TryFind
lacks Unit preserve
has Dice Range
lacks Dice Seed
keeps '' --keep Game.Unit
has Unit/Stats 'preserve="all"'
printf 'zmeta-usage 1\nwhole\tGame\tGame.Dice\n' >"$usage"
keeps '' --usage "$usage"
has Dice 'preserve="all"'
builder/cli/zmeta link-xml --plans tests/xlua/plans -o "$xml" "$TEST_TMPDIR/x.lua"
expect 0 '<type fullname="Farm.Animal" preserve="all" />' cat "$xml"

# A file that cannot be parsed is named, and loses nothing else. Bytecode still shows its names.
echo 'x = = 1' >"$TEST_TMPDIR/broken.lua"
runtime/player/zmeta-player --plans $here/plans -e 'io.write(string.dump(load "CS.Game.Unit():Die()", true))' >"$TEST_TMPDIR/code.lua"
keeps 'print(CS.Game.Dice.Seed)' "$TEST_TMPDIR/"{broken,code}.lua
diff "$stdout.errors" - <<END
zmeta: warning: $TEST_TMPDIR/broken.lua:1: unexpected symbol near '='
zmeta: warning: $TEST_TMPDIR/code.lua:1: the file is precompiled; give its source
END
has Dice Seed
has Unit 'Void Die()'
has Unit .ctor

printf 'zmeta-usage 1\nmember\tGame\n' >"$usage"
expect 1 "usage.txt:2: expected 4 fields" link --usage "$usage"
echo 'zmeta-usage 2' >"$usage"
expect 1 "usage.txt:1: a usage file must start with 'zmeta-usage 1'" link --usage "$usage"
expect 2 "SCRIPT_OR_DIR or --usage or --keep is required" link
xml=$TEST_TMPDIR/no/folder/link.xml
expect 1 "folder/link.xml: No such file" link $here/linked.lua
