"""Costs of a built program that do not depend on the clock."""

import re
from pathlib import Path

from checks import Command, run

SECTION = re.compile(
    r"^\s*\[\s*\d+\] (\S+)\s+\S+\s+[0-9a-f]+ [0-9a-f]+ ([0-9a-f]+) [0-9a-f]+\s+([A-Za-z]*)", re.MULTILINE
)


def sections(binary: Path, flag: str = "A") -> dict[str, int]:
    """Sizes of the ELF sections with a flag: A for loaded, W for writable, X for code."""
    sizes: dict[str, int] = {}
    for name, size, flags in SECTION.findall(run(["readelf", "--wide", "--sections", binary])):
        if flag in flags:
            sizes[name] = sizes.get(name, 0) + int(size, 16)
    return sizes


def loaded_bytes(binary: Path) -> int:
    return sum(sections(binary).values())


def initialisers(binary: Path) -> int:
    return sum(size for name, size in sections(binary).items() if name.startswith((".init_array", ".ctors"))) // 8


def relocations(binary: Path) -> int:
    """Addresses that the loader writes into a linked file's data, but for the unwinder's, which any C++ code has."""
    listing = run(["readelf", "--wide", "--relocs", binary])
    return len(re.findall(r" R_\w+_(?:RELATIVE|64|ABS64) (?!.*__gxx_personality)", listing))


def valgrind_count(options: list[str], command: Command, label: str) -> int:
    # Meson sets that variable, and malloc then fills every block.
    output = run(["env", "--unset=MALLOC_PERTURB_", "valgrind", *options, *command])
    return int(re.findall(rf"{label}\s+([\d,]+)", output)[-1].replace(",", ""))


def instructions(command: Command) -> int:
    return valgrind_count(["--tool=callgrind", "--callgrind-out-file=/dev/null"], command, "refs:")


def allocations(command: Command) -> int:
    return valgrind_count(["--tool=memcheck", "--undef-value-errors=no"], command, "total heap usage:")
