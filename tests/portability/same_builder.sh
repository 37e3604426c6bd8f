#!/usr/bin/env bash
# Checks that a port's builder writes what this machine's does:
#   same_builder.sh ZMETA FIXTURE_FOLDER COMMAND...
# It runs in the checkout or in a test's copy of it. COMMAND starts the port's builder from any folder.
set -euo pipefail
zmeta=$(realpath "$1") fixtures=$2 ported=("${@:3}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

there() { "${ported[@]}" "$@" | tr -d '\r'; }

# use_builder FOLDER COMMAND... leaves plans in FOLDER, with what the tools print about them.
use_builder() (
  mkdir "$1"
  cd "$1"
  shift
  local inputs=("../jeu é 游戏" -r ../class_library --no-system-references)
  "$@" build "${inputs[@]}" -o "plâns 计划" --exclude 'System.[I-N]*'
  "$@" build "${inputs[@]}" -o "plâns 计划" --rules ../règles.xml
  "$@" build "${inputs[@]}" -o "plâns 计划" --rules ../règles.xml | grep -F '(0 written'
  "$@" build "${inputs[@]}" -o narrow --include 'System.Collections.*' --exclude '*.[A-H]*`?'
  "$@" verify "plâns 计划"
  "$@" inspect narrow/mscorlib.zmeta --json >inspect.json
  "$@" inspect "plâns 计划/mscorlib.zmeta" System.Double >inspect.txt
  "$@" stubs narrow -o "stübs"
  "$@" diff narrow "plâns 计划" --json >diff.json || (($? == 1))
  "$@" check --plans "plâns 计划" ../scène.lua >check.txt || (($? == 1))
  grep -F 'scène.lua:2:' check.txt
  "$@" link-xml --plans "plâns 计划" ../scène.lua -o link.xml
) >/dev/null 2>"$scratch/builder.log"

mkdir "$scratch/jeu é 游戏"
cp "$fixtures"/*.dll "$scratch/jeu é 游戏"
cp tests/fixtures/marshal_rules.xml "$scratch/règles.xml"
printf 'local Math = CSharp.mscorlib["System.Math"]\r\nprint(Math.Abs(1), Math.Abz(1))\r\n' >"$scratch/scène.lua"
cp -rL /usr/lib/mono/4.5 "$scratch/class_library"
trap 'cat "$scratch/builder.log"' ERR
use_builder "$scratch/here" "$zmeta"
use_builder "$scratch/there" there
trap - ERR
diff -rq "$scratch/here" "$scratch/there"
echo "The builder wrote the same $(find "$scratch/there" -type f | grep -c .) files."
