"""diff, on edited copies of the sample ops' export."""

import json
import re

from command import SAMPLE, CommandTest, exported, opsig, sample_schema


def operand(name, pattern="f32", kind="required", **more):
    least = int(kind == "required")
    made = {"name": name, "kind": kind, "min_count": least, "doc": "", "pattern": pattern}
    return made | {"origin": "inferred", "count": "", "in_place_of": ""} | more


def attr(name="n", **more):
    return {"name": name, "kind": "int", "required": False, "default": 1, "constraints": [], "doc": ""} | more


def limited(how, value, **more):
    return {"attrs": [attr(constraints=[{"kind": how, "value": value}], **more)]}


def typed(*patterns, result=None, **ranges):
    variables = [
        {"name": name, "pattern": pattern, "whole": "<" in pattern, "promoted_from": [], "doc": ""}
        for name, pattern in ranges.items()
    ]
    inputs = [operand(f"x{i}", pattern) for i, pattern in enumerate(patterns)]
    return {"type_vars": variables, "inputs": inputs, "outputs": [operand("y", result)] if result else []}


def inputs(*kinds):
    return {"inputs": [operand(f"x{i}", kind=kind) for i, kind in enumerate(kinds)]}


def output(**more):
    return {"outputs": [operand("y", **more)]}


def condition(text):
    return {"conditions": [text]}


def touched(traits=(), **inputs):
    """Each keyword is an input, with its effects."""
    fields = [operand(name, effects=effects) for name, effects in inputs.items()]
    return {"inputs": fields, "traits": sorted({*traits}.union(*inputs.values()))}


def successor(name, kind="required", forwards=""):
    return {"name": name, "kind": kind, "min_count": int(kind == "required"), "doc": "", "forwards": forwards}


def branch(*successors):
    return inputs("variadic") | {"traits": ["terminator"], "successors": successors}


def enum(*names):
    return limited("one_of", names, name="format", kind="string", default=names[0])


def rows(text, names="ABC"):
    """The first two variables are those of the inputs, and the third is the result's."""
    a, b, c = names
    return typed(f"{a}[]", f"{b}[]", result=f"{c}[]", **dict.fromkeys(names, "any")) | condition(f"rows({text})")


def pack(pattern):
    return typed(pattern, V="f32[*] | seq<f32>")


