#!/usr/bin/env python3
"""Runs the assembled package under Mono with the real builder, libzmeta and ZLua. Unity is a double."""

import os
import re
import shutil
import socket
import struct
import tempfile
import unittest
import zipfile
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

from unity_project import TESTS, ZMETA, Project, assemble, compile_package, make_prefix, mcs, run, write_metas

SCRATCH = Path(os.environ["TEST_TMPDIR"])
PACKAGE = SCRATCH / "package"
PACK = "zmeta-plans.resource"
SHOP = "local Shop = CSharp.Shop.Shop "
AWAIT = SHOP + "coroutine.wrap(function() print(zlua.await(Shop.Order())) end)() Shop.Deliver(3)"
LINUX = "Out/Game.x86_64 Out/Game_Data/StreamingAssets"
ANDROID = "Gradle/unityLibrary Gradle/unityLibrary/src/main/assets"
WEB = "Web Web/StreamingAssets"
DEFINES = {
    "Editor": ["UNITY_EDITOR", "UNITY_IOS"],  # The Editor has its target's define too.
    "Linux": ["UNITY_STANDALONE", "UNITY_STANDALONE_LINUX", "ENABLE_MONO"],
    "Windows": ["UNITY_STANDALONE", "UNITY_STANDALONE_WIN", "ENABLE_IL2CPP"],
    "macOS": ["UNITY_STANDALONE", "UNITY_STANDALONE_OSX", "ENABLE_IL2CPP"],
    "Android": ["UNITY_ANDROID", "ENABLE_IL2CPP"],
    "iOS": ["UNITY_IOS", "ENABLE_IL2CPP"],
    "WebGL": ["UNITY_WEBGL", "ENABLE_IL2CPP"],
}


def compile_shop(folder, *defines):
    mcs(folder / "Shop.dll", [TESTS / "Shop.cs"], defines=defines)


def setUpModule():
    assemble(make_prefix(SCRATCH / "prefix"), PACKAGE)
    for name, defines in DEFINES.items():
        compile_package(PACKAGE, SCRATCH / name, *defines)
    for name in ("Editor", "Linux"):
        compile_shop(SCRATCH / name, *DEFINES[name])


class ProjectTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH), "Zoë's $game #1")
        self.project = Project(self.folder, PACKAGE, SCRATCH)


