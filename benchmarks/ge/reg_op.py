"""What REG_OP costs to compile: the synthetic catalogue in that form, beside the same ops in opsig's own.

usage: reg_op.py FOLDER
OPSIG_BENCH_ROUNDS sets how often each compile is repeated.
"""

import os
import random
import sys
from pathlib import Path

from catalogue import Op, as_source, make_catalogue
from measure import in_turns, print_goal, print_table
from toolchain import INCLUDES

COMPILERS = {"GCC 12": "g++", "Clang 19": "clang++-19"}
ROUNDS = int(os.environ.get("OPSIG_BENCH_ROUNDS", "3"))
OPS = 1600
GOAL_SECONDS = 10

# A production catalogue has about 500 different type texts, and uses a few of them most of the time.
TYPE_TEXTS = 500
ELEMENTS = "FLOAT FLOAT16 BF16 DOUBLE INT8 INT16 INT32 INT64 UINT8 UINT16 BOOL STRING COMPLEX64 RESOURCE".split()
SETS = ["NumberType", "BasicType", "IndexNumberType", "ALL", "RealNumberType"]
PREFIXES = {"": "", "optional": "OPTIONAL_", "variadic": "DYNAMIC_"}
KINDS = {"int": "Int", "float": "Float", "bool": "Bool", "string": "String", "dtype": "Type"}


def type_texts(rng: random.Random) -> list[str]:
    lists = (", ".join(f"DT_{name}" for name in rng.sample(ELEMENTS, rng.randint(2, 10))) for _ in range(TYPE_TEXTS))
    return [f"TensorType::{name}()" for name in SETS] + [f"TensorType({{{names}}})" for names in lists]


def declare(op: Op, texts: list[str], rng: random.Random) -> str:
    def types() -> str:
        return rng.choice(texts if rng.random() < 0.3 else texts[:20])

    clauses = [f"{PREFIXES[operand.kind]}INPUT({operand.name}, {types()})" for operand in op.inputs]
    clauses += [f"OUTPUT({operand.name}, {types()})" for operand in op.outputs]
    for attr in op.attributes:
        head = f"{attr.name}, {KINDS[attr.kind]}"
        clauses.append(f"REQUIRED_ATTR({head})" if attr.default is None else f"ATTR({head}, {attr.default})")
    clauses.append(f"OP_END_FACTORY_REG({op.leaf})")
    return f"REG_OP({op.leaf})" + "".join(f"\n    .{clause}" for clause in clauses) + "\n"


def as_reg_op(ops: list[Op]) -> str:
    rng = random.Random(1)
    texts = type_texts(rng)
    return (
        '#include "graph/operator_reg.h"\n'
        f"namespace ge {{\n{''.join(declare(op, texts, rng) for op in ops)}}}\n"
        "namespace ge::op { OPSIG_COLLECT(ops); }\n"
        "inline constexpr opsig::registry<ge::op::ops> catalogue{};\n"
        "opsig::registry_view catalogue_view() { return catalogue; }\n"
    )


def main(folder: Path) -> None:
    ops = make_catalogue(OPS)
    sources = {"REG_OP": folder / "reg_op.cpp", "OPSIG_REG_OP": folder / "native.cpp"}
    sources["REG_OP"].write_text(as_reg_op(ops))
    sources["OPSIG_REG_OP"].write_text(as_source(ops, docs=False))
    for name, compiler in COMPILERS.items():
        command = [compiler, "-std=c++20", "-O2", "-fPIC", *INCLUDES, "-c", "-o", os.devnull]
        times = in_turns({form: [*command, str(source)] for form, source in sources.items()}, ROUNDS)
        base = times["OPSIG_REG_OP"].median
        rows = [
            [form, f"{time.median:.2f} s", time.spread, f"{time.median / base:.2f}", f"{time.megabytes:.0f} MB"]
            for form, time in times.items()
        ]
        print_table(f"Compile {OPS:,} ops and their registry, {name}", ["median", "spread", "ratio", "peak"], rows)
        seconds = times["REG_OP"].median
        print_goal(f"{seconds:.1f} s", seconds <= GOAL_SECONDS, f"{GOAL_SECONDS} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
