#!/usr/bin/env bash
# Gives wiring_test.cc the plans of a Player's stripped assemblies.
set -euo pipefail
plans=$TEST_TMPDIR/stripped
builder/cli/zmeta build "$ZMETA_TEST_BUILD/Managed" --no-system-references -o "$plans" 2>&1 | tail -n 1
ZMETA_TEST_PLANS=$plans exec tests/runtime/wiring_cases
