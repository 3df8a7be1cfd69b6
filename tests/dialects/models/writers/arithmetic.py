"""Elementwise ops, reductions and products."""

import numpy as np
from draft import Dim, Draft, family

from onnx import TensorProto


@family("Abs Relu Exp Sigmoid Neg Floor Softplus LeakyRelu Erf IsNaN Sign Round Identity Clip Mish Gelu", since=6)
def unary(d: Draft) -> None:
    d.call(d.input(d.shape(low=0)))


@family("Add Sub Mul Div Pow Greater Less GreaterOrEqual", since=7)
def binary(d: Draft) -> None:
    shape = d.shape(low=0)
    d.call(d.input(d.stretchable(shape)), d.input(d.stretchable(shape)))


@family("Add Mul Sub", since=6, until=6)
def legacy_broadcast(d: Draft) -> None:
    shape = d.shape(1)
    d.call(d.input(shape), d.input(shape[d.number(0, len(shape)) :]), broadcast=1)


@family("Max Min Sum Mean", since=8)
def variadic(d: Draft) -> None:
    shape = d.shape()
    d.call(*(d.input(d.stretchable(shape)) for _ in range(d.number(1, 4))))


@family("Add Equal Mod BitwiseAnd", since=7)
def broadcast_of_a_symbol_that_may_be_one(d: Draft) -> None:
    size = d.number(2, 4)
    d.call(*(d.input([d.dim(1, size, size - 1), d.dim(0, 1)], np.int32) for _ in range(2)))


@family("Where")
def where(d: Draft) -> None:
    shape = d.shape()
    d.call(d.input(d.stretchable(shape), bool), d.input(d.stretchable(shape)), d.input(d.stretchable(shape)))


@family("PRelu", since=7)
def one_way_broadcast(d: Draft) -> None:
    shape = d.shape(1)
    d.call(d.input(shape), d.input(d.stretchable(shape)))


@family("Cast", since=6)
def cast(d: Draft) -> None:
    d.call(d.input(d.shape()), to=d.pick(TensorProto.INT64, TensorProto.BOOL, TensorProto.FLOAT16, TensorProto.UINT8))


@family("ReduceSum ReduceMean ReduceMax ReduceMin ReduceProd ReduceL1 ReduceL2 ReduceLogSumExp ReduceSumSquare")
def reduce(d: Draft) -> None:
    shape = d.shape(1)
    keepdims = d.maybe(d.number(0, 1))
    if d.opset < (13 if d.op == "ReduceSum" else 18):
        d.call(d.input(shape), axes=d.maybe(d.axes(len(shape))), keepdims=keepdims)
    else:
        axes = d.constant(d.pick(None, d.axes(len(shape), 0), d.axes(len(shape), 0)))
        d.call(d.input(shape), axes, keepdims=keepdims, noop_with_empty_axes=d.maybe(d.number(0, 1)))


@family("ArgMax ArgMin")
def arg_reduce(d: Draft) -> None:
    shape = d.shape(1)
    d.call(d.input(shape), axis=d.maybe(d.axis(len(shape))), keepdims=d.maybe(d.number(0, 1)))


@family("Softmax LogSoftmax Hardmax LpNormalization")
def along_axis(d: Draft) -> None:
    shape = d.shape(1)
    d.call(d.input(shape), axis=d.axis(len(shape)))


@family("CumSum CumProd")
def cumulative(d: Draft) -> None:
    shape = d.shape(1)
    d.call(d.input(shape), d.constant(d.axis(len(shape))))


@family("MatMul MatMulInteger")
def matmul(d: Draft) -> None:
    batch, inner = d.shape(0, 2), d.dim()
    dtype = np.float32 if d.op == "MatMul" else np.uint8
    left = d.pick([inner], [*d.stretchable(batch), d.dim(), inner], [*batch, d.dim(), inner])
    right = d.pick([inner], [*d.stretchable(batch), inner, d.dim()], [*batch, inner, d.dim()])
    d.call(d.input(left, dtype), d.input(right, dtype))


