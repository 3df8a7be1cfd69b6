#pragma once

#include <opsig/opsig.hpp>

namespace t {
using namespace opsig::dsl;

OPSIG_REG_OP(trunc4, "quant.general.trunc").since(4).removed_in(9, "use quant.round");
OPSIG_REG_OP(relu, "nn.act.relu").input("x", "f32[N]").output("y", "f32");
OPSIG_REG_OP(trunc1, "quant.general.trunc");
OPSIG_REG_OP(add, "nn.add");
OPSIG_REG_OP(add7, "nn.add").since(7);
OPSIG_REG_OP(add3, "nn.add").since(3);
OPSIG_REG_OP(gelu, "nn.act.gelu").since(5);
OPSIG_REG_OP(reduce, "scf.reduce");
OPSIG_REG_OP(reduce_return, "scf.reduce.return");
OPSIG_REG_OP(top, "top");
OPSIG_COLLECT(ops);

}  // namespace t

namespace vendor {
OPSIG_REG_OP(fused, "vendor.fused");
OPSIG_REG_OP(swish, "vendor.act.swish");
OPSIG_COLLECT(ops);
}  // namespace vendor

struct better_add {
  static constexpr auto def = opsig::op("nn.add").since(3).doc("Better.");
};

constexpr void same_shape(opsig::rule_context& call) { call.set_shape(0, call.input(0).shape()); }
