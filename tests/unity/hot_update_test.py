#!/usr/bin/env python3
"""Assemblies that a Player loads at run time. Unity and HybridCLR are doubles; Mono loads them."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from unity_project import (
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
TARGET = "StandaloneLinux64"
ASSETS = "Out/Game_Data/StreamingAssets"
COMPILED = f"HybridCLRData/HotUpdateDlls/{TARGET}/Quests.dll"
QUESTS = "local Quests = CSharp.Quests.Quests "
MAKE_PACK = "menu Tools/zmeta/Make Hot-Update Pack"


def setUpModule():
    assemble(make_prefix(SCRATCH / "prefix"), PACKAGE)
    compile_package(PACKAGE, SCRATCH / "Editor", "UNITY_EDITOR")
    compile_package(PACKAGE, SCRATCH / "Linux", "ENABLE_IL2CPP")
    for name in ("Editor", "Linux"):
        mcs(SCRATCH / name / "Shop.dll", [TESTS / "Shop.cs"])


class HotUpdateTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH), "Zoë's $game #1")
        self.project = Project(self.folder, PACKAGE, SCRATCH)

    def use_hybridclr(self, *settings):
        shutil.copyfile(
            TESTS / "HybridCLR.Editor.dll", self.project.scripts / "HybridCLR.Editor.dll"
        )
        self.project.write("hybridclr-double.txt", "\n".join(settings))

    def compile_quests(self, path, *defines):
        dll = self.folder / "Quests.dll"
        mcs(dll, [TESTS / "Quests.cs"], [SCRATCH / "Linux/Shop.dll"], defines)
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        dll.rename(self.folder / path)

    def strip(self):
        folder = self.folder / "Library/Bee/artifacts/LinuxPlayerBuildProgram/ManagedStripped"
        shutil.copytree(self.project.managed, folder)
        mcs(folder / "Shop.dll", [TESTS / "Shop.cs"], defines=["STRIPPED"])

    def build(self):
        return self.project.open_editor(f"build {TARGET} IL2CPP Low Out/Game.x86_64 {ASSETS}")

    def download(self, path, name):
        (self.folder / "Downloads").mkdir(exist_ok=True)
        shutil.copyfile(self.folder / path, self.folder / "Downloads" / name)

    def play(self, code, **options):
        return self.project.run_player(self.project.managed, code, ASSETS, **options)

    def shipped_members(self, name):
        return run(
            ZMETA, "inspect", self.folder / ASSETS / f"zmeta-plans.resource/{name}.zmeta", name
        )

    def test_hybridclrs_assemblies_are_planned_but_not_linked_stripped_or_stamped(self):
        self.use_hybridclr("assembly Quests")
        self.compile_quests(COMPILED)
        self.project.write("main.lua", QUESTS + "Quests.Order() CSharp.Shop.Shop.Deliver(1)")
        self.project.configure("<Scripts>main.lua</Scripts>")
        self.strip()
        self.assertNotIn("build failed", self.build())
        self.assertNotIn("stripped", self.shipped_members("Quests"))
        self.assertIn("stripped", self.shipped_members("Shop"))
        linker = ElementTree.parse(self.folder / "Temp/link.xml")
        self.assertIsNone(linker.find("assembly[@fullname='Quests']"))
        self.assertEqual(linker.find("assembly[@fullname='Shop']").get("ignoreIfMissing"), "1")
        self.assertTrue(self.project.is_stamped_with(self.project.managed))
        self.download(COMPILED, "Quests.dll")
        self.assertIn("log: false\n", self.play(QUESTS + "print(Quests.Order().IsCompleted)"))

    def test_a_new_pack_needs_only_the_kept_player_and_the_new_assembly(self):
        self.use_hybridclr("assembly Quests")
        self.compile_quests(COMPILED)
        self.strip()
        self.build()
        pack = f"ZMetaData/Packs/{TARGET}.zpak"
        self.assertRegex(
            self.project.open_editor(MAKE_PACK),
            f"^exception: zmeta: ZMetaData/Shipped/{TARGET}/Assemblies does not exist",
        )
        (self.folder / "ZMetaData/LastBuild").rename(self.folder / "ZMetaData/Shipped")
        for name in ("Library/ZMeta", "Library/Bee"):
            shutil.rmtree(self.folder / name)
        self.assertRegex(self.project.open_editor(MAKE_PACK), f"log: zmeta: wrote .*{pack}\n$")
        self.assertTrue(
            (self.folder / pack).read_bytes()
            == (self.folder / ASSETS / "zmeta-plans.resource").read_bytes()
        )

        self.compile_quests(COMPILED, "EDITED")
        self.project.open_editor(MAKE_PACK)
        self.download(COMPILED, "Quests.dll")
        code = QUESTS + "print(Quests.Newest()) print(select(2, pcall(CSharp.Shop.Shop.Refund)))"
        self.assertIn("made for another build of Quests", self.play(code, check=False))
        self.download(pack, "plans.zpak")
        self.assertRegex(self.play(code), "log: slay the dragon\nlog: .*Refund.* was stripped")

    def test_hybridclrs_external_folders_come_before_its_output(self):
        self.use_hybridclr("assembly Quests", "external Mods é")
        self.compile_quests(COMPILED)
        self.compile_quests("Mods é/Quests.dll")
        self.compile_quests(f"Mods é/{TARGET}/Quests.dll.bytes", "EDITED")
        self.build()
        self.assertIn("Newest", self.shipped_members("Quests"))

    def test_nothing_changes_while_hybridclr_is_off(self):
        self.use_hybridclr("off", "assembly Shop")
        self.assertNotIn("build failed", self.build())
        self.assertTrue(self.project.is_stamped_with(self.project.managed))
        self.assertFalse((self.folder / "ZMetaData").exists())
        self.assertIn("there is no pack to make", self.project.open_editor(MAKE_PACK))

    def test_the_settings_name_others_for_the_player_and_the_editor(self):
        self.compile_quests(f"Mods & more/{TARGET}/Quests.dll.bytes")
        self.project.write(f"Mods & more/{TARGET}/Quests.dll.bytes.meta", "not an assembly")
        self.project.configure("<HotUpdate>Mods &amp; more/{target}</HotUpdate>", "utf-8-sig")
        self.build()
        self.assertIn("Order", self.shipped_members("Quests"))
        self.project.configure(
            "<HotUpdate>Mods &amp; more/{target}/Quests.dll.bytes</HotUpdate>"
            "<HotUpdate>not compiled yet</HotUpdate>"
        )
        self.assertEqual(self.project.open_editor(), "")
        self.assertTrue((self.folder / "Library/ZMeta/Editor/Plans/Quests.zmeta").is_file())

    def test_a_folder_may_have_any_letter_case_and_the_attribute_files_of_macos(self):
        self.project.configure("<HotUpdate>Mods</HotUpdate>")
        self.project.write("Mods/._Quests.dll", "attributes")
        for name in ("Mods/Quests.DLL", "Mods/Quests.Dll.BYTES"):
            with self.subTest(name):
                self.compile_quests(name)
                self.assertNotIn("build failed", self.build())
                self.assertIn("Order", self.shipped_members("Quests"))
                (self.folder / name).unlink()

    def test_a_bad_setting_fails_the_build(self):
        self.project.write("notes.txt", "not an assembly")
        self.project.write("Broken.dll", "not an assembly")
        self.compile_quests("Quests-2.dll")
        for path, message in (
            ("gone", "ZMeta.xml: <HotUpdate> names gone, which is neither"),
            ("notes.txt", "ZMeta.xml: <HotUpdate> names notes.txt, which is neither"),
            ("Broken.dll", "Broken.dll is not a .NET assembly"),
            ("Quests-2.dll", "Quests-2.dll holds the assembly Quests, so name it Quests.dll"),
            ("Temp/Managed/Shop.dll", "Shop.dll is a hot-update assembly, but the Player has"),
        ):
            with self.subTest(path):
                self.project.configure(f"<HotUpdate>{path}</HotUpdate>")
                self.assertRegex(self.build(), "(?s)^build failed: zmeta: .*" + message)

    def test_what_hybridclr_cannot_give_fails_the_build(self):
        self.use_hybridclr("assembly Quests")
        self.assertRegex(
            self.build(), "^build failed: .*Quests.dll is not in HybridCLRData.*CompileDll"
        )
        (self.folder / "hybridclr-double.txt").unlink()
        self.assertRegex(self.build(), "^build failed: zmeta: HybridCLR cannot read .*FileNotFound")
        self.project.write(
            "Other.cs", "namespace HybridCLR.Editor { public class SettingsUtil {} }"
        )
        mcs(self.project.scripts / "HybridCLR.Editor.dll", [self.folder / "Other.cs"])
        self.assertIn("this version of HybridCLR has no SettingsUtil.Enable", self.build())


if __name__ == "__main__":
    unittest.main()
