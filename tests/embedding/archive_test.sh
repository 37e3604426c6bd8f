#!/usr/bin/env bash
# A C program reads its plans from an uncompressed zip, on any host.
set -euo pipefail
host=$PWD/tests/embedding/archive_host
tests/conformance/host.sh plan -o "$TEST_TMPDIR/packed" --pack "$TEST_TMPDIR/plans.zpak" \
  --set-id-file "$TEST_TMPDIR/id"
cd "$TEST_TMPDIR"

script='
local text = CSharp.mscorlib["System.Text.StringBuilder"]()
text:Append("from "):Append("C#")
print(text:ToString(), CSharp.mscorlib["System.Math"].Max(3, 4))'

# Prints where the pack's bytes start: as in an APK, at a multiple of 4 and of nothing larger.
make_archive() {
  python3 - <<'END'
import zipfile

name = "assets/plans.zpak"
header_size = 30
filler = next(n for n in range(5000, 5008) if (2 * header_size + 1 + n + len(name)) % 8 == 4)
with zipfile.ZipFile("game.zip", "w", zipfile.ZIP_STORED) as archive:
    archive.writestr("a", bytes(filler))
    archive.write("plans.zpak", name)
    archive.writestr("z", "more")
with open("game.zip", "rb") as file:
    print(file.read().index(b"ZPAK"))
END
}

runtime=()
case $ZMETA_TEST_HOST in
  il2cpp) runtime=("$ZMETA_TEST_BUILD"/{GameAssembly.so,Data}) ;;
  unity_mono) runtime=("$ZMETA_TEST_BUILD/MonoBleedingEdge/x86_64/libmonobdwgc-2.0.so") ;;
esac

offset=$(make_archive)
((offset % 8 == 4))
timeout 120 "$host" game.zip "$offset" "$(stat -c %s plans.zpak)" "$(<id)" "$script" "${runtime[@]}" |
  diff - <(printf 'log: from C#\t4\n')
