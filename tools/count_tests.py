"""Counts the test cases of one Bazel run:  count_tests.py BUILD_EVENTS BAZEL_EXIT_STATUS

It follows the run's build events, since bazel-testlogs also holds the results of earlier runs.
"""

import json
import sys
from collections import Counter
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree


def outcome(case):
    if case.find("failure") is not None or case.find("error") is not None:
        return "failed"
    if case.find("skipped") is not None or case.get("status") == "notrun":
        return "skipped"
    return "passed"


def count_cases(result):
    counts = Counter()
    for output in result.get("testActionOutput", []):
        if output["name"] == "test.xml":
            try:
                report = ElementTree.parse(unquote(urlparse(output["uri"]).path))
                counts.update(outcome(case) for case in report.iter("testcase"))
            except (OSError, ElementTree.ParseError):
                counts["failed"] += 1
    # A test can still fail after its last case, as when it leaks under ASan.
    if result.get("status") != "PASSED":
        counts["failed"] = max(counts["failed"], 1)
    return counts


def main(events_path, bazel_status):
    counts = Counter()
    with open(events_path, encoding="utf-8") as events:
        for event in map(json.loads, events):
            if "testResult" in event:
                counts += count_cases(event["testResult"])
            elif "targetCompleted" in event["id"] and "completed" in event:
                counts["failed"] += not event["completed"].get("success")
    # Errors in BUILD files and options belong to no built target.
    if bazel_status != "0":
        counts["failed"] = max(counts["failed"], 1)
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
