#!/usr/bin/env bash
# A stand-in for Xcode's xcrun. It is a real Clang with the headers that tools/ports takes for iOS.
set -euo pipefail
[[ $1 == --sdk && $2 == iphoneos ]]
if [[ $3 == libtool ]]; then exec "$(llvm-config --bindir)/llvm-libtool-darwin" "${@:4}"; fi
exec clang -nostdlibinc -cxx-isystem /usr/include/c++/v1 \
  -idirafter "$DOUBLE_ZIG_FOLDER/lib/zig/libc/include/any-macos-any" "${@:4}"
