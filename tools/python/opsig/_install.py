"""`init_api`: plans every name first, and changes a module only if nothing is in the way."""

from __future__ import annotations

import importlib.machinery
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from types import ModuleType
from typing import TypeAlias
from weakref import WeakSet

from ._errors import ClashError
from ._function import make_function, op_of_function
from ._lazy_module import LazyModule
from ._model import Op
from ._spelling import function_name, namespace_name
from ._wrappers import claim_of

# Reading an op takes most of the time, so it is put off where it can be.
OpSource: TypeAlias = Callable[[], Op]
Pending: TypeAlias = dict[str, Callable[[], object]]

# Where printing may look for an op's function.
filled_modules: WeakSet[ModuleType] = WeakSet()


class _Namespace:
    """A node of the tree of names. `spelling` is its whole dotted name, with a dot at the end."""

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling
        self.ops: dict[str, OpSource] = {}
        self.children: dict[str, _Namespace] = {}

    def add(self, name: str, op: OpSource) -> None:
        node = self
        *path, last = name[len(self.spelling) :].split(".")
        for segment in path:
            if segment not in node.children:
                node.children[segment] = _Namespace(f"{node.spelling}{segment}.")
            node = node.children[segment]
        node.ops[last] = op

    def entries(self) -> Iterator[tuple[str, str, OpSource | _Namespace]]:
        """The Python name, the segment and the meaning of all that lies directly below."""
        for segment, child in self.children.items():
            yield namespace_name(segment), segment, child
        for segment, op in self.ops.items():
            yield function_name(segment, segment in self.children), segment, op


class _Plan:
    def __init__(self) -> None:
        self.clashes: list[str] = []
        self.additions: list[tuple[ModuleType, str, object]] = []
        self.later: list[tuple[Pending, str, Callable[[], object]]] = []
        self.modules: list[ModuleType] = []

    def fill(self, module: ModuleType, namespace: _Namespace, pending: Pending | None = None) -> None:
        """`pending` takes the functions of a lazy module that was just made."""
        self.modules.append(module)
        present = vars(module)
        claimed: dict[str, tuple[str, OpSource | _Namespace]] = {}
        for name, segment, entry in namespace.entries():
            if name in claimed:
                obstacle = f"it is also the name of {_described(namespace, *claimed[name])}"
            elif name.startswith("__") and name.endswith("__"):
                obstacle = "Python reserves such names"
            elif name not in present and hasattr(type(module), name):
                obstacle = f"the class {type(module).__name__} defines it"
            elif isinstance(entry, _Namespace):
                obstacle = self._add_namespace(module, name, entry)
            elif name in present:
                obstacle = _obstacle_to_op(present[name], entry())
            elif pending is None:
                obstacle = ""
                self.additions.append((module, name, _function_of(entry, name, module.__name__)))
            else:
                obstacle = ""
                self.later.append((pending, name, partial(_function_of, entry, name, module.__name__)))
            if obstacle:
                wanted = _described(namespace, segment, entry)
                self.clashes.append(f"{module.__name__}.{name} cannot be {wanted}: {obstacle}")
                if isinstance(entry, _Namespace):
                    self.fill(ModuleType(f"{module.__name__}.{name}"), entry)  # to list the clashes inside it too
            claimed[name] = segment, entry

    def _add_namespace(self, parent: ModuleType, name: str, namespace: _Namespace) -> str:
        """Takes the parent's own submodule of that name if there is one. Returns what is in the way."""
        full_name = f"{parent.__name__}.{name}"
        pending: Pending | None = None
        if name in vars(parent):
            child = vars(parent)[name]
            if not isinstance(child, ModuleType) or child.__name__ != full_name:
                return _occupied_by(child)
        else:
            child = sys.modules.get(full_name) if _is_imported(parent) else None
            if child is None:
                if (path := vars(parent).get("__path__")) and importlib.machinery.PathFinder.find_spec(name, path):
                    return "it would hide the submodule of that name; import that first"
                pending = {}
                child = LazyModule(full_name, f"The ops under {namespace.spelling[:-1]}.", pending)
            self.additions.append((parent, name, child))
        self.fill(child, namespace, pending)
        return ""

    def carry_out(self) -> None:
        for module, name, value in self.additions:
            vars(module)[name] = value
            if isinstance(value, ModuleType) and _is_imported(module):
                sys.modules[value.__name__] = value
        for pending, name, make in self.later:
            pending[name] = make
        filled_modules.update(self.modules)


def install(prefix: str, ops: Iterable[tuple[str, OpSource]], module: ModuleType) -> None:
    root = _Namespace(prefix + "." if prefix else "")
    for name, op in ops:
        root.add(name, op)
    plan = _Plan()
    plan.fill(module, root)
    if plan.clashes:
        raise ClashError(plan.clashes)
    plan.carry_out()


def _function_of(op: OpSource, name: str, module: str) -> object:
    return make_function(op(), name, module)


def _is_imported(module: ModuleType) -> bool:
    return sys.modules.get(module.__name__) is module


def _described(namespace: _Namespace, segment: str, entry: OpSource | _Namespace) -> str:
    return f"the {'namespace' if isinstance(entry, _Namespace) else 'op'} {namespace.spelling}{segment}"


def _obstacle_to_op(present: object, op: Op) -> str:
    """Nothing, if it is the op's own function from an earlier run, or its wrapper."""
    installed, claim = op_of_function(present), claim_of(present)
    if installed is op or (claim and op._is_named(claim.op)):
        return ""
    if callable(present) and not installed and not claim:
        return f'{_occupied_by(present)}; if that builds the op, mark it with @opsig.builds("{op.name}")'
    return _occupied_by(present)


def _occupied_by(present: object) -> str:
    if op := op_of_function(present):
        return f"it is already the op {op.name}, version {op.since}, of {op.registry.path}"
    if claim := claim_of(present):
        return f"it is already a wrapper of {claim.op}"
    if isinstance(present, ModuleType):
        return f"it is already the module {present.__name__}"
    return f"it is already an object of type {type(present).__name__}"
