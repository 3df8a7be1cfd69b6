"""opsig/abi/opsig.h in ctypes, as far as this package uses it. Members keep their C names."""

from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    c_char_p,
    c_double,
    c_int32,
    c_int64,
    c_size_t,
    c_uint32,
    c_void_p,
    sizeof,
)
from typing import Any, TypeVar

ABI_VERSION = 1
ENTRY_POINT = "opsig_get_plugin"
NEWEST = 2**31 - 1
OK, FAILED, NO_ROOM, BAD_ARGUMENT = range(4)
VT_LIST = 16

Struct = TypeVar("Struct", bound=Structure)


def new(struct: type[Struct], **members: object) -> Struct:
    return struct(sizeof(struct), **members)


def _members(**members: Any) -> list[tuple[str, Any]]:
    return [("struct_size", c_uint32), *members.items()]


def _array_of(struct: type[Structure]) -> Any:
    return POINTER(POINTER(struct))


_TEXTS = POINTER(c_char_p)
_GROUPS = POINTER(c_uint32)


class Value(Structure):
    pass


Value._fields_ = _members(
    kind=c_int32,
    name=c_char_p,
    integer=c_int64,
    real=c_double,
    type=c_char_p,
    count=c_size_t,
    bytes=c_void_p,
    integers=POINTER(c_int64),
    reals=POINTER(c_double),
    items=_array_of(Value),
)


class Type(Structure):
    _fields_ = _members(rank=c_int32, text=c_char_p)


class Diagnostic(Structure):
    _fields_ = _members(
        code=c_char_p,
        message=c_char_p,
        op=c_char_p,
        field_kind=c_char_p,
        field=c_char_p,
        expected=c_char_p,
        found=c_char_p,
        note=c_char_p,
    )


class Input(Structure):
    _fields_ = _members(kind=c_int32, name=c_char_p, doc=c_char_p, pattern=c_char_p, min_count=c_size_t)


class Output(Structure):
    _fields_ = Input._fields_


class Region(Structure):
    _fields_ = _members(kind=c_int32, name=c_char_p, doc=c_char_p, min_count=c_size_t)


class Attr(Structure):
    _fields_ = _members(
        kind=c_int32,
        name=c_char_p,
        doc=c_char_p,
        type=c_char_p,
        default_value=POINTER(Value),
        default_text=c_char_p,
        constraint_count=c_size_t,
        constraints=c_void_p,
        is_required=c_int32,
    )


class Op(Structure):
    _fields_ = _members(
        since=c_int32,
        name=c_char_p,
        input_count=c_size_t,
        inputs=_array_of(Input),
        attr_count=c_size_t,
        attrs=_array_of(Attr),
        output_count=c_size_t,
        outputs=_array_of(Output),
        region_count=c_size_t,
        regions=_array_of(Region),
        type_var_count=c_size_t,
        type_vars=c_void_p,
        condition_count=c_size_t,
        conditions=_TEXTS,
        note_count=c_size_t,
        notes=c_void_p,
        doc=c_char_p,
        text=c_char_p,
        advice=c_char_p,
        deprecated_in=c_int32,
        removed_in=c_int32,
    )


class Entry(Structure):
    _fields_ = _members(spelling=c_char_p, name=c_char_p, since=c_int32, removed_in=c_int32)


class Entries(Structure):
    _fields_ = _members(count=c_size_t, items=_array_of(Entry))


class RegionType(Structure):
    _fields_ = _members(argument_count=c_size_t, arguments=_TEXTS, result_count=c_size_t, results=_TEXTS)


class Call(Structure):
    _fields_ = _members(
        has_result_count=c_int32,
        result_count=c_size_t,
        results=_TEXTS,
        input_count=c_size_t,
        inputs=_TEXTS,
        attr_count=c_size_t,
        attrs=_array_of(Value),
        region_count=c_size_t,
        regions=_array_of(RegionType),
        input_group_count=c_size_t,
        input_groups=_GROUPS,
        output_group_count=c_size_t,
        output_groups=_GROUPS,
        region_group_count=c_size_t,
        region_groups=_GROUPS,
    )


class Assumption(Structure):
    _fields_ = _members(left=c_char_p, relation=c_char_p, right=c_char_p)


class Inference(Structure):
    _fields_ = _members(
        result_count=c_size_t,
        results=_array_of(Type),
        output_group_count=c_size_t,
        output_groups=_GROUPS,
        assumption_count=c_size_t,
        assumptions=_array_of(Assumption),
    )


class Storage(Structure):
    _fields_ = _members(data=c_void_p, capacity=c_size_t, used=c_size_t, needed=c_size_t, error=POINTER(Diagnostic))


def _query(*arguments: Any) -> Any:
    """A function of a plugin. Its own arguments lie between `self` and `storage, out`."""
    return CFUNCTYPE(c_int32, c_void_p, *arguments, c_void_p, c_void_p)


class Plugin(Structure):
    _fields_ = _members(
        abi_version=c_uint32,
        library_version=c_char_p,
        state=c_void_p,
        op_count=CFUNCTYPE(c_size_t, c_void_p),
        op_at=_query(c_size_t),
        find=_query(c_char_p, c_int32),
        list=_query(c_char_p),
        versions=_query(c_char_p),
        aliases=_query(),
        infer=_query(c_char_p, c_int32, POINTER(Call)),
        parse_type=_query(c_char_p),
    )


class Tensor(Structure):
    _fields_ = _members(element=c_char_p, rank=c_size_t, dims=POINTER(c_int64), data=c_void_p, byte_count=c_size_t)


class Context(Structure):
    _fields_ = _members(
        state=c_void_p,
        op_name=c_char_p,
        input_count=c_size_t,
        inputs=_array_of(Tensor),
        attr_count=c_size_t,
        attrs=_array_of(Value),
        output_count=c_size_t,
        output_types=_array_of(Type),
        allocate_output=CFUNCTYPE(c_int32, c_void_p, c_size_t, c_char_p, c_size_t, POINTER(c_int64), c_void_p),
        fail=CFUNCTYPE(None, c_void_p, c_char_p),
    )


Create = CFUNCTYPE(c_int32, c_void_p, POINTER(Context), POINTER(Op), POINTER(c_void_p))
Destroy = CFUNCTYPE(None, c_void_p, c_void_p)
Execute = CFUNCTYPE(c_int32, c_void_p, POINTER(Context), POINTER(Op))


class Implementation(Structure):
    _fields_ = _members(user=c_void_p, create=Create, destroy=Destroy, execute=Execute, release=c_void_p)


class Host(Structure):
    _fields_ = _members(
        abi_version=c_uint32,
        state=c_void_p,
        bind=CFUNCTYPE(c_int32, c_void_p, c_char_p, POINTER(Implementation)),
        unbind=CFUNCTYPE(c_int32, c_void_p, c_char_p),
    )
