#!/usr/bin/env bash
# zmeta-player as its manual describes it.
# shellcheck source=tests/player/expect.sh
source tests/player/expect.sh
plan /usr/lib/mono/4.5/mscorlib.dll -o plans
play() { player --plans plans "$@"; }
lines() { printf '%s\n' "$@"; }
max='CSharp.mscorlib["System.Math"].Max'

# What stock Lua 5.4 has compiled, and a module that was built for it.
echo "print($max(1, 2), require('lfs').attributes('.', 'mode'))" >stock.lua
luac5.4 -s -o stock.luac stock.lua
LUA_CPATH=$(lua5.4 -e 'print(package.cpath)') expect 0 $'2\tdirectory' play stock.luac

# Whatever follows the script is the script's.
echo 'print(arg[0] .. "|" .. table.concat(arg, ",") .. "|" .. table.concat({ ... }, ","))' >args.lua
expect 0 'args.lua||' play args.lua
expect 0 'args.lua|a b,,é|a b,,é' play args.lua 'a b' '' é
expect 0 'args.lua|--stats,-e,x,--help|--stats,-e,x,--help' play args.lua --stats -e x --help
expect 0 'args.lua|--,[a,b],-|--,[a,b],-' play args.lua -- '[a,b]' -
expect 0 'args.lua|[a,b]|[a,b]' play args.lua '[a,b]'
expect 0 '-|one,-r|one,-r' play - one -r <args.lua

# -e and require.
expect 0 7 play -e "print($max(3, 7))" <<<'print("not read")'
expect 0 "$(lines 2 'args.lua||')" play -e 'x = 1' -e 'print(x + 1)' args.lua
expect 0 x play -e 'print[[x]]'
mkdir library
echo "return $max(1, 2)" | tee library/far.lua >near.lua
expect 0 2 play -e 'print((require "near"))'
LUA_PATH='library/?.lua' expect 0 2 play -e 'print((require "far"))'
expect 1 '' play -e 'require "far"'
says "module 'far' not found"

# The REPL shows values, joins lines and outlives errors.
expect 0 "$(lines 9 $'1\tnil' 8 after)" play < <(
  lines "$max(4, 9)" '1, nil' 'function twice(n)' 'return 2 * n' 'end' 'twice(4)' \
    'error("oops")' ')' '"after"' 'if true then'
)
says oops 'unexpected symbol' "'end' expected"
expect 0 3 play < <(printf 'x = 1\r\nx + 2\r\n')
expect 0 3 play < <(printf '\xef\xbb\xbfx = 1\r\nx + 2')

expect 0 2 play --stats -e "print($max(1, 2))"
says 'start the host' 'open plans' ' 1 mapped' ' bound' ' 1 wired'

# Files as Windows editors write them, in folders as people name them.
folder='mes données'
mkdir "$folder"
plan "$root/tests/player/original/Core.dll" -o "$folder/plans à moi"
cp "$root/tests/player/original/Core.dll" "$folder"
printf '\xef\xbb\xbfprint("é" .. CSharp.Core.Dice.Roll(1))\r\n\r\nerror("là")\r\n' >"$folder/l'été.lua"
LC_ALL=C expect 1 éint player --plans "$folder/plans à moi" -r "$folder" "$folder/l'été.lua"
says "l'été.lua:3: là"

# UTF-16 is named as the cause, however the script is loaded.
for order in LE BE; do
  printf '\xef\xbb\xbfprint(1)' | iconv -f UTF-8 -t UTF-16$order >wide.lua
  for run in wide.lua '-erequire "wide"' '-edofile "wide.lua"'; do
    expect 1 '' play "$run"
    says wide.lua:1: 'UTF-16; save the script as UTF-8'
  done
done

# The player outlasts the script while a coroutine waits.
await() {
  play -e "coroutine.wrap(function()
    local gate = zlua.make_generic_type(CSharp.mscorlib['System.Threading.Tasks.TaskCompletionSource\`1'], zlua.types.int32)()
    function open() gate:SetResult(0) end
    zlua.await(gate.Task)
    zlua.await(CSharp.mscorlib['System.Threading.Tasks.Task'].Delay(20))
    $1
  end)() print('ended') open()"
}
expect 0 "$(lines ended resumed)" await 'print("resumed")'
expect 1 ended await 'error("late")'
expect 1 "$(lines ended outlived)" await 'coroutine.wrap(function()
  zlua.await(CSharp.mscorlib["System.Threading.Tasks.Task"].Delay(50)) print("outlived") end)() error("late")'
