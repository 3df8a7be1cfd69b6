"""What reflection, a property table and `visit` add to the compile time of a registry of 1,600 ops.

usage: compile_cost.py FOLDER
OPSIG_BENCH_ROUNDS sets how often each compile is repeated.
"""

import os
import sys
from pathlib import Path

from catalogue import as_source, make_catalogue
from checks import Command
from measure import in_turns, print_goal, print_table
from toolchain import INCLUDES

COMPILERS = {"GCC 12": "g++", "Clang 19": "clang++-19"}
ROUNDS = int(os.environ.get("OPSIG_BENCH_ROUNDS", "3"))
ALONE = "the registry alone"
PROPERTIES = "a property of every op"
VISIT = "visit, a case for every op"

# Each op's case differs, so the compiler can merge none of them.
VISIT_SOURCE = """
std::size_t id_by_type(std::size_t id) {
  return opsig::visit(
      catalogue, id, []<class Op>(Op) { return number<Op>; }, [] { return std::size_t{0}; });
}
"""
PROPERTY_SOURCE = """
constexpr opsig::property_table<catalogue, cost_list> costs{};
static_assert(costs.require<"n0">());
opsig::property_view<int> cost_view() { return costs; }
"""


def sources() -> dict[str, str]:
    ops = make_catalogue(1600)
    types = [f"{op.namespace}::{op.leaf}" for op in ops]
    registry = as_source(ops)
    entries = "".join(f"    opsig::attach<{name}>({number}),\n" for number, name in enumerate(types))
    numbers = "".join(f"template <> constexpr std::size_t number<{name}> = {i};\n" for i, name in enumerate(types))
    reflected = f"static_assert(boost::hana::length(opsig::reflect<{types[0]}>::inputs).value != 0);\n"
    return {
        ALONE: registry,
        "reflect.hpp, one op reflected": f"#include <opsig/reflect.hpp>\n{registry}{reflected}",
        PROPERTIES: f"{registry}constexpr opsig::property<int> cost_list[] = {{\n{entries}}};{PROPERTY_SOURCE}",
        VISIT: f"{registry}template <class Op> constexpr std::size_t number = 0;\n{numbers}{VISIT_SOURCE}",
    }


def main() -> None:
    files = {}
    for number, (label, text) in enumerate(sources().items()):
        files[label] = Path(sys.argv[1]) / f"cost{number}.cpp"
        files[label].write_text(text)
    for name, compiler in COMPILERS.items():
        commands: dict[str, Command] = {
            label: [compiler, "-std=c++20", "-O2", "-fPIC", *INCLUDES, "-c", source, "-o", source.with_suffix(".o")]
            for label, source in files.items()
        }
        times = in_turns(commands, ROUNDS)
        ratios = {label: time.median / times[ALONE].median for label, time in times.items()}
        rows = [
            [label, f"{time.median:.2f} s", time.spread, f"{time.megabytes:.0f} MB", f"{ratios[label]:.2f}"]
            for label, time in times.items()
        ]
        print_table(f"Compile 1,600 ops and use them, {name}", ["median", "spread", "peak", "ratio"], rows)
        worst = max(ratios[PROPERTIES], ratios[VISIT])
        print_goal(f"at most {worst:.2f} times the registry alone", worst <= 2, "2")


if __name__ == "__main__":
    main()
