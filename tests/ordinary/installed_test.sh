#!/usr/bin/env bash
# Plans Mono's reference assemblies and facades, and the stripped assemblies of each IL2CPP build.
# shellcheck source=tests/ordinary/plans.sh
source tests/ordinary/plans.sh

accepts /usr/lib/mono/4.8-api{,/Facades}
shows netstandard System.String 'Assembly: mscorlib' 'System.String Substring('

IFS=: read -ra builds <<<"${ZMETA_IL2CPP_BUILDS:-}"
((${#builds[@]} > 0)) || echo "Stripped assemblies are skipped: ZMETA_IL2CPP_BUILDS is not set"
for build in "${builds[@]}"; do
  accepts "$build/Managed"
  shows mscorlib System.String 'System.Int32 Length { get; }'
done
