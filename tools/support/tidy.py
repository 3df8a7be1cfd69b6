"""Runs clang-tidy once on each source file, whether or not the build compiles it.

usage: tidy.py BUILD_FOLDER SOURCE...
"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ("include", "include/opsig/compat/ge", "tests", "examples", "benchmarks")
INCLUDES = [f"-I{ROOT / folder}" for folder in FOLDERS]


def flags_by_source(build: Path) -> dict[Path, list[str]]:
    flags: dict[Path, list[str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        first = next(index for index, word in enumerate(words) if word.startswith("-"))
        flags.setdefault((build / entry["file"]).resolve(), words[first : words.index("-MD")])
    return flags


def main() -> int:
    build = Path(sys.argv[1])
    known = flags_by_source(build)

    def tidy(source: Path) -> bool:
        language = ["-std=c99"] if source.suffix == ".c" else ["-std=c++20", "-fprebuilt-module-path=."]
        command = ["clang-tidy-19", "--quiet", str(source), "--", *known.get(source, [*language, *INCLUDES])]
        done = subprocess.run(command, cwd=build, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            print(done.stdout, done.stderr, flush=True)
        return done.returncode == 0

    with ThreadPoolExecutor(int(os.environ.get("OPSIG_JOBS", len(os.sched_getaffinity(0))))) as pool:
        return 0 if all(list(pool.map(tidy, [Path(name).resolve() for name in sys.argv[2:]]))) else 1


if __name__ == "__main__":
    sys.exit(main())
