#!/usr/bin/env python3
"""xLua's lists and weaving in the package, with the real weaver and builder. Unity is a double."""

import os
import tempfile
import unittest
from pathlib import Path

from unity_project import (
    CLASS_LIBRARY,
    TESTS,
    Project,
    assemble,
    compile_package,
    make_prefix,
    mcs,
    run,
)

SCRATCH = Path(os.environ["TEST_TMPDIR"])
PACKAGE = SCRATCH / "package"
ASSETS = "Out/Game_Data/StreamingAssets"

# An Editor script. Shop.dll does not refer to ZLua.dll.
LISTS = """
using System; using System.Collections.Generic; using XLua;
static class Lists {
  [Hotfix] static Type[] Fixable => new[] { typeof(Shop) };
  [CSharpCallLua] public static Type[] Implemented =
      { typeof(IComparable), typeof(UnityEditor.Build.IOrderedCallback) };
  [BlackList] public static List<List<string>> Hidden =
      new List<List<string>> { new List<string> { "Shop", "Order" } };
}"""

# The doubles run the default dialect, from which this starts a LuaEnv.
PATCH = """CSharp.ZLua["XLua.LuaEnv"]():DoString([[
  xlua.hotfix(CS.Shop, "Refund", function() print("refunded") end)
  CS.Shop.Refund()
  local list = CS.System.Collections.Generic.List(CS.System.IComparable)()
  list:Add({})
  print(CS.Shop.Order, type(list[0]))]])"""
PATCHED = "log: refunded\nlog: nil\ttable\n"


def setUpModule():
    assemble(make_prefix(SCRATCH / "prefix"), PACKAGE)
    for name, define in (("Editor", "UNITY_EDITOR"), ("Linux", "UNITY_STANDALONE_LINUX")):
        compile_package(PACKAGE, SCRATCH / name, define)
        mcs(SCRATCH / name / "Shop.dll", [TESTS / "Shop.cs"])


class WeavingTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH), "Zoë's game")
        self.project = Project(self.folder, PACKAGE, SCRATCH)
        self.scripts = self.project.scripts
        (self.folder / "Temp").mkdir(exist_ok=True)

    def compile(self, name, source, *references):
        self.project.write(f"Assets/{name}.cs", source)
        mcs(
            self.scripts / f"{name}.dll",
            [self.folder / f"Assets/{name}.cs"],
            [self.scripts / f"{reference}.dll" for reference in ("ZLua", *references)],
        )

    def add_lists(self):
        self.compile("Lists", LISTS, "Shop", "UnityEditor.CoreModule")

    def post_process(self, name, *references, check=True):
        files = [
            self.scripts / f"{each}.dll" for each in ("Unity.ZMeta.CodeGen", name, *references)
        ]
        return run(
            "mono",
            TESTS / "PostProcessorDouble.exe",
            *files,
            *CLASS_LIBRARY,
            cwd=self.folder,
            check=check,
        )

    def test_the_editor_weaves_what_new_lists_name_and_reloads_once(self):
        self.assertEqual(self.project.open_editor(), "")
        self.add_lists()
        self.assertEqual(self.project.open_editor(), "reload requested\n")
        self.assertEqual(self.project.open_editor(f"lua {PATCH}"), PATCHED)

        # The post-processor now knows the lists, so a new compilation needs no second reload.
        mcs(self.scripts / "Shop.dll", [TESTS / "Shop.cs"], defines=["EDITED"])
        self.assertEqual(self.post_process("Shop"), "")
        self.assertEqual(self.project.open_editor(f"lua {PATCH}"), PATCHED)

    def test_the_editor_does_not_reload_for_ever(self):
        self.add_lists()
        self.assertEqual(self.project.open_editor(), "reload requested\n")
        mcs(self.scripts / "Shop.dll", [TESTS / "Shop.cs"])
        self.assertRegex(
            self.project.open_editor(), "^error: zmeta: xLua's lists changed again as .*Shop.dll"
        )

    def test_a_list_that_throws_leaves_the_editor_its_plans(self):
        self.compile("Lists", "class L { [XLua.Hotfix] static System.Type T => null; }")
        self.assertRegex(
            self.project.open_editor("lua print(CSharp.Shop.Shop.Order().IsCompleted)"),
            "(?s)^error: zmeta: reading the list L.T threw.*\nlog: false\n$",
        )

    def test_a_player_is_woven_and_keeps_its_fixable_types(self):
        self.add_lists()
        self.assertNotIn(
            "failed",
            self.project.open_editor(f"build StandaloneLinux64 Mono2x Disabled Out/Game {ASSETS}"),
        )
        self.assertIn(PATCHED, self.project.run_player(self.project.managed, PATCH, ASSETS))
        self.project.open_editor(f"build StandaloneLinux64 IL2CPP Low Out/Game {ASSETS}")
        self.assertIn("all", [entry.get("preserve") for entry in self.project.kept_types("Shop")])

    def test_the_post_processor_weaves_only_what_is_marked(self):
        self.assertEqual(self.post_process("Shop"), "passed over\n")
        for name, mark in (("Plain", ""), ("Marked", "[XLua.Hotfix]")):
            self.compile(name, f"{mark} public class {name} {{ public static int One() => 1; }}")
            before = (self.scripts / f"{name}.dll").read_bytes()
            self.assertEqual(self.post_process(name, "ZLua"), "")
            self.assertEqual((self.scripts / f"{name}.dll").read_bytes() != before, bool(mark))

    def test_the_post_processor_reports_a_failure_as_a_compile_error(self):
        self.compile("Parent", "public class Parent {}")
        self.compile(
            "Child", "[XLua.Hotfix] public class Child : Parent { public void Run() {} }", "Parent"
        )
        (self.scripts / "Parent.dll").unlink()
        self.assertEqual(
            self.post_process("Child", "ZLua", check=False),
            "zmeta: cannot weave Child: the assembly Parent was not found\n",
        )


if __name__ == "__main__":
    unittest.main()
