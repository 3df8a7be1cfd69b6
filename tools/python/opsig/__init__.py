"""A Python API for the ops of an opsig plugin.

registry = opsig.load("libops.so")
nn = registry.init_api("nn", types.ModuleType("nn"))
nn.matmul("f32[N, 64]", "f32[64, 10]").type  # 'f32[N, 10]'
"""

from ._attributes import Attribute
from ._context import Context
from ._declare import OpDef, op
from ._errors import ClashError, Diagnostic, Error, LoadError, NearMissWarning, UnknownOpError
from ._host import Host, Implementation, Metadata
from ._model import Call, Op, Operand, Registry, Result, Value
from ._onnx import ModelReport, RewriteReport, check_onnx, rewrite_onnx
from ._programs import Function, const, extern, function
from ._registry import load
from ._signature import Field, Signature
from ._table import Table
from ._types import DType, Region, RegionLike, Tensor, Type, TypeLike
from ._wrappers import builds

__version__ = "0.2.0"

__all__ = [
    "Attribute",
    "Call",
    "ClashError",
    "Context",
    "DType",
    "Diagnostic",
    "Error",
    "Field",
    "Function",
    "Host",
    "Implementation",
    "LoadError",
    "Metadata",
    "ModelReport",
    "NearMissWarning",
    "Op",
    "OpDef",
    "Operand",
    "Region",
    "RegionLike",
    "Registry",
    "Result",
    "RewriteReport",
    "Signature",
    "Table",
    "Tensor",
    "Type",
    "TypeLike",
    "UnknownOpError",
    "Value",
    "builds",
    "check_onnx",
    "const",
    "extern",
    "function",
    "load",
    "op",
    "rewrite_onnx",
]

# Tracebacks and help() show the public name.
for _class in (ClashError, Error, LoadError, NearMissWarning, UnknownOpError):
    _class.__module__ = __name__
