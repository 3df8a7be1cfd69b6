"""Mistakes that shape inference has made elsewhere, each tried on every op that could make it."""

import pytest
from command import check, parse

REJECTED = None
HUGE_AXIS = 2**32 + 1  # a valid axis once cut to 32 bits


def ints(name, *values):
    return f"int64[{len(values)}] {name} = {{{','.join(map(str, values))}}}"


def case(inputs, nodes, expected, constants="", opset=21):
    graph = f"g ({inputs}) => (y) <{constants}> {{ {nodes} }}"
    return pytest.param(graph, opset, expected, id=f"{nodes} on {inputs} {constants} at {opset}")


def windows(attributes, size, expected, pools_only=False):
    """Every op with a sliding window, on one spatial dimension, with a kernel of 3."""
    x = f"float[2,4,{size}] x"
    result = expected if expected is REJECTED else f"[2, 4, {expected}]"
    for op in ("MaxPool", "AveragePool", "LpPool"):
        yield case(x, f"y = {op} <kernel_shape = [3], {attributes}> (x)", result and f"f32{result}", opset=22)
    if not pools_only:
        yield case(f"{x}, float[4,4,3] w", f"y = Conv <{attributes}> (x, w)", result and f"f32{result}")
        quantized = f"uint8[2,4,{size}] x, uint8[4,4,3] w"
        yield case(quantized, f"y = ConvInteger <{attributes}> (x, w)", result and f"i32{result}")
        call = f"y = QLinearConv <{attributes}> (x, s, z, w, s, z, s, z)"
        yield case(f"{quantized}, float s, uint8 z", call, result and f"u8{result}")


WINDOWS = [
    # A last window that would start in the padding does not count.
    *windows("strides = [3], pads = [1,2], ceil_mode = 1", 8, 3, pools_only=True),
    *windows("strides = [3], pads = [1,0], ceil_mode = 1", 9, 4, pools_only=True),
    *windows("strides = [0]", 8, REJECTED),
    *windows("strides = [-1]", 8, REJECTED),
    *windows("dilations = [0]", 8, REJECTED),
    *windows("strides = [1,1]", 8, REJECTED),
    *windows("pads = [1]", 8, REJECTED),
    *windows("pads = [9223372036854775807,9223372036854775807]", 8, REJECTED),
    *windows("strides = [1]", 5_000_000_002, 5_000_000_000),
    case("float[1,1,4,4] x", "y = MaxPool <kernel_shape = [2,2], strides = [1]> (x)", REJECTED),
    case("float[1,1,4,4] x, float[1,1,2,2] w", "y = Conv <strides = [1]> (x, w)", REJECTED),
    case("float[1,3,5] x, float[3,2,2] w", "y = ConvTranspose <strides = [0]> (x, w)", REJECTED),
    case("float[1,1,4] x, int64[1,1,4] i", "y = MaxUnpool <kernel_shape = [2], strides = [0]> (x, i)", REJECTED),
    case("float[1,4,9] x", "y = Col2Im <strides = [0,1]> (x, i, b)", REJECTED, f"{ints('i', 4, 4)}, {ints('b', 2, 2)}"),
    case("float[1,16,1] x", "y = STFT (x, s, , n)", REJECTED, "int64 s = {0}, int64 n = {4}"),
]

WEIGHTS = [
    case("float[1,3,8,8] x, float[6,3,3] w", "y = Conv (x, w)", REJECTED),
    case("float[1,3,8] x, float[6,3,3,3] w", "y = Conv (x, w)", REJECTED),
    case("float[1,3,8] x, float[3,6,3,3] w", "y = ConvTranspose (x, w)", REJECTED),
    case("uint8[1,3,8] x, uint8[6,3,3,3] w", "y = ConvInteger (x, w)", REJECTED),
    case("float[1,9,8] x, float[6,2,3] w", "y = Conv <group = 3> (x, w)", REJECTED),
    case("float[1,9,8] x, float[7,3,3] w", "y = Conv <group = 3> (x, w)", REJECTED),
    case("float[1,9,8] x, float[6,3,3] w", "y = Conv <group = 0> (x, w)", REJECTED),
    case("float[1,9,8] x, float[6,3,3] w", "y = Conv <group = 3> (x, w)", "f32[1, 6, 6]"),
    case("float[1,9,8] x, float[6,3,3] w", "y = Conv <group = 3, kernel_shape = [2]> (x, w)", REJECTED),
    case("float[1,9,8] x, float[6,3,3] w", "y = ConvTranspose <group = 3> (x, w)", REJECTED),
    case("uint8[1,9,8] x, uint8[6,2,3] w", "y = ConvInteger <group = 3> (x, w)", REJECTED),
    case("float[1,9,5,5] x, float[6,2,2,2] w, float[1,8,4,4] o", "y = DeformConv <group = 3> (x, w, o)", REJECTED),
]

