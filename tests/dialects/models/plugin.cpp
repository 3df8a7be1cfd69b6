// Ops of a vendor's domain, for models that use them.
#include <opsig/abi/export.hpp>
#include <opsig/opsig.hpp>

namespace acme {
using namespace opsig::dsl;

OPSIG_REG_OP(repeat_v1, "com.acme.Repeat")
    .input("x", "f32[N, C]")
    .required_attr<int>("times", at_least(1))
    .output("y", "f32[N, C * times]");
OPSIG_REG_OP(repeat_v2, "com.acme.Repeat").extends<repeat_v1>().since(2).output("y", "f32[N, C, times]");

constexpr void pass_state(opsig::rule_context& call) { call.entry().carry(call.input("state"), 0); }
constexpr void give_state(opsig::rule_context& call) { call.set_result(0, call.region("body").arguments[0]); }
OPSIG_REG_OP(iterate, "com.acme.Iterate")
    .input("state", "f32")
    .region("body")
    .output("y", "f32")
    .enter(pass_state)
    .infer(give_state);

OPSIG_COLLECT(ops);
}  // namespace acme

inline constexpr opsig::registry<acme::ops> registry{};
OPSIG_EXPORT(registry);
