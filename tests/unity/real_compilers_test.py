#!/usr/bin/env python3
"""The package's steps that compile, with real compilers: see tests/portability/package_steps.

Emscripten is Debian's, in the folders where Unity keeps its own. The NDK and Xcode are stand-ins,
and Unity is a double, so these tests link and start what Unity would.
"""

import functools
import http.server
import os
import re
import shutil
import tempfile
import threading
import time
import unittest
import zlib
from pathlib import Path

from unity_project import ROOT, TESTS, Project, assemble, compile_package, make_prefix, run

SCRATCH = Path(os.environ["TEST_TMPDIR"])
PACKAGE = SCRATCH / "package"
SOURCES = ROOT / "tools/ports/zmeta-sources"
EMSCRIPTEN = Path("/usr/share/emscripten")
ANDROID = "build Android IL2CPP Low unityLibrary unityLibrary/src/main/assets"
WEB = "build WebGL IL2CPP Low Web Web/StreamingAssets"
# For each ABI: readelf's name for it, and Debian's.
MACHINES = {
    "arm64-v8a": ("AArch64", "aarch64-linux-gnu"),
    "armeabi-v7a": ("ARM", "arm-linux-gnueabi"),
    "x86_64": ("Advanced Micro Devices X86-64", None),
}

# Like libzmeta, these recover from both a longjmp and an exception.
SMALL_SOURCES = {
    "jump.cpp": """#include <csetjmp>
        __attribute__((visibility("default"))) void Jump(std::jmp_buf to) { std::longjmp(to, 1); }
        bool Lands() { std::jmp_buf here; if (setjmp(here)) return true; Jump(here); return false; }
        """,
    "throw.cpp": """#include <stdexcept>
        bool Lands();
        extern "C" __attribute__((visibility("default"))) const char* zmeta_recover() {
          try { if (Lands()) throw std::runtime_error("thrown"); }
          catch (const std::exception&) { return "recovered"; }
          return "lost";
        }""",
}
RECOVER_IN_LUA = """#include "lua.hpp"
    extern "C" const char* zmeta_recover() {
      lua_State* lua = luaL_newstate();
      luaL_openlibs(lua);
      luaL_dostring(lua, "return select(2, pcall(error, 'recovered'))");
      return lua_tostring(lua, -1);
    }"""
PRINT_RECOVERY = """#include <cstdio>
    extern "C" const char* zmeta_recover();
    int main() { std::puts(zmeta_recover()); }"""
# As Unity's loader starts its framework. Node's fetch cannot read the .wasm file itself.
LOADER = """require("./player.js")({
    streamingAssetsUrl: process.argv[1],
    wasmBinary: require("fs").readFileSync("player.wasm"),
    preRun: [],
  })"""


def setUpModule():
    assemble(make_prefix(SCRATCH / "prefix"), PACKAGE, f"Sources={SOURCES}")
    compile_package(PACKAGE, SCRATCH / "Editor", "UNITY_EDITOR", "UNITY_2023_3_OR_NEWER")
    compile_package(PACKAGE, SCRATCH / "Unity 2022", "UNITY_EDITOR")
    compile_package(PACKAGE, SCRATCH / "Linux", "UNITY_STANDALONE_LINUX")


class CompilersTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH), "Zoë's $game #1 游戏")
        self.project = Project(self.folder, PACKAGE, SCRATCH)
        self.project.ndk_clang.parent.mkdir(parents=True)
        shutil.copy(TESTS / "doubles/ndk_clang.sh", self.project.ndk_clang)
        self.project.emscripten.mkdir(parents=True)
        (self.project.emscripten / "emscripten").symlink_to(EMSCRIPTEN)
        shutil.copy(EMSCRIPTEN / ".emscripten", self.project.emscripten)
        self.include = ["-I", self.project.package / "Sources~/include"]

    def use_sources(self, files):
        shutil.rmtree(self.project.package / "Sources~/libzmeta")
        self.project.write_sources({f"libzmeta/{name}": text for name, text in files.items()})

    def build(self, *steps):
        self.assertNotIn("build failed", self.project.open_editor(*steps))

    def write(self, name, text):
        self.project.write(name, text)
        return name

    def assert_reports_a_compile_error(self, build):
        self.use_sources({"wrong.cpp": "int number = déjà_vu;"})
        self.assertRegex(
            self.project.open_editor(build),
            "(?s)build failed: zmeta: the compiler for .*libzmeta/wrong.cpp:1:14: error: .*déjà_vu",
        )


