#!/usr/bin/env python3
"""Compiles the package's Edit Mode and Play Mode tests, and runs those that can run without Unity.

NUnit, the builder, libzmeta and ZLua are real. Unity and its test runner are doubles, so a pass
shows that a test is sound, and nothing about Unity.
"""

import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from unity_project import (
    ENGINE,
    NUNIT,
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
BUILD = f"build StandaloneLinux64 IL2CPP Low Out/Game.x86_64 {ASSETS}"
DESKTOP = ["ENABLE_IL2CPP", "UNITY_STANDALONE"]
NEED_UNITY = {
    "EditorTests.ADomainReloadMakesMissingPlans",
    "EditorTests.LuaEndsWithPlayMode",
    "InstallationTests.ThePlayersClassLibrariesLieBesideTheEditors",
    "InstallationTests.UnityEnablesEachPluginForItsPlatformsAlone",
    "LifetimeTests.ATextureThatOnlyLuaHoldsStaysLoadedUntilShutdown",
}


def setUpModule():
    assemble(make_prefix(SCRATCH / "prefix"), PACKAGE)
    compile_package(PACKAGE, SCRATCH / "Editor", "UNITY_INCLUDE_TESTS", "UNITY_EDITOR")
    compile_package(
        PACKAGE, SCRATCH / "Linux", "UNITY_INCLUDE_TESTS", "UNITY_2023_1_OR_NEWER", *DESKTOP
    )


def run_step(assembly):
    return " ".join(["test", assembly, *NEED_UNITY])


class CarriedTestsTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH), "Zoë's $game #1")
        self.project = Project(self.folder, PACKAGE, SCRATCH)

    def compile_game(self, source):
        """A stand-in for the library that IL2CPP makes, with that source plug-in alone."""
        options = ["-std=c++11", "-shared", "-fPIC", "-fvisibility=hidden", "-xc++"]
        run("c++", *options, source, "-o", self.folder / "Out/GameAssembly.so")

    def assert_all_pass(self, output, sources):
        """Each test that the sources declare must pass, or else be known to need Unity."""
        declared = [
            f"{file.stem}.{name}"
            for file in (PACKAGE / "Tests" / sources).glob("*.cs")
            for name in re.findall(r"Test\]\s+public \w+ (\w+)", file.read_text())
        ]
        self.assertTrue(declared)
        expected = {name: "left out" if name in NEED_UNITY else "passed" for name in declared}
        self.assertEqual(
            dict(re.findall(r"^(\w+Tests\.\w+): (.*)", output, re.MULTILINE)), expected, output
        )

    def test_edit_mode_tests_pass_and_leave_the_usage_file_alone(self):
        self.project.configure("<Usage>usage.txt</Usage>")
        self.project.install_compiler_doubles()
        self.assert_all_pass(
            self.project.open_editor(run_step("ZMeta.Unity.Editor.Tests")), "Editor"
        )
        self.assertFalse((self.folder / "usage.txt").exists())

    def test_play_mode_tests_pass_and_use_only_what_the_linker_keeps(self):
        stripped = self.folder / "Library/Bee/artifacts/LinuxPlayerBuildProgram/ManagedStripped"
        shutil.copytree(self.project.managed, stripped)
        mcs(stripped / ENGINE.name, [TESTS / "doubles/UnityEngine.cs"], defines=["STRIPPED"])
        self.project.open_editor("options IncludeTestAssemblies", BUILD)
        self.compile_game(PACKAGE / "Plugins/IL2CPP/zmeta_guard.cpp")
        output = self.project.run_player(
            self.project.managed, run_step("ZMeta.Unity.Tests"), ASSETS
        )
        self.assert_all_pass(output, "Runtime")

        # What the scripts use of the class library, the tests' C# or RequiredMembers.xml names too.
        usage = (self.folder / "usage.txt").read_text()
        used = set(
            re.findall(r"^(?:type|member)\tUnityEngine[^\t]*\t([^\t\n]*)", usage, re.MULTILINE)
        )
        linker = ElementTree.parse(self.folder / "Temp/UsedByLua.xml")
        kept = {node.get("fullname").replace("/", "+") for node in linker.iter("type")}
        self.assertIn("UnityEngine.Vector3", used)
        self.assertEqual(used - kept, set())

    def test_a_player_without_a_stamp_or_a_guard_fails_their_tests(self):
        self.project.open_editor("options IncludeTestAssemblies", BUILD)
        shutil.copyfile(SCRATCH / "Linux/ZLua.dll", self.project.managed / "ZLua.dll")
        self.compile_game(os.devnull)
        output = self.project.run_player(
            self.project.managed, run_step("ZMeta.Unity.Tests"), ASSETS
        )
        self.assertIn("Il2CppBuildTests.ThePlayerIsStamped: failed", output)
        self.assertIn("GameAssembly.so has no guard", output)

    def test_the_guards_test_compiles_for_the_other_systems(self):
        for system, library in (
            ("UNITY_STANDALONE_WIN", "GameAssembly.dll"),
            ("UNITY_STANDALONE_OSX", "GameAssembly.dylib"),
            ("UNITY_ANDROID", "libil2cpp.so"),
        ):
            tests = self.folder / "Tests.dll"
            mcs(
                tests,
                [PACKAGE / "Tests/Runtime/GuardTests.cs"],
                [ENGINE, NUNIT],
                [*DESKTOP, system],
            )
            self.assertIn(library.encode("utf-16-le"), tests.read_bytes())

    def test_an_ordinary_build_keeps_nothing_for_the_tests(self):
        self.assertNotIn("build failed", self.project.open_editor(BUILD))
        self.assertEqual([file.name for file in (self.folder / "Temp").glob("*.xml")], ["link.xml"])


if __name__ == "__main__":
    unittest.main()
