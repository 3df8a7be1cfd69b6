"""Totals Meson's JSON test logs by test case, and says what was skipped."""

import argparse
import json
import re
import sys
from collections import Counter
from pathlib import Path

# The closing lines of Catch2, of tests/support/checks.py, of pytest and of unittest.
CLOSING_LINES = [
    r"assertions? in (?P<passed>\d+) test cases?\)",
    r"^checks: (?P<passed>\d+) passed, \d+ failed, (?P<skipped>\d+) skipped",
    r"^(?=\d+ (passed|skipped))((?P<passed>\d+) passed)?(, )?((?P<skipped>\d+) skipped)?.* in [\d.]+s",
    r"^Ran (?P<ran>\d+) tests? in .*\s+OK( \(skipped=(?P<skipped>\d+))?",
]
SKIPPED_CASE = re.compile(r"^skipped (.*)", re.MULTILINE)


def cases_in(output: str) -> Counter[str]:
    """The cases of a test that did not fail. One that does not count its cases is a single case."""
    matches = [match for pattern in CLOSING_LINES for match in re.finditer(pattern, output, re.MULTILINE)]
    if not matches:
        return Counter(passed=1)
    last = max(matches, key=lambda match: match.start())
    numbers = Counter({name: int(number) for name, number in last.groupdict("0").items()})
    passed = numbers["ran"] - numbers["skipped"] if "ran" in numbers else numbers["passed"]
    return Counter(passed=passed, skipped=numbers["skipped"])


def count(log: Path) -> Counter[str]:
    totals: Counter[str] = Counter()
    for line in log.read_text().splitlines():
        test = json.loads(line)
        output = test.get("stdout", "") + test.get("stderr", "")
        reasons = SKIPPED_CASE.findall(output)
        if test["result"] in ("OK", "EXPECTEDFAIL"):
            totals += cases_in(output)
        elif test["result"] == "SKIP":
            reasons = reasons or output.strip().splitlines()[-1:] or ["no reason given"]
            totals["skipped"] += len(reasons)
        else:
            totals["failed"] += 1
            totals["skipped"] += len(reasons)
        for reason in reasons:
            print(f"Skipped in {test['name']}: {reason}")
    return totals


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--failed-stages", type=int, default=0, help="failures outside the logs, such as a build")
    parser.add_argument("build_folders", nargs="+", type=Path)
    arguments = parser.parse_args()
    logs = [log for folder in arguments.build_folders for log in folder.glob("meson-logs/testlog*.json")]
    totals = sum((count(log) for log in logs), Counter[str]())
    totals["failed"] = max(totals["failed"], arguments.failed_stages)
    print(f"{totals['passed']} passed, {totals['failed']} failed, {totals['skipped']} skipped")
    return 0 if totals["passed"] and not totals["failed"] else 1


if __name__ == "__main__":
    sys.exit(main())
