"""What a model adds to its ops: imports, initializers, declared types, subgraphs and functions."""

import numpy as np
import pytest
from command import check, parse, run

import onnx
from onnx import TensorProto, helper, numpy_helper

LOCAL = ', "local" : 1'
FUNCTION = '<domain: "local", opset_import: ["" : 21, "local" : 1]>'


def values(graph, **options):
    report = check(parse(graph, **options))
    assert report.diagnostics == []
    return report.values


def only_finding(graph, *, ok=False, **options):
    report = check(parse(graph, **options) if isinstance(graph, str) else graph)
    assert report.ok == ok
    assert len(report.diagnostics) == 1, report.text
    return report


def test_values_are_those_of_the_main_graph_without_their_elements():
    graph = "g (float[N,?,3] x) => (y) <int64[1] a = {0}> { s = Shape (x)  y = Unsqueeze (x, a) }"
    assert values(graph) == {"x": "f32[N, ?, 3]", "a": "i64[1]", "s": "i64[3]", "y": "f32[1, N, ?, 3]"}


def test_the_import_picks_the_version():
    graph = "g (float[2,1] x) => (y) { y = Squeeze <axes = [1]> (x) }"
    assert values(graph, opset=12)["y"] == "f32[2]"
    assert "axes" in only_finding(graph, opset=13).text


def test_the_default_domain_has_two_names():
    model = parse("g (float[2] x) => (y) { y = Relu (x) }")
    model.graph.node[0].domain = "ai.onnx"
    assert check(model).values["y"] == "f32[2]"


def test_each_error_names_its_node_and_causes_no_others():
    report = check(
        parse("""g (float[2,3] a, float[4,5] b, int64[2] i) => (y, z) {
            [product] p = MatMul (a, b)   y = Relu (p)   z = Sqrt (i) }""")
    )
    assert [d["where"].split(": ")[-1] for d in report.diagnostics] == [
        "node 'product' (MatMul)",
        "node for 'z' (Sqrt)",
    ]
    assert report.values["p"] == "?"


@pytest.mark.parametrize(
    ("node", "opset", "ok", "words"),
    [
        ("Rellu (x)", 21, False, "did you mean 'onnx.Relu'"),
        ("Gelu (x)", 19, False, "does not exist at version 19"),
        ("ai.onnx.ml.Binarizer (x)", 21, True, "does not import the domain 'ai.onnx.ml'"),
        ("Relu (x)", 99, True, "version 99 is checked as 27"),
        ("Relu (x)", 0, False, "versions start at 1"),
        ("Upsample (x, x)", 10, True, "deprecated"),
    ],
)
def test_ops_and_imports_that_do_not_fit(node, opset, ok, words):
    assert words in only_finding(f"g (float[1] x) => (y) {{ y = {node} }}", opset=opset, ok=ok).text


def test_an_unknown_op_warns_once_and_its_results_are_unknown():
    graph = """g (float[2] x) => (z) <float[2,7] b> {
        a = com.acme.Blend (x)  b = com.acme.Blend (a)  y = Transpose (b)  z = Relu (a) }"""
    report = only_finding(graph, imports=', "com.acme" : 1', ok=True)
    assert "com.acme.Blend" in report.text
    assert (report.values["a"], report.values["y"]) == ("?", "f32[7, 2]")


def test_a_plugin_declares_the_ops_of_another_domain(plugin):
    graph = "g (float[N,6] x) => (y) { h = com.acme.Repeat <times = 2> (x)  y = Relu (h) }"
    assert check(parse(graph, imports=', "com.acme" : 1'), "--ops", plugin).values["y"] == "f32[N, 12]"
    assert check(parse(graph, imports=', "com.acme" : 3'), "--ops", plugin).values["y"] == "f32[N, 6, 2]"
    wrong = check(parse(graph.replace("= 2", "= 0"), imports=', "com.acme" : 1'), "--ops", plugin)
    assert [d["code"] for d in wrong.diagnostics] == ["attribute_value"]


