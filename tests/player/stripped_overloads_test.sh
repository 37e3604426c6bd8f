#!/usr/bin/env bash
# Runs stripped_overloads.lua on Mono, where plans that mark what is stripped stand for a Player.
# shellcheck source=tests/player/expect.sh
source tests/player/expect.sh
built=$root/tests/player
export LUA_PATH="$root/tests/conformance/?.lua"

mkdir kept
cp "$built/kennel_stripped/Kennel.dll" /usr/lib/mono/4.5/mscorlib.dll kept
plan "$built/kennel_original" -o editor
plan "$built/kennel_original" --stripped kept -o player
for plans in editor player; do
  expect 0 '' player --plans "$plans" -r "$built/kennel_original" "$built/stripped_overloads.lua" "$plans"
done

finish
