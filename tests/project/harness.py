#!/usr/bin/env python3
"""The harnesses for mistakes and snippets reject what they should, and the closing line counts right."""

import json
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from checks import Check, attempt, report, require, scratch
from toolchain import ROOT

COMPILE_FAIL = ROOT / "tests/support/compile_fail.py"
SNIPPETS = ROOT / "tests/project/snippets.py"
COUNT_TESTS = ROOT / "tools/support/count_tests.py"
NOISE = "".join(f"#warning line {number}\n" for number in range(15))


def mistake(body: str, twin: str = "") -> str:
    return f"#ifdef FAIL_case\n// expect: the sentence\n{body}\n#else\n{twin}\n#endif\n"


def fence(marks: str, text: str) -> str:
    return f"```{marks}\n{text}\n```\n"


SENTENCE = 'static_assert(false, "the sentence");'
PRINTS = fence("cpp", "#include <cstdio>") + fence("cpp statements", 'std::puts("one");')

# Each input, and what the harness must say about it.
MISTAKES = {
    "a good case": (mistake(SENTENCE), "0 failed"),
    "a case that compiles": (mistake(""), "it compiled"),
    "a sentence only in echoed source": (mistake("int x = y;  // the sentence"), "do not say"),
    "a sentence that comes late": (mistake(NOISE + SENTENCE), "do not say"),
    "a cascade": (mistake(SENTENCE + "\nint x = y;"), "2 errors instead of one"),
    "a broken twin": (mistake(SENTENCE, twin="int x = y;"), "FAILED the right spellings"),
}
PAGES = {
    "a good page": (PRINTS + fence("text output", "one"), "0 failed"),
    "wrong output": (PRINTS + fence("text output", "two"), "lacks: two"),
    "C++ that does not compile": ("\n" + fence("cpp", "int x = y;"), "page.md:3"),
    "Python that raises": (fence("python", "assert 1 == 2"), "AssertionError"),
    "a stale excerpt": (fence("meson from=meson.build", "no such line"), "lacks: no such line"),
    "an unknown fence": (fence("rust", "fn main() {}"), "nothing checks"),
}

# Meson's verdict on each test with what the test printed, and the closing line that they add up to.
CATCH2 = ("OK", "All tests passed (30 assertions in 4 test cases)")
LOGS = {
    "nothing skipped": ([CATCH2, ("OK", "")], "5 passed, 0 failed, 0 skipped"),
    "a skipped program": ([CATCH2, ("SKIP", "skipped: no ONNX")], "4 passed, 0 failed, 1 skipped"),
    "a skipped check": (
        [("OK", "skipped a: why\nchecks: 2 passed, 0 failed, 1 skipped")],
        "2 passed, 0 failed, 1 skipped",
    ),
    "only skipped checks": ([("SKIP", "skipped a: why\nskipped b: why")], "0 passed, 0 failed, 2 skipped"),
    "unittest": ([("OK", "Ran 5 tests in 0.1s\n\nOK")], "5 passed, 0 failed, 0 skipped"),
    "skips in unittest": ([("OK", "Ran 5 tests in 0.1s\n\nOK (skipped=2)")], "3 passed, 0 failed, 2 skipped"),
    "skips in pytest": ([("OK", "7 passed, 3 skipped, 1 warning in 2.50s")], "7 passed, 0 failed, 3 skipped"),
    "only skips in pytest": ([CATCH2, ("OK", "3 skipped in 0.01s")], "4 passed, 0 failed, 3 skipped"),
    "a failure": ([CATCH2, ("FAIL", "skipped a: why"), ("TIMEOUT", "")], "4 passed, 2 failed, 1 skipped"),
}


def check_count(tests: list[tuple[str, str]], closing_line: str) -> None:
    lines = [json.dumps({"name": "a test", "result": result, "stdout": output}) for result, output in tests]
    with scratch() as folder:
        (folder / "meson-logs").mkdir()
        (folder / "meson-logs/testlog.json").write_text("\n".join(lines))
        done = attempt([sys.executable, COUNT_TESTS, folder])
    require(done.stdout.splitlines()[-1] == closing_line, done.stdout)
    is_success = ", 0 failed" in closing_line and not closing_line.startswith("0 passed")
    require((done.returncode == 0) == is_success, f"it exited with {done.returncode}")


def check(harness: Path, name: str, text: str, verdict: str) -> None:
    with scratch() as folder:
        (folder / name).write_text(text)
        done = attempt([sys.executable, harness, folder / name])
    require(verdict in done.stdout and (done.returncode == 0) == (verdict == "0 failed"), done.stdout)


def checks() -> Iterator[Check]:
    for harness, name, cases in [(COMPILE_FAIL, "case.cpp", MISTAKES), (SNIPPETS, "page.md", PAGES)]:
        for title, (text, verdict) in cases.items():
            yield title, partial(check, harness, name, text, verdict)
    for title, (tests, closing_line) in LOGS.items():
        yield f"the count of {title}", partial(check_count, tests, closing_line)


if __name__ == "__main__":
    report(checks())
