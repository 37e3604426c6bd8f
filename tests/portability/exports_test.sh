#!/usr/bin/env bash
# A libzmeta exports each function of zmeta.h and of Lua's API, and nothing else:
#   exports_test.sh LIBRARY ZMETA_H
set -euo pipefail
library=$1 header=$2

if [[ $library == *.dll ]]; then
  exported=$(x86_64-w64-mingw32-objdump -p "$library" |
    sed -n '/Ordinal\/Name Pointer/,/^$/s/^\t\[ *[0-9]*\] //p')
  needed=$(x86_64-w64-mingw32-objdump -p "$library" | grep 'DLL Name')
  if grep -viE ' (kernel32|msvcrt|shell32)\.dll' <<<"$needed"; then exit 1; fi
elif [[ $library == *.dylib || $library == *.a ]]; then
  # A template of the standard library is weak, and any program may share it. Zig's linker also
  # exports two names for the library's own address.
  exported=$(llvm-nm --arch=all --defined-only --format=darwin "$library" |
    sed -n 's/.*) external \(\[[a-z ]*\] \)*_//p' | grep -vxE '__dso_handle|_mh_dylib_header' | sort -u)
  needed=
else
  exported=$(readelf --wide --dyn-syms "$library" |
    awk '$1 ~ /^[0-9]+:/ && $5 != "LOCAL" && $7 != "UND" { print $8 }')
  needed=$(readelf --dynamic "$library" | grep NEEDED)
fi

expected=$(tr '\n' ' ' <"$header" | grep -oP 'ZMETA_API [^;(#]*\b\Kzmeta_\w+(?=\()')
# Where the game is linked in, so is the guard.
[[ $library != *.a ]] || expected+=$'\n'zmeta_guard_1
if [[ $needed == *liblua* ]]; then
  echo "$library needs the system's Lua" >&2
  exit 1
fi
# What Debian's stock Lua exports. Later releases of 5.4 add lua_closethread, and lua_ident is only
# a version string.
expected+=$'\n'$(nm --dynamic --defined-only "$(command -v lua5.4)" | grep -oP ' T \Klua\w+')
listed() { grep -vxE 'lua_(ident|closethread)' <<<"$1" | sort; }
diff <(listed "$expected") <(listed "$exported")
