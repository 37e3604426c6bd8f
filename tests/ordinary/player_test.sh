#!/usr/bin/env bash
# Plans the assemblies that a real Player ships.
# shellcheck source=tests/ordinary/plans.sh
source tests/ordinary/plans.sh

# The suite has a black list, which must be accounted for, and the linker has changed its MVID.
sed 's/ mvid="[^"]*"//' tests/weaving/lists.xml >"$TEST_TMPDIR/lists.xml"
accepts "$ZMETA_TEST_BUILD/Managed" --rules "$TEST_TMPDIR/lists.xml"
shows mscorlib System.String 'System.Int32 Length { get; }'
