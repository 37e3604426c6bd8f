#!/usr/bin/env bash
# Makes the Unity package in OUT_DIR, which must be new or empty:
#   runtime/unity/assemble.sh PREFIX OUT_DIR [PLATFORM=PREFIX]...
# The first PREFIX has the build for Linux. Each further one adds that of another PLATFORM: Windows,
# macOS or iOS. Its files may lie in it, or in its bin and lib. Beside its library lies a folder
# release, with the one that has no debugger and no profiler. Sources=FOLDER adds the amalgamated
# sources, for Android and the web. tools/package gives all of these.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")

die() {
  echo "$1" >&2
  exit "${2:-1}"
}

(($# >= 2)) || die "Usage: $0 PREFIX OUT_DIR [PLATFORM=PREFIX]..." 2
out=$2
[[ ! -e $out || -z $(ls -A -- "$out") ]] || die "$out: exists, and is not an empty folder"

# Everything is found before anything is written.
sources=() folders=() amalgamated=
take() {
  local prefix=$1 name=$2 file
  for file in "$prefix"/{,bin/,lib/}"$name"; do
    [[ -f $file ]] || continue
    sources+=("$file") folders+=("$3")
    return
  done
  die "$prefix: no $name in it, its bin or its lib"
}

for build in "Linux=$1" "${@:3}"; do
  platform=${build%%=*} prefix=${build#*=} builder=
  case $build in
    Linux=*) library=libzmeta.so builder=zmeta ;;
    Windows=*) library=zmeta.dll builder=zmeta.exe ;;
    macOS=*) library=libzmeta.dylib builder=zmeta ;;
    iOS=*) library=libzmeta.a ;;
    Sources=*)
      [[ -f $prefix/flags.rsp ]] || die "$prefix: no flags.rsp in it"
      amalgamated=$prefix
      continue
      ;;
    *) die "$build: expected PLATFORM=PREFIX, for Windows, macOS, iOS or Sources" 2 ;;
  esac
  take "$prefix" "$library" "Plugins/$platform"
  take "$prefix" "release/$library" "Plugins/$platform/Release"
  if [[ $builder ]]; then take "$prefix" "$builder" "Tools~/$platform"; fi
done

mkdir -p -- "$out"
cp -RL -- "$here/package/." "$out"
# ZLua goes as source, since an iOS Player must import from "__Internal" instead of "zmeta".
cp -- "$here"/../managed/*.cs "$out/ZLua"
cp -- "$here"/../weaver/{,lists/,weaving/}*.cs "$out/CodeGen"
for i in "${!sources[@]}"; do
  mkdir -p -- "$out/${folders[i]}"
  install -m 755 -- "${sources[i]}" "$out/${folders[i]}"
done
install -D -m 644 -t "$out/Tools~/vscode" -- "$here"/../devtools/vscode/{extension.js,package.json}
install -D -m 644 -t "$out/Plugins/IL2CPP" -- "$here/../host/il2cpp/game/zmeta_guard.cpp"
if [[ $amalgamated ]]; then
  mkdir -- "$out/Sources~"
  cp -RL --no-preserve=mode -- "$amalgamated"/{libzmeta,development,include,flags.rsp,exports.map} "$out/Sources~"
fi
python3 "$here/write_metas.py" "$out"
