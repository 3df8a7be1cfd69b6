"""Builds random valid models, some of whose dimensions are symbols."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike
from runtime_schemas import ADDED
from verdicts import Binding

import onnx
from onnx import helper, numpy_helper

NEWEST_OPSET = 27

Dim = int | str
Shape = Sequence[Dim]


class Draft:
    """A model being written around one op at one opset."""

    def __init__(self, op: str, opset: int, rng: random.Random, *, symbolic: bool) -> None:
        self.op = op
        self.opset = opset
        self.rng = rng
        self.domain = ""
        self.symbols: dict[str, Sequence[int]] = {}
        self.may_stay_unknown = False
        self.sparse_inputs: set[str] = set()
        self.float_results: set[str] = set()  # those whose element type the model has to declare
        self.run: Callable[[Any, dict[str, np.ndarray]], list[Any]] = lambda session, feeds: session.run(None, feeds)
        self._symbolic = symbolic
        self._inputs: dict[str, tuple[Shape, np.dtype, Any]] = {}
        self._constants: list[onnx.TensorProto] = []
        self._nodes: list[onnx.NodeProto] = []

    def number(self, low: int, high: int) -> int:
        return self.rng.randint(low, high)

    def numbers(self, count: int, low: int, high: int) -> list[int]:
        return [self.number(low, high) for _ in range(count)]

    def pick(self, *options: Any) -> Any:
        return self.rng.choice(options)

    def coin(self) -> bool:
        return self.rng.random() < 0.5

    def maybe(self, value: Any, since: int = 1) -> Any:
        """`value`, or None for an operand or attribute that is left out."""
        return value if self.opset >= since and self.coin() else None

    def dim(self, low: int = 1, high: int = 5, step: int = 1) -> Dim:
        """A size for which the model is valid anywhere in the range."""
        sizes = range(low, high + 1, step)
        if not self._symbolic or self.rng.random() < 0.3:
            return self.rng.choice(sizes)
        name = f"S{len(self.symbols)}"
        self.symbols[name] = sizes
        return name

    def shape(self, min_rank: int = 0, max_rank: int = 4, low: int = 1) -> list[Dim]:
        return [self.dim(low) for _ in range(self.number(min_rank, max_rank))]

    def stretchable(self, shape: Shape) -> list[Dim]:
        """A shape that broadcasts to `shape`."""
        return [self.pick(dim, dim, 1) for dim in shape[self.number(0, len(shape)) :]]

    def spell(self, axis: int, rank: int) -> int:
        return axis - rank if self.opset >= 11 and self.coin() else axis

    def axis(self, rank: int) -> int:
        return self.spell(self.rng.randrange(rank), rank)

    def axes(self, rank: int, at_least: int = 1) -> list[int]:
        return [self.spell(axis, rank) for axis in self.rng.sample(range(rank), self.number(at_least, rank))]

    def input(self, shape: Shape, dtype: DTypeLike = np.float32, fill: Any = 1) -> str:
        name = f"x{len(self._inputs)}"
        self._inputs[name] = (shape, np.dtype(dtype), fill)
        return name

    def maybe_input(self, shape: Shape, dtype: DTypeLike = np.float32, since: int = 1) -> str | None:
        return self.input(shape, dtype) if self.maybe(True, since) else None

    def constant(self, values: ArrayLike | None, dtype: DTypeLike = np.int64) -> str | None:
        if values is None:
            return None
        self._constants.append(numpy_helper.from_array(np.array(values, dtype), f"c{len(self._constants)}"))
        return str(self._constants[-1].name)

    def add(self, op: str, *inputs: str | None, outputs: int = 1, omit: Sequence[int] = (), **attributes: Any) -> str:
        """Adds a node and gives its first result. `omit` has the positions of results that are left out."""
        names = [name or "" for name in inputs]
        while names and not names[-1]:
            names.pop()
        results = ["" if i in omit else f"y{len(self._nodes)}_{i}" for i in range(outputs)]
        domain = self.domain if op == self.op else ""
        self._nodes.append(helper.make_node(op, names, results, domain=domain, **attributes))
        return results[0]

    def call(self, *inputs: str | None, outputs: int = 1, **attributes: Any) -> str:
        return self.add(self.op, *inputs, outputs=outputs, **attributes)

    def size_of(self, tensor: str, axis: int, dtype: DTypeLike = np.int64) -> str:
        """One of the tensor's dimensions, as the graph computes it: a list of one number."""
        size = self.add("Shape", tensor, start=axis, end=axis + 1)
        return self.add("Cast", size, to=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))

    def model(self, *, shapes: bool = True) -> onnx.ModelProto:
        """Every result is an output of the model, with no declared shape."""
        inputs = []
        for name, (shape, dtype, _) in self._inputs.items():
            sparse = name in self.sparse_inputs
            declare = helper.make_sparse_tensor_value_info if sparse else helper.make_tensor_value_info
            inputs.append(declare(name, helper.np_dtype_to_tensor_dtype(dtype), shape if shapes else None))
        outputs = [onnx.ValueInfoProto(name=name) for node in self._nodes for name in node.output if name]
        for output in outputs:
            if output.name in self.float_results:
                output.type.tensor_type.elem_type = onnx.TensorProto.FLOAT
        graph = helper.make_graph(self._nodes, self.op, inputs, outputs, self._constants)
        imports = [helper.make_opsetid(self.domain, self.opset)]
        if self.domain:
            imports.append(helper.make_opsetid("", 21))
        return helper.make_model(graph, opset_imports=imports, ir_version=10)

    def feeds(self, binding: Binding) -> dict[str, np.ndarray]:
        return {
            name: np.full([binding[dim] if isinstance(dim, str) else dim for dim in shape], fill, dtype)
            for name, (shape, dtype, fill) in self._inputs.items()
        }


@dataclass(frozen=True)
class Family:
    op: str
    domain: str
    opsets: list[int]
    write: Callable[[Draft], None]


FAMILIES: list[Family] = []


def family(
    ops: str, since: int = 1, until: int = NEWEST_OPSET, domain: str = ""
) -> Callable[[Callable[[Draft], None]], None]:
    """Registers a writer of models for each of `ops`, at every version that it has in the range."""

    def register(write: Callable[[Draft], None]) -> None:
        for op in ops.split():
            starts = {max(since, version) for version in _versions(op, domain)}
            FAMILIES.append(Family(op, domain, sorted(v for v in starts if v <= until), write))

    return register


_SCHEMAS = [*onnx.defs.get_all_schemas_with_history(), *ADDED]


def _versions(op: str, domain: str) -> list[int]:
    return [s.since_version for s in _SCHEMAS if s.name == op and s.domain == domain and not s.deprecated]
