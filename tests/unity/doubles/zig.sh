#!/usr/bin/env bash
# A stand-in for Zig, for Linux alone. It is this machine's Clang, with this machine's libraries.
set -euo pipefail
arguments=("${@:2}")
if [[ $1 == cc ]]; then compiler=clang; else compiler=clang++; fi
exec "$compiler" "${arguments[@]/#x86_64-linux-gnu.*/x86_64-linux-gnu}"
