#include "parts.hpp"

namespace parted {
namespace {

template <int Number>
struct numbered {
  static constexpr opsig::op_def def = opsig::op(opsig::to_text("many.op_", Number));
};
template <int... Number>
opsig::op_list<numbered<Number>...> list_numbered(std::integer_sequence<int, Number...>);

OPSIG_REG_OP(add, "math.addition").input("a", "f32[N]").input("b", "f32[N]").output("y", "f32[N]");
// A part may add to another's namespace.
OPSIG_REG_OP(gelu, "nn.gelu_tanh").input("x", "f32[*S]").output("y", "f32[*S]");
OPSIG_REG_OP(relu, "nn.relu");
OPSIG_REG_OP(relu_2, "nn.relu").since(2);
OPSIG_REG_OP(foreign_relu, "foreign.relu");

// These properties were made for another registry than the part's.
constexpr opsig::registry<gelu> fewer{};
constexpr opsig::property<int> costs[] = {opsig::attach<gelu>(7)};

}  // namespace

constinit const opsig::registry_view math_part = opsig::registry<add, gelu>();
constinit const opsig::property_view<int> math_costs = opsig::property_table<fewer, costs>();
constinit const opsig::registry_view many_part =
    opsig::registry<decltype(list_numbered(std::make_integer_sequence<int, 150>()))>();
constinit const opsig::registry_view empty_part = opsig::registry<>();

constinit const opsig::registry_view same_op = opsig::registry<add, relu>();
constinit const opsig::registry_view later_version = opsig::registry<relu_2>();
constinit const opsig::registry_view hiding_alias = opsig::registry<add, opsig::alias<"nn.relu", "math.addition">>();
constinit const opsig::registry_view rival_alias = opsig::registry<add, opsig::alias<"layers", "math">>();
constinit const opsig::registry_view ambiguous_mount = opsig::registry<opsig::mount<foreign_relu, "foreign", "nn">>();

}  // namespace parted
