#!/usr/bin/env python3
"""What the package tells the linker to keep, with the real builder. Unity is a double."""

import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from unity_project import EDITOR, TESTS, Project, assemble, compile_package, make_prefix, mcs

SCRATCH = Path(os.environ["TEST_TMPDIR"])
PACKAGE = SCRATCH / "package"
REFUND = "CSharp.Shop.Shop.Refund()"
DELIVER = "CSharp.Shop.Shop.Deliver(1)"
NO_SCRIPT = "zmeta: this build strips code, but no Lua script .* was found.*<Scripts>"


def setUpModule():
    assemble(make_prefix(SCRATCH / "prefix"), PACKAGE)
    for name, define in (("Editor", "UNITY_EDITOR"), ("Linux", "UNITY_STANDALONE_LINUX")):
        compile_package(PACKAGE, SCRATCH / name, define)
        mcs(SCRATCH / name / "Shop.dll", [TESTS / "Shop.cs"])


class KeepingTest(unittest.TestCase):
    def setUp(self):
        # The names of the folders above the project must not hide its scripts.
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH), ".hidden~/Server/Zoë's $game #1")
        self.project = Project(self.folder, PACKAGE, SCRATCH)
        shutil.rmtree(self.folder / "Assets/Resources")

    def build(self, *steps, player="IL2CPP Low"):
        output = self.project.open_editor(
            *steps, f"build StandaloneLinux64 {player} Out/Game Out/Game_Data/StreamingAssets"
        )
        # The double has only a part of the class library.
        return re.sub(r".*, which was not found; name its folder with -r\n", "", output)

    def is_kept_whole(self, name):
        return "all" in [entry.get("preserve") for entry in self.project.kept_types(name)]

    def compile_lists(self, *defines):
        references = [EDITOR, *(self.project.scripts / name for name in ("ZLua.dll", "Shop.dll"))]
        mcs(self.project.scripts / "Lists.dll", [TESTS / "TypeLists.cs"], references, defines)

    def write_what_is_no_script(self):
        for name in (
            "Library/PackageCache/a/x.lua",
            "Temp/x.lua",
            "Builds/x.lua",
            ".git/x.lua",
            "Old~/x.lua",
            "Assets/.lpproj/x.lua",
            "Assets/Lua/Samples~/x.lua",
            "Assets/._x.lua",
            "Assets/x.lua.meta",
            "Win/UnityPlayer.dll",
            "Win/Data/x.lua",
        ):
            self.project.write(name, DELIVER)
        self.project.write("Stubs/Shop.lua", "-- Generated.\n---@meta\n" + DELIVER, "utf-8-sig")
        (self.folder / "Assets/loop").symlink_to(".")
        (self.folder / "Assets/broken.lua").symlink_to("gone")

    def test_finds_scripts_in_assets_beside_it_and_in_embedded_packages(self):
        self.write_what_is_no_script()
        self.project.write("Assets/Lua/main.LUA.txt", REFUND)
        self.project.write("-Lua/deep/er/order.lua", "CSharp.Shop.Shop.Order()")
        self.project.write(
            "Packages/com.a.b/b.lua.bytes", 'CSharp.mscorlib["System.Guid"].NewGuid()'
        )
        self.assertRegex(
            self.build(),
            "log: zmeta: .*link.xml keeps what the scripts in "
            "-Lua, Assets, Packages/com.a.b use or name\n",
        )
        self.assertEqual(self.project.kept_members("Shop"), {"Refund", "Order"})
        self.assertIn("NewGuid", self.project.kept_members("System.Guid"))

    def test_more_scripts_than_a_command_line_holds(self):
        folder = "Assets/" + "/".join(["long" * 60] * 4)
        for number in range(3000):
            self.project.write(f"{folder}/{number}.lua", REFUND if number == 2999 else "")
        self.project.write(f"{folder}/.hidden/x.lua", DELIVER)
        self.build()
        self.assertEqual(self.project.kept_members("Shop"), {"Refund"})

    def test_named_scripts_are_the_only_ones_and_may_be_hidden(self):
        self.project.write("Assets/other.lua", DELIVER)
        self.project.write("Assets/Lua~/main.lua", REFUND)
        self.project.configure(r"<Scripts>Assets\Lua~</Scripts>")
        self.build()
        self.assertEqual(self.project.kept_members("Shop"), {"Refund"})

    def test_scripts_can_be_skipped_whether_found_or_named(self):
        self.project.write("Server/main.lua", DELIVER)
        self.project.write("Lua/main.lua", REFUND)
        for named in ("", "<Scripts>Lua</Scripts><Scripts>Server</Scripts>"):
            self.project.configure(named + r"<SkipScripts>Server\*</SkipScripts>")
            self.assertIn("in Lua, Server (but not Server/*)", self.build())
            self.assertEqual(self.project.kept_members("Shop"), {"Refund"})

    def test_a_script_that_cannot_be_parsed_is_named_and_loses_no_other(self):
        self.project.write("Assets/bad.lua", "if x then")
        self.project.write("Assets/main.lua", REFUND)
        self.assertRegex(self.build(), "warning: zmeta: .*Assets/bad.lua")
        self.assertEqual(self.project.kept_members("Shop"), {"Refund"})

    def test_a_stripping_build_without_scripts_says_what_to_set(self):
        self.write_what_is_no_script()
        for player in ("IL2CPP Disabled", "Mono2x Low"):
            self.assertRegex(self.build(player=player), f"^build failed: {NO_SCRIPT}.*<Keep>")
        self.assertEqual(self.build(player="Mono2x Disabled"), "")
        self.assertNotIn("build failed", self.build("options IncludeTestAssemblies"))

    def test_usage_or_a_pattern_can_stand_for_the_scripts(self):
        self.project.write("usage.txt", "zmeta-usage 1\nmember\tShop\tShop\tRefund()\n")
        self.project.configure("<Usage>usage.txt</Usage>")
        self.assertRegex(self.build(), f"^warning: {NO_SCRIPT}.*\nlog: .* recorded in usage.txt\n")
        self.assertEqual(self.project.kept_members("Shop"), {"Refund"})
        self.project.configure("<Keep>Sh?p</Keep>")
        self.assertRegex(self.build(), f"^warning: {NO_SCRIPT}.*\nlog: .* that match Sh\\?p\n")
        self.assertTrue(self.is_kept_whole("Shop"))

    def test_keeps_by_name_unless_that_is_turned_off(self):
        owner = "UnityEngine.Transform"
        self.project.write("Assets/main.lua", "return function(cube) cube:Rotate(1, 2, 3) end")
        self.build()
        self.assertEqual(self.project.kept_members(owner), {"Rotate"})
        self.assertEqual([entry.get("required") for entry in self.project.kept_types(owner)], ["0"])
        linker = ElementTree.parse(self.folder / "Temp/link.xml")
        self.assertEqual(
            linker.find(f"*/type[@fullname='{owner}']/..").get("ignoreIfUnreferenced"), "1"
        )

        self.compile_lists()
        self.project.configure("<KeepByName>false</KeepByName>")
        self.build()
        self.assertEqual(self.project.kept_types(owner) + self.project.kept_types("Shop"), [])
        self.project.configure("<KeepByName>no</KeepByName>")
        self.assertIn("ZMeta.xml:2: <KeepByName> should be true or false", self.build())

    def test_the_types_of_xluas_lists_are_kept_whole(self):
        self.project.write("Assets/main.lua", "")
        self.compile_lists()
        self.assertNotIn("rules.xml", self.build())
        for name in (
            "Shop",
            "System.Collections.Generic.Stack`1",
            "System.Version",
            "System.Random",
        ):
            self.assertTrue(self.is_kept_whole(name), name)
        self.assertFalse(self.is_kept_whole("System.Guid"))

    def test_a_list_that_cannot_be_read_names_itself(self):
        self.project.write("Assets/main.lua", "")
        for define, cause in (
            ("THROWING_GETTER", "threw .*no such assembly"),
            ("THROWING_QUERY", "threw .*TypeLoadException"),
            ("NULL", "it is null"),
        ):
            self.compile_lists(define)
            self.assertRegex(self.build(), f"^build failed: zmeta: .*TypeLists.Faulty .*{cause}")


if __name__ == "__main__":
    unittest.main()
