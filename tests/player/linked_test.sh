#!/usr/bin/env bash
# A stripped Mono Player. A second compilation stands for the linker's output: as with Unity's
# linker, it has fewer members, other tokens and another MVID.
# shellcheck source=tests/player/expect.sh
source tests/player/expect.sh
built=$root/tests/player
export LUA_PATH="$root/tests/conformance/?.lua"
marked='was stripped from the Player'
unmarked='is in the plans but not in this Player'

# run PLANS ASSEMBLY_FOLDER ARGUMENT...
run() { player --plans "$1" -r "$2" -r zlua "${@:3}"; }
size() { run "$1" "$2" -e 'print(CSharp.Depot["North.Crate"].Size)'; }
stamp() { expect 0 'zlua/ZLua.dll: stamped with 1 assembly' "$root/builder/cli/zmeta" stamp --into zlua/ZLua.dll "$1"; }

mkdir zlua linked relinked
cp "$root/runtime/managed/ZLua.dll" zlua
cp "$built/depot_linked/Depot.dll" linked
cp "$built/depot_relinked/Depot.dll" relinked
plan "$built/depot_whole" -o whole
for folder in linked relinked; do
  mkdir "kept_$folder"
  cp "$folder/Depot.dll" /usr/lib/mono/4.5/mscorlib.dll "kept_$folder"
  plan "$built/depot_whole" --stripped "kept_$folder" -o "knows_$folder"
done

# Nothing ties these plans to the linker's output.
expect 1 '' size whole linked
says 'Depot.zmeta is stale' --stripped

# Plans that were made with that output accept it, and no other.
expect 0 '' run knows_linked linked "$built/linked.lua" "$marked"
expect 1 '' size knows_linked relinked
says 'Depot.zmeta is stale'

# A stamp serves plans that were not. It does not vouch for a DLL that has been replaced since.
stamp "$built/depot_whole"
expect 0 '' run whole linked "$built/linked.lua" "$unmarked"
expect 1 '' size whole relinked
says 'North.Crate.Size differs' 'another build of Depot'
expect 1 '' size knows_linked relinked
says 'Depot.zmeta is stale'

# A Player of a later build refuses the plans, even if they were given its stripped assemblies.
stamp "$built/depot_edited"
for plans in whole knows_relinked; do
  expect 1 '' size "$plans" relinked
  says "$plans holds the plans of another build" Depot
done

# A linker may also keep the MVID, so that nothing tells that the tokens have changed.
mkdir same_mvid
mono "$built/CopyMvid.exe" "$built/depot_whole/Depot.dll" linked/Depot.dll same_mvid/Depot.dll
expect 0 '' run whole same_mvid "$built/linked.lua" "$unmarked"

finish
