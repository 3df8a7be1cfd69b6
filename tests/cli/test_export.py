"""The three formats of export."""

import ast
import json
import re

from command import SAMPLE, CommandTest, exported, sample_schema

DOC = '<b>&amp;</b> *not* [a](link) `code`\n# no heading\r\n1. no list\n""" \\ \x1b[31m é'


def named(items, name):
    return next(item for item in items if item["name"] == name)


class Json(CommandTest):
    def test_it_is_versioned_and_holds_only_the_plugin(self):
        schema = sample_schema()
        self.assertEqual((schema["format"], schema["version"], len(schema["ops"])), ("opsig-ops", 1, 21))
        self.assertEqual(named(schema["ops"], "t.old.trunc")["aliases"], ["legacy.trunc"])

    def test_a_body_is_its_text(self):
        self.assertEqual(named(sample_schema()["ops"], "t.mine.channels")["body"], "t.mine.copy(x)")
        self.assertEqual(named(sample_schema()["ops"], "t.reference")["body"], "")

    def test_fields_keep_their_order(self):
        op = named(sample_schema()["ops"], "t.reference")
        self.assertEqual([field["kind"] for field in op["inputs"]], ["required", "optional", "variadic"])
        self.assertEqual([field["kind"] for field in op["outputs"]], ["required", "variadic", "optional"])
        attrs = [(field["name"], field["type"], field["required"], field["default"]) for field in op["attrs"]]
        self.assertEqual(attrs, [("z_attr", "VT_INT", False, 0), ("a_attr", "VT_FLOAT", True, None)])

    def test_text_and_values_are_exact(self):
        op = named(sample_schema()["ops"], "t.int")
        self.assertEqual(op["doc"], DOC)
        plain = [True, -(2**63), 0.1, {"text": "inf"}, 'a`"|\n', "bf16", {"text": r'b"\x00\xff"'}]
        self.assertEqual([field["default"] for field in op["attrs"][:7]], plain)
        self.assertEqual(named(op["attrs"], "grid")["default"], [[1, 2], [3]])

    def test_it_has_a_compilers_own_vocabulary(self):
        channels, copy, jump = (
            named(sample_schema()["ops"], f"t.mine.{name}") for name in ["channels", "copy", "jump"]
        )
        self.assertEqual((channels["traits"], jump["traits"]), (["pure", "acme.slides"], ["terminator"]))
        enum = channels["attrs"][0]
        self.assertEqual((enum["kind"], enum["default"]), ("string", "nchw"))
        self.assertEqual(enum["constraints"], [{"kind": "one_of", "value": ["nchw", "nhwc"]}])
        self.assertEqual([field["effects"] for field in copy["inputs"]], [["reads"], ["reads", "writes"]])
        self.assertEqual([field["needs"] for field in copy["inputs"]], [[], ["contiguous", "acme.aligned"]])
        self.assertEqual(copy["outputs"][0]["view_of"], "from")
        cases = {"name": "cases", "kind": "variadic", "min_count": 1, "doc": "", "forwards": "args"}
        self.assertEqual(jump["successors"][1], cases)

    def test_a_trait_selects_in_every_format(self):
        for form in ["json", "markdown", "pyi"]:
            selected = self.output("export", "--ops", SAMPLE, "--format", form, "--trait", "terminator")
            self.assertEqual(set(re.findall(r"\bt\.[\w.]+(?=\()", selected)), {"t.mine.jump", "t.mine.leave"})

    def test_a_prefix_selects_by_any_spelling(self):
        ops = json.loads(self.output("export", "--ops", SAMPLE, "legacy"))["ops"]
        self.assertEqual([op["name"] for op in ops], ["t.old.gone", "t.old.trunc", "t.old.trunc"])
        self.assert_fails(1, "'onnx'", "export", "--ops", SAMPLE, "onnx")


class Markdown(CommandTest):
    def test_each_version_has_a_section(self):
        headings = [line for line in exported("markdown").splitlines() if line.startswith("#")]
        self.assertEqual(headings[-4:], ["## `t.old`", "### `t.old.gone`", "### `t.old.trunc`", "### `t.old.trunc@4`"])
        self.assertIn("- `a: T[..., M, K]`: The left side.\n", exported("markdown"))
        self.assertIn("**Successors**\n\n- `otherwise`: The default.\n", exported("markdown"))

    def test_text_stays_text(self):
        lines = [
            r"&lt;b&gt;&amp;amp;&lt;/b&gt; \*not\* \[a\](link) \`code\`",
            r"\# no heading",
            r"1\. no list",
            r'""" \\ \\x1b\[31m é',
        ]
        self.assertIn("\n".join(lines), exported("markdown"))
        self.assertIn(r'- `` word: string = "a`\"|\n" ``', exported("markdown"))


class Stubs(CommandTest):
    def member(self, path):
        node = ast.parse(exported("pyi"))
        for name in path.split("."):
            node = next(child for child in node.body if getattr(child, "name", None) == name)
        return node

    def test_names_follow_the_rules_of_init_api(self):
        arguments = self.member("t.if_.yield_").args
        self.assertEqual([argument.arg for argument in arguments.args], ["axis"])
        self.assertEqual(
            [argument.arg for argument in arguments.kwonlyargs], ["axis_", "result_types_", "result_types"]
        )
        self.assertEqual([argument.arg for argument in self.member("t.if__").args.args], ["in_"])
        self.assertEqual([function.name for function in self.member("legacy").body], ["trunc"])

    def test_parameters_are_typed(self):
        self.assertIn(
            "x: _opsig.Operand, bias: _opsig.Operand | None=None, rest: _abc.Sequence[_opsig.Operand]=(), *, "
            "z_attr: _builtins.int=0, a_attr: float, result_types",
            ast.unparse(self.member("t.reference").args),
        )

    def test_text_stays_text(self):
        function = self.member("t.int")
        self.assertEqual(len(function.body), 1)
        self.assertTrue(ast.get_docstring(function).startswith(DOC.replace("\r", "") + "\n\nt.int("))

    def test_a_prefix_becomes_the_module(self):
        module = ast.parse(self.output("export", "--ops", SAMPLE, "--format", "pyi", "t.nn"))
        self.assertEqual([node.name for node in module.body if isinstance(node, ast.FunctionDef)], ["matmul", "pool"])
