#!/usr/bin/env bash
# Rules that few scripts meet. In each case the script runs, and the tools must agree with that run.
set -euo pipefail
source tests/check/expect.sh
plans=$TEST_TMPDIR/plans script=$TEST_TMPDIR/script.lua xml=$TEST_TMPDIR/link.xml

cat >"$TEST_TMPDIR/rules.xml" <<'END'
<ZLuaMarshalAs version="1">
  <Assembly name="System.Numerics">
    <Type fullName="System.Numerics.Vector2"><MarshalAs type="UnpackedValues" members="X,Y"/></Type>
  </Assembly>
</ZLuaMarshalAs>
END
expect 0 "plans" builder/cli/zmeta build tests/check/Rare.dll \
  /usr/lib/mono/4.5/System.Numerics.dll --rules "$TEST_TMPDIR/rules.xml" -o "$plans"

# keeps MEMBER CODE: the code runs, `check` accepts it, and link-xml keeps that member for it.
keeps() {
  local dialect=zlua root=CSharp.Rare
  if [[ $2 == *CS.* ]]; then dialect=xlua root=CS; fi
  printf 'local R = %s\n%s\nprint("ran")\n' $root "$2" >"$script"
  expect 0 "ran" runtime/player/zmeta-player --plans "$plans" -r tests/check --dialect $dialect "$script"
  expect 0 "1 script checked" builder/cli/zmeta check --plans "$plans" "$script"
  expect 0 "link.xml keeps" builder/cli/zmeta link-xml --plans "$plans" -o "$xml" "$script"
  expect 0 "$1" cat "$xml"
}
generic() { echo "zlua.make_generic_type(CSharp.mscorlib['System.$1\`1'], $2)"; }

# A type's UnpackedValues rule does not spread a Nullable of that type.
vector='CSharp["System.Numerics"]["System.Numerics.Vector2"]'
keeps "Add(T)" "$(generic Collections.Generic.List "$(generic Nullable "$vector")")():Add($vector(1, 2))"

# An op_Implicit converts the elements of a table, also inside the operand of another.
keeps "Label op_Implicit(" "$(generic Collections.Generic.List R.Label)():CopyTo({ 'rope' })"
keeps "Label op_Implicit(" "R.Calls.Tag({ 'rope' })"
keeps "Label op_Implicit(" "CS.Calls.Plant({ Name = 'oak' })"

# A struct may be nil, and then reaches another overload.
keeps "Log(System.String)" "R.Calls.Log(R.Calls.Nowhere)"
keeps "Log(System.String)" "local spot; if os.time() == 0 then spot = R.Spot(1) end R.Calls.Log(spot)"

# The left operand's operator wins, though the right one's fits better.
keeps "Meters op_Addition(" "local _ = (R.Calls.Near + R.Calls.Far).Whole"

# Calling a Nullable calls a constructor of its value's type.
keeps ".ctor(System.Int32)" "$(generic Nullable R.Spot)(1)"

# A registered name hides the generic instance method that the type table would give.
keeps "Seven()" "zlua.register_method('Echo', R.Calls.Seven) R.Calls.Echo()"
echo 'CSharp.Rare.Calls:Echo(1)' >"$script"
expect 1 "Calls.Echo belongs to an instance" builder/cli/zmeta check --plans "$plans" "$script"
