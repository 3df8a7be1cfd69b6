module;
#include <opsig/opsig.hpp>
export module ops;

export namespace nn {

struct relu {
  static constexpr opsig::op_def def = opsig::op("nn.relu").input("x", "f32[*S]").output("y", "f32[*S]");
};
struct sum {
  static constexpr void has_items(opsig::rule_context& call) {
    if (call.input(0).dim(0) == 0) call.fail("nothing to add");
  }
  static constexpr opsig::op_def def = opsig::op("nn.sum").input("x", "f32[N]").output("y", "f32[]").verify(has_items);
};
using ops = opsig::op_list<relu, sum>;

opsig::registry_view all_ops();

}  // namespace nn
