// A registry that holds exactly two user functions.
#pragma once

#include <opsig/opsig.hpp>

namespace cost {
using namespace opsig::dsl;

constexpr void drop_axis(opsig::rule_context& call) {
  opsig::shape dims = call.input("x").shape();
  dims.erase(call.axis(call.attr("axis").as<std::int64_t>(), dims.size()));
  call.set_shape(0, dims);
}

constexpr void require_rank(opsig::rule_context& call) {
  if (!call.input("x").has_rank()) call.fail("the rank must be known");
}

OPSIG_REG_OP(add, "cost.add").type_var("T", floats).input("a", "T[...]").input("b", "T[...]").output("y", "T[...]");

OPSIG_REG_OP(conv, "cost.conv")
    .doc("A convolution.")
    .type_var("T", floats)
    .input("x", "T[N, C, H, W]")
    .input("w", "T[O, C, KH, KW]")
    .optional_input("bias", "T[O]")
    .attr("stride", 1, at_least(1))
    .attr("pad", 0, at_least(0))
    .output("y", "T[N, O, (H + 2*pad - KH) / stride + 1, (W + 2*pad - KW) / stride + 1]");

OPSIG_REG_OP(concat, "cost.concat")
    .type_var("T", floats)
    .variadic_input("parts", "T[*A, each K@axis, *B]")
    .attr("axis", 0)
    .output("y", "T[*A, sum(K), *B]");

OPSIG_REG_OP(reduce, "cost.reduce")
    .type_var("T", floats)
    .input("x", "T")
    .attr("axis", 0)
    .output("y", "T")
    .verify(require_rank)
    .infer(drop_axis);

OPSIG_COLLECT(ops);

inline constexpr opsig::registry<ops, opsig::alias<"old", "cost">> registry{};
}  // namespace cost
