"""The models that the onnx package ships with their real inputs and outputs."""

import functools
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from trials import Run, Trial

import onnx
from onnx import numpy_helper

DATA = Path(onnx.__file__).parent / "backend" / "test" / "data"
SMALL = 64


@dataclass(frozen=True)
class Recording:
    name: str
    model: onnx.ModelProto
    inputs: dict[str, Any]
    outputs: dict[str, Any]


def _load_value(path: Path, declared: onnx.TypeProto) -> Any:
    if declared.HasField("sequence_type"):
        return numpy_helper.to_list(onnx.SequenceProto.FromString(path.read_bytes()))
    if declared.HasField("optional_type"):
        return numpy_helper.to_optional(onnx.OptionalProto.FromString(path.read_bytes()))
    return numpy_helper.to_array(onnx.TensorProto.FromString(path.read_bytes()))


def _load(folder: Path) -> Recording:
    model = onnx.load(folder / "model.onnx")
    weights = {tensor.name for tensor in model.graph.initializer}
    fed = [value for value in model.graph.input if value.name not in weights]
    data = folder / "test_data_set_0"
    inputs = {v.name: _load_value(data / f"input_{i}.pb", v.type) for i, v in enumerate(fed)}
    outputs = {v.name: _load_value(data / f"output_{i}.pb", v.type) for i, v in enumerate(model.graph.output)}
    return Recording(folder.name, model, inputs, outputs)


@functools.cache
def recordings(collection: str) -> list[Recording]:
    return [_load(path.parent) for path in sorted((DATA / collection).glob("*/model.onnx"))]


def without_declared_results(model: onnx.ModelProto) -> onnx.ModelProto:
    copy = onnx.ModelProto()
    copy.CopyFrom(model)
    copy.graph.ClearField("value_info")
    for output in copy.graph.output:
        output.ClearField("type")
    _forget_sizes_in_sequences(copy)
    return copy


def _make_constant(model: onnx.ModelProto, values: dict[str, np.ndarray]) -> None:
    for position in reversed(range(len(model.graph.input))):
        declared = model.graph.input[position]
        if declared.name in values and declared.type.HasField("tensor_type"):
            model.graph.initializer.append(numpy_helper.from_array(values[declared.name], declared.name))
            del model.graph.input[position]


def _forget_sizes_in_sequences(model: onnx.ModelProto) -> None:
    """Some models give one name to a size that differs between a sequence's items, which ONNX does not allow."""
    for declared in model.graph.input:
        for dim in declared.type.sequence_type.elem_type.tensor_type.shape.dim:
            if dim.dim_param:
                dim.Clear()


def _small_inputs(recording: Recording) -> dict[str, np.ndarray]:
    return {k: v for k, v in recording.inputs.items() if isinstance(v, np.ndarray) and v.size <= SMALL}


def _declared_binding(recording: Recording) -> dict[str, int]:
    values = recording.inputs
    return {
        dim.dim_param: size
        for declared in recording.model.graph.input
        if isinstance(values.get(declared.name), np.ndarray)
        for dim, size in zip(declared.type.tensor_type.shape.dim, values[declared.name].shape, strict=False)
        if dim.dim_param
    }


def with_constants(recording: Recording) -> Trial:
    """No declared results, and every small input an initializer."""
    model = without_declared_results(recording.model)
    _make_constant(model, _small_inputs(recording))
    return Trial(recording.name, model, [Run(_declared_binding(recording), recording.outputs)])


def blur(model: onnx.ModelProto, rng: random.Random) -> dict[str, int]:
    """Hides some of what the inputs declare, and gives the sizes of the symbols that it brings in."""
    binding: dict[str, int] = {}
    for declared in model.graph.input:
        if not declared.type.HasField("tensor_type"):
            continue
        if rng.random() < 0.15:
            declared.type.tensor_type.ClearField("shape")
        for dim in declared.type.tensor_type.shape.dim:
            chance = rng.random()
            if chance < 0.15:
                dim.Clear()
            elif chance < 0.7 and dim.HasField("dim_value"):
                name = f"Of{dim.dim_value}{rng.choice('ab')}"
                binding[name] = dim.dim_value
                dim.dim_param = name
    return binding


def blurred(recording: Recording, seed: int) -> Trial:
    """The same run seen with less knowledge: whatever is still inferred must hold."""
    rng = random.Random(f"{recording.name} {seed}")
    model = without_declared_results(recording.model)
    _make_constant(model, {k: v for k, v in _small_inputs(recording).items() if rng.random() < 0.7 and v.ndim < 2})
    binding = _declared_binding(recording) | blur(model, rng)
    shown = ", ".join(onnx.helper.printable_value_info(value) for value in model.graph.input)
    return Trial(f"{recording.name} ({shown})", model, [Run(binding, recording.outputs)])
