#!/usr/bin/env bash
# Runs a fuzzer for fuzzer.bzl:  run_fuzzer.sh PROGRAM RUNS [-OPTION | SEED_FILE]...
# As a test it makes RUNS seeded runs. tools/fuzz sets ZMETA_FUZZ_SECONDS and ZMETA_FUZZ_FOLDER.
set -euo pipefail
program=$1 runs=$2
shift 2

# Each input is written to a file and each output synced, which is quicker in memory.
[[ ! -w /dev/shm ]] || export TMPDIR=/dev/shm
TMPDIR=$(mktemp -d)
export TMPDIR
trap 'rm -rf "$TMPDIR"' EXIT

options=(-timeout=25 -rss_limit_mb=2048 -malloc_limit_mb=256 -print_final_stats=1)
if [[ -n ${ZMETA_FUZZ_SECONDS:-} ]]; then
  corpus=$ZMETA_FUZZ_FOLDER/corpus findings=$ZMETA_FUZZ_FOLDER
  options+=("-max_total_time=$ZMETA_FUZZ_SECONDS")
else
  corpus=$TMPDIR/corpus findings=$TEST_UNDECLARED_OUTPUTS_DIR
  options+=("-runs=$runs" "-seed=${ZMETA_SEED:-1}" -verbosity=0 -reload=0)
fi

mkdir -p "$corpus" "$TMPDIR/seeds"
for argument; do
  case $argument in
    -*) options+=("$argument") ;;
    *.txt) split --lines=1 --filter="tr -d '\n' >\$FILE" "$argument" "$TMPDIR/seeds/line" ;;
    *) cp "$argument" "$TMPDIR/seeds/${argument//\//_}" ;;
  esac
done
"$program" "${options[@]}" "-artifact_prefix=$findings/" "$corpus" "$TMPDIR/seeds"
