// Matching a call's attributes to those of a signature, by name.
#pragma once

#include <opsig/infer/call_state.hpp>
#include <opsig/type/tensor_size.hpp>

namespace opsig::detail {

OPSIG_DETAIL_COLD constexpr diagnostic unknown_attribute(record_view record, std::string_view name) {
  return diagnostic(errc::unknown_attribute, missing_field(record, field_kind::attribute, name)).in_op(record.name());
}

// For a missing or repeated attribute, or one of the wrong kind.
OPSIG_DETAIL_COLD constexpr diagnostic bad_attribute(record_view record, size_t index, errc code,
                                                     std::string_view found = "") {
  const attr_field field(record.fields(field_kind::attribute), index);
  diagnostic error(code);
  error.in_op(record.name()).in_field(field_kind::attribute, field.name());
  if (code == errc::duplicate_attribute) return error.noting("it is given twice; remove one");
  if (code == errc::attribute_kind) return error.mismatch(kind_name(field.kind()), found);
  return error.noting(text("it is required; give it a value of kind ") << kind_name(field.kind()).view());
}

// Enough of a value to recognise it.
OPSIG_DETAIL_COLD constexpr text excerpt(attr_view value) {
  constexpr size_t most_bytes = 4096;
  constexpr size_t most_characters = 120;
  if (encoding_of(value).size() > most_bytes) return text("(") << counted{encoding_of(value).size(), "byte"} << ')';
  const text all = text() << value;
  return text(all.view().substr(0, most_characters)) << (all.size() > most_characters ? "..." : "");
}

OPSIG_DETAIL_COLD constexpr bool fail_attribute(call_state& s, size_t index, const attribute& value) {
  if (s.is_set(index)) return s.fail(bad_attribute(s.record, index, errc::duplicate_attribute));
  return s.fail(
      bad_attribute(s.record, index, errc::attribute_kind, kind_name(value.kind()) << ' ' << excerpt(value).view()));
}

OPSIG_DETAIL_COLD constexpr bool fail_constraint(call_state& s, size_t index, option_bytes limit,
                                                 const attribute& value) {
  s.focus(field_kind::attribute, index);
  return s.fail(errc::attribute_value, text() << constraint(limit), excerpt(value));
}

OPSIG_DETAIL_NOINLINE constexpr bool check_tensors(call_state& s, size_t index, const attribute& value) {
  diagnostic error;
  return check_tensor_sizes(value, error) || s.fail(error.in_field(field_kind::attribute, s.attrs[index].name()));
}

constexpr bool bind_attribute(call_state& s, const named_attr& next) {
  const size_t index = s.attrs.index_of(next.name);
  const attr_view value = next.value.view();
  if (index == s.attrs.size) [[unlikely]]
    return s.fail(unknown_attribute(s.record, next.name));
  if (!value) return true;
  const field_bytes field = s.attrs[index];
  const attr_kind kind = kind_of_attr(field);
  if (s.is_set(index) || (value.kind() != kind && !serves_as(value, kind))) [[unlikely]]
    return fail_attribute(s, index, next.value);
  for (option_bytes option = field.options(); option; option = option.next())
    if (option.is_constraint() && !constraint(option).allows(value))
      return fail_constraint(s, index, option, next.value);
  s.call_attrs[index] = {encoding_of(value).data(), encoding_of(value).size()};
  return !can_hold_tensors(kind) || check_tensors(s, index, next.value);
}

OPSIG_DETAIL_INLINE constexpr bool bind_attributes(call_state& s) {
  for (size_t i = 0; i != s.attrs.size; ++i) s.call_attrs[i].size = keep_scalar(size_t{0});
  for (const named_attr& next : s.args.attrs)
    if (!bind_attribute(s, next)) return false;
  if (s.record.at[header::required_attrs] == 0) return true;
  for (size_t i = 0; i < s.attrs.size; ++i)
    if (s.attrs[i].arity() == arity::required && !s.is_set(i)) [[unlikely]]
      return s.fail(bad_attribute(s.record, i, errc::missing_attribute));
  return true;
}

}  // namespace opsig::detail
