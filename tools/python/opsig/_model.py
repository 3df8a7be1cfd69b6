"""The types that refer to each other: a registry has ops, an op makes calls, and a call knows its op and operands.

They are all that the other modules need to know of each other. What needs those modules is abstract in `Registry`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType, ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias, overload

from ._arguments import as_integer
from ._attributes import Attribute, key_of
from ._graph import SourcesFirst, after_sources, sources_in_order
from ._plugin import Plugin
from ._signature import Signature
from ._spelling import parameters_of
from ._tracing import WithoutData
from ._types import Region, Type, TypeLike, as_type

if TYPE_CHECKING:
    import inspect

# The types of the arguments of a block that a call branches to.
Block: TypeAlias = tuple[Type, ...]

_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Registry(ABC):
    """The ops of the plugin at `path`; `load` makes it. Iterating gives every version of every op, once."""

    path: str
    _plugin: Plugin

    @abstractmethod
    def find(self, name: str, version: int | None = None) -> Op:
        """The op with this spelling, in its highest version not above `version`. Raises UnknownOpError."""

    @abstractmethod
    def get(self, name: str, version: int | None = None) -> Op | None:
        """As `find`, but None if there is no such op."""

    @abstractmethod
    def under(self, prefix: str = "", version: int | None = None, *, traits: str | Iterable[str] = ()) -> dict[str, Op]:
        """The ops that `find` gives for the spellings below `prefix`, by those spellings, if they have all `traits`."""

    @abstractmethod
    def init_api(
        self, prefix: str, module: ModuleType | str, *, version: int | None = None, traits: str | Iterable[str] = ()
    ) -> ModuleType:
        """Gives `module` a function for each op that `under` gives, and a submodule for each namespace. Returns it.

        `module` may be the name of an imported module, such as `__name__`. If any name is in use for something else,
        this raises ClashError and changes nothing. What an earlier run installed stays, and so does a wrapper marked
        with `builds`.
        """

    @abstractmethod
    def scope(self) -> dict[str, Any]:
        """Globals in which the `repr` of a call evaluates.

        They are `opsig`, `registry`, and each module that `init_api` filled, by the last part of its name.
        """

    @abstractmethod
    def type(self, text: TypeLike) -> Type:
        """The canonical text of a type. Raises Error if it is malformed."""

    def __getitem__(self, name: str) -> Op:
        return self.find(name)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name.isascii() and name.isprintable() and self.get(name) is not None

    @abstractmethod
    def __iter__(self) -> Iterator[Op]: ...

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def _canonical_name(self, spelling: str) -> str | None: ...

    @abstractmethod
    def _function_of(self, op: Op) -> Callable[..., Call]: ...

    @abstractmethod
    def _source(self, package: Callable[[], str]) -> str:
        """An expression for it in a scope that has no name for it. `package` gives one for opsig."""

    @abstractmethod
    def _source_of(self, call: Call, scope: Mapping[str, Any] | ModuleType) -> str: ...


class Op:
    """One version of an op. It is called as its function from `init_api` is. Its name and version are its identity."""

    def __init__(self, registry: Registry, signature: Signature) -> None:
        self.registry = registry
        self.signature = signature
        self.name = signature.name
        self.since = signature.since
        self._parameters = parameters_of(signature)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Call:
        return self._function(*arguments, **keywords)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Op):
            return NotImplemented
        return (self.name, self.since) == (other.name, other.since)

    def __hash__(self) -> int:
        return hash((self.name, self.since))

    def __repr__(self) -> str:
        return f"<op {self.signature.text}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self.registry.find, (self.name, self.since)

    @cached_property
    def __signature__(self) -> inspect.Signature:
        import inspect

        return inspect.signature(self._function)

    @cached_property
    def _function(self) -> Callable[..., Call]:
        return self.registry._function_of(self)

    def _is_named(self, spelling: str) -> bool:
        return spelling == self.name or self.registry._canonical_name(spelling) == self.name


@dataclass(frozen=True, init=False, slots=True)
class Value(WithoutData):
    """An operand that no call made, such as a parameter or a weight, with its `name` and `type`."""

    name: str
    type: Type

    def __init__(self, name: str, type: TypeLike) -> None:
        if not isinstance(name, str):
            raise TypeError(f"the name of a value is a str, not {name.__class__.__name__}")
        object.__setattr__(self, "name", str.__str__(name))
        object.__setattr__(self, "type", as_type(type))

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, Value):
            return self._equals_foreign(other)
        return (self.name, self.type) == (other.name, other.type)

    def __hash__(self) -> int:
        return hash((self.name, self.type))


@dataclass(frozen=True, slots=True)
class Result(WithoutData):
    """The result of a `call` at an `index`."""

    call: Call
    index: int

    def __post_init__(self) -> None:
        if not 0 <= self.index < len(self.call):
            raise IndexError(f"this call of {self.call.op.name} has no result {self.index}: it has {len(self.call)}")

    @property
    def type(self) -> Type:
        """What inference found for it."""
        return self.call.types[self.index]

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, Result):
            return self._equals_foreign(other)
        return (self.index, self.call) == (other.index, other.call)

    def __hash__(self) -> int:
        return hash((self.call, self.index))

    def __repr__(self) -> str:
        return f"{self.call!r}[{self.index}]"


@dataclass(frozen=True, init=False, eq=False, repr=False, slots=True, weakref_slot=True)
class Call(WithoutData, Sequence[Result]):
    """A verified use of an `op`, and the sequence of its results, which have `types`. With one, it is an operand too.

    `inputs` and `regions` have an entry for every field: None for an optional one that is left out, and a tuple for a
    variadic one. `attrs` has every attribute that is set, defaults included. `assumptions` are the facts about
    symbols, such as "K == 64", without which the call is not valid. `successors` has the types of the arguments of
    each block that it branches to.
    """

    op: Op
    inputs: Mapping[str, Value | Result | tuple[Value | Result, ...] | None]
    attrs: Mapping[str, Attribute]
    regions: Mapping[str, Region | tuple[Region, ...] | None]
    types: tuple[Type, ...]
    assumptions: tuple[str, ...]
    # What the caller said about the results, by the names of the parameters.
    _options: Mapping[str, Any]
    _result_groups: tuple[int, ...]
    successors: Mapping[str, Block | tuple[Block, ...]]
    _hash: int | None = field(init=False)

    def __init__(
        self,
        op: Op,
        inputs: Mapping[str, Any],
        attrs: Mapping[str, Attribute],
        regions: Mapping[str, Any],
        types: tuple[Type, ...],
        assumptions: tuple[str, ...],
        _options: Mapping[str, Any],
        _result_groups: tuple[int, ...],
        successors: Mapping[str, Any] = _NOTHING,
    ) -> None:
        put = object.__setattr__.__get__(self)
        put("op", op)
        put("inputs", MappingProxyType(inputs))
        put("attrs", MappingProxyType(attrs))
        put("regions", MappingProxyType(regions))
        put("types", types)
        put("assumptions", assumptions)
        put("_options", _options)
        put("_result_groups", _result_groups)
        put("successors", MappingProxyType(successors))
        put("_hash", None)

    @property
    def type(self) -> Type:
        """The type of the only result."""
        if len(self.types) != 1:
            raise ValueError(f"this call of {self.op.name} has {len(self.types)} results; read `types`")
        return self.types[0]

    @property
    def operands(self) -> tuple[Value | Result, ...]:
        """Those of all inputs, in order."""
        return tuple(operand for group in self.inputs.values() for operand in members(group))

    @property
    def outputs(self) -> Mapping[str, Result | tuple[Result, ...] | None]:
        """The results by the names of the outputs, in the form of `inputs`."""
        outputs: dict[str, Result | tuple[Result, ...] | None] = {}
        start = 0
        for output, size in zip(self.op.signature.outputs, self._result_groups, strict=True):
            group = self[start : start + size]
            outputs[output.name] = group if output.arity == "variadic" else group[0] if group else None
            start += size
        return outputs

    def source(self, scope: Mapping[str, Any] | ModuleType | None = None) -> str:
        """A Python expression that gives an equal call when evaluated with `scope` as its globals.

        The default scope is `registry.scope()`.
        """
        registry = self.op.registry
        return registry._source_of(self, registry.scope() if scope is None else scope)

    def __repr__(self) -> str:
        return self.source()

    def __len__(self) -> int:
        return len(self.types)

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Result, ...]: ...
    def __getitem__(self, index: int | slice) -> Result | tuple[Result, ...]:
        if isinstance(index, slice):
            return tuple(Result(self, at) for at in range(len(self))[index])
        index = as_integer(index, "the index of a result")
        return Result(self, index + len(self) if -len(self) <= index < 0 else index)

    def __iter__(self) -> Iterator[Result]:
        return iter(self[:])

    def __copy__(self) -> Call:
        return self

    def __deepcopy__(self, memo: object) -> Call:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        fields = dict(self.inputs), dict(self.attrs), dict(self.regions)
        parts = self.op, *fields, self.types, self.assumptions, self._options, self._result_groups
        return after_sources, (SourcesFirst(self, sources_of), Call, *parts, dict(self.successors))

    def __hash__(self) -> int:
        """Made when first needed, and the deepest call's first, since a network is deeper than Python's stack."""
        if self._hash is None:
            for call in (*sources_in_order(self, _unhashed_sources, set()), self):
                object.__setattr__(call, "_hash", hash((call._key(), *map(hash, sources_of(call)))))
        return self._hash or 0

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, Call):
            return self._equals_foreign(other)
        # Without recursion, and each pair once: a network is deep, and shares its values.
        pending, seen = [(self, other)], set()
        while pending:
            left, right = pending.pop()
            if left is right or (id(left), id(right)) in seen:
                continue
            seen.add((id(left), id(right)))
            if hash(left) != hash(right) or left._key() != right._key():
                return False
            pending += zip(sources_of(left), sources_of(right), strict=True)
        return True

    def _key(self) -> Hashable:
        """All that tells two calls apart, but for the calls that give their operands."""
        canonical = self.op.registry.type
        groups = tuple(
            tuple(each.index if isinstance(each, Result) else (each.name, canonical(each.type)) for each in group)
            for group in map(members, self.inputs.values())
        )
        attrs = tuple((name, key_of(value)) for name, value in self.attrs.items())
        blocks = *self.regions.values(), *self.successors.values()
        return self.op, groups, attrs, blocks, self.types, self._result_groups


Operand: TypeAlias = Value | Result | Call | TypeLike
"""What an op takes for an input. A type alone stands for a value without a name."""


def sources_of(call: Call) -> Iterator[Call]:
    """The calls that give its operands, once for each."""
    return (operand.call for operand in call.operands if isinstance(operand, Result))


def _unhashed_sources(call: Call) -> Iterator[Call]:
    return (source for source in sources_of(call) if source._hash is None)


def members(group: Any) -> tuple[Any, ...]:
    """What an input or a region of a call holds, whatever its arity."""
    return () if group is None else group if isinstance(group, tuple) else (group,)
