"""Writes the models in corpus/, which the tests that run without ONNX's package read."""

import argparse
from pathlib import Path

from command import parse
from recorded import recordings, with_constants

SAMPLES = {
    "convolution": """g (float[N,3,8,8] image, float[4,3,3,3] w) => (float[N,?] y) <int64[1] rest = {-1}> {
        c = Conv <pads = [1,1,1,1], strides = [2,2]> (image, w)
        n = Shape <end = 1> (c)  s = Concat <axis = 0> (n, rest)  y = Reshape (c, s) }""",
    "loop": """g (float[2,3] x, bool c) => (y, rows) <int64 n = {4}> {
        y, rows = Loop (n, , x) <body = b (int64 i, bool go, v) => (more, next, row) {
            more = Identity (go)  row = Neg (x)
            next = If (c) <then_branch = t () => (p) { p = Concat <axis = 0> (v, x) },
                           else_branch = e () => (v) {}> }> }""",
    "function": """g (float[N,3] x) => (y) { t = local.Twice <along = 1> (x)  y = local.Twice (t) }
        <domain: "local", opset_import: ["" : 21]>
        Twice <along: int = 0> (v) => (w) { w = Concat <axis: int = @along> (v, v) }""",
    "requirement": "g (float[2,K] a, float[4,5] b) => (y) { [product] y = MatMul (a, b) }",
    "mismatch": "g (float[2,3] a, float[4,5] b) => (y) { [product] y = MatMul (a, b) }",
    "cycle": "g (float[2] x) => (y) { a = Add (x, y)  y = Relu (a) }",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path(__file__).parent / "corpus")
    parser.add_argument("--all", action="store_true", help="add ONNX's node tests, as seeds for the fuzzer")
    arguments = parser.parse_args()
    models = {name: parse(graph, imports=', "local" : 1') for name, graph in SAMPLES.items()}
    if arguments.all:
        models |= {recording.name: with_constants(recording).model for recording in recordings("node")}
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name, model in models.items():
        (arguments.folder / f"{name}.onnx").write_bytes(model.SerializeToString())


if __name__ == "__main__":
    main()
