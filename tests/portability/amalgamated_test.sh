#!/usr/bin/env bash
# The builder and the library that are compiled from the amalgamated sources do their jobs.
set -euo pipefail
built=$PWD/tools/ports/here
tests/portability/same_builder.sh builder/cli/zmeta tests/fixtures "$built/zmeta"
tests/portability/exports_test.sh "$built/libzmeta.so" runtime/api/zmeta.h

export LD_PRELOAD=$built/libzmeta.so
ldd tests/conformance/shared_driver | grep -F "$LD_PRELOAD"
tests/conformance/shared_driver "$@"
