#!/usr/bin/env bash
# Plans Start.exe, checks its pack with the builder's tools, and runs it under a plain `mono`.
set -euo pipefail
root=$PWD
zmeta=$PWD/builder/cli/zmeta
game="$TEST_TMPDIR/a gamé"
mkdir "$game"
cp tests/embedding/{Start.exe,Game.dll} examples/Arena.dll runtime/managed/ZLua.dll \
  runtime/api/libzmeta.so "$game"
cd "$game"

build() { "$zmeta" build Start.exe Arena.dll "$@" >/dev/null 2>build.log || ! cat build.log; }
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
fails_with "packs: " "$zmeta" build Start.exe -o again --pack packs

cd "$root"
ZMETA_TEST_FOLDER=$game mono "$game/Start.exe"
