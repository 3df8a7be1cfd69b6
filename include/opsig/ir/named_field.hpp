// A field of an op, found by its name while the program compiles.
#pragma once

#include <opsig/declare/staged.hpp>

namespace opsig::detail {

template <class Op>
constexpr field_table fields_of(field_kind kind) {
  return signature_access::record(lone_signature<Op>()).fields(kind);
}

inline constexpr size_t no_field = SIZE_MAX;

// For a misspelt name it gives the field that was probably meant, so that the one error has no others after it.
constexpr size_t nearest_field(const field_table& fields, std::string_view name) {
  if (const size_t exact = fields.index_of(name); exact != fields.size) return exact;
  nearest close(name);
  for (size_t i = 0; i < fields.size; ++i) close.consider(fields[i].name());
  return close ? fields.index_of(close.best()) : no_field;
}

constexpr sentence field_mistake(const signature& op, field_kind kind, std::string_view name) {
  const record_view record = signature_access::record(op);
  if (op.name().empty() || record.fields(kind).index_of(name) != record.fields(kind).size) return {};
  text advice = missing_field(record, kind, name);
  for (const field_kind other :
       {field_kind::input, field_kind::attribute, field_kind::output, field_kind::region, field_kind::successor})
    if (record.fields(other).index_of(name) != record.fields(other).size)
      advice << " (" << named(name) << " is among its " << kind_name(other) << "s)";
  return sentence(op.name(), ": ", advice.view());
}

template <class Op, field_kind Kind, fixed_string Name>
constexpr size_t checked_field_index() {
  check<field_mistake(lone_signature<Op>(), Kind, Name.view())>();
  return nearest_field(fields_of<Op>(Kind), Name.view());
}

template <class Op, field_kind Kind, fixed_string Name>
inline constexpr size_t field_index = checked_field_index<Op, Kind, Name>();

// Stands in for a field that does not exist.
struct any_value {
  template <class T>
  constexpr operator T() const {
    return T{};
  }
};

}  // namespace opsig::detail
