#!/usr/bin/env bash
# Plans and runs each example as its reader would, and compares what it prints.
set -euo pipefail
plans=$TEST_TMPDIR/plans
play() { runtime/player/zmeta-player --plans "$plans" -r examples "$@"; }

builder/cli/zmeta build examples/Arena.dll /usr/lib/mono/4.5/System.Xml.Linq.dll -o "$plans" 2>/dev/null

play examples/arena/main.lua | diff - tests/examples/arena.txt

play examples/inventory_xml/main.lua examples/inventory_xml/inventory.xml | diff - <(
  cat <<'END'
<report total="310.00">
  <stock kind="weapons" worth="241.00">Longsword</stock>
  <stock kind="supplies" worth="39.00">Bread &amp; cheese</stock>
  <stock kind="weapons" worth="30.00">Arrow</stock>
</report>
END
)
