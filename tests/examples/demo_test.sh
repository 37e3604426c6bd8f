#!/usr/bin/env bash
# The game of tools/demo, under zmeta-player on one of Unity's runtimes. The player must also exit.
set -euo pipefail
play() { tests/conformance/host.sh play --plans "$ZMETA_TEST_PLANS" "$@"; }

play examples/arena/main.lua | diff - tests/examples/arena.txt

exits_with() {
  local status=0
  play -e "$2" || status=$?
  ((status == $1)) || ! echo "status $status, not $1, from: $2"
}

# So it must when C# ends it, when a C# thread has just started, and from under a C# call.
exits_with 4 'CSharp.mscorlib["System.Environment"].Exit(4)'
for _ in {1..5}; do
  [[ -z ${ZMETA_TEST_ON_WEB:-} ]] || break # It has no threads.
  exits_with 0 'CSharp.mscorlib["System.Threading.Tasks.Task"].Delay(100000)'
done
exits_with 7 '
  local battle = CSharp.Arena["Arena.Battle"]()
  battle:Add(CSharp.Arena["Arena.Archer"]("Archer", 0), 0, 0)
  battle:Run(function() os.exit(7) end)'
