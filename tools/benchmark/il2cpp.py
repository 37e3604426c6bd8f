"""Warm calls and first uses on a real IL2CPP build."""

from functools import partial

from .bench import SHORT, WORKLOADS, Bench, Sample
from .cold import LISTS
from .process import BenchError
from .report import Report, Table, Target

TARGETS = ["//builder/cli:zmeta", "//tests/benchmarks:warm"]

PHASES = ("first_touch", "wiring", "running")
FEWEST_TYPES = 20
FIRST_USE_COLUMNS = {
    "types": "Types",
    "host_start_ms": "Host start, ms",
    "environment_ms": "Environment, ms",
    "plan_open_ms": "Plan open, ms",
    "first_touch_us": "First touch, µs a type",
    "wiring_us": "Wiring, µs a type",
    "running_us": "Lua and C#, µs a type",
}


def measure(bench: Bench) -> Report:
    assert bench.il2cpp is not None
    managed, plans = bench.il2cpp / "Managed", bench.scratch / "il2cpp"
    # A Player's stamp refuses plans of its stripped game code, which no workload needs.
    class_library = [managed / "mscorlib.dll", *managed.glob("System*.dll")]
    bench.plan(*class_library, "-o", plans, "--no-system-references", "--stripped", managed)
    library, data = bench.il2cpp / "GameAssembly.so", bench.il2cpp / "Data"
    player = partial(bench.player, "--il2cpp", library, "--il2cpp-data", data, plans=plans)

    for name in LISTS:
        survivors = bench.run(player(WORKLOADS / "survivors.lua", WORKLOADS / f"{name}.txt")).stdout
        if len(survivors.splitlines()) < FEWEST_TYPES:
            raise BenchError(f"under {FEWEST_TYPES} types of {name}.txt work in {bench.il2cpp}")
        (plans / f"{name}.txt").write_text(survivors)

    def time_calls() -> Sample:
        return bench.run(player(WORKLOADS / "il2cpp_calls.lua")).figures("floor")

    def time_first_uses(name: str) -> Sample:
        command = player("--stats", WORKLOADS / "cold.lua")
        finished = bench.run(command, COLD_LIST=plans / f"{name}.txt")
        sample = finished.figures("types") | finished.phases() | finished.usage
        for phase in PHASES:
            sample[f"{phase}_us"] = sample[f"{phase}_ms"] * 1e3 / sample["types"]
        return sample

    calls = bench.best({"calls": time_calls})["calls"]
    uses = bench.best({name: partial(time_first_uses, name) for name in LISTS}, SHORT)
    floors = {case: ns / calls["floor"] for case, ns in calls.items()}
    # A type's table is made while the script runs, so that phase counts too.
    per_type = sum(uses["first-call"][f"{phase}_us"] for phase in PHASES)
    call_rows = [[case, ns, floors[case]] for case, ns in calls.items()]
    use_rows = [[LISTS[name], *map(sample.get, FIRST_USE_COLUMNS)] for name, sample in uses.items()]
    return Report(
        figures={"calls": calls, "first_uses": uses},
        tables=[
            Table("Warm calls on IL2CPP", ["Case", "ns", "in floors"], call_rows),
            Table("First uses on IL2CPP", ["", *FIRST_USE_COLUMNS.values()], use_rows),
        ],
        targets=[
            Target("IL2CPP: a static call, in floors", floors["static_call"], "at most", 2),
            Target("IL2CPP: an instance call, in floors", floors["instance_call"], "at most", 3),
            Target("IL2CPP: touch, wire and call a type, µs", per_type, "at most", 5),
        ],
    )
