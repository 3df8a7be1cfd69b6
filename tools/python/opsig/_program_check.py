"""Has opsig's own checker read the text of traced functions, and leads what it says back to Python's lines."""

import ctypes
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from . import _native
from ._errors import Diagnostic, Error
from ._frames import Location
from ._model import Call, Op
from ._native import Requirement
from ._program_text import ProgramText, attribute_text, extern_text
from ._steps import Constant, Definition, External
from ._table import Table, table_of
from ._types import Type

_FILE = "<traced>"
_PLACE = re.compile(rf"(?:{_FILE}:(\d+):\d+|line (\d+), column \d+)|node '(\w+)'")


class _Request(ctypes.Structure):
    """`program_request` of tools/native/programs.cpp."""

    _fields_ = (
        ("text", ctypes.c_char_p),
        ("file", ctypes.c_char_p),
        ("tables", ctypes.POINTER(ctypes.c_void_p)),
        ("table_count", ctypes.c_size_t),
        ("assumptions", _native.TEXTS),
        ("is_whole", ctypes.c_bool),
    )


class Checked(NamedTuple):
    text: str
    requires: list[Requirement]


def _ask(lines: Sequence[str], tables: Sequence[Table], assume: str | Iterable[str], is_whole: bool) -> _native.Rows:
    handles = (ctypes.c_void_p * len(tables))(*(table._handle for table in tables))
    text = _native.c_text(_native.encoded("\n".join(lines)))
    request = _Request(text, _FILE.encode(), handles, len(tables), _native.names(assume), is_whole)
    return _native.ask("check_program", ctypes.byref(request))


def _tables_of(program: ProgramText) -> list[Table]:
    ops: dict[Op, Op] = {}
    for step in (step for definition in program.definitions for step in definition.body.all_steps()):
        if (
            isinstance(step.callee, Call)
            and ops.setdefault(op := step.callee.op, op).signature.text != op.signature.text
        ):
            fault = f"{step.location}: the program has two different ops that are named {op.name}"
            raise Error(Diagnostic("collision", fault, op.name))
    return [table_of(registry) for registry in dict.fromkeys(op.registry for op in ops)]


def check(entry: Definition, assume: str | Iterable[str]) -> Checked:
    """Raises Error with every fault of the whole."""
    program = ProgramText(entry)

    def location_of(line: str) -> Location:
        return program.locations[int(line) - 1] if 0 < int(line) <= len(program.locations) else entry.body.location

    def in_python(place: re.Match[str]) -> str:
        if place[3] is None:
            return str(location_of(place[1] or place[2]))
        return f"'{place[3]}' at {program.location_of_name.get(place[3], entry.body.location)}"

    errors, requires, text = [], [], ""
    for row in _ask(program.lines, _tables_of(program), assume, is_whole=True):
        match row:
            case ["error", code, message, line]:
                errors.append(Diagnostic(code, f"{location_of(line)}: {_PLACE.sub(in_python, message)}"))
            case ["requirement", condition, origin]:
                requires.append(Requirement(condition, _PLACE.sub(in_python, origin)))
            case ["text", canonical]:
                text = canonical
    if errors:
        raise Error(Diagnostic(errors[0].code, "\n".join(error.message for error in errors)))
    return Checked(text, requires)


def _last_types(lines: Sequence[str], count: int, location: Location) -> list[Type]:
    rows = _ask(lines, (), (), is_whole=False)
    if rows[0][0] == "error":
        raise Error(Diagnostic(rows[0][1], f"{location}: {rows[0][2]}"))
    return [Type(row[1]) for row in rows[len(rows) - count :]]


def results_of_call(callee: Definition | External, operands: Sequence[Type], location: Location) -> list[Type]:
    """The callee's results, with the sizes of this call for the symbols of its parameters."""
    lines = []
    if isinstance(callee, Definition):
        weights = (each for each in callee.captures if isinstance(each, External) and each.type is not None)
        lines += [f"extern _: {weight.type}" for weight in weights]
        callee = External(callee.name, None, tuple(slot.type for slot in callee.body.parameters), callee.results)
    lines.append(extern_text(callee))
    lines += [f"extern %{number}: {operand}" for number, operand in enumerate(operands)]
    targets = ", ".join(["_"] * len(callee.results)) + " = " * bool(callee.results)
    lines.append(f"{targets}%{attribute_text(callee.name)}({', '.join(f'%{at}' for at in range(len(operands)))})")
    return _last_types(lines, len(callee.results), location)


def type_of_constant(constant: Constant, stated: Type, location: Location) -> Type:
    return _last_types([f"_: {stated} = const({attribute_text(constant.value)})"], 1, location)[0]