# From the first to the second is compatible, and the way back is breaking.
RELAXATIONS = {
    "optional_input": (inputs("required"), inputs("required", "optional")),
    "variadic_input": (inputs("required"), inputs("required", "variadic")),
    "made_optional": (inputs("required", "required"), inputs("required", "optional")),
    "least_count": ({"inputs": [operand("x0", kind="variadic", min_count=2)]}, inputs("variadic")),
    "wider_set": (typed("f32[2]"), typed("f16|f32[2]")),
    "any_shape": (typed("f32[2, 3]"), typed("f32")),
    "any_dimension": (typed("f32[2, 3]"), typed("f32[2, ?]")),
    "any_type": (typed("seq<f32>"), typed("any")),
    "wider_range": (typed("T", result="T", T="f32"), typed("T", result="T", T="f16|f32")),
    "wider_containers": (typed("V", V="f32[*] | seq<f32>"), typed("V", V="f16|f32[*] | seq<f16|f32> | opt<f32>")),
    "made_generic": (typed("f32[4]", result="f32[4]"), typed("T[N]", result="T[N]", T="f16|f32")),
    "untied": (typed("T[N]", "T[N]", T="f16|f32"), typed("T[N]", "U[M]", T="f16|f32", U="f16|f32")),
    "any_element": (typed("f32[2]"), typed("?[2]")),
    "past_an_open_size": (typed("f32[2, N]", result="f32[N]"), typed("f32[?, M]", result="f32[M]")),
    "another_choice": (typed("f16[M]"), typed("seq<f32> | T[N]", T="f16|f32")),
    "whole_types": (typed("T[*S]", result="T[*S]", T="f16|f32"), typed("V", result="V", V="f16|f32[*] | seq<f32>")),
    "any_parameter": (typed('!ptr<f32, "shared">'), typed("!ptr<f32, Space>")),
    "open_result": (output(pattern="f16|f32", origin="partial"), output(pattern="f16|bf16|f32", origin="partial")),
    "now_inferred": (output(origin="supplied"), output()),
    "optional_output": ({}, output(kind="optional")),
    "new_attribute": ({}, {"attrs": [attr()]}),
    "given_a_default": ({"attrs": [attr(required=True, default=None)]}, {"attrs": [attr()]}),
    "lower_bound": (limited("at_least", 1), limited("at_least", 0)),
    "large_bound": (limited("at_most", 2**63 - 2), limited("at_most", 2**63 - 1)),
    "closed_bound": (limited("above", 0, kind="float"), limited("at_least", 0, kind="float")),
    "more_choices": (limited("one_of", [1, 2]), limited("one_of", [1, 2, 3])),
    "choices_to_range": (limited("one_of", [1, 3]), limited("between", [1, 3])),
    "longer": (limited("length", [2, 2]), limited("length", [1, 2])),
    "no_condition": (condition("n > 0"), {}),
    "pure": ({}, {"traits": ["pure"]}),
    "no_effect": ({"traits": ["writes"]}, {}),
    "users_trait": ({}, {"traits": ["acme.slides"]}),
    "no_need": ({"inputs": [operand("x0", needs=["contiguous"])]}, inputs("required")),
    "fewer_written": (touched(a=["writes"], b=["writes"]), touched(a=["writes"], b=[])),
    "only_read": (touched(a=["reads", "writes"]), touched(a=["reads"])),
    "effect_narrowed": (touched(["writes"], a=[], b=[]), touched(a=["writes"], b=[])),
    "more_blocks": (branch(successor("a")), branch(successor("a"), successor("b", "variadic"))),
    "new_enumerator": (enum("nchw"), enum("nchw", "nhwc")),
    "new_flag": (
        limited("one_of", ["no_nan"], kind="list<string>", default=[]),
        limited("one_of", ["no_nan", "no_inf"], kind="list<string>", default=[]),
    ),
    "new_layout": (
        typed("f32[C, W]", result="f32[C, W + 1]"),
        typed('if(format == "nchw", f32[C, W], f32[W, C])', result='f32[C, if("nchw" != format, W, W + 1)]')
        | enum("nchw", "nhwc"),
    ),
    "met_by_defaults": (
        typed("f32[N]"),
        typed("f32[N]")
        | {"attrs": [attr(), attr("r", kind="float", default=0.5)]}
        | condition("n == 1 && r == 0.5 || N > 1"),
    ),
    "wider_branch": (
        typed('if(format == "a", f32[2], i8[])') | enum("a", "b"),
        typed('if(format == "a", f32[?], i8[])') | enum("a", "b"),
    ),
    "no_branches": (typed('if(format == "a", f32[2], f32[3])') | enum("a", "b"), typed("f32[?]") | enum("a", "b")),
    "sized_member": (typed("f32|a.q4(144, 32)[2]"), typed("f32|a.q4(144, 32)|a.q8(272, 32)[2]")),
    "sizes_told": (typed("T", T="f32|a.q4"), typed("T", T="f32|a.q4(144, 32)")),
    "new_row": (rows("A, B, C; f16, f16, f32"), rows("A, B, C; f16, f16, f32; i8, i8, i32")),
    "wider_row": (rows("A, B, C; i8, i8, i32"), rows("A, B, C; i8|a.q4(144, 32), i8, i32")),
    "row_of_anything": (rows("A, B, C; a.q4|i8, i8, i32"), rows("A, B, C; any, i8, i32")),
    "open_result_row": (rows("A, B, C; f16, f16, f16|f32"), rows("A, B, C; f16, f16, f16|f32; f16, f16, f64")),
    "no_rows": (
        typed("A", "B", A="any", B="any") | condition("rows(A, B; i8, i8)"),
        typed("A", "B", A="any", B="any"),
    ),
    "any_float": (typed("!quant<i8, 0.5>"), typed("!quant<i8, Scale>")),
    "any_list": (typed("!strided<[2, 1]>"), typed("!strided<Strides>")),
    "any_item": (typed("!strided<[2, 1]>"), typed("!strided<[?, 1]>")),
    "wider_pack": (typed("!tuple<f32[each K]>"), typed("!tuple<f16|f32[each K]>")),
    "not_removed": ({"removed_in": 3}, {}),
    "removed_later": ({"removed_in": 3}, {"removed_in": 5}),
}
COMPATIBLE_BOTH_WAYS = {
    "doc": ({}, {"doc": "Words."}),
    "deprecated": ({}, {"deprecated_in": 2}),
    "renamed_variables": (
        typed("T[M, N]", result="T[N, M]", T="f16|f32") | condition("M > 1"),
        typed("U[N, M]", result="U[M, N]", U="f16|f32") | condition("N > 1"),
    ),
    "shared_out": (typed("f16|f32[2] | seq<i8>"), typed("seq<i8> | f32[2] | f16[2]")),
    "renamed_beside_its_string": (typed('!t<"N", N>', result="f32[N]"), typed('!t<"N", M>', result="f32[M]")),
    "renamed_in_a_count": (
        typed("f32[N]") | {"outputs": [operand("y", "f32[]", "variadic", count="N + 1")]},
        typed("f32[M]") | {"outputs": [operand("y", "f32[]", "variadic", count="M + 1")]},
    ),
    "enumerator_order": (enum("a", "b", "c"), enum("a", "c", "b")),
    "rearranged_rows": (
        rows("A, B, C; f16|i8, i8, i32; f32, f32, f32"),
        rows("Z, Y, X; f32, f32, f32; i32, i8, i8; i32, i8, f16", "XYZ"),
    ),
    "same_bound": (limited("above", 0), limited("at_least", 1)),
    "attribute_order": ({"attrs": [attr("a"), attr("b")]}, {"attrs": [attr("b"), attr("a")]}),
}
BREAKING_BOTH_WAYS = {
    "required_input": (inputs("required"), inputs("required", "required")),
    "behind_variadic": (inputs("variadic"), inputs("variadic", "optional")),
    "behind_optional": (inputs("optional", "required"), inputs("optional", "optional")),
    "in_front": (inputs("required"), {"inputs": [operand("w", kind="optional"), operand("x0")]}),
    "input_order": ({"inputs": [operand("a"), operand("b")]}, {"inputs": [operand("b"), operand("a")]}),
    "renamed_input": ({"inputs": [operand("a")]}, {"inputs": [operand("b")]}),
    "other_element": (typed("f32"), typed("T", T="i32|i64")),
    "other_result": (typed("f32[M, N]", result="f32[M]"), typed("f32[M, N]", result="f32[N]")),
    "swapped_meaning": (typed("f32[M, N]", result="f32[M]"), typed("f32[N, M]", result="f32[M]")),
    "swapped_count": (
        typed("f32[M, N]") | output(kind="variadic", count="M"),
        typed("f32[N, M]") | output(kind="variadic", count="M"),
    ),
    "lost_broadcast": (typed("f32[...]", "f32[...]", result="f32[...]"), typed("f32[...]", "f32", result="f32[...]")),
    "too_few_whole_types": (typed("T[*S]", T="f16|f32"), typed("V", V="f32[*] | seq<f32>")),
    "lost_source": (
        typed("f32[N]") | output(pattern="f32[N, M]", origin="partial"),
        typed("f32") | output(pattern="f32[N, M]", origin="partial"),
    ),
    "other_string": (typed('!t<"a">'), typed('!t<"b">')),
    "unknown_syntax": (typed("f32[N ^ 2]"), typed("f32[N ^ 3]")),
    "fixed_result": (output(pattern="f32", origin="fixed"), output(pattern="f16|f32", origin="partial")),
    "result_count": (output(kind="variadic", count="n"), output(kind="variadic", count="n + 1")),
    "in_place": (output(), output(in_place_of="x")),
    "required_attribute": ({}, {"attrs": [attr(required=True, default=None)]}),
    "default": ({"attrs": [attr()]}, {"attrs": [attr(default=2)]}),
    "attribute_kind": ({"attrs": [attr()]}, {"attrs": [attr(kind="float")]}),
    "terminator": ({}, {"traits": ["terminator"]}),
    "view": (output(), output(view_of="x")),
    "other_written": (touched(a=["writes"], b=[]), touched(a=[], b=["writes"])),
    "successor": (branch(successor("a")), branch(successor("a"), successor("b"))),
    "successor_order": (branch(successor("a"), successor("b")), branch(successor("b"), successor("a"))),
    "forwards": (branch(successor("a")), branch(successor("a", forwards="x0"))),
    "forwards_an_old_input": (branch(), branch(successor("a", "variadic", "x0"))),
    "renamed_enumerator": (enum("a", "b"), enum("a", "c")),
    "other_default_layout": (
        typed("f32[2, ?]"),
        typed('if(format == "nchw", f32[2, ?], f32[?, 2])') | enum("nhwc", "nchw"),
    ),
    "unmet_by_defaults": (typed("f32[N]"), typed("f32[N]") | {"attrs": [attr()]} | condition("n == 0 || N > 1")),
    "swapped_branches": (
        typed('if(format == "a", f32[2], i8[])') | enum("a", "b"),
        typed('if(format == "b", f32[2], i8[])') | enum("a", "b"),
    ),
    "other_block": (typed("T", T="f32|a.q4(144, 32)"), typed("T", T="f32|a.q4(144, 64)")),
    "other_bits": (typed("a.q4(144, 32)[2]"), typed("a.q4(160, 32)[2]")),
    "other_row": (rows("A, B, C; f16, f16, f32"), rows("A, B, C; f16, f16, f16")),
    "row_that_opens_a_result": (rows("A, B, C; f16, f16, f32"), rows("A, B, C; f16, f16, f32; f16, f16, f16")),
    "rows_that_gave_a_result": (rows("A, B, C; f16, f16, f32"), rows("") | {"conditions": []}),
    "other_float": (typed("!quant<0.5>"), typed("!quant<0.25>")),
    "float_or_integer": (typed("!quant<2.0>"), typed("!quant<2>")),
    "other_list": (typed("!strided<[2, 1]>"), typed("!strided<[2, 1, 1]>")),
    "one_for_a_pack": (pack("!tuple<each V>"), pack("!tuple<?>")),
    "region": ({}, {"regions": [operand("body")]}),
}


