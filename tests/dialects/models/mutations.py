"""Well-formed files with senseless content, which reach further into the rules than damaged bytes do."""

import random

import numpy as np
from runtime_schemas import ADDED

import onnx
from onnx import AttributeProto, helper, numpy_helper

EXTREMES = [0, 1, -1, 2, -2, 3, 64, 65, 129, 2**31, -(2**31), 2**32 + 1, 2**62, 2**63 - 1, -(2**63)]
REALS = [0.0, -1.0, 0.5, 1e-30, 1e30, float("inf"), float("nan")]

_SCHEMAS = [schema for schema in onnx.defs.get_all_schemas_with_history() if not schema.domain] + ADDED
_SCHEMAS.sort(key=lambda schema: (schema.name, schema.since_version))


def _extremes(rng: random.Random) -> list[int]:
    return rng.choices(EXTREMES, k=rng.choice([0, 1, 1, 2, 2, 3, 4, 6, 8, 70]))


def _change_attribute(model: onnx.ModelProto, rng: random.Random) -> None:
    node = rng.choice(model.graph.node)
    known = [attribute for s in _SCHEMAS if s.name == node.op_type for _, attribute in sorted(s.attributes.items())]
    if not known:
        return
    chosen = rng.choice(known)
    values = {AttributeProto.INT: rng.choice(EXTREMES), AttributeProto.INTS: _extremes(rng)}
    values |= {AttributeProto.FLOAT: rng.choice(REALS), AttributeProto.FLOATS: rng.choices(REALS, k=4)}
    kept = [attribute for attribute in node.attribute if attribute.name != chosen.name]
    if (kind := int(chosen.type)) in values:
        kept.append(helper.make_attribute(chosen.name, values[kind], attr_type=kind))
    node.ClearField("attribute")
    node.attribute.extend(kept)


def _change_constant(model: onnx.ModelProto, rng: random.Random) -> None:
    if not model.graph.initializer:
        return
    tensor = rng.choice(model.graph.initializer)
    array = numpy_helper.to_array(tensor).copy()
    if array.dtype.kind not in "if":
        return
    pool = EXTREMES if array.dtype.kind == "i" else REALS
    with np.errstate(all="ignore"):
        if array.size and rng.random() < 0.6:
            array.flat[rng.randrange(array.size)] = np.array(rng.choice(pool)).astype(array.dtype)
        else:
            array = np.array(rng.choices(pool, k=len(_extremes(rng)))).astype(array.dtype)
    tensor.CopyFrom(numpy_helper.from_array(array, tensor.name))


def _change_shape(model: onnx.ModelProto, rng: random.Random) -> None:
    if not model.graph.input:
        return
    dims = rng.choice(model.graph.input).type.tensor_type.shape.dim
    action = rng.randrange(4) if dims else 0
    if action == 0:
        dims.extend(onnx.TensorShapeProto.Dimension(dim_value=1) for _ in range(rng.choice([1, 1, 60])))
    elif action == 1:
        del dims[rng.randrange(len(dims)) :]
    else:
        rng.choice(dims).dim_value = min(abs(rng.choice(EXTREMES)), 2**63 - 1)


def _change_wiring(model: onnx.ModelProto, rng: random.Random) -> None:
    node = rng.choice(model.graph.node)
    action = rng.randrange(5) if node.input else 0
    if action == 0:
        node.output.append(f"extra{rng.random()}")
    elif action == 1:
        node.input.append(rng.choice(node.input))
    elif action == 2:
        node.input[rng.randrange(len(node.input))] = rng.choice(["", *node.input])
    elif action == 3:
        node.ClearField("attribute")
        node.op_type = rng.choice([schema.name for schema in _SCHEMAS if schema.domain == node.domain] or ["Add"])
    else:
        model.opset_import[0].version = rng.randint(1, 27)


def mutated(model: onnx.ModelProto, rng: random.Random) -> bytes:
    copy = onnx.ModelProto()
    copy.CopyFrom(model)
    for _ in range(rng.randint(1, 3)):
        rng.choice([_change_attribute, _change_constant, _change_shape, _change_wiring])(copy, rng)
    return bytes(copy.SerializeToString())
