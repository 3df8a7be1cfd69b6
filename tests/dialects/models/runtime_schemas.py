"""The schemas that onnxruntime adds to ONNX's, under the member names of onnx.defs."""

from types import SimpleNamespace
from typing import Any

from onnx.defs import OpSchema
from onnxruntime.capi import onnxruntime_pybind11_state as runtime

import onnx

MICROSOFT = "com.microsoft"


def _parameters(parameters: list[Any], least: int) -> list[SimpleNamespace]:
    return [
        SimpleNamespace(
            name=parameter.name,
            option=parameter.option,
            types=parameter.types,
            type_str=parameter.typeStr,
            is_homogeneous=parameter.isHomogeneous,
            min_arity=least - position if parameter.option.name == "Variadic" else 1,
        )
        for position, parameter in enumerate(parameters)
    ]


def _attribute(attribute: Any) -> SimpleNamespace:
    return SimpleNamespace(
        name=attribute.name,
        type=OpSchema.AttrType(int(attribute.type)),
        required=attribute.required,
        default_value=onnx.AttributeProto.FromString(attribute._default_value),
    )


def _schema(schema: Any) -> SimpleNamespace:
    return SimpleNamespace(
        name=schema.name,
        domain=schema.domain,
        since_version=schema.since_version,
        deprecated=schema.deprecated,
        inputs=_parameters(schema.inputs, schema.min_input),
        outputs=_parameters(schema.outputs, schema.min_output),
        attributes={name: _attribute(attribute) for name, attribute in schema.attributes.items()},
    )


_STANDARD = {(s.domain, s.name, s.since_version) for s in onnx.defs.get_all_schemas_with_history()}
ADDED = [
    _schema(s)
    for s in runtime.get_all_operator_schema()
    if s.domain in ("", MICROSOFT) and (s.domain, s.name, s.since_version) not in _STANDARD
]
_KERNELS = {(k.domain, k.op_name) for k in runtime.get_all_opkernel_def() if k.provider == "CPUExecutionProvider"}
WITH_KERNEL = {(s.domain, s.name) for s in ADDED} & _KERNELS
