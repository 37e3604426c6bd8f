# shellcheck shell=bash
# What the windows_* scripts share. They then run in the checkout, and have a folder $scratch.
# shellcheck disable=SC2034  # They read `library`.
# shellcheck source=tools/internal/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../tools/internal/toolchain.sh"
cd "$root" || exit
tools/setup g++-mingw-w64-x86-64-posix wine wine64

# Wine takes the encoding of arguments and file names from the locale.
export WINEPREFIX=$root/.cache/cross/wine WINEDEBUG=-all LC_ALL=C.UTF-8
# A crash must end the program, and not wait in a debugger.
export WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe='
mkdir -p "$WINEPREFIX"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

build() { tools/bzl build --noshow_progress --ui_event_filters=-info --show_result=0 "$@"; }

# ZMETA_DLL names another zmeta.dll to test.
build //tools/ports:include
[[ ${ZMETA_DLL:-} ]] || build //tools/ports:windows-x64_development_library
library=${ZMETA_DLL:-$root/bazel-bin/tools/ports/windows-x64/development/zmeta.dll}

# link_with_zmeta OUTPUT ARGUMENT... also puts zmeta.dll beside the output.
link_with_zmeta() {
  install -m 644 "$library" "$(dirname "$1")/zmeta.dll"
  x86_64-w64-mingw32-g++-posix -std=c++20 -Wall -Wextra -Werror -static \
    -isystem bazel-bin/tools/ports/zmeta-sources/include -o "$@" "$(dirname "$1")/zmeta.dll"
}
