// Constants and arithmetic.
#pragma once

#include <opsig/opsig.hpp>

namespace tiny::core {
using namespace opsig::dsl;

OPSIG_REG_OP(constant, "core.constant")
    .required_attr<opsig::list<std::int64_t>>("dims", at_least(0))
    .required_attr<opsig::list<double>>("elements")
    .output("y", "f32[*dims]")
    .where("prod(dims) == len(elements)")
    .traits(pure);

inline constexpr auto elementwise = [](opsig::op_def& op) {
  op.input("a", "f32[...]").input("b", "f32[...]").output("y", "f32[...]").traits(pure, commutative);
};
OPSIG_REG_OP(add, "core.add").with(elementwise);
OPSIG_REG_OP(mul, "core.mul").with(elementwise);

OPSIG_REG_OP(transpose, "core.transpose").input("x", "f32[M, N]").output("y", "f32[N, M]").traits(pure);

OPSIG_COLLECT(ops);
}  // namespace tiny::core
