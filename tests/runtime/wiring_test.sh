#!/usr/bin/env bash
# Gives wiring_test.cc the plans of a Player's stripped class library and engine. The linker gives
# each assembly a new MVID, so the Player would refuse such plans of one that its stamp lists.
set -euo pipefail
shopt -s nullglob
plans=$TEST_TMPDIR/stripped
builder/cli/zmeta build "$ZMETA_TEST_BUILD"/Managed/{System*,UnityEngine*}.dll \
  --no-system-references -o "$plans" 2>&1 | tail -n 1
ZMETA_TEST_PLANS=$plans exec tests/runtime/wiring_cases
