"""Every declared signature against onnx.defs, or against onnxruntime's schemas."""

import collections
import itertools
import json
import re

import numpy as np
import pytest
from command import run
from onnx.defs import OpSchema
from runtime_schemas import ADDED, MICROSOFT
from verdicts import element_name

import onnx

SCHEMAS = {
    (f"{(schema.domain or 'ai.onnx').removeprefix('ai.')}.{schema.name}", schema.since_version): schema
    for schema in [*onnx.defs.get_all_schemas_with_history(), *ADDED]
}
ARITIES = {"Single": "required", "Optional": "optional", "Variadic": "variadic"}
KINDS = {"INT": "int", "FLOAT": "float", "STRING": "string", "TENSOR": "tensor", "SPARSE_TENSOR": "tensor"}
KINDS |= {"TYPE_PROTO": "type", "INTS": "list<int>", "FLOATS": "list<float>", "STRINGS": "list<string>"}


@pytest.fixture(scope="module")
def declared():
    return {(op["name"], op["since"]): op for op in json.loads(run("export", "--format", "json").stdout)["ops"]}


def words_of(pattern):
    while "[" in pattern:
        pattern = re.sub(r"\[[^\[\]]*\]", "", pattern)
    if choice := re.fullmatch(r"if\([^,]*, (.*), (.*)\)", pattern):
        pattern = " | ".join(dict.fromkeys(choice.groups()))
    return [word for word in re.findall(r"\w+|\S", pattern) if word not in ("each", "like", "!")]


def read_types(words, variables):
    """Consumes alternatives from the front of `words`, and gives every type that they admit, without shapes."""
    types = set()
    while True:
        word = words.pop(0)
        word = words.pop(0) if word == "some" else word
        if word in ("seq", "opt", "map", "sparse_tensor"):
            parts = []
            while words.pop(0) != ">":
                parts.append(read_types(words, variables))
            types |= {f"{word}<{','.join(choice)}>" for choice in itertools.product(*parts)}
        else:
            types |= read_types(words_of(variables[word]), {}) if word in variables else {word}
        if words[:1] != ["|"]:
            return types
        words.pop(0)


def spelled(onnx_type):
    bare = re.sub(r"\btensor\((\w+)\)", r"\1", onnx_type).replace("optional", "opt").replace(" ", "")
    return re.sub(r"\w+", lambda word: element_name(word[0]), bare).replace("(", "<").replace(")", ">")


def operands(op, schema):
    return zip(op["inputs"] + op["outputs"], [*schema.inputs, *schema.outputs], strict=True)


def differences(declared, compare):
    return [f"{key}: {found}" for key, schema in SCHEMAS.items() for found in compare(declared[key], schema)]


def test_every_schema_is_declared_under_both_names(declared):
    assert (len(SCHEMAS) - len(ADDED), len(ADDED), sum(s.domain == MICROSOFT for s in ADDED)) == (639, 143, 115)
    assert declared.keys() == SCHEMAS.keys()
    assert [name for (name, _), op in declared.items() if not op["doc"]] == []
    unaliased = {name for (name, _), op in declared.items() if f"ai.{name}" not in op["aliases"]}
    assert unaliased == {name for name, _ in SCHEMAS if name.startswith(MICROSOFT)}
    deprecated = {key for key, op in declared.items() if op["deprecated_in"]}
    assert deprecated == {key for key, schema in SCHEMAS.items() if schema.deprecated}


def test_operands_have_onnx_s_names_order_and_arity(declared):
    def compare(op, schema):
        for ours, theirs in ((op["inputs"], schema.inputs), (op["outputs"], schema.outputs)):
            found = [(f["name"], f["kind"], f["min_count"] if f["kind"] == "variadic" else 1) for f in ours]
            # The first Split names its output "outputs...", which is no identifier.
            wanted = [(p.name.rstrip("."), ARITIES[p.option.name], p.min_arity) for p in theirs]
            if found != wanted:
                yield f"{found} should be {wanted}"

    assert differences(declared, compare) == []


def test_operands_admit_exactly_onnx_s_types(declared):
    def compare(op, schema):
        variables = {variable["name"]: variable["pattern"] for variable in op["type_vars"]}
        for field, parameter in operands(op, schema):
            found, wanted = read_types(words_of(field["pattern"]), variables), set(map(spelled, parameter.types))
            if found != wanted:
                yield f"{field['name']} lacks {sorted(wanted - found)} and adds {sorted(found - wanted)}"

    assert differences(declared, compare) == []


def test_operands_that_onnx_ties_to_one_type_share_a_variable(declared):
    def compare(op, schema):
        tied = collections.defaultdict(list)
        for field, parameter in operands(op, schema):
            words = words_of(field["pattern"])
            if not parameter.is_homogeneous and "some" not in words:
                yield f"the types of {field['name']} should be free to differ"
            if parameter.is_homogeneous and len(parameter.types) > 1:
                tied[parameter.type_str].append(tuple(words))
        for variable, patterns in tied.items():
            if len(set(patterns)) > 1 or (len(patterns) > 1 and {"|", "some"} & set(patterns[0])):
                yield f"{variable} is {patterns}"

    assert differences(declared, compare) == []


def as_f32(value):
    if isinstance(value, list):
        return list(map(as_f32, value))
    if isinstance(value, float):
        return repr(np.float32(value))
    return value.decode() if isinstance(value, bytes) else value


def expected_attribute(attribute, is_element_type):
    """An integer that numbers an element type is declared as one, and its 0 as unset."""
    default = onnx.helper.get_attribute_value(attribute.default_value) if attribute.default_value.type else None
    if is_element_type and attribute.type == OpSchema.AttrType.INT:
        return "dtype", attribute.required, element_name(onnx.TensorProto.DataType.Name(default)) if default else None
    return KINDS[attribute.type.name], attribute.required, as_f32(default)


def test_attributes_have_onnx_s_kinds_and_defaults(declared):
    def compare(op, schema):
        found = {a["name"]: (a["kind"], a["required"], as_f32(a["default"])) for a in op["attrs"]}
        found |= {region["name"]: ("region", region["kind"] == "required", None) for region in op["regions"]}
        for name in found.keys() | schema.attributes.keys():
            attribute = schema.attributes.get(name)
            if attribute is None or name not in found:
                yield f"only one side has {name}"
            elif attribute.type == OpSchema.AttrType.GRAPH:
                if found[name] != ("region", attribute.required, None):
                    yield f"{name} should be a region"
            elif found[name] != (wanted := expected_attribute(attribute, found[name][0] == "dtype")):
                yield f"{name} is {found[name]}, not {wanted}"

    assert differences(declared, compare) == []
