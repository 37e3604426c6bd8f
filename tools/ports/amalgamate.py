#!/usr/bin/env python3
"""Joins sources into one file, with the headers that they name in quotes:  amalgamate.py JOB_FILE

amalgamation.bzl writes the job. A header is copied in where it is first included, so that include
must not be under a condition that a later one lacks.
"""

import json
import posixpath
import re
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

QUOTED_INCLUDE = re.compile(r'\s*#\s*include\s+"([^"]+)"')
ONLY_FOR_HEADERS = ("#pragma once", "#pragma GCC system_header")
FOR_SIZE = "#pragma clang attribute push(__attribute__((minsize)), apply_to = function)"


class Amalgamator:
    def __init__(self, paths: dict[str, str], rarely_run: list[str]) -> None:
        """`paths` says where each file lies, by its name within its repository."""
        self.paths = paths
        self.rarely_run = rarely_run
        self.copied: set[str] = set()

    def included_by(self, line: str, includer: str) -> str | None:
        if not (match := QUOTED_INCLUDE.match(line)):
            return None
        sibling = posixpath.join(posixpath.dirname(includer), match[1])
        return next((name for name in (sibling, match[1]) if name in self.paths), None)

    def lines_of(self, name: str) -> Iterator[str]:
        if name in self.copied:
            return
        self.copied.add(name)
        yield f'#line 1 "{name}"'
        lines = Path(self.paths[name]).read_text(encoding="utf-8").splitlines()
        # The headers that it includes may hold warm code, so they are left as they are.
        is_rare = any(fnmatchcase(name, pattern) for pattern in self.rarely_run)
        last_include = last_unconditional_include(lines)
        for number, line in enumerate(lines, start=1):
            if (header := self.included_by(line, name)) and header not in self.copied:
                yield from self.lines_of(header)
                yield f'#line {number + 1} "{name}"'
            else:
                yield "" if header or line in ONLY_FOR_HEADERS else line
            if is_rare and number == last_include:
                yield from (*for_clang(FOR_SIZE), f'#line {number + 1} "{name}"')
        if is_rare:
            yield from for_clang("#pragma clang attribute pop")


def last_unconditional_include(lines: list[str]) -> int:
    last = depth = 0
    for number, line in enumerate(lines, start=1):
        depth += line.startswith("#if") - line.startswith("#endif")
        if depth == 0 and line.startswith("#include"):
            last = number
    return last


def for_clang(pragma: str) -> list[str]:
    return ["#ifdef __clang__", pragma, "#endif"]


def main() -> None:
    job = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    rarely_run = Path(job["rarely_run"]).read_text(encoding="utf-8").splitlines()
    amalgamator = Amalgamator(job["paths"], rarely_run)
    lines = ["// Generated from zmeta's sources, which the #line directives name."]
    for name, equals, value in (definition.partition("=") for definition in job["defines"]):
        lines.append(f"#define {name} {value if equals else 1}")
    for source in job["sources"]:
        lines += amalgamator.lines_of(source)
    Path(job["output"]).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