@family("Gemm", since=7)
def gemm(d: Draft) -> None:
    m, k, n = d.shape(3, 3)
    flip_a, flip_b = d.numbers(2, 0, 1)
    a, b = d.input([k, m] if flip_a else [m, k]), d.input([n, k] if flip_b else [k, n])
    d.call(a, b, None if d.maybe(True, 11) else d.input(d.stretchable([m, n])), transA=flip_a, transB=flip_b)


@family("Einsum")
def einsum(d: Draft) -> None:
    sizes: dict[str, Dim] = {letter: d.dim() for letter in "abcZ"}
    batch = d.shape(0, 2) if d.coin() else None
    terms = [[d.pick(*sizes) for _ in range(d.number(1, 3))] for _ in range(d.number(1, 3))]
    dots = "" if batch is None else "..."
    equation = d.pick(",", ", ").join(dots + "".join(term) for term in terms)
    if d.coin():
        letters = sorted({letter for term in terms for letter in term})
        kept = "".join(d.rng.sample(letters, d.number(0, len(letters))))
        equation += "->" + d.pick(dots + kept, kept + dots)
    shapes = [[*(d.pick(dim, 1) for dim in batch or []), *(sizes[letter] for letter in term)] for term in terms]
    d.call(*map(d.input, shapes), equation=equation)


@family("Det")
def determinant(d: Draft) -> None:
    size = d.dim()
    d.call(d.input([*d.shape(0, 2), size, size]))


@family("QuantizeLinear DequantizeLinear")
def quantize(d: Draft) -> None:
    shape = d.shape(1)
    axis = d.maybe(d.axis(len(shape)), 13)
    per_axis = [] if axis is None else [shape[axis]]
    small = d.pick(np.int8, np.uint8)
    x = d.input(shape, np.float32 if d.op == "QuantizeLinear" else small)
    scale = np.float16 if d.op == "DequantizeLinear" and d.maybe(True, 19) else np.float32
    d.call(x, d.input(per_axis, scale), d.maybe_input(per_axis, small), axis=axis)


@family("DynamicQuantizeLinear")
def dynamic_quantize(d: Draft) -> None:
    d.call(d.input(d.shape(1)), outputs=3)


@family("Range")
def range_(d: Draft) -> None:
    dtype = d.pick(np.int64, np.int32, np.float32, np.float64)
    unit = 1 if np.issubdtype(dtype, np.integer) else d.pick(0.25, 0.5, 1.0)
    bounds = [d.number(-9, 9), d.number(-9, 9), d.pick(-3, -2, -1, 1, 2, 4)]
    d.call(*(d.constant(bound * unit, dtype) for bound in bounds))


@family("DFT")
def dft(d: Draft) -> None:
    shape = d.shape(2, 3, low=2)
    axis = d.number(1, len(shape) - 1)
    onesided = d.number(0, 1)
    x = d.input([*shape, 1 if onesided else d.number(1, 2)])
    length = d.constant(d.maybe(d.number(2, 7)))
    if d.opset < 20:
        d.call(x, length, axis=axis, onesided=onesided)
    else:
        d.call(x, length, d.constant(d.maybe(d.spell(axis, len(shape) + 1))), onesided=onesided)


@family("STFT")
def stft(d: Draft) -> None:
    length = d.number(2, 6)
    window = d.maybe_input([length])
    frame = d.constant(length if window is None else d.maybe(length))
    signal = d.input([d.dim(), d.dim(6, 20), 1])
    d.call(signal, d.constant(d.number(1, 4)), window, frame, onesided=d.maybe(d.number(0, 1)))


@family("HannWindow HammingWindow BlackmanWindow")
def window_function(d: Draft) -> None:
    d.call(d.constant(d.number(2, 9)), output_datatype=d.maybe(TensorProto.DOUBLE))
