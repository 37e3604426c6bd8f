"""The xLua dialect on Mono: calls.lua and cold.lua's touches, beside the peers."""

from functools import partial

from .bench import SHORT, WORKLOADS, Bench, class_library_assemblies
from .calls import mean, time_calls
from .cold import run_list
from .report import Report, Table, Target

TARGETS = ["//builder/cli:zmeta", "//tests/benchmarks:warm"]

OURS = "zmeta, xLua dialect"


def measure(bench: Bench) -> Report:
    plans = bench.scratch / "dialect"
    bench.plan(*class_library_assemblies(), "-o", plans)
    warm = {OURS: bench.player("--dialect", "xlua"), **bench.peers}
    cold = {OURS: bench.player("--dialect", "xlua", plans=plans), **bench.peers}

    report = Report()
    for mode in bench.suspend_modes:
        calls = bench.best({name: partial(time_calls, bench, warm[name], mode) for name in warm})
        touches = bench.best({
            name: partial(run_list, bench, [*command, WORKLOADS / "cold.lua"], mode, "touch")
            for name, command in cold.items()
        }, SHORT)
        costs = {name: (mean(calls[name]), touches[name]["ms"]) for name in warm}
        report.figures[mode] = {"calls": calls, "touch": touches}
        columns = ["", "Warm calls: geometric mean, ns", "Touch, ms"]
        rows = [[name, *cost] for name, cost in costs.items()]
        report.tables.append(Table(f"The xLua dialect, {mode}", columns, rows))
        for column, (what, limit) in enumerate([("warm calls", 2.5), ("touch", 25)]):
            peers = [(costs[name][column], name) for name in bench.peers]
            theirs, peer = min(peers, default=(None, "a peer"))
            ratio = None if theirs is None else theirs / costs[OURS][column]
            label = f"xLua dialect, {what}, {mode}: times faster than {peer}"
            report.targets.append(Target(label, ratio, "at least", limit))
    return report