says late
expect 1 "$(lines ended closed)" await 'local _ <close> = setmetatable({}, { __close = function() print("closed") end }) error("late")'

# What a program under `mono` can rely on.
LC_ALL=C.UTF-8 expect 0 'é 中' play -e 'CSharp.mscorlib["System.Console"].WriteLine("é 中")'
expect 0 "$(pwd -P)/" play -e 'print(CSharp.mscorlib["System.AppDomain"].CurrentDomain.BaseDirectory)'
first_line() { play -e 'for _ = 1, 1e8 do print(1) end' | head -n 1; }
expect 141 1 first_line

# An assembly that is loaded late, with a handler that uses it while it is being opened.
plan "$root/tests/player/original/Core.dll" -o late --pack late.zpak --set-id-file late.id
expect 0 int player --plans late -e "local core = CSharp.Core
  CSharp.mscorlib['System.Reflection.Assembly'].LoadFrom('$folder/Core.dll')
  CSharp.mscorlib['System.IO.Directory'].SetCurrentDirectory('/')
  print(core.Dice.Roll(1))"
expect 0 $'true\tint' player --plans late.zpak --set-id "$(<late.id)" -r "$folder" -e '
  CSharp.mscorlib["System.AppDomain"].CurrentDomain:add_AssemblyLoad(function(_, loaded)
    if loaded.LoadedAssembly.FullName:find("^Core,") then inner = CSharp.Core.Dice end
  end)
  local outer = CSharp.Core.Dice
  print(inner == outer, inner.Roll(1))'
expect 1 '' player --plans late.zpak --set-id 0123456789abcdef -e ''
says 0123456789abcdef
expect 1 '' "$root/builder/cli/zmeta" build "$folder/Core.dll" -o late --pack late/Core.zmeta
says 'is the name of a plan'
for name in Core.dll Core.DLL; do
  expect 1 '' "$root/builder/cli/zmeta" build "$folder/Core.dll" -o late --pack "$folder/$name"
  says 'is the name of an assembly'
done
rm late/Core.zmeta
expect 1 '' player --plans late -e 'return CSharp.Core'
says Core.zmeta 'zmeta build'

# A misspelt member.
builder='CSharp.mscorlib["System.Text.StringBuilder"]'
expect 1 '' play -e "$builder():Apend(1)"
says "System.Text.StringBuilder has no member 'Apend'. Did you mean 'Append'?"
expect 1 '' play -e "$builder().Lenght = 1"
says "Did you mean 'Length'?"
expect 1 '' play -e "$builder.Append(1)"
says 'It belongs to an instance'

# Usage is recorded once, over several runs, and never into another kind of file.
for _ in 1 2; do expect 0 '' play --record-usage 'é.usage' -e "$max(1, 2)"; done
expect 0 "$(lines 'zmeta-usage 1' $'type\tmscorlib\tSystem.Math' \
  $'member\tmscorlib\tSystem.Math\tMax(System.Int32,System.Int32)')" cat é.usage
expect 1 '' play --record-usage args.lua -e ''
says "args.lua:1: a usage file must start with 'zmeta-usage 1'"
expect 1 '' play --record-usage library -e ''
says 'library: Is a directory'

# A sandbox.
expect 0 $'nil\t2' play --sandbox --allow System.Math --allow System.Int32 -e "print(io, $max(1, 2))"
expect 1 '' play --sandbox --allow System.Math --deny '*.Max' -e "$max(1, 2)"
says 'the sandbox does not allow System.Math.Max'
expect 0 '' play --sandbox --instruction-limit 9000 -e 'for i = 1, 6000 do end' -e 'for i = 1, 6000 do end'
expect 1 '' play --sandbox --instruction-limit 9000 -e 'pcall(function() while true do end end)'
says 'instruction limit of 9000, at (command line):1'
expect 1 '' play --sandbox --memory-limit 500000 -e 'while true do t = {t} end'
says 'memory limit of 500000 bytes'
play -e 'io.open("compiled.luac", "wb"):write(string.dump(load("print(1)"))):close()'
expect 1 '' play --sandbox compiled.luac
says 'attempt to load a binary chunk'
expect 2 '' play --allow System.Math -e ''
expect 2 '' play --sandbox --time-limit 0 -e ''