def op(name, **members):
    blank = next(op for op in sample_schema()["ops"] if op["name"] == "t.nothing")
    return blank | {"name": name} | members


class Diff(CommandTest):
    def changes(self, old_ops, new_ops):
        """The lines that it prints, once the exit status is seen to agree with them."""
        sides = {"old.json": old_ops, "new.json": new_ops}
        done = opsig("diff", *[self.file(name, json.dumps(sample_schema() | {"ops": sides[name]})) for name in sides])
        lines = done.stdout.splitlines()[:-1]
        self.assertEqual(done.returncode, any(line.startswith("breaking: ") for line in lines), done.stderr)
        return lines

    def assert_classes(self, cases, there, back):
        first, second = ([op(name, **pair[side]) for name, pair in cases.items()] for side in (0, 1))
        for lines, expected in [(self.changes(first, second), there), (self.changes(second, first), back)]:
            found = {line.split(": ")[1]: "compatible" for line in lines}
            found |= {line.split(": ")[1]: "breaking" for line in lines if line.startswith("breaking")}
            self.assertEqual(found, dict.fromkeys(cases, expected), "\n".join(lines))

    def test_relaxations(self):
        self.assert_classes(RELAXATIONS, "compatible", "breaking")

    def test_changes_that_no_call_notices(self):
        self.assert_classes(COMPATIBLE_BOTH_WAYS, "compatible", "compatible")

    def test_changes_of_meaning(self):
        self.assert_classes(BREAKING_BOTH_WAYS, "breaking", "breaking")

    def test_a_changed_set_is_told_by_its_difference(self):
        lines = self.changes([op("a", **typed("f16|f32|i8[N]"))], [op("a", **typed("f16|bf16|f32|f64[N]"))])
        self.assertEqual(lines, ["breaking: a: input 'x0': its type gains bf16|f64 and loses i8"])

    def test_changed_rows_say_what_breaks(self):
        first, second = ([op("a", **side)] for side in BREAKING_BOTH_WAYS["row_that_opens_a_result"])
        self.assertRegex(self.changes(first, second)[0], "combinations changed .* element type of a result open$")
        self.assertRegex(self.changes(second, first)[0], "some are no longer allowed$")

    def test_the_patterns_of_a_compilers_own_ops_are_understood(self):
        """As mere text, a renamed variable would be breaking."""
        ops = [op for op in sample_schema()["ops"] if op["name"].startswith("t.mine.")]
        lines = self.changes(ops, json.loads(re.sub(r"\b[CKNP]\b", r"\g<0>2", json.dumps(ops))))
        self.assertEqual({line.split(": ")[0] for line in lines}, {"compatible"}, lines)
        self.assertEqual(len({line.split(": ")[1] for line in lines}), 4)

    def test_a_type_whose_variables_change_their_meaning_says_how(self):
        first, second = BREAKING_BOTH_WAYS["swapped_meaning"]
        changed = "breaking: a: output 'y': its type f32[M] has another meaning: M stands for N"
        self.assertIn(changed, self.changes([op("a", **first)], [op("a", **second)]))

    def test_a_variable_over_whole_types_ties_shapes(self):
        def verdicts(*patterns):
            generic = typed(*["V"] * len(patterns), V="f32[*] | seq<f32>")
            return {line.split(":")[0] for line in self.changes([op("a", **typed(*patterns))], [op("a", **generic)])}

        self.assertEqual(verdicts("f32"), {"compatible"})
        self.assertEqual(verdicts("f32[2]", "f32[2]"), {"compatible"})
        self.assertIn("breaking", verdicts("f32", "f32"))

    def test_a_range_of_tensors_is_not_mistaken_for_one_of_elements(self):
        def ranging(pattern):
            made = typed("like W", W=pattern)
            made["type_vars"][0]["whole"] = True
            return [op("a", **made)]

        widened = self.changes(ranging("f16|f32"), ranging("f16|f32|f64"))
        self.assertEqual(widened, ["compatible: a: type variable 'W': its range gains f64"])

    def test_syntax_of_a_later_release_is_compared_as_text(self):
        later = typed("f32[N ^ 2]")
        self.assertEqual(self.changes([op("a", **later)], [op("a", **later)]), [])

    def test_ops_come_and_go(self):
        self.assertEqual(self.changes([op("a")], [op("b")]), ["breaking: a: removed", "compatible: b: added"])
        renamed = self.changes([op("a")], [op("b", aliases=["a"])])
        self.assertEqual(renamed, ["compatible: a: renamed to b, and the old name is an alias"])

    def test_versions(self):
        first, fourth = op("a"), op("a", since=4, **inputs("required"))
        self.assertEqual(self.changes([first], [first, fourth]), ["compatible: a@4: added as a new version"])
        self.assertIn("breaking: a: removed", self.changes([first, fourth], [fourth]))
        self.assertIn("breaking: a@4: input 'x0': removed", self.changes([first, fourth], [first]))
        inserted = self.changes([first, fourth], [first, fourth | {"since": 2}, fourth])
        self.assertIn("breaking: a@2: it takes calls from version 1: input 'x0'", inserted[-1])

    def test_aliases(self):
        plain, aliased = [op("a"), op("b")], [op("a", aliases=["c"]), op("b")]
        self.assertEqual(self.changes(plain, aliased), ["compatible: c: added as an alias of a"])
        self.assertEqual(self.changes(aliased, plain), ["breaking: c: this alias of a was removed"])
        moved = [op("a"), op("b", aliases=["c"])]
        self.assertEqual(self.changes(aliased, moved), ["breaking: c: this alias of a now means b"])

    def test_a_plugin_equals_its_export_however_that_was_saved(self):
        self.assertEqual(self.output("diff", "-", SAMPLE, input=exported("json")), "no changes\n")
        rewritten = exported("json").replace("1.0\n", "1\n").replace("\\t12\\t", "\\t99\\t").replace("\n", "\r\n")
        rewritten = rewritten.replace('"since": 4', '"since": 4.0')
        for encoding in ["utf-8-sig", "utf-16"]:
            self.assertEqual(
                self.output("diff", SAMPLE, self.file("saved", rewritten.encode(encoding))), "no changes\n"
            )

    def test_files_that_are_no_export(self):
        whole = exported("json")
        for content, reason in [
            ("", "the file is empty"),
            (whole[:1000], "the JSON is truncated"),
            ("ops: []", "it is neither a plugin nor valid JSON"),
            ("[" * 100_000 + "]" * 100_000, "it is JSON, but not from opsig export"),
            (whole.replace('"version": 1', '"version": 2'), "its format has version 2, and this opsig reads version 1"),
            (whole.replace('"since": 1', '"since": "1"', 1), "export.ops[0].since is not a count or a version"),
            (whole.replace('"inputs"', '"ins"', 1), 'export.ops[0] has no "inputs"'),
            (whole.replace('"needs": []', '"needs": 0', 1), "export.ops[0].inputs[0].needs is not an array"),
            (whole.replace('"since": 4', '"since": 1'), "it lists t.old.trunc@1 twice"),
        ]:
            self.assert_fails(2, f"bad.json: {reason}", "diff", self.file("bad.json", content), SAMPLE)
        self.assert_fails(2, "No such file", "diff", SAMPLE, str(self.folder / "missing.json"))
