"""Runs the named checks of a test script and reports them."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

Check = tuple[str, Callable[[], object]]
Command = Sequence[str | Path]
SKIPPED_STATUS = 77


class Failure(Exception):
    """A check does not hold."""


class Skip(Exception):
    """A check cannot run here; the message says why."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise Failure(message)


def attempt(command: Command, **options: Any) -> subprocess.CompletedProcess[str]:
    """Runs a command, with both its streams in `stdout`."""
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace", check=False, **options
    )


def run(command: Command, **options: Any) -> str:
    """The output of a command that must succeed."""
    done = attempt(command, **options)
    require(done.returncode == 0, f"{' '.join(map(str, command))} exited with {done.returncode}:\n{done.stdout}")
    return done.stdout


@contextmanager
def scratch() -> Iterator[Path]:
    """An empty folder outside the checkout."""
    with tempfile.TemporaryDirectory(prefix="opsig-") as folder:
        yield Path(folder)


def report(checks: Iterable[Check]) -> NoReturn:
    passed = failed = skipped = 0
    for name, check in checks:
        try:
            check()
        except Failure as failure:
            failed += 1
            print(f"FAILED {name}: {failure}", flush=True)
        except Skip as reason:
            skipped += 1
            print(f"skipped {name}: {reason}", flush=True)
        else:
            passed += 1
            print(f"ok {name}", flush=True)
    print(f"checks: {passed} passed, {failed} failed, {skipped} skipped")
    if skipped and not passed and not failed:
        sys.exit(SKIPPED_STATUS)
    sys.exit(0 if passed and not failed else 1)