AXES = [
    case("float[3,4] x, float[4] s, int64[3,4] i, bool[3] c, float q", f"{call}".replace("@", str(axis)), REJECTED,
         f"{ints('k', 1)}, {ints('a', axis)}, int64 n = {{{axis}}}, {ints('p', 0, 0)}, float[2] v = {{0,1}}", opset=23)
    for axis in (HUGE_AXIS, -HUGE_AXIS, 3, -4, -(2**63))
    for call in (
        "y = LayerNormalization <axis = @> (x, s)",
        "y = RMSNormalization <axis = @> (x, s)",
        "y = LpNormalization <axis = @> (x)",
        "y = Softmax <axis = @> (x)",
        "y = Hardmax <axis = @> (x)",
        "y = ArgMax <axis = @> (x)",
        "y = Concat <axis = @> (x, x)",
        "y = Flatten <axis = @> (x)",
        "y = Gather <axis = @> (x, i)",
        "y = GatherElements <axis = @> (x, i)",
        "y = ScatterElements <axis = @> (x, i, x)",
        "y = Compress <axis = @> (x, c)",
        "y = OneHot <axis = @> (i, k, v)",
        "y = Unique <axis = @> (x)",
        "y, z = TopK <axis = @> (x, k)",
        "y, z = Split <axis = @, num_outputs = 2> (x)",
        "y = SplitToSequence <axis = @> (x)",
        "y = Transpose <perm = [0, @]> (x)",
        "y = QuantizeLinear <axis = @> (x, s)",
        "y = CenterCropPad <axes = [@]> (x, k)",
        "y = Resize <axes = [@]> (x, , , k)",
        "y = ReduceSum (x, a)",
        "y = Squeeze (x, a)",
        "y = Unsqueeze (x, a)",
        "y = Slice (x, k, k, a)",
        "y = Pad (x, p, q, a)",
        "y = CumSum (x, n)",
    )
]  # fmt: skip

ZERO_DIVISORS = [
    case("float[8,3] x", "y = SplitToSequence (x, n)", REJECTED, "int64 n = {0}"),
    case("float[8,3] x", "y = SplitToSequence (x, n)", "seq<f32[2, 3]>", "int64 n = {2}"),
    case("float[8,3] x", "y = Split <num_outputs = 0> (x)", REJECTED),
    case("float[8,3] x", "y = Slice (x, z, z, z, z)", REJECTED, ints("z", 0)),
    case("", "y = Range (z, n, z)", REJECTED, "int64 z = {0}, int64 n = {4}"),
    case("float[1,4,2,2] x", "y = DepthToSpace <blocksize = 0> (x)", REJECTED),
    case("float[1,4,2,2] x", "y = SpaceToDepth <blocksize = 0> (x)", REJECTED),
    case("float[1,4,2] x, float[4] s", "y = GroupNormalization <num_groups = 0> (x, s, s)", REJECTED),
    case("float[1,2,8] x", "y = Attention <q_num_heads = 0, kv_num_heads = 0> (x, x, x)", REJECTED, opset=23),
]

RESHAPES = [
    case("float[B,4,6] x", "y = Reshape (x, s)", "f32[B, 4, 2, 3]", ints("s", 0, 0, -1, 3)),
    case("float[5,0] x", "y = Reshape <allowzero = 1> (x, s)", REJECTED, ints("s", -1, 0)),
    case("float[5,0] x", "y = Reshape <allowzero = 1> (x, s)", "f32[0, 7]", ints("s", 0, 7)),
    case("float[5,4] x", "y = Reshape (x, s)", REJECTED, ints("s", -1, -1)),
    case("float[5,4] x", "y = Reshape (x, s)", REJECTED, ints("s", -1, 3)),
    case("float[5,4] x", "y = Reshape (x, s)", REJECTED, ints("s", 5, 4, 0)),
    case(
        "float[N,S,3,5] x",
        "n = Shape <end = 1> (x)  s = Concat <axis = 0> (n, t)  y = Reshape (x, s)",
        "f32[N, S, 15]",
        ints("t", -1, 15),
    ),
]

