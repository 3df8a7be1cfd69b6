"""Checks a file before the dynamic loader sees it: that dies on a truncated one, and misnames other faults."""

import mmap
import struct
import sys
from functools import cache

from ._c import ENTRY_POINT

_MAGIC = b"\x7fELF"
_SHARED_OBJECT = 3
_STRING_TABLE = 3
_WIDE = sys.maxsize > 2**32
# From e_type on; then a program header's p_offset and p_filesz.
_HEADER = struct.Struct("=16xHHIQQQIHHHHHH" if _WIDE else "=16xHHIIIIIHHHHHH")
_SEGMENT = struct.Struct("=8xQ16xQ16x" if _WIDE else "=4xI8xI12x")


def fault_of(descriptor: int, size: int) -> str:
    """Why this file cannot be a plugin, or ""."""
    if size == 0:
        return "the file is empty"
    with mmap.mmap(descriptor, 0, access=mmap.ACCESS_READ) as content:
        if _own_target() and (fault := _elf_fault(content)):
            return fault
        # Seen here, so that the initialisers of a foreign library never run.
        if content.find(ENTRY_POINT.encode() + b"\0") < 0:
            return NO_ENTRY_POINT
    return ""


NO_ENTRY_POINT = f"it is not an opsig plugin: it does not export {ENTRY_POINT}; is OPSIG_EXPORT(registry) missing?"


def _target(header: bytes) -> bytes:
    """The word size, the byte order and the machine."""
    return header[4:6] + header[18:20]


@cache
def _own_target() -> bytes:
    """Empty where programs are not ELF files."""
    for program in ("/proc/self/exe", sys.executable):
        try:
            with open(program or "", "rb") as file:
                if (header := file.read(20)).startswith(_MAGIC):
                    return _target(header)
        except OSError:
            continue
    return b""


def _elf_fault(content: mmap.mmap) -> str:
    def truncated(needed: int) -> str:
        return f"it is truncated: it has {len(content)} bytes of at least {needed}"

    if not _MAGIC.startswith(content[:4]):
        return f"it is not a shared object: it starts with {content[:8]!r}"
    if len(content) < _HEADER.size:
        return truncated(_HEADER.size)
    if _target(content[:20]) != _own_target():
        return "it was built for another kind of processor"
    header = _HEADER.unpack_from(content)
    kind, _, _, _, segments_at, sections_at, _, _, segment_size, segments, section_size, sections, names = header
    if kind != _SHARED_OBJECT:
        return "it is not a shared object, but another kind of ELF file; link it with -shared"
    if segment_size != _SEGMENT.size:
        return "it is damaged: its program headers have the wrong size"
    segments_end = segments_at + segments * segment_size
    ends = [segments_end, sections_at + sections * section_size]
    if segments_end <= len(content):
        ends += [start + size for start, size in _SEGMENT.iter_unpack(content[segments_at:segments_end])]
    if max(ends) > len(content):
        return truncated(max(ends))
    # A copy that broke off may have its full size, and zeros at the end, which is where this header lies.
    names_at = sections_at + names * section_size
    if 0 < names < sections and int.from_bytes(content[names_at + 4 : names_at + 8], sys.byteorder) != _STRING_TABLE:
        return "it is truncated or damaged: its section headers are not valid"
    return ""
