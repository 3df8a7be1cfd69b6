"""Python functions as programs."""
# ruff: noqa: F722, F821 (types are annotated as text)

import inspect
import os
import subprocess
import threading
from types import ModuleType
from typing import Annotated, Any

from plugin import PATH, TestCase, api, registry

import opsig

nn, odd, scf, quant = api("nn"), api("odd"), api("scf"), api("quant", version=1)
onnx = opsig.Table(path=()).init_api("onnx", ModuleType("onnx"), version=21)

VECTOR = "f32[N]"
FLAG = "bool[]"
W = opsig.Value("w", "f32[64, 10]")


def here():
    return inspect.currentframe().f_back.f_lineno


def place(line):
    return f"{__file__}:{line}"


@opsig.function
def twice(x: VECTOR):
    return nn.concat([x, x])


@opsig.extern
def log(x: "f32[*]") -> None:
    return f"logged {x}"


class Functions(TestCase):
    maxDiff = None

    def assert_text(self, function, text):
        self.assertEqual(str(function), inspect.cleandoc(text) + "\n")
        self.assert_accepted(function)

    def assert_accepted(self, function):
        command = [os.environ["OPSIG_COMMAND"], "check", "--ops", PATH, "-"]
        # A sanitized command has its own runtime.
        environment = os.environ | {"LD_PRELOAD": ""}
        done = subprocess.run(
            command, input=str(function), env=environment, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_it_prints_as_text_with_python_s_names(self):
        @opsig.function
        def dense(x: "f32[B, K]", scale=0.5) -> "f32[B, 10]":
            product = nn.matmul(x, W)
            return nn.act.leaky(quant.trunc(product), slope=scale)

        self.assert_text(
            dense,
            """extern w: f32[64, 10]

            func dense(x: f32[B, K]) -> (f32[B, 10]) {
              product = nn.matmul(x, w)
              return nn.act.leaky(quant.trunc@1(product), slope = 0.5)
            }""",
        )
        self.assertEqual((dense.parameters, dense.results), ({"x": "f32[B, K]"}, ("f32[B, 10]",)))
        self.assertEqual(dense.requires, [("K == 64", f"'product' at {place(dense.calls[0].line)}")])

    def test_a_contradiction_names_both_lines(self):
        start = here()
        with self.fails("dimension_mismatch", f"{place(start + 6)}: nn.matmul: it needs K == 32", place(start + 5)):

            @opsig.function
            def both(x: "f32[B, K]", v: "f32[32, 1]"):
                first = nn.matmul(x, W)
                return first, nn.matmul(x, v)

    def test_stated_facts_settle_or_contradict(self):
        def body(x: Annotated[Any, "f32[B, K]"]):
            return nn.matmul(x, W)

        self.assertEqual(opsig.function(assume="K == 64")(body).requires, [])
        with self.fails("dimension_mismatch"):
            opsig.function(assume=["K < 8"])(body)

    def test_a_declared_result_is_checked(self):
        with self.assertRaisesRegex(opsig.Error, r"test_functions.py:\d+: .*f32\[3\]"):

            @opsig.function
            def wrong(x: "f32[2]") -> "f32[3]":
                return x

    def test_functions_are_captured_as_globals_and_through_closures(self):
        @opsig.function
        def main(x: VECTOR):
            return twice(x), x

        @opsig.function
        def outer(x: "f32[3]"):
            long, _ = main(x=twice(x))
            return long

        self.assertEqual(outer.results, ("f32[12]",))
        self.assertEqual([call[:2] for call in outer.calls], [("function", "twice"), ("function", "main")])
        self.assertEqual(str(outer).count("func "), 3)
        self.assertIn("long, _ = main_1(twice(x))", str(outer))
        self.assert_accepted(outer)

    def test_a_callee_s_requirement_is_the_caller_s(self):
        @opsig.function
        def dense(x: "f32[B, K]"):
            return nn.matmul(x, W)

        with self.fails("dimension_mismatch", f"requires this at {place(dense.calls[0].line)}"):

            @opsig.function
            def caller(x: "f32[2, 3]"):
                return dense(x)

    def test_recursion_means_the_function_being_defined(self):
        @opsig.function
        def f(x: VECTOR):
            return twice(x)

        older = f

        @opsig.function
        def f(x: VECTOR) -> VECTOR:
            older(x)
            return f(x)

        self.assertIn("f_1(x)\n  return f(x)\n", str(f))
        self.assertEqual(f.results, ("f32[N]",))

    def test_a_global_recurs_through_a_helper_and_with_postponed_annotations(self):
        scope = {"opsig": opsig, "VECTOR": VECTOR, "f": twice}
        source = """from __future__ import annotations
            def helper(x):
                return f(x)
            @opsig.function
            def f(x: VECTOR) -> "f32[N]":
                return helper(x)"""
        exec(inspect.cleandoc(source), scope)
        self.assertEqual(str(scope["f"]), "func f(x: f32[N]) -> (f32[N]) {\n  return f(x)\n}\n")

    def test_recursion_needs_stated_results_and_a_failure_restores_the_name(self):
        f = twice
        with self.assertRaisesRegex(TypeError, "f calls itself, so it must state the types of its results"):

            @opsig.function
            def f(x: VECTOR):
                return f(x)

        self.assertIs(f, twice)

    def test_an_extern_is_no_op_of_its_spelling(self):
        relu = opsig.extern(print, "nn.act.relu")

        @opsig.function
        def f(x: VECTOR):
            a = relu(x, x, result_types="i8[N]")
            return a, nn.act.relu(x)

        self.assertEqual([call.kind for call in f.calls], ["extern", "op"])
        self.assertIn("extern nn.act.relu\n", str(f))
        self.assertIn('raw "nn.act.relu"', str(f))
        self.assert_accepted(f)

    def test_an_extern_with_a_signature_is_checked_and_still_callable(self):
        self.assertEqual(log(3), "logged 3")
        with self.assertRaisesRegex(opsig.Error, rf"test_functions.py:{here() + 4}: log: "):

            @opsig.function
            def f(x: "i64[2]"):
                log(x)

    def test_calls_without_results_keep_their_order_and_lines(self):
        start = here()

        def helper(x):
            scf.reduce.return_(x)

        @opsig.function
        def f(x: VECTOR):
            log(x)
            helper(x)
            log(x)

        wanted = [
            ("log", __file__, start + 7),
            ("scf.reduce.return", __file__, start + 3),
            ("log", __file__, start + 9),
        ]
        self.assertEqual([call[1:] for call in f.calls], wanted)
        self.assertIn("  log(x)\n  scf.reduce.return(x)\n  log(x)\n", str(f))

    def test_an_error_points_into_the_helper(self):
        def helper(x):
            return nn.matmul(x, x)

        with self.fails("dimension_mismatch", f"{place(here() - 2)}: nn.matmul"):

            @opsig.function
            def f(x: "f32[2, 3]"):
                return helper(x)

    def test_branching_is_refused(self):
        for test in [bool, lambda x: x > 0, lambda x: x == 0, lambda x: 1 != x, lambda x: not x]:
            for make in [lambda x: x, nn.act.relu, lambda x: nn.act.relu(x)[0], twice]:

                def f(x: VECTOR, test=test, make=make):
                    test(make(x))

                with self.assertRaisesRegex(TypeError, "cannot test or compare a traced value"):
                    opsig.function(f)
        self.assertTrue(W and nn.act.relu(W) and W != 0)

    def test_regions_are_functions(self):
        @opsig.function
        def f(c: FLAG, x: VECTOR):
            y = onnx.If(c, then_branch=lambda: onnx.Neg(x), else_branch=lambda: x, result_count=1)
            return y

        self.assertIn("    return onnx.Neg(x)\n  }", str(f))
        self.assertEqual(f.results, ("f32[N]",))
        self.assert_accepted(f)

    def test_a_loop_tells_its_body_what_it_takes(self):
        @opsig.function
        def f(x: VECTOR):
            def step(i, go, v):
                return go, onnx.Add(v, opsig.const(1, "f32[]"))

            return onnx.Loop(opsig.const(3), None, [x], body=step, result_count=1)

        self.assertIn("body(i: i64[], go: bool[], v: f32[N]) {", str(f))
        self.assertEqual(f.results, ("f32[N]",))
        self.assert_accepted(f)

    def test_other_regions_state_their_types(self):
        def body(a: "f32[]"):
            scf.reduce.return_(a)

        @opsig.function
        def f(x: VECTOR):
            return scf.reduce_([x], bodies=[body, body])

        self.assertEqual(str(f).count("(a"), 4)
        self.assert_accepted(f)
        with self.assertRaisesRegex(TypeError, "annotate each parameter"):

            @opsig.function
            def g(x: VECTOR):
                return scf.reduce_([x], bodies=[lambda a: None])

    def test_a_value_cannot_leave_its_region_or_its_function(self):
        leaked = []

        @opsig.function
        def first(x: VECTOR):
            leaked.append(x)

        def from_a_function():
            return leaked[0]

        def from_a_region(x: VECTOR):
            scf.reduce_([x], bodies=[lambda: leaked.append(nn.act.relu(x))])
            return leaked[-1]

        for body in [from_a_function, from_a_region]:
            with self.assertRaisesRegex(TypeError, "was made outside this function, or in a region that has ended"):
                opsig.function(body)

    def test_each_kind_of_attribute_and_any_name_stay_text(self):
        hostile = '"\n} # \\ é \udcff'

        @opsig.function
        def f():
            given = {"string": hostile, "bytes": b"\0\xff", "real": float("-inf"), "reals": [], "flag": True}
            given |= {"dtype": "f16", "type": "seq<i8[N]>", "tensor": opsig.Tensor("u8[2]", b"ab")}
            given |= {"map": {hostile: [[1], []]}, "strings": ["a"], "maps": [{}], "integer_lists": []}
            odd.groups(None, [], opsig.Value(hostile, "f32[]"), [W], result_count=[1, 0, 2])
            return odd.kinds(**given)

        self.assertIn(r'string = "\"\n} # \\ é \xff"', str(f))
        self.assertIn("reals = list<float>[]", str(f))
        self.assert_accepted(f)

    def test_mistakes_in_a_function_name_their_cause(self):
        def untyped(x):
            pass

        def starred(*x: VECTOR):
            pass

        def of_a_type():
            return nn.act.relu("f32[2]")

        def of_a_number():
            return 3

        def with_a_region():
            scf.reduce_([], bodies=[opsig.Region()])

        for body, reason in [
            (untyped, "parameter 'x' needs a type"),
            (starred, "must be fixed"),
            (of_a_type, "found only a type"),
            (of_a_number, "found int; opsig.const"),
            (with_a_region, "give a list of Python functions"),
        ]:
            with self.subTest(reason), self.assertRaisesRegex(TypeError, reason):
                opsig.function(body)
        with self.assertRaisesRegex(TypeError, "only in the body of an @opsig.function"):
            twice(W)

    def test_two_externs_of_one_name_are_refused(self):
        with self.fails("redefinition", "two different externs that are named 'w'"):
            opsig.function(lambda: (W, opsig.Value("w", "i8[]")))

    def test_another_thread_s_calls_are_not_recorded(self):
        @opsig.function
        def f(x: VECTOR):
            other = threading.Thread(target=registry["nn.act.relu"], args=["f32[2]"])
            other.start()
            other.join()

        self.assertEqual(f.calls, [])

    def test_a_long_function(self):
        @opsig.function
        def f(x: VECTOR):
            for _ in range(2000):
                x = nn.act.relu(x)
            return x

        self.assertIn("x_2000 = nn.act.relu(x_1999)\n  return x_2000", str(f))
