// Computes at compile time every pure op whose operands are constants.
#include <map>
#include <opsig/ir.hpp>

#include "compiler.hpp"
#include "core_ops.hpp"

namespace tiny {

void fold_constants(graph& program, const target& on) {
  using namespace opsig::literals;
  opsig::builder<node> b(program, on.ops);
  std::map<const value*, tensor> known;
  program.rewrite([&](const node& next) {
    std::vector<const tensor*> inputs;
    for (const value* operand : next.operands)
      if (known.contains(operand)) inputs.push_back(&known[operand]);
    if (inputs.size() != next.operands.size() || !next.op.has(opsig::trait::pure)) return;
    // What fails here is left to fail when it runs.
    const auto results = evaluate(next, inputs, on);
    for (std::size_t i = 0; results && i < results->size(); ++i) {
      const tensor& result = (*results)[i];
      value* holder = next.results[i];
      if (!opsig::isa<core::constant>(next)) {
        std::vector<std::int64_t> dims;
        for (const opsig::dim& extent : result.type.shape()) dims.push_back(extent.value());
        holder =
            b.create_at<core::constant>(next.where, "dims"_attr = dims, "elements"_attr = result.data)->output<"y">();
        program.replace_uses(next.results[i], holder);
      }
      known[holder] = result;
    }
  });
}

}  // namespace tiny
