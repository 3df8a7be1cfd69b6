"""Graphs that are deeper than Python's stack, and that share their calls."""

import contextlib
import copy
import io
import pickle
from pathlib import Path

from plugin import TestCase, api, registry

from opsig import DType, Region, Tensor, Type, Value

nn, odd, scf = api("nn"), api("odd"), api("scf")
x = Value("x", "f32[?]")
DEPTH = 3000


def chain(depth, start=x):
    calls = [nn.act.relu(start)]
    while len(calls) < depth:
        calls.append(nn.act.relu(calls[-1]))
    return calls


def source_of(call, index=0):
    return call.operands[index].call


def released_graph():
    """release.pickle is a list of this, pickled by the first release with each protocol from 2 to 5."""
    parts = nn.split(x, split_=[1, 2], result_count=2)
    attrs = {"map": {"a": [DType("i8")], "b": Type("f32[N]")}, "tensor": Tensor("u8[2]", b"AB"), "real": -0.0}
    values = [nn.concat([parts[1], parts[0]]), odd.kinds(**attrs), registry.find("quant.trunc", 1)("f32[2]")]
    return scf.reduce_(values, bodies=[Region(["f32[]"], ["i8[]"])], result_types="f32[]")


class DeepGraphs(TestCase):
    @classmethod
    def setUpClass(cls):
        cls.calls = chain(DEPTH)
        cls.last = cls.calls[-1]

    def test_pickling(self):
        for protocol in (0, pickle.HIGHEST_PROTOCOL):
            loaded = pickle.loads(pickle.dumps(self.last, protocol))
            self.assertIsNot(loaded, self.last)
            self.assertTrue(loaded == self.last)
        self.assertTrue(pickle.loads(pickle.dumps(self.last[0])) == self.last[0])

    def test_copies_equality_hashes_and_printing(self):
        for original in (self.last, self.last[0]):
            self.assertTrue(copy.copy(original) == original)
            self.assertTrue(copy.deepcopy({"y": [original]}) == {"y": [original]})
            self.assertEqual(str(original).count("relu"), DEPTH)
        twin = eval(repr(self.last), registry.scope())
        self.assertEqual(len({twin, self.last}), 1)
        self.assertFalse(chain(DEPTH, Value("other", x.type))[-1] == self.last)

    def test_calls_stay_shared_between_the_items_of_one_pickle(self):
        for order in (1, -1):
            data = pickle.dumps(self.calls[::order])
            loaded = pickle.loads(data)[::order]
            self.assertTrue(
                all(source_of(later) is earlier for earlier, later in zip(loaded, loaded[1:], strict=False))
            )
            self.assertLess(len(data), 300 * DEPTH)

    def test_picklers_may_take_turns(self):
        streams = [io.BytesIO(), io.BytesIO()]
        picklers = [pickle.Pickler(stream) for stream in streams]
        for turn, depth in [(0, 10), (1, 500), (0, 501), (1, 1000)]:
            picklers[turn].dump(self.calls[depth])
        reader = pickle.Unpickler(io.BytesIO(streams[0].getvalue()))
        self.assertTrue([reader.load(), reader.load()] == [self.calls[10], self.calls[501]])


class Pickles(TestCase):
    def test_a_call_that_is_used_twice_stays_one(self):
        call = nn.act.relu(x)
        for _ in range(300):
            call = nn.concat([call, nn.act.relu(call)])
        call = pickle.loads(pickle.dumps(call))
        for _ in range(300):
            self.assertTrue(source_of(call) is source_of(source_of(call, 1)))
            call = source_of(call)

    def test_every_protocol(self):
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            self.assertEqual(pickle.loads(pickle.dumps(released_graph(), protocol)), released_graph())

    def test_the_bytes_are_the_same_each_time(self):
        call = released_graph()
        self.assertEqual(pickle.dumps(call), pickle.dumps(call))

    def test_a_pickler_without_a_memo_writes_each_call_once(self):
        stream, call = io.BytesIO(), chain(8)[-1]
        pickler = pickle.Pickler(stream)
        pickler.fast = True
        pickler.dump(call)
        self.assertEqual(stream.getvalue().count(b"nn.act.relu"), 8)
        self.assertEqual(pickle.loads(stream.getvalue()), call)

    def test_those_of_the_first_release(self):
        pickles = pickle.loads(Path(__file__).with_name("release.pickle").read_bytes())
        self.assertEqual(len(pickles), 4)
        # They name the plugin by a relative path.
        with contextlib.chdir(Path(registry.path).parent):
            for data in pickles:
                self.assertEqual(pickle.loads(data), released_graph())