@pytest.mark.parametrize("declared", ["float[3,3]", "float[2]", "int64[2,3]", "seq(float[2,3])"])
def test_a_declared_type_must_not_contradict_the_inferred_one(declared):
    for graph in (f"(float[2,3] x) => ({declared} y)", f"(float[2,3] x) => (y) <{declared} y>"):
        assert "but is f32[2, 3]" in only_finding(f"g {graph} {{ y = Relu (x) }}").text


def test_a_declared_type_fills_in_only_what_is_unknown():
    assert values("g (float[N,3] x) => (int64[R,K] y) { y = NonZero (x) }")["y"] == "i64[2, K]"
    assert values("g (float[N,3] x) => (float[1,C] y) { y = Relu (x) }")["y"] == "f32[N, 3]"


def test_a_question_mark_names_no_symbol():
    model = parse("g (float[A,A] x) => (y) { y = Flatten <axis = 0> (x) }")
    for dim in model.graph.input[0].type.tensor_type.shape.dim:
        dim.dim_param = "?"
    assert check(model).values["y"] == "f32[1, ?]"


def test_an_input_with_an_initializer():
    model = parse("g (float[6] x, int64[2] s = {2,3}) => (y) { y = Reshape (x, s) }")
    assert check(model).values["y"] == "f32[2, 3]"
    model.graph.input[1].type.tensor_type.shape.dim[0].dim_param = "R"
    assert check(model).values["y"] == "f32[*]"
    model.graph.input[1].type.tensor_type.elem_type = TensorProto.INT32
    assert "its initializer is i64[2]" in check(model).text


@pytest.mark.parametrize("raw", [False, True])
@pytest.mark.parametrize(
    "element", "INT8 UINT8 INT16 UINT16 INT32 UINT32 INT64 UINT64 FLOAT16 BFLOAT16 FLOAT DOUBLE".split()
)
def test_small_initializers_are_read_in_every_encoding(element, raw):
    code = getattr(TensorProto, element)
    array = np.array([2, 100]).astype(helper.tensor_dtype_to_np_dtype(code))
    model = parse("g () => (y) { s = Cast <to = 7> (c)  y = ConstantOfShape (s) }")
    model.graph.initializer.append(
        numpy_helper.from_array(array, "c") if raw else helper.make_tensor("c", code, [2], array)
    )
    assert check(model).values["y"] == "f32[2, 100]"


def test_sparse_initializers_and_missing_external_data():
    model = parse("g () => (y) { y = MatMul (a, b) }")
    entries = numpy_helper.from_array(np.ones(1, np.float32), "a")
    model.graph.sparse_initializer.append(
        helper.make_sparse_tensor(entries, numpy_helper.from_array(np.array([0])), [2, 3])
    )
    absent = model.graph.initializer.add(name="b", data_type=TensorProto.FLOAT, dims=[3, 4], data_location=1)
    absent.external_data.add(key="location", value="absent.bin")
    report = check(model)
    assert (report.diagnostics, report.values["y"]) == ([], "f32[2, 4]")


def test_nodes_out_of_order_are_checked_all_the_same():
    graph = """g (float[2,3] x, bool c) => (y) {
        y = If (c) <then_branch = a () => (p) { p = Neg (t) }, else_branch = b () => (q) { q = Abs (t) }>
        t = Transpose (r)  r = Relu (x) }"""
    assert only_finding(graph, ok=True).values["y"] == "f32[3, 2]"


def branches(condition, otherwise):
    return f"""g (float[2,3] x, bool unknown) => (y) <bool known = {{1}}, int64[1] a = {{0}}> {{
        [choice] y = If ({condition}) <then_branch = t () => (p) {{ p = Relu (x) }},
                                       else_branch = e () => (q) {{ [inner] q = {otherwise} }}> }}"""


def test_branches_join_unless_the_condition_is_known():
    assert values(branches("unknown", "Concat <axis = 0> (x, x)"))["y"] == "f32[?, 3]"
    assert values(branches("known", "Concat <axis = 0> (x, x)"))["y"] == "f32[2, 3]"
    assert "else branch" in only_finding(branches("unknown", "Cast <to = 7> (x)")).text


