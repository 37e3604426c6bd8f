#!/usr/bin/env bash
# The builder and the player, for the runtime and the assemblies that host_test.bzl gave a test:
#   host.sh plan BUILD_OPTION...
#   host.sh play PLAYER_ARGUMENT...
set -euo pipefail
build=${ZMETA_TEST_BUILD:-}
read -ra assemblies <<<"$ZMETA_TEST_ASSEMBLIES"
read -ra late <<<"$ZMETA_TEST_LATE_ASSEMBLIES"
read -ra rules <<<"$ZMETA_TEST_RULES"

folders=()
for assembly in "${assemblies[@]}"; do folders+=(-r "$(dirname "$assembly")"); done

# A Player is planned as in Unity: from whole assemblies, given what the linker left of them. So a
# member that its class library lacks gives an error that says so, and check.lua skips the case.
plan() {
  local class_library=/usr/lib/mono/4.5 options=("${rules[@]/#/--rules=}") kept log
  local engine=$build/Managed/UnityEngine.CoreModule.dll
  if [[ $build && -f $engine ]]; then options+=("$engine"); fi
  if [[ $ZMETA_TEST_HOST == unity_mono ]]; then
    class_library=$build/Managed
    options+=(--no-system-references)
  elif [[ $ZMETA_TEST_HOST == il2cpp ]]; then
    kept=$(mktemp -d -p "$TEST_TMPDIR")
    cp "$build"/Managed/*.dll "${late[@]}" "$kept"
    options+=("--stripped=$kept")
  fi
  log=$(builder/cli/zmeta build "$class_library"/{mscorlib,System.Xml.Linq}.dll "${assemblies[@]}" \
    "${late[@]}" -r "$class_library" "${options[@]}" "$@" 2>&1) || ! echo "$log"
}

# A player that never exits fails. An emulator gets ten times as long.
play() {
  local options=("${folders[@]}")
  if [[ $ZMETA_TEST_HOST == unity_mono ]]; then
    options+=(--mono "$build/MonoBleedingEdge/x86_64/libmonobdwgc-2.0.so")
  elif [[ $ZMETA_TEST_HOST == il2cpp ]]; then
    options=(--il2cpp "$build/GameAssembly.so" --il2cpp-data "$build/Data")
  fi
  timeout "120${ZMETA_TEST_PORT:+0}" runtime/player/zmeta-player "${options[@]}" "$@"
}

"$@"
