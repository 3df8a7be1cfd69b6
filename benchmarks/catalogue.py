#!/usr/bin/env python3
"""Writes a seeded catalogue of synthetic ops with a production catalogue's mix.

An op has on average 2.8 inputs, 1.4 outputs, 2 attributes and a name of 14 characters after its namespace;
the largest has 43 clauses and the longest name 41 characters.
"""

import argparse
import random
import sys
from dataclasses import dataclass, field

VERBS = """add sub mul div pow abs exp log erf max min sum mean norm conv pool relu gelu tanh sort scan fill pad
cast crop tile pack diag gather scatter reduce resize select apply assign matmul softmax unique lookup""".split()
QUALIFIERS = """grad v2 v3 nd 2d 3d d sparse dense batch layer fused quant inv like fast ragged segment update
backprop adam window random strided masked""".split()
INPUT_NAMES = """x y0 weight bias scale offset mask indices axes grad var accum lr beta1 beta2 mean variance gamma
updates shape seed lengths labels state cell alpha momentum decay keys values query table""".split()
OUTPUT_NAMES = "y out_mean out_var argmax reserve count dx dw db status".split()
TYPE_SETS = ["floats", "f16 | f32", "f16 | bf16 | f32", "f16 | f32 | i32", "f32 | f64 | i32 | i64", "i8 | u8 | i32"]
FIXED_PATTERNS = ["i32|i64", "i32[]", "i64[?]", "bool", "f32[]", "f32"]


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: str  # int, float, bool, string or dtype
    default: str | None  # as C++; None if required
    constraint: str = ""


ATTRIBUTES = [
    *(Attribute(name, "int", "0") for name in ("axis", "seed0", "seed2", "begin_mask", "end_mask", "mode_id")),
    *(Attribute(name, "int", "1", "at_least(1)") for name in ("groups", "dilation", "block_size", "heads")),
    *(Attribute(name, "int", None) for name in ("depth", "num", "k")),
    *(Attribute(name, "float", "0.5") for name in ("epsilon", "ratio", "slope", "threshold")),
    *(Attribute(name, "bool", "false") for name in ("keep_dims", "use_locking", "align_corners", "training", "sorted")),
    Attribute("data_format", "string", '"NHWC"', 'one_of("NHWC", "NCHW")'),
    Attribute("reduction", "string", '"mean"', 'one_of("none", "mean", "sum")'),
    Attribute("shared_name", "string", '""'),
    Attribute("dtype", "dtype", None),
]
WINDOW_ATTRIBUTES = [Attribute("stride", "int", "1", "at_least(1)"), Attribute("pad", "int", "0", "at_least(0)")]


@dataclass(frozen=True)
class Family:
    """The patterns that the leading inputs and the first output of an op share."""

    weight: int
    inputs: list[str]
    output: str
    attributes: list[Attribute] = field(default_factory=list)


FAMILIES = [
    Family(30, ["T[*S]", "T[*S]", "T[*S]"], "T[*S]"),
    Family(30, ["T", "T", "T"], "T"),
    Family(15, ["T[...]", "T[...]"], "T[...]"),
    Family(10, ["T[N, C, H, W]", "T[C]", "T[C]"], "T[N, C, H, W]"),
    Family(5, ["T[*B, N]", "T[N]"], "T[*B]"),
    Family(5, ["T[..., M, K]", "T[..., K, N]"], "T[..., M, N]"),
    Family(
        5,
        ["T[N, C, H, W]", "T[O, C, KH, KW]", "T[O]"],
        "T[N, O, (H + 2*pad - KH) / stride + 1, (W + 2*pad - KW) / stride + 1]",
        WINDOW_ATTRIBUTES,
    ),
]


@dataclass(frozen=True)
class Operand:
    name: str
    pattern: str
    kind: str = ""  # or optional or variadic


@dataclass(frozen=True)
class Op:
    namespace: str
    leaf: str
    types: str
    inputs: list[Operand]
    outputs: list[Operand]
    attributes: list[Attribute]
    pure: bool

    @property
    def name(self) -> str:
        return f"{self.namespace}.{self.leaf}"

    @property
    def doc(self) -> str:
        return f"Computes the {self.leaf.replace('_', ' ')} of its operands."


def make_leaf(rng: random.Random) -> str:
    words = rng.choices([1, 2, 3, 4, 6], [10, 40, 40, 9, 1])[0]
    rest = rng.choices(QUALIFIERS + VERBS, k=words - 1) or ["op"]
    return "_".join([rng.choice(VERBS), *rest])[:41].rstrip("_")


