// One call of a function: what the symbols in its declarations stand for.
#pragma once

#include <opsig/facts/fresh_types.hpp>
#include <vector>

namespace opsig::detail {

class function_frame {
 public:
  // A symbol that is a whole size of a parameter takes the operand's size, if it has none yet.
  constexpr void bind(const type& parameter, const type& operand) {
    for (size_t i = 0; i != parameter.param_count(); ++i) bind(parameter.param(i), operand.param(i));
    bind(parameter.integer(), operand.integer());
    if (parameter.rank() != operand.rank()) return;
    for (size_t i = 0; i != parameter.rank(); ++i) bind(parameter.dim(i), operand.dim(i));
  }

  // Any other symbol may stand for another size in each call, so it says nothing here.
  [[nodiscard]] constexpr type in_callers_terms(const type& declared) const {
    return substitute(declared, [&](const dim& symbol) { return value_of(symbol); });
  }

 private:
  struct symbol_value {
    dim symbol;
    dim value;
  };

  constexpr void bind(const dim& declared, const dim& size) {
    if (is_symbol(declared) && size.is_known() && !value_of(declared).is_known()) values_.push_back({declared, size});
  }
  [[nodiscard]] constexpr dim value_of(const dim& symbol) const {
    for (const symbol_value& next : values_)
      if (next.symbol == symbol) return next.value;
    return {};
  }

  std::vector<symbol_value> values_;
};

}  // namespace opsig::detail
