module;
#include <opsig/opsig.hpp>
module ops;

// An implementation unit exports nothing, so the macros serve here.
namespace math {
OPSIG_REG_OP(neg, "math.neg").input("x", "f32[*S]").output("y", "f32[*S]");
OPSIG_COLLECT(ops);
}  // namespace math

opsig::registry_view nn::all_ops() { return opsig::registry<nn::ops, math::ops>(); }
