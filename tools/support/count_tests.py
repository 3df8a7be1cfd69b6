"""Totals Meson's JSON test logs by test case, and says what was skipped."""

import argparse
import json
import re
import sys
from collections import Counter
from pathlib import Path

# The closing lines of Catch2, of tests/support/checks.py and of unittest.
CASE_COUNT = re.compile(r"assertions? in (\d+) test cases?\)|^checks: (\d+) passed|^Ran (\d+) tests? in", re.MULTILINE)
SKIPPED_CASE = re.compile(r"^skipped (.*)", re.MULTILINE)


def count(log: Path) -> Counter[str]:
    totals: Counter[str] = Counter()
    for line in log.read_text().splitlines():
        test = json.loads(line)
        output = test.get("stdout", "") + test.get("stderr", "")
        skipped = SKIPPED_CASE.findall(output)
        if test["result"] == "SKIP":
            skipped = skipped or output.strip().splitlines()[-1:] or ["no reason given"]
        elif test["result"] in ("OK", "EXPECTEDFAIL"):
            cases = CASE_COUNT.findall(output)
            totals["passed"] += int("".join(cases[-1])) if cases else 1
        else:
            totals["failed"] += 1
        for reason in skipped:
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
    print(f"{totals['passed']} passed, {totals['failed']} failed")
    return 0 if totals["passed"] and not totals["failed"] else 1


if __name__ == "__main__":
    sys.exit(main())
