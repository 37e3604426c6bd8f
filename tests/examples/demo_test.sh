#!/usr/bin/env bash
# The game of tools/demo, under zmeta-player on one of Unity's runtimes. The player must also exit.
set -euo pipefail
play() { tests/conformance/host.sh play --plans "$ZMETA_TEST_PLANS" "$@"; }

play examples/arena/main.lua | diff - tests/examples/arena.txt

# So it must when a script ends it from under C#.
status=0
play -e '
  local battle = CSharp.Arena["Arena.Battle"]()
  battle:Add(CSharp.Arena["Arena.Archer"]("Archer", 0), 0, 0)
  battle:Run(function() os.exit(7) end)' || status=$?
((status == 7))
