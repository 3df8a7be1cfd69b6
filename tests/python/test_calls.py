"""Calling an op: inference, errors, and the forms that arguments take."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import numpy as np
from plugin import TestCase, api, registry

import opsig
from opsig import DType, Region, Tensor, Type, Value

nn, odd, scf = api("nn"), api("odd"), api("scf")
x = Value("x", "f32[N, 64]")


class Inference(TestCase):
    def test_each_call_has_its_type_at_once(self):
        y = nn.act.relu(nn.matmul(x, "f32[64,10]"))
        self.assertEqual((y.type, y.type.dtype, y.type.shape), ("f32[N, 10]", "f32", ("N", 10)))
        self.assertEqual(y.inputs["x"].call.op.name, "nn.matmul")

    def test_defaults_and_optional_inputs(self):
        y = nn.conv1d("f32[1, 3, 32]", "f32[8, 3, 5]", stride=2)
        self.assertEqual((y.type, dict(y.attrs), y.inputs["bias"]), ("f32[1, 8, 14]", {"stride": 2, "pad": 0}, None))

    def test_assumptions(self):
        self.assertEqual(nn.matmul("f32[2, K]", "f32[64, 3]").assumptions, ("K == 64",))

    def test_an_error_carries_the_diagnostic(self):
        with self.fails("dimension_mismatch", "nn.matmul: input 'b'") as caught:
            nn.matmul(x, "f32[32, 10]")
        diagnostic = caught.exception.diagnostic
        self.assertEqual((diagnostic.op, diagnostic.field_kind, diagnostic.field), ("nn.matmul", "input", "b"))
        self.assertEqual((diagnostic.expected, diagnostic.found), ("T[..., K, N]", "f32[32, 10]"))
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).diagnostic, diagnostic)

    def test_the_engine_checks_constraints_counts_and_syntax(self):
        with self.fails("attribute_value", "'stride'", "at least 1"):
            nn.conv1d("f32[1, 3, 32]", "f32[8, 3, 5]", stride=0)
        with self.fails("operand_count", "'parts'"):
            nn.concat([])
        with self.fails("operand_count", "'b'"):
            nn.matmul(x, None)
        with self.fails("missing_attribute", "'to'"):
            odd.defaults(to=None)
        with self.fails("syntax", "nn.act.relu: input 'x'", "f33"):
            nn.act.relu("f33[2]")
        with self.fails("bad_encoding", "NUL"):
            nn.act.relu("f32[2]\0[3]")

    def test_a_given_type_is_the_result(self):
        self.assertEqual(nn.act.relu(x, result_types="f32[?,?]").type, "f32[?, ?]")
        self.assertEqual(nn.reinterpret(x, result_types="i32[N, 64]").type, "i32[N, 64]")
        self.assertEqual(nn.split(x, result_types=["f32[N, 1]", "?"]).types, ("f32[N, 1]", "f32[*]"))
        with self.fails("missing_result_type", "pass it in result_types"):
            nn.reinterpret(x)
        with self.fails("type_mismatch", "contradicts"):
            nn.act.relu(x, result_types="i8[N, 64]")
        with self.fails("result_count"):
            nn.act.relu(x, result_types=[])

    def test_results_are_operands(self):
        parts = nn.split(x, result_types=["f32[N, 24]", "f32[N, 40]"])
        self.assertEqual(nn.concat(parts, axis=1).type, "f32[N, 64]")
        self.assertEqual(nn.act.relu(parts[-1]).type, "f32[N, 40]")
        with self.assertRaisesRegex(TypeError, "nn.act.relu: input 'x'.*has 2 results"):
            nn.act.relu(parts)
        with self.assertRaisesRegex(IndexError, "no result 2"):
            parts[2]
        with self.assertRaisesRegex(ValueError, "has 2 results"):
            _ = parts.type

    def test_several_variadic_groups(self):
        call = odd.groups(None, [x, x], "i8[]", [x], result_count=[2, 0, 1])
        self.assertEqual(call.operands, (x, x, Value("", "i8[]"), x))
        self.assertEqual(call.types, ("f32[]", "f32[]", "i64[]"))
        self.assertEqual(call.outputs, {"heads": call[:2], "extra": None, "tails": call[2:]})

    def test_bad_result_counts(self):
        for options in [{}, {"result_count": -1}, {"result_count": 2**32}, {"result_count": 1, "result_types": []}]:
            with self.subTest(options), self.fails("result_count"):
                nn.split(x, **options)

    def test_regions(self):
        body = Region([], ["f32[2]"])
        call = scf.if_("bool[]", then=body, else_=body, result_count=1)
        self.assertEqual(dict(call.regions), {"then": body, "else": body})
        with self.fails("syntax", "region 'bodies'", "nonsense"):
            scf.reduce_(bodies=[body, Region(["nonsense"])])

    def test_arguments_of_the_wrong_python_type(self):
        with self.assertRaisesRegex(TypeError, "input 'x': an operand is .* not int"):
            nn.act.relu(3)
        with self.assertRaisesRegex(TypeError, "input 'parts': it is variadic"):
            nn.concat("f32[2]")
        with self.assertRaisesRegex(TypeError, r"conv1d\(\) got an unexpected keyword argument 'strides'"):
            nn.conv1d(x, x, strides=2)

    def test_threads(self):
        with ThreadPoolExecutor(4) as pool:
            types = list(pool.map(lambda n: nn.act.relu(f"f32[{n}]").type, range(400)))
        self.assertEqual(types, [f"f32[{n}]" for n in range(400)])

    def test_an_answer_larger_than_the_first_buffer(self):
        self.assertEqual(nn.split(x, result_count=5000).types, ("f32[*]",) * 5000)


class Attributes(TestCase):
    def test_every_kind_reaches_the_engine(self):
        value = {
            "a": [True, False],
            "b": -(2**63),
            "c": [1, 2.5],
            "d": "é\0",
            "e": [DType("i8")],
            "f": Type("f32[N,2]"),
            "g": b"\xff",
            "h": Tensor("u8[2]", b"AB"),
            "i": [{"j": [[1], []]}],
        }
        with self.fails("rejected") as caught:
            odd.echo(value=value)
        self.assertEqual(
            caught.exception.diagnostic.note,
            '{a = [true, false], b = -9223372036854775808, c = [1.0, 2.5], d = "é\\x00", e = [i8], f = f32[N, 2], '
            'g = b"\\xff", h = tensor(u8[2], b"AB"), i = [{j = [[1], []]}]}',
        )

    def test_defaults_come_from_the_declaration(self):
        expected = {"to": "i8", "element": "f16", "bytes": b"a\0b", "sizes": (1, 2), "names": ("a", "b")}
        call = odd.defaults(to="i8")
        self.assertEqual((call.type, dict(call.attrs)), ("i8[]", {**expected, "pads": ((0, 1), (2,)), "options": {}}))

    def test_conversions(self):
        attrs = odd.kinds(real=1, bytes="é", integers=np.arange(2), integer=np.int8(3), flag=np.True_).attrs
        self.assertEqual(
            repr(dict(attrs)), r"{'flag': True, 'integer': 3, 'real': 1.0, 'bytes': b'\xc3\xa9', 'integers': (0, 1)}"
        )

    def test_nothing_else_converts(self):
        cases = {"integer": True, "flag": 1, "real": "1", "strings": "ab", "integers": [1.0], "reals": {1.0}}
        cases["dtype"] = np.float32
        for name, value in [*cases.items(), ("map", {1: 2}), ("map", {"a": [1, "b"]}), ("map", {"a": None})]:
            with self.subTest(name), self.fails("attribute_kind", f"odd.kinds: attribute '{name}': expected"):
                odd.kinds(**{name: value})

    def test_a_numpy_object_is_told_what_to_give(self):
        with self.fails("attribute_kind", "give its name, such as 'f32'"):
            odd.kinds(dtype=np.dtype("float32"))
        with self.fails("attribute_kind", "give Tensor.from_buffer(array)"):
            odd.kinds(tensor=np.zeros(2))

    def test_values_that_do_not_fit(self):
        endless = {}
        endless["again"] = endless
        cases = [("overflow", "integer", 2**63), ("overflow", "real", 10**400), ("limit", "map", endless)]
        for code, name, value in [*cases, ("bad_encoding", "string", "\ud800")]:
            with self.subTest(code), self.fails(code, name):
                odd.kinds(**{name: value})

    def test_a_tensor_of_the_wrong_size(self):
        short, long = Tensor("f32[1+1]", b"abc"), Tensor("f32[2]", bytes(9))
        for name, value in [("tensor", short), ("tensor", long), ("tensors", [short]), ("maps", [{"a": {"b": long}}])]:
            with self.fails("attribute_value", f"odd.kinds: attribute '{name}': expected 8 bytes of data for f32[2]"):
                odd.kinds(**{name: value})

    def test_the_package_and_the_engine_agree_on_the_size_of_a_tensor(self):
        def outcome(tensor):
            try:
                return odd.kinds(tensor=tensor).type
            except opsig.Error as error:
                return error.diagnostic

        elements = ["bool", "u1", "i4", "f6e2m3", "f8e4m3fn", "hif4", "qu16", "bf16", "f32", "c128"]
        types = [element + shape for element in elements for shape in ["[]", "[3]", "[2, 0]", "[N, 3]", "[*]"]]
        types += ["i64[1]{7}", "string[2]", "acme.f32[2]", "?[2]", "seq<f32[2]>", "?"]
        tensors = [Tensor(text, bytes(size)) for text in types for size in (0, 1, 2, 3, 4, 8, 12, 16)]
        with mock.patch.object(opsig._attributes, "_check_data_size"):
            of_engine = list(map(outcome, tensors))
        with mock.patch.object(opsig._to_c, "_put_bytes"):  # the engine gets no data, which fits any type
            self.assertEqual(list(map(outcome, tensors)), of_engine)
        self.assertGreater(len(set(of_engine)), 100)

    def test_a_call_keeps_its_own_copy(self):
        sizes = [1, 2]
        call = odd.kinds(integers=sizes)
        sizes.append(3)
        self.assertEqual(call.attrs["integers"], (1, 2))
        with self.assertRaises(TypeError):
            call.attrs["integers"] = ()


class Equality(TestCase):
    def test_equal_calls(self):
        for a, b in [
            (nn.act.leaky(x), registry["legacy.act.leaky"](x=x, slope=0.25)),
            (odd.kinds(real=float("nan")), odd.kinds(real=float("nan"))),
            (nn.act.relu(nn.act.relu(x)), nn.act.relu(nn.act.relu(x)[0])),
            (nn.act.relu(x), copy.deepcopy(nn.act.relu(x))),
            (nn.act.relu(Value("x", "f32[N,32*2]")), nn.act.relu(x)),
            (odd.kinds(maps=[{"a": [Type("f32[1+1]")]}]), odd.kinds(maps=[{"a": [Type("f32[2]")]}])),
            (scf.reduce_(["i8[ ]"], bodies=[Region("i8[ ]")]), scf.reduce_(["i8[]"], bodies=[Region(["i8[]"])])),
        ]:
            self.assertEqual((a, hash(a)), (b, hash(b)))

    def test_a_call_survives_pickling(self):
        call = nn.concat([registry.find("quant.trunc", 1)(odd.kinds(map={"a": [1]}), result_types="f32[*]"), x])
        self.assertEqual(repr(pickle.loads(pickle.dumps(call))), repr(call))

    def test_every_part_tells_calls_apart(self):
        parts = nn.split(x, result_count=2)
        calls = [
            nn.act.relu(x),
            nn.act.relu(Value("y", x.type)),
            nn.act.relu(x, result_types="f32[*]"),
            *map(nn.act.relu, parts),
            *(registry.find("quant.trunc", version)(x) for version in (1, 4)),
            *(odd.kinds(real=real) for real in (0.0, -0.0)),
            *(odd.kinds(map={"a": item}) for item in (1, 1.0, True, "f32", DType("f32"))),
            odd.groups(None, [x], x, result_count=[0, 0, 0]),
            odd.groups(None, [], x, [x], result_count=[0, 0, 0]),
            scf.reduce_(),
            scf.reduce_(bodies=[Region()]),
        ]
        self.assertEqual([sum(a == b for b in calls) for a in calls], [1] * len(calls))


class Types(TestCase):
    def test_parts_of_a_type(self):
        for text, dtype, shape in [
            ("f32[]", "f32", ()),
            ("?[*]", None, None),
            ('i64[?, min(M, N), "a,]"]', "i64", (None, "min(M, N)", '"a,]"')),
            ("i64[2]{B, 16}", "i64", (2,)),
            ("seq<f32[2]>", None, None),
        ]:
            parsed = registry.type(text)
            self.assertEqual((parsed, parsed.dtype, parsed.shape), (text, dtype, shape))

    def test_tensors_to_and_from_numpy(self):
        for dtype in ["?", "i1", "u2", "i8", "f2", "f4", "c16"]:
            for array in [np.arange(6).astype(dtype).reshape(2, 3).T, np.ones((), dtype), np.ones((0, 2), dtype)]:
                back = np.asarray(Tensor.from_buffer(array))
                self.assertEqual((back.dtype, back.shape, back.tolist()), (array.dtype, array.shape, array.tolist()))
        with self.assertRaisesRegex(ValueError, "takes 8 bytes"):
            np.asarray(Tensor("f32[2]", b"abc"))
        with self.assertRaisesRegex(ValueError, "big-endian"):
            Tensor.from_buffer(np.ones(2, ">f4"))


class Lookup(TestCase):
    def test_versions_and_aliases(self):
        self.assertEqual([registry.find("quant.trunc", version).since for version in (None, 3, 2**40)], [4, 1, 4])
        self.assertIs(registry["legacy.act.relu"], registry["nn.act.relu"])
        names = [op.name for op in registry]
        self.assertEqual((len(names), names.count("quant.trunc"), names.count("nn.act.relu")), (len(registry), 2, 1))

    def test_unknown_names(self):
        with self.fails("unknown_op", "nn.matmul", kind=KeyError):
            registry["nn.matmull"]
        with self.fails("unknown_version", "use trunc", kind=opsig.UnknownOpError):
            registry["quant.old.retired"]
        for name in ["", "nn", "nn.matmul\0", None]:
            self.assertNotIn(name, registry)
