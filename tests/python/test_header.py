"""`_c.py` says all that opsig.h does, and the same. The compiler is the judge."""

import ctypes
import re

from plugin import TestCase

from checks import attempt
from opsig import _c
from toolchain import COMPILE_CXX, HEADERS

HEADER = re.sub(r"/\*.*?\*/", "", (HEADERS / "abi/opsig.h").read_text(), flags=re.DOTALL)
STRUCTS = [value for value in vars(_c).values() if isinstance(value, type) and hasattr(value, "_fields_")]
NUMBERS = {name: value for name, value in vars(_c).items() if name.isupper() and isinstance(value, int)}

# By the codes that ctypes shares with the struct module.
SCALARS = {
    "c": "char",
    "i": "int",
    "I": "unsigned",
    "l": "long",
    "L": "unsigned long",
    "q": "long long",
    "Q": "unsigned long long",
    "d": "double",
    "z": "char*",
    "P": "void*",
}

# ctypes has no const, so `plain` drops it at every depth.
PRELUDE = """
#include <opsig/abi/opsig.h>
#include <string_view>
#include <type_traits>
template <class T> struct without_const { using type = T; };
template <class T> using plain = typename without_const<std::remove_const_t<T>>::type;
template <class T> struct without_const<T*> { using type = plain<T>*; };
template <class R, class... A> struct without_const<R(A...)> { using type = plain<R>(plain<A>...); };
template <class R, class... A> using function = R (*)(A...);
"""


def c_name(struct):
    return "opsig" + re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), struct.__name__)


def c_type(ctype):
    if ctype is None:
        return "void"
    if issubclass(ctype, ctypes.Structure):
        return c_name(ctype)
    if hasattr(ctype, "_argtypes_"):
        return f"function<{', '.join(map(c_type, [ctype._restype_, *ctype._argtypes_]))}>"
    return SCALARS[ctype._type_] if isinstance(ctype._type_, str) else c_type(ctype._type_) + "*"


def claims_about(struct):
    name = c_name(struct)
    yield f"static_assert(sizeof({name}) == {ctypes.sizeof(struct)});"
    for member, ctype in struct._fields_:
        place = getattr(struct, member)
        yield f"static_assert(offsetof({name}, {member}) == {place.offset});"
        yield f"static_assert(sizeof({name}::{member}) == {place.size});"
        yield f"static_assert(std::is_same_v<plain<decltype({name}::{member})>, {c_type(ctype)}>);"
    # A member in what was padding changes no size, but it does change the number of names that this takes.
    members = ", ".join(member for member, _ in struct._fields_)
    yield f"void count_members({name}& all) {{ [[maybe_unused]] auto& [{members}] = all; }}"


def complaints_about(claims):
    source = PRELUDE + "\n".join(claims)
    return attempt([*COMPILE_CXX, "-fsyntax-only", "-xc++", "-"], input=source).stdout


class Header(TestCase):
    def test_every_struct_and_number_is_mirrored(self):
        self.assertCountEqual(map(c_name, STRUCTS), re.findall(r"struct (\w+) \{", HEADER))
        enumerators = re.findall(r"OPSIG_(\w+)", "".join(re.findall(r"enum \{.*?\}", HEADER, flags=re.DOTALL)))
        constants = re.findall(r"#define OPSIG_(\w+) +\w", HEADER)
        self.assertCountEqual(NUMBERS, enumerators + constants)

    def test_layouts_types_and_values_are_the_same(self):
        claims = [claim for struct in STRUCTS for claim in claims_about(struct)]
        claims += [f"static_assert(OPSIG_{name} == {value});" for name, value in NUMBERS.items()]
        claims.append(f'static_assert(std::string_view(OPSIG_ENTRY_POINT) == "{_c.ENTRY_POINT}");')
        claims.append(f"static_assert(std::is_same_v<plain<opsig_entry_point>, {c_type(_c.EntryPoint)}>);")
        self.assertEqual(complaints_about(claims), "")

    def test_a_wrong_mirror_is_noticed(self):
        unsigned_since = [(name, ctypes.c_uint32 if name == "since" else ctype) for name, ctype in _c.Entry._fields_]
        no_padding_member = [field for field in _c.Alias._fields_ if field[0] != "is_mount"]
        wrong = {"Entry": unsigned_since, "Alias": no_padding_member}
        structs = [type(name, (ctypes.Structure,), {"_fields_": fields}) for name, fields in wrong.items()]
        complaints = complaints_about(claim for struct in structs for claim in claims_about(struct))
        self.assertEqual(complaints.count("error:"), 2, complaints)
