"""Counts the test cases of one Bazel run:  count_tests.py BUILD_EVENTS BAZEL_EXIT_STATUS

It follows the run's build events, since bazel-testlogs also holds the results of earlier runs.
A Lua script counts as its cases. Before the total come a line for each build of Unity's runtimes,
and each reason for a skip.
"""

import json
import sys
from collections import Counter, defaultdict
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree


def outcome(case):
    if case.find("failure") is not None or case.find("error") is not None:
        return "failed"
    if case.find("skipped") is not None or case.get("status") == "notrun":
        return "skipped"
    return "passed"


def count_case(case, reasons):
    # tests/conformance/script_state.cc records these.
    recorded = {item.get("name"): item.get("value") for item in case.iter("property")}
    skipped = [line.rpartition(": ")[2] for line in recorded.get("skipped_cases", "").splitlines()]
    counts = Counter(passed=int(recorded.get("passed_cases", 0)), skipped=len(skipped))
    if outcome(case) != "passed" or counts.total() == 0:
        counts[outcome(case)] += 1
    # GoogleTest puts the place in the source on a line before the reason.
    skipped += [(skip.get("message") or "?").splitlines()[-1] for skip in case.iter("skipped")]
    reasons.update(skipped)
    return counts


def summary(counts):
    return f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped"


def count_cases(result, builds, reasons):
    counts = Counter()
    for output in result.get("testActionOutput", []):
        if output["name"] == "test.xml":
            try:
                report = ElementTree.parse(unquote(urlparse(output["uri"]).path))
                for suite in report.iter("testsuite"):
                    for case in suite.iter("testcase"):
                        own = count_case(case, reasons)
                        counts += own
                        builds[suite.get("build")] += own
            except (OSError, ElementTree.ParseError):
                counts["failed"] += 1
    # A test can still fail after its last case, as when it leaks under ASan.
    if result.get("status") != "PASSED":
        counts["failed"] = max(counts["failed"], 1)
    return counts


def main(events_path, bazel_status):
    counts, builds, reasons = Counter(), defaultdict(Counter), Counter()
    with open(events_path, encoding="utf-8") as events:
        for event in map(json.loads, events):
            if "testResult" in event:
                counts += count_cases(event["testResult"], builds, reasons)
            elif "targetCompleted" in event["id"] and "completed" in event:
                counts["failed"] += not event["completed"].get("success")
    # Errors in BUILD files and options belong to no built target.
    if bazel_status != "0":
        counts["failed"] = max(counts["failed"], 1)
    for reason, count in sorted(reasons.items()):
        print(f"Skipped {count}: {reason}")
    for build in sorted(filter(None, builds)):
        print(f"On {build}: {summary(builds[build])}")
    print(summary(counts))
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
