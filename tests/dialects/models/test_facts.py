"""What holds across a whole model: requirements, contradictions, stated facts, fresh symbols and what is trusted."""

import pytest
from command import check, parse, run

FUNCTION = '<domain: "local", opset_import: ["" : 21]>'
HALVED_AND_DOUBLED = """g (float[B,1,H] x) => (y) <float[3] scales = {1, 1, 2}> {
    small = MaxPool <kernel_shape = [2], strides = [2]> (x)
    large = Resize (small, , scales)
    [join] y = Concat <axis = 1> (x, large) }"""


def printed(graph, *options):
    done = run("check", *options, "-", stdin=parse(graph).SerializeToString())
    return done.returncode, done.stdout.decode() + done.stderr.decode()


def trusted(report):
    assert report.ok, report.text
    assert all(d["code"] == "on_trust" and d["warning"] for d in report.diagnostics), report.text
    return [d["message"] for d in report.diagnostics]


def test_a_requirement_names_its_node():
    assert "H % 2 == 0" in check(parse(HALVED_AND_DOUBLED)).requires
    assert "requires H % 2 == 0, needed by node 'join'\n" in printed(HALVED_AND_DOUBLED, "-q")[1]


def test_what_was_stated_is_not_required():
    assert check(parse(HALVED_AND_DOUBLED), "--assume", "H % 8 == 0", "--assume", "H > 0").requires == []


def test_a_size_that_is_set_reaches_every_value():
    report = check(parse(HALVED_AND_DOUBLED), "--set", "B=1", "--set", "H=6")
    assert (report.values["x"], report.values["y"], report.requires) == ("f32[1, 1, 6]", "f32[1, 2, 6]", [])
    assert not check(parse(HALVED_AND_DOUBLED), "--set", "H=7").ok


def test_a_symbol_that_is_no_identifier_can_be_set():
    model = parse("g (float[N] x) => (y) { y = Relu (x) }")
    model.graph.input[0].type.tensor_type.shape.dim[0].dim_param = "past + 1"
    assert check(model, "--set", "past + 1=4").values["y"] == "f32[4]"


def test_a_model_can_contradict_what_was_stated():
    model = parse("g (float[B,K] x, float[64,2] w) => (y) { y = MatMul (x, w) }")
    assert "it needs K == 64, but --assume says K >= 65" in check(model, "--assume", "K > 64").text


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--set", "B"], 2, "--set takes a symbol and a size, such as B=1, but got 'B'"),
        (["--set", "B=-1"], 2, "but got 'B=-1'"),
        (["--set", "B=1x"], 2, "but got 'B=1x'"),
        (["--set", "B=99999999999999999999"], 2, "--set takes a symbol and a size"),
        (["--assume", "H %"], 2, "--assume 'H %': "),
        (["--set", "H=4", "--assume", "H > 4"], 2, "--assume says H >= 5, but --set says H == 4"),
        (["--set", "h=4"], 1, "names the symbol h, but the inputs have B, H"),
    ],
)
def test_a_bad_statement_is_refused(options, status, message):
    found, output = printed(HALVED_AND_DOUBLED, *options)
    assert message in output
    assert found == status


def test_a_contradiction_names_both_nodes():
    report = check(
        parse("""g (float[B,K] x, float[64,2] v, float[32,2] w) => (y, z) {
            [a] y = MatMul (x, v)   [b] z = MatMul (x, w) }""")
    )
    assert [d["where"].split(": ")[-1] for d in report.diagnostics] == ["node 'b' (MatMul)"]
    assert "it needs K == 32, but node 'a' needs K == 64" in report.text


BRANCHES = """g (float[B,K] x, float[64,2] v, float[32,2] w %s) => (y) %s {
    y = If <then_branch = t () => (a) { a = MatMul (x, v) }, else_branch = e () => (b) { b = MatMul (x, w) }> (c) }"""


