#!/usr/bin/env bash
# A real Player, given plans that do not record what was stripped, and plans of another build.
# shellcheck source=tests/player/expect.sh
source tests/player/expect.sh
suite=$root/tests/suite

on_player() {
  player --il2cpp "$ZMETA_TEST_BUILD/GameAssembly.so" --il2cpp-data "$ZMETA_TEST_BUILD/Data" "$@"
}

plan "$suite/Stripped.dll" -o unmarked
LUA_PATH="$root/tests/conformance/?.lua" expect 0 '' on_player --plans unmarked "$suite/stripped.lua"

# The stamp refuses them before any script runs.
plan "$suite/edited/Stripped.dll" -o edited
expect 1 '' on_player --plans edited -e 'print(1)'
says edited Stripped 'another build'

# Where the stamp is silent, what agrees with the Player works and what does not is an error.
plan "$suite/edited/Unstamped.dll" -o unstamped
expect 0 1 on_player --plans unstamped -e 'print(CSharp.Unstamped.Size.Small)'
for use in Size.Large Shelf.Slots 'Shelf.Fill()'; do
  expect 1 '' on_player --plans unstamped -e "print(CSharp.Unstamped.$use)"
  says "${use%()}" 'another build'
done

finish
