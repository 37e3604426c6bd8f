"""Runs clang-tidy and prints its findings:  python3 tools/internal/clang_tidy.py PROGRAM SOURCE...

Nearly all of its time goes into the libraries' headers, so a folder's sources are read as one file.
Their private names may then clash, so a group that fails is halved, and only a source that fails
alone is reported.
"""

import itertools
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor


def failures(program: str, sources: list[str]) -> list[str]:
    first, *others = sources
    # Compiler warnings are GCC's to give.
    options = ["-w", *(f"--include={os.path.abspath(source)}" for source in others)]
    command = [program, "-p", ".", "--quiet", *(f"--extra-arg={o}" for o in options), first]
    run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if run.returncode == 0:
        return []
    if not others:
        return [run.stdout]
    middle = len(sources) // 2
    return failures(program, sources[:middle]) + failures(program, sources[middle:])


def main() -> None:
    program, *sources = sys.argv[1:]
    sources.sort(key=os.path.split)
    folders = [list(group) for _, group in itertools.groupby(sources, os.path.dirname)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        reports = sum(pool.map(lambda folder: failures(program, folder), folders), [])
    print(*reports, sep="", end="")
    sys.exit(1 if reports else 0)


if __name__ == "__main__":
    main()
