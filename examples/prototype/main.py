"""Traces a function that calls a plugin's op and one that is declared here. Give the folder of libacme.so."""

import sys
from types import ModuleType
from typing import Annotated

import opsig

ops = opsig.Table(path=sys.argv[1])
ops.alias("vendor", "acme")
ops.add(opsig.op("my.fold").input("x", "f32[M, K]").where("K % 2 == 0").output("y", "f32[2 * M, K / 2]"))
vendor = ops.init_api("vendor", ModuleType("vendor"))
my = ops.init_api("my", ModuleType("my"))


@opsig.function
def layer(x: Annotated[opsig.Value, "f32[B, K]"]) -> opsig.Operand:
    folded = my.fold(x)
    y: opsig.Call = vendor.project(folded, opsig.Value("w", "f32[32, 10]"))
    return y


print(layer)
for condition, origin in layer.requires:
    print(f"requires {condition}, needed by {origin}")
