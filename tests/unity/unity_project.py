"""A Unity project on disk, compiled as Unity would by the package's asmdefs, but against doubles."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path.cwd()
TESTS = ROOT / "tests/unity"
ZMETA = ROOT / "builder/cli/zmeta"
ENGINE = TESTS / "UnityEngine.CoreModule.dll"
EDITOR = TESTS / "UnityEditor.CoreModule.dll"
PIPELINE = TESTS / "Unity.CompilationPipeline.Common.dll"
CECIL = ROOT / "external/zmeta_mono_libraries/installed/Mono.Cecil.dll"
NUNIT = Path("/usr/lib/cli/nunit.framework-2.6.3/nunit.framework.dll")
CLASS_LIBRARY = [Path("/usr/lib/mono/4.5", name) for name in ("mscorlib.dll", "System.dll")]


def run(*command, check=True, **options):
    """Gives what the command wrote to both streams."""
    result = subprocess.run(
        [str(word) for word in command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        encoding="utf-8", check=False, **options)
    if (result.returncode == 0) != check:
        raise AssertionError(f"{command} ended with {result.returncode}:\n{result.stdout}")
    return result.stdout


def make_prefix(folder):
    for name, file in (("bin", ZMETA), ("lib", ROOT / "runtime/api/libzmeta.so"),
                       ("lib/release", ROOT / "runtime/api/release/libzmeta.so")):
        (folder / name).mkdir(parents=True)
        shutil.copy(file, folder / name)
    return folder


def assemble(*arguments, check=True):
    return run(ROOT / "runtime/unity/assemble.sh", *arguments, check=check)


def write_metas(package):
    run(ROOT / "runtime/unity/write_metas.py", package)


def mcs(output, sources, references=(), defines=(), flags=()):
    target = "exe" if output.suffix == ".exe" else "library"
    run("mcs", "-warnaserror", "-langversion:latest", f"-target:{target}", f"-out:{output}",
        "-r:System.Xml.Linq", *flags,
        *(f"-r:{file}" for file in references), *(f"-d:{name}" for name in defines), *sources)


def compile_package(package, output, *defines):
    """Compiles the package and its sample into `output`, for the Editor or for one Player."""
    is_editor = "UNITY_EDITOR" in defines
    unity = [ENGINE, EDITOR] if is_editor else [ENGINE]
    output.mkdir(parents=True)
    test_framework = []
    if "UNITY_INCLUDE_TESTS" in defines:
        test_framework = [NUNIT, TESTS / "UnityEngine.TestRunner.dll"]
        test_framework += [TESTS / "UnityEditor.TestRunner.dll"] if is_editor else []
    for file in unity + test_framework + ([PIPELINE, CECIL] if is_editor else []):
        shutil.copyfile(file, output / file.name)
    asmdefs = [(json.loads(file.read_text()), file.parent) for file in package.rglob("*.asmdef")]
    for asmdef, folder in sorted(asmdefs, key=lambda pair: len(pair[0].get("references", []))):
        defined = {*defines, *(entry["define"] for entry in asmdef.get("versionDefines", []))}
        if not defined.issuperset(asmdef.get("defineConstraints", [])):
            continue
        if is_editor or asmdef.get("includePlatforms") != ["Editor"]:
            references = [output / f"{name}.dll" for name in asmdef.get("references", [])]
            references += [output / name for name in asmdef.get("precompiledReferences", [])]
            references += [PIPELINE] if re.fullmatch(r"Unity\..*\.CodeGen", asmdef["name"]) else []
            mcs(output / f"{asmdef['name']}.dll", folder.rglob("*.cs"),
                references + ([] if asmdef.get("noEngineReferences") else unity), defines,
                ["-unsafe"] if asmdef.get("allowUnsafeCode") else [])
    sample = package / "Samples~/Spinner"
    mcs(output / "Assembly-CSharp.dll", sample.glob("**/*.cs" if is_editor else "*.cs"),
        [*unity, output / "ZLua.dll"], defines)


class Project:
    """`compiled` holds the folders Editor and Linux, from compile_package."""

    def __init__(self, folder, package, compiled):
        self.folder = folder
        self.package = folder / "Packages/com.zmeta.unity"
        self.scripts = folder / "Library/ScriptAssemblies"
        self.managed = folder / "Temp/Managed"
        self.modules = folder.parent / "Unity é"
        self.emscripten = self.modules / "WebGL/BuildTools/Emscripten"
        self.ndk_clang = self.modules / "Android/NDK/toolchains/llvm/prebuilt/linux-x86_64/bin/clang++"
        self.web_archive = folder / "Temp/linked.a"
        self.compiler_state = folder / "Temp/Compiler"
        self.environment = {}
        shutil.copytree(package, self.package)
        shutil.copytree(package / "Samples~/Spinner", folder / "Assets")
        shutil.copytree(compiled / "Editor", self.scripts)
        shutil.copytree(compiled / "Linux", self.managed)
        shutil.copyfile(TESTS / "EditorDouble.exe", self.scripts / "EditorDouble.exe")
        for file in CLASS_LIBRARY:
            shutil.copy(file, self.managed)

    def write(self, name, text, encoding="utf-8"):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding=encoding)

    def write_sources(self, files):
        for name, text in files.items():
            self.write(self.package / "Sources~" / name, text)

    def install_compiler_doubles(self):
        """Gives the Editor modules for Android and WebGL, and the package two tiny sources."""
        scripts = self.emscripten / "emscripten"
        for file in (self.ndk_clang, scripts / "emcc.py", scripts / "emar.py"):
            file.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(TESTS / "doubles/compiler.py", file)
        self.compiler_state.mkdir()
        self.environment["DOUBLE_COMPILER_STATE"] = str(self.compiler_state)
        shutil.rmtree(self.package / "Sources~", ignore_errors=True)
        self.write_sources({"flags.rsp": "", "libzmeta/a.cpp": "a\n", "libzmeta/b.cpp": "b\n"})

    def add_tally(self, more=""):
        """Names the native modules of tests/unity/tally in the settings."""
        shutil.copytree(TESTS / "tally", self.folder / "Native é/tally", dirs_exist_ok=True)
        self.configure((TESTS / "tally/modules.xml").read_text(encoding="utf-8") + more)

    def progress(self):
        return (self.folder / "Temp/progress.txt").read_text().splitlines()

    def configure(self, elements, encoding="utf-8"):
        self.write("ProjectSettings/ZMeta.xml", f"<ZMeta>\r\n{elements}\r\n</ZMeta>", encoding)

    def _process_options(self):
        environment = {"LD_LIBRARY_PATH": str(self.package / "Plugins/Linux"), "LC_ALL": "C.UTF-8"}
        return {"cwd": self.folder, "env": {**os.environ, **environment, **self.environment}}

    def _mono(self, *command, **options):
        return run("mono", *command, **self._process_options(), **options)

    def start_editor(self):
        """An Editor that takes each line of its input as a step, and then prints "done"."""
        return subprocess.Popen(
            ["mono", self.scripts / "EditorDouble.exe", "listen"], stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", **self._process_options())

    def is_stamped_with(self, *inputs):
        """Whether the Player's ZLua.dll lists exactly these assemblies, or folders of them."""
        zlua, expected = self.managed / "ZLua.dll", self.folder / "Expected.dll"
        shutil.copyfile(zlua, expected)
        run(ZMETA, "stamp", "--into", expected, *inputs)
        return zlua.read_bytes() == expected.read_bytes()

    def kept_types(self, full_name):
        """The last build's entries for a type in the link.xml that it gave to the linker."""
        linker = ElementTree.parse(self.folder / "Temp/link.xml")
        return linker.findall(f"assembly/type[@fullname='{full_name}']")

    def kept_members(self, full_name):
        """The names of the members that those entries list."""
        return {member.get("name") or re.search(r"(\S+?)\(", member.get("signature"))[1]
                for entry in self.kept_types(full_name) for member in entry}

    def open_editor(self, *steps):
        return self._mono(self.scripts / "EditorDouble.exe", *steps)

    def run_player(self, assemblies, *arguments, **options):
        shutil.copyfile(TESTS / "PlayerDouble.exe", assemblies / "PlayerDouble.exe")
        return self._mono(assemblies / "PlayerDouble.exe", *arguments, **options)
