// What every family of onnxruntime's ops is declared with, on top of what ONNX's families share.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/dialects/onnx/common.hpp>

// A pure op of the domain com.microsoft, which has only ever had one version, as the type Name_v1.
#define OPSIG_DETAIL_MICROSOFT_OP(Name) OPSIG_REG_OP(Name##_v1, "com.microsoft." #Name).traits(::opsig::trait::pure)

namespace opsig::inline v2::onnxruntime {
namespace detail {

using namespace ::opsig::onnx::detail;

inline constexpr dtype_set half_or_single = f16 | f32;
inline constexpr dtype_set up_to_single = f16 | bf16 | f32;
inline constexpr dtype_set byte_ints = i8 | u8;

constexpr void require_together(rule_context& c, std::string_view first, std::string_view second) {
  if (c.input(first).is_none() != c.input(second).is_none()) c.fail(first, " and ", second, " must be given together");
}

// For an operand whose shape is fixed by more than a pattern can see. One that is left out passes.
constexpr void require_shape(rule_context& c, std::string_view name, const shape& wanted) {
  const type& operand = c.input(name);
  if (operand.has_rank()) c.same(operand.shape(), wanted, text("the shape of ") << name);
}

// Where only one of the choices is possible, it is assumed.
constexpr void require_one_of(rule_context& c, const dim& found, const shape& choices, std::string_view what) {
  shape possible;
  for (const dim& choice : choices)
    if (!surely(found, relation::not_equal, choice)) possible.push_back(choice);
  if (possible.size() == 0) c.fail(what, " must be one of ", choices, ", but it is ", found);
  if (possible.size() == 1) c.require(found, relation::equal, possible[0], what);
}

// The last dimension; unknown for a scalar, or without a rank.
constexpr dim last_dim(const type& operand) { return operand.rank() == 0 ? dim() : operand.dim(operand.rank() - 1); }

// Verifies that each scale and zero point serves a whole tensor.
constexpr void check_per_tensor(rule_context& c) {
  for (const input_field field : c.op().inputs()) {
    const std::string_view name = field.name();
    if (name.ends_with("_scale") || name.ends_with("_zero_point")) require_single(c, c.input(name), name);
  }
}

// The ops lie in here, where they see the helpers above and yet pass none of them on.
namespace families {}

}  // namespace detail

using namespace detail::families;

}  // namespace opsig::inline v2::onnxruntime
