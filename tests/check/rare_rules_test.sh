#!/usr/bin/env bash
# Rules that few scripts meet. In each case the script runs, and the tools must agree with that run.
set -euo pipefail
source tests/check/expect.sh
plans=$TEST_TMPDIR/plans script=$TEST_TMPDIR/script.lua
play() { runtime/player/zmeta-player --plans "$plans" "$script"; }

cat >"$TEST_TMPDIR/rules.xml" <<'END'
<ZLuaMarshalAs version="1">
  <Assembly name="System.Numerics">
    <Type fullName="System.Numerics.Vector2"><MarshalAs type="UnpackedValues" members="X,Y"/></Type>
  </Assembly>
</ZLuaMarshalAs>
END
expect 0 "plans" builder/cli/zmeta build /usr/lib/mono/4.5/System.{Numerics,Xml.Linq}.dll \
  --rules "$TEST_TMPDIR/rules.xml" -o "$plans"

# A type's UnpackedValues rule does not spread a Nullable of that type.
cat >"$script" <<'END'
local mscorlib, Vector2 = CSharp.mscorlib, CSharp["System.Numerics"]["System.Numerics.Vector2"]
local Maybe = zlua.make_generic_type(mscorlib["System.Nullable`1"], Vector2)
local places = zlua.make_generic_type(mscorlib["System.Collections.Generic.List`1"], Maybe)()
places:Add(Vector2(1, 2))
print("count " .. places.Count)
END
expect 0 "count 1" play
expect 0 "1 script checked" builder/cli/zmeta check --plans "$plans" "$script"

# An op_Implicit converts the elements of a table that becomes an array.
cat >"$script" <<'END'
local XName = CSharp["System.Xml.Linq"]["System.Xml.Linq.XName"]
local names = zlua.make_generic_type(CSharp.mscorlib["System.Collections.Generic.List`1"], XName)()
names:CopyTo({ "rope" })
print("copied")
END
expect 0 "copied" play
expect 0 "link.xml keeps" builder/cli/zmeta link-xml --plans "$plans" -o "$TEST_TMPDIR/link.xml" "$script"
expect 0 "XName op_Implicit(System.String)" cat "$TEST_TMPDIR/link.xml"
