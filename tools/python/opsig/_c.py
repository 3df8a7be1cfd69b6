"""opsig/abi/opsig.h in ctypes, which a test holds to the header. Names are its own, without the prefix."""

import typing
from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    c_char,
    c_char_p,
    c_double,
    c_int32,
    c_int64,
    c_size_t,
    c_uint32,
    c_void_p,
    sizeof,
)
from typing import Any

ABI_VERSION = 1
ENTRY_POINT = "opsig_get_plugin"
NEWEST = 2**31 - 1
OK, FAILED, NO_ROOM, BAD_ARGUMENT = range(4)
VT_UNSET, VT_BOOL, VT_INT, VT_FLOAT, VT_STRING, VT_DATA_TYPE, VT_TYPE, VT_BYTES, VT_TENSOR, VT_NAMED_ATTRS = range(10)
VT_LIST = 16
INPUT_REQUIRED, INPUT_OPTIONAL, INPUT_VARIADIC = range(3)
OUTPUT_REQUIRED, OUTPUT_VARIADIC, OUTPUT_OPTIONAL = range(3)
ORIGIN_FIXED, ORIGIN_INFERRED, ORIGIN_SUPPLIED, ORIGIN_PARTIAL = range(4)
TRAIT_PURE, TRAIT_COMMUTATIVE, TRAIT_READS, TRAIT_WRITES, TRAIT_TERMINATOR = 1, 2, 4, 8, 16
PROPERTY_NO, PROPERTY_YES, PROPERTY_UNKNOWN = range(3)

Struct = typing.TypeVar("Struct", bound=Structure)


def new(struct: type[Struct], **members: object) -> Struct:
    return struct(sizeof(struct), **members)


def has(item: Structure, member: str) -> bool:
    """OPSIG_HAS: whether the one who filled the struct knew of this member."""
    place = getattr(type(item), member)
    return bool(item.struct_size >= place.offset + place.size)


def first_size(struct: type[Structure]) -> int:
    """The size that it had at first, below which it is malformed."""
    if struct not in _FIRST_LAST_MEMBERS:
        return sizeof(struct)
    place = getattr(struct, _FIRST_LAST_MEMBERS[struct])
    return int(place.offset + place.size)


def _members(**members: Any) -> list[tuple[str, Any]]:
    return [("struct_size", c_uint32), *members.items()]


def _array_of(struct: type[Structure]) -> Any:
    return POINTER(POINTER(struct))


_STATUS = c_int32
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
    bytes=POINTER(c_char),
    integers=POINTER(c_int64),
    reals=POINTER(c_double),
    items=_array_of(Value),
)


class Type(Structure):
    _fields_ = _members(rank=c_int32, text=c_char_p, kind=c_char_p, element=c_char_p, dims=_TEXTS)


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
    _fields_ = _members(
        kind=c_int32,
        name=c_char_p,
        doc=c_char_p,
        pattern=c_char_p,
        min_count=c_size_t,
        effects=c_uint32,
        need_count=c_size_t,
        needs=_TEXTS,
    )


class Output(Structure):
    _fields_ = _members(
        kind=c_int32,
        name=c_char_p,
        doc=c_char_p,
        pattern=c_char_p,
        min_count=c_size_t,
        count=c_char_p,
        in_place_of=c_char_p,
        origin=c_int32,
        view_of=c_char_p,
    )


class Region(Structure):
    _fields_ = _members(kind=c_int32, name=c_char_p, doc=c_char_p, min_count=c_size_t)


class Successor(Structure):
    _fields_ = _members(kind=c_int32, name=c_char_p, doc=c_char_p, min_count=c_size_t, forwards=c_char_p)


class Constraint(Structure):
    _fields_ = _members(kind=c_char_p, value=POINTER(Value), text=c_char_p)


class Attr(Structure):
    _fields_ = _members(
        kind=c_int32,
        name=c_char_p,
        doc=c_char_p,
        type=c_char_p,
        default_value=POINTER(Value),
        default_text=c_char_p,
        constraint_count=c_size_t,
        constraints=_array_of(Constraint),
        is_required=c_int32,
    )


class TypeVar(Structure):
    _fields_ = _members(
        is_whole=c_int32,
        name=c_char_p,
        doc=c_char_p,
        pattern=c_char_p,
        promoted_from_count=c_size_t,
        promoted_from=_TEXTS,
    )


class Note(Structure):
    _fields_ = _members(key=c_char_p, value=c_char_p)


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
        type_vars=_array_of(TypeVar),
        condition_count=c_size_t,
        conditions=_TEXTS,
        note_count=c_size_t,
        notes=_array_of(Note),
        doc=c_char_p,
        text=c_char_p,
        advice=c_char_p,
        deprecated_in=c_int32,
        removed_in=c_int32,
        traits=c_uint32,
        has_rule=c_int32,
        user_trait_count=c_size_t,
        user_traits=_TEXTS,
        successor_count=c_size_t,
        successors=_array_of(Successor),
    )


