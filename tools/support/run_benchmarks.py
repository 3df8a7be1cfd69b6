"""Builds and runs a Meson build's benchmarks one at a time, showing only what they print."""

import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any


def introspect(build: Path, what: str) -> Any:
    return json.loads((build / f"meson-info/intro-{what}.json").read_text())


def describe_machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{model[1] if model else os.uname().machine}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/bench")
    parser.add_argument("build", type=Path)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--list", action="store_true")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_intermixed_args()
    build = arguments.build

    benchmarks = introspect(build, "benchmarks")
    chosen = [b for b in benchmarks if any(word in b["name"] for word in arguments.words or [""])]
    if not chosen:
        parser.error(f"no benchmark matches; there are: {', '.join(b['name'] for b in benchmarks)}")
    if arguments.list:
        print("\n".join(benchmark["name"] for benchmark in chosen))
        return 0

    files = {target["id"]: target["filename"] for target in introspect(build, "targets")}
    needed = {os.path.relpath(file, build) for b in chosen for target in b["depends"] for file in files[target]}
    if needed and subprocess.call(["ninja", "-C", build, f"-j{os.cpu_count()}", *sorted(needed)]) != 0:
        return 1

    print(f"\n{describe_machine()}. Times are CPU times; a spread is the interquartile range over the median.")
    failed = []
    for benchmark in chosen:
        print(f"\n== {benchmark['name']}", flush=True)
        environment = {**os.environ, **benchmark["env"], "OPSIG_BENCH_ROUNDS": str(arguments.rounds)}
        if subprocess.call(benchmark["cmd"], cwd=benchmark["workdir"] or build, env=environment) != 0:
            failed.append(benchmark["name"])
    if failed:
        print(f"Failed to run: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
