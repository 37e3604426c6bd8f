#!/usr/bin/env bash
# Runs LuaEnvTests.cs under a plain `mono`.
set -euo pipefail
plans=$PWD/tests/xlua/plans zmeta=$PWD/builder/cli/zmeta
cp tests/xlua/Farm.exe tests/embedding/libnative_module.so runtime/managed/ZLua.dll \
  runtime/api/libzmeta.so "$TEST_TMPDIR"
cd "$TEST_TMPDIR"
mono Farm.exe "$plans"

# Scripts have no name for Byte, String or LuaTable here.
"$zmeta" build Farm.exe -o narrow --include Farm --include 'System.Collections.Generic.List*'
mono Farm.exe narrow
