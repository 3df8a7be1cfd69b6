"""Each rule fires on a small model, which then computes the same at several sizes."""

from dataclasses import dataclass

import numpy as np
import pytest
from command import parse, run
from differential import open_in_onnxruntime
from rewriting import execute, fault_of, random_feeds, rewrite
from test_rewritten_recordings import FUNCTIONS

SIZES = [{"N": 1, "M": 1}, {"N": 3, "M": 5}, {"N": 4, "M": 2}, {"N": 0, "M": 2}, {"N": 2, "M": 0}]
MATRIX = "float[N,M] x"
ROWS = "float[N,6] x, float[6] s, float[6] b"
IMAGE = "float[N,4,5,6] x"
ONE = "float one = {1}"


@dataclass(frozen=True)
class Example:
    rule: str
    body: str
    left: str  # the ops that remain, without constants
    inputs: str = MATRIX
    constants: str = ""
    opset: int = 21

    def __str__(self):
        return f"{self.rule}-{' '.join(self.body.split())[:40]}"

    @property
    def model(self):
        constants = f"<{self.constants}>" if self.constants else ""
        return parse(f"g ({self.inputs}) => (y) {constants} {{ {self.body} }}", self.opset)


def spread(of, square="Pow ({0}, two)"):
    return f"q = {square.format(of)}  v = ReduceMean (q, last)  e = Add (v, eps)  r = Sqrt (e)"


NORM = "int64[1] last = {-1}, float two = {2}, float eps = {1e-5}, " + ONE
GELU = (
    "float half = {0.5}, float root = {1.4142135}, float a = {0.044715}, float c = {0.7978846}, float three = {3}, "
    + ONE
)
INDICES = "int64 i0 = {0}, int64 i1 = {1}, int64[1] v0 = {0}, int64[1] v1 = {1}, int64[1] v2 = {2}"
BOUNDS = "float low = {-1}, float high = {2}"
SAME_IF = "If (c) <then_branch = t () => (p) { p = Abs (x) }, else_branch = e () => (q) { q = Neg (x) }>"