class EditorTest(ProjectTest):
    def plan_times(self):
        plans = self.folder / "Library/ZMeta/Editor/Plans"
        return {plan.stem: plan.stat().st_mtime_ns for plan in plans.glob("*.zmeta")}

    def test_the_profilers_menu_logs_the_rows_and_writes_the_file(self):
        work = "lua for i = 1, 42 do CSharp.mscorlib['System.Math'].Max(i, 2) end"
        start, stop = (f"menu Tools/zmeta/{verb} Profiler" for verb in ("Start", "Stop"))
        self.assertIn("42 from Lua to C#", self.project.open_editor("lua x = 1", start, work, stop))
        self.assertIn("System.Math.Max", (self.folder / "Logs/zmeta.speedscope.json").read_text())

    def test_replans_only_what_was_compiled_and_forgets_what_was_deleted(self):
        self.assertEqual(self.project.open_editor(f"lua {SHOP} print(Shop.Cheat())"), "log: cheated\n")
        before = self.plan_times()
        compile_shop(self.project.scripts, "EDITED")
        self.assertEqual(self.project.open_editor(f"lua {SHOP} print(Shop.Sale())"), "log: half price\n")
        self.assertEqual([name for name, _ in self.plan_times().items() - before.items()], ["Shop"])
        (self.project.scripts / "Shop.dll").unlink()
        self.project.open_editor()
        self.assertEqual(before.keys() - self.plan_times().keys(), {"Shop"})

    def test_lua_ends_with_the_domain_and_around_play_mode(self):
        steps = []
        for event in ("reload", "ExitingEditMode", "EnteredPlayMode", "ExitingPlayMode", "EnteredEditMode"):
            steps += ["lua alive = true", event, "lua print(alive)"]
        self.assertEqual(self.project.open_editor(*steps).split()[1::2], ["nil", "nil", "true", "true", "nil"])

    def test_the_debuggers_switch_lasts_until_it_is_turned_off(self):
        switch = "menu Tools/zmeta/Lua Debugger"
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = taken.getsockname()[1]
            self.enterContext(mock.patch.dict(os.environ, ZMETA_DEBUG_PORT=str(port)))
            self.assertRegex(self.project.open_editor(switch), f"^checked: False\nerror: .*on port {port}.*ZMETA_DEBUG_PORT")
        # With 0, a script is told the port that is open, or else opens a new one.
        is_open = f"lua print(require('zmeta').start_debugger(0) == {port})"
        self.assertEqual(self.project.open_editor(is_open), "log: false\n")
        self.assertEqual(self.project.open_editor(switch), f"checked: False\nlog: zmeta: the Lua debugger listens at 127.0.0.1:{port}\n")
        self.assertEqual(self.project.open_editor(is_open, "reload", is_open), "log: true\nlog: true\n")
        self.assertEqual(self.project.open_editor(switch), "checked: True\n")
        self.assertEqual(self.project.open_editor(is_open), "log: false\n")

    def test_ticks_in_edit_mode(self):
        output = self.project.open_editor("update", f"lua {AWAIT}", "lua print('waiting')", "update")
        self.assertEqual(output, "log: waiting\nlog: 3\n")

    def test_settings_reach_the_builder(self):
        self.project.write("my rules.xml", """<ZLuaAlias version="1"><Assembly name="Shop">
            <Type fullName="Shop"><Method name="Cheat" alias="cheat"/></Type></Assembly></ZLuaAlias>""")
        self.project.configure(r'<Rules>my rules.xml</Rules><Exclude>a"b\c`1</Exclude>', "utf-16")
        output = self.project.open_editor(f"lua {SHOP} print(Shop.cheat())")
        self.assertRegex(output, r'^warning: .*a"b\\c`1.*\nlog: cheated\n$')

    def test_settings_as_windows_allows_them(self):
        self.project.write("ProjectSettings/zmeta.XML", r"<ZMeta><Usage>Assets\usage.txt</Usage></ZMeta>")
        self.project.open_editor(f"lua {SHOP} Shop.Refund()")
        self.assertIn("Refund()", (self.folder / "Assets/usage.txt").read_text())

    def test_runs_a_builder_that_lost_its_mode_and_leaves_the_package_alone(self):
        builder = self.project.package / "Tools~/Linux/zmeta"
        builder.chmod(0o444)
        for _ in range(2):
            self.assertEqual(self.project.open_editor(), "")
        self.assertIn("Shop", self.plan_times())
        self.assertEqual(builder.stat().st_mode & 0o777, 0o444)

    def test_failures_are_logged_with_their_cause(self):
        for settings, message in (
            ("<Script>Lua</Script>", r"ZMeta.xml:2: <Script> is not Scripts,"),
            ('<Scripts path="Lua"/>', r"ZMeta.xml:2: <Scripts> should hold text"),
            ("<Rules>", r"ZMeta.xml: .*Line 3"),
            ("<Rules>gone.xml</Rules>", r"the builder ended with \d:\n.*gone.xml"),
            ("<Builder>gone</Builder>", r"the builder .*/gone does not exist"),
        ):
            with self.subTest(settings):
                self.project.configure(settings)
                self.assertRegex(self.project.open_editor(), "^error: zmeta: .*" + message)


