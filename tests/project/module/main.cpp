#include <opsig/opsig.hpp>

import ops;

using namespace opsig::literals;

static_assert(opsig::infer<nn::relu>("f32[2, 3]"_t)[0] == "f32[2, 3]"_t);
static_assert(!opsig::infer<nn::sum>("f32[0]"_t));

constexpr opsig::registry<nn::ops> own{};

int main() {
  const bool are_found = nn::all_ops().contains("math.neg") && own.find("nn.sum")->id() == 1;
  const bool runs_rule = nn::all_ops().find("nn.sum")->infer("f32[0]"_t).error().note() == "nothing to add";
  return are_found && runs_rule ? 0 : 1;
}