FIRING = [
    Example("simplify.known", "n = Shape <start = 1> (x)  f = Cast <to = 1> (n)  y = Mul (x, f)", "Mul", ROWS),
    Example("simplify.if", f"s = Shape (x)  n = Size (s)  c = Greater (n, i1)  y = {SAME_IF}", "Abs", MATRIX, INDICES),
    Example("simplify.identity", "a = Identity (x)  y = Abs (a)", "Abs"),
    Example("simplify.dropout", "a = Dropout (x)  y = Abs (a)", "Abs"),
    Example("simplify.lone", "a = Concat <axis = 0> (x)  b = Sum (a)  y = Abs (b)", "Abs"),
    Example("simplify.twice", "a = Neg (x)  b = Neg (a)  y = Abs (b)", "Abs"),
    Example("simplify.relu", "a = Relu (x)  y = Relu (a)", "Relu"),
    Example(
        "simplify.neutral",
        "a = Mul (one, x)  b = Sub (a, zero)  y = Abs (b)",
        "Abs",
        MATRIX,
        ONE + ", float[1] zero = {0}",
    ),
    Example("simplify.cast.same", "a = Cast <to = 1> (x)  y = Abs (a)", "Abs"),
    Example("simplify.cast.like", "y = CastLike (x, i0)", "Cast", MATRIX, INDICES),
    Example("simplify.cast.chain", "a = Cast <to = 11> (x)  y = Cast <to = 6> (a)", "Cast"),
    Example("simplify.transpose.same", "a = Transpose <perm = [0, 1]> (x)  y = Abs (a)", "Abs"),
    Example(
        "simplify.transpose.chain", "a = Transpose <perm = [1, 2, 0, 3]> (x)  y = Transpose (a)", "Transpose", IMAGE
    ),
    Example("simplify.reshape.same", "s = Shape (x)  a = Reshape (x, s)  y = Abs (a)", "Abs"),
    Example(
        "simplify.reshape.undone", "a = Unsqueeze (x, v1)  b = Squeeze (a, v1)  y = Abs (b)", "Abs", MATRIX, INDICES
    ),
    Example(
        "simplify.reshape.unsqueezes", "a = Unsqueeze (x, v1)  y = Unsqueeze (a, v0)", "Unsqueeze", MATRIX, INDICES
    ),
    Example(
        "simplify.reshape.chain", "a = Flatten (x)  y = Reshape (a, to)", "Reshape", IMAGE, "int64[2] to = {-1, 8}"
    ),
    Example(
        "simplify.reshape.constant",
        "n = Shape <end = 1> (x)  to = Concat <axis = 0> (n, rest)  y = Reshape (x, to)",
        "Reshape",
        ROWS,
        "int64[2] rest = {2, 3}",
    ),
    Example("simplify.expand", "s = Shape (x)  a = Expand (x, s)  y = Abs (a)", "Abs"),
    Example("simplify.tile", "a = Tile (x, once)  y = Abs (a)", "Abs", MATRIX, "int64[2] once = {1, 1}"),
    Example("simplify.pad", "a = Pad (x, none)  y = Abs (a)", "Abs", MATRIX, "int64[4] none = {0, 0, 0, 0}"),
    Example("simplify.slice", "n = Shape <end = 1> (x)  a = Slice (x, v0, n)  y = Abs (a)", "Abs", MATRIX, INDICES),
    Example("simplify.sizes", "s = Shape (x)  m = Gather (s, i1)  y = Unsqueeze (m, v0)", "Shape", MATRIX, INDICES),
    Example("simplify.dead", "unused = Exp (x)  y = Abs (x)", "Abs"),
    Example("simplify.repeated", "a = Abs (x)  b = Abs (x)  y = Add (a, b)", "Abs Add"),
    Example("fuse.Gemm.bias", "p = MatMul (x, w)  y = Add (b, p)", "Gemm", MATRIX + ", float[M,3] w, float[3] b"),
    Example(
        "fuse.Gemm.transpose", "t = Transpose (w)  y = Gemm <alpha = 2.0> (x, t)", "Gemm", MATRIX + ", float[3,M] w"
    ),
    Example("fuse.Clip", "a = Max (x, low)  y = Min (a, high)", "Clip", MATRIX + ", float low, float high"),
    Example("fuse.Clip", "a = Min (high, x)  y = Max (a, low)", "Clip", MATRIX, BOUNDS),
    Example(
        "fuse.Conv.pad",
        "p = Pad (x, pads)  y = Conv <pads = [1, 0, 0, 1], strides = [2, 1]> (p, w)",
        "Conv",
        IMAGE + ", float[2,4,3,3] w",
        "int64[8] pads = {0, 0, 1, 2, 0, 0, 3, 0}",
    ),
    Example(
        "fuse.LayerNormalization.scale",
        f"m = ReduceMean (x, last)  d = Sub (x, m)  {spread('d')}  n = Div (d, r)  t = Mul (n, s)  y = Add (t, b)",
        "LayerNormalization",
        ROWS,
        NORM,
    ),
    Example(
        "fuse.LayerNormalization.bias", "n = LayerNormalization (x, s)  y = Add (n, b)", "LayerNormalization", ROWS
    ),
    Example(
        "fuse.RMSNormalization",
        f"{spread('x', 'Mul ({0}, {0})')}  i = Div (one, r)  n = Mul (x, i)  y = Mul (s, n)",
        "RMSNormalization",
        ROWS,
        NORM,
        23,
    ),
    Example(
        "fuse.Gelu",
        "d = Div (x, root)  e = Erf (d)  g = Add (e, one)  p = Mul (x, g)  y = Mul (p, half)",
        "Gelu",
        MATRIX,
        GELU,
    ),
    Example(
        "fuse.Gelu",
        """p = Pow (x, three)  q = Mul (a, p)  r = Add (x, q)  s = Mul (r, c)  t = Tanh (s)  g = Add (t, one)
           h = Mul (x, half)  y = Mul (h, g)""",
        "Gelu",
        MATRIX,
        GELU,
    ),
]

# Each looks like one of the above, but the rule would change what it computes, or where it runs.
NEAR_MISSES = [
    Example("simplify.neutral", "y = Mul (x, wide)", "Mul", MATRIX, "float[1,1,1] wide = {1}"),
    Example("simplify.neutral", "y = Div (one, x)", "Div", MATRIX, ONE),
    Example("simplify.cast.chain", "a = Cast <to = 6> (x)  y = Cast <to = 1> (a)", "Cast Cast"),
    Example("simplify.cast.chain", "a = Cast <to = 10> (x)  y = Cast <to = 1> (a)", "Cast Cast"),
    Example("simplify.transpose.same", "y = Transpose (x)", "Transpose", "float[N,N] x"),
    Example("simplify.slice", "y = Slice (x, v0, far)", "Slice", MATRIX, INDICES + ", int64[1] far = {3}"),
    Example(
        "simplify.slice",
        "y = Slice (x, back, far, v0, back)",
        "Slice",
        MATRIX,
        INDICES + ", int64[1] back = {-1}, int64[1] far = {-99}",
    ),
    Example("simplify.pad", "y = Pad (x, shift)", "Pad", ROWS, "int64[4] shift = {0, 1, 0, -1}"),
    Example("simplify.expand", "s = Shape (z)  y = Expand (x, s)", "Shape Expand", "float[N] x, float[M] z"),
    Example("fuse.Gemm.bias", "p = MatMul (x, w)  y = Add (p, b)", "MatMul Add", ROWS.replace("[6] s", "[6,1] w")),
    Example("fuse.Clip", "a = Min (x, low)  y = Max (a, high)", "Min Max", MATRIX, BOUNDS),
    Example(
        "fuse.Conv.pad",
        "p = Pad (x, pads, one)  y = Conv (p, w)",
        "Pad Conv",
        IMAGE + ", float[2,4,3,3] w",
        ONE + ", int64[8] pads = {0, 0, 1, 1, 0, 0, 1, 1}",
    ),
    Example(
        "fuse.Gelu",
        "d = Div (x, root)  e = Erf (d)  g = Add (e, one)  p = Mul (x, g)  y = Mul (p, half)",
        "Div Erf Add Mul Mul",
        MATRIX,
        GELU,
        19,
    ),
]

