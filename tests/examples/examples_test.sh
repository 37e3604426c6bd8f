#!/usr/bin/env bash
# Plans and runs each example as its reader would, and compares what it prints.
set -euo pipefail
plans=$TEST_TMPDIR/plans
play() { runtime/player/zmeta-player --plans "$plans" -r examples "$@"; }

builder/cli/zmeta build examples/Arena.dll /usr/lib/mono/4.5/System.Xml.Linq.dll -o "$plans" 2>/dev/null

play examples/arena/main.lua | diff - <(
  cat <<'END'
zlua: Arena.Fighter.Strike: System.InvalidOperationException: Troll is out of reach
Goblin falls to Archer at (4, 1)
Troll falls to Archer at (5, 1)
Knight stands with 8 health
The battle is over in round 8
END
)

play examples/inventory_xml/main.lua examples/inventory_xml/inventory.xml | diff - <(
  cat <<'END'
<report total="310.00">
  <stock kind="weapons" worth="241.00">Longsword</stock>
  <stock kind="supplies" worth="39.00">Bread &amp; cheese</stock>
  <stock kind="weapons" worth="30.00">Arrow</stock>
</report>
END
)
