"""The parts of tools/bench that decide things, on made-up figures."""

import unittest
from xml.etree import ElementTree

from tools.benchmark import calls, chart, instructions, scale
from tools.benchmark.process import BenchError, Finished
from tools.benchmark.report import Table

WARM = {
    "zmeta": {"floor": 10, "get": 20, "set": 20},
    "slow": {"floor": 10, "get": 900, "set": 900},
    "a<b": {"floor": 1000, "get": 320, "set": 20},
}


class ReportTest(unittest.TestCase):
    def test_the_guard_fails_over_a_ceiling_and_on_a_case_that_one_side_lacks(self) -> None:
        counts = {"hybrid": {"floor": 100, "at": 300, "over": 301, "new": 1}}
        ceilings = {case: {"hybrid": 3} for case in ("at", "over", "gone")}
        failures = instructions.judge(counts, ceilings).failures
        self.assertCountEqual([failure.split()[0] for failure in failures], ["over", "new", "gone"])

    def test_warm_calls_are_judged_against_the_fastest_peer_without_the_floor(self) -> None:
        overall, worst = calls.targets("hybrid", WARM)
        self.assertAlmostEqual(overall.measured, 4)
        self.assertEqual((overall.verdict, worst.measured, worst.verdict), ("met", 1, "missed"))
        self.assertIn("(set), times faster than a<b", worst.name)

    def test_a_target_that_needs_a_peer_is_not_met_without_one(self) -> None:
        targets = calls.targets("hybrid", {"zmeta": WARM["zmeta"]})
        self.assertEqual([target.verdict for target in targets], ["not measured"] * 2)

    def test_growth_ignores_a_fixed_cost(self) -> None:
        types = {n: {"linear": 1e6 + n, "square": 1e6 + n * n} for n in scale.TYPE_COUNTS}
        self.assertAlmostEqual(scale.growth(types, "linear"), 1)
        self.assertGreater(scale.growth(types, "square"), 9)

    def test_only_lines_of_figures_are_read_and_a_missing_one_is_named(self) -> None:
        finished = Finished("peer", "Welcome to version 2\r\ntypes 3 ms 1.50\r\n", "", {})
        self.assertEqual(finished.figures("ms"), {"types": 3, "ms": 1.5})
        with self.assertRaisesRegex(BenchError, "peer printed no environment_ms"):
            finished.figures("environment_ms")

    def test_a_table_is_markdown(self) -> None:
        table = Table("T", ["Case", "ns"], [["a", 1234.5], ["b", 0.01234], ["c", None]])
        self.assertEqual(table.markdown().splitlines()[2:], [
            "| Case |     ns |",
            "| ---- | -----: |",
            "| a    |  1,234 |",
            "| b    | 0.0123 |",
            "| c    |        |",
        ])

    def test_the_chart_is_xml_and_shows_the_fastest_peer(self) -> None:
        sample = {"zmeta": {"types": 5, "ms": 2, "environment_ms": 1}}
        svg = chart.draw(WARM, {"touch": sample, "first-call": sample}, "hybrid", "a machine")
        words = set(ElementTree.fromstring(svg).itertext())
        self.assertLessEqual({"a<b", "320", "Touch 5 types"}, words)
        self.assertNotIn("slow", words)
