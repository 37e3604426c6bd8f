#!/usr/bin/env bash
# Compares the versions of Game.cs through the command line.
set -euo pipefail
trap 'echo "Failed at line $LINENO" >&2' ERR
zmeta=$PWD/builder/cli/zmeta here=$PWD/tests/diff managed=$PWD/runtime/managed
cd "$TEST_TMPDIR"

plan() { "$zmeta" build "$here/$1_build/Game.dll" -r "$managed" -o "${@:2}" >/dev/null; }
# Leaves the output in the file `out`.
exits_with() {
  local status=0
  "$zmeta" diff "${@:2}" >out 2>&1 || status=$?
  ((status == $1)) || { cat out && false; }
}

mkdir player
cp "$here/stripped_build/Game.dll" "$managed/ZLua.dll" /usr/lib/mono/4.5/mscorlib.dll player
plan old "öld plans"
plan new new
plan new shipped --stripped player
plan new narrow --exclude Game.Fresh --exclude Game.Linked.Kept

exits_with 1 "öld plans" shipped
diff "$here/expected.txt" out

# The JSON says what the text says.
exits_with 1 "öld plans" shipped --json
python3 - "$here/expected.txt" <<'END'
import json, sys
report = json.load(open("out", encoding="utf-8"))
lines = open(sys.argv[1], encoding="utf-8").read().splitlines()[:-1]
assert report["breaking"] is True
assert [["!" if c["breaking"] else "+", c["change"]] for c in report["changes"]] == [
    line.split()[:2] for line in lines]
assert {"change": "removed", "breaking": True, "assembly": "Game", "type": "Game.Gone",
        "member": None, "old": None, "new": None} in report["changes"]
motto, = (c for c in report["changes"] if c["member"] == "Motto")
assert json.loads(motto["old"].split(" = ")[1]) == 'say "hi"\n'
assert json.loads(motto["new"].split(" = ")[1]) == "say \\ 再见"
END

exits_with 0 new new
diff - out <<<"0 changes, of which 0 could break a script"
exits_with 0 new new --json
grep -q '"breaking": false' out

# Gains alone are no failure, and the same in reverse is.
exits_with 0 narrow new
diff - out <<'END'
+ added [Game] Game.Fresh
+ added [Game] Game.Linked.Kept: System.Void Kept()
2 changes, of which 0 could break a script
END
exits_with 1 new narrow
exits_with 0 shipped new
grep -qxF '+ restored [Game] Game.Unlinked' out
grep -qxF '+ restored [Game] Game.Linked.Dropped: System.Void Dropped()' out

# Among many overloads, just the related ones compete. Subclasses repeat none of the changes.
many() {
  local i
  for ((i = 0; i < 1000; i++)); do echo "public class C$i {} public struct S$i {} public class Sub$i : Base {}"; done
  echo "public class Young : C700 {} public class Other {} public interface IAny {}"
  echo "public struct Made { public static implicit operator Made(S900 from) => new Made(); }"
  echo "public class Base { $1"
  for ((i = 0; i < 1000; i++)); do echo "public void M(C$i a, int b) {} public void M(S$i a) {}"; done
  echo "$2 }"
}
many >few.cs "" ""
many >more.cs "public void M(Other a, int b) {}" "public void M(Young a, int b) {} public void M(Other a, byte b) {}
  public void M(Other a, S1 b) {} public void M(IAny a, int b) {} public void M(IAny a) {} public void M(Made a) {}"
for version in few more; do
  mkdir $version && mcs -target:library $version.cs -out:$version/Many.dll
  "$zmeta" build $version/Many.dll -o $version/plans >/dev/null
done
exits_with 1 few/plans more/plans
sed 's/System\.Void //g; s/System\.//g' out | diff - <(
  cat <<'END'
+ added [Many] Base.M: M(IAny a)
! captures [Many] Base.M: M(C0 a, Int32 b) -> M(IAny a, Int32 b)
+ added [Many] Base.M: M(Made a)
+ added [Many] Base.M: M(Other a, S1 b)
! captures [Many] Base.M: M(C968 a, Int32 b) -> M(Other a, Byte b)
! captures [Many] Base.M: M(C968 a, Int32 b) -> M(Other a, Int32 b)
! captures [Many] Base.M: M(C700 a, Int32 b) -> M(Young a, Int32 b)
7 changes, of which 4 could break a script
END
)

mkdir empty
exits_with 1 new empty
grep -qF 'empty: has no plans' out
exits_with 1 missing new
grep -qF 'missing: is not a folder' out
exits_with 2 new
truncate -s 100 narrow/Game.zmeta
exits_with 1 new narrow --json
grep -q '^zmeta: narrow/Game.zmeta: ' out
