#!/usr/bin/env bash
# Bazel and the source kit give the builder one version, and it follows each folder of its sources.
set -euo pipefail
if ! command -v cmake >/dev/null; then
  echo '<testsuite><testcase name="builder_version"><skipped/></testcase></testsuite>' >"$XML_OUTPUT_FILE"
  echo 'SKIPPED: cmake is not installed'
  exit 0
fi

kit="$TEST_TMPDIR/a kit"
mkdir "$kit"
cp -rL --no-preserve=mode builder platform schema "$kit"
rm "$kit/builder/planner/builder_version.cc"

version_in_kit() {
  cmake -D "ROOT=$kit" -D "OUTPUT=$TEST_TMPDIR/version.cc" -P tools/kit/builder_version.cmake
  cat "$TEST_TMPDIR/version.cc"
}

fail() {
  echo "$1"
  exit 1
}

version=$(<builder/planner/builder_version.cc)
[[ $(version_in_kit) == "$version" ]] || fail "The kit's version is not Bazel's."

sed -i 's/$/\r/' "$kit/builder/writer/plan_writer.cc"
[[ $(version_in_kit) == "$version" ]] || fail "Line endings change the version."

for file in builder/metadata/image.h builder/planner/planner.cc builder/writer/pools.h platform/text.cc \
  schema/zmeta.fbs; do
  echo '// Edited.' >>"$kit/$file"
  edited=$(version_in_kit)
  [[ $edited != "$version" ]] || fail "The version ignores $file."
  version=$edited
done
