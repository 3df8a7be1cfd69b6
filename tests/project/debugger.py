#!/usr/bin/env python3
"""gdb's printers spell each value as the library does."""

import re
import shutil
from pathlib import Path

from checks import Skip, report, require, run, scratch
from toolchain import COMPILE_CXX, ROOT

SOURCE = Path(__file__).with_suffix(".cpp")
SCRIPT = """source {printers}
break {source}:{line}
commands
silent
echo gdb:\\040
output shown
echo \\n
continue
end
run > printed
"""


def printers_agree() -> None:
    if not shutil.which("gdb"):
        raise Skip("gdb is not installed")
    line = next(number for number, text in enumerate(SOURCE.read_text().splitlines(), 1) if "stops here" in text)
    with scratch() as folder:
        run([*COMPILE_CXX, "-g", SOURCE, "-o", folder / "values"])
        printers = shutil.copytree(ROOT / "tools/gdb", folder / "gdb") / "opsig_printers.py"
        (folder / "script").write_text(SCRIPT.format(printers=printers, source=SOURCE.name, line=line))
        said = run(["gdb", "-nx", "-batch", "-ex", "set host-charset UTF-8", "-x", "script", "values"], cwd=folder)
        wanted = re.findall(r"^opsig: (.*)", (folder / "printed").read_text(), re.MULTILINE)
    wanted[-1] += " [rejected]"
    found = re.findall(r"^gdb: (.*)", said, re.MULTILINE)
    require(len(found) == len(wanted) > 100, f"{len(found)} values for {len(wanted)}:\n{said}")
    wrong = [f"{shown} for {spelt}" for shown, spelt in zip(found, wanted, strict=True) if shown != spelt]
    require(not wrong, "\n".join(wrong))


if __name__ == "__main__":
    report([("gdb's printers", printers_agree)])
