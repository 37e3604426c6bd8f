#!/usr/bin/env bash
# Plans the assemblies that a real Player ships.
# shellcheck source=tests/ordinary/plans.sh
source tests/ordinary/plans.sh

accepts "$ZMETA_TEST_BUILD/Managed"
shows mscorlib System.String 'System.Int32 Length { get; }'
