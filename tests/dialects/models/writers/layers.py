"""Normalisations, recurrent layers, attention, losses and classical models."""

import numpy as np
from draft import Draft, family


@family("BatchNormalization", since=7)
def batch_norm(d: Draft) -> None:
    shape, training = d.shape(2), d.maybe(1, 14)
    statistics = (d.input([shape[1]]) for _ in range(4))
    d.call(d.input(shape), *statistics, outputs=3 if training else 1, training_mode=training)


@family("InstanceNormalization", since=6)
def instance_norm(d: Draft) -> None:
    shape = d.shape(3)
    d.call(d.input(shape), d.input([shape[1]]), d.input([shape[1]]))


@family("GroupNormalization")
def group_norm(d: Draft) -> None:
    groups = d.number(1, 3)
    channels = d.dim(groups, 3 * groups, groups)
    d.call(d.input([d.dim(), channels, *d.shape(1, 2)]), d.input([channels]), d.input([channels]), num_groups=groups)


@family("LayerNormalization RMSNormalization")
def layer_norm(d: Draft) -> None:
    shape = d.shape(1)
    axis = d.axis(len(shape))
    outputs = d.number(1, 3) if d.op == "LayerNormalization" else 1
    d.call(d.input(shape), d.input(d.pick(shape[axis:], d.stretchable(shape))), outputs=outputs, axis=axis)


@family("Dropout", since=10)
def dropout(d: Draft) -> None:
    d.call(d.input(d.shape()), outputs=d.number(1, 2))


@family("RNN GRU LSTM", since=7)
def recurrent(d: Draft) -> None:
    gates, hidden = {"RNN": 1, "GRU": 3, "LSTM": 4}[d.op], d.number(1, 3)
    steps, batch, features = d.shape(3, 3)
    layout = d.maybe(1, 14)
    if layout and d.op == "RNN":  # only the reference evaluator runs this, and it confuses the two
        steps = batch
    direction = None if layout else d.pick(None, "reverse", "bidirectional")
    ways = 2 if direction == "bidirectional" else 1
    d.call(
        d.input([batch, steps, features] if layout else [steps, batch, features]),
        d.input([ways, gates * hidden, features]),
        d.input([ways, gates * hidden, hidden]),
        d.maybe_input([ways, 2 * gates * hidden]),
        None if layout else d.maybe_input([batch], np.int32),
        None if layout else d.maybe_input([ways, batch, hidden]),
        outputs=1 if layout else d.number(1, 3 if d.op == "LSTM" else 2),
        hidden_size=hidden,
        direction=direction,
        layout=layout,
    )


@family("Attention")
def attention(d: Draft) -> None:
    batch, queries, keys = d.shape(3, 3)
    kv_heads, size, value_size = d.numbers(3, 1, 3)
    heads = kv_heads * d.number(1, 2)
    parts = [(heads, queries, size), (kv_heads, keys, size), (kv_heads, keys, value_size)]
    packed = d.coin()
    operands: list[str | None] = [d.input([batch, n, h * s] if packed else [batch, h, n, s]) for h, n, s in parts]
    counts = {"q_num_heads": heads, "kv_num_heads": kv_heads} if packed else {}
    if d.coin():
        past = d.dim()
        operands += [None, d.input([batch, kv_heads, past, size]), d.input([batch, kv_heads, past, value_size])]
        d.call(*operands, outputs=d.number(3, 4), **counts)
    else:
        d.call(*operands, d.maybe_input([queries, keys]), **counts)


@family("RotaryEmbedding")
def rotary(d: Draft) -> None:
    batch, length = d.shape(2, 2)
    heads, half = d.numbers(2, 1, 3)
    packed = d.coin()
    x = d.input([batch, length, heads * 2 * half] if packed else [batch, heads, length, 2 * half])
    positions = d.maybe_input([batch, length], np.int64)
    cache = [d.dim(6, 9), half] if positions else [batch, length, half]
    d.call(x, d.input(cache), d.input(cache), positions, num_heads=heads if packed else None)


@family("NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss")
def loss(d: Draft) -> None:
    batch, classes, *rest = d.shape(2)
    operands = d.input([batch, classes, *rest]), d.input([batch, *rest], np.int64, fill=0), d.maybe_input([classes])
    outputs = d.number(1, 2) if d.op == "SoftmaxCrossEntropyLoss" else 1
    d.call(*operands, outputs=outputs, reduction=d.pick(None, "none", "sum"))


@family("LinearRegressor", domain="ai.onnx.ml")
def linear_regressor(d: Draft) -> None:
    features, targets = d.numbers(2, 1, 3)
    weights = {"coefficients": [1.0] * features * targets, "intercepts": [0.0] * targets}
    d.call(d.input([d.dim(), features]), targets=targets, **weights)


@family("LinearClassifier", domain="ai.onnx.ml")
def linear_classifier(d: Draft) -> None:
    features, classes = d.number(1, 3), d.number(2, 4)
    rows = d.pick(1, 2) if classes == 2 else classes
    labels = d.pick({"classlabels_ints": list(range(classes))}, {"classlabels_strings": list("abcd"[:classes])})
    weights = {"coefficients": [1.0] * features * rows, "intercepts": [0.0] * rows}
    d.call(d.input([d.dim(), features]), outputs=2, **weights, **labels)


@family("OneHotEncoder", domain="ai.onnx.ml")
def one_hot_encoder(d: Draft) -> None:
    d.call(d.input(d.shape(1, 3), np.int64), cats_int64s=list(range(d.number(2, 5))))


@family("FeatureVectorizer", domain="ai.onnx.ml")
def feature_vectorizer(d: Draft) -> None:
    batch, widths = d.dim(), d.numbers(d.number(1, 3), 1, 4)
    d.call(*(d.input([batch, width]) for width in widths), inputdimensions=widths)


@family("Binarizer Normalizer", domain="ai.onnx.ml")
def preprocess(d: Draft) -> None:
    d.call(d.input(d.shape(1, 2)))


@family("TreeEnsembleRegressor", domain="ai.onnx.ml")
def tree_regressor(d: Draft) -> None:
    zero_lists = "treeids nodeids featureids truenodeids falsenodeids"
    leaf = {f"nodes_{name}": [0] for name in zero_lists.split()} | {"nodes_modes": ["LEAF"], "nodes_values": [0.0]}
    target = {"target_treeids": [0], "target_nodeids": [0], "target_ids": [0], "target_weights": [1.0]}
    d.call(d.input(d.shape(2, 2)), n_targets=d.number(1, 3), **leaf, **target)
