// The ops and rules that layers.td and layers.pdll give MLIR, and further ops for further rules.
#pragma once

#include <opsig/opsig.hpp>
#include <opsig/rewrite.hpp>

namespace rewrite_benchmark {
using namespace opsig::dsl;

inline constexpr auto unary = [](opsig::op_def& op) { op.input("x", "f32[*S]").output("y", "f32[*S]").traits(pure); };
inline constexpr auto layer = [](auto& op) { op.input("x", "f32[M, K]").input("w", "f32[K, N]"); };

OPSIG_REG_OP(matmul, "layers.matmul").with(layer).output("y", "f32[M, N]").traits(pure);
OPSIG_REG_OP(add, "layers.add").input("a", "f32[...]").input("b", "f32[...]").output("y", "f32[...]").traits(pure);
OPSIG_REG_OP(relu, "layers.relu").with(unary);
OPSIG_REG_OP(norm, "layers.norm").with(unary);
OPSIG_REG_OP(dense, "layers.dense").extends<matmul>().input("bias", "f32[N]");
OPSIG_REG_OP(dense_relu, "layers.dense_relu").extends<dense>();
OPSIG_COLLECT(ops);

OPSIG_REWRITE(fuse_bias, "fuse.bias")
    .with(layer)
    .input("bias", "f32[N]")
    .use("layers")
    .from("add(matmul(x, w), bias)")
    .to("dense(x, w, bias)");
OPSIG_REWRITE(fuse_relu, "fuse.relu")
    .with(layer)
    .input("bias", "f32[N]")
    .use("layers")
    .from("relu(dense(x, w, bias))")
    .to("dense_relu(x, w, bias)");

inline constexpr std::size_t other_op_count = 166;

template <std::size_t Number>
struct other_op {
  static constexpr auto def = opsig::op(opsig::to_text("layers.other", Number)).with(unary);
};
template <std::size_t... Number>
opsig::op_list<other_op<Number>...> list_other_ops(std::index_sequence<Number...>);

inline constexpr opsig::registry<ops, decltype(list_other_ops(std::make_index_sequence<other_op_count>()))> registry{};

}  // namespace rewrite_benchmark
