#!/usr/bin/env bash
# Plans Mono's reference assemblies and facades.
# shellcheck source=tests/ordinary/plans.sh
source tests/ordinary/plans.sh

accepts /usr/lib/mono/4.8-api{,/Facades}
shows netstandard System.String 'Assembly: mscorlib' 'System.String Substring('