class PlayerTest(ProjectTest):
    def build(self, arguments):
        return self.project.open_editor("build " + arguments)

    def add_plugins(self, *names):
        for name in names:
            for variant in (name, name.replace("/", "/Release/")):
                self.project.write(self.project.package / "Plugins" / variant, "a stand-in")
        write_metas(self.project.package)

    def strip(self, artifacts):
        folder = self.folder / "Library/Bee/artifacts" / artifacts / "ManagedStripped"
        shutil.copytree(self.project.managed, folder, dirs_exist_ok=True)
        compile_shop(folder, "STRIPPED")

    def test_runs_the_sample_and_ticks_with_plans_of_its_own_assemblies(self):
        self.strip("LinuxPlayerBuildProgram")  # Left by an earlier build with IL2CPP.
        self.assertNotIn("failed", self.build(f"StandaloneLinux64 Mono2x Disabled {LINUX}"))
        shutil.rmtree(self.folder / "Library")
        code = AWAIT + " Shop.Refund() print((pcall(function() Shop.Cheat() end)))"
        output = self.project.run_player(self.project.managed, code, LINUX.split()[1])
        self.assertEqual(output, "log: Spinning Cube\nlog: false\nlog: 3\nrotated 0 45 0\n")

    def test_a_stripped_mono_player_runs_and_names_what_it_lacks(self):
        code = AWAIT + " print(select(2, pcall(Shop.Refund)))"
        managed = self.folder / "Out/Game_Data/Managed"
        self.add_plugins("macOS/libzmeta.dylib")
        # A macOS Player's plans cannot be replaced after the linker, so its stamp must serve.
        for target, absence in (("StandaloneLinux64", "was stripped from the Player"),
                                ("StandaloneOSX", "is in the plans but not in this Player")):
            with self.subTest(target):
                shutil.copytree(self.project.managed, managed, dirs_exist_ok=True)
                compile_shop(managed, "STRIPPED")
                self.assertNotRegex(self.build(f"{target} Mono2x Low {LINUX}"), "failed|do not record")
                self.assertTrue(self.project.is_stamped_with(self.project.managed))
                self.assertRegex(self.project.run_player(managed, code, LINUX.split()[1]),
                                 rf"log: .*Shop.Refund\(\) {absence}.*\nlog: 3\n")

    def test_only_a_development_build_gets_the_library_with_the_debugger(self):
        for options, library in (("None", "Release/libzmeta.so"), ("Development", "libzmeta.so")):
            self.project.open_editor(f"options {options}", f"build StandaloneLinux64 Mono2x Disabled {LINUX}")
            self.assertEqual((self.folder / "Temp/included.txt").read_text(),
                             f"Packages/com.zmeta.unity/Plugins/Linux/{library}")

    def test_only_a_mono_player_keeps_what_emits_code(self):
        for backend in ("Mono2x", "IL2CPP"):
            self.build(f"StandaloneLinux64 {backend} Low {LINUX}")
            self.assertEqual("Emit" in self.project.kept_members("System.Reflection.Emit.ILGenerator"),
                             backend == "Mono2x")

    def test_frees_cycles_when_a_scene_is_unloaded(self):
        self.assertNotIn("failed", self.build(f"StandaloneLinux64 Mono2x Disabled {LINUX}"))
        code = """local mscorlib = CSharp.mscorlib
            local Actions = zlua.make_generic_type(
              mscorlib["System.Collections.Generic.List`1"], mscorlib["System.Action"])
            for _ = 1, 10 do
              local self = setmetatable({ list = Actions() }, { __gc = function() print("freed") end })
              self.list:Add(function() return self end)
            end
            collectgarbage()"""
        self.assertNotIn("freed", self.project.run_player(self.project.managed, code, LINUX.split()[1]))
        self.project.environment["DOUBLE_UNLOADS_SCENE"] = "1"
        self.assertIn("freed", self.project.run_player(self.project.managed, code, LINUX.split()[1]))

    def test_android_maps_its_plans_from_the_apk(self):
        shutil.copytree(SCRATCH / "Android", self.project.managed, dirs_exist_ok=True)
        self.project.install_compiler_doubles()
        self.build("Android IL2CPP Low unityLibrary assets")
        with zipfile.ZipFile(self.folder / "game.apk", "w") as apk:
            # With the 30 bytes of its header and its name, the data is aligned to 4 bytes only.
            entry = zipfile.ZipInfo(f"assets/{PACK}")
            entry.extra = struct.pack("<HH7x", 0xD935, 7)
            apk.writestr(entry, (self.folder / "assets" / PACK).read_bytes())
        offset = 30 + len(entry.filename) + len(entry.extra)
        with open(self.folder / "game.apk", "rb") as apk:
            output = self.project.run_player(self.project.managed, "", apk.fileno(), offset,
                                             entry.file_size, pass_fds=[apk.fileno()])
        self.assertEqual(output, "log: Spinning Cube\nrotated 0 45 0\n")
        self.assertIn("noCompress must list '.resource'",
                      self.project.run_player(self.project.managed, "", check=False))

    def test_a_web_player_takes_the_plans_that_were_downloaded(self):
        shutil.copy(SCRATCH / "WebGL/ZMeta.Unity.dll", self.project.managed)
        self.project.install_compiler_doubles()
        self.build(f"WebGL IL2CPP Low {WEB}")
        # Mono finds what is imported from "__Internal" among the process's own symbols.
        self.project.environment["LD_PRELOAD"] = str(TESTS / "zmeta_plans_jslib.so")
        self.project.environment["DOUBLE_DOWNLOAD"] = f"Web/StreamingAssets/{PACK}"
        self.assertEqual(self.project.run_player(self.project.managed, ""),
                         "log: Spinning Cube\nrotated 0 45 0\n")
        self.project.write("failure", "é/plans: HTTP status 404")
        self.project.environment.update(DOUBLE_DOWNLOAD="failure", DOUBLE_DOWNLOAD_FAILS="1")
        self.assertIn("could not download its plans from é/plans: HTTP status 404. Publish",
                      self.project.run_player(self.project.managed, "", check=False))

    def test_an_ordinary_player_has_no_test_assembly(self):
        for name in DEFINES:
            self.assertEqual([file.name for file in (SCRATCH / name).glob("ZMeta*Tests*")], [], name)

    def test_only_ios_and_webgl_import_from_the_player_itself(self):
        for name in DEFINES:
            is_static = b"\0__Internal\0" in (SCRATCH / name / "ZLua.dll").read_bytes()
            self.assertEqual(is_static, name in ("iOS", "WebGL"), name)

    def test_the_shipped_plans_record_what_the_linker_removed(self):
        plan = self.folder / "Library/ZMeta/Player/Plans/Shop.zmeta"
        self.add_plugins("Windows/zmeta.dll", "iOS/libzmeta.a")
        self.project.install_compiler_doubles()
        for player, artifacts, paths in (
            ("StandaloneLinux64 IL2CPP", "LinuxPlayerBuildProgram", LINUX),
            ("StandaloneWindows64 IL2CPP", "WinPlayerBuildProgram", "A.b.exe A.b_Data/StreamingAssets"),
            ("iOS IL2CPP", "iOS", "Xcode Xcode/Data/Raw"),
            ("Android IL2CPP", "Android", ANDROID),
            ("Android Mono2x", "Android", ANDROID),
            ("WebGL IL2CPP", "WebGL", WEB),
        ):
            with self.subTest(player):
                self.strip(artifacts)
                self.assertNotRegex(self.build(f"{player} Low {paths}"), "failed|do not record")
                marked = [line for line in run(ZMETA, "inspect", plan, "Shop").splitlines()
                          if "stripped" in line]
                self.assertRegex("\n".join(marked), r"\A.*Refund.*\Z")
                shipped = (self.folder / paths.split()[1] / PACK).read_bytes()
                self.assertTrue(plan.read_bytes() in shipped)

    def test_a_split_android_build_has_its_plans_in_the_apk(self):
        self.project.install_compiler_doubles()
        self.strip("Android")
        for game, assets in (
            ("Small", "UnityDataAssetPack/src/main/assets"),
            ("Large", "UnityStreamingAssetsPack/src/main/assets"),
            ("Expanded", "../Obb/assets"),
        ):
            with self.subTest(game):
                output = self.build(f"Android IL2CPP Low {game}/unityLibrary {game}/{assets}")
                self.assertNotRegex(output, "failed|do not record")
                shipped = self.folder / game / "unityLibrary/src/main/assets" / PACK
                self.assertEqual(list((self.folder / game).rglob(PACK)), [shipped])
                plan = self.folder / "Library/ZMeta/Player/Plans/Shop.zmeta"
                self.assertTrue(plan.read_bytes() in shipped.read_bytes())

    def test_builds_without_the_linkers_output(self):
        output = self.build(f"StandaloneLinux64 IL2CPP Low {LINUX}")
        self.assertRegex(output, "warning: zmeta: .*ManagedStripped was not found")
        self.assertNotIn("build failed", output)
        linker = ElementTree.parse(self.folder / "Temp/link.xml")
        self.assertEqual(linker.find("*/type[@fullname='ZLua.*']").get("preserve"), "all")

    def test_the_linker_keeps_what_scripts_use(self):
        self.project.write("Lua scripts/main.lua", SHOP + """Shop.Refund()
            zlua.make_generic_type(CSharp.mscorlib["System.Collections.Generic.List`1"], zlua.types.int)""")
        self.project.configure("<Scripts>Lua scripts</Scripts>")
        self.assertIn("warning: may lack AOT code: System.Collections.Generic.List`1[System.Int32]",
                      self.build(f"StandaloneLinux64 IL2CPP Low {LINUX}"))
        linker = ElementTree.parse(self.folder / "Temp/link.xml")
        self.assertIsNotNone(linker.find("assembly[@fullname='ZLua']"))
        self.assertIsNotNone(linker.find("assembly[@fullname='Shop']/type[@fullname='Shop']"))

    def test_the_linker_keeps_what_the_editor_recorded(self):
        self.project.write("earlier.txt", "zmeta-usage 1\n")
        self.project.configure("<Usage>usage é.txt</Usage><Usage>earlier.txt</Usage>")
        self.project.open_editor(f"lua {SHOP} Shop.Refund()")
        self.project.open_editor(f"lua {SHOP} Shop.Cheat()")  # The Player lacks it.
        self.assertEqual((self.folder / "earlier.txt").read_text(), "zmeta-usage 1\n")
        self.assertNotIn("build failed", self.build(f"StandaloneLinux64 IL2CPP Low {LINUX}"))
        self.assertEqual(self.project.kept_members("Shop"), {"Refund"})

    def test_the_sample_keeps_every_member_that_its_script_uses(self):
        self.project.configure("<Usage>usage.txt</Usage>")
        self.project.open_editor("""lua local cube = CSharp["UnityEngine.CoreModule"]["UnityEngine.Transform"]()
            cube.name = "cube"
            dofile("Assets/Resources/Lua/spinner.lua").attach(cube)(1)""")
        used = re.findall(r"^member\t(.*)\t(.*)\t(?!\.ctor|set_name)(\w+)",
                          (self.folder / "usage.txt").read_text(), re.M)
        self.assertTrue(used)
        self.project.configure("")
        self.build(f"StandaloneLinux64 IL2CPP Low {LINUX}")
        for _, owner, method in used:
            self.assertIn(method, self.project.kept_members(owner))

    def test_a_player_without_its_library_fails_the_build(self):
        self.add_plugins("iOS/libzmeta.a")
        for name in ("libzmeta.a.meta", "libzmeta.a"):
            (self.project.package / "Plugins/iOS" / name).unlink()
            self.assertRegex(self.build(f"iOS IL2CPP Low {LINUX}"),
                             f"^build failed: zmeta: .*/Plugins/iOS/{name} does not exist.*incomplete")

    def test_il2cpp_is_stamped_with_all_that_is_compiled_in_at_every_build(self):
        zlua = self.project.managed / "ZLua.dll"
        unstamped = zlua.read_bytes()
        self.build(f"StandaloneLinux64 Mono2x Disabled {LINUX}")
        self.assertTrue(zlua.read_bytes() == unstamped)
        for defines in ([], ["EDITED"]):
            compile_shop(self.project.managed, *defines)
            self.assertFalse(self.project.is_stamped_with(self.project.managed))
            self.build(f"StandaloneLinux64 IL2CPP Low {LINUX}")
            self.assertTrue(self.project.is_stamped_with(self.project.managed))

    def test_the_stamp_covers_a_class_library_that_the_report_omits(self):
        editor, aot = self.folder / "Unity/editor", self.folder / "Unity/unityaot-linux"
        for folder in (editor, aot):
            folder.mkdir(parents=True)
        shutil.copy(self.project.managed / "mscorlib.dll", editor)
        self.project.environment["MONO_PATH"] = str(editor)
        (self.project.managed / "mscorlib.dll").rename(aot / "mscorlib.dll")
        mcs(aot / "Unreferenced.dll", [TESTS / "Shop.cs"])
        self.build(f"StandaloneLinux64 IL2CPP Low {LINUX}")
        self.assertTrue(self.project.is_stamped_with(self.project.managed, aot / "mscorlib.dll"))

    def test_a_player_that_cannot_be_stamped_fails_the_build(self):
        mcs(self.project.managed / "ZLua.dll", [TESTS / "Shop.cs"])
        self.assertRegex(self.build(f"StandaloneLinux64 IL2CPP Low {LINUX}"),
                         "build failed: zmeta: the builder ended with 1:\n.*Temp/Managed/ZLua.dll")
        (self.project.managed / "ZLua.dll").unlink()
        self.assertIn("build failed: zmeta: ZLua.dll is not among the Player's assemblies",
                      self.build(f"StandaloneLinux64 IL2CPP Low {LINUX}"))

    def test_a_patch_warns_that_the_apk_keeps_its_plans(self):
        self.project.install_compiler_doubles()
        output = self.project.open_editor("options PatchPackage", f"build Android IL2CPP Low {ANDROID}")
        self.assertIn("warning: zmeta: a patch replaces the Player's code, but not the plans", output)
        self.assertNotIn("build failed", output)

    def test_ios_needs_a_device_and_warns_of_a_system_that_is_too_old(self):
        self.add_plugins("iOS/libzmeta.a")
        build = "build iOS IL2CPP Low Xcode Xcode/Data/Raw"
        self.assertIn("build failed: zmeta: the package has no library for the iOS simulator",
                      self.project.open_editor("ios SimulatorSDK 13.0", build))
        output = self.project.open_editor("ios DeviceSDK 12.0", build, "ios DeviceSDK 13.0", build)
        self.assertEqual(re.findall(r"warning: zmeta: this Player will not start on iOS (\d+)", output), ["12"])
        self.assertNotIn("build failed", output)

    def test_windows_on_arm_is_refused(self):
        self.add_plugins("Windows/zmeta.dll")
        name = "UnityEditor.WindowsStandalone.Extensions.dll"
        shutil.copyfile(TESTS / name, self.project.scripts / name)
        player = "StandaloneWindows64 Mono2x Disabled A.exe A_Data/StreamingAssets"
        self.assertNotIn("build failed", self.build(player))
        self.project.environment["DOUBLE_WINDOWS_ON_ARM"] = "1"
        self.assertIn("build failed: zmeta: the package has no library for Windows on ARM", self.build(player))

    def test_only_mono_and_il2cpp_are_accepted(self):
        for target, backend in (("StandaloneLinux64", "CoreCLR"), ("Android", "CoreCLR"),
                                ("StandaloneLinux64", "WinRTDotNET"), ("StandaloneLinux64", "9")):
            self.assertIn(f"build failed: zmeta: the scripting backend {backend} is not supported",
                          self.build(f"{target} {backend} Disabled {LINUX}"))

    def test_a_player_that_could_not_work_fails_the_build(self):
        self.assertIn("build failed: zmeta: the package does not support PS5",
                      self.build(f"PS5 IL2CPP Low {LINUX}"))
        self.project.configure("<Rules>gone.xml</Rules>")
        self.assertRegex(self.build(f"StandaloneLinux64 IL2CPP Low {LINUX}"),
                         "(?s)build failed: zmeta: .*gone.xml")


if __name__ == "__main__":
    unittest.main()
