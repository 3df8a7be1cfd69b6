"""Measures whole processes by CPU time and peak memory."""

import os
import statistics
import subprocess
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from checks import Command

Key = TypeVar("Key")


@dataclass
class Samples:
    seconds: list[float] = field(default_factory=list)
    megabytes: float = 0

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    @property
    def spread(self) -> str:
        """The interquartile range over the median."""
        if len(self.seconds) < 2:
            return "-"
        low, _, high = statistics.quantiles(self.seconds, method="inclusive")
        return f"{(high - low) / self.median:.0%}"


def run_once(command: Command) -> tuple[float, float]:
    """CPU seconds and peak megabytes of a command and its children."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def in_turns(commands: Mapping[Key, Command], rounds: int) -> dict[Key, Samples]:
    """Runs the commands in turns, so that a busy machine slows them all alike."""
    results = {key: Samples() for key in commands}
    for _ in range(rounds):
        for key, command in commands.items():
            seconds, megabytes = run_once(command)
            results[key].seconds.append(seconds)
            results[key].megabytes = max(results[key].megabytes, megabytes)
    return results


def print_table(title: str, columns: list[str], rows: Iterable[list[str]]) -> None:
    print(title)
    for name, *cells in [["", *columns], *rows]:
        print(f"  {name:<34}" + "".join(f"{cell:>13}" for cell in cells), flush=True)


def print_goal(figure: str, met: bool, goal: str) -> None:
    print(f"  => {figure}: {'meets' if met else 'MISSES'} the goal of {goal}\n", flush=True)