def test_an_error_in_a_branch_gives_its_path_and_is_a_warning_if_never_taken():
    path = "node 'choice' (If) > subgraph 'else_branch' > node 'inner' (Squeeze)"
    assert path in only_finding(branches("unknown", "Squeeze (x, a)")).text
    assert only_finding(branches("known", "Squeeze (x, a)"), ok=True).values["y"] == "f32[2, 3]"


def loop(step, declared=""):
    return f"""g (float[2,3] x) => (y, rows) <int64 n = {{4}}, bool go = {{1}}> {{
        y, rows = Loop (n, go, x) <body = b (i, c, {declared} v) => (more, next, row) {{
            more = Identity (c)  next = {step}  row = ReduceSum <keepdims = 0> (v) }}> }}"""


def test_a_loop_is_checked_until_its_types_settle():
    assert values(loop("Relu (v)")).items() >= {("y", "f32[2, 3]"), ("rows", "f32[4]")}
    assert values(loop("Concat <axis = 0> (v, v)", "float[2,3]"))["y"] == "f32[?, 3]"
    assert "(MatMul)" in only_finding(loop("MatMul (v, v)")).text
    assert "carries on" in only_finding(loop("Cast <to = 7> (v)")).text
    assert "is declared as i64[2, 3]" in only_finding(loop("Relu (v)", "int64[2,3]")).text


def test_a_function_is_checked_for_each_call():
    graph = f"""g (float[N,3] x, int64[5,1] i) => (a, b, c) {{
            a = local.Twice (x)  b = local.Twice <along = 1> (i)  c = local.Outer <where = 1> (x) }}
        {FUNCTION} Twice <along: int = 0> (v) => (w) {{ w = Concat <axis: int = @along> (v, v) }}
        {FUNCTION} Outer <where> (v) => (w) {{ w = local.Twice <along: int = @where> (v) }}"""
    assert values(graph, imports=LOCAL).items() >= {("a", "f32[2*N, 3]"), ("b", "i64[5, 2]"), ("c", "f32[N, 6]")}


def test_a_function_has_its_own_imports_and_optional_operands():
    graph = f"""g (float[1,3] x) => (a, b) {{ a = local.Old (x)  b = local.Total (x) }}
        <domain: "local", opset_import: ["" : 11]> Old (v) => (w) {{ w = Squeeze <axes = [0]> (v) }}
        {FUNCTION} Total <keep> (v, axes) => (w) {{ w = ReduceSum <keepdims: int = @keep> (v, axes) }}"""
    report = only_finding(graph, ok=True, imports=LOCAL)
    assert "this op differs between them" in report.text
    assert report.values.items() >= {("a", "f32[3]"), ("b", "f32[1, 1]")}


def test_overloads_and_graphs_passed_to_functions():
    graph = f"""g (float[2,3] x, bool c) => (a, b) {{
            a = local.F (x)  b = local.F:choose <branch = t () => (p) {{ p = Transpose (x) }}> (c) }}
        {FUNCTION} F (v) => (w) {{ w = Relu (v) }}
        <domain: "local", overload: "choose", opset_import: ["" : 21]>
        F <branch> (k) => (w) {{ w = If <then_branch: graph = @branch, else_branch: graph = @branch> (k) }}"""
    assert values(graph, imports=LOCAL).items() >= {("a", "f32[2, 3]"), ("b", "f32[3, 2]")}


def test_an_error_in_a_function_names_the_call():
    graph = f"g (int64[2] x) => (y) {{ [call] y = local.F (x) }} {FUNCTION} F (v) => (w) {{ [root] w = Sqrt (v) }}"
    assert "node 'call' (F) > node 'root' (Sqrt)" in only_finding(graph, imports=LOCAL).text
    assert "at most 1 operands" in only_finding(graph.replace("local.F (x)", "local.F (x, x)"), imports=LOCAL).text


def test_plain_output_and_standard_input(tmp_path):
    model = parse("g (float[N,3] x) => (y) { y = Transpose (x) }")
    onnx.save(model, tmp_path / "model.onnx")
    for done in (run("check", tmp_path / "model.onnx"), run("check", "-", stdin=model.SerializeToString())):
        assert done.returncode == 0
        assert b"f32[3, N]" in done.stdout
