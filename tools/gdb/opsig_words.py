"""Spells the words of a type or a dim, as include/opsig/type does. A word is a signed integer of 64 bits."""

import re
import struct
from collections.abc import Iterator, Sequence

Words = Sequence[int]

DTYPES = """? bool f16 bf16 f32 f64 i8 i16 i32 i64 u8 u16 u32 u64 c64 c128 c32 string i2 i4 u1 u2 u4 f8e4m3fn
    f8e4m3fnuz f8e5m2 f8e5m2fnuz f8e8m0 f6e2m3 f6e3m2 f4e2m1 f4e1m2 hif8 hif4 qi8 qi16 qi32 qu8 qu16 resource variant
    string_ref dual dual_sub_i8 dual_sub_u8""".split()
USER_DTYPE = 63

_FLOAT_DTYPE = re.compile(r"(b|hi)?f\d")
_KINDS = "unknown none tensor seq opt map custom element integer string floating integers".split()
_SYMBOL_ALPHABET = " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
_SPECIAL_DIMS = ["?", "<overflow>", "<division by zero>"]
_SYMBOL_TAG, _POOLED_TAG = 9, 10
_NAME_ATOM, _QUOTIENT_ATOM, _MINIMUM_ATOM = range(3)
_LEAST_NUMBER = -(2**62)
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}


def _bits(word: int, shift: int, width: int) -> int:
    return word >> shift & (1 << width) - 1


def quoted(content: bytes) -> str:
    def escaped(char: str) -> str:
        if char in _ESCAPES or char.isprintable():
            return _ESCAPES.get(char, char)
        return "".join(f"\\x{byte:02x}" for byte in char.encode(errors="surrogateescape"))

    return '"' + "".join(map(escaped, content.decode(errors="surrogateescape"))) + '"'


def bare_or_quoted(name: bytes, pattern: bytes = rb"[A-Za-z_]\w*") -> str:
    return name.decode() if re.fullmatch(pattern, name) else quoted(name)


def _chars(words: Words, count: int) -> bytes:
    return b"".join(struct.pack(">q", word) for word in words[: (count + 7) // 8])[:count]


def _float(word: int) -> str:
    return repr(struct.unpack("d", struct.pack("q", word))[0])


def _terms(polynomial: Words) -> Iterator[tuple[int, list[Words]]]:
    """The coefficient and the atoms of each."""
    while polynomial:
        end = 2 + _bits(polynomial[1], 0, 32)
        atoms, rest = [], polynomial[2:end]
        while rest:
            size = 1 if _bits(rest[0], 60, 4) == _SYMBOL_TAG else max(1, _bits(rest[0], 28, 28))
            atoms.append(rest[:size])
            rest = rest[size:]
        yield polynomial[0], atoms
        polynomial = polynomial[end:]


def _is_quotient(atom: Words) -> bool:
    return len(atom) > 1 and _bits(atom[0], 56, 4) == _QUOTIENT_ATOM


def _operand_of_division(polynomial: Words, is_divisor: bool) -> str:
    terms = list(_terms(polynomial))
    coefficient, atoms = terms[0] if terms else (0, [])
    is_simple = not atoms or (coefficient == 1 and len(atoms) == 1 and not _is_quotient(atoms[0]))
    is_bare = len(terms) <= 1 and (is_simple or (not is_divisor and coefficient > 0))
    return spell_polynomial(polynomial) if is_bare else f"({spell_polynomial(polynomial)})"


def _atom(atom: Words, is_in_product: bool) -> str:
    if len(atom) == 1:
        return spell_dim(atom[0], ())
    kind, split = _bits(atom[0], 56, 4), _bits(atom[0], 0, 28)
    if kind == _NAME_ATOM:
        return bare_or_quoted(_chars(atom[1:], split))
    left, right = atom[1 : 1 + split], atom[1 + split :]
    if kind == _QUOTIENT_ATOM:
        quotient = f"{_operand_of_division(left, False)} / {_operand_of_division(right, True)}"
        return f"({quotient})" if is_in_product else quotient
    return f"{'min' if kind == _MINIMUM_ATOM else 'max'}({spell_polynomial(left)}, {spell_polynomial(right)})"


def spell_polynomial(polynomial: Words) -> str:
    text = ""
    for coefficient, atoms in sorted(_terms(polynomial), key=lambda term: term[0] < 0):
        is_in_product = abs(coefficient) != 1 or len(atoms) > 1 or (not text and coefficient < 0)
        factors = [str(abs(coefficient))] if abs(coefficient) != 1 or not atoms else []
        factors += [_atom(atom, is_in_product) for atom in atoms]
        if coefficient < 0:
            text += " - " if text else "-"
        elif text:
            text += " + "
        text += "*".join(factors)
    return text or "0"


def spell_dim(word: int, pool: Words) -> str:
    if word >= _LEAST_NUMBER:
        return str(word)
    if _bits(word, 60, 4) == _SYMBOL_TAG:
        return "".join(_SYMBOL_ALPHABET[_bits(word, shift, 6)] for shift in range(54, -1, -6)).rstrip()
    if _bits(word, 60, 4) == _POOLED_TAG:
        return spell_polynomial(pool[_bits(word, 16, 32) :][: _bits(word, 0, 16)])
    return _SPECIAL_DIMS[_bits(word, 0, 60)]


def spell_dims(dims: Words, pool: Words) -> str:
    return ", ".join(spell_dim(word, pool) for word in dims)


def spell_type(words: Words) -> str:
    header = words[0]
    kind, count, name_size = _KINDS[_bits(header, 0, 4)], _bits(header, 16, 16), _bits(header, 40, 23)
    if kind in ("seq", "opt", "map", "custom"):
        head = kind if kind != "custom" else "!" + bare_or_quoted(_chars(words[1:], name_size), rb"[A-Za-z_][\w.]*")
        parameters = ", ".join(map(spell_type, _parameters(words[1 + (name_size + 7) // 8 :], count)))
        return f"{head}<{parameters}>" if count else head

    dims, after_dims = spell_dims(words[1 : 1 + count], words), words[1 + count :]
    values = after_dims[: _bits(header, 32, 8)]
    name = _chars(after_dims[len(values) :], name_size)
    element = name.decode() if _bits(header, 8, 8) == USER_DTYPE else DTYPES[_bits(header, 8, 8)]
    if kind == "floating":
        return _float(words[1])
    if kind != "tensor":
        by_kind = {"element": element, "integer": dims, "string": quoted(name), "integers": f"[{dims}]"}
        return {"unknown": "?", "none": "none", **by_kind}[kind]
    is_ranked, has_values = _bits(header, 4, 1), _bits(header, 5, 1)
    is_float = _bits(header, 8, 8) != USER_DTYPE and _FLOAT_DTYPE.match(element)
    elements = ", ".join(map(_float, values)) if is_float else spell_dims(values, words)
    return f"{element}[{dims if is_ranked else '*'}]" + (f"{{{elements}}}" if has_values else "")


def _parameters(words: Words, count: int) -> Iterator[Words]:
    for _ in range(count):
        yield words[1 : 1 + words[0]]
        words = words[1 + words[0] :]
