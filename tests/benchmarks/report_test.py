"""The parts of tools/bench that decide things, on made-up figures."""

import contextlib
import io
import unittest
from xml.etree import ElementTree

from tools.benchmark import chart, cold, instructions, play, scale, warm
from tools.benchmark.__main__ import parse_arguments
from tools.benchmark.process import BenchError, Finished
from tools.benchmark.report import Report, Table

WARM: dict[str, dict[str, float]] = {
    "zmeta": {"floor": 10, "get": 20, "set": 20},
    "slow": {"floor": 10, "get": 900, "set": 30},
    "a<b": {"floor": 1000, "get": 10, "set": 640},
}
STARTS: dict[str, dict[str, float]] = {
    "zmeta": {"types": 5, "ms": 2, "environment_ms": 1},
    "zmeta, xLua dialect": {"types": 5, "ms": 3, "environment_ms": 2},
    "slow": {"types": 5, "ms": 30, "environment_ms": 12},
    "a<b": {"types": 5, "ms": 50},
}
COLD = {"touch": STARTS, "first-call": STARTS}


class ReportTest(unittest.TestCase):
    def test_the_guard_fails_over_a_ceiling_and_without_one_on_mono(self) -> None:
        cases = {"floor": 100.0, "at": 300, "over": 301, "new": 1}
        ceilings = {case: {"hybrid": 3.0} for case in ("at", "over")}
        report = Report()
        instructions.judge("T", {"hybrid": cases, "il2cpp": cases}, ceilings, report)
        self.assertCountEqual([failure.split()[0] for failure in report.failures], ["over", "new"])

    def test_the_guard_fails_on_a_ceiling_that_guards_nothing(self) -> None:
        failures = instructions.unused(["static_call", "hold_table", "gone"])
        self.assertEqual([failure.split()[0] for failure in failures], ["gone"])

    def test_no_two_cases_share_a_name_since_ceilings_and_profiles_go_by_it(self) -> None:
        names = warm.CALLS.cases() + warm.FRAME.cases()
        self.assertEqual((len(names), len(set(names))), (31, 31))

    def test_the_mean_leaves_out_the_floor_and_meets_the_fastest_peer(self) -> None:
        overall, _ = warm.targets(warm.CALLS, "il2cpp", WARM)
        self.assertAlmostEqual(overall.measured or 0, 4)
        self.assertEqual((overall.limit, overall.verdict), (1.75, "met"))
        self.assertIn("as fast as a<b", overall.name)

    def test_each_case_meets_the_peer_that_is_fastest_at_it(self) -> None:
        subjects = WARM | {"slow": {"floor": 10.0, "get": 9000, "set": 5}}
        _, worst = warm.targets(warm.CALLS, "il2cpp", subjects)
        self.assertEqual((worst.measured, worst.verdict), (0.25, "missed"))
        self.assertIn("(set), times as fast as slow", worst.name)

    def test_a_target_that_needs_a_peer_is_not_met_without_one(self) -> None:
        targets = warm.targets(warm.FRAME, "hybrid", {"zmeta": WARM["zmeta"]})
        self.assertEqual([target.verdict for target in targets], ["not measured"] * 2)

    def test_a_cold_start_on_il2cpp_meets_each_peer_that_timed_the_step(self) -> None:
        ratios = [(target.measured, target.limit) for target in cold.targets("il2cpp", COLD)]
        self.assertEqual(ratios, [(12, 12), (15, 20), (25, 20), (15, 12), (25, 12)])

    def test_a_workload_stands_for_its_cases(self) -> None:
        options = parse_arguments(["instructions", "--case", "frame,struct", "--host", "hybrid"])
        self.assertEqual(
            (options.case, options.host), ([*warm.FRAME.cases(), "struct"], ["hybrid"])
        )

    def test_a_wrong_choice_is_named(self) -> None:
        for words, complaint in (
            (["calls", "--case", "sturct"], "'sturct' is not a case"),
            (["il2cpp"], "needs --il2cpp FOLDER"),
            (["scale", "--host", "il2cpp"], "scale runs only on Mono"),
            (["--peer", "zmeta=true"], "a name of its own"),
        ):
            with self.assertRaises(SystemExit), contextlib.redirect_stderr(io.StringIO()) as output:
                parse_arguments(words)
            self.assertIn(complaint, output.getvalue())

    def test_growth_ignores_a_fixed_cost(self) -> None:
        types = {n: {"linear": 1e6 + n, "square": 1e6 + n * n} for n in scale.TYPE_COUNTS}
        self.assertAlmostEqual(scale.growth(types, "linear") or 0, 1)
        self.assertGreater(scale.growth(types, "square") or 0, 9)

    def test_callbacks_are_judged_by_the_worst_setting_and_not_if_one_stopped(self) -> None:
        def verdicts(worst: dict[str, float]) -> list[str]:
            settings = {
                "a": {"closures": {"longest_ms": 10.0}, "callbacks": {"longest_ms": 20.0}},
                "b": {"closures": {"longest_ms": 1.0}, "callbacks": worst},
            }
            return [target.verdict for target in play.pause_targets("T", settings)]

        self.assertEqual(verdicts({"longest_ms": 3}), ["met"])
        self.assertEqual(verdicts({"longest_ms": 3.1}), ["missed"])
        self.assertEqual(verdicts({play.STOPPED: 9}), ["not measured"])

    def test_an_hour_fails_if_either_peak_grows_or_it_stopped(self) -> None:
        flat = dict.fromkeys(play.HOUR_FIGURES, 50.0)
        samples = {
            "flat": flat,
            "process": flat | {"late_resident_mib": 70},
            "heap": flat | {"late_lua_mib": 60},
            "full": {play.STOPPED: 9, play.PEAK: 1540},
        }
        failures = play.growths("T", samples) + play.stops("T", samples)
        self.assertEqual([text.split(":")[0] for text in failures], ["T, process", "T, heap", "T, full"])

    def test_only_lines_of_figures_are_read_and_a_missing_one_is_named(self) -> None:
        finished = Finished("peer", "Welcome to version 2\r\ntypes 3 ms 1.50\r\n", "", {})
        self.assertEqual(finished.figures("ms"), {"types": 3, "ms": 1.5})
        with self.assertRaisesRegex(BenchError, "peer printed no environment_ms"):
            finished.figures("environment_ms")

    def test_a_table_is_markdown(self) -> None:
        table = Table("T", ["Case", "ns"], [["a", 1234.5], ["b", 0.01234], ["c", None]])
        self.assertEqual(
            table.markdown().splitlines()[2:],
            [
                "| Case |     ns |",
                "| ---- | -----: |",
                "| a    |  1,234 |",
                "| b    | 0.0123 |",
                "| c    |        |",
            ],
        )

    def test_the_chart_is_xml_and_shows_every_peer(self) -> None:
        frame = {name: WARM[name] for name in ("zmeta", "slow")}
        svg = chart.draw(WARM, frame, COLD, "il2cpp", "a machine")
        words = set(ElementTree.fromstring(svg).itertext())
        self.assertLessEqual({"On IL2CPP", "slow", "a<b", "640", "Touch 5 types", "50 a<b"}, words)
