#!/usr/bin/env bash
# Runs a GoogleTest program for host_test.bzl:  run_on_host.sh PROGRAM [ARGUMENT...]
# A process can hold one IL2CPP, so such a program runs once for each build, with that build's plans.
set -euo pipefail
[[ $ZMETA_TEST_HOST == il2cpp && -n ${ZMETA_IL2CPP_BUILDS:-} ]] || exec "$@"

status=0
IFS=: read -ra builds <<<"$ZMETA_IL2CPP_BUILDS"
for build in "${builds[@]}"; do
  [[ -n $build ]] || continue
  echo "IL2CPP build: $build"
  scratch=$(mktemp -d -p "$TEST_TMPDIR")
  builder/cli/zmeta build "$build/Managed" --no-system-references -o "$scratch/plans" \
    2>"$scratch/warnings" || {
    cat "$scratch/warnings"
    exit 1
  }
  ZMETA_TEST_BUILD=$build ZMETA_TEST_PLANS=$scratch/plans TEST_TMPDIR=$scratch \
    XML_OUTPUT_FILE=$scratch/report.xml "$@" || status=1
done

{
  echo '<testsuites>'
  sed '/^<?xml/d; /^<\/\?testsuites/d' "$TEST_TMPDIR"/*/report.xml
  echo '</testsuites>'
} >"$XML_OUTPUT_FILE"
exit "$status"
