// Making an attribute of a given kind, from nothing or from one that serves as that kind.
#pragma once

#include <opsig/type/attribute.hpp>

namespace opsig::detail {

// Zero, false, or nothing in it.
constexpr attribute empty_value(attr_kind kind) {
  switch (kind) {
    case attr_kind::boolean:
      return false;
    case attr_kind::integer:
      return 0;
    case attr_kind::floating:
      return 0.0;
    case attr_kind::string:
      return "";
    case attr_kind::dtype:
      return dtype();
    case attr_kind::type:
      return type();
    case attr_kind::bytes:
      return bytes();
    case attr_kind::tensor:
      return tensor();
    case attr_kind::map:
      return attribute::map_of({});
    default:
      return attribute::list_of(kind);
  }
}

// `value` serves as `kind`; the result is of exactly that kind.
constexpr attribute converted(attr_view value, attr_kind kind) {
  if (value.kind() == kind || !value) return value;
  if (kind == attr_kind::floating) return value.as<double>();
  if (kind == attr_kind::bytes) return value.as<bytes>();
  if (value.size() == 0) return attribute::list_of(kind);
  if (kind == attr_kind::floats) return value.as<list<double>>();
  return value.as<list<bytes>>();
}

}  // namespace opsig::detail
