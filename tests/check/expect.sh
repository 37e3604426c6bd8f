# shellcheck shell=bash
stdout=$TEST_TMPDIR/stdout

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect STATUS TEXT COMMAND...: the command exits with STATUS and prints TEXT on either stream.
expect() {
  local status=0
  "${@:3}" >"$stdout" 2>"$stdout.errors" || status=$?
  if ((status != $1)) || ! grep -qF -e "$2" "$stdout" "$stdout.errors"; then
    cat "$stdout" "$stdout.errors" >&2
    fail "wanted status $1 and '$2', got status $status from: ${*:3}"
  fi
}
