#!/usr/bin/env bash
# Plans of another build on a host that keeps no MVIDs, for which mvidless_double.cc stands.
# shellcheck source=tests/player/expect.sh
source tests/player/expect.sh
built=$root/tests/player
export LUA_PATH="$root/tests/conformance/?.lua"

# run DIALECT PLANS SCRIPT ASSEMBLY_FOLDER...
run() { "$built/mvidless_double" "$@"; }

# stamp INPUT...
stamp() { "$root/builder/cli/zmeta" stamp --into zlua/ZLua.dll "$@"; }

for variant in original edited; do plan "$built/tariff_$variant/Tariff.dll" -o "$variant"; done
mkdir zlua
cp "$root/runtime/managed/ZLua.dll" zlua
echo 'print(CSharp.Tariff["Tariff.Changed"].Count)' >count.lua
echo 'print("opened")' >open.lua

# With no ZLua.dll, and with one that was never stamped, each value is confirmed when it is read.
expect 0 '' run zlua original "$built/other_build.lua" "$built/tariff_edited"
expect 0 '' run xlua original "$built/other_build_xlua.lua" "$built/tariff_edited" zlua
expect 0 2 run zlua edited count.lua "$built/tariff_edited" zlua

# A stamped Player refuses other plans before any script runs.
expect 0 'zlua/ZLua.dll: stamped with 2 assemblies' stamp "$built/tariff_edited" zlua
expect 1 '' run zlua original open.lua "$built/tariff_edited" zlua
says 'original holds the plans of another build' 'Tariff (MVID' 'zmeta build'
expect 0 2 run zlua edited count.lua "$built/tariff_edited" zlua

# The host is not asked about what the stamp vouches for, which only an untrue stamp can show.
expect 0 'zlua/ZLua.dll: stamped with 1 assembly' stamp "$built/tariff_original"
expect 0 1 run zlua original count.lua "$built/tariff_edited" zlua

# A host that has MVIDs goes by those.
expect 0 2 player --plans edited -r "$built/tariff_edited" -r zlua count.lua

# An assembly that the stamp does not list, such as a hot update, may be of any build.
expect 0 'zlua/ZLua.dll: stamped with 1 assembly' stamp /usr/lib/mono/4.5/mscorlib.dll
expect 0 2 run zlua edited count.lua "$built/tariff_edited" zlua
expect 0 '' run zlua original "$built/other_build.lua" "$built/tariff_edited" zlua

# A stamp of an unknown format is an error. The text is UTF-16.
LC_ALL=C sed -i 's/p\x00 \x001\x00:\x00/p\x00 \x009\x00:\x00/' zlua/ZLua.dll
expect 1 '' run zlua edited open.lua "$built/tariff_edited" zlua
says "the stamp in this Player's ZLua.dll cannot be read"

finish
