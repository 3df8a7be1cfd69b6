"""Quantisation, and elementwise ops on quantised tensors."""

import math

import numpy as np
from draft import Draft

from onnx import TensorProto, helper

from .common import byte_type, microsoft, scale_and_zero


@microsoft("QuantizeLinear DequantizeLinear")
def quantize(d: Draft) -> None:
    shape, dtype = d.shape(2), d.pick(np.uint8, np.int8, np.int16, np.uint16)
    axis = d.maybe(d.number(-len(shape), len(shape) - 1))
    scales = d.pick([], [1], [shape[1 if axis is None else axis]])
    x = d.input(shape, np.float32 if d.op == "QuantizeLinear" else dtype)
    d.call(x, d.input(scales), d.maybe_input(scales, dtype), axis=axis)


@microsoft("GatherBlockQuantized")
def gather_blocks(d: Draft) -> None:
    values, scale_type = [*d.numbers(d.number(1, 2), 2, 3), d.pick(16, 32, 48)], d.pick(np.float32, np.float16)
    if d.coin():
        bits, gathered, blocked = d.pick(4, 8), 0, len(values) - 1
        data = d.input([*values[:-1], values[-1] * bits // 8], np.uint8)
    else:
        bits, gathered, blocked = 4, d.rng.randrange(len(values)), d.rng.randrange(len(values))
        data = d.constant(np.ones(values), helper.tensor_dtype_to_np_dtype(d.pick(TensorProto.INT4, TensorProto.UINT4)))
    scales = [math.ceil(size / 16) if axis == blocked else size for axis, size in enumerate(values)]
    operands = data, d.input(d.shape(0, 2), np.int64), d.input(scales, scale_type)
    d.call(*operands, bits=bits, block_size=16, gather_axis=gathered, quantize_axis=blocked)


@microsoft("QLinearSigmoid QLinearLeakyRelu")
def unary(d: Draft) -> None:
    dtype = byte_type(d)
    d.call(d.input(d.shape(), dtype), *scale_and_zero(d, dtype), *scale_and_zero(d, dtype))


@microsoft("QLinearSoftmax")
def softmax(d: Draft) -> None:
    shape, dtype = d.shape(1), byte_type(d)
    operands = d.input(shape, dtype), *scale_and_zero(d, dtype), *scale_and_zero(d, dtype)
    d.call(*operands, axis=d.number(-len(shape), len(shape) - 1), opset=d.pick(11, 13))


@microsoft("QLinearAdd QLinearMul QLinearWhere")
def binary(d: Draft) -> None:
    shape, dtype = d.shape(), byte_type(d)
    operands: list[str | None] = [d.input(d.stretchable(shape), np.bool_)] if d.op == "QLinearWhere" else []
    for _ in range(2):
        operands += [d.input(d.stretchable(shape), dtype), *scale_and_zero(d, dtype)]
    d.call(*operands, *scale_and_zero(d, dtype))


@microsoft("QLinearConcat")
def concat(d: Draft) -> None:
    shape, dtype = d.shape(1), byte_type(d)
    axis = d.number(-len(shape), len(shape) - 1)
    operands = scale_and_zero(d, dtype)
    for _ in range(d.number(1, 3)):
        shape[axis] = d.dim()
        operands += [d.input(list(shape), dtype), *scale_and_zero(d, dtype)]
    d.call(*operands, axis=axis)
