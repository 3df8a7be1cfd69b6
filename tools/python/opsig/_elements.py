"""Element types beside their sizes, and their names in NumPy's array interface and Python's buffer protocol."""

import re
import sys

_WIDTH = re.compile(r"(?:bf|hif|q?[iu]|f|c)(\d+)(?:e\w+)?")

NUMPY_NAMES = {
    "bool": "|b1",
    **{f"{kind}{8 * size}": f"<{kind}{size}" for kind in "iu" for size in (1, 2, 4, 8)},
    **{f"f{8 * size}": f"<f{size}" for size in (2, 4, 8)},
    **{f"c{8 * size}": f"<c{size}" for size in (8, 16)},
}
_BUFFER_KINDS = {
    **dict.fromkeys("bhilqn", "i"),
    **dict.fromkeys("BHILQN", "u"),
    **dict.fromkeys("efd", "f"),
    **dict.fromkeys(["Zf", "Zd"], "c"),
}


def bits_of(element: str) -> int:
    """The bits that an element takes in a dense tensor; 0 if that is not fixed or not known."""
    width = _WIDTH.fullmatch(element)
    return 8 if element == "bool" else int(width[1]) if width else 0


def element_of(buffer: memoryview) -> str:
    code = buffer.format.lstrip("@=<>!")
    if buffer.itemsize > 1 and (buffer.format[0] in ">!" or (buffer.format[0] != "<" and sys.byteorder == "big")):
        raise ValueError("the elements are big-endian; convert them first")
    if code != "?" and code not in _BUFFER_KINDS:
        raise ValueError(f"no element type has the buffer format {buffer.format!r}; give a Tensor with its type")
    return "bool" if code == "?" else f"{_BUFFER_KINDS[code]}{8 * buffer.itemsize}"
