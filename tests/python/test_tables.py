"""Tables: ops that Python declares, aliases, and namespaces that are found on demand."""

import gc
import os
import pickle
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path
from types import ModuleType
from typing import Annotated
from unittest import mock

from plugin import PATH, TestCase, registry

import opsig

UNARY = opsig.op("my.unary").type_var("T", "f16|f32").input("x", "T[*S]").output("y", "T[*S]").traits("pure")


def declared(definition):
    table = opsig.Table(path=())
    table.add(definition)
    return table[definition.name]


class Declaring(TestCase):
    def test_the_clauses_give_the_signature_that_they_give_in_cpp(self):
        conv = (
            opsig.op("nn.conv1d")
            .input("x", "f32[N, C, L]")
            .input("w", "f32[O, C, K]")
            .optional_input("bias", "f32[O]")
            .attr("stride", 1, at_least=1, doc="The step of the window.")
            .attr("pad", 0)
            .output("y", "f32[N, O, (L + 2*pad - K) / stride + 1]")
        )
        switch = (
            opsig.op("own.switch")
            .variadic_input("args", "any")
            .successor("else", doc="The default.")
            .variadic_successor("cases", "args")
        )
        for definition in [conv, switch]:
            self.assertEqual(declared(definition).signature, registry[definition.name].signature)
        with self.fails("attribute_value", "at least 1"):
            declared(conv)("f32[1, 3, 9]", "f32[2, 3, 3]", stride=0)

    def test_other_clauses(self):
        op = declared(
            opsig.op("my.mix")
            .combinations(["A", "B"], [["f16", "f32"], ["i8", "i32"]])
            .promote("R", ["A", "B"])
            .input("a", "A[N]", needs="contiguous", reads=True)
            .variadic_input("b", "B[N]", min_count=1)
            .required_attr("parts", "int", between=(1, 4))
            .optional_attr("to", "dtype", one_of=["f32", "f64"])
            .attr("pads", [0, 0], length=2)
            .optional_region("body")
            .where("N % parts == 0")
            .variadic_output("y", "R[N / parts]", times="parts")
            .traits("my.own")
            .doc("Mixes.")
            .since(2)
            .deprecated_in(3, "use blend")
        )
        self.assertEqual(op("f16[4]", ["f32[4]"], parts=2, to="f64").types, ("f32[2]", "f32[2]"))
        self.assertEqual((op.since, op.signature.traits, op.signature.advice), (2, ("reads", "my.own"), "use blend"))
        for b, attrs in [("i32[4]", {}), ("f32[4]", {"parts": 3}), ("f32[4]", {"to": "i8"}), ("f32[4]", {"pads": [1]})]:
            with self.subTest(attrs), self.assertRaises(opsig.Error):
                op("f16[4]", [b], **({"parts": 2} | attrs))

    def test_one_definition_extends_another(self):
        wider = opsig.op("my.wider").extends(UNARY).type_var("T", "floats").with_(opsig.OpDef.attr, "by", 1.5)
        self.assertEqual(declared(wider)("f64[2]").attrs, {"by": 1.5})
        self.assertEqual(declared(opsig.op("my.sink").extends(UNARY).without("output", "y"))("f32[]").types, ())

    def test_mistakes_have_their_line_and_nothing_is_added(self):
        table = opsig.Table(path=())
        with self.fails("bad_declaration", "test_tables.py:", "my.bad", "my.worse"):
            table.add(UNARY, opsig.op("my.bad").output("y", "f32[Q]"), opsig.op("my.worse").input("x", "f32["))
        self.assertNotIn("my.unary", table)
        with self.fails("collision"):
            table.add(opsig.op("onnx.Relu").since(14))
        with self.assertRaisesRegex(TypeError, "no option 'atleast'"):
            UNARY.attr("n", 1, atleast=1)
        with self.assertRaisesRegex(ValueError, "'integer' is no kind"):
            UNARY.required_attr("n", "integer")

    def test_rules_are_python_functions(self):
        def verify(inputs, attrs):
            if inputs["extra"] is not None:
                raise ValueError("it takes no extra yet")

        def infer(inputs, attrs):
            return f"f32[{len(inputs['parts']) * 12 // attrs['by']}]"

        base = opsig.op("my.count").variadic_input("parts", "f32").optional_input("extra", "any").attr("by", 2)
        op = declared(base.output("y", "f32").verify(verify).infer(infer))
        gc.collect()
        self.assertEqual(op(["f32[]", "f32[3]"]).type, "f32[12]")
        with self.fails("rejected", "my.count: it takes no extra yet"):
            op([], "f32[]")
        with self.fails("rejected", "ZeroDivisionError", "test_tables.py:"):
            op([], by=0)
        with self.fails("rejected", "gives 2 types for 1 result"):
            declared(base.output("y", "f32").infer(lambda *_: ["f32[]", "f32[]"]))([])

    def test_they_work_with_init_api_and_the_decorator_beside_a_plugin_s(self):
        table = opsig.Table(path=())
        table.add(UNARY)
        my = table.init_api("my", ModuleType("my"))

        @opsig.function
        def f(x: Annotated[opsig.Value, "f32[N]"]):
            return my.unary(registry["nn.act.relu"](x))

        self.assertIn("return my.unary(nn.act.relu(x))", str(f))
        self.assertEqual(repr(my.unary("f32[2]")), "my.unary('f32[2]')")
        with self.assertRaisesRegex(TypeError, "cannot be pickled"):
            pickle.dumps(my.unary("f32[2]"))

    def test_a_later_version_becomes_the_newest(self):
        table = opsig.Table(path=())
        table.add(UNARY)
        before = table["my.unary"].since, len(table)
        table.add(UNARY.since(2))
        self.assertEqual((table["my.unary"].since, len(table)), (before[0] + 1, before[1] + 1))


