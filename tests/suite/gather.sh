#!/usr/bin/env bash
# Makes the archive of //tests/suite:
#   gather.sh ZMETA ARCHIVE LINK_XML GUARD LATE_ASSEMBLY UNSTAMPED_ASSEMBLY ASSEMBLY...
set -euo pipefail
zmeta=$1 archive=$2 link_xml=$3 guard=$4 late=$5 unstamped=$6
shift 6
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

mkdir "$folder/hot"
install -m 644 "$late" "$folder/hot"
install -m 644 "$link_xml" "$guard" "$unstamped" "$@" "$folder"
# So a Player that was made from an older suite refuses the tests' plans.
"$zmeta" stamp --into "$folder/ZLua.dll" "$@" >/dev/null
tar --create --file="$archive" --directory="$folder" --sort=name --mtime=@0 --owner=0 --group=0 .
