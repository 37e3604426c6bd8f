#!/usr/bin/env python3
"""A test double for clang++, emcc.py and emar.py. It compiles nothing, and logs each call.

An "object" is its source after a line of its options, and a "library" is its objects in a row.
A source can hold a word that makes the double fail, hang, or wait for a second compiler.
"""

import json
import os
import sys
import time
from pathlib import Path

STATE = Path(os.environ["DOUBLE_COMPILER_STATE"])
arguments = sys.argv[1:]


def wait_until(is_ready):
    for _ in range(3000):
        if is_ready():
            return
        time.sleep(0.02)
    sys.exit("the double waited in vain")


def compile_source(source, output):
    text = Path(source).read_text()
    (STATE / f"{os.getpid()}.pid").touch()
    if "MEET" in text:
        wait_until(lambda: len(list(STATE.glob("*.pid"))) > 1)
    if "#error" in text:
        print("warning: more than a pipe holds\n" * 5000, file=sys.stderr)
        sys.exit(f"{source}:1:2: error: déjà vu")
    output.write_text(" ".join(arguments[: arguments.index("-c")]) + "\n" + text)
    if "HANG" in text:
        (STATE / "hanging").touch()
        wait_until(lambda: False)


if arguments == ["--version"]:
    print("A double for Emscripten or clang version", os.environ.get("DOUBLE_COMPILER_VERSION"))
    sys.exit()
with open(STATE / "calls", "a") as log:
    call = {"program": sys.argv[0], "arguments": arguments, "config": os.environ.get("EM_CONFIG")}
    log.write(json.dumps(call) + "\n")
position = arguments.index("rcs" if "rcs" in arguments else "-o") + 1
output = Path(arguments[position])
if "-c" in arguments:
    compile_source(arguments[arguments.index("-c") + 1], output)
else:
    output.write_text("".join(Path(name).read_text() for name in arguments[position + 1 :]))
    if "UNDEFINED" in output.read_text():
        sys.exit("error: undefined symbol")
