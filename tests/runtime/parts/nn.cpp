#include "parts.hpp"

namespace parted {
namespace nn {
OPSIG_REG_OP(relu, "nn.relu").input("x", "f32[*S]").output("y", "f32[*S]");
OPSIG_REG_OP(old_pooling, "nn.pooling").input("x", "f32[N]").output("y", "f32[]");
OPSIG_REG_OP(pooling, "nn.pooling").extends<old_pooling>().since(3).removed_in(9);
OPSIG_REG_OP(conv, "nn.a_convolution_with_a_very_long_name").input("x", "f32[N]");
OPSIG_COLLECT(ops);
}  // namespace nn

constexpr opsig::registry<nn::ops, opsig::alias<"layers", "nn">> registry{};
constexpr opsig::property<int> costs[] = {opsig::attach<nn::relu>(1), opsig::attach<nn::pooling>(3)};

constinit const opsig::registry_view nn_part = registry;
constinit const opsig::property_view<int> nn_costs = opsig::property_table<registry, costs>();

}  // namespace parted
