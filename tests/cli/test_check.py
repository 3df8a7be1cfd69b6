"""check and fmt."""

import json

from command import SAMPLE, CommandTest, opsig

GOOD = """\
use t.nn

# Zwölf Spalten.
func dense(x: f32[N, 64], w: f32[64, 12]) -> (f32[N, 12]) {
  y = matmul(x, w)
  z = onnx.Relu(y)
  return z
}
"""
BAD = "func f(x: f32[2, 3]) {\n  y = t.nn.matmul(x, x)\n}\n"
GOOD_VALUES = {"x": "f32[N, 64]", "w": "f32[64, 12]", "y": "f32[N, 12]", "z": "f32[N, 12]"}


class Check(CommandTest):
    def verdicts(self, *files, **options):
        lines = self.output("check", "--json", "--ops", SAMPLE, *files, **options).splitlines()
        return [json.loads(line) for line in lines]

    def test_a_valid_program(self):
        lines = self.output("check", "--ops", SAMPLE, "-", input=GOOD).splitlines()
        self.assertEqual(lines, [*(f"{name}: {type}" for name, type in GOOD_VALUES.items()), "<stdin>: ok, 2 calls"])
        self.assertEqual(
            self.verdicts("-", input=GOOD), [{"ok": True, "values": GOOD_VALUES, "requires": [], "diagnostics": []}]
        )

    def test_an_error_has_its_place_and_line(self):
        done = opsig("check", "--quiet", "--ops", SAMPLE, "-", input=BAD)
        self.assertEqual((done.returncode, done.stdout), (1, "<stdin>: 1 error\n"))
        self.assertRegex(done.stderr, r"^<stdin>:2:\d+: error: t.nn.matmul: input 'b': .*\[dimension_mismatch]\n")
        self.assertRegex(done.stderr, r"\n  y = t.nn.matmul\(x, x\)\n +\^\n$")

    def test_each_file_gets_a_verdict_and_the_worst_status_wins(self):
        files = [self.file("bad.ops", BAD), str(self.folder / "missing.ops"), self.file("good.ops", GOOD)]
        bad, missing, good = self.verdicts(*files, status=2)
        self.assertEqual([bad["ok"], missing["ok"], good["ok"]], [False, False, True])
        self.assertEqual(sorted(bad["diagnostics"][0]), ["code", "message", "where"])
        self.assertTrue(bad["diagnostics"][0]["where"].startswith(files[0] + ":2:"))
        self.assertIn("No such file", missing["diagnostics"][0]["message"])
        self.assertEqual(len(self.verdicts(files[0], files[2], status=1)), 2)
        self.assert_fails(2, "Is a directory", "check", str(self.folder))

    def test_only_repeated_names_are_qualified(self):
        source = 'func f(x: f32[2]) {\n s = onnx.Shape(x)\n}\nfunc g(x: i32[], %"f.x": i8[]) {\n}\n'
        [verdict] = self.verdicts("-", input=source)
        self.assertEqual(verdict["values"], {"f.x#2": "f32[2]", "s": "i64[1]", "g.x": "i32[]", "f.x": "i8[]"})

    def test_a_call_that_breaks_its_function_gets_no_type(self):
        source = "func twice(x: f32[N]) -> (f32[2*N]) { return x }\nextern q: f32[4]\nb = twice(q)"
        [verdict] = self.verdicts("-", input=source, status=1)
        self.assertEqual(verdict["values"]["b"], "?")
        self.assertEqual(verdict["diagnostics"][0]["where"], "<stdin>:3:5")
        self.assertIn("line 1, column 39", verdict["diagnostics"][0]["message"])

    def test_however_it_was_saved(self):
        for encoding in ["utf-8-sig", "utf-16"]:
            path = self.file("saved.ops", GOOD.replace("\n", "\r\n").encode(encoding))
            self.assertEqual(self.verdicts(path)[0]["values"], GOOD_VALUES)
            self.assertEqual(self.output("fmt", "--ops", SAMPLE, path), GOOD)
        self.assert_fails(2, "damaged at byte", "check", self.file("cut.ops", GOOD.encode("utf-16")[:-1]))

    def test_a_forgotten_ops_option_is_named(self):
        self.assert_fails(1, "name their plugin with --ops", "check", "--quiet", "-", input=BAD)
        self.assert_fails(2, "name a plugin with --ops", "check", SAMPLE)
        self.assertNotIn("--ops", opsig("check", "--ops", SAMPLE, "-", input="elsewhere.thing()").stderr)

    def test_unknown_ops_are_accepted_on_request(self):
        source = 'func f(x: f32[2]) {\n  y: f32[2] = raw "acme.op"(x)\n}\n'
        self.assert_fails(1, "unknown_op", "check", "-q", "-", input=source)
        self.assertIn(": ok", self.output("check", "--allow-unknown-ops", "-", input=source))

    def test_a_model_is_known_by_its_name_or_its_first_byte(self):
        for path in [self.file("cut.ONNX", b"\xff"), self.file("cut", b"\x08")]:
            [verdict] = self.verdicts(path, status=1)
            self.assertEqual(verdict["diagnostics"][0]["code"], "bad_file")


class Format(CommandTest):
    def test_spacing_is_made_canonical(self):
        untidy = GOOD.replace(", ", " ,").replace("  ", "\t")
        self.assertEqual(self.output("fmt", "--ops", SAMPLE, "-", input=untidy), GOOD)

    def test_nothing_is_printed_that_would_lose_text(self):
        self.assert_fails(1, "[syntax]", "fmt", "--ops", SAMPLE, "-", input=GOOD.replace("(x, w)", "(x, w"))
