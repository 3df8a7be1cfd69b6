// Passes that serve every op set, through signatures, traits and properties alone.
#include <opsig/ir/verify.hpp>
#include <set>

#include "compiler.hpp"

namespace tiny {

std::vector<opsig::diagnostic> verify(const graph& program, opsig::registry_view ops) {
  std::vector<opsig::diagnostic> errors;
  std::set<const value*> defined(program.inputs.begin(), program.inputs.end());
  for (const auto& next : program.nodes) {
    if (const auto known = ops.find(next->op.name(), next->op.since()); !known)
      errors.push_back(known.error().at(next->where));
    if (const auto checked = opsig::verify(*next); !checked) errors.push_back(checked.error());
    for (const value* operand : next->operands)
      if (operand != nullptr && !defined.contains(operand))
        errors.push_back(opsig::diagnostic(opsig::errc::unknown_name, "an operand is used before it is defined")
                             .in_op(next->op.name())
                             .at(next->where));
    defined.insert(next->results.begin(), next->results.end());
  }
  for (const value* output : program.outputs)
    if (!defined.contains(output)) errors.emplace_back(opsig::errc::unknown_name, "an output is never defined");
  return errors;
}

opsig::dim total_cost(const graph& program, opsig::property_view<cost> costs) {
  opsig::dim total = 0;
  for (const auto& next : program.nodes) {
    const cost* model = costs.find(next->op);
    total = total + (model != nullptr ? model->operations(*next) : opsig::dim());
  }
  return total;
}

}  // namespace tiny
