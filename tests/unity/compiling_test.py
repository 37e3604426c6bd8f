#!/usr/bin/env python3
"""How the package compiles for Android and WebGL. Unity and its compilers are doubles.

real_compilers_test.py takes the same steps with real compilers.
"""

import json
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from unity_project import TESTS, Project, assemble, compile_package, make_prefix

SCRATCH = Path(os.environ["TEST_TMPDIR"])
PACKAGE = SCRATCH / "package"
ANDROID = "build Android IL2CPP Low unityLibrary unityLibrary/src/main/assets"
WEB = "build WebGL IL2CPP Low Web Web/StreamingAssets"


def setUpModule():
    assemble(make_prefix(SCRATCH / "prefix"), PACKAGE)
    compile_package(PACKAGE, SCRATCH / "Editor", "UNITY_EDITOR")
    compile_package(PACKAGE, SCRATCH / "Unity 6", "UNITY_EDITOR", "UNITY_2023_3_OR_NEWER")
    compile_package(PACKAGE, SCRATCH / "Linux", "UNITY_STANDALONE_LINUX")


class CompilingTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH), "Zoë's $game #1")
        self.project = Project(self.folder, PACKAGE, SCRATCH)
        self.project.install_compiler_doubles()
        self.state = self.project.compiler_state

    def build(self, *steps):
        """Gives the output, and leaves this build's calls of the compiler in self.calls."""
        for file in self.state.iterdir():
            file.unlink()
        (self.state / "calls").touch()
        output = self.project.open_editor(*steps)
        self.calls = [json.loads(line) for line in (self.state / "calls").read_text().splitlines()]
        return output

    def assert_builds(self, *steps, calls):
        self.assertNotIn("build failed", self.build(*steps))
        self.assertEqual(len(self.calls), calls)

    def assert_left_nothing(self):
        self.assertEqual(list(self.folder.glob("Library/ZMeta/Compiled/*")), [])
        self.assertEqual(self.project.progress()[-1], "cleared")
        for file in self.state.glob("*.pid"):
            status = Path("/proc", file.stem, "stat")
            self.assertTrue(not status.exists() or status.read_text().split()[2] == "Z")


