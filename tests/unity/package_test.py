#!/usr/bin/env python3
"""The package as files: its .meta files, assemble.sh and what it keeps from the linker."""

import json
import os
import re
import shutil
import tempfile
import unittest
from fnmatch import fnmatchcase
from pathlib import Path
from xml.etree import ElementTree

from unity_project import ROOT, TESTS, assemble, make_prefix, run, write_metas

SOURCE = ROOT / "runtime/unity/package"


def guids(package):
    return {
        meta.relative_to(package): re.search(r"^guid: ([0-9a-f]{32})$", meta.read_text(), re.M)[1]
        for meta in package.rglob("*.meta")
    }


class PackageTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(" é", dir=os.environ["TEST_TMPDIR"]))
        self.prefix = make_prefix(self.folder / "prefix")
        self.out = self.folder / "out"

    def assert_has_metas(self, package):
        assets = {
            path.relative_to(package)
            for path in package.rglob("*")
            if path.suffix != ".meta"
            and not re.match(r"\.|(Tools|Sources)~|Samples~(/[^/]*)?$", str(path.relative_to(package)))
        }
        found = guids(package)
        self.assertEqual({meta.with_suffix("") for meta in found}, assets,
                         "Run runtime/unity/write_metas.py runtime/unity/package")
        self.assertEqual(len(set(found.values())), len(found))

    def test_every_source_has_a_meta_file(self):
        self.assert_has_metas(SOURCE)

    def test_every_assembly_of_the_package_has_the_same_guids(self):
        assemble(self.prefix, self.out)
        assemble(self.prefix, self.folder / "again")
        self.assert_has_metas(self.out)
        self.assertEqual(guids(self.out), guids(self.folder / "again"))
        self.assertLess(guids(SOURCE).items(), guids(self.out).items())
        for sample in json.loads((self.out / "package.json").read_text())["samples"]:
            self.assertTrue((self.out / sample["path"]).is_dir())

    def test_each_plugin_is_enabled_for_its_platforms_alone(self):
        desktops = ["Standalone: Linux64", "Standalone: Win64", "Standalone: OSXUniversal"]
        plugins = {
            "Linux/libzmeta.so": ["Editor: Editor", desktops[0]],
            "Linux/Release/libzmeta.so": [desktops[0]],
            "Windows/zmeta.dll": ["Editor: Editor", desktops[1]],
            "macOS/libzmeta.dylib": ["Editor: Editor", desktops[2]],
            "iOS/libzmeta.a": ["iPhone: iOS"],
            "IL2CPP/zmeta_guard.cpp": [*desktops, "Android: Android"],
            "WebGL/zmeta_plans.jslib": ["WebGL: WebGL"],
            "WebGL/zmeta_plans.jspre": ["WebGL: WebGL"],
        }
        shutil.copytree(SOURCE, self.out)
        for name in ("Sources~/flags.rsp", *(f"Plugins/{plugin}" for plugin in plugins)):
            (self.out / name).parent.mkdir(exist_ok=True)
            (self.out / name).touch()
        write_metas(self.out)
        self.assert_has_metas(self.out)
        for name, platforms in plugins.items():
            meta = (self.out / f"Plugins/{name}.meta").read_text()
            self.assertEqual(re.findall(r"(\w+: \w+)\n +second:\n +enabled: 1", meta), platforms)

    def test_git_takes_every_file_whatever_the_user_ignores(self):
        assemble(self.prefix, self.out)
        (self.folder / ".gitignore").write_text("*~\n*.so\n*.rsp\n")
        run("git", "init", self.folder)
        self.assertEqual(run("git", "ls-files", "--others", "--ignored", "--exclude-standard", cwd=self.out), "")

    def test_bad_arguments_write_nothing(self):
        for extra, message in ((f"iOS={self.prefix}", "no libzmeta.a"), ("PS5=x", "PS5=x: expected")):
            self.assertIn(message, assemble(self.prefix, self.out, extra, check=False))
        self.assertFalse(self.out.exists())
        self.assertIn("not an empty folder", assemble(self.prefix, self.prefix, check=False))


def required_types(file):
    linker = ElementTree.parse(SOURCE / "Editor" / file)
    return {node.get("fullname"): node for node in linker.find("assembly[@fullname='mscorlib']")}


def name_of(member):
    return member.get("name") or member.get("signature").split("(")[0].split()[-1]


def keeps(types, name, member=None):
    node = types.get(name)
    return node is not None and (
        member is None
        or node.get("preserve") in ("all", "fields")
        or member in [name_of(child) for child in node]
    )


class RequiredMembersTest(unittest.TestCase):
    def setUp(self):
        self.types = required_types("RequiredMembers.xml")
        self.mono_types = required_types("RequiredMonoMembers.xml")

    def assert_kept(self, references, *lists):
        self.assertTrue(references)
        lacking = [each for each in references if not any(keeps(types, *each) for types in lists)]
        self.assertEqual(lacking, [])

    def calls_in(self, source):
        calls = re.findall(r'[{(]"(System[\w.]*)",\s+"(\w+)",\s+"(\w+)"', (ROOT / source).read_text())
        return [(f"{namespace}.{name}", method) for namespace, name, method in calls]

    def test_covers_the_methods_that_the_runtime_calls_by_name(self):
        for source in ("runtime/host/reflection.cc", "runtime/binding/core_calls.cc"):
            self.assert_kept(self.calls_in(source), self.types)
        for source in ("calls.cc", "metadata.cc", "mono_host.cc"):
            self.assert_kept(self.calls_in("runtime/host/mono/" + source), self.types, self.mono_types)

    def test_covers_what_the_mono_hosts_own_assemblies_refer_to(self):
        for name in ("ZMeta.Emitter.dll", "ZMeta.Trampolines.dll"):
            lines = run("mono", TESTS / "ListReferences.exe", ROOT / "runtime/host/mono" / name).split()
            self.assert_kept([line.split("::") for line in lines], self.mono_types)

    def test_covers_zlua_but_for_its_attributes_and_the_signature_loader(self):
        linker = ElementTree.parse(SOURCE / "Editor/RequiredMembers.xml")
        patterns = [node.get("fullname") for node in linker.find("assembly[@fullname='ZLua']")]
        listing = run("ikdasm", ROOT / "runtime/managed/ZLua.dll")
        left = [name for name in re.findall(r"^\.class .* (\S+?)\s*$", listing, re.M)
                if not any(fnmatchcase(name, pattern) for pattern in patterns)]
        self.assertEqual([name for name in left if not name.endswith(("Attribute", "Flag"))],
                         ["XLua.SignatureLoader"])

    def test_names_only_what_the_class_library_has(self):
        for types in (self.types, self.mono_types):
            methods = run("mono", TESTS / "ListMethods.exe", *types).split()
            wanted = {f"{name}::{name_of(child)}" for name, node in types.items() for child in node}
            self.assertEqual(wanted - set(methods), set())


if __name__ == "__main__":
    unittest.main()