class AndroidTest(CompilersTest):
    def check_library(self, abi, *more_sources):
        """Runs the library, and gives its exports."""
        machine, triple = MACHINES[abi]
        library = self.folder / "unityLibrary/src/main/jniLibs" / abi / "libzmeta.so"
        elf = run("llvm-readelf", "--file-header", "--sections", "--segments", "--dynamic", library)
        self.assertRegex(elf, rf"Machine: +{machine}\n")
        self.assertEqual(set(re.findall(r"^ +LOAD .* (\w+)$", elf, re.M)), {"0x4000"})
        self.assertIn("soname: [libzmeta.so]", elf)
        self.assertNotRegex(elf, r"\.symtab|NEEDED.*c\+\+")
        if triple:
            sources = [self.write("main.cc", PRINT_RECOVERY), *more_sources]
            options = [f"--target={triple}", "-fuse-ld=lld", *self.include]
            run("clang++", *options, *sources, library, "-o", "player", cwd=self.folder)
            qemu = [f"qemu-{triple.split('-')[0]}", "-L", f"/usr/{triple}"]
            search = ["-E", "LD_LIBRARY_PATH=."]
            output = run(*qemu, *search, self.folder / "player", cwd=library.parent)
            self.assertEqual(output, "recovered\n")
        return run("llvm-nm", "--dynamic", "--defined-only", "--just-symbol-name", library).split()

    def test_small_sources_for_every_architecture(self):
        self.use_sources(SMALL_SOURCES)
        self.build("abis " + " ".join(MACHINES), ANDROID)
        for abi in MACHINES:
            with self.subTest(abi):
                self.assertEqual(self.check_library(abi), ["zmeta_recover"])

    def test_a_compile_error(self):
        self.assert_reports_a_compile_error(ANDROID)

    def test_the_real_sources(self):
        self.build(ANDROID)
        exports = self.check_library("arm64-v8a", self.write("lua.cc", RECOVER_IN_LUA))
        self.assertIn("zmeta_open", exports)
        self.assertEqual([name for name in exports if not name.startswith(("zmeta_", "lua"))], [])


class SlowServer(http.server.SimpleHTTPRequestHandler):
    """A Player that did not wait for the answer would be running before it came."""

    def do_GET(self):
        time.sleep(0.3)
        self.server.cache_controls.append(self.headers["Cache-Control"])
        if not self.path.startswith("/hangs-up/"):
            super().do_GET()

    def log_message(self, *_):
        pass


class WebTest(CompilersTest):
    JS_EXCEPTIONS = ["-sDISABLE_EXCEPTION_CATCHING=0"]
    WASM_EXCEPTIONS = ["-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm"]

    def setUp(self):
        super().setUp()
        handler = functools.partial(SlowServer, directory=self.folder / "Web")
        self.server = http.server.HTTPServer(("127.0.0.1", 0), handler)
        self.server.cache_controls = []
        threading.Thread(target=self.server.serve_forever).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def link(self, *options):
        plugins = self.project.package / "Plugins/WebGL"
        run(
            "em++",
            TESTS / "doubles/web_player.cc",
            self.project.web_archive,
            *options,
            *["--pre-js", plugins / "zmeta_plans.jspre"],
            *["--js-library", plugins / "zmeta_plans.jslib"],
            "-sEXPORTED_RUNTIME_METHODS=addRunDependency,removeRunDependency",
            *["-sMODULARIZE", "-sEXPORT_NAME=unityFramework", "-std=c++17", "-o", "player.js"],
            cwd=self.folder,
        )

    def play(self, path="StreamingAssets"):
        return run("node", "--eval", LOADER, f"{self.url}/{path}", cwd=self.folder)

    def assert_plays(self):
        plans = (self.folder / "Web/StreamingAssets/zmeta-plans.resource").read_bytes()
        self.assertEqual(self.play(), f"{zlib.adler32(plans):08x}\nrecovered\n")

    def test_javascript_exceptions_and_the_download_of_the_plans(self):
        self.use_sources(SMALL_SOURCES)
        self.build(WEB)
        self.link(*self.JS_EXCEPTIONS)
        self.assert_plays()
        self.assertEqual(self.server.cache_controls, ["max-age=0"])
        for path, cause in (("gone", "HTTP status 404"), ("hangs-up", "fetch failed")):
            url = f"{self.url}/{path}/zmeta-plans.resource"
            self.assertEqual(self.play(path), f"failed: {url}: {cause}\n")

    def test_webassembly_exceptions(self):
        self.use_sources(SMALL_SOURCES)
        self.build("web wasm2023", WEB)
        self.link(*self.WASM_EXCEPTIONS)
        self.assert_plays()

    def test_threads(self):
        # Unity 6 joins threads with WebAssembly's exceptions. With Debian's Emscripten no such
        # program can catch, since only its library takes __wasm_lpad_context to be thread-local.
        shutil.copytree(SCRATCH / "Unity 2022", self.project.scripts, dirs_exist_ok=True)
        self.use_sources(SMALL_SOURCES)
        self.build("web threads", WEB)
        self.link(*self.JS_EXCEPTIONS, "-pthread")
        self.assert_plays()

    def test_a_compile_error(self):
        self.assert_reports_a_compile_error(WEB)

    def test_the_real_sources(self):
        self.build(WEB)
        self.assertIn(" T zmeta_open\n", run("llvm-nm", self.project.web_archive))
        self.link(*self.JS_EXCEPTIONS, *self.include, self.write("lua.cc", RECOVER_IN_LUA))
        self.assert_plays()


