// What every family of ONNX ops is declared with: the macros, the sets of element types and the shared clauses.
#pragma once

#include <opsig/dialects/onnx/rules/arguments.hpp>

// The first version of a pure op of the default domain, as the type Name_vN.
#define OPSIG_DETAIL_ONNX_OP(Name, version) \
  OPSIG_REG_OP(Name##_v##version, "onnx." #Name).since(version).traits(::opsig::trait::pure)

// A later version, which starts as a copy of an earlier one.
#define OPSIG_DETAIL_ONNX_REVISE(Name, earlier, version) \
  OPSIG_REG_OP(Name##_v##version, "onnx." #Name).extends<Name##_v##earlier>().since(version)

namespace opsig::onnx {

// Spells the ops with ONNX's domain names: ai.onnx.Relu, ai.onnx.ml.Scaler.
using aliases = alias<"ai.onnx", "onnx">;

namespace detail {

// `floats` is these and bf16, which most ops gained in version 13 or 22.
inline constexpr dtype_set ieee_floats = f16 | f32 | f64;
inline constexpr dtype_set ieee_numbers = ieee_floats | ints;
inline constexpr dtype_set wide_ints = i32 | i64 | u32 | u64;
inline constexpr dtype_set index_ints = i32 | i64;
inline constexpr dtype_set float8s = f8e4m3fn | f8e4m3fnuz | f8e5m2 | f8e5m2fnuz;

// The narrow types, and all element types, as of each version that added some.
inline constexpr dtype_set narrow_v19 = float8s;
inline constexpr dtype_set narrow_v21 = narrow_v19 | i4 | u4;
inline constexpr dtype_set narrow_v23 = narrow_v21 | f4e2m1;
inline constexpr dtype_set narrow_v24 = narrow_v23 | f8e8m0;
inline constexpr dtype_set narrow_v25 = narrow_v24 | i2 | u2;

inline constexpr dtype_set all_v1 = ieee_numbers | complexes | boolean | string;
inline constexpr dtype_set all_v13 = all_v1 | bf16;
inline constexpr dtype_set all_v19 = all_v13 | narrow_v19;
inline constexpr dtype_set all_v21 = all_v13 | narrow_v21;
inline constexpr dtype_set all_v23 = all_v13 | narrow_v23;
inline constexpr dtype_set all_v24 = all_v13 | narrow_v24;
inline constexpr dtype_set all_v25 = all_v13 | narrow_v25;

inline constexpr auto drop_attrs = [](op_def& op, const auto&... names) {
  (op.without(field_kind::attribute, names), ...);
};

// A hint about memory reuse that most ops had before version 6.
constexpr void consumed_inputs(op_def& op) { op.optional_attr<int_list>("consumed_inputs"); }
constexpr void drop_consumed_inputs(op_def& op) { op.without(field_kind::attribute, "consumed_inputs"); }

// One tensor in and one of the same type out, under the two pairs of names that ONNX uses.
constexpr void x_to_y(op_def& op, const dtype_set& elements) {
  op.type_var("T", elements).input("X", "T[*S]").output("Y", "T[*S]");
}
constexpr void input_to_output(op_def& op, const dtype_set& elements) {
  op.type_var("T", elements).input("input", "T[*S]").output("output", "T[*S]");
}

// The ops lie in here, where they see the helpers above and yet pass none of them on.
namespace families {}

}  // namespace detail

using namespace detail::families;

}  // namespace opsig::onnx
