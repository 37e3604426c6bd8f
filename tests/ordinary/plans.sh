# shellcheck shell=bash
set -euo pipefail
zmeta=$PWD/builder/cli/zmeta
plans=$TEST_TMPDIR/plans
omissions=$TEST_TMPDIR/omissions

fail() {
  printf '%s\n' "$@"
  exit 1
}

# accepts ARGUMENT...: the build succeeds, its plans are valid, and nothing is taken for damage.
accepts() {
  echo "Planning $*"
  local build=("$zmeta" build --no-system-references -o "$plans" "$@")
  rm -rf "$plans"
  "${build[@]}" 2>"$omissions" || fail "$(<"$omissions")"
  "$zmeta" verify "$plans"
  "${build[@]}" --strict >"$omissions" 2>/dev/null || [[ -s $omissions ]]
  local ordinary='ref struct|missing assembly|is not public|variable argument list'
  ordinary+='|static abstract or virtual|UnmanagedCallersOnly'
  if grep -vE "^[0-9]+ plans? |$ordinary" "$omissions"; then fail "These were left out."; fi
}

# shows ASSEMBLY TYPE TEXT...: `zmeta inspect` prints each text.
shows() {
  local report text
  report=$("$zmeta" inspect "$plans/$1.zmeta" "$2")
  for text in "${@:3}"; do
    [[ $report == *"$text"* ]] || fail "$2 lacks '$text':" "$report"
  done
}
