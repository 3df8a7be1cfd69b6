"""What a program does from its start to the end of its first lookup.

usage: startup.py EMPTY OPSIG MLIR ONNX MLIR_OP_COUNT
"""

import sys
from pathlib import Path

from catalogue import make_catalogue
from counts import allocations, initialisers, instructions, relocations
from measure import in_turns, print_goal, print_table


def main(empty: str, opsig: str, mlir: str, onnx: str, mlir_ops: str) -> None:
    name = make_catalogue(1)[0].name
    commands = {
        "empty program": [empty, name],
        "opsig, 1,600 ops": [opsig, name],
        "MLIR 19, no dialect": [mlir, "builtin.module"],
        f"MLIR 19, {mlir_ops} ops": [mlir, name],
        "ONNX 1.22, its own ops": [onnx, "Conv"],
    }
    times = in_turns(commands, rounds=101)
    counts = {
        label: [allocations(command), initialisers(Path(command[0])), relocations(Path(command[0]))]
        for label, command in commands.items()
    }
    print_table(
        "Start-up to the first lookup (initialisers and relocations of the executable, without its libraries)",
        ["median", "spread", "ratio", "instructions", "allocations", "initialisers", "relocations"],
        (
            [label, f"{time.median * 1e3:.2f} ms", time.spread, f"{time.median / times['empty program'].median:.2f}"]
            + [f"{count:,}" for count in (instructions(commands[label]), *counts[label])]
            for label, time in times.items()
        ),
    )
    added = [ours - base for base, ours in zip(counts["empty program"], counts["opsig, 1,600 ops"], strict=True)]
    print_goal("{} allocations, {} initialisers and {} relocations added".format(*added), not any(added), "none")


if __name__ == "__main__":
    main(*sys.argv[1:])
