"""The xLua dialect on Mono: calls.lua and cold.lua's touches, beside the peers."""

from functools import partial

from . import cold, warm
from .bench import HOSTS, SHORT, XLUA_DIALECT, Bench, class_library_assemblies
from .report import Cell, Report, Table, lead


def measure(bench: Bench) -> Report:
    plans = bench.scratch / "dialect"
    bench.plan(*class_library_assemblies(), "-o", plans)

    report = Report()
    for mode in bench.suspend_modes:
        callers = {XLUA_DIALECT: bench.zmeta(mode, "xlua"), **bench.peers[mode]}
        touchers = callers | {XLUA_DIALECT: bench.player("--dialect", "xlua", plans=plans)}
        call_jobs = {
            name: partial(warm.time_cases, bench, warm.CALLS, command, mode)
            for name, command in callers.items()
        }
        touch_jobs = {
            name: partial(cold.run_list, bench, [*command, cold.SCRIPT], mode, "touch")
            for name, command in touchers.items()
        }
        calls, touches = bench.best(call_jobs), bench.best(touch_jobs, SHORT)
        means = {name: warm.mean(times) for name, times in calls.items()}
        touch_ms = {name: sample["ms"] for name, sample in touches.items()}

        title = f"The xLua dialect on {HOSTS[mode]}"
        columns = ["", "Warm calls: geometric mean, ns", "Touch, ms"]
        rows: list[list[Cell]] = [[name, means[name], touch_ms[name]] for name in callers]
        report.figures[mode] = {"calls": calls, "touch": touches}
        report.tables.append(Table(title, columns, rows))
        report.targets += [
            lead(f"{title}: warm calls", means, 2.5, XLUA_DIALECT),
            lead(f"{title}: touch", touch_ms, 25, XLUA_DIALECT),
        ]
    return report
