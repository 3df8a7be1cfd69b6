"""What the interpreter's frames say about a call into this package."""

import dis
import functools
import sys
from types import CodeType, FrameType
from typing import NamedTuple


class Location(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


def calling_frame() -> FrameType:
    """The innermost one outside the package. The function of an op has its user's module, but code from here."""
    folder = __file__.removesuffix("_frames.py")
    frame = sys._getframe(1)
    while frame.f_code.co_filename.startswith(folder) and frame.f_back is not None:
        frame = frame.f_back
    return frame


def location_of(frame: FrameType) -> Location:
    return Location(frame.f_code.co_filename, frame.f_lineno)


def assigned_names(frame: FrameType, count: int) -> list[str]:
    """The variables that the running call's `count` results are about to be stored in, with "" where there is none."""
    instructions, first_after = _instructions_of(frame.f_code)
    start = first_after[frame.f_lasti // 2]
    is_unpacked = instructions[start].opname == "UNPACK_SEQUENCE"
    found: list[str] = []
    if is_unpacked or count == 1:
        for store in instructions[start + is_unpacked : start + is_unpacked + count]:
            if not store.opname.startswith(("STORE_FAST", "STORE_DEREF")):
                break
            # From 3.13 on, one instruction may store a variable and then store or load another.
            variables = (store.argval,) if isinstance(store.argval, str) else store.argval
            found += variables[: store.opname.count("STORE")]
    return ["" if name == "_" else name for name in (found + [""] * count)[:count]]


@functools.lru_cache(256)
def _instructions_of(code: CodeType) -> tuple[list[dis.Instruction], list[int]]:
    """With the index of the next instruction for each two bytes of the code."""
    instructions = [each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"]
    first_after: list[int] = []
    for index, instruction in enumerate(instructions):
        first_after += [index] * (instruction.offset // 2 - len(first_after))
    return instructions, first_after
