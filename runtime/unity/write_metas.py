#!/usr/bin/env python3
"""Gives a .meta file to each asset of a package that lacks one: write_metas.py PACKAGE_DIR

Unity ignores an asset without one in an installed package. A new GUID depends only on the path
within the package, so every assembly of the package has the same ones.
"""

import pathlib
import sys
import uuid

# For each folder of Plugins: Unity's (group, platform, CPU), and the OS whose Editor loads it too.
PLUGINS = {
    "Linux": ("Standalone", "Linux64", "x86_64", "Linux"),
    "Windows": ("Standalone", "Win64", "x86_64", "Windows"),
    "macOS": ("Standalone", "OSXUniversal", "AnyCPU", "OSX"),
    "Android": ("Android", "Android", "ARM64", None),
    "iOS": ("iPhone", "iOS", "AnyCPU", None),
}


def platform_entry(group, platform, enabled, **settings):
    return [
        "  - first:",
        f"      {group}: {platform}",
        "    second:",
        f"      enabled: {int(enabled)}",
        "      settings:" if settings else "      settings: {}",
        *(f"        {key}: {value}" for key, value in settings.items()),
    ]


def plugin_importer(folder):
    group, platform, cpu, editor_os = PLUGINS[folder]
    editor = {"CPU": cpu, "OS": editor_os} if editor_os else {}
    return [
        "PluginImporter:",
        "  serializedVersion: 2",
        "  platformData:",
        *platform_entry("Any", "", False),
        *platform_entry("Editor", "Editor", bool(editor_os), DefaultValueInitialized="true", **editor),
        *platform_entry(group, platform, True, CPU=cpu),
    ]


def write_metas(package, folder):
    for path in folder.iterdir():
        if path.name.startswith(".") or path.suffix == ".meta":
            continue
        # Unity ignores a name with a tilde, but a sample's files are imported once they are copied.
        is_asset = not path.name.endswith("~") and path.parent.name != "Samples~"
        meta = path.with_name(path.name + ".meta")
        if is_asset and not meta.exists():
            name = "com.zmeta.unity/" + path.relative_to(package).as_posix()
            lines = ["fileFormatVersion: 2", f"guid: {uuid.uuid5(uuid.NAMESPACE_URL, name).hex}"]
            if path.is_dir():
                lines.append("folderAsset: yes")
            elif folder.name in PLUGINS and path.suffix in (".so", ".dll", ".dylib", ".a"):
                lines += plugin_importer(folder.name)
            meta.write_text("\n".join(lines) + "\n", encoding="utf-8")
        if path.is_dir() and path.name != "Tools~":
            write_metas(package, path)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not pathlib.Path(sys.argv[1], "package.json").is_file():
        sys.exit(__doc__)
    write_metas(pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[1]))
