"""Declaring an op with the clauses of the C++ builder. The engine checks the declaration when a table takes it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate, ParamSpec

from . import _c, _op_to_c
from ._arguments import as_integer, require_text
from ._attributes import Attribute
from ._frames import Location, calling_frame, location_of
from ._op_to_c import Clause

Rule = Callable[[Mapping[str, Any], Mapping[str, Attribute]], Any]
Arguments = ParamSpec("Arguments")


@dataclass(frozen=True)
class OpDef:
    """The definition of the op with this `name`.

    Each clause gives a new definition, so one that is half built can be shared. Options are keywords.
    """

    name: str
    _location: Location = field(repr=False)
    _clauses: tuple[Clause, ...] = field(default=(), repr=False)
    _settings: Mapping[str, Any] = field(default_factory=dict, repr=False)

    def input(self, name: str, pattern: str, **options: Any) -> OpDef:
        """An input that takes one operand."""
        return self._add(_op_to_c.input_clause(_c.INPUT_REQUIRED, name, pattern, **options))

    def optional_input(self, name: str, pattern: str, **options: Any) -> OpDef:
        """An input that takes at most one operand."""
        return self._add(_op_to_c.input_clause(_c.INPUT_OPTIONAL, name, pattern, **options))

    def variadic_input(self, name: str, pattern: str, **options: Any) -> OpDef:
        """An input that takes any number of operands."""
        return self._add(_op_to_c.input_clause(_c.INPUT_VARIADIC, name, pattern, **options))

    def output(self, name: str, pattern: str, **options: Any) -> OpDef:
        """An output that gives one result."""
        return self._add(_op_to_c.output_clause(_c.OUTPUT_REQUIRED, name, pattern, **options))

    def optional_output(self, name: str, pattern: str, **options: Any) -> OpDef:
        """An output that gives at most one result."""
        return self._add(_op_to_c.output_clause(_c.OUTPUT_OPTIONAL, name, pattern, **options))

    def variadic_output(self, name: str, pattern: str, **options: Any) -> OpDef:
        """An output that gives any number of results."""
        return self._add(_op_to_c.output_clause(_c.OUTPUT_VARIADIC, name, pattern, **options))

    def attr(self, name: str, default: Attribute, kind: str | None = None, **options: Any) -> OpDef:
        """An attribute with a default. Without a `kind`, such as "float" or "list<int>", its Python type decides."""
        return self._add(_op_to_c.attr_clause(name, kind, default, False, **options))

    def required_attr(self, name: str, kind: str, **options: Any) -> OpDef:
        """An attribute that every call gives."""
        return self._add(_op_to_c.attr_clause(name, kind, None, True, **options))

    def optional_attr(self, name: str, kind: str, **options: Any) -> OpDef:
        """An attribute that may stay unset."""
        return self._add(_op_to_c.attr_clause(name, kind, None, False, **options))

    def region(self, name: str, **options: Any) -> OpDef:
        """A region that every call has."""
        return self._add(_op_to_c.region_clause(_c.INPUT_REQUIRED, name, **options))

    def optional_region(self, name: str, **options: Any) -> OpDef:
        """A region that a call may leave out."""
        return self._add(_op_to_c.region_clause(_c.INPUT_OPTIONAL, name, **options))

    def variadic_region(self, name: str, **options: Any) -> OpDef:
        """Any number of regions."""
        return self._add(_op_to_c.region_clause(_c.INPUT_VARIADIC, name, **options))

    def successor(self, name: str, forwards: str = "", **options: Any) -> OpDef:
        """A block that the op may branch to, whose arguments are the operands of the input `forwards`."""
        return self._add(_op_to_c.successor_clause(_c.INPUT_REQUIRED, name, forwards, **options))

    def variadic_successor(self, name: str, forwards: str = "", **options: Any) -> OpDef:
        """Any number of such blocks."""
        return self._add(_op_to_c.successor_clause(_c.INPUT_VARIADIC, name, forwards, **options))

    def type_var(self, name: str, range: str = "any", *, doc: str = "") -> OpDef:
        """A variable over element types if the range is a set of them, and otherwise over whole types."""
        return self._add(_op_to_c.type_var_clause(name, range, (), doc))

    def promote(self, name: str, sources: Sequence[str], *, doc: str = "") -> OpDef:
        """A variable for the common type of earlier ones."""
        return self._add(_op_to_c.type_var_clause(name, "", sources, doc))

    def combinations(self, names: Sequence[str], rows: Iterable[Sequence[str]]) -> OpDef:
        """The element types that may go together, a row for each. It declares the variables that are new."""
        declared = {clause.name for clause in self._clauses if clause.kind == "type variable"}
        definition = self
        for name in names:
            definition = definition if name in declared else definition.type_var(name)
        return definition.where(f"rows({'; '.join(map(', '.join, [names, *rows]))})")

    def where(self, condition: str) -> OpDef:
        """Rejects a call for which the condition is provably false."""
        return self._add(Clause("condition", condition, _op_to_c.text(condition)))

    def traits(self, *names: str) -> OpDef:
        """Built-in traits such as "pure", or your own, which are dotted."""
        for name in names:
            require_text(name, "a trait")
        return self._set(traits=(*self._settings.get("traits", ()), *names))

    def verify(self, rule: Rule) -> OpDef:
        """`rule(inputs, attrs)` rejects a call by raising ValueError. It takes the place of an earlier one."""
        return self._set(verify=rule)

    def infer(self, rule: Rule) -> OpDef:
        """The same, and it returns the type of each result."""
        return self._set(infer=rule)

    def doc(self, text: str) -> OpDef:
        """A description for people."""
        return self._set(doc=text)

    def note(self, key: str, text: str) -> OpDef:
        """Free text under a key, for tools."""
        return self._add(_op_to_c.note_clause(key, text))

    def body(self, text: str) -> OpDef:
        """What the op means in terms of others, as the right side of a rewrite."""
        return self.note("opsig.body", text)

    def since(self, version: int) -> OpDef:
        """The version at which this definition starts to hold; by default 1."""
        return self._set(since=_version(version))

    def deprecated_in(self, version: int, advice: str = "") -> OpDef:
        """From this version on the op is still found, but discouraged."""
        return self._set(deprecated_in=_version(version), advice=advice)

    def removed_in(self, version: int, advice: str = "") -> OpDef:
        """From this version on the op is no longer found."""
        return self._set(removed_in=_version(version), advice=advice)

    def with_(
        self, helper: Callable[Concatenate[OpDef, Arguments], OpDef], *given: Arguments.args, **named: Arguments.kwargs
    ) -> OpDef:
        """Calls a helper on the definition so far, and gives what it returns."""
        return helper(self, *given, **named)

    def extends(self, base: OpDef) -> OpDef:
        """Takes all but the name and the versions of `base`. A later field replaces the one of its name."""
        inherited = tuple(clause._replace(is_inherited=True) for clause in base._clauses)
        kept = {key: value for key, value in base._settings.items() if key in ("doc", "traits", "verify", "infer")}
        return replace(self, _clauses=inherited + self._clauses, _settings=kept | dict(self._settings))

    def without(self, kind: str, name: str) -> OpDef:
        """`kind` is "input", "attribute", "output", "region", "successor" or "type variable"."""
        kept = tuple(clause for clause in self._clauses if clause[:2] != (kind, name))
        if len(kept) == len(self._clauses):
            raise ValueError(f"{self.name} has no {kind} {name!r}")
        return replace(self, _clauses=kept)

    def _add(self, added: Clause) -> OpDef:
        for at, clause in enumerate(self._clauses):
            if clause.is_inherited and clause[:2] == added[:2]:
                return replace(self, _clauses=(*self._clauses[:at], added, *self._clauses[at + 1 :]))
        return replace(self, _clauses=(*self._clauses, added))

    def _set(self, **settings: Any) -> OpDef:
        return replace(self, _settings={**self._settings, **settings})


def _version(given: int) -> int:
    if not 0 < (version := as_integer(given, "a version")) <= _c.NEWEST:
        raise ValueError(f"{version} is no version")
    return version


def op(name: str) -> OpDef:
    """Starts the declaration of an op, which `Table.add` takes."""
    require_text(name, "the name of an op")
    return OpDef(name, location_of(calling_frame()))