class Entry(Structure):
    _fields_ = _members(spelling=c_char_p, name=c_char_p, since=c_int32, removed_in=c_int32)


class Entries(Structure):
    _fields_ = _members(count=c_size_t, items=_array_of(Entry))


class Alias(Structure):
    _fields_ = _members(is_mount=c_int32, **{"from": c_char_p}, to=c_char_p)


class Aliases(Structure):
    _fields_ = _members(count=c_size_t, items=_array_of(Alias))


class RegionType(Structure):
    _fields_ = _members(argument_count=c_size_t, arguments=_TEXTS, result_count=c_size_t, results=_TEXTS)


class BlockType(Structure):
    _fields_ = _members(argument_count=c_size_t, arguments=_TEXTS)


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
        successor_count=c_size_t,
        successors=_array_of(BlockType),
        has_property=CFUNCTYPE(c_int32, c_void_p, c_size_t, c_char_p),
        user=c_void_p,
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


class RegionEntry(Structure):
    _fields_ = _members(
        is_answered=c_int32,
        runs_surely=c_int32,
        never_runs=c_int32,
        argument_count=c_size_t,
        arguments=_TEXTS,
        carried_from=POINTER(c_size_t),
    )


class Storage(Structure):
    _fields_ = _members(data=c_void_p, capacity=c_size_t, used=c_size_t, needed=c_size_t, error=POINTER(Diagnostic))


class Plugin(Structure):
    pass


def _query(answer: type[Structure], *arguments: Any) -> Any:
    """A function of a plugin. Its own arguments lie between `self` and `storage, out`."""
    return CFUNCTYPE(_STATUS, POINTER(Plugin), *arguments, POINTER(Storage), POINTER(POINTER(answer)))


Plugin._fields_ = _members(
    abi_version=c_uint32,
    library_version=c_char_p,
    state=c_void_p,
    op_count=CFUNCTYPE(c_size_t, POINTER(Plugin)),
    op_at=_query(Op, c_size_t),
    find=_query(Op, c_char_p, c_int32),
    list=_query(Entries, c_char_p),
    versions=_query(Entries, c_char_p),
    aliases=_query(Aliases),
    infer=_query(Inference, c_char_p, c_int32, POINTER(Call)),
    parse_type=_query(Type, c_char_p),
    enter=_query(RegionEntry, c_char_p, c_int32, POINTER(Call), c_size_t),
)

EntryPoint = CFUNCTYPE(POINTER(Plugin))


class Tensor(Structure):
    _fields_ = _members(element=c_char_p, rank=c_size_t, dims=POINTER(c_int64), data=c_void_p, byte_count=c_size_t)


class Context(Structure):
    pass


Context._fields_ = _members(
    state=c_void_p,
    op_name=c_char_p,
    input_count=c_size_t,
    inputs=_array_of(Tensor),
    attr_count=c_size_t,
    attrs=_array_of(Value),
    output_count=c_size_t,
    output_types=_array_of(Type),
    allocate_output=CFUNCTYPE(
        _STATUS, POINTER(Context), c_size_t, c_char_p, c_size_t, POINTER(c_int64), POINTER(c_void_p)
    ),
    fail=CFUNCTYPE(None, POINTER(Context), c_char_p),
)

Create = CFUNCTYPE(_STATUS, c_void_p, POINTER(Context), POINTER(Op), POINTER(c_void_p))
Destroy = CFUNCTYPE(None, c_void_p, c_void_p)
Execute = CFUNCTYPE(_STATUS, c_void_p, POINTER(Context), POINTER(Op))


class Implementation(Structure):
    _fields_ = _members(
        user=c_void_p, create=Create, destroy=Destroy, execute=Execute, release=CFUNCTYPE(None, c_void_p)
    )


class Host(Structure):
    pass


Host._fields_ = _members(
    abi_version=c_uint32,
    state=c_void_p,
    bind=CFUNCTYPE(_STATUS, POINTER(Host), c_char_p, POINTER(Implementation)),
    unbind=CFUNCTYPE(_STATUS, POINTER(Host), c_char_p),
    near_miss=CFUNCTYPE(c_size_t, POINTER(Host), c_char_p, POINTER(c_char), c_size_t),
)

# For each struct that has grown, the member that was its last.
_FIRST_LAST_MEMBERS: dict[type[Structure], str] = {
    Plugin: "parse_type",
    Input: "min_count",
    Output: "origin",
    Op: "has_rule",
    Call: "region_groups",
    Host: "unbind",
}
