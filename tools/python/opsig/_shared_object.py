"""Checks a file before the dynamic loader sees it: that dies on a truncated or damaged one, and misnames other faults.

opsig/abi/file_checks.h has the same checks, and a test holds the two equal.
"""

import mmap
import struct
import sys
from functools import cache
from typing import NamedTuple

from ._c import ENTRY_POINT

_MAGIC = b"\x7fELF"
_ET_DYN = 3
_PT_DYNAMIC, _PT_GNU_EH_FRAME = 2, 0x6474E550
_SHT_PROGBITS, _SHT_STRTAB, _SHT_RELA, _SHT_REL, _SHT_DYNSYM, _SHT_GNU_VERNEED = 1, 3, 4, 9, 11, 0x6FFFFFFE
_SHF_ALLOC, _SHF_EXECINSTR = 2, 4

# A file system loses whole blocks. An edge is more zeros than code or a table ever starts or ends with.
_BLOCK_SIZE, _EDGE_SIZE = 4096, 256
_HAS_HOLE = "it has zeros in place of code or of the loader's tables"

# Each picks the members of the class below from an ELF struct.
_WIDE = sys.maxsize > 2**32
_HEADER = struct.Struct("=16xH14xQQ6xHHHHH" if _WIDE else "=16xH10xII6xHHHHH")
_SEGMENT = struct.Struct("=I4xQ16xQ16x" if _WIDE else "=II8xI12x")
_SECTION = struct.Struct("=4xIQ8xQQ8xQ8x" if _WIDE else "=4xII4xII8xI4x")


class _Header(NamedTuple):
    kind: int
    segments_at: int
    sections_at: int
    segment_size: int
    segment_count: int
    section_size: int
    section_count: int
    names_index: int


class _Segment(NamedTuple):
    kind: int
    start: int
    size: int


class _Section(NamedTuple):
    kind: int
    flags: int
    start: int
    size: int
    alignment: int


class _Fault(Exception):
    """The message says why the file cannot be loaded."""


def fault_of(descriptor: int, size: int) -> str:
    """Why this file cannot be a plugin, or ""."""
    if size == 0:
        return "the file is empty"
    with mmap.mmap(descriptor, 0, access=mmap.ACCESS_READ) as content:
        try:
            if _own_target():
                _check_elf(content)
        except _Fault as fault:
            return str(fault)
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


def _damaged(how: str) -> _Fault:
    return _Fault(f"it is truncated or damaged: {how}")


def _require_inside(content: mmap.mmap, start: int, size: int) -> None:
    if size != 0 and start + size > len(content):
        raise _Fault(f"it is truncated: it has {len(content)} bytes of at least {start + size}")


def _check_elf(content: mmap.mmap) -> None:
    header = _read_header(content)
    _check_segments(content, header)
    _check_sections(content, header)


def _read_header(content: mmap.mmap) -> _Header:
    if not _MAGIC.startswith(content[:4]):
        raise _Fault(f"it is not a shared object: it starts with {content[:8]!r}")
    _require_inside(content, 0, _HEADER.size)
    if _target(content[:20]) != _own_target():
        raise _Fault("it was built for another kind of processor")
    header = _Header(*_HEADER.unpack_from(content))
    if header.kind != _ET_DYN:
        raise _Fault("it is not a shared object, but another kind of ELF file; link it with -shared")
    if header.segment_size != _SEGMENT.size or (header.section_count != 0 and header.section_size != _SECTION.size):
        raise _damaged("its headers have the wrong size")
    _require_inside(content, header.sections_at, header.section_count * _SECTION.size)
    _require_inside(content, header.segments_at, header.segment_count * _SEGMENT.size)
    return header


def _check_segments(content: mmap.mmap, header: _Header) -> None:
    """The loader maps each segment without looking at the size of the file."""
    table = content[header.segments_at : header.segments_at + header.segment_count * _SEGMENT.size]
    segments = list(map(_Segment._make, _SEGMENT.iter_unpack(table)))
    for segment in segments:
        _require_inside(content, segment.start, segment.size)
        is_table = segment.kind in (_PT_DYNAMIC, _PT_GNU_EH_FRAME)
        if is_table and _is_zeros(content, segment.start, min(segment.size, _EDGE_SIZE)):
            raise _damaged(_HAS_HOLE)
    if not any(segment.kind == _PT_DYNAMIC for segment in segments):
        raise _damaged("it has no dynamic segment")


def _check_sections(content: mmap.mmap, header: _Header) -> None:
    for index in range(1, header.section_count):
        section = _Section(*_SECTION.unpack_from(content, header.sections_at + index * _SECTION.size))
        # A copy that broke off may have its full size, and zeros at the end, which is where this header lies.
        if index == header.names_index and section.kind != _SHT_STRTAB:
            raise _damaged("its section headers are not valid")
        if _is_dense(section):
            _require_inside(content, section.start, section.size)
            if _has_hole(content, section):
                raise _damaged(_HAS_HOLE)


def _is_dense(section: _Section) -> bool:
    """Code and the loader's tables have no long run of zeros, unless it pads them to a large alignment. Data may."""
    if not section.flags & _SHF_ALLOC or section.alignment > _EDGE_SIZE:
        return False
    if section.kind == _SHT_PROGBITS:
        return bool(section.flags & _SHF_EXECINSTR)
    return section.kind in (_SHT_DYNSYM, _SHT_STRTAB, _SHT_RELA, _SHT_REL, _SHT_GNU_VERNEED)


def _has_hole(content: mmap.mmap, section: _Section) -> bool:
    """Lost blocks that reach into a part cover its start, its end, or a whole block between them."""
    start, end = section.start, section.start + section.size
    edge = min(section.size, _EDGE_SIZE)
    if _is_zeros(content, start, edge):
        return True
    # Installers that shorten a search path, as conda does, leave zeros at the end of the strings.
    if section.kind != _SHT_STRTAB and _is_zeros(content, end - edge, edge):
        return True
    first_block = (start + _BLOCK_SIZE - 1) // _BLOCK_SIZE * _BLOCK_SIZE
    return any(_is_zeros(content, at, _BLOCK_SIZE) for at in range(first_block, end - _BLOCK_SIZE + 1, _BLOCK_SIZE))


def _is_zeros(content: mmap.mmap, start: int, size: int) -> bool:
    return size != 0 and content[start : start + size] == bytes(size)
