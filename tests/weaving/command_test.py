#!/usr/bin/env python3
"""What zmeta-weave does to files."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path.cwd()
WEAVER = ROOT / "runtime/weaver/zmeta-weave.exe"
ZLUA = ROOT / "runtime/managed/ZLua.dll"

USINGS = "using System; using System.Collections.Generic;"
GAME = """using System;
[XLua.Hotfix] public class Marked {
  public Marked(bool fails) {
    if (fails) Fail();
  }
  public int Add(int a, int b) => a + b;
  void Fail() {
    throw new Exception();
  }
}
public class Plain {
  public int Add(int a, int b) => a + b;
  static void Main() {
    try { new Marked(true); } catch (Exception error) { Console.WriteLine(error.StackTrace); }
  }
}
"""


def run(*command, cwd, code=0):
    result = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env={**os.environ, "LC_ALL": "C.UTF-8"},
        check=False,
    )
    assert result.returncode == code, f"{command} ended with {result.returncode}:\n{result.stdout}"
    return result.stdout


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=os.environ["TEST_TMPDIR"]), "a gamé")
        self.folder.mkdir()
        shutil.copyfile(ZLUA, self.folder / "ZLua.dll")

    def compile(self, output, source, *flags):
        (self.folder / "Source.cs").write_text(source)
        target = "exe" if output.endswith(".exe") else "library"
        run(
            "mcs",
            f"-out:{output}",
            f"-target:{target}",
            "-r:ZLua.dll",
            *flags,
            "Source.cs",
            cwd=self.folder,
        )

    def weave(self, *arguments, code=0):
        return run("mono", WEAVER, "-o", "lists.xml", *arguments, cwd=self.folder, code=code)

    def files(self):
        return {file.name: file.read_bytes() for file in self.folder.iterdir()}

    def code_of(self, method):
        """Its instructions, without their operands."""
        listing = run("ikdasm", "Game.exe", cwd=self.folder).split(f"// end of method {method}")[0]
        return re.findall(r"IL_\w+: +(\S+)", listing.split(".method")[-1])

    def test_it_touches_only_what_is_marked_and_adds_one_load_and_a_branch(self):
        self.compile("Game.exe", GAME, "-optimize")
        before = self.code_of("Plain::Add")
        self.assertEqual(self.weave("Game.exe"), "Game.exe: wove 1 type\n")
        self.assertEqual(self.code_of("Plain::Add"), before)
        woven = self.code_of("Marked::Add")
        self.assertEqual(woven[:4], ["ldsfld", "stloc", "ldloc", "brfalse"])
        self.assertEqual(woven[-len(before) :], before)

    def test_an_assembly_with_no_marks_stays_as_it_is(self):
        self.compile("Game.exe", GAME.replace("[XLua.Hotfix]", ""), "-debug")
        before = self.files()
        self.assertEqual(self.weave("Game.exe"), "")
        self.assertEqual(self.files(), {**before, "lists.xml": b'<XLuaLists version="1" />\n'})

    def test_equal_inputs_give_equal_outputs_and_a_second_run_changes_nothing(self):
        compiled = ROOT / "tests/weaving/compiled/Clinic.dll"
        shutil.copyfile(compiled, self.folder / "Clinic.dll")
        self.weave("Clinic.dll")
        woven = self.files()
        self.assertEqual(woven["Clinic.dll"], (ROOT / "tests/weaving/Clinic.dll").read_bytes())
        self.assertEqual(self.weave("Clinic.dll"), "")
        self.assertEqual(self.files(), woven)

    def test_lines_survive_an_mdb_and_then_a_portable_pdb(self):
        def lines():
            return re.findall(
                r"Source.cs:(\d+)",
                run("mono", "--debug", "-O=-inline", "Game.exe", cwd=self.folder),
            )

        self.compile("Game.exe", GAME, "-debug")
        self.assertEqual(lines(), ["8", "4", "14"])
        self.weave("Game.exe")
        self.assertNotIn("Game.exe.mdb", self.files())
        self.assertEqual(lines(), ["8", "4", "14"])
        self.compile(
            "Lists.dll",
            "class L { [XLua.Hotfix] static System.Type T => typeof(Plain); }",
            "-r:Game.exe",
        )
        self.assertEqual(self.weave("Game.exe", "--lists", "Lists.dll"), "Game.exe: wove 1 type\n")
        self.assertEqual(lines(), ["8", "4", "14"])

    def test_plans_of_the_assembly_as_it_was_are_out_of_date(self):
        def mvid():
            return re.search(r"MVID: (\S+)", run("ikdasm", "Game.exe", cwd=self.folder))[1]

        self.compile("Game.exe", GAME)
        before = mvid()
        self.weave("Game.exe")
        self.assertNotEqual(mvid(), before)

    def assert_refused(self, message, *arguments, code=1):
        before = self.files()
        self.assertRegex(self.weave(*arguments, code=code), message)
        self.assertEqual(self.files(), before)

    def test_a_failure_names_its_cause_and_changes_no_file(self):
        self.compile("Game.exe", GAME)
        self.compile("Other.dll", "[XLua.Hotfix] public class Other {}")
        (self.folder / "Other.pdb").write_bytes(b"Microsoft C/C++ MSF 7.00\r\n")
        self.assert_refused(
            "^zmeta: cannot weave Other.dll: its debug symbols .*PDB is not portable",
            "Game.exe",
            "Other.dll",
        )
        self.assert_refused("^zmeta: Source.cs is not a .NET assembly", "Game.exe", "Source.cs")
        self.assert_refused("^zmeta: .*Absent.dll", "Game.exe", "Absent.dll")
        self.assert_refused("^zmeta: two of .* have the same name", "Game.exe", "./Game.exe")
        self.assert_refused("^zmeta: -o names the rule file", "Other.dll", "-o", "Game.exe")
        self.assert_refused("^zmeta: --unknown is no option", "Game.exe", "--unknown", code=2)

    def test_a_faulty_list_names_itself(self):
        self.compile("Game.exe", GAME)
        for member, cause in (
            ('[XLua.Hotfix] static Type[] Faulty => throw new Exception("gone");', "threw .*gone"),
            ("[XLua.CSharpCallLua] public static Type[] Faulty = null;", "it is null"),
            (
                "[XLua.BlackList] public static List<List<string>> Faulty = "
                'new List<List<string>> { new List<string> { "Plain" } };',
                "{Plain} does not name",
            ),
        ):
            self.compile("Lists.dll", f"{USINGS} class Lists {{ {member} }}")
            self.assert_refused(
                f"^zmeta: .*Lists.Faulty .*{cause}", "Game.exe", "--lists", "Lists.dll"
            )

    def test_a_mark_on_what_is_no_list_runs_nothing(self):
        self.compile(
            "Game.dll",
            USINGS
            + """
            class Manager { [XLua.LuaCallCSharp] static Manager Instance => throw new Exception(); }
            static class Lists {
              [XLua.CSharpCallLua] static Action Enter => throw new Exception();
              [XLua.BlackList] public static List<List<string>> Hidden =
                  new List<List<string>> { new List<string> { "System.Math", "Abs" } };
            }""",
        )
        self.assertRegex(
            self.weave("Game.dll"),
            r"^zmeta: warning: \[CSharpCallLua\] on Lists.Enter does nothing.*\n"
            r"zmeta: warning: .*{System.Math, Abs} hides nothing.*\n$",
        )

    def test_an_absent_reference_that_nothing_needs_is_a_warning(self):
        self.compile("Optional.dll", "public class Optional {}")
        self.compile(
            "Library.dll",
            "public class Library { public object Use() => new Optional(); }",
            "-r:Optional.dll",
        )
        self.compile("Game.dll", "[XLua.Hotfix] public class Game : Library {}", "-r:Library.dll")
        (self.folder / "Optional.dll").unlink()
        self.assertRegex(
            self.weave("Game.dll"), "^zmeta: warning: Library refers to Optional.*\nGame.dll: wove"
        )

    def test_references_are_found_in_other_folders(self):
        self.compile("Game.exe", GAME)
        (self.folder / "ZLua.dll").unlink()
        self.assert_refused(
            "^zmeta: Game refers to ZLua, which was not found. Give its folder with -r", "Game.exe"
        )
        self.assertEqual(self.weave("Game.exe", "-r", ZLUA.parent), "Game.exe: wove 1 type\n")


if __name__ == "__main__":
    unittest.main()
