#!/usr/bin/env python3
"""Runs a program for host_test.bzl:  run_on_host.py PROGRAM [SCRIPT...]

A process can hold one managed runtime, so the program runs once for each build that is given.
The report has a group for each build, from which tools/internal/count_tests.py makes its table.

ZMETA_TEST_PORT may name a folder with which the tests run as on another machine:
  programs/  Files built for that machine, each at the path of the one that it replaces, such as
             tests/conformance/driver. The builder is not among them, since plans suit any machine.
  emulator   A program of this machine, which is given one of those programs and its arguments.
  skips      Optional. Each line has a test's label, a space, and why it cannot run there.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

PROGRAM, *SCRIPTS = sys.argv[1:]


def add_case(group, name, outcome=None, message=""):
    case = ElementTree.SubElement(group, "testcase", name=name)
    if outcome:
        ElementTree.SubElement(case, outcome, message=message)


def skip_all(group, reason):
    print(f"Skipped, because {reason}")
    for name in SCRIPTS or [PROGRAM]:
        add_case(group, name, "skipped", reason)


def enter_port(port):
    """Changes to a copy of the test's files, in which the port's stand for this machine's."""
    programs, emulator = port / "programs", port / "emulator"
    if not programs.is_dir() or not emulator.is_file():
        sys.exit(f"ZMETA_TEST_PORT names {port}, which must hold `programs` and `emulator`")
    os.chdir(shutil.copytree(".", Path(os.environ["TEST_TMPDIR"], "ported"), symlinks=True))
    for file in programs.rglob("*"):
        own = file.relative_to(programs)
        if not own.is_file():
            continue
        own.unlink()
        if own.suffix == ".so":
            own.symlink_to(file)
        else:
            own.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, (emulator, file)))} "$@"\n')
            own.chmod(0o755)


def reason_to_skip(port):
    skips = port / "skips"
    lines = skips.read_text(encoding="utf-8").splitlines() if skips.exists() else []
    return dict(line.split(" ", 1) for line in lines).get(os.environ["TEST_TARGET"])


def missing_assemblies(build):
    if os.environ["ZMETA_TEST_HOST"] != "il2cpp":
        return []
    names = [Path(path).name for path in os.environ["ZMETA_TEST_ASSEMBLIES"].split()]
    return [name for name in names if not (build / "Managed" / name).exists()]


def holds(file, text):
    return file.exists() and text in file.read_bytes()


def quirks_of(build):
    """Tells the tests what a Player cannot do. zmeta is not asked, so its faults hide nothing."""
    quirks = {}
    # The text of an assertion, whose own code never frees the thread attributes that it asks for.
    if holds(build / "GameAssembly.so", b"PointerIsOnCurrentThreadStack("):
        quirks["ZMETA_TEST_HOST_LEAKS"] = "IL2CPP's Debug configuration leaks at each Span"
        quirks["ZMETA_TEST_HOST_ASSERTS"] = "1"
    # By default Unity 2021.3 has no code for a generic over value types that no C# uses.
    if not holds(build / "Data/Metadata/global-metadata.dat", b"__Il2CppFullySharedGenericType"):
        quirks["ZMETA_TEST_HOST_SHARES_NO_GENERICS"] = "1"
    return quirks


def run_on(build, group):
    """Returns whether all went well."""
    print(f"Build: {build}", flush=True)
    if not (build / "Managed" / "mscorlib.dll").is_file():
        print(f"{build} is not the folder of a build: it has no Managed/mscorlib.dll")
        add_case(group, PROGRAM, "failure")
        return False
    if missing := missing_assemblies(build):
        skip_all(group, f"the Player was not made from //tests/suite, and lacks {missing[0]}")
        return True

    scratch = Path(tempfile.mkdtemp(dir=os.environ["TEST_TMPDIR"]))
    report = scratch / "report.xml"
    environment = {
        **os.environ,
        **quirks_of(build),
        "TEST_TMPDIR": str(scratch),
        "XML_OUTPUT_FILE": str(report),
        "ZMETA_TEST_BUILD": str(build),
        "ZMETA_TEST_PLANS": str(scratch / "plans"),
    }
    commands = [["tests/conformance/host.sh", "plan", "-o", scratch / "plans"], sys.argv[1:]]
    status = 0
    for command in commands:
        status = status or subprocess.run(command, env=environment, check=False).returncode
    if report.exists():
        group.extend(ElementTree.parse(report).iter("testcase"))
    if status != 0:
        print(f"FAILED on {build}, with status {status}")
    # A program can crash before it writes its report, or after.
    if not report.exists() or (status != 0 and group.find("testcase/failure") is None):
        add_case(group, PROGRAM, "failure" if status != 0 else None, f"status {status}")
    return status == 0


def main():
    reason = None
    if port := os.environ.get("ZMETA_TEST_PORT"):
        enter_port(Path(port))
        reason = reason_to_skip(Path(port))
    variable = os.environ.get("ZMETA_TEST_BUILDS_VARIABLE")
    if variable is None and not reason:
        os.execv(PROGRAM, sys.argv[1:])
    report = ElementTree.Element("testsuites")
    builds = [] if reason else [build for build in os.environ.get(variable, "").split(":") if build]
    if not builds:
        reason = reason or f"{variable} names no build"
        skip_all(ElementTree.SubElement(report, "testsuite"), reason)
    outcomes = [
        run_on(Path(build), ElementTree.SubElement(report, "testsuite", build=build))
        for build in builds
    ]
    ElementTree.ElementTree(report).write(os.environ["XML_OUTPUT_FILE"], encoding="utf-8")
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