def make_op(rng: random.Random, namespace: str, leaf: str, largest: bool) -> Op:
    input_count = rng.choices([1, 2, 3, 4, 5, 7, 10], [26, 30, 19, 10, 7, 5, 3])[0]
    output_count = rng.choices([1, 2, 3, 6], [77, 13, 7, 3])[0]
    attribute_count = rng.choices([0, 1, 2, 3, 4, 6, 9], [28, 23, 18, 12, 10, 6, 3])[0]
    if largest:
        input_count, output_count, attribute_count = 20, 8, 14
    fitting = [family for family in FAMILIES if input_count > 1 or family.weight > 5]
    family = rng.choices(fitting, [family.weight for family in fitting])[0]

    inputs = []
    for index, name in enumerate(["x", *rng.sample(INPUT_NAMES[1:], input_count - 1)]):
        shared = index < len(family.inputs)
        pattern = family.inputs[index] if shared else rng.choice(["T", "T[]", *FIXED_PATTERNS])
        kind = "" if index < 2 else rng.choices(["", "optional", "variadic"], [72, 25, 3])[0]
        inputs.append(Operand(name, pattern, kind))
    outputs = [
        Operand(name, family.output if index == 0 else rng.choice([family.output, "T", "i64[]"]))
        for index, name in enumerate(OUTPUT_NAMES[:output_count])
    ]
    attributes = family.attributes + rng.sample(ATTRIBUTES, max(0, attribute_count - len(family.attributes)))
    return Op(namespace, leaf, rng.choice(TYPE_SETS), inputs, outputs, attributes, not largest and rng.random() < 0.6)


def make_catalogue(count: int, namespaces: int = 1, seed: int = 1) -> list[Op]:
    """`count` ops, spread evenly over the namespaces `n0`, `n1` and so on."""
    rng = random.Random(seed)
    ops: dict[tuple[str, str], Op] = {}
    while len(ops) < count:
        namespace = f"n{len(ops) * namespaces // count}"
        leaf = "fused_sparse_segment_layer_norm_backprop2" if len(ops) == 1 else make_leaf(rng)
        if (namespace, leaf) not in ops:
            ops[namespace, leaf] = make_op(rng, namespace, leaf, largest=len(ops) % 1600 == 99)
    return list(ops.values())


def missing_names(ops: list[Op], seed: int = 1) -> list[str]:
    """As many names as there are ops, which look like theirs and are not."""
    rng = random.Random(seed + 1)
    taken = {op.name for op in ops}
    names: dict[str, None] = {}
    while len(names) < len(ops):
        name = f"{rng.choice(ops).namespace}.{make_leaf(rng)}"
        if name not in taken:
            names[name] = None
    return list(names)


def declare(op: Op, docs: bool) -> str:
    clauses = [f'doc("{op.doc}")'] if docs else []
    clauses.append(f'type_var("T", {op.types})')
    clauses += [f'{i.kind + "_" if i.kind else ""}input("{i.name}", "{i.pattern}")' for i in op.inputs]
    for a in op.attributes:
        if a.default is None:
            clauses.append(f'required_attr<{"opsig::dtype" if a.kind == "dtype" else "std::int64_t"}>("{a.name}")')
        else:
            clauses.append(f'attr("{a.name}", {a.default}{", " + a.constraint if a.constraint else ""})')
    clauses += [f'output("{output.name}", "{output.pattern}")' for output in op.outputs]
    clauses += ["traits(pure)"] if op.pure else []
    return f'OPSIG_REG_OP({op.leaf}, "{op.name}")' + "".join(f"\n    .{clause}" for clause in clauses) + ";\n"


def as_header(ops: list[Op], docs: bool = True) -> str:
    """The declarations, and their registry as `catalogue`."""
    namespaces = list(dict.fromkeys(op.namespace for op in ops))
    text = "#include <cstdint>\n#include <opsig/opsig.hpp>\n"
    for namespace in namespaces:
        text += f"\nnamespace {namespace} {{\nusing namespace opsig::dsl;\n\n"
        text += "".join(declare(op, docs) for op in ops if op.namespace == namespace)
        text += f"\nOPSIG_COLLECT(ops);\n}}  // namespace {namespace}\n"
    return text + f"\ninline constexpr opsig::registry<{', '.join(n + '::ops' for n in namespaces)}> catalogue{{}};\n"


def as_source(ops: list[Op], docs: bool = True) -> str:
    """A source file that defines `opsig::registry_view catalogue_view()`."""
    return as_header(ops, docs) + "\nopsig::registry_view catalogue_view() { return catalogue; }\n"


def as_part(ops: list[Op], number: int) -> str:
    """A source file that defines `opsig::registry_view part_<number>`."""
    declarations = "".join(declare(op, docs=False) for op in ops)
    return (
        f"#include <cstdint>\n#include <opsig/opsig.hpp>\n\nnamespace ops_{number} {{\nusing namespace opsig::dsl;\n\n"
        f"{declarations}\nOPSIG_COLLECT(ops);\n}}\n\n"
        f"extern constinit const opsig::registry_view part_{number} = opsig::registry<ops_{number}::ops>();\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", type=int, default=1600)
    parser.add_argument("--namespaces", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-docs", action="store_true")
    parser.add_argument("--format", choices=["source", "header", "names", "misses"], default="source")
    parser.add_argument("--output", type=argparse.FileType("w"), default=sys.stdout)
    arguments = parser.parse_args()
    ops = make_catalogue(arguments.ops, arguments.namespaces, arguments.seed)
    formats = {
        "source": as_source(ops, not arguments.no_docs),
        "header": "#pragma once\n" + as_header(ops, not arguments.no_docs),
        "names": "".join(op.name + "\n" for op in ops),
        "misses": "".join(name + "\n" for name in missing_names(ops, arguments.seed)),
    }
    arguments.output.write(formats[arguments.format])


if __name__ == "__main__":
    main()
