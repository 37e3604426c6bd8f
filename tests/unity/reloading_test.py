#!/usr/bin/env python3
"""Saves scripts in Play mode, with the real builder, libzmeta and ZLua. Unity is a double."""

import os
import tempfile
import time
import unittest
from pathlib import Path

from unity_project import ROOT, Project, assemble, compile_package, make_prefix

SCRATCH = Path(os.environ["TEST_TMPDIR"])
PACKAGE = SCRATCH / "package"
SPINNER = "Assets/Resources/Lua/spinner.lua"
AGAIN = (
    "  Its top level ran again. Put what must run once in `if not select(3, ...)`, "
    "or switch <ReloadOnSave> off.\n"
)
RESET = "  these fields have lost their values to the file's: "


def setUpModule():
    assemble(make_prefix(SCRATCH / "prefix"), PACKAGE)
    compile_package(PACKAGE, SCRATCH / "Editor", "UNITY_EDITOR")
    (SCRATCH / "Linux").mkdir()


def counter(step):
    function = f"function() n = n + {step} return n .. ' é' end"
    return f"\ufefflocal n = 0\r\nreturn {{ next = {function} }}\r\n"


class ReloadingTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH), "Zoë's $game #1")
        self.project = Project(self.folder, PACKAGE, SCRATCH)
        self.editor = None

    def tearDown(self):
        self.editor.communicate()

    def take(self, *steps):
        self.editor = self.editor or self.project.start_editor()
        output = ""
        for step in steps:
            print(step, file=self.editor.stdin, flush=True)
            while (line := self.editor.stdout.readline()) != "done\n":
                self.assertTrue(line, f"the Editor has ended:\n{output}")
                output += line
        return output

    def update(self, seconds=60.0):
        """Gives the first output of an update, or nothing after that long."""
        end = time.monotonic() + seconds
        while not (output := self.take("update")) and time.monotonic() < end:
            time.sleep(0.02)
        return output

    def play(self, *steps):
        path = "lua package.path = 'Lua/?.lua;Lua/?/init.lua;Lua/?.lua.txt;../Shared/?.lua.bytes'"
        return self.take("playing true", "update", path, *steps)

    def test_a_delegate_follows_the_imported_asset(self):
        before = self.take("playing true", "update", "play 0", "lua print(require('spinner'))")
        source = (self.folder / SPINNER).read_text()
        self.project.write(
            SPINNER,
            source.replace("= 90", "= 7").replace("transform:Rotate(0,", "print(transform.name,"),
        )
        self.assertEqual(self.update(), f"log: zmeta: {SPINNER} was reloaded as 'spinner'\n{AGAIN}")
        self.assertEqual(self.take("frame"), "log: Cube\t3.5\t0\n")
        self.assertIn(self.take("lua print(require('spinner'))"), before)

    def test_each_state_and_each_way_of_saving(self):
        file = self.folder / "Lua/shop/counter.lua.txt"
        self.project.write(file, counter(1))
        use = "print(require('shop.counter').next())"
        both = (f"lua {use}", f"xlua package.path = 'Lua/?.lua.txt' {use}")
        self.assertEqual(self.play(*both), "log: 1 é\n" * 2)
        reloaded = f"log: zmeta: Lua/shop/counter.lua.txt was reloaded as 'shop.counter'\n{AGAIN}"
        reloaded *= 2
        self.take("lua utf8 = { len = utf8.len }")

        file.rename(file.with_name("counter.lua.txt~"))
        self.assertEqual(self.update(0.6), "")
        self.project.write("Lua/shop/new.tmp", counter(10))
        file.with_name("new.tmp").rename(file)
        self.assertEqual(self.update(), reloaded)
        self.assertEqual(self.take(*both), "log: 11 é\n" * 2)

        file.write_text("")
        self.assertEqual(self.update(1), "")
        self.project.write(file, counter(100))
        self.assertEqual(self.update(), reloaded)
        self.assertEqual(self.take(*both), "log: 111 é\n" * 2)

        for source, cause in (
            (counter("+"), "unexpected symbol"),
            ("error('half done')", "half done"),
        ):
            self.project.write(file, source)
            self.assertRegex(
                self.update(), rf"(?s)^error: zmeta: Lua/\S+ was not reloaded: .*{cause}"
            )
        self.assertEqual(self.take(*both), "log: 211 é\n" * 2)

    def test_finds_the_module_of_a_file(self):
        for name in (
            "Lua/util.lua",
            "Lua/ui/util.lua",
            "Lua/net/init.lua",
            "Lua/unused.lua",
            "Lua/ui/math.lua",
        ):
            self.project.write(name, f"return {{ name = '{name}', size = 1 }}")
        self.project.write("../Shared/rules.lua.bytes", "return {}")
        self.project.configure("<Scripts>Lua</Scripts><Scripts>../Shared</Scripts>")
        self.play("lua require('util') require('net') require('rules')")
        for name in ("Lua/unused.lua", "Lua/ui/math.lua", "Lua/ui/util.lua"):
            self.project.write(name, "return { size = 2 }")
        self.assertEqual(
            self.update(),
            "warning: zmeta: Lua/ui/util.lua was not reloaded, "
            "since the loader gives other code for 'util'\n",
        )
        self.project.write("Lua/net/init.lua", "return { size = 3 }")
        self.assertEqual(
            self.update(),
            f"log: zmeta: Lua/net/init.lua was reloaded as 'net'\n{AGAIN}{RESET}name, size\n",
        )
        self.project.write("../Shared/rules.lua.bytes", "return { size = 4 }")
        self.assertRegex(
            self.update(), r"^log: zmeta: /.*/Shared/rules.lua.bytes was reloaded as 'rules'\n.*\n$"
        )
        sizes = "lua print(require('util').size, require('net').size, require('rules').size)"
        self.assertEqual(self.take(sizes), "log: 1\t3\t4\n")

    def test_only_in_play_mode_and_unless_switched_off(self):
        self.project.write("Lua/counter.lua", counter(1))
        self.play("lua require('counter')", "playing false", "update")
        self.project.write("Lua/counter.lua", counter(10))
        self.assertEqual(self.update(1), "")
        self.project.configure("<ReloadOnSave>false</ReloadOnSave>")
        self.play()
        self.project.write("Lua/counter.lua", counter(100))
        self.assertEqual(self.update(1), "")
        self.assertEqual(self.take("lua print(require('counter').next())"), "log: 1 é\n")

    def test_the_release_library_says_that_it_cannot(self):
        self.project.environment["LD_LIBRARY_PATH"] = str(ROOT / "runtime/api/release")
        output = self.take("lua print(pcall(require('zmeta').reload, 'spinner'))")
        self.assertRegex(output, "^log: false\t.*reloading is not in this release build")


if __name__ == "__main__":
    unittest.main()
