// What the machine has: the second op set, which the layers are lowered to.
#pragma once

#include <opsig/opsig.hpp>

namespace tiny::blas {
using namespace opsig::dsl;

OPSIG_REG_OP(gemm, "blas.gemm")
    .input("a", "f32[M, K]")
    .input("b", "f32[K, N]")
    .optional_input("row", "f32[N]")
    .output("c", "f32[M, N]")
    .traits(pure);
OPSIG_REG_OP(clamp, "blas.clamp")
    .input("x", "f32[*S]")
    .required_attr<double>("least")
    .output("y", "f32[*S]")
    .traits(pure);

inline constexpr auto by_rows = [](opsig::op_def& op) {
  op.input("x", "f32[*S, N]").output("y", "f32[*S, N]").traits(pure);
};
OPSIG_REG_OP(row_exp, "blas.row_exp").doc("e to the power of each element less the largest of its row.").with(by_rows);
OPSIG_REG_OP(row_share, "blas.row_share").doc("Each element divided by the total of its row.").with(by_rows);

OPSIG_COLLECT(ops);
}  // namespace tiny::blas
