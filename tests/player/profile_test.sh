#!/usr/bin/env bash
# zmeta-player --profile, and the file that it writes.
# shellcheck source=tests/player/expect.sh
source tests/player/expect.sh
plan /usr/lib/mono/4.5/mscorlib.dll -o plans
play() { player --plans plans "$@"; }
view() { python3 "$root/tests/player/read_profile.py" "$@"; }
heaviest() { view "$@" | sed -n '1s/\t.*//p'; }
max='for i = 1, 1234 do CSharp.mscorlib["System.Math"].Max(i, 2) end'

# The whole stack: a module's function, a coroutine, a member and its callback.
cat >shop.lua <<'END'
local shop = {}
function shop.price() local n = 0 for i = 1, 30000000 do n = n + i end end
function shop.open() CS.System.Action(shop.price):Invoke() end
return shop
END
echo 'coroutine.wrap(require("shop").open)() print("done")' >main.lua
expect 0 'done' play --dialect xlua --profile 'a profilé.json' main.lua
says 'self ms' 'shop.price (./shop.lua:2)' '1 from C# to Lua'
expect 0 'main chunk (main.lua);shop.open (./shop.lua:3);System.Action.Invoke;shop.price (./shop.lua:2)' \
  heaviest 'a profilé.json' Time

# However the run ends, there is a profile. An earlier one is replaced.
for ending in 0: '1:error("no")' '3:os.exit(3)' '4:os.exit(4, true)'; do
  # After os.exit zmeta's state is still open, and LeakSanitizer does not look into its arena.
  [[ $ending == *os.exit* ]] && closes=0 || closes=1
  ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=$closes expect "${ending%%:*}" '' play --profile ended.json -e "$max ${ending#*:}"
  says '1,234 from Lua to C#'
  expect 0 $'System.Math.Max\t1234' view ended.json Crossings
done

# Names stay text.
expect 0 '' play --profile names.json -e 'load("local t = {} for i = 1, 1e5 do t[i] = {} end", "=\"a\\\xff\n\27é")()'
expect 0 $'main chunk ((command line));main chunk ("a\\\xef\xbf\xbd??é)' heaviest names.json 'Lua bytes'

# Endless different stacks and functions take bounded room, and still add up.
expect 0 '' play --profile endless.json \
  -e 'for i = 1, 40000 do CSharp.mscorlib["System.Action"](load("", "=chunk " .. i))() end'
says '40,000 from C# to Lua' '(other functions)'
cat >endless.lua <<'END'
local left, right
local function turn(depth) return depth == 0 and #("x"):rep(1 << 17) or (math.random(2) == 1 and left or right)(depth - 1) + 1 end
function left(depth) return turn(depth) + 1 end
function right(depth) return turn(depth) + 1 end
for _ = 1, 1000 do turn(60) end
END
expect 0 '' play --profile endless.json endless.lua
expect 0 '(other stacks);string.rep' heaviest endless.json 'Lua bytes'

# A mod is profiled too, and keeps its limits. It cannot start or stop the profiler itself.
mod() { play --sandbox --allow System.Math --profile mod.json "$@"; }
expect 1 nil mod -e "print(require('zmeta').stop_profiler) $max while true do pcall(string.rep, 'x', 99) end"
says 'instruction limit' '1,234 from Lua to C#'
expect 1 '' mod --memory-limit 2000000 -e 'local all = {} while true do all[#all + 1] = {} end'
says 'memory' 'self ms'

# A file that will not do is refused before any script runs.
expect 1 '' play --profile absent/profile.json -e 'print "ran"'
says 'absent/profile.json' 'No such file'
expect 1 '' play --profile plans -e 'print "ran"'
says 'plans' 'Is a directory'
expect 1 '' play --profile /dev/full -e 'print "ran"'
says '/dev/full' 'No space'
expect 1 '' play --profile main.lua -e 'print "ran"'
says 'would replace main.lua, which is not a profile'
expect 0 1 grep -c coroutine main.lua
expect 2 '' play --profile '' -e 'print "ran"'

finish
