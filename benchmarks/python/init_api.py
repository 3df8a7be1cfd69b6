#!/usr/bin/env python3
"""What init_api costs for every op of a plugin, beside importing a generated module with the same functions.

usage: init_api.py PLUGIN
"""

import inspect
import py_compile
import sys
import time
import timeit
from pathlib import Path
from types import ModuleType

import opsig
from checks import run, scratch
from measure import Samples, print_goal, print_table

ROUNDS = 15
GOAL = 2

# Each step runs once in a fresh process, as it does for a user, and prints its own CPU time.
TIMED = "import sys, time, types\n{setup}\nstart = time.process_time()\n{step}\nprint(time.process_time() - start)"
INIT_API = "load and init_api"
GENERATED = "generated module, first import"
LOAD = "opsig.load(sys.argv[1])"
STEPS = {
    INIT_API: ("import opsig", f"{LOAD}.init_api('', types.ModuleType('api'))"),
    "and making every function": ("import opsig", f"vars({LOAD}.init_api('', types.ModuleType('api')).n0)"),
    GENERATED: ("", "exec(open(sys.argv[2] + '/generated.py').read(), {})"),
    "generated module, cached": ("sys.path.insert(0, sys.argv[2])", "import generated"),
    "import opsig": ("", "import opsig"),
}


def write_generated_module(registry: opsig.Registry, path: Path) -> None:
    """What a code generator would write: the same signatures and docstrings, and next to no body."""
    with path.open("w") as file:
        for number, op in enumerate(registry):
            doc = op._function.__doc__
            file.write(f"def op{number}{inspect.signature(op)}:\n    {doc!r}\n    return build({number}, locals())\n")
    py_compile.compile(str(path), doraise=True)


def microseconds_a_call(registry: opsig.Registry) -> float:
    api = registry.init_api("", ModuleType("api"))
    op = next(op for op in registry if len(op.signature.inputs) == 2 and not op.signature.attrs and accepts_two(op))
    scope = {"function": eval(op.name, vars(api)), "x": opsig.Value("x", "f32[N, 64]")}
    return min(timeit.repeat("function(x, x)", timer=time.process_time, globals=scope, number=1000)) * 1000


def accepts_two(op: opsig.Op) -> bool:
    try:
        return bool(op("f32[N, 64]", "f32[N, 64]"))
    except (opsig.Error, TypeError):
        return False


def main(plugin: str) -> None:
    registry = opsig.load(plugin)
    samples = {name: Samples() for name in STEPS}
    with scratch() as folder:
        write_generated_module(registry, folder / "generated.py")
        for _ in range(ROUNDS):
            for name, (setup, step) in STEPS.items():
                program = TIMED.format(setup=setup, step=step)
                samples[name].seconds.append(float(run([sys.executable, "-c", program, plugin, folder])))
    ours = samples[INIT_API].median
    print_table(
        f"A Python API for {len(registry):,} ops",
        ["CPU ms", "spread", "ratio"],
        (
            [name, f"{1000 * each.median:.1f}", each.spread, f"{each.median / ours:.2f}"]
            for name, each in samples.items()
        ),
    )
    print(f"  a call with two operands: {microseconds_a_call(registry):.0f} us")
    ratio = samples[GENERATED].median / ours
    print_goal(f"{ratio:.1f} times the speed of importing a generated module", ratio >= GOAL, str(GOAL))


if __name__ == "__main__":
    main(sys.argv[1])
