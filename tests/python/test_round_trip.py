"""Evaluating a call's source rebuilds an equal call: for seeded random graphs of every op, in seeded random scopes."""

import inspect
import math
import random
import struct
from collections.abc import Mapping

from plugin import TestCase, api, registry

import opsig
from opsig import DType, Region, Tensor, Type, Value

SEEDS = 300
WORDS = [
    "",
    "x",
    "class",
    "None",
    "_0",
    "_",
    "opsig",
    "registry",
    "nn",
    "float",
    "a b",
    "ﬁ",
    "é",
    "1",
    "x.y",
    "__debug__",
]
PIECES = [*WORDS, "'", '"', '"""', "\\", "\n", "\r", "{", "#", "\udcff", "\u2028", "\U0001f600", "')+1+('"]
TYPES = ["f32[2, 2]", "f32[N,N]", "f32[*]", "f32[1, 3, 9]", "f32[3]", "bool[]", "i64[2]{N, 4}", "?", "seq<f32[?]>"]
TYPES += ['f32["it\'s \\"N\\""]', '!ptr<f32, "\\\\">']
TYPES += ["!tuple<1e-7, [N, -1], f32[3]>"]
REALS = [0.0, -0.0, 0.1, 0.25, 5e-324, 1e308, math.inf, -math.inf, math.nan]
SINGLE_KINDS = ["bool", "int", "float", "string", "dtype", "type", "bytes", "tensor", "map"]
KINDS = [*SINGLE_KINDS, *(f"list<{kind}>" for kind in SINGLE_KINDS), "list<list<int>>"]
OPS = [op for op in registry if op.name != "odd.echo"]


class Generator(random.Random):
    def some(self, make):
        return [make() for _ in range(self.randrange(4))]

    def text(self):
        return "".join(self.some(lambda: self.choice(PIECES)))

    def attribute(self, kind, depth=0):
        if kind.startswith("list<"):
            return self.choice([list, tuple])(self.some(lambda: self.attribute(kind[5:-1], depth)))
        if kind == "map":
            return dict(
                self.some(lambda: (self.text(), self.attribute(self.choice(KINDS), depth + 1))) if depth < 2 else []
            )
        return {
            "bool": lambda: self.random() < 0.5,
            "int": lambda: self.choice([0, 1, 2, -1, 2**63 - 1, -(2**63)]),
            "float": lambda: self.choice([*REALS, *struct.unpack("d", self.randbytes(8))]),
            "string": lambda: self.text() + self.choice(["", "\0"]),
            "dtype": lambda: DType(self.choice(["f16", "i4", "acme.posit16"])),
            "type": lambda: Type(self.choice(TYPES)),
            "bytes": lambda: self.randbytes(self.randrange(6)),
            "tensor": lambda: Tensor("u8[3]", self.randbytes(3)),
        }[kind]()

    def field(self, field, make):
        if field.arity == "variadic":
            return self.some(make)
        return make() if field.arity == "required" or self.random() < 0.6 else None

    def call(self, op, operands):
        def region():
            return Region(self.some(lambda: self.choice(TYPES)), self.some(lambda: self.choice(TYPES)))

        declared = op.signature
        values = [self.field(field, lambda: self.choice(operands)) for field in declared.inputs]
        values += [self.field(field, lambda kind=field.type: self.attribute(kind)) for field in declared.attrs]
        values += [self.field(field, region) for field in declared.regions]
        values += [self.field(field, lambda: self.choice([[], [], ["?"]])) for field in declared.successors]
        values.append(self.choice([None, None, self.choice(TYPES), self.some(lambda: self.choice(["?", "f32[2]"]))]))
        values.append(self.choice([None, self.randrange(3), [self.randrange(2) for _ in declared.outputs]]))
        return op(**dict(zip(inspect.signature(op).parameters, values, strict=False)))

    def graph(self):
        operands = [*TYPES, *(Value(self.choice([self.text(), *WORDS]), text) for text in TYPES)]
        for _ in range(12):
            try:
                call = self.call(self.choice(OPS), operands)
            except opsig.Error:
                continue
            operands += [*call] * 4
            yield call

    def scope(self, call):
        """Some of the names that printing likes, and some of them bound to the wrong things."""
        modules = [api("", version=self.choice([1, 4])), api("nn"), api("odd")]
        liar = opsig.builds(call.op.name)(lambda *arguments, **keywords: registry["odd.opsig"]())
        honest = opsig.builds(call.op.name)(lambda *arguments, **keywords: call.op(*arguments, **keywords))
        things = [*modules, opsig, registry, Value, Tensor, call.op, liar, honest, None, *call.operands]
        scope = dict(vars(self.choice(modules))) if self.random() < 0.4 else {}
        scope.update((self.choice(WORDS), self.choice(things)) for _ in range(self.randrange(6)))
        scope.update((value.name, value) for value in call.operands if isinstance(value, Value) and self.random() < 0.5)
        return scope


def spelt_out(value):
    """All of a value as text, so that the test does not rest on Call's own idea of equality."""
    if isinstance(value, opsig.Call):
        return (
            repr(value.op),
            *map(spelt_out, (value.inputs, value.attrs, value.regions, value.successors)),
            value.types,
        )
    if isinstance(value, opsig.Result):
        return spelt_out(value.call), value.index
    if isinstance(value, Mapping):
        return [(name, spelt_out(item)) for name, item in value.items()]
    return tuple(map(spelt_out, value)) if isinstance(value, tuple) else (type(value), repr(value))


class RoundTrip(TestCase):
    def test_source_rebuilds_an_equal_call(self):
        ops_seen, kinds_seen = set(), set()
        for seed in range(SEEDS):
            generator = Generator(seed)
            calls = list(generator.graph())
            scope = generator.scope(calls[-1]) if calls else {}
            for call in calls:
                source = call.source(scope)
                rebuilt = eval(source.encode(), dict(scope))
                self.assertEqual(spelt_out(rebuilt), spelt_out(call), f"seed {seed}: {source}")
                self.assertTrue(rebuilt == call and hash(rebuilt) == hash(call), f"seed {seed}: {source}")
                ops_seen.add(call.op)
                kinds_seen.update(field.type for field in call.op.signature.attrs if call.attrs.get(field.name))
        self.assertEqual((set(OPS) - ops_seen, set(KINDS) - kinds_seen), (set(), set()))
