#!/usr/bin/env python3
"""The harnesses for mistakes and snippets reject what they should."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from checks import Check, attempt, report, require, scratch
from toolchain import ROOT

COMPILE_FAIL = ROOT / "tests/support/compile_fail.py"
SNIPPETS = ROOT / "tests/project/snippets.py"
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


def check(harness: Path, name: str, text: str, verdict: str) -> None:
    with scratch() as folder:
        (folder / name).write_text(text)
        done = attempt([sys.executable, harness, folder / name])
    require(verdict in done.stdout and (done.returncode == 0) == (verdict == "0 failed"), done.stdout)


def checks() -> Iterator[Check]:
    for harness, name, cases in [(COMPILE_FAIL, "case.cpp", MISTAKES), (SNIPPETS, "page.md", PAGES)]:
        for title, (text, verdict) in cases.items():
            yield title, partial(check, harness, name, text, verdict)


if __name__ == "__main__":
    report(checks())
