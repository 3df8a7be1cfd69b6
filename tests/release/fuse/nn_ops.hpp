// The layers of a network.
#pragma once

#include <opsig/opsig.hpp>

namespace tiny::nn {
using namespace opsig::dsl;

OPSIG_REG_OP(matmul, "nn.matmul").input("x", "f32[B, K]").input("w", "f32[K, N]").output("y", "f32[B, N]").traits(pure);

OPSIG_REG_OP(dense, "nn.dense")
    .doc("A product, a bias and an activation in one pass.")
    .extends<matmul>()
    .input("bias", "f32[N]")
    .attr("activation", "none", one_of("none", "relu"));

OPSIG_REG_OP(relu, "nn.relu").input("x", "f32[*S]").output("y", "f32[*S]").traits(pure);
OPSIG_REG_OP(softmax, "nn.softmax").input("x", "f32[*S, N]").output("y", "f32[*S, N]").traits(pure);

OPSIG_COLLECT(ops);
}  // namespace tiny::nn
