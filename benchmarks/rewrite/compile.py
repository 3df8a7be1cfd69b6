"""What fifty rewrites add to the source file that builds their rewriter, and to another, at -O2 with default limits.

usage: compile.py FOLDER
OPSIG_BENCH_ROUNDS sets how often each compile is repeated.
"""

import os
import sys
from pathlib import Path

from measure import in_turns, print_goal, print_table
from toolchain import INCLUDES

COMPILERS = {"GCC 12": "g++", "Clang 19": "clang++-19"}
ROUNDS = int(os.environ.get("OPSIG_BENCH_ROUNDS", "3"))
FAMILIES = 10

# Five rules of the usual kinds for each family of ops.
OPS = """
OPSIG_REG_OP(add#, "f#.add").type_var("T", floats).input("a", "T[...]").input("b", "T[...]").output("y", "T[...]")
    .traits(pure, commutative);
OPSIG_REG_OP(relu#, "f#.relu").type_var("T", floats).input("x", "T[*S]").output("y", "T[*S]").traits(pure);
OPSIG_REG_OP(roll#, "f#.roll").extends<relu#>().required_attr<int>("by");
OPSIG_REG_OP(twice#, "f#.twice").extends<relu#>();
OPSIG_REG_OP(matmul#, "f#.matmul").with(layer).output("y", "T[M, N]").traits(pure);
OPSIG_REG_OP(dense#, "f#.dense").extends<matmul#>().input("bias", "T[N]").attr("act", "none", one_of("none", "relu"));
"""
RULES = """
OPSIG_REWRITE(bias#, "f#.bias").with(layer).input("b", "T[N]").use("f#").from("add(matmul(x, w), b)")
    .to("dense(x, w, b)");
OPSIG_REWRITE(act#, "f#.act").with(layer).input("b", "T[N]").use("f#").from("relu(dense(x, w, b))")
    .to("dense(x, w, b, act = \\"relu\\")");
OPSIG_REWRITE(rolls#, "f#.rolls").input("x", "floats[*S]").required_attr<int>("a").required_attr<int>("b").use("f#")
    .from("roll(roll(x, by = a), by = b)").to("roll(x, by = a + b)");
OPSIG_REWRITE(relus#, "f#.relus").input("x", "floats[*S]").use("f#").from("relu(relu(x))").to("relu(x)");
OPSIG_REWRITE(sums#, "f#.sums").input("x", "floats[*S]").use("f#").from("twice(x)").to("add(x, x)");
"""
START = """#include <opsig/opsig.hpp>
#include <opsig/rewrite.hpp>
using namespace opsig::dsl;
inline constexpr auto layer = [](auto& op) { op.type_var("T", floats).input("x", "T[M, K]").input("w", "T[K, N]"); };
"""
REGISTRY = "OPSIG_COLLECT(ops);\ninline constexpr opsig::registry<ops> registry{};\n"
REWRITER = """OPSIG_COLLECT_REWRITES(rules);
constexpr opsig::rewriter<registry, rules> optimiser{};
opsig::rewriter_view the_rewriter() { return optimiser; }
"""


def repeated(text: str, count: int) -> str:
    return "".join(text.replace("#", str(family)) for family in range(count))


def main(folder: Path) -> None:
    ops = START + repeated(OPS, FAMILIES) + REGISTRY
    proved = "".join(f"static_assert(optimiser.verdict({i}).outcome == opsig::proof::proved);\n" for i in range(50))
    texts = {
        "no rule": ops + REWRITER,
        "50 rules, only declared": ops + repeated(RULES, FAMILIES),
        "50 rules in a rewriter": ops + repeated(RULES, FAMILIES) + REWRITER + proved,
    }
    sources = {label: folder / f"rules{number}.cpp" for number, label in enumerate(texts)}
    for label, source in sources.items():
        source.write_text(texts[label])
    for name, compiler in COMPILERS.items():
        flags = ["-std=c++20", "-O2", *INCLUDES, "-c", "-o", os.devnull]
        times = in_turns({label: [compiler, *flags, source] for label, source in sources.items()}, ROUNDS)
        rows = [[label, f"{t.median:.2f} s", t.spread, f"{t.megabytes:.0f} MB"] for label, t in times.items()]
        print_table(f"Compile rewrites, {name}", ["median", "spread", "peak"], rows)
        without, _, checked = (samples.median for samples in times.values())
        print_goal(f"fifty rules add {checked - without:.1f} s", checked - without <= 15, "15 s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
