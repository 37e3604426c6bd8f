#!/usr/bin/env bash
# Runs stripped.lua under zmeta-player on each real build, with and without `zmeta build --stripped`.
# shellcheck source=tests/player/expect.sh
source tests/player/expect.sh

if [[ -z ${ZMETA_IL2CPP_BUILDS:-} ]]; then
  echo '<testsuite><testcase name="stripped"><skipped/></testcase></testsuite>' >"$XML_OUTPUT_FILE"
  echo 'SKIPPED: ZMETA_IL2CPP_BUILDS names no build'
  exit 0
fi

export LUA_PATH="$root/tests/conformance/?.lua"
plan /usr/lib/mono/4.5/mscorlib.dll -o unmarked
IFS=: read -ra builds <<<"$ZMETA_IL2CPP_BUILDS"
for build in "${builds[@]}"; do
  [[ -n $build ]] || continue
  plan /usr/lib/mono/4.5/mscorlib.dll --stripped "$build/Managed" -o marked
  for plans in unmarked marked; do
    echo "IL2CPP build: $build, $plans plans"
    expect 0 '' player --il2cpp "$build/GameAssembly.so" --il2cpp-data "$build/Data" \
      --plans "$plans" "$root/tests/player/stripped.lua"
  done
done

finish