class CacheTest(CompilingTest):
    def test_compiles_again_only_for_other_sources_compilers_or_flags(self):
        self.assert_builds(WEB, calls=3)
        self.assertIn("Compiling zmeta for WebGL", self.project.progress()[0])
        time = self.project.web_archive.stat().st_mtime_ns
        self.assert_builds(WEB, calls=0)
        self.assertEqual(self.project.web_archive.stat().st_mtime_ns // 1000, time // 1000)
        self.assert_builds("web threads", WEB, calls=3)
        self.assert_builds(WEB, calls=0)
        self.assertNotIn("-pthread", self.project.web_archive.read_text())
        self.project.environment["DOUBLE_COMPILER_VERSION"] = "2"
        self.assert_builds(WEB, calls=3)
        self.project.write_sources({"include/lua.h": "edited"})
        self.assert_builds(WEB, calls=3)

    def test_only_a_development_build_for_android_compiles_the_tools(self):
        self.project.write_sources({"development/tools.cpp": "tools\n"})
        for options, calls in (("None", 3), ("Development", 4), ("None", 0)):
            self.assert_builds(f"options {options}", ANDROID, calls=calls)
            library = self.folder / "unityLibrary/src/main/jniLibs/arm64-v8a/libzmeta.so"
            self.assertEqual("tools" in library.read_text(), options == "Development")

    @unittest.skipIf(len(os.sched_getaffinity(0)) < 2, "needs two processors")
    def test_files_compile_side_by_side(self):
        self.project.write_sources({"libzmeta/a.cpp": "MEET", "libzmeta/b.cpp": "MEET"})
        self.assert_builds(WEB, calls=3)

    def test_a_failure_shows_the_message_stops_the_build_and_is_not_kept(self):
        for build, source, message in (
            (WEB, "#error", "compiler for WebGL ended with 1:.*libzmeta/a.cpp:1:2: error: déjà vu"),
            (ANDROID, "UNDEFINED", "linker for Android arm64-v8a ended with 1:\nerror: undefined"),
        ):
            with self.subTest(source):
                self.project.write_sources({"libzmeta/a.cpp": source})
                self.assertRegex(self.build(build), "(?s)build failed: zmeta: the " + message)
                self.assert_left_nothing()

    def test_cancel_ends_the_compiler_and_the_build(self):
        self.project.write_sources({"libzmeta/a.cpp": "HANG, in the longest file"})
        self.project.environment["DOUBLE_CANCELS_AT"] = str(self.state / "hanging")
        self.assertEqual(
            self.build(WEB), "build failed: zmeta: compiling for WebGL was cancelled\n"
        )
        self.assert_left_nothing()

    def test_what_is_missing_is_named(self):
        (self.project.package / "Sources~/flags.rsp").unlink()
        self.assertRegex(self.build(WEB), "build failed: .*flags.rsp does not exist.*incomplete")
        shutil.rmtree(self.project.modules)
        self.assertRegex(self.build(WEB), "build failed: .*emcc.py does not exist.*Unity Hub")
        self.assertRegex(self.build(ANDROID), r"build failed: .*/NDK has no clang\+\+.*Unity Hub")


class AndroidTest(CompilingTest):
    def libraries(self):
        files = self.folder.glob("unityLibrary/src/main/jniLibs/*/libzmeta.so")
        return {file.parent.name: file.read_text().split()[1] for file in files}

    def test_each_architecture_of_the_player_gets_its_library(self):
        self.assert_builds("abis arm64-v8a armeabi-v7a x86_64", ANDROID, calls=9)
        arm = {"armeabi-v7a": "--target=armv7a-linux-androideabi22"}
        others = {
            "arm64-v8a": "--target=aarch64-linux-android22",
            "x86_64": "--target=x86_64-linux-android22",
        }
        self.assertEqual(self.libraries(), arm | others)
        needed = {"-static-libstdc++", "-Wl,-z,max-page-size=16384", "-s"}
        self.assertLess(needed, set(self.calls[-1]["arguments"]))
        self.assert_builds("abis armeabi-v7a", ANDROID.replace("IL2CPP", "Mono2x"), calls=0)
        self.assertEqual(self.libraries(), arm)

    def test_an_unknown_architecture_fails_before_anything_is_compiled(self):
        self.assertIn("Android's x86 is not supported", self.build("abis arm64-v8a x86", ANDROID))
        self.assertEqual(self.calls, [])
        self.assertRegex(self.build("abis", ANDROID), "build failed: .*jniLibs has a libunity.so")

    def test_takes_the_ndk_that_the_preferences_name(self):
        name = "UnityEditor.Android.Extensions.dll"
        shutil.copyfile(TESTS / name, self.project.scripts / name)
        ndk = self.folder / "My NDK é"
        (self.project.modules / "Android/NDK").rename(ndk)
        self.project.environment["DOUBLE_NDK"] = str(ndk)
        self.assert_builds(ANDROID, calls=3)
        self.assertTrue(all(Path(call["program"]).is_relative_to(ndk) for call in self.calls))


class WebTest(CompilingTest):
    def assert_flags(self, settings, flags):
        self.assert_builds(f"web {settings}".strip(), WEB, calls=3)
        given = self.project.web_archive.read_text().split("\n")[0]
        self.assertEqual(given, f"@flags.rsp -fno-PIC {flags}")
        shutil.rmtree(self.folder / "Library/ZMeta/Compiled")

    def test_the_objects_match_the_players_exceptions_and_threads(self):
        wasm = "-fwasm-exceptions -sSUPPORT_LONGJMP=wasm"
        self.assert_flags("threads", "-fexceptions -pthread")
        self.assertEqual(self.calls[0]["config"], str(self.project.emscripten / ".emscripten"))
        shutil.copytree(SCRATCH / "Unity 6", self.project.scripts, dirs_exist_ok=True)
        self.assert_flags("", "-fexceptions")
        self.assert_flags("wasm2023", wasm)
        self.assert_flags("threads", wasm + " -pthread")

    def test_prefers_unitys_own_python(self):
        python = self.project.emscripten / "python/bin/python3"
        python.parent.mkdir(parents=True)
        python.write_text("#!/bin/sh\necho 'a stand-in for Python' && false")
        python.chmod(0o755)
        self.assertIn("ended with 1:\na stand-in for Python", self.build(WEB))

    def test_a_player_without_exceptions_is_refused(self):
        output = self.build("web no-exceptions", WEB)
        self.assertRegex(output, "^build failed: .*Enable Exceptions to Explicitly Thrown")
        self.assertEqual(self.calls, [])

    def test_the_archive_leaves_the_assets_whether_the_build_succeeds_or_fails(self):
        assets = set(self.folder.glob("Assets/*"))
        self.assert_builds(WEB, calls=3)
        self.assertEqual(set(self.folder.glob("Assets/*")), assets)
        self.project.configure("<Rules>gone.xml</Rules>")
        self.assertIn("build failed", self.build(WEB, "update"))
        self.assertEqual(set(self.folder.glob("Assets/*")), assets)


if __name__ == "__main__":
    unittest.main()
