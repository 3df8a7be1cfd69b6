"""The catalogue as an MLIR dialect in ODS: the same operands, element types, attributes and purity, but no shapes.

usage: ods.py OPS FOLDER
"""

import re
import subprocess
import sys
from pathlib import Path

from catalogue import Attribute, Op, Operand, make_catalogue

MLIR = Path("/usr/lib/llvm-19")
FLAGS = ["-std=c++17", "-fno-rtti", "-fno-exceptions", "-DNDEBUG", "-w", f"-isystem{MLIR / 'include'}"]
ELEMENTS = {"floats": "AnyFloat", "bool": "I1", "u8": "UI8"}
ATTRIBUTES = {"int": "I64Attr", "float": "F64Attr", "bool": "BoolAttr", "string": "StrAttr", "dtype": "TypeAttr"}
GENERATORS = ["dialect-decls", "dialect-defs", "op-decls", "op-defs"]

PROLOGUE = """include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Catalogue : Dialect { let name = "n0"; let cppNamespace = "::n0"; }
"""

SOURCE = """#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "dialect-decls.inc"
#include "dialect-defs.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"
void n0::Catalogue::initialize() {
  addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
      >();
}
void load_catalogue(mlir::MLIRContext& context) { context.loadDialect<n0::Catalogue>(); }
"""


def operand(op: Op, field: Operand) -> str:
    elements = field.pattern.partition("[")[0]
    names = re.findall(r"\w+", op.types if elements == "T" else elements)
    constraint = f"TensorOf<[{', '.join(ELEMENTS.get(name, name.upper()) for name in names)}]>"
    return (f"{field.kind.title()}<{constraint}>" if field.kind else constraint) + f":${field.name}"


def attribute(field: Attribute) -> str:
    kind = ATTRIBUTES[field.kind]
    if field.constraint.startswith("at_least"):
        kind = f"ConfinedAttr<{kind}, [IntMinValue<{field.default}>]>"
    if field.default is not None:
        kind = f"DefaultValuedAttr<{kind}, [{{{field.default}}}]>"
    return f"{kind}:${field.name}_attr"


def definition(index: int, op: Op) -> str:
    traits = ["Pure"] if op.pure else []
    if sum(1 for field in op.inputs if field.kind) > 1:
        traits.append("AttrSizedOperandSegments")
    arguments = [operand(op, field) for field in op.inputs] + [attribute(field) for field in op.attributes]
    return (
        f'def Op{index} : Op<Catalogue, "{op.leaf}", [{", ".join(traits)}]> {{\n'
        f"  let arguments = (ins {', '.join(arguments)});\n"
        f"  let results = (outs {', '.join(operand(op, field) for field in op.outputs)});\n}}\n"
    )


def write_dialect(count: int, folder: Path) -> Path:
    """Runs mlir-tblgen on the first ops of the catalogue, and gives the source file to compile."""
    folder.mkdir(parents=True, exist_ok=True)
    records = folder / "dialect.td"
    records.write_text(PROLOGUE + "".join(definition(*entry) for entry in enumerate(make_catalogue(count))))
    for name in GENERATORS:
        tblgen = [MLIR / "bin/mlir-tblgen", f"-I{MLIR / 'include'}", f"--gen-{name}", records]
        subprocess.run([*map(str, tblgen), "-o", folder / f"{name}.inc"], check=True)
    (folder / "dialect.cpp").write_text(SOURCE)
    return folder / "dialect.cpp"


if __name__ == "__main__":
    write_dialect(int(sys.argv[1]), Path(sys.argv[2]))
