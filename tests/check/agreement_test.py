#!/usr/bin/env python3
"""Runs the conformance scripts, and gives the same scripts to the tools. The two must agree."""

import os
import re
import subprocess
import tempfile
import unittest
from fnmatch import fnmatchcase
from pathlib import Path
from xml.etree import ElementTree

SCRATCH = Path(os.environ["TEST_TMPDIR"])
REQUIRED_MEMBERS = Path("runtime/unity/package/Editor/RequiredMembers.xml")
COMPUTED = Path("tests/check/computed.txt")
DIALECTS = {"conformance": "zlua", "xlua": "xlua", "weaving": "xlua"}
ASSEMBLY_FOLDERS = ("tests/fixtures", "tests/xlua", "tests/weaving", "runtime/managed")
# Only Unity has the first one's assembly. The second computes every name that it uses.
LEFT_OUT = {"engine.lua", "layouts.lua"}
SCRIPTS = sorted(
    script
    for suite in DIALECTS
    for script in Path("tests", suite).glob("*/*.lua")
    if script.name not in LEFT_OUT
)

# `check` may report a line that expects an error or a nil, or that is marked as wrong on purpose.
EXPECTS_A_MISTAKE = re.compile(r"check\.(refused|fails)\(|check\.equal\(.*, nil\)|-- Wrong\.")


def suite_of(script):
    return script.parents[1]


def run(*command, statuses=(0,), **options):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    if result.returncode not in statuses:
        raise AssertionError(f"{command} ended with {result.returncode}:\n{result.stderr}")
    return result.stdout


def zmeta(command, script, *arguments, **options):
    plans = suite_of(script) / "plans"
    return run("builder/cli/zmeta", command, "--plans", plans, *arguments, **options)


def play(script):
    """Returns the usage file of a run, which must pass."""
    suite = suite_of(script)
    usage = Path(tempfile.mkdtemp(dir=SCRATCH), "usage.txt")
    run(
        "runtime/player/zmeta-player",
        *("--plans", suite / "plans", "--dialect", DIALECTS[suite.name]),
        *(word for folder in ASSEMBLY_FOLDERS for word in ("-r", folder)),
        *("--record-usage", usage, script),
        env={**os.environ, "LUA_PATH": "tests/conformance/?.lua"},
    )
    return usage


def read_link_xml(path):
    """All that it keeps, as (assembly, type, member). What is kept whole has a shorter tuple."""
    kept = set()
    for assembly in ElementTree.parse(path).getroot():
        if assembly.get("preserve") == "all":
            kept.add((assembly.get("fullname"),))
        for type in assembly:
            owner = (assembly.get("fullname"), type.get("fullname"))
            if type.get("preserve") == "all":
                kept.add(owner)
            kept |= {(*owner, member.get("signature") or member.get("name")) for member in type}
    return kept


def link_xml(script, *sources):
    output = SCRATCH / "link.xml"
    zmeta("link-xml", script, "-o", output, *sources)
    return read_link_xml(output)


def is_kept(member, kept):
    if member in kept:
        return True
    name = member[2].split("(")[0].split()[-1]
    if not kept.isdisjoint([(*member[:2], name), member[:2], member[:1]]):
        return True
    # The linker takes a `*` in a type's name for any text.
    whole_types = (each[1] for each in kept if len(each) == 2 and each[0] == member[0])
    return any("*" in pattern and fnmatchcase(member[1], pattern) for pattern in whole_types)


class AgreementTest(unittest.TestCase):
    def assert_none(self, lines, heading):
        if lines:
            self.fail("\n".join([heading + ":", *sorted(lines)]))

    def test_every_suite_is_found(self):
        self.assertEqual({suite_of(script).name for script in SCRIPTS}, DIALECTS.keys())

    def test_check_accepts_what_runs(self):
        false_alarms = []
        for script in SCRIPTS:
            lines = script.read_text("utf-8").split("\n")
            findings = zmeta("check", script, script, statuses=(0, 1))
            for finding in re.finditer(r".*\.lua:(\d+): .*", findings):
                if not EXPECTS_A_MISTAKE.search(lines[int(finding[1]) - 1]):
                    false_alarms.append(finding[0])
        self.assert_none(false_alarms, "check rejects these lines, which run")

    def test_link_xml_keeps_what_a_run_uses(self):
        dropped = []
        for script in SCRIPTS:
            usage = play(script)
            self.assertIn("\nmember\t", usage.read_text("utf-8"), f"{script} recorded nothing")
            used = link_xml(script, "--exact", "--usage", usage)
            kept = link_xml(script, script, "tests/conformance/check.lua")
            kept |= read_link_xml(REQUIRED_MEMBERS)
            name = script.relative_to("tests")
            dropped += [f"{name} {each[1]} {each[2]}" for each in used if not is_kept(each, kept)]
        listed = re.findall(r"^[^#\n].*", COMPUTED.read_text("utf-8"), re.MULTILINE)
        self.assert_none(set(dropped) - set(listed), "link-xml drops these")
        self.assert_none(
            set(listed) - set(dropped), f"link-xml keeps these; unlist them in {COMPUTED}"
        )


if __name__ == "__main__":
    unittest.main()