REDUCTIONS = "L1 L2 LogSum LogSumExp Max Mean Min Prod Sum SumSquare".split()
CHANNELS = IMAGE + ", float[4] s, float[4] b"
UPGRADES = [
    *(
        Example(f"upgrade.Reduce{op}", f"a = Abs (x)  y = Reduce{op} <axes = [1, -1]> (a)", "", IMAGE, "", 11)
        for op in REDUCTIONS
    ),
    *(Example(f"upgrade.{op}", f"y = {op} (x)", "", IMAGE, "", 11) for op in ("Softmax", "LogSoftmax", "Hardmax")),
    Example("upgrade.Dropout", "y = Dropout <ratio = 0.2> (x)", "", MATRIX, "", 11),
    Example(
        "upgrade.Resize", "y = Resize (x, no, no, to)", "", IMAGE, "float[0] no = {}, int64[4] to = {3, 4, 7, 9}", 11
    ),
    Example("upgrade.Squeeze", "y = Squeeze <axes = [1]> (x)", "", "float[N,1,M] x", "", 11),
    Example("upgrade.Unsqueeze", "y = Unsqueeze <axes = [-1, 0]> (x)", "", MATRIX, "", 11),
    Example("upgrade.Split", "a, y = Split <axis = 3, split = [2, 4]> (x)", "", IMAGE, "", 11),
    Example("upgrade.Split", "a, y, c = Split <axis = 3> (x)", "", IMAGE, "", 13),
    Example("upgrade.BatchNormalization", "v = Abs (s)  y = BatchNormalization (x, s, b, b, v)", "", CHANNELS, "", 11),
    Example(
        "upgrade.RoiAlign",
        "y = RoiAlign <output_height = 2, output_width = 2> (x, box, v0)",
        "",
        "float[2,M,5,6] x",
        INDICES + ", float[1,4] box = {0, 0, 3, 2}",
        11,
    ),
    Example("upgrade.DFT", "y = DFT (x)", "", "float[N,4,3,1] x", "", 17),
    Example(
        "upgrade.GridSample", 'y = GridSample <mode = "bicubic"> (x, at)', "", IMAGE + ", float[N,2,3,2] at", "", 16
    ),
    Example(
        "upgrade.GroupNormalization",
        "y = GroupNormalization <num_groups = 2> (x, s, b)",
        "",
        IMAGE + ", float[2] s, float[2] b",
        "",
        18,
    ),
    Example("upgrade.unchanged", "s = Shape (z)  y = Reshape (x, s)", "", MATRIX + ", float[M,N] z", "", 13),
    Example("upgrade.unchanged", "y = Relu (x)", "", MATRIX, "", 11),
]


def assert_same_at_each_size(original, result):
    found = [fault_of(original, result, random_feeds(original, sizes)) for sizes in SIZES]
    assert [fault for fault in found if fault] == []
    assert "" in found


@pytest.mark.parametrize("example", FIRING, ids=str)
def test_it_fires(example):
    result = rewrite(example.model)
    assert example.rule in result.fired, result.said
    assert result.ops == example.left.split()
    assert_same_at_each_size(example.model, result.model)


@pytest.mark.parametrize("example", NEAR_MISSES, ids=str)
def test_it_does_not_fire(example):
    result = rewrite(example.model)
    assert example.rule not in result.fired
    assert result.ops == example.left.split()


@pytest.mark.parametrize("example", UPGRADES, ids=str)
def test_it_upgrades(example):
    result = rewrite(example.model, "--only", "upgrade", "--opset", "23")
    assert example.rule in result.fired, result.said
    assert result.model.opset_import[0].version == 23
    assert_same_at_each_size(example.model, result.model)


def test_a_random_body_draws_as_often():
    result = rewrite(parse("g (float[N] p) => (y) { y = Bernoulli <seed = 1.0> (p) }"), "--expand", "Bernoulli")
    assert "Bernoulli" not in result.ops
    for chance in (0, 0.2, 1):
        (drawn,) = execute(open_in_onnxruntime, result.model, {"p": np.full(10_000, chance, np.float32)})
        assert set(drawn) <= {0, 1}
        assert drawn.mean() == pytest.approx(chance, abs=0.02)


def test_every_rule_has_an_example():
    """The bodies run on ONNX's own models, and on random calls."""
    tested = {example.rule for example in FIRING + UPGRADES} | {f"expand.{op}" for op in FUNCTIONS}
    assert set(run("rewrite", "--list-rules").stdout.decode().split()) == tested
