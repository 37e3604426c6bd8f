#!/usr/bin/env python3
"""Gives a .meta file to each asset of a package that lacks one: write_metas.py PACKAGE_DIR

Unity ignores an asset without one in an installed package. A new GUID depends only on the path
within the package, so every assembly of the package has the same ones.
"""

import sys
import uuid
from pathlib import Path
from typing import NamedTuple


class Player(NamedTuple):
    """The names are those of Unity's PluginImporter."""

    group: str
    platform: str
    cpu: str = "AnyCPU"


LINUX = Player("Standalone", "Linux64", "x86_64")
WINDOWS = Player("Standalone", "Win64", "x86_64")
MACOS = Player("Standalone", "OSXUniversal")

# For each folder of Plugins: the Players that get its files, and the OS whose Editor loads them.
PLUGINS = {
    "Linux": ([LINUX], "Linux"),
    "Windows": ([WINDOWS], "Windows"),
    "macOS": ([MACOS], "OSX"),
    "iOS": ([Player("iPhone", "iOS")], None),
    "WebGL": ([Player("WebGL", "WebGL")], None),
    # The static libraries of iOS and the web hold this code already.
    "IL2CPP": ([LINUX, WINDOWS, MACOS, Player("Android", "Android")], None),
}


def platform_entry(group: str, platform: str, enabled: bool, **settings: str) -> list[str]:
    return [
        "  - first:",
        f"      {group}: {platform}",
        "    second:",
        f"      enabled: {int(enabled)}",
        "      settings:" if settings else "      settings: {}",
        *(f"        {key}: {value}" for key, value in settings.items()),
    ]


def plugin_importer(platform: str, subfolder: str = "") -> list[str]:
    players, editor_os = PLUGINS[platform]
    if subfolder == "Release":
        editor_os = None
    editor = {"CPU": players[0].cpu, "OS": editor_os} if editor_os else {}
    lines = ["PluginImporter:", "  serializedVersion: 2", "  platformData:"]
    lines += platform_entry("Any", "", False)
    lines += platform_entry(
        "Editor", "Editor", bool(editor_os), DefaultValueInitialized="true", **editor
    )
    for player in players:
        lines += platform_entry(player.group, player.platform, True, CPU=player.cpu)
    return lines


def write_metas(package: Path, folder: Path) -> None:
    for path in folder.iterdir():
        # Unity ignores a name with a tilde, but imports a sample's files once they are copied.
        is_ignored = path.name.endswith("~") and path.name != "Samples~"
        if is_ignored or path.name.startswith(".") or path.suffix == ".meta":
            continue
        meta = path.with_name(path.name + ".meta")
        if "Samples~" not in (path.name, folder.name) and not meta.exists():
            name = "com.zmeta.unity/" + path.relative_to(package).as_posix()
            lines = ["fileFormatVersion: 2", f"guid: {uuid.uuid5(uuid.NAMESPACE_URL, name).hex}"]
            if path.is_dir():
                lines.append("folderAsset: yes")
            elif package / "Plugins" in folder.parents:
                lines += plugin_importer(*folder.relative_to(package / "Plugins").parts)
            meta.write_text("\n".join(lines) + "\n", encoding="utf-8")
        if path.is_dir():
            write_metas(package, path)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1], "package.json").is_file():
        sys.exit(__doc__)
    write_metas(Path(sys.argv[1]), Path(sys.argv[1]))