class ModulesTest(CompilersTest):
    """To save minutes, libzmeta is Lua alone here."""

    CHECKED = "POSIX: it's $5, déjà\n"

    def setUp(self):
        super().setUp()
        self.lua = SOURCES / "libzmeta/lua.cpp"
        self.use_sources({"lua.cpp": self.lua.read_text()})
        self.project.write_sources({"flags.rsp": "-isystem include -fPIC -w"})
        self.zig = Path(os.environ["ZIG"]).resolve()
        self.project.add_tally(f"<Zig>{self.zig}</Zig>")
        self.plugins = self.folder / "Assets/Plugins/ZMetaModules"
        self.check = self.folder / "Native é/tally/check.lua"
        self.main = TESTS / "tally/run_lua.cc"

    def build_twice(self, *steps):
        self.assertIn("Build again", self.project.open_editor(*steps))
        self.build(*steps)

    def test_android(self):
        self.build_twice("abis arm64-v8a armeabi-v7a", ANDROID)
        for abi in ("arm64-v8a", "armeabi-v7a"):
            triple = MACHINES[abi][1]
            folder = self.folder / "unityLibrary/src/main/jniLibs" / abi
            options = [f"--target={triple}", "-fuse-ld=lld", *self.include]
            run("clang++", *options, self.main, *folder.glob("libzmeta*"), "-o", folder / "player")
            qemu = [f"qemu-{triple.split('-')[0]}", "-L", f"/usr/{triple}"]
            output = run(*qemu, "-E", "LD_LIBRARY_PATH=.", "./player", self.check, cwd=folder)
            self.assertEqual(output, self.CHECKED)

    def test_the_web_with_each_kind_of_exceptions(self):
        self.build_twice(WEB)
        for step, options in (
            ("web", WebTest.JS_EXCEPTIONS),
            ("web wasm2023", WebTest.WASM_EXCEPTIONS),
        ):
            self.build(step, WEB)
            archives = [self.project.web_archive, "Temp/linked-modules.a"]
            link = [*self.include, *options, "-sNODERAWFS", "-sASSERTIONS=0", "-o", "player.js"]
            run("em++", self.main, *archives, *link, cwd=self.folder)
            output = run(
                "node", "--no-experimental-fetch", "player.js", self.check, cwd=self.folder
            )
            self.assertEqual(output, self.CHECKED)

    def make_lua(self, target, output, *options):
        output.parent.mkdir(parents=True, exist_ok=True)
        compiler = [self.zig, "c++", "-target", target, "-O2", "-s", "-w", *self.include]
        run(*compiler, "-shared", self.lua, *options, "-o", output)
        return output

    def test_the_desktops(self):
        shipped = self.project.package / "Plugins"
        self.make_lua("x86_64-windows-gnu", shipped / "Windows/zmeta.dll")
        name = "-Wl,-install_name,@rpath/libzmeta.dylib"
        halves = [
            self.make_lua(f"{cpu}-macos.11.0", self.folder / cpu, name)
            for cpu in ("x86_64", "aarch64")
        ]
        (shipped / "macOS").mkdir()
        lipo = Path(run("llvm-config", "--bindir").strip(), "llvm-lipo")
        run(lipo, "-create", *halves, "-output", shipped / "macOS/libzmeta.dylib")
        self.assertEqual(self.project.open_editor("menu Tools/zmeta/Compile Native Modules"), "")

        linux = [self.plugins / "Linux/libzmeta_modules.so", shipped / "Linux/libzmeta.so"]
        run("clang++", *self.include, self.main, *linux, "-o", self.folder / "player")
        output = run(self.folder / "player", self.check, env={"LD_LIBRARY_PATH": linux[1].parent})
        self.assertEqual(output, self.CHECKED)
        windows = run(
            "llvm-readobj",
            "--coff-imports",
            "--coff-exports",
            self.plugins / "Windows/zmeta_modules.dll",
        )
        names = set(re.findall(r"Name: (\S+)", windows))
        self.assertLess({"zmeta.dll", "WS2_32.dll", "zmeta_modules", "luaopen_words"}, names)
        macos = self.plugins / "macOS/libzmeta_modules.dylib"
        self.assertEqual(run(lipo, "-archs", macos).split(), ["x86_64", "arm64"])
        symbols = run("llvm-nm", "--arch=all", "-m", macos)
        self.assertEqual(symbols.count("external _lua_pushinteger (from libzmeta)"), 2)
        self.assertEqual(symbols.count(") external _zmeta_modules"), 2)

    def test_ios(self):
        shutil.copy(TESTS / "doubles/xcrun.sh", self.folder / "xcrun")
        self.project.environment["PATH"] = f"{self.folder}:{os.environ['PATH']}"
        self.project.environment["DOUBLE_ZIG_FOLDER"] = str(self.zig.parent)
        for name in ("libzmeta.a", "libzmeta.a.meta"):
            self.project.write(self.project.package / "Plugins/iOS" / name, "")
        self.build_twice("build iOS IL2CPP Low Xcode Xcode/Data/Raw")
        symbols = run("llvm-nm", self.plugins / "iOS/libzmeta_modules.a")
        for symbol in ("T _zmeta_modules", "T _luaopen_words", "U _lua_pushinteger"):
            self.assertIn(symbol, symbols)


if __name__ == "__main__":
    unittest.main()
