// One call of a function: what the symbols in its declarations stand for.
#pragma once

#include <opsig/facts/fresh_types.hpp>
#include <opsig/type/symbol_stack.hpp>

namespace opsig::detail {

class function_frame {
 public:
  // A symbol that is a whole size of a parameter takes the operand's size, if it has none yet.
  constexpr void bind(const type& parameter, const type& operand) {
    for (size_t i = 0; i != parameter.param_count(); ++i) bind(parameter.param(i), operand.param(i));
    bind_size(parameter.integer(), operand.integer());
    if (parameter.rank() != operand.rank()) return;
    for (size_t i = 0; i != parameter.rank(); ++i) bind_size(parameter.dim(i), operand.dim(i));
  }

  // Any other symbol may stand for another size in each call, so it says nothing here.
  [[nodiscard]] constexpr type in_callers_terms(const type& declared) const {
    return substitute(declared, [&](const dim& symbol) { return value_of(symbol); });
  }

 private:
  constexpr void bind_size(const dim& declared, const dim& size) {
    if (!is_symbol(declared) || !size.is_known() || symbols_.contains(declared)) return;
    symbols_.push(declared);
    values_.push_back(size);
  }
  [[nodiscard]] constexpr dim value_of(const dim& symbol) const {
    const slot at = symbols_.find(symbol);
    return at == no_slot ? dim() : values_.get(at);
  }

  symbol_stack symbols_;
  dim_store<8> values_;
};

}  // namespace opsig::detail
