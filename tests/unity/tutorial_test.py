#!/usr/bin/env python3
"""Follows docs/tutorial.md step by step, with the files that it shows. Unity is a double."""

import os
import re
import shlex
import shutil
import unittest
from pathlib import Path

from unity_project import ENGINE, ZMETA, Project, assemble, compile_package, make_prefix, mcs, run

SCRATCH = Path(os.environ["TEST_TMPDIR"])
# Item N is the text of step N.
STEPS = re.split(r"^## ", Path("docs/tutorial.md").read_text("utf-8"), flags=re.MULTILINE)
FILE = re.compile(r"^`(\S+)`:\n\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ zmeta (.*?)\n(.*?)^```", re.MULTILINE | re.DOTALL)
SCRIPT = "Assets/Resources/Lua/patrol.lua.txt"
STREAMING_ASSETS = "Out/Game_Data/StreamingAssets"


class TutorialTest(unittest.TestCase):
    def setUp(self):
        package = SCRATCH / "package"
        assemble(make_prefix(SCRATCH / "prefix"), package)
        compile_package(package, SCRATCH / "Editor", "UNITY_EDITOR")
        compile_package(package, SCRATCH / "Linux", "UNITY_STANDALONE_LINUX", "ENABLE_MONO")
        self.project = Project(SCRATCH / "My Game", package, SCRATCH)
        self.folder = self.project.folder
        shutil.rmtree(self.folder / "Assets")  # The tutorial does without the sample.

    def write_files_of(self, step):
        files = FILE.findall(STEPS[step])
        self.assertTrue(files, f"step {step} shows no file")
        for name, text in files:
            self.project.write(name, text)
        for output in (self.project.scripts, self.project.managed):
            sources = self.folder.glob("Assets/*.cs")
            mcs(output / "Assembly-CSharp.dll", sources, [ENGINE, output / "ZLua.dll"])

    def assert_console(self, output, step, *lines):
        self.assertEqual(output, "".join(f"log: {line}\n" for line in lines))
        self.assertIn(f"`{lines[-1]}`", STEPS[step])

    def test_every_step(self):
        self.write_files_of(2)
        self.write_files_of(3)
        # A frame takes half a second, so the cube moves by 1, and turns in frames 3 and 9.
        self.assert_console(self.project.open_editor("play 9"), 3, "Cube is on patrol")

        self.write_files_of(4)
        output = self.project.open_editor("play 9")
        self.assert_console(output, 4, "Cube is on patrol", "Score: 10", "Score: 20")

        right = (self.folder / SCRIPT).read_text("utf-8")
        self.project.write(SCRIPT, right.replace("Score.Points", "Score.Pionts"))
        arguments, findings = COMMAND.search(STEPS[5]).groups()
        output = run(ZMETA, *shlex.split(arguments), cwd=self.folder, check=False)
        self.assertCountEqual(output.splitlines(), findings.splitlines())
        self.project.write(SCRIPT, right)

        self.project.open_editor(f"build StandaloneLinux64 IL2CPP Low Out/Game {STREAMING_ASSETS}")
        kept = (self.folder / "Temp/link.xml").read_text("utf-8")
        for member in ("Add", "get_Points", "get_name", "get_position", "set_position"):
            self.assertRegex(kept, rf"<method .*\b{member}\b")
        output = self.project.run_player(self.project.managed, "", STREAMING_ASSETS)
        self.assert_console(output, 3, "Cube is on patrol")


if __name__ == "__main__":
    unittest.main()
