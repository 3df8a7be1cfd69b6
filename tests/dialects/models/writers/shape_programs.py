"""Arithmetic on shapes, whose result becomes a shape again: a wrong known element shows as a wrong size."""

import numpy as np
from draft import Draft, family

from onnx import TensorProto

LENGTH = 3


def _step(d: Draft, values: list[str]) -> str:
    a, b = d.pick(*values), d.pick(*values)
    small = d.constant(d.numbers(d.pick(1, LENGTH), -4, 4))
    divisor = d.constant([d.pick(-3, -2, 2, 3)])
    match d.number(0, 9):
        case 0:
            return d.add(d.pick("Add", "Sub", "Max", "Min"), a, d.pick(b, small))
        case 1:
            return d.add("Mul", a, d.pick(values[0], small))
        case 2:
            return d.add(d.pick("Div", "Mod"), a, divisor)
        case 3:
            return d.add(d.pick("Neg", "Abs", "Identity"), a)
        case 4:
            return d.add("Where", d.add(d.pick("Equal", "Less", "GreaterOrEqual"), a, d.pick(b, small)), a, b)
        case 5:
            return d.add("Gather", a, d.constant(d.numbers(LENGTH, -LENGTH, LENGTH - 1)))
        case 6:
            start = d.number(0, LENGTH)
            return d.add("Slice", d.add("Concat", a, b, axis=0), d.constant([start]), d.constant([start + LENGTH]))
        case 7:
            return d.add("Cast", d.add("Cast", a, to=d.pick(TensorProto.INT32, TensorProto.BOOL)), to=TensorProto.INT64)
        case 8:
            scaled = d.add("Mul", d.add("Cast", a, to=TensorProto.FLOAT), d.constant(d.pick(0.5, 1.5), np.float32))
            return d.add("Cast", d.add(d.pick("Floor", "Ceil", "Identity"), scaled), to=TensorProto.INT64)
        case _:
            total = d.add(d.pick("ReduceSum", "ReduceMax", "ReduceMin"), a)
            return d.add("Expand", total, d.constant([LENGTH]))


def _show(d: Draft, value: str) -> None:
    """Twice the absolute value, and one more if it is positive, is a size that tells every integer apart."""
    size = d.add("Max", d.add("Add", d.add("Add", value, value), d.constant(1)), d.add("Mul", value, d.constant(-2)))
    d.add("ConstantOfShape", d.add("Concat", size, d.constant([0]), axis=0))


@family("Add Div Where Gather Slice Cast", since=16)
def arithmetic_on_shapes(d: Draft) -> None:
    values = [d.add("Shape", d.input(d.shape(LENGTH, LENGTH, low=0))) for _ in range(2)]
    for _ in range(d.number(1, 4)):
        values.append(_step(d, values))
        _show(d, values[-1])


@family("Cast", since=13)
def narrowing(d: Draft) -> None:
    d.may_stay_unknown = True
    sizes = d.add("Shape", d.input([d.dim(120, 300, 45), 0]))
    narrow = d.call(sizes, to=d.pick(TensorProto.UINT8, TensorProto.INT8, TensorProto.FLOAT16))
    _show(d, d.call(narrow, to=TensorProto.INT64))


@family("Range")
def range_over_a_size(d: Draft) -> None:
    size = d.add("Gather", d.add("Shape", d.input(d.shape(2, 2, low=0))), d.constant(d.number(-2, 1)))
    bounds = d.rng.sample([size, d.constant(d.number(-3, 4))], 2)
    d.call(*bounds, d.constant(d.pick(1, 2, -1, -3)))


@family("Slice", since=10)
def slice_up_to_a_size(d: Draft) -> None:
    size = d.add("Sub", d.add("Shape", d.input([d.dim(0, 6)])), d.constant([d.number(0, 3)]))
    bounds = d.rng.sample([size, d.constant([d.number(-3, 6)])], 2)
    d.call(d.input([d.dim(0, 6), 2]), *bounds, d.constant([0]), d.constant([d.pick(1, 1, 2, -1)]))


@family("Reshape", since=13)
def split_heads(d: Draft) -> None:
    heads, size = d.numbers(2, 1, 3)
    x = d.input([d.dim(), d.dim(), heads * size])
    lead = d.add("Slice", d.add("Shape", x), d.constant([0]), d.constant([d.number(1, 2)]))
    split = d.call(x, d.add("Concat", lead, d.constant([-1, size]), axis=0))
    d.call(d.call(split, d.constant([-1, size])), d.add("Shape", x))


@family("Expand", since=13)
def expand_as_exporters_write_it(d: Draft) -> None:
    target = d.add("Concat", d.add("Shape", d.input([d.dim()])), d.constant([-1]), axis=0)
    sizes = d.add("Where", d.add("Equal", target, d.constant([-1, -1])), d.constant([1, 1]), target)
    d.call(d.input([1, d.dim()]), sizes)
