#!/usr/bin/env bash
# Makes the archive of //tests/benchmarks:player:  gather.sh ZMETA ARCHIVE LINK_XML GUARD ASSEMBLY...
set -euo pipefail
zmeta=$1 archive=$2 link_xml=$3 guard=$4
shift 4
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

install -m 644 "$link_xml" "$guard" "$@" "$folder"
# A game's Player has a stamp, and checking it is a part of the cold start. It also keeps a Player
# that was made from older assemblies from being measured by mistake.
"$zmeta" stamp --into "$folder/ZLua.dll" "$@" >/dev/null
tar --create --file="$archive" --directory="$folder" --sort=name --mtime=@0 --owner=0 --group=0 .
