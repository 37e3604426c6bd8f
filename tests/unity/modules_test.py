#!/usr/bin/env python3
"""Native modules on Linux, with a real compiler. Unity is a double, and Clang stands in for Zig.

real_compilers_test.py has the other platforms.
"""

import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from unity_project import (
    EDITOR,
    ENGINE,
    ROOT,
    TESTS,
    ZMETA,
    Project,
    assemble,
    compile_package,
    make_prefix,
    mcs,
    run,
)

SCRATCH = Path(os.environ["TEST_TMPDIR"])
PACKAGE = SCRATCH / "package"
SOURCES = ROOT / "tools/ports/zmeta-sources"
LINUX = "build StandaloneLinux64 Mono2x Disabled Game/Game.x86_64 Game/Game_Data/StreamingAssets"
WEB = "build WebGL IL2CPP Low Web Web/StreamingAssets"
ANDROID = "build Android IL2CPP Low unityLibrary unityLibrary/src/main/assets"
CHECK = "dofile 'Native é/tally/check.lua'"
CHECKED = "log: POSIX: it's $5, déjà\n"


def setUpModule():
    assemble(make_prefix(SCRATCH / "prefix"), PACKAGE, f"Sources={SOURCES}")
    compile_package(PACKAGE, SCRATCH / "Editor", "UNITY_EDITOR")
    compile_package(PACKAGE, SCRATCH / "Linux", "UNITY_STANDALONE_LINUX")


class ModulesTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH), "Zoë's $game #1")
        self.project = Project(self.folder, PACKAGE, SCRATCH)
        self.zig = Path(shutil.copy(TESTS / "doubles/zig.sh", self.folder / "zig"))
        self.project.add_tally("<Zig>zig</Zig>")
        self.plugins = self.folder / "Assets/Plugins/ZMetaModules"
        self.library = self.plugins / "Linux/libzmeta_modules.so"
        # Unity finds each plug-in in its own folder.
        folders = (self.project.package / "Plugins/Linux", self.library.parent)
        self.project.environment["LD_LIBRARY_PATH"] = ":".join(map(str, folders))

    def compile_plugin_scripts(self, output, *defines):
        mcs(
            output / "Assembly-CSharp-firstpass.dll",
            [*self.plugins.glob("*.cs"), TESTS / "tally/BuildInInit.cs"],
            [ENGINE, *([EDITOR] if defines else []), output / "ZLua.dll"],
            defines,
        )

    def test_both_dialects_require_them_in_the_editor_and_in_a_player(self):
        self.assertEqual(self.project.open_editor("idle"), "")
        self.assertEqual(
            Path(f"{self.library}.meta").read_text().splitlines()[:2],
            ["Editor True", "Editor OS Linux"],
        )
        self.assertIn("[libzmeta.so]", run("readelf", "--dynamic", self.library))
        self.compile_plugin_scripts(self.project.scripts, "UNITY_EDITOR")
        xlua = "CSharp['Assembly-CSharp-firstpass'].XLuaGame.Run"
        output = self.project.open_editor(
            f"lua print({CHECK})",
            "reload",
            f"lua print({xlua} [[return {CHECK}]])",
            f"lua print({xlua} [[return require('builtin').add(4, 5)]])",
        )
        self.assertEqual(output, CHECKED * 2 + "log: 9\n")

        self.zig.unlink()
        self.compile_plugin_scripts(self.project.managed)
        self.assertNotIn("build failed", self.project.open_editor(LINUX))
        output = self.project.run_player(
            self.project.managed, f"print({CHECK})", "Game/Game_Data/StreamingAssets"
        )
        self.assertIn(CHECKED, output)

    def test_a_colleague_needs_a_compiler_only_after_a_change(self):
        self.assertRegex(
            self.project.open_editor(LINUX), "^build failed: .*ZMetaModules.cs.*Build again"
        )
        self.zig.unlink()
        folder = self.project.folder = self.folder.rename(self.folder.with_name("Another checkout"))
        self.project.scripts = folder / "Library/ScriptAssemblies"
        shutil.rmtree(folder / "Library/ZMeta")
        header = folder / "Native é/tally/include/tally.h"
        header.write_bytes(header.read_bytes().replace(b"\n", b"\r\n"))
        self.assertNotIn("build failed", self.project.open_editor(LINUX))
        header.write_text(header.read_text() + "/* An edit. */")
        self.assertRegex(
            self.project.open_editor(LINUX),
            "^build failed: .*compiled for Linux, but .*zig cannot be run. Install Zig",
        )

    def test_a_change_leaves_the_loaded_file_alone_and_a_failure_keeps_it(self):
        self.project.open_editor(LINUX)
        old = self.library.read_bytes()
        source = self.folder / "Native é/tally/other/tally.c"
        with self.library.open("rb") as loaded:
            source.write_text(source.read_text().replace("POSIX", "Changed"))
            self.assertRegex(self.project.open_editor(LINUX), "^warning: .*restart the Editor")
            self.assertEqual(loaded.read(), old)
        source.write_text("int wrong = déjà;")
        self.assertRegex(
            self.project.open_editor("idle"), "(?s)^error: .*tally.c:1:13: error: .*déjà"
        )
        self.assertIn(b"Changed", self.library.read_bytes())
        self.project.configure("")
        self.assertIn("so delete Assets/Plugins/ZMetaModules", self.project.open_editor(LINUX))

    def test_android_and_the_web_get_theirs_during_a_build(self):
        self.project.install_compiler_doubles()
        shutil.copytree(SOURCES / "include", self.project.package / "Sources~/include")
        self.project.add_tally('<NativeModule name="phone" only="Android iOS"/>')
        assets = set(self.folder.glob("Assets/*"))
        self.assertEqual(self.project.open_editor(WEB, WEB, ANDROID).count("build failed"), 1)
        self.assertEqual(set(self.folder.glob("Assets/*")), assets | {self.plugins.parent})
        self.assertNotIn("luaopen_phone", (self.folder / "Temp/linked-modules.a").read_text())
        android = self.folder / "unityLibrary/src/main/jniLibs/arm64-v8a/libzmeta_modules.so"
        self.assertIn('{"phone", luaopen_phone}', android.read_text())
        self.project.configure("")
        shutil.rmtree(self.plugins)
        self.assertNotIn("build failed", self.project.open_editor(ANDROID))
        self.assertFalse(android.exists())

    def test_mistakes_are_named(self):
        self.project.write("Assets/c/a.c", "")
        self.project.write("Old/a.c", "")
        self.project.write("Old/lua.h", "")
        module = '<NativeModule name="m" folder="{}">{}</NativeModule>'.format
        for settings, message in (
            ("<NativeModule/>", "needs a name"),
            ("<NativeModule name='a\"b'/>", "needs a name"),
            ('<NativeModule name="m" open="f();"/>', "not the name of a C function"),
            ('<NativeModule name="m" only="Win"/>', "names Win, which is not one of Windows,"),
            ('<NativeModule name="m"/>' * 2, "m is given twice"),
            ('<NativeModule name="m"><Source>a.c</Source></NativeModule>', "needs a folder"),
            (module("Old", "a.c"), "should hold only elements"),
            (module("Old", "<File>a.c</File>"), "<File> is not one of Source,"),
            (module("Old", '<Source for="iOS">a.c</Source>'), "<Source> has the attribute for"),
            (module("Gone", "<Source>a.c</Source>"), "m names the folder Gone, which does not"),
            (module(".", "<Source>Old/a.c</Source>"), "which holds the whole project"),
            (module("Old", "<Source>b*.c</Source>"), r"m names b\*.c, which matches no"),
            (module("Old", "<Source>a.c</Source>"), "m would be compiled against another Lua"),
            (module("Old", "<Source>../Assets/c/a.c</Source>"), "would also compile as plug-ins"),
        ):
            with self.subTest(settings):
                self.project.configure(settings)
                output = self.project.open_editor("menu Tools/zmeta/Compile Native Modules")
                self.assertRegex(output, "^exception: zmeta: .*ZMeta.xml:2: .*" + message)


