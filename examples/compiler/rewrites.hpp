// What the optimiser and the lowering do. passes.cpp checks these rules, and applies them.
#pragma once

#include <opsig/rewrite.hpp>

#include "nn_ops.hpp"

namespace tiny::better {

inline constexpr auto layer = [](auto& rule) {
  rule.input("x", "f32[B, K]").input("w", "f32[K, N]").input("bias", "f32[N]");
};

OPSIG_REWRITE(bias, "fuse.bias").with(layer).from("core.add(nn.matmul(x, w), bias)").to("nn.dense(x, w, bias)");
OPSIG_REWRITE(activation, "fuse.relu")
    .with(layer)
    .from("nn.relu(nn.dense(x, w, bias, activation = _))")
    .to(R"(nn.dense(x, w, bias, activation = "relu"))");

OPSIG_REWRITE(relus, "simplify.relu").input("x", "f32").from("nn.relu(nn.relu(x))").to("nn.relu(x)");
OPSIG_REWRITE(transposes, "simplify.transpose")
    .input("x", "f32[M, N]")
    .from("core.transpose(core.transpose(x))")
    .to("x")
    .allow_other_uses();
OPSIG_REWRITE(doubling, "simplify.double").input("x", "f32").from("core.add(x, x)").to("core.mul(x, f32(2))");
// The ones may broadcast x to a larger shape, and then they must stay.
OPSIG_REWRITE(times_one, "simplify.one")
    .input("x", "f32")
    .input("ones", "f32")
    .from("ones = const(1)  core.mul(x, ones)")
    .to("x")
    .where_it_holds();

OPSIG_COLLECT_REWRITES(rewrites);
}  // namespace tiny::better

namespace tiny::lowered {

OPSIG_REWRITE(matmul, "lower.matmul").from<nn::matmul>().to("blas.gemm(x, w)");
OPSIG_REWRITE(relu, "lower.relu").from<nn::relu>().to("blas.clamp(x, least = 0)");
OPSIG_REWRITE(softmax, "lower.softmax").from<nn::softmax>().to("blas.row_share(blas.row_exp(x))");
OPSIG_REWRITE(dense, "lower.dense").from<nn::dense>().to(R"(
    y = blas.gemm(x, w, bias)
    return if(activation == 'relu', nn.relu(y), y))");

OPSIG_COLLECT_REWRITES(rewrites);
}  // namespace tiny::lowered
