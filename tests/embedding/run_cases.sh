#!/usr/bin/env bash
# Makes the plans that C# cases start Lua with, then runs the script that calls those cases:
#   run_cases.sh SCRIPT
# The narrow plans include only the patterns of ZMETA_TEST_NARROW.
set -euo pipefail
export ZMETA_TEST_FOLDER="$TEST_TMPDIR/a gamé"
export LD_LIBRARY_PATH=$PWD/runtime/api:$PWD/tests/embedding
if [[ ${ZMETA_TEST_ON_QEMU:-} ]]; then
  export ZMETA_TEST_HOST_LEAKS="QEMU's own heap grows at each restart, and counts as resident"
fi
read -ra patterns <<<"$ZMETA_TEST_NARROW"

tests/conformance/host.sh plan -o "$ZMETA_TEST_FOLDER/all.plans" \
  --pack "$ZMETA_TEST_FOLDER/all.zpak" --set-id-file "$ZMETA_TEST_FOLDER/id"
tests/conformance/host.sh plan -o "$ZMETA_TEST_FOLDER/narrow" "${patterns[@]/#/--include=}"
exec tests/conformance/shared_driver "$1"
