"""Walking and pickling a graph without recursion. A network is deeper than Python's stack, and shares its nodes."""

import threading
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

Node = TypeVar("Node")


def sources_in_order(root: Node, sources_of: Callable[[Node], Iterator[Node]], seen: set[int]) -> list[Node]:
    """All that `root` depends on, each after its own sources. It passes over the ids in `seen`, and adds the rest."""
    nodes: list[Node] = []
    stack = [(root, sources_of(root))]
    while stack:
        source = next(stack[-1][1], None)
        if source is None:
            nodes.append(stack.pop()[0])
        elif id(source) not in seen:
            seen.add(id(source))
            stack.append((source, sources_of(source)))
    return nodes[:-1]


class SourcesFirst(Generic[Node]):
    """Pickled before a node, it has the pickler write the node's sources, the deepest first.

    By the time that a node refers to a source, the pickler has that in its memo, and so does not descend into it.
    """

    def __init__(self, node: Node, sources_of: Callable[[Node], Iterator[Node]]) -> None:
        self._node = node
        self._sources_of = sources_of

    def __reduce__(self) -> tuple[Any, ...]:
        # The pickler takes these in order, so the ledger is its own when the sources are listed.
        return tuple, ((_thread.ledger, _UnlistedSources(self._node, self._sources_of)),)


def after_sources(sources: object, make: Callable[..., Node], *parts: object) -> Node:
    """Unpickles a node. Pickles name this function."""
    return make(*parts)


class _UnlistedSources(SourcesFirst[Node]):
    def __reduce__(self) -> tuple[Any, ...]:
        ledger = _thread.ledger
        if ledger.probe.times_reduced > 1:
            return tuple, ()
        return tuple, (sources_in_order(self._node, self._sources_of, ledger.listed),)


class _MemoProbe:
    """Pickled twice, to find a pickler in fast mode. That has no memo, so it would write every listed node again."""

    times_reduced = 0

    def __reduce__(self) -> tuple[Any, ...]:
        self.times_reduced += 1
        return tuple, ()


class _Ledger:
    """The ids of the nodes that were listed for one pickler, whose memo keeps them alive. Each is listed once.

    A pickler does not say who it is, but it reduces an object only when it first meets it. So a ledger that is reduced
    for a second time has met another pickler, and starts a new ledger for that one.
    """

    def __init__(self, has_pickler: bool) -> None:
        self.listed: set[int] = set()
        self.probe = _MemoProbe()
        self._has_pickler = has_pickler

    def __reduce__(self) -> tuple[Any, ...]:
        if not self._has_pickler:
            self._has_pickler = True
            return tuple, ()
        fresh = _Ledger(has_pickler=False)
        _thread.ledger = fresh
        return tuple, ((fresh, fresh.probe, fresh.probe),)


class _ThreadState(threading.local):
    def __init__(self) -> None:
        # The first pickler starts a ledger as every later one does, so that all write the same bytes.
        self.ledger = _Ledger(has_pickler=True)


_thread = _ThreadState()
