"""The program of rewrites prints the lines that its source ends with."""

import sys
from pathlib import Path

from checks import report, require, run


def prints_what_it_promises() -> None:
    _, _, comment = Path(__file__).with_suffix(".cpp").read_text().rpartition("\n}\n")
    promised = [line.removeprefix("//").removeprefix(" ") for line in comment.splitlines()]
    printed = run([sys.argv[1]])
    require(printed.splitlines() == promised, f"it printed:\n{printed}")


report([("prints what it promises", prints_what_it_promises)])
