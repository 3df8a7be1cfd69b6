"""Activations, normalisations, recurrent layers and experts."""

import numpy as np
from draft import Draft, family

from .common import byte_type, experiment, microsoft


@microsoft("Gelu QuickGelu SampleOp")
def activation(d: Draft) -> None:
    d.call(d.input(d.shape()))


@experiment("Affine Scale ScaledTanh ParametricSoftplus")
def old_activation(d: Draft) -> None:
    d.call(d.input(d.shape()), **({"scale": 2.0} if d.op == "Scale" else {"alpha": 2.0, "beta": 0.5}))


@family("ThresholdedRelu MeanVarianceNormalization", since=7, until=8)
def before_it_was_standard(d: Draft) -> None:
    d.call(d.input(d.shape(4, 4)), **({"alpha": 0.5} if d.op == "ThresholdedRelu" else {"across_channels": d.maybe(1)}))


@microsoft("FastGelu BiasGelu")
def biased_activation(d: Draft) -> None:
    shape = d.shape(1)
    d.call(d.input(shape), d.input(shape[-1:]) if d.op == "BiasGelu" else d.maybe_input(shape[-1:]))


@family("SimplifiedLayerNormalization", since=17)
def simplified_normalization(d: Draft) -> None:
    shape, dtype = d.shape(1), d.pick(np.float32, np.float16)
    axis = d.axis(len(shape))
    d.call(d.input(shape, dtype), d.input(shape[axis:], dtype), outputs=d.number(1, 2), axis=axis)


@microsoft("SkipLayerNormalization SkipSimplifiedLayerNormalization")
def skip_normalization(d: Draft) -> None:
    """The kernel never gives the two statistics."""
    shape, dtype = d.shape(2, 3), d.pick(np.float32, np.float16)
    skip = d.pick(shape, shape[-2:], [1, *shape[1:]]) if len(shape) == 3 else shape
    biases = [d.maybe_input(shape[-1:], dtype) for _ in range(1 if "Simplified" in d.op else 2)]
    operands = d.input(shape, dtype), d.input(skip, dtype), d.input(shape[-1:], dtype), *biases
    d.call(*operands, outputs=d.pick(1, 4), omit=(1, 2))


@microsoft("EmbedLayerNormalization QEmbedLayerNormalization")
def embed_normalization(d: Draft) -> None:
    tokens, width, has_segments = [d.dim(), d.dim()], d.dim(), d.coin()
    dtype = byte_type(d) if d.op.startswith("Q") else np.float32
    used = [True, True, has_segments, True, True]
    shapes = [[d.dim(5, 9), width] for _ in range(3)] + [[width], [width]]
    operands = [d.input(tokens, np.int32), d.input(tokens, np.int32) if has_segments else None]
    operands += [d.input(shape, dtype) if use else None for shape, use in zip(shapes, used, strict=True)]
    operands.append(d.maybe_input(tokens, np.int32))
    if d.op.startswith("Q"):
        d.call(*operands, *(d.input([], t) if use else None for t in (np.float32, dtype) for use in used), outputs=2)
    else:
        d.call(*operands, d.maybe_input([d.pick(1, tokens[0]), tokens[1]], np.int32), outputs=d.number(2, 3))


@microsoft("DynamicQuantizeLSTM AttnLSTM")
def lstm(d: Draft) -> None:
    direction = d.pick("forward", "reverse", "bidirectional")
    ways, batch, width, units = 1 + (direction == "bidirectional"), d.dim(), d.number(1, 3), d.number(1, 3)
    state = [d.maybe_input([ways, 8 * units]), d.maybe_input([batch], np.int32)]
    state += [d.maybe_input(shape) for shape in ([ways, batch, units], [ways, batch, units], [ways, 3 * units])]
    if d.op == "AttnLSTM":
        depth, inner, context = d.number(1, 3), d.number(1, 3), d.maybe(d.number(1, 3))
        weights = [d.input([ways, 4 * units, columns]) for columns in (width + (context or depth), units)]
        rest = [d.input(shape) for shape in ([ways, units, inner], [ways, depth, inner], [ways, inner])]
        rest += [d.input([batch, d.dim(), depth]), d.maybe_input([batch], np.int32)]
        rest.append(d.input([ways, depth + units, context]) if context else None)
    else:
        dtype, scales = byte_type(d), d.pick([ways], [ways, 4 * units])
        weights = [d.input([ways, rows, 4 * units], dtype) for rows in (width, units)]
        rest = [d.input(scales, element, fill) for element, fill in [(np.float32, 1), (dtype, 0)] * 2]
    x = d.input([d.dim(), batch, width])
    d.call(x, *weights, *state, *rest, outputs=d.number(1, 3), hidden_size=units, direction=direction)


@microsoft("CausalConvWithState")
def causal_convolution(d: Draft) -> None:
    batch, channels, taps = d.dim(), d.dim(), d.number(2, 4)
    operands = d.input([batch, channels, d.dim()]), d.input([channels, 1, taps]), d.maybe_input([channels])
    d.call(*operands, d.maybe_input([batch, channels, taps - 1]), outputs=2, activation=d.maybe("silu"))


@microsoft("MoE QMoE")
def experts(d: Draft) -> None:
    count, width, inner = d.number(2, 4), d.pick(4, 8), d.pick(4, 8)
    x = d.input([*d.shape(1, 2), width])
    router = d.add("MatMul", d.add("Flatten", x, axis=-1), d.input([width, count]))
    bits = d.pick(4, 8) if d.op == "QMoE" else None
    layers: list[str | None] = []
    for rows, columns in ((2 * inner, width), (width, inner)):
        if bits:
            layers += [d.input([count, rows, columns * bits // 8], np.uint8), d.input([count, rows])]
        else:
            layers.append(d.input([count, rows, columns]))
        layers.append(d.maybe_input([count, rows]))
    d.call(x, router, *layers, k=d.number(1, 2), activation_type="swiglu", swiglu_fusion=1, expert_weight_bits=bits)


@microsoft("WordConvEmbedding")
def word_embedding(d: Draft) -> None:
    filters, width = d.dim(), d.dim()
    words, weights = d.input([d.dim(), d.dim(3, 6)], np.int32), d.input([filters, 1, d.dim(1, 3), width])
    d.call(words, weights, d.input([filters]), d.input([d.dim(2, 5), width]))
