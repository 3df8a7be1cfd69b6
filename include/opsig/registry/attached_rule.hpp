// The function that typed_rule_for names: the plain rule that calls it, and whether it suits its op.
#pragma once

#include <opsig/declare/staged.hpp>

namespace opsig::detail {

template <auto Function>
concept is_typed_rule = requires { requires typed_rule<decltype(+Function)>::is_rule; };

// Null after a mistake.
template <auto Function>
constexpr rule_function plain_rule() {
  if constexpr (is_typed_rule<Function>)
    return &typed_rule<decltype(+Function)>::template run<function_object<Function>>;
  else
    return nullptr;
}

// What the op compiler would say if the op's declaration had the rule.
template <auto Function>
constexpr sentence attached_rule_mistake(const staged_op& op) {
  if constexpr (is_typed_rule<Function>) {
    op_def with_rule = *op.def;
    with_rule.verify<Function>();
    if (stage(with_rule).size != 0) return {};
    return sentence(op.name(), ": in opsig::typed_rule_for: ", mistake_in(with_rule).note());
  } else {
    return sentence(op.name(),
                    ": opsig::typed_rule_for takes a void(opsig::rule_context&, ...) whose further parameters are "
                    "rule_args");
  }
}

}  // namespace opsig::detail