# Recording adds whole lines to a file that an editor has saved, and repeats none.
type_line=$'type\tmscorlib\tSystem.Math'
for saved in "zmeta-usage 1"$'\n'"$type_line" $'\xef\xbb\xbfzmeta-usage 1 \r\n\r\n'"$type_line "; do
  printf %s "$saved" >saved.usage
  expect 0 '' play --record-usage saved.usage -e "$max(1, 2)"
  expect 0 "$(lines "$saved" "$(tail -n 1 é.usage)")" cat saved.usage
done
printf '\xef\xbb\xbf' >saved.usage
expect 0 '' play --record-usage saved.usage -e "$max(1, 2)"
expect 0 $'\xef\xbb\xbf'"$(<é.usage)" cat saved.usage
iconv -f UTF-8 -t UTF-16 é.usage | tee wide.usage >saved.usage
expect 1 '' play --record-usage saved.usage -e ''
says 'saved.usage: the usage file is UTF-16'
expect 0 '' cmp wide.usage saved.usage

# Tab completes assemblies, types and members on a terminal.
type_in() { HOME=$PWD python3 "$root/tests/player/terminal.py" "$1" "$root/runtime/player/zmeta-player" --plans plans "${@:2}"; }
expect 0 'got 5' type_in $'print("got " .. CSh\t.mscor\t["System.BitConv\t.DoubleToInt6\t(0) + 5)'
expect 0 'got 0' type_in $'print("got " .. CS.Syst\t.Text.StringBui\t().Length)' --dialect xlua
# After a colon only methods fit, so not the property Seconds. A keyword never does.
expect 0 'got 0' type_in $'v = CSharp.mscorlib["System.TimeSpan"](1)\nprint("got " .. v:S\t(v).Ticks)'
expect 0 'got 1' type_in $'t = { ["end"] = print, ease = 0, ever = function() return 1 end }\nprint("got " .. t:e\t())'
# A nested type reads as nil, so it is not offered. The error shows that the name stayed as typed.
expect 0 "got 'SpecialFolderO'" type_in $'T = CSharp.mscorlib["System.Environment"]
_, message = pcall(function() T.SpecialFolderO\t() end)\nprint("got " .. message:match("\'.-\'"))'
# The xLua dialect has nested types and events too.
expect 0 'got table' type_in $'print("got " .. type(CS.System.Environment.SpecialFolderO\t))' --dialect xlua
expect 0 'got function' type_in $'print("got " .. type(CS.System.Console.CancelK\t))' --dialect xlua

# Failures.
expect 1 before play -e 'print("before") error("boom")' args.lua
says boom 'stack traceback'
expect 1 '' play -e 'error({})'
says 'table: '
expect 1 '' play -e 'x = = 1'
says '(command line):1:'
expect 1 '' play -e 'CSharp.mscorlib["System.Int32"].Parse("many")'
says FormatException
expect 1 '' play absent.lua
says absent.lua
expect 1 '' play library
says library
expect 3 '' play -e 'os.exit(3)'
expect 1 '' player --plans nowhere args.lua
says 'no plans in nowhere' 'zmeta build'
expect 1 '' play --il2cpp absent.so --il2cpp-data . args.lua
says absent.so
MONO_THREADS_SUSPEND=coop expect 1 '' play args.lua
says MONO_THREADS_SUSPEND

# Wrong usage.
expect 2 '' player args.lua
says --plans
expect 2 '' play --colour args.lua
says --colour
expect 2 '' play -e
expect 2 '' play -r nowhere args.lua
says nowhere
expect 2 '' play --il2cpp absent.so args.lua
says --il2cpp-data

finish

# A Mono that is named by its library runs scripts in a child domain, as Unity's Editor does.
in_root_domain='print(CSharp.mscorlib["System.AppDomain"].CurrentDomain:IsDefaultAppDomain())'
expect 0 true play -e "$in_root_domain"
expect 0 false play --mono /usr/lib/libmonosgen-2.0.so.1 -e "$in_root_domain"
expect 1 '' play --mono absent.so -e ''
says absent.so
expect 1 '' play --mono /usr/lib/libMonoPosixHelper.so -r /usr/lib/mono/4.5 -e ''
says libMonoPosixHelper.so 'not a Mono'
expect 1 '' play --mono args.lua -e ''
says args.lua 'no class library'