def test_a_branch_keeps_its_facts_unless_it_surely_runs():
    either = check(parse(BRANCHES % (", bool c", "")))
    assert (either.diagnostics, either.requires) == ([], [])
    assert check(parse(BRANCHES % ("", "<bool c = {0}>"))).requires == ["K == 32"]


@pytest.mark.parametrize(("trips", "requires"), [(0, []), (2, ["K == 64"])])
def test_a_loop_body_keeps_its_facts_unless_it_surely_runs(trips, requires):
    report = check(
        parse(f"""g (float[B,K] x, float[64,2] v) => (y) <int64 n = {{{trips}}}> {{
            y = Loop <body = b (i, c) => (d, p) {{ d = Identity (c)  p = MatMul (x, v) }}> (n, "") }}""")
    )
    assert (report.ok, report.requires) == (True, requires)


def test_a_function_requires_of_each_caller():
    model = parse(
        f"""g (float[2,K] x, float[2,L] z, float[8,2] w) => (a, b) {{ a = local.F (x, w)  b = local.F (z, w) }}
        {FUNCTION} F (p, q) => (r) {{ r = MatMul (p, q) }}""",
        imports=', "local" : 1',
    )
    assert check(model).requires == ["K == 8", "L == 8"]


def test_a_size_that_depends_on_data_equals_itself():
    model = parse("g (float[N] x) => (y) { found = NonZero (x)  t = Transpose (found)  y = MatMul (t, found) }")
    assert check(model).values["y"] == "i64[?, ?]"
    assert check(model, "--fresh-symbols").values["y"] == "i64[_u1, _u1]"


def test_a_name_of_the_model_is_never_given_to_a_fresh_symbol():
    model = parse("g (float[_u1] x) => (y) { y = NonZero (x) }")
    assert check(model).values == {"x": "f32[_u1]", "y": "i64[1, ?]"}
    assert check(model, "--fresh-symbols").values["y"] == "i64[1, _u2]"


def test_a_declared_size_that_inference_cannot_confirm_is_trusted():
    report = check(parse("g (float[N] x) => (int64[1,5] found, y) { found = NonZero (x)  y = Transpose (found) }"))
    assert report.values["y"] == "i64[5, 1]"
    assert trusted(report) == [
        "output 'found' is declared as i64[1, 5], which is taken on trust: inference gives only i64[1, ?]"
    ]


def test_a_new_declared_symbol_is_only_a_name():
    report = check(parse("g (float[N] x) => (int64[1,count] found) { found = NonZero (x) }"))
    assert (report.values["found"], trusted(report)) == ("i64[1, count]", [])
    assert len(trusted(check(parse("g (float[N] x) => (int64[1,N] found) { found = NonZero (x) }")))) == 1


def test_a_default_is_trusted_where_a_type_rests_on_it():
    graph = """g (float[6] x, int64[1] rows = {2}, float[1] bias = {1}) => (y) <int64[1] rest = {-1}> {
        s = Concat <axis = 0> (rows, rest)  r = Reshape (x, s)  y = Add (r, bias) }"""
    model = parse(graph)
    assert trusted(check(model)) == [
        "the default of 'rows', i64[1]{2}, is taken on trust: types rest on it, but a caller may override it"
    ]
    model.ir_version = 3
    assert "on_trust" not in check(model).text


def test_a_plugins_loop_is_inferred_to_a_fixed_point(plugin):
    graph = "g (float[2,3] x) => (y) { y = com.acme.Iterate <body = b (s) => (t) { t = %s }> (x) }"
    for step, expected in [("Relu (s)", "f32[2, 3]"), ("Concat <axis = 0> (s, x)", "f32[?, 3]")]:
        report = check(parse(graph % step, imports=', "com.acme" : 1'), "--ops", plugin)
        assert (report.diagnostics, report.values["y"]) == ([], expected)
    report = check(parse(graph % "MatMul (s, s)", imports=', "com.acme" : 1'), "--ops", plugin)
    assert "subgraph 'body' > node for 't' (MatMul)" in report.text
