// What Graph Engine's names and numbers of element types mean, and how it promotes them.
#pragma once

#include <opsig/compat/ge/graph/types.h>

#include <opsig/type/dtype_set.hpp>

namespace opsig::inline v2 {
namespace detail::ge_compat {

struct element_row {
  std::string_view name;
  dtype element;
};

// Indexed by ge::DataType.
// clang-format off
inline constexpr element_row element_rows[ge::DT_MAX] = {
    {"DT_FLOAT", dsl::f32}, {"DT_FLOAT16", dsl::f16}, {"DT_INT8", dsl::i8}, {"DT_INT32", dsl::i32},
    {"DT_UINT8", dsl::u8}, {"", {}}, {"DT_INT16", dsl::i16}, {"DT_UINT16", dsl::u16}, {"DT_UINT32", dsl::u32},
    {"DT_INT64", dsl::i64}, {"DT_UINT64", dsl::u64}, {"DT_DOUBLE", dsl::f64}, {"DT_BOOL", dsl::boolean},
    {"DT_STRING", dsl::string}, {"DT_DUAL_SUB_INT8", dsl::dual_sub_i8}, {"DT_DUAL_SUB_UINT8", dsl::dual_sub_u8},
    {"DT_COMPLEX64", dsl::c64}, {"DT_COMPLEX128", dsl::c128}, {"DT_QINT8", dsl::qi8}, {"DT_QINT16", dsl::qi16},
    {"DT_QINT32", dsl::qi32}, {"DT_QUINT8", dsl::qu8}, {"DT_QUINT16", dsl::qu16}, {"DT_RESOURCE", dsl::resource},
    {"DT_STRING_REF", dsl::string_ref}, {"DT_DUAL", dsl::dual}, {"DT_VARIANT", dsl::variant}, {"DT_BF16", dsl::bf16},
    {"DT_UNDEFINED", {}}, {"DT_INT4", dsl::i4}, {"DT_UINT1", dsl::u1}, {"DT_INT2", dsl::i2}, {"DT_UINT2", dsl::u2},
    {"DT_COMPLEX32", dsl::c32}, {"DT_HIFLOAT8", dsl::hif8}, {"DT_FLOAT8_E5M2", dsl::f8e5m2},
    {"DT_FLOAT8_E4M3FN", dsl::f8e4m3fn}, {"DT_FLOAT8_E8M0", dsl::f8e8m0}, {"DT_FLOAT6_E3M2", dsl::f6e3m2},
    {"DT_FLOAT6_E2M3", dsl::f6e2m3}, {"DT_FLOAT4_E2M1", dsl::f4e2m1}, {"DT_FLOAT4_E1M2", dsl::f4e1m2},
    {"DT_HIFLOAT4", dsl::hif4}, {"DT_HIFLOAT4_SCALE", dtype::named("ge.hif4_scale")},
};
// clang-format on

constexpr bool is_data_type(int64_t number) {
  return number >= 0 && number < ge::DT_MAX && !element_rows[number].name.empty();
}

// The types that have a row and a column in Graph Engine's table of promotions.
inline constexpr dtype_set promotable =
    dsl::boolean | dsl::u8 | dsl::signed_ints | dsl::floats | dsl::c32 | dsl::complexes;

// That table is opsig's own for those. A wider unsigned type mixes only with a complex one that follows it.
constexpr dtype promote_as_ge(const dtype& a, const dtype& b) {
  if (a == b || (promotable.contains(a) && promotable.contains(b))) return promote(a, b);
  if (!dsl::unsigned_ints.contains(a) || !dsl::complexes.contains(b)) return {};
  return a == dsl::u64 ? dsl::c128 : b;
}

}  // namespace detail::ge_compat

// The element type of a ge::DataType or of its number. Unknown for DT_UNDEFINED and for a number that is none.
constexpr dtype ge_dtype(int64_t number) {
  return detail::ge_compat::is_data_type(number) ? detail::ge_compat::element_rows[number].element : dtype();
}

namespace detail::ge_compat {

constexpr dtype_set members_of(const ge::TensorType& set) {
  dtype_set members;
  for (int number = 0; number != ge::DT_MAX; ++number)
    if (set.contains(static_cast<ge::DataType>(number)) && ge_dtype(number)) members |= ge_dtype(number);
  return members;
}
constexpr dtype_set members_of(const ge::ListTensorType& list) { return members_of(list.tensor_type); }

}  // namespace detail::ge_compat
}  // namespace opsig::inline v2
