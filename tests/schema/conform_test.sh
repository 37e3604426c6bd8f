#!/usr/bin/env bash
# Usage: conform_test.sh FROZEN.fbs CURRENT.fbs
set -euo pipefail

flatc --conform "$1" "$2"

# The check must be able to fail: a field of another type is not a compatible change.
sed 's/format_version: uint/format_version: ushort/' "$2" >"$TEST_TMPDIR/changed.fbs"
if flatc --conform "$1" "$TEST_TMPDIR/changed.fbs" >/dev/null 2>&1; then
  echo "flatc accepted an incompatible schema" >&2
  exit 1
fi