class Finding(TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copy(PATH, self.folder / "nn.so")

    def test_a_namespace_is_loaded_when_it_is_asked_for(self):
        table = opsig.Table(path=self.folder)
        self.assertNotIn("scf.if", table)
        self.assertEqual(table.init_api("nn", ModuleType("nn")).act.relu("f32[2]").type, "f32[2]")
        self.assertIn("scf.if", table)
        with self.fails("unknown_op", f"there is no [lib]absent.so in {self.folder}"):
            table["absent.op"]

    def test_threads_share_one_load(self):
        table = opsig.Table(path=[self.folder])
        with ThreadPoolExecutor(8) as threads:
            self.assertEqual(set(threads.map(table.find, ["nn.matmul"] * 8)), {registry["nn.matmul"]})

    def test_the_environment_names_directories_but_never_the_current_one(self):
        with mock.patch.dict(os.environ, OPSIG_OPS_PATH=f"/absent:{self.folder}"):
            self.assertIn("nn.matmul", opsig.Table())
            self.assertNotIn("nn.matmul", opsig.Table(path=()))
        with chdir(self.folder), mock.patch.dict(os.environ, OPSIG_OPS_PATH="::"):
            self.assertNotIn("nn.matmul", opsig.Table())
            self.assertNotIn("nn.matmul", opsig.Table(path=[""]))

    def test_every_query_honours_an_alias(self):
        table = opsig.Table(path=self.folder)
        table.alias("com.acme", "nn.act")
        self.assertEqual(table["com.acme.relu"].name, "nn.act.relu")
        self.assertEqual(
            list(table.under("com")), ["com.acme.leaky", "com.acme.relu"] + list(table.under("com.microsoft"))
        )
        self.assertEqual(table.init_api("com.acme", ModuleType("acme")).relu("f32[2]").op.name, "nn.act.relu")
        with self.fails("unknown_op", "[lib]nothing.so"):
            table.alias("a", "nothing")

    def test_plugins_can_be_named(self):
        self.assertIn("nn.matmul", opsig.Table(PATH, path=()))
        with self.fails("collision", "nn.matmul", kind=opsig.LoadError):
            opsig.Table([registry, self.folder / "nn.so"], path=())
