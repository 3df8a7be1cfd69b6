"""list, show and lint."""

from command import SAMPLE, CommandTest


class Browse(CommandTest):
    def test_list_is_a_tree(self):
        lines = self.output("list", "--ops", SAMPLE).splitlines()
        self.assertEqual(
            lines[:8],
            [
                "legacy.*",
                "  legacy.gone  = t.old.gone  removed in 3",
                "  legacy.trunc  = t.old.trunc  @1, 4  deprecated in 5",
                "t.*",
                "  t.add_",
                "  t.if",
                "  t.if.*",
                "    t.if.yield",
            ],
        )

    def test_a_prefix_goes_by_whole_segments(self):
        self.assertEqual(self.output("list", "--ops", SAMPLE, "t.nn"), "t.nn.*\n  t.nn.matmul\n  t.nn.pool\n")
        self.assert_fails(1, "'t.n'", "list", "--ops", SAMPLE, "t.n")

    def test_the_built_in_ops_stand_behind_plugins(self):
        self.assertIn("onnx.Conv", self.output("list"))
        self.assertNotIn("onnx", self.output("list", "--ops", SAMPLE))
        self.assertIn("onnx.Conv", self.output("list", "--ops", SAMPLE, "onnx"))
        self.assertIn("onnx.Relu@", self.output("show", "--ops", SAMPLE, "onnx.Relu"))

    def test_show(self):
        shown = self.output("show", "--ops", SAMPLE, "t.nn.matmul")
        start = "t.nn.matmul<T: f16|f32>(a: T[..., M, K], b: T[..., K, N]) -> (y: T[..., M, N])\n\nMatrix product.\n"
        self.assertTrue(shown.startswith(start), shown)
        self.assertIn("\nInputs\n  a: T[..., M, K]\n      The left side.\n", shown)
        self.assertIn("\nTraits\n  pure\n", shown)

    def test_show_takes_spellings_and_versions(self):
        newest = self.output("show", "--ops", SAMPLE, "legacy.trunc")
        self.assertRegex(newest, r"(?s)^t.old.trunc@4\(.*Deprecated in version 5. Use t.round.*legacy.trunc.*1, 4")
        self.assertRegex(self.output("show", "--ops", SAMPLE, "legacy.trunc@3"), r"^t.old.trunc\(")
        self.assertIn("Removed in version 3.", self.output("show", "--ops", SAMPLE, "t.old.gone"))
        self.assert_fails(1, "did you mean 't.nn.matmul'", "show", "--ops", SAMPLE, "t.nn.matmal")
        self.assert_fails(1, "unknown op ''", "show", "--ops", SAMPLE, "")

    def test_list_filters_by_traits(self):
        def listed(*arguments):
            return self.output("list", "--ops", SAMPLE, *arguments).split()

        self.assertEqual(listed("--trait", "acme.slides"), ["t.*", "t.mine.*", "t.mine.channels"])
        self.assertEqual(listed("--trait", "terminator", "t.mine"), ["t.mine.*", "t.mine.jump", "t.mine.leave"])
        self.assertEqual(listed("--trait", "pure", "--trait", "acme.slides"), listed("--trait", "acme.slides"))
        self.assertEqual(listed("--trait", "acme.slides", "t.nn"), [])
        unknown = "unknown trait 'acme.slide'; the traits are acme.slides, commutative, pure,"
        for command in ["list", "export"]:
            self.assert_fails(1, unknown, command, "--ops", SAMPLE, "--trait", "acme.slide")

    def test_show_has_a_compilers_own_vocabulary(self):
        for name, part in [
            ("channels", "\nTraits\n  pure\n  acme.slides\n"),
            ("channels", "\nBody\n  t.mine.copy(x)\n"),
            ("dot", "\n  rows(A, B, C; f16, f16, f32; i8|acme.q4(144, 32), i8, i32)\n"),
            ("copy", "\n  to...: f32[N] needs contiguous needs acme.aligned reads writes\n"),
            ("copy", " view of from\n\nTraits\n  reads\n  writes\n"),
            ("jump", "\nSuccessors\n  otherwise\n      The default.\n  cases"),
            ("leave", "\nTraits\n  terminator\n"),
        ]:
            self.assertIn(part, self.output("show", "--ops", SAMPLE, f"t.mine.{name}"))

    def test_lint(self):
        listed = self.output("lint", "--ops", SAMPLE, status=1).splitlines()
        mistake = "ops/sample.h:12: t.int: attribute 'flag': 'DT_B16' is no element type; did you mean 'DT_BF16'?"
        self.assertEqual(listed, [mistake, "1 mistake in 21 ops"])
