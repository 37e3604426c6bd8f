"""Checks the shape of the C++ sources:  python3 tools/internal/check_structure.py FILE...

The files are all those of the checkout. A module is a header together with the source of its name.
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

MAX_FILES_IN_A_FOLDER = 40
MAX_MODULES_IN_A_CYCLE = 6

Graph = dict[Path, set[Path]]


def includes_of_modules(files: list[Path]) -> Graph:
    graph: Graph = defaultdict(set)
    for file in files:
        if file.suffix in (".cc", ".h"):
            for header in re.findall(r'^#include "(.*)"', file.read_text("utf-8"), re.MULTILINE):
                graph[file.with_suffix("")].add(Path(header).with_suffix(""))
    return graph


def includes_of_folders(modules: Graph) -> Graph:
    graph: Graph = defaultdict(set)
    for module, included in modules.items():
        graph[module.parent] |= {other.parent for other in included}
    return graph


def reach(graph: Graph, start: Path) -> set[Path]:
    seen = {start}
    pending = [start]
    while pending:
        new = graph.get(pending.pop(), set()) - seen
        seen |= new
        pending += new
    return seen


def cycles(graph: Graph, longer_than: int) -> list[str]:
    """Each group of nodes that all lead to one another, as text."""
    reached = {node: reach(graph, node) for node in graph}
    groups = {
        frozenset(other for other in others if node in reached.get(other, ()))
        for node, others in reached.items()
    }
    return sorted(" ".join(sorted(map(str, group))) for group in groups if len(group) > longer_than)


def main() -> None:
    files = [Path(name) for name in sys.argv[1:]]
    modules = includes_of_modules(files)
    findings = [
        f"{folder} has {count} files; split it, so that none has over {MAX_FILES_IN_A_FOLDER}"
        for folder, count in Counter(file.parent for file in files).items()
        if count > MAX_FILES_IN_A_FOLDER
    ]
    for group in cycles(includes_of_folders(modules), longer_than=1):
        findings.append(f"These folders include one another: {group}")
    for group in cycles(modules, longer_than=MAX_MODULES_IN_A_CYCLE):
        findings.append(f"More than {MAX_MODULES_IN_A_CYCLE} modules include one another: {group}")
    sys.exit("\n".join(findings) or 0)


if __name__ == "__main__":
    main()
