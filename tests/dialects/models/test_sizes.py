"""Sizes that a model computes, as exporters write them: through floats, conditions, slices and data."""

import random
import re

import numpy as np
import onnxruntime
import pytest
from command import check, check_all, parse
from verdicts import Verdict, dimensions, judge

import onnx

onnxruntime.set_default_logger_severity(4)


def zeros_of_length(steps, constants=""):
    """`steps` compute `n` from `h` and `w`, and the result is that long. Being empty, it costs no memory."""
    return parse(f"""g (float[H,W,0] x) => (y) <int64[1] zero = {{0}}{constants and ", " + constants}> {{
        h = Shape <end = 1> (x)  w = Shape <start = 1, end = 2> (x)  {steps}
        sizes = Concat <axis = 0> (n, zero)  y = ConstantOfShape (sizes) }}""")


@pytest.mark.parametrize(
    ("steps", "constants", "length", "requires"),
    [
        (
            "f = Cast <to = 1> (h)  q = Div (f, k)  r = Ceil (q)  n = Cast <to = 7> (r)",
            "float k = {32}",
            "(H + 31) / 32",
            ["H <= 16777216"],
        ),
        ("f = Cast <to = 11> (h)  q = Mul (f, k)  n = Cast <to = 7> (q)", "double k = {0.5}", "H / 2", []),
        ("f = Cast <to = 1> (h)  q = Mul (f, k)  n = Cast <to = 7> (q)", "float k = {0.7}", "?", []),
        ("f = Cast <to = 10> (h)  n = Cast <to = 7> (f)", "", "?", []),
        ("c = Less (h, w)  n = Where (c, h, w)", "", "min(H, W)", []),
        ("c = Equal (h, k)  n = Where (c, w, h)", "int64 k = {-1}", "H", []),
        ("r = Mod (h, k)  p = Sub (k, r)  q = Mod (p, k)  n = Add (h, q)", "int64 k = {4}", "4*((H + 3) / 4)", []),
        ("a = Div (h, two)  b = Div (a, two)  n = Sub (a, b)", "int64 two = {2}", "(H + 2) / 4", []),
        ("n = Pow (h, two)", "int64 two = {2}", "H*H", []),
        ("n = Pow (three, two)", "int64[1] three = {3}, int64 two = {2}", "9", []),
    ],
)
def test_computed_size(steps, constants, length, requires):
    report = check(zeros_of_length(steps, constants))
    assert (report.values["y"], report.requires) == (f"f32[{length}, 0]", requires)


@pytest.mark.parametrize(
    "call",
    [
        "i = NonZero (x)  k = Squeeze (i, zero)",
        "k = Compress <axis = 0> (x, mask)",
        "k = Unique (x)",
        "k = Slice (x, start, last)",
        "k, positions = TopK (x, start)",
    ],
)
def test_a_size_that_depends_on_data_is_at_most_its_source(call):
    model = parse(f"""g (float[N] x, bool[N] mask, int64[1] start) => (y)
        <int64[1] zero = {{0}}, int64[1] last = {{9223372036854775807}}> {{
        {call}  n = Shape (x)  y = Slice (k, zero, n) }}""")
    values = check(model, "--fresh-symbols").values
    assert re.fullmatch(r"\w+\[_u\d+]", values["k"])
    assert values["y"] == values["k"]


INTEGER_STEPS = ["Add ({0}, {1})", "Sub ({0}, {1})", "Mul ({0}, {2})", "Div ({0}, {2})", "Mod ({0}, {2})"]
INTEGER_STEPS += ["Min ({0}, {1})", "Max ({0}, {1})", "Neg ({0})", "Abs ({0})"]
FLOAT_STEPS = ["Add ({0}, {2})", "Sub ({0}, {1})", "Mul ({0}, {2})", "Div ({0}, {2})", "Div ({0}, {2})"]
FLOAT_STEPS += ["Floor ({0})", "Ceil ({0})", "Round ({0})", "Max ({0}, {1})", "Neg ({0})"]
COMPARISONS = ["Less", "LessOrEqual", "Equal", "Greater"]
INTEGERS = {f"i{n}": value for n, value in enumerate([1, 2, 3, 4, 7, -2])}
FLOATS = {f"f{n}": value for n, value in enumerate([0.5, 1, 1.5, 2, 3, 7, 32, -4, 0.1])}


def random_arithmetic(rng):
    integers, floats = ["h", "w"], ["real"]
    steps = ["real = Cast <to = 1> (h)"]
    for number in range(rng.randint(2, 6)):
        name = f"v{number}"
        sizes, forms, constants = rng.choice([(integers, INTEGER_STEPS, INTEGERS), (floats, FLOAT_STEPS, FLOATS)])
        operands = (sizes[-1], rng.choice(sizes), rng.choice(list(constants)))
        kind = rng.random()
        if kind < 0.15:
            steps.append(f"{name}c = {rng.choice(COMPARISONS)} ({operands[0]}, {rng.choice(operands[1:])})")
            steps.append(f"{name} = Where ({name}c, {integers[-1]}, {rng.choice(integers)})")
            integers.append(name)
        elif kind < 0.25:
            steps.append(f"{name} = Cast <to = 1> ({integers[-1]})")
            floats.append(name)
        else:
            steps.append(f"{name} = " + rng.choice(forms).format(*operands))
            sizes.append(name)
    steps.append(f"whole = Cast <to = 7> ({floats[-1]})  sum = Add (whole, {integers[-1]})  n = Abs (sum)")
    constants = [f"int64 {name} = {{{value}}}" for name, value in INTEGERS.items()]
    constants += [f"float {name} = {{{value}}}" for name, value in FLOATS.items()]
    return zeros_of_length("  ".join(steps), ", ".join(constants))


def holds(requirement, binding):
    if " || " in requirement:
        return any(holds(case, binding) for case in requirement.split(" || "))
    left, relation, right = re.fullmatch(r"(.*) ([<>=!]=) (.*)", requirement).groups()
    a, b = dimensions(f"[{left}, {right}]", binding)
    return {"<=": a <= b, ">=": a >= b, "==": a == b, "!=": a != b}[relation]


def test_random_arithmetic_agrees_with_its_execution():
    rng = random.Random(1)
    models = [random_arithmetic(rng) for _ in range(400)]
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    verdicts = []
    for model, report in zip(models, check_all(models), strict=True):
        assert report.ok, report.text
        model.graph.output[0].type.tensor_type.elem_type = onnx.TensorProto.FLOAT
        session = onnxruntime.InferenceSession(model.SerializeToString(), options)
        large = [rng.randrange(2**bits, 2 ** (bits + 1)) for bits in range(18, 26)]
        for height in (0, 1, 2, 3, *rng.sample(range(4, 300), 6), *large):
            binding = {"H": height, "W": rng.choice([0, 1, 5, height, 64])}
            if not all(holds(requirement, binding) for requirement in report.requires):
                assert height in large, report.requires
                continue
            (result,) = session.run(None, {"x": np.zeros((binding["H"], binding["W"], 0), np.float32)})
            verdicts.append(judge(report.values["y"], result, binding))
            assert verdicts[-1] != Verdict.WRONG, (onnx.printer.to_text(model.graph), report.values["y"], binding)
    assert verdicts.count(Verdict.RESOLVED) > 0.6 * len(verdicts)
