"""What `opsig rewrite` takes and says."""

import pytest
from command import parse, run
from rewriting import all_nodes, fault_of, random_feeds, rewrite

CHAIN = parse("""g (float[N,4] x, float[4,3] w, float[3] b) => (y) {
    a = Identity (x)  [product] p = MatMul (a, w)  [sum] s = Add (p, b)  y = Gelu (s) }""")


def test_it_prints_what_fired_and_the_counts():
    assert rewrite(CHAIN).said == "fuse.Gemm.bias: 1\nsimplify.identity: 1\n<stdout>: 2 nodes, from 4\n"


def test_rules_are_chosen_by_prefix():
    assert rewrite(CHAIN, "--only", "fuse").ops == ["Identity", "Gemm", "Gelu"]
    assert rewrite(CHAIN, "--skip", "fuse.Gemm").ops == ["MatMul", "Add", "Gelu"]


def test_an_expanded_op_is_not_fused_again():
    assert "Erf" in rewrite(CHAIN, "--expand", "Gelu").ops


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--only", "fuse.Gem"], "did you mean 'fuse.Gemm'"),
        (["--expand", "Conv"], "there is no body for the op"),
        (["--opset", "13"], "cannot be taken back to 13"),
        (["--opset", "99"], "the newest opset that opsig knows is 27"),
        (["--set", "K=1"], "names the symbol K"),
    ],
)
def test_a_wrong_option_names_its_cause(options, reason):
    result = rewrite(CHAIN, *options)
    assert result.model is None
    assert reason in result.said


def test_it_explains_why_a_rule_did_not_fire():
    shared = parse(
        """g (float[N,4] x, float[4,3] w, float[3] b) => (y, p) { p = MatMul (x, w)  [sum] y = Add (p, b) }"""
    )
    assert "node 'sum': fuse.Gemm.bias: `p` has another use" in rewrite(shared, "--explain", "fuse.Gemm").said


def test_facts_let_more_go():
    model = parse("g (float[N] x) => (y) <int64[1] a = {0}, int64[1] z = {512}> { s = Slice (x, a, z)  y = Abs (s) }")
    assert rewrite(model).ops == ["Slice", "Abs"]
    assert rewrite(model, "--assume", "N <= 512").ops == ["Abs"]
    fixed = rewrite(model, "--set", "N=8")
    assert fixed.ops == ["Abs"]
    assert fixed.model.graph.input[0].type.tensor_type.shape.dim[0].dim_value == 8


def test_a_default_that_the_caller_may_override_is_no_constant():
    model = parse("g (float[N] x, float k = {1}) => (y) { y = Mul (x, k) }")
    assert rewrite(model).model == model


def test_a_declared_size_is_not_trusted():
    model = parse("g (float[N] x) => (y) <int64[1,3] found> { found = NonZero (x)  y = Shape (found) }")
    assert rewrite(model).ops == ["NonZero", "Shape"]


def test_an_op_that_cannot_be_upgraded_is_named():
    model = parse(
        """g (float[N,2] x) => (y) <float[0] roi = {}, float[2] by = {1, 2}> {
        [wider] y = Resize <coordinate_transformation_mode = "tf_half_pixel_for_nn"> (x, roi, by) }""",
        opset=11,
    )
    result = rewrite(model, "--opset", "13")
    assert result.model is None
    assert "node 'wider': error: onnx.Resize@11 cannot be upgraded to opset 13" in result.said


@pytest.mark.parametrize("options", [[], ["--opset", "21"], ["--expand", "Softplus"]])
def test_subgraphs_and_functions_are_rewritten_too(options):
    model = parse(
        """g (float[N,3] x, bool c) => (y, z) <int64 n = {2}> {
            f = local.Mean (x)
            y = Loop (n, , f) <body = b (int64 i, bool go, float[N,1] v) => (bool more, float[N,1] next) {
                more = Identity (go)  same = Identity (v)
                next = If (c) <then_branch = t () => (float[N,1] p) { p = ReduceMax <axes = [1]> (x) },
                               else_branch = e () => (float[N,1] q) { s = Softplus (same)  q = Identity (s) }> }>
            z = Identity (y) }
        <domain: "local", opset_import: ["" : 13]>
        Mean (v) => (w) { a = Identity (v)  w = ReduceMean <axes = [1]> (a) }""",
        opset=13,
        imports=', "local" : 1',
    )
    result = rewrite(model, *options)
    assert result.model is not None, result.said
    assert [value.name for value in result.model.graph.output] == ["y", "z"]
    assert [node.op_type for node in result.model.functions[0].node if node.op_type != "Constant"] == ["ReduceMean"]
    assert any(node.op_type == "Softplus" for node in all_nodes(result.model.graph)) == ("--expand" not in options)
    assert [fault_of(model, result.model, random_feeds(model, {"N": 3}, seed)) for seed in range(4)] == [""] * 4


def test_a_text_program():
    text = b"""use onnx@21
        func f(x: f32[N, 4], w: f32[4, 3], b: f32[3]) {
          y = Add(MatMul(Identity(x), w), b)
          return y
        }"""
    done = run("rewrite", "-", "-o", "-", stdin=text)
    assert b"  y = Gemm(x, w, b)\n  return y\n" in done.stdout
    assert done.stderr.endswith(b"<stdout>: 1 call, from 3\n")


def test_a_text_program_is_upgraded():
    text = b"use onnx@11\nfunc f(x: f32[N, 4]) {\n  y = Unsqueeze(x, axes = [0])\n  return y\n}\n"
    upgraded = run("rewrite", "-", "-o", "-", "--opset", "21", stdin=text).stdout
    assert upgraded.startswith(b"use onnx@21\n")
    assert b"y: f32[1, N, 4]" in run("check", "-", stdin=upgraded).stdout
