#!/usr/bin/env bash
# Copies the built zmeta-weave under a folder. Run it at the checkout's root:  install.sh PREFIX
set -euo pipefail
install -D -t "$1/bin" runtime/weaver/command/zmeta-weave
# Another release of Mono has another release of Cecil, so the program gets a copy of its own.
install -D -m 644 -t "$1/lib" bazel-bin/runtime/weaver/zmeta-weave.exe \
  "$(third_party/mono_libraries)/Mono.Cecil.dll"
