#!/usr/bin/env bash
# What the commands of `zmeta` make of hot fixes and of woven assemblies.
set -euo pipefail
source tests/check/expect.sh
zmeta=builder/cli/zmeta plans=tests/weaving/plans script=$TEST_TMPDIR/script.lua

check() {
  echo "local Patient, util = CS.Clinic.Patient, require 'xlua.util'; $1" >"$script"
  $zmeta check --plans $plans "$script"
}

expect 0 "1 script checked" check 'xlua.hotfix(Patient, "Ring", function(self) self.secret = self.secret + 1 end)'
expect 0 "1 script checked" check 'xlua.hotfix(Patient, { [".ctor"] = function(self) self.Age = 1 end })'
expect 0 "1 script checked" check 'xlua.hotfix(Patient, "Finalize", nil); xlua.hotfix("Clinic.Cellar", "Open", print)'
expect 1 "declares no method 'Rnig' to fix; did you mean 'Ring'?" check 'xlua.hotfix(Patient, "Rnig", print)'
expect 1 "declares no method 'ToString'" check 'xlua.hotfix(Patient, { ToString = function() end })'
expect 1 "declares no method 'Dept'" check 'util.hotfix_ex(Patient, "Dept", print)'
expect 1 "Clinic.Visitor cannot be fixed" check 'xlua.hotfix(CS.Clinic.Visitor, "Add", print)'
expect 1 "there is no type 'Clinic.Celar'" check 'xlua.hotfix("Clinic.Celar", "Open", print)'

# A fix's parameters have the types of its method's.
expect 1 "Clinic.Patient has no member 'nots'" check 'xlua.hotfix(Patient, "Ring", function(self) print(self.nots) end)'
expect 1 "has no member 'pils'" check 'xlua.hotfix(Patient, { Prescribe = function(self, last) print(last.pils) end })'
expect 1 "has no member 'Gret'" check 'util.hotfix_ex(CS.Clinic.Nurse, "Greet", function(self) base(self):Gret(1) end)'

# What the weaver adds is offered to no one.
for dialect in zlua xlua; do
  $zmeta stubs $plans -o "$TEST_TMPDIR/stubs" --dialect $dialect >/dev/null
  if grep -rE 'Woven|<>base|[$]Lua' "$TEST_TMPDIR/stubs"; then fail "the stubs of $dialect show woven code"; fi
done

# `base` does not get around a pattern that hides the base's method.
$zmeta build tests/weaving/Clinic.dll -r runtime/managed --rules tests/weaving/lists.xml -o "$TEST_TMPDIR/narrow" \
  --exclude 'Clinic.Staff*.Greet' --exclude Clinic.Nurse.Greet --exclude 'XLua.Woven.Preserve*' --exclude "*\$Lua"
expect 1 "Greet" $zmeta diff --dialect xlua $plans "$TEST_TMPDIR/narrow"
if grep -E 'Woven|<>base|[$]Lua' "$stdout"; then fail "diff shows woven code"; fi
expect 1 "does not override 'Greet'" runtime/player/zmeta-player --dialect xlua --plans "$TEST_TMPDIR/narrow" \
  -r tests/weaving -r runtime/managed -e 'print(base(CS.Clinic.Nurse()).Badge); base(CS.Clinic.Nurse()):Greet(1)'
diff "$stdout" - <<<staff