class OutsideUnityTest(unittest.TestCase):
    def test_the_manuals_compiler_line_serves_mono_and_the_player(self):
        folder = Path(tempfile.mkdtemp(dir=SCRATCH))
        prefix = make_prefix(folder / "a prefix")
        shutil.copytree(SOURCES / "include", prefix / "include")
        (folder / "lpeg").mkdir()
        (folder / "lpeg/stand_in.c").write_text("""#include <lauxlib.h>
            int luaopen_lpeg(lua_State* L) {
              lua_pushinteger(L, luaL_optint(L, 9, 7));
              return 1;
            }""")
        line = re.search(r"^    (cc (?:.*\\\n)*.*)", (ROOT / "docs/native.md").read_text(), re.M)[1]
        run("bash", "-c", line, cwd=folder, env={**os.environ, "PREFIX": str(prefix)})
        shutil.copy(ROOT / "runtime/managed/ZLua.dll", folder)
        shutil.copy(prefix / "lib/libzmeta.so", folder)
        (folder / "main.lua").write_text("print((require 'lpeg'))")
        (folder / "Game.cs").write_text("""using static ZLua.LuaAppDomain;
            class Game { static void Main() {
              PlanDirectory = "plans";
              Initialize(null);
              DoString("dofile 'main.lua'");
            } }""")
        mcs(folder / "Game.exe", [folder / "Game.cs"], [folder / "ZLua.dll"])
        run(ZMETA, "build", "Game.exe", "-o", "plans", cwd=folder)
        self.assertEqual(run("mono", "Game.exe", cwd=folder), "7\n")
        player = ROOT / "runtime/player/zmeta-player"
        self.assertEqual(run(player, "--plans", "plans", "main.lua", cwd=folder), "7\n")


if __name__ == "__main__":
    unittest.main()
