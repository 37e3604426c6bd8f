#!/usr/bin/env bash
# A C program reads its plans from an uncompressed zip, on Mono and in each real IL2CPP build.
set -euo pipefail
zmeta=$PWD/builder/cli/zmeta
host=$PWD/tests/embedding/archive_host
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

# play CORE_LIBRARY [GAME_ASSEMBLY DATA_FOLDER]
play() {
  rm -rf plans
  "$zmeta" build "$1" --no-system-references -o plans --pack plans.zpak --set-id-file id 2>/dev/null
  offset=$(make_archive)
  ((offset % 8 == 4))
  "$host" game.zip "$offset" "$(stat -c %s plans.zpak)" "$(<id)" "$script" "${@:2}" |
    diff - <(printf 'log: from C#\t4\n')
}

play /usr/lib/mono/4.5/mscorlib.dll

IFS=: read -ra builds <<<"${ZMETA_IL2CPP_BUILDS:-}"
((${#builds[@]} > 0)) || echo "IL2CPP is skipped: ZMETA_IL2CPP_BUILDS is not set"
for build in "${builds[@]}"; do
  play "$build/Managed/mscorlib.dll" "$build/GameAssembly.so" "$build/Data"
done
