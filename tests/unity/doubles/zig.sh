#!/usr/bin/env bash
# A stand-in for Zig, for Linux alone. It is this machine's Clang, with this machine's libraries.
set -euo pipefail
[[ $2 == -target && $3 == x86_64-linux-gnu.* ]]
if [[ $1 == cc ]]; then exec clang "${@:4}"; fi
exec clang++ "${@:4}"
