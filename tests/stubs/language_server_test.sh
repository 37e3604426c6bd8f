#!/usr/bin/env bash
# Gives the stubs to the real lua-language-server. tools/test_stubs installs it and runs this.
set -euo pipefail
trap 'echo "Failed at line $LINENO" >&2' ERR
server=${1:?needs the path of lua-language-server; run tools/test_stubs}
root=$PWD zmeta=$PWD/builder/cli/zmeta
cd "$TEST_TMPDIR"

mcs -target:library -r:"$root/runtime/managed/ZLua.dll" -doc:Shop.xml -nowarn:1591 \
  -out:Shop.dll "$root/tests/stubs/Shop.cs"
"$zmeta" build Shop.dll "$root/examples/Arena.dll" -r "$root/runtime/managed" -o plans

# Checks a folder of scripts, set up as the manual says. Each finding must be one that a comment at
# the end of its line names.
check() {
  local dialect=$1
  "$zmeta" stubs plans -o "$dialect/stubs" --docs . --dialect "$dialect"
  # shellcheck disable=SC2016  # The backquotes are Markdown.
  sed -n '/^```json$/,/^```$/{/```/d;p}' "$root/docs/editors.md" >"$dialect/.luarc.json"
  "$server" --check "$dialect" --checklevel Information --check_format json \
    --check_out_path "$PWD/$dialect.json" --logpath "$PWD/log" --metapath "$PWD/meta" >/dev/null || true
  python3 - "$dialect" <<'END'
import json, pathlib, re, sys
folder = pathlib.Path(sys.argv[1])
expected = {(script.name, number, match[1])
            for script in folder.glob("*.lua")
            for number, line in enumerate(script.read_text("utf-8").splitlines(), 1)
            if (match := re.search(r"\S -- ([a-z-]+)$", line))}
found = {(uri.rsplit("/", 1)[1], finding["range"]["start"]["line"] + 1, finding["code"]): finding["message"]
         for uri, findings in dict(json.loads(folder.with_suffix(".json").read_text("utf-8"))).items()
         for finding in findings}
for place in sorted(expected ^ found.keys()):
    print(*place, found.get(place, "was not flagged"))
sys.exit(not expected or expected != found.keys())
END
}

mkdir zlua xlua
cp "$root/examples/arena/main.lua" "$root/tests/stubs/scripts/zlua.lua" zlua
sed 's/fighter:Strike(enemy)/fighter:Strkie(enemy) -- undefined-field/' zlua/main.lua >zlua/misspelt.lua
grep -q Strkie zlua/misspelt.lua
check zlua
cp "$root/tests/stubs/scripts/xlua.lua" xlua
check xlua
