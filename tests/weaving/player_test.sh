#!/usr/bin/env bash
# A hot fix is called through ZLua.dll, which must find the player's own zmeta, though a libzmeta.so
# is within reach as it is once zmeta is installed.
set -euo pipefail
export LD_LIBRARY_PATH=$PWD/runtime/api
tests/conformance/host.sh plan -o "$TEST_TMPDIR/plans"
output=$(tests/conformance/host.sh play --plans "$TEST_TMPDIR/plans" --dialect xlua -e '
  xlua.hotfix(CS.Clinic.Patient, "Twice", function(value) return 2 * value end)
  print(CS.Clinic.Visits.Twice(21))')
[[ $output == 42 ]] || ! echo "expected 42, got: $output"
