#!/usr/bin/env bash
# Runs LuaEnvTests.cs under a plain `mono`.
set -euo pipefail
plans=$PWD/tests/xlua/plans
cp tests/xlua/Farm.exe tests/embedding/libnative_module.so runtime/managed/ZLua.dll \
  runtime/api/libzmeta.so "$TEST_TMPDIR"
cd "$TEST_TMPDIR"
exec mono Farm.exe "$plans"
