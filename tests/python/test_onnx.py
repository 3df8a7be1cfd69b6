"""Whole-model inference, through the shared library."""

import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import opsig

CORPUS = Path(__file__).parents[1] / "dialects/models/corpus"
MODEL = CORPUS / "convolution.onnx"


class CheckOnnx(unittest.TestCase):
    def test_a_path_and_bytes_give_the_same_report(self):
        report = opsig.check_onnx(MODEL)
        self.assertTrue(report)
        self.assertEqual(report.values["y"], "f32[N, 64]")
        content = MODEL.read_bytes()
        message = mock.Mock(SerializeToString=lambda: content)
        for model in (str(MODEL), content, memoryview(content), message):
            self.assertEqual(opsig.check_onnx(model), report)

    def test_requirements_name_their_node_unless_they_were_stated(self):
        model = CORPUS / "requirement.onnx"
        self.assertEqual(opsig.check_onnx(model).requires, [("K == 4", "node 'product'")])
        self.assertEqual(opsig.check_onnx(model, assume="K == 4").requires, [])

    def test_a_size_reaches_every_value(self):
        self.assertEqual(opsig.check_onnx(MODEL, sizes={"N": 3}).values["y"], "f32[3, 64]")

    def test_fresh_symbols_are_named_on_request(self):
        self.assertEqual(opsig.check_onnx(CORPUS / "loop.onnx").values["y"], "f32[?, 3]")
        self.assertRegex(opsig.check_onnx(CORPUS / "loop.onnx", fresh_symbols=True).values["y"], r"f32\[_u\d+, 3\]")

    def test_a_deviation_is_an_error_only_if_strict(self):
        report = opsig.check_onnx(CORPUS / "loop.onnx")
        self.assertTrue(report and report.warnings)
        self.assertFalse(opsig.check_onnx(CORPUS / "loop.onnx", strict=True))

    def test_what_is_wrong_with_the_model_is_in_the_report(self):
        self.assertEqual(opsig.check_onnx(CORPUS / "mismatch.onnx").errors[0].where, "node 'product' (MatMul)")
        self.assertEqual(opsig.check_onnx(b"").errors[0].message, "the file is empty")
        self.assertIn("absent.onnx", opsig.check_onnx("absent.onnx").errors[0].message)
        misspelt = opsig.check_onnx(MODEL, sizes={"n": 1})
        self.assertEqual(misspelt.errors[0].message, "sizes names the symbol n, but the inputs have N")

    def test_a_wrong_argument_raises(self):
        for error, message, arguments in [
            (ValueError, "assume 'N %'", {"assume": ["N %"]}),
            (ValueError, "but sizes says N == 1", {"assume": ["N > 1"], "sizes": {"N": 1}}),
            (ValueError, "must be from 0", {"sizes": {"N": -1}}),
            (ValueError, "NUL", {"assume": ["N > 1\0"]}),
            (TypeError, "float", {"sizes": {"N": 1.5}}),
            (opsig.LoadError, "absent.so", {"ops": ["absent.so"]}),
        ]:
            with self.subTest(message), self.assertRaisesRegex(error, message):
                opsig.check_onnx(MODEL, **arguments)
        with self.assertRaisesRegex(TypeError, "found int"):
            opsig.check_onnx(3)

    def test_a_loaded_plugin_can_be_passed(self):
        self.assertTrue(opsig.check_onnx(MODEL, ops=opsig.load(os.environ["OPSIG_TEST_PLUGIN"])))

    def test_a_missing_library_says_how_to_get_it(self):
        with (
            mock.patch.dict(os.environ, OPSIG_NATIVE_LIBRARY="/absent/libopsig_native.so"),
            self.assertRaisesRegex(opsig.LoadError, "meson install.*OPSIG_NATIVE_LIBRARY"),
        ):
            opsig.check_onnx(MODEL)

    def test_the_types_can_be_saved(self):
        typed = Path(self.enterContext(tempfile.TemporaryDirectory()), "typed.onnx")
        self.assertEqual(opsig.check_onnx(MODEL, save=typed), opsig.check_onnx(typed))
        self.assertGreater(typed.stat().st_size, MODEL.stat().st_size)


class RewriteOnnx(unittest.TestCase):
    def test_the_report_has_the_model_unless_it_is_written(self):
        report = opsig.rewrite_onnx(MODEL.read_bytes(), sizes={"N": 2})
        self.assertEqual((report.nodes_before, report.nodes_after), (4, 2))
        self.assertIn("simplify.known", report.fired)
        self.assertEqual(opsig.check_onnx(report.model).values["y"], "f32[2, 64]")
        output = Path(self.enterContext(tempfile.TemporaryDirectory()), "out.onnx")
        self.assertIsNone(opsig.rewrite_onnx(MODEL, output, sizes={"N": 2}).model)
        self.assertEqual(output.read_bytes(), report.model)

    def test_with_no_rule_the_bytes_stay(self):
        self.assertEqual(opsig.rewrite_onnx(MODEL, skip=["simplify", "fuse"]).model, MODEL.read_bytes())

    def test_an_upgrade_and_an_explanation(self):
        report = opsig.rewrite_onnx(MODEL, opset=23, explain="fuse.Conv")
        self.assertIn("upgrade.unchanged", report.fired)
        self.assertRegex(report.explanations[0], "^node for 'c': fuse.Conv.pad: ")

    def test_a_faulty_model_gives_errors_and_no_result(self):
        report = opsig.rewrite_onnx(CORPUS / "mismatch.onnx")
        self.assertFalse(report)
        self.assertIsNone(report.model)

    def test_a_wrong_argument_raises(self):
        with self.assertRaisesRegex(ValueError, "there is no rule"):
            opsig.rewrite_onnx(MODEL, only="fuze")
        with self.assertRaisesRegex(OSError, "cannot write"):
            opsig.rewrite_onnx(MODEL, "/absent/out.onnx")
