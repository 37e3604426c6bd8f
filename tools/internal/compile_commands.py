"""Writes compile_commands.json, for clang-tidy and editors, and prints the sources that it covers.

Run it from the top of the checkout.
"""

import json
import os
import subprocess

GCC_ONLY = {"-fno-canonical-system-headers"}


def bazel(command, *arguments):
    quiet = ["--noshow_progress", "--ui_event_filters=-info"]
    run = subprocess.run(["tools/bzl", command, *quiet, *arguments], stdout=subprocess.PIPE)
    if run.returncode != 0:
        raise SystemExit(run.returncode)
    return run.stdout.decode().strip()


def parts_of(source, directory):
    """The files of the checkout that compiling `source` covers. See tools/rules/joined.bzl."""
    if source.endswith("_joined.cpp"):
        with open(os.path.join(directory, source), encoding="utf-8") as file:
            return [line.split('"')[1] for line in file]
    return [] if source.startswith("bazel-out/") else [source]


def main():
    # Generates the headers and links the libraries' folders into place, but compiles nothing.
    headers = "--output_groups=compilation_prerequisites_INTERNAL_"
    bazel("build", "--show_result=0", headers, "//...")
    directory = bazel("info", "execution_root")
    compiles = "mnemonic(CppCompile, //...)"
    query = bazel("aquery", "--output=jsonproto", "--noinclude_artifacts", compiles)

    commands = {}
    for action in json.loads(query).get("actions", []):
        arguments = [argument for argument in action["arguments"] if argument not in GCC_ONLY]
        position = arguments.index("-c") + 1
        for source in parts_of(arguments[position], directory):
            arguments[position] = os.path.abspath(source)
            commands[source] = {
                "directory": directory,
                "file": arguments[position],
                "arguments": arguments + ["-Wno-unknown-warning-option"],
            }
    with open("compile_commands.json", "w", encoding="utf-8") as file:
        json.dump(list(commands.values()), file, indent=1)
    print("\n".join(commands))


if __name__ == "__main__":
    main()
