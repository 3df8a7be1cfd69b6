// A small op set for neural networks. Most ops need only patterns; the rest have a rule from rules.hpp.
#pragma once

#include <opsig/opsig.hpp>

#include "rules.hpp"

namespace nn {
using namespace opsig::dsl;

inline constexpr auto elementwise = [](opsig::op_def& op) {
  op.type_var("T", floats).input("x", "T[*S]").output("y", "T[*S]").traits(pure);
};
OPSIG_REG_OP(relu, "nn.act.relu").with(elementwise);
OPSIG_REG_OP(gelu, "nn.act.gelu").with(elementwise);

inline constexpr auto broadcasting = [](opsig::op_def& op) {
  op.type_var("T", numbers).input("a", "T[...]").input("b", "T[...]").output("y", "T[...]").traits(pure, commutative);
};
OPSIG_REG_OP(add, "nn.add").with(broadcasting);
OPSIG_REG_OP(mul, "nn.mul").with(broadcasting);

inline constexpr auto sliding = [](opsig::op_def& op) {
  op.type_var("T", floats).input("x", "T[N, C, H, W]").attr("stride", 1, at_least(1)).attr("pad", 0, at_least(0));
};

OPSIG_REG_OP(conv2d, "nn.conv2d")
    .doc("Grouped convolution over two spatial axes.")
    .with(sliding)
    .input("w", "T[O, C / groups, KH, KW]")
    .optional_input("bias", "T[O]")
    .attr("groups", 1, at_least(1))
    .where("C % groups == 0 && O % groups == 0")
    .output("y", "T[N, O, (H + 2*pad - KH) / stride + 1, (W + 2*pad - KW) / stride + 1]")
    .traits(pure);

OPSIG_REG_OP(max_pool, "nn.max_pool")
    .with(sliding)
    .required_attr<int>("size", at_least(1))
    .output("y", "T[N, C, (H + 2*pad - size) / stride + 1, (W + 2*pad - size) / stride + 1]")
    .traits(pure);

OPSIG_REG_OP(batch_norm, "nn.norm.batch")
    .doc("Normalises each channel; `stats` holds the scale, shift, mean and variance.")
    .type_var("T", floats)
    .input("x", "T[N, C, *S]")
    .input("stats", "T[4, C]")
    .attr("epsilon", 1e-5, above(0))
    .output("y", "T[N, C, *S]")
    .traits(pure);

OPSIG_REG_OP(rms_norm, "nn.norm.rms")
    .type_var("T", floats)
    .input("x", "T[*S, D]")
    .input("scale", "T[D]")
    .attr("epsilon", 1e-6, above(0))
    .output("y", "T[*S, D]")
    .traits(pure);

OPSIG_REG_OP(matmul, "nn.matmul")
    .type_var("T", floats)
    .input("a", "T[..., M, K]")
    .input("b", "T[..., K, N]")
    .output("y", "T[..., M, N]")
    .traits(pure);

OPSIG_REG_OP(gemm, "nn.gemm")
    .doc("a * b + c, where b may be stored transposed.")
    .type_var("T", floats)
    .input("a", "T[M, K]")
    .input("b", "T[P, Q]")
    .optional_input("c", "T[into M, if(transposed, P, Q)]")
    .attr("transposed", false)
    .where("K == if(transposed, Q, P)")
    .output("y", "T[M, if(transposed, P, Q)]")
    .traits(pure);

OPSIG_REG_OP(attention, "nn.attention")
    .doc("Grouped-query attention: each of the G key heads serves H / G query heads.")
    .type_var("T", floats)
    .input("q", "T[B, S, H, D]")
    .input("k", "T[B, L, G, D]")
    .input("v", "T[B, L, G, E]")
    .optional_input("mask", "bool[into B, H, S, L]")
    .where("H % G == 0")
    .output("y", "T[B, S, H, E]")
    .traits(pure);

OPSIG_REG_OP(concat, "nn.concat")
    .type_var("T")
    .variadic_input("parts", "T[*A, each K@axis, *B]", min_count(1))
    .attr("axis", 0)
    .output("y", "T[*A, sum(K), *B]")
    .infer(join_values)
    .traits(pure);

OPSIG_REG_OP(split, "nn.split")
    .type_var("T")
    .input("x", "T[*A, K@axis, *B]")
    .attr("axis", 0)
    .required_attr<opsig::list<int>>("sizes", at_least(0))
    .where("sum(sizes) == K")
    .variadic_output("parts", "T[*A, each sizes, *B]")
    .traits(pure);

OPSIG_REG_OP(gather, "nn.gather")
    .type_var("T")
    .input("x", "T[*A, K@axis, *B]")
    .input("indices", "i32|i64[*I]")
    .attr("axis", 0)
    .output("y", "T[*A, *I, *B]")
    .traits(pure);

OPSIG_REG_OP(top_k, "nn.top_k")
    .type_var("T", numbers)
    .input("x", "T[*A, K@axis, *B]")
    .required_attr<int>("k", at_least(0))
    .attr("axis", -1)
    .where("k <= K")
    .output("values", "T[*A, k, *B]")
    .output("indices", "i64[*A, k, *B]")
    .traits(pure);

OPSIG_REG_OP(mean, "nn.reduce.mean")
    .type_var("T", floats)
    .input("x", "T")
    .required_attr<opsig::list<int>>("axes")
    .attr("keep", false, doc("Leaves each reduced axis in place, with size 1."))
    .output("y", "T")
    .infer(reduce_rule)
    .traits(pure);

OPSIG_REG_OP(shape, "nn.shape")
    .doc("The first `count` dimensions of x.")
    .input("x", "any[*S]")
    .required_attr<int>("count", at_least(0))
    .where("count <= len(S)")
    .output("y", "i64[count]")
    .infer(shape_rule)
    .traits(pure);

OPSIG_REG_OP(reshape, "nn.reshape")
    .doc("One entry of `shape` may be -1, for whatever size makes the elements fit.")
    .type_var("T")
    .input("x", "T")
    .input("shape", "i64[R]")
    .output("y", "T")
    .infer(reshape_rule)
    .traits(pure);

OPSIG_COLLECT(ops);

inline constexpr opsig::registry<ops> registry{};

}  // namespace nn
