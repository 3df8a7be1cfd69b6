"""Subgraphs and sequences."""

import numpy as np
from draft import Draft, family
from onnx.parser import parse_graph


@family("If", since=11)
def branch(d: Draft) -> None:
    shape = d.shape(1)
    first = d.input(shape)
    second = d.input(d.pick(shape, [d.dim(), *shape[1:]], d.shape()))
    d.may_stay_unknown = True
    condition = d.constant(d.coin(), bool) if d.coin() else d.input([], bool, fill=d.number(0, 1))
    d.call(
        condition,
        then_branch=parse_graph(f"g () => (float[] a) {{ a = Relu({first}) }}"),
        else_branch=parse_graph(f"g () => (float[] b) {{ b = Neg({second}) }}"),
    )


@family("Loop", since=11)
def loop(d: Draft) -> None:
    x = d.input(d.shape(2, 3))
    step = d.pick("Relu(v)", "Concat<axis = 0>(v, v)", "Transpose(v)", "ReduceMax(v)", "Flatten(v)")
    go_on = d.pick("Identity(c)", "Not(c)")
    body = parse_graph(
        f"""g (int64 i, bool c, float[] v) => (bool more, float[] next, float[] row) {{
            more = {go_on}  next = {step}  row = Neg({x}) }}"""
    )
    d.may_stay_unknown = True
    trips = d.number(1, 3)
    count = d.constant(trips) if d.coin() else d.input([], np.int64, fill=trips)
    d.call(count, d.constant(True, bool), x, outputs=2, body=body)


@family("Loop", since=11)
def loop_that_counts(d: Draft) -> None:
    """A carried value that is a constant on entry is not one in later iterations."""
    body = parse_graph(
        """g (int64 i, bool c, int64[1] n) => (bool more, int64[1] next) {
            more = Identity(c)  next = Add(n, n) }"""
    )
    d.may_stay_unknown = True
    size = d.call(d.constant(d.number(0, 3)), d.constant(True, bool), d.constant([d.number(1, 2)]), body=body)
    d.add("ConstantOfShape", size)


@family("Scan", since=9)
def scan(d: Draft) -> None:
    item = d.shape(1, 2)
    rank = len(item) + 1
    axis_in, axis_out = d.axis(rank), d.axis(rank)
    scanned = [*item[: axis_in % rank], d.dim(), *item[axis_in % rank :]]
    row = f"float[{','.join('?' * len(item))}]"
    body = parse_graph(f"g ({row} s, {row} v) => ({row} t, {row} u) {{ t = Add(s, v)  u = Neg(t) }}")
    axes = {"scan_input_axes": [axis_in], "scan_output_axes": d.maybe([axis_out])}
    d.call(d.input(item), d.input(scanned), outputs=2, body=body, num_scan_inputs=1, **axes)


@family("SplitToSequence")
def split_to_sequence(d: Draft) -> None:
    shape = d.shape(1)
    axis = d.axis(len(shape))
    split = d.pick(None, d.number(1, 3), d.numbers(2, 1, 3))
    if isinstance(split, list):
        shape[axis] = sum(split)
    d.may_stay_unknown = split is not None
    keepdims = d.maybe(d.number(0, 1)) if split is None else None
    d.call(d.input(shape), d.constant(split), axis=axis, keepdims=keepdims)


@family("ConcatFromSequence")
def sequence_edits(d: Draft) -> None:
    rest = d.shape(0, 2)
    d.may_stay_unknown = True
    items = d.add("SequenceConstruct", *(d.input([d.dim(2, 3), *rest]) for _ in range(d.number(1, 3))))
    items = d.add("SequenceInsert", items, d.input([d.dim(2, 3), *rest]), d.constant(d.maybe(0)))
    if d.coin():
        items = d.add("SequenceErase", items, d.constant(d.maybe(0)))
    d.add("SequenceAt", items, d.constant(d.pick(0, -1)))
    d.add("SequenceLength", items)
    d.call(items, axis=0)


@family("ConcatFromSequence")
def stack(d: Draft) -> None:
    shape = d.shape(0, 3)
    d.may_stay_unknown = True
    items = d.add("SequenceInsert", d.add("SequenceEmpty"), d.input(shape))
    d.call(d.add("SequenceInsert", items, d.input(shape)), axis=d.axis(len(shape) + 1), new_axis=1)


@family("SequenceMap")
def sequence_map(d: Draft) -> None:
    rest = d.shape(1, 2)
    d.may_stay_unknown = True
    items = d.add("SequenceConstruct", *(d.input([d.dim(1, 2), *rest]) for _ in range(2)))
    body = parse_graph("g (float[] v, float[] w) => (float[] t) { s = Add(v, w)  t = Transpose(s) }")
    d.call(items, d.input(rest), body=body)
