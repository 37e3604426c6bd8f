#!/usr/bin/env bash
# The builder and the library that are compiled from the amalgamated sources do their jobs.
set -euo pipefail
built=$PWD/tools/ports/here
tests/portability/same_builder.sh builder/cli/zmeta tests/fixtures "$built/zmeta"
for library in "$built"/{,development/}libzmeta.so; do
  tests/portability/exports_test.sh "$library" runtime/api/zmeta.h
done

# It has all the objects of the other, and the scripts also reload modules.
export LD_PRELOAD=$built/development/libzmeta.so
ldd tests/conformance/shared_driver | grep -F "$LD_PRELOAD"
tests/conformance/shared_driver "$@"
