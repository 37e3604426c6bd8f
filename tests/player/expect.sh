# shellcheck shell=bash
# Assertions for the player's tests. A failed one does not stop its script, which ends with `finish`.
set -uo pipefail
root=$PWD
checks=0 failures=0
cd "$TEST_TMPDIR" || exit

player() { "$root/runtime/player/zmeta-player" "$@"; }

plan() {
  "$root/builder/cli/zmeta" build "$@" >build.log 2>&1 || {
    cat build.log
    exit 1
  }
}

fail() {
  failures=$((failures + 1))
  printf 'FAILED at line %s: %s\n-- stdout:\n%s\n-- stderr:\n%s\n' \
    "${BASH_LINENO[-2]}" "$1" "$(<stdout)" "$(<stderr)"
}

# expect EXIT_CODE WHOLE_STDOUT COMMAND...
expect() {
  local code=0
  checks=$((checks + 1))
  "${@:3}" >stdout 2>stderr || code=$?
  [[ $code == "$1" && $(<stdout) == "$2" ]] || fail "want exit code $1 and '$2', got exit code $code"
}

# The last command's standard error has each of these fragments.
says() {
  local fragment
  for fragment; do
    [[ $(<stderr) == *"$fragment"* ]] || fail "standard error lacks '$fragment'"
  done
}

finish() {
  echo "$checks commands, $failures failures"
  ((checks > 0 && failures == 0))
}
