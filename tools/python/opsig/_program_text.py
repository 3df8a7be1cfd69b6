"""Writes traced functions as opsig text. It spells everything out, and leaves the short forms to opsig's printer."""

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ._attributes import Attribute, key_of
from ._errors import Diagnostic, Error
from ._frames import Location
from ._graph import sources_in_order
from ._model import Call, members
from ._steps import Block, Constant, Definition, External, Slot, Step
from ._types import DType, Tensor, Type

_PLAIN_BYTES = frozenset(range(0x20, 0x7F)) - set(b'"\\')


def _quoted(content: str | bytes) -> str:
    data = content.encode(errors="surrogateescape") if isinstance(content, str) else content
    return '"' + "".join(chr(byte) if byte in _PLAIN_BYTES else f"\\x{byte:02x}" for byte in data) + '"'


def attribute_text(value: Attribute, kind: str = "") -> str:
    match value:
        case bool():
            return str(value).lower()
        case int() | float():
            return repr(value)
        case DType():
            return f"dtype({value})" if value == "?" else value
        case Type():
            return value
        case str():
            return _quoted(value)
        case bytes():
            return "b" + _quoted(value)
        case Tensor():
            return f"tensor({value.type}, b{_quoted(value.data)})"
        case Mapping():
            return "{" + ", ".join(f"{_quoted(name)} = {attribute_text(item)}" for name, item in value.items()) + "}"
    return f"[{', '.join(map(attribute_text, value))}]" if value else f"{kind}[]"


def _signature_text(parameters: Iterable[Type], results: Iterable[Type]) -> str:
    return f"({', '.join(parameters)}) -> ({', '.join(results)})"


def extern_text(external: External) -> str:
    start = f"extern %{_quoted(external.name)}"
    if external.parameters is not None:
        return start + _signature_text(external.parameters, external.results)
    return start if external.type is None else f"{start}: {external.type}"


def _callees_of(definition: Definition) -> list[Definition]:
    return [captured for captured in definition.captures if isinstance(captured, Definition)]


class ProgramText:
    """A function, after all that it reaches. Each line has the place in Python that it comes from."""

    def __init__(self, entry: Definition) -> None:
        self.lines: list[str] = []
        self.locations: list[Location] = []
        self.definitions = [*sources_in_order(entry, lambda each: iter(_callees_of(each)), set()), entry]
        self.location_of_name: dict[str, Location] = {}  # in the entry function
        self._references: dict[Slot | Definition | External, str] = {}
        self._externs: dict[str, External] = {}
        self._numbers = itertools.count()
        self._taken: set[str] = set()
        self._suffixes: Counter[str] = Counter()
        self._name_globals(entry)
        global_names = set(self._taken)
        for definition in self.definitions:
            self._taken = set(global_names)
            self._suffixes.clear()
            self._write_function(definition)

    def _name_globals(self, entry: Definition) -> None:
        """An extern's name means something to the host, so it is the others that give way."""
        for definition in self.definitions:
            for external in definition.captures:
                if isinstance(external, External) and self._externs.setdefault(external.name, external) != external:
                    fault = f"it reaches two different externs that are named {external.name!r}"
                    raise Error(Diagnostic("redefinition", f"{entry.body.location}: {entry.name}: {fault}"))
        for external in self._externs.values():
            self._name(external, external.name)
        self._name(entry, entry.name)
        self._taken.add("main")  # a function of that name would be taken for the entry
        for definition in reversed(self.definitions[:-1]):
            self._name(definition, definition.name)

    def _name(self, named: Slot | Definition | External, wish: str) -> str:
        """Gives the name, which is empty if the wish is."""
        name = wish
        while name in self._taken:
            self._suffixes[wish] += 1
            name = f"{wish}_{self._suffixes[wish]}"
        if name:
            self._taken.add(name)
        self._references[named] = f"%{_quoted(name) if name else next(self._numbers)}"
        return name

    def _write(self, line: str, location: Location) -> None:
        self.lines.append(line)
        self.locations.append(location)

    def _listed(self, values: Iterable[Slot | External]) -> str:
        return ", ".join(self._references[value] for value in values)

    def _defined(self, slots: Sequence[Slot], location: Location, with_types: bool = True) -> str:
        for slot in slots:
            self.location_of_name[self._name(slot, slot.name)] = location
        return ", ".join(self._references[slot] + (f": {slot.type}" if with_types else "") for slot in slots)

    def _write_function(self, definition: Definition) -> None:
        body = definition.body
        # Not earlier, since a symbol in an extern's type is fixed for each function that follows.
        for captured in definition.captures:
            if isinstance(captured, External) and captured.name in self._externs:
                del self._externs[captured.name]
                self._write(extern_text(captured), body.location)
        results = "" if definition.declared_results is None else f" -> ({', '.join(definition.declared_results)})"
        parameters = self._defined(body.parameters, body.location)
        self._write(f"func {self._references[definition]}({parameters}){results} {{", body.location)
        self._write_statements(body)

    def _write_statements(self, block: Block) -> None:
        for step in block.steps:
            self._write_step(step)
        if block.returned:
            self._write(f"return {self._listed(block.returned)}", block.location)
        self._write("}", block.location)

    def _write_step(self, step: Step) -> None:
        callee = step.callee
        operands = self._listed(step.operands)
        match callee:
            case Call():
                call = _raw_call(callee, operands)
            case Constant():
                call = f"const({attribute_text(callee.value)})"
            case _:
                call = f"{self._references[callee]}({operands})"
        has_signature = isinstance(callee, Definition) or (
            isinstance(callee, External) and callee.parameters is not None
        )
        targets = self._defined(step.results, step.location, with_types=not has_signature)
        self._write(f"{targets} = {call}" if targets else call, step.location)
        for region in step.regions:
            self.lines[-1] += f" ({self._defined(region.parameters, region.location)}) {{"
            self._write_statements(region)


def _raw_call(call: Call, operands: str) -> str:
    """No name in scope can hide the op in this form."""
    groups = {
        "inputs": [len(members(group)) for group in call.inputs.values()],
        "outputs": list(call._result_groups),
        "regions": [len(members(group)) for group in call.regions.values()],
    }
    sizes = ", ".join(f"{kind} = {counts}" for kind, counts in groups.items() if counts)
    arguments = [operands] if operands else []
    for field in call.op.signature.attrs:
        if field.name in call.attrs and key_of(call.attrs[field.name]) != key_of(field.default):
            arguments.append(f"{_quoted(field.name)} = {attribute_text(call.attrs[field.name], field.type)}")
    return f"raw {_quoted(call.op.name)}@{call.op.since}{f'<{sizes}>' if sizes else ''}({', '.join(arguments)})"