LARGE_SIZES = [
    case("int8[3,2000000000] x", "y = Concat <axis = 1> (x, x, x)", "i8[3, 6000000000]"),
    case("int8[5000000000000000000] x", "y = Concat <axis = 0> (x, x)", REJECTED),
    case("int8[3000000000] x", "y = Tile (x, n)", "i8[6000000000]", ints("n", 2)),
    case("int8[5000000000000000000] x", "y = Tile (x, n)", REJECTED, ints("n", 2)),
    case("int8[3000000000] x", "y = Pad (x, n)", "i8[6000000001]", ints("n", 1, 3_000_000_000)),
    case("int8[100000,100000] x", "y = Flatten <axis = 0> (x)", "i8[1, 10000000000]"),
    case("int8[5000000000,5000000000] x", "y = Flatten <axis = 0> (x)", REJECTED),
    # Past 2^24, f32 arithmetic loses the odd sizes.
    case("float[33554433,3] x", "y = Resize (x, , s)", "f32[33554433, 9]", "float[2] s = {1.0, 3.0}"),
    case("float[33554433,3] x", "y = Upsample (x, s)", "f32[33554433, 9]", "float[2] s = {1.0, 3.0}", opset=9),
    case("", "y = Range (a, b, c)", "i64[9007199254740993]",
         "int64 a = {0}, int64 b = {9007199254740993}, int64 c = {1}"),
]  # fmt: skip

EMPTY_OPERANDS = [
    case("float[0,2] x", "y = Slice (x, m, e, z, m)", "f32[0, 2]", f"{ints('m', -1)}, {ints('e', -5)}, {ints('z', 0)}"),
    case("float[4,6] x", "y = Resize (x, , e, n)", "f32[3, 9]", f"float[0] e = {{}}, {ints('n', 3, 9)}", opset=13),
    case("float[4,6] x", "y = Resize (x, e, e, n)", "f32[3, 9]", f"float[0] e = {{}}, {ints('n', 3, 9)}", opset=11),
    case("float[4,6] x", "y = ReduceSum (x, a)", "f32[1, 1]", ints("a")),
]

SYMBOLS = [
    *(
        case("float[A,B,C,D] a, float[A,1,7,E] b", f"y = {op} (a, b)", f"{element}[A, B, 7, ?]")
        for op, element in (("Mul", "f32"), ("Pow", "f32"), ("Max", "f32"), ("Less", "bool"))
    ),
    case("bool[A] c, float[B] x", "y = Where (c, x, x)", "f32[?]"),
    case("float[A,2,3] a, float[B,3,4] b", "y = MatMul (a, b)", "f32[?, 2, 4]"),
    case("float[A] a, float[B] b", "s = Shape (b)  y = Expand (a, s)", "f32[?]"),
    case("float[M,3] x", "y = Squeeze (x)", "f32[*]", opset=11),
    case("float[?,3] x", "y = Squeeze (x)", "f32[*]"),
    case("float[1,3] x", "y = Squeeze (x)", "f32[3]"),
]

ELEMENT_TYPES = [
    case("uint8[5] x, bfloat16 s", "y = DequantizeLinear (x, s)", "bf16[5]", opset=19),
    case("uint8[5] x, float16 s", "y = DequantizeLinear (x, s)", "f16[5]", opset=23),
    case("uint8[5] x, float16 s", "y = DequantizeLinear <output_dtype = 1> (x, s)", "f32[5]", opset=23),
    case("float[5] x, float s, int8 z", "y = QuantizeLinear (x, s, z)", "i8[5]"),
    case("float[5] x, float s", "y = QuantizeLinear (x, s)", "u8[5]"),
    case("float16[2,5] x, float16[5] s", "z, y = LayerNormalization (x, s)", "f32[2, 1]"),
]


@pytest.mark.parametrize(
    ("graph", "opset", "expected"),
    [*WINDOWS, *WEIGHTS, *AXES, *ZERO_DIVISORS, *RESHAPES, *LARGE_SIZES, *EMPTY_OPERANDS, *SYMBOLS, *ELEMENT_TYPES],
)
def test_answer(graph, opset, expected):
    report = check(parse(graph, opset))
    if expected is REJECTED:
        assert not report.ok, report.values["y"]
        assert all(".onnx: node " in d["where"] and d["code"] != "unknown_name" for d in report.diagnostics)
    else:
        assert report.ok, report.text
        assert report.values["y"] == expected


@pytest.mark.parametrize(
    ("graph", "opset", "reading"),
    [
        # (2 - 3) / 2 is -1 when rounded down, so there is no window; truncation would find one.
        *windows("strides = [2]", 2, 0),
        case("float[5] a, float[3,2,5] b", 'y = Einsum <equation = "...i,...i->..."> (a, b)', "f32[3, 2]"),
    ],
)
def test_answer_or_rejection_where_the_specification_allows_both(graph, opset, reading):
    report = check(parse(graph, opset))
    assert not report.ok or report.values["y"] == reading
