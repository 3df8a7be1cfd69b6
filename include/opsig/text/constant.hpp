// The type of `const(value)`.
#pragma once

#include <opsig/text/callable.hpp>
#include <opsig/type/natural_type.hpp>

namespace opsig::detail {

// Refines `declared` by what the value says, or leaves it alone and explains.
constexpr bool infer_constant(attr_view value, type& declared, judgement& out) {
  const type natural = natural_type(value, declared.element());
  out.clear();
  if (!check_tensor_sizes(value, out.error)) {
    out.error.in_op("const");
    return false;
  }
  if (!is_value_type(natural) || !is_value_type(declared)) {
    out.refuse(errc::malformed_type, "a valid type of a value", to_text(is_value_type(natural) ? declared : natural));
  } else if (!out.agree(declared, natural)) {
    out.refuse(errc::type_mismatch, to_text(natural), to_text(declared), "the declared type contradicts the constant");
  } else {
    return true;
  }
  out.error.in_op("const");
  return false;
}

}  // namespace opsig::detail
