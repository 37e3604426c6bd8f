#!/usr/bin/env bash
# Plans Game.exe, checks its pack with the builder's tools, and runs it under a plain `mono`.
set -euo pipefail
zmeta=$PWD/builder/cli/zmeta
game="$TEST_TMPDIR/a gamé"
mkdir "$game"
cp tests/embedding/{Game.exe,libnative_module.so} runtime/managed/ZLua.dll runtime/api/libzmeta.so "$game"
cd "$game"

build() { "$zmeta" build Game.exe "$@" >/dev/null 2>build.log || ! cat build.log; }
fails_with() { ! "${@:2}" >output 2>&1 && grep -F -- "$1" output; }

build -o all.plans --pack packs/all.zpak --set-id-file id
build -o again --pack again.zpak
cmp packs/all.zpak again.zpak
[[ $(ls packs) == all.zpak ]]
"$zmeta" verify again.zpak | diff - <("$zmeta" verify again)
"$zmeta" inspect again.zpak/Game.zmeta Item | diff - <("$zmeta" inspect again/Game.zmeta Item)
fails_with "is a pack" "$zmeta" inspect again.zpak
printf damage | dd of=again.zpak bs=1 seek=500000 conv=notrunc status=none
fails_with "wrong checksum" "$zmeta" verify again.zpak
fails_with "packs: " "$zmeta" build Game.exe -o again --pack packs

for mode in preemptive hybrid; do
  MONO_THREADS_SUSPEND=$mode mono Game.exe "$PWD/all.plans" "$PWD/packs/all.zpak" "$(<id)"
done

# Scripts have no name for Func, Int32 or LuaTable here.
build -o narrow --include Game
mono Game.exe "$PWD/narrow" "" "" CallsLuaAndIsCalledBack TakesTypesThatScriptsCannotName \
  CallsAFunction CrossesAsItself
