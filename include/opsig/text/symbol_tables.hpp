// Which symbols the values in scope have, and what the symbols of a function stand for in one call of it.
#pragma once

#include <opsig/infer/unify.hpp>
#include <opsig/type/symbol_stack.hpp>

namespace opsig::detail {

// The symbols in the types of the values in scope.
class scope_symbols {
 public:
  // Values are added in order, but only when a function needs them, since most are never followed by one.
  [[nodiscard]] constexpr slot value_count() const { return value_count_; }
  constexpr void add_value(const type& t) {
    each_symbol(t, [&](const dim& symbol) {
      if (symbols_.find(symbol) != no_slot) return;
      symbols_.push(symbol);
      first_values_.push_back(value_count_);
    });
    ++value_count_;
  }
  constexpr void forget_values_from(slot first) {
    if (value_count_ <= first) return;
    slot kept = symbols_.size();
    while (kept > 0 && first_values_[kept - 1] >= first) --kept;
    symbols_.truncate(kept);
    first_values_.truncate(kept);
    value_count_ = first;
  }

  // Whether a value that was in scope at the definition of `function` has it.
  [[nodiscard]] constexpr bool is_outside(slot function, const dim& symbol) const {
    const slot at = symbols_.find(symbol);
    return at != no_slot && first_values_[at] < function;
  }

 private:
  symbol_stack symbols_;
  buffer<slot, 8> first_values_;  // for each symbol, the first value that has it
  slot value_count_ = 0;
};

// A symbol from outside the function means the same in every call. Each call binds all others anew.
class symbol_values {
 public:
  constexpr symbol_values(const scope_symbols& scope OPSIG_DETAIL_VIEWED, slot function)
      : scope_(scope), function_(function) {}

  // Binds the symbols that stand alone in `parameter`. Expressions are checked later, never solved.
  constexpr void bind(const type& parameter, const type& operand) {
    if (parameter.kind() != operand.kind()) return;
    for (size_t i = 0; i < parameter.param_count(); ++i) bind(parameter.param(i), operand.param(i));
    if (parameter.param_count() == 0) bind_dims(parameter, operand);
  }
  // Unknown for a symbol of the function's own that nothing bound, as it may differ from call to call.
  constexpr dim operator()(const dim& symbol) const {
    const slot at = bound_.find(symbol);
    if (at != no_slot) return values_.get(at);
    return scope_.is_outside(function_, symbol) ? symbol : dim();
  }

  // Visits each symbol from outside that met a number, with that number.
  template <class Visit>
  constexpr void each_fixed_outer_symbol(const Visit& visit) const {
    for (slot at = 0; at < bound_.size(); ++at)
      if (values_.get(at).is_constant() && scope_.is_outside(function_, bound_[at])) visit(bound_[at], values_.get(at));
  }

 private:
  OPSIG_DETAIL_NOINLINE constexpr void bind_dims(const type& parameter, const type& operand) {
    bind_dim(parameter.integer(), operand.integer());
    if (parameter.kind() == type_kind::integers) bind_list(parameter.integers(), operand.integers());
    if (parameter.rank() == operand.rank())
      for (size_t i = 0; i < parameter.rank(); ++i) bind_dim(parameter.dim(i), operand.dim(i));
    for (size_t i = 0; i < parameter.value_count(); ++i) bind_dim(parameter.value(i), operand.value(i));
  }
  OPSIG_DETAIL_NOINLINE constexpr void bind_list(const shape& symbols, const shape& values) {
    if (symbols.size() != values.size()) return;
    for (size_t i = 0; i < symbols.size(); ++i) bind_dim(symbols[i], values[i]);
  }
  // A symbol that disagrees with itself keeps its first value, so that comparing the types then fails.
  constexpr void bind_dim(const dim& symbol, const dim& value) {
    if (!is_symbol(symbol)) return;
    slot at = bound_.find(symbol);
    if (at == no_slot) {
      at = bound_.size();
      values_.push_back((*this)(symbol));
      bound_.push(symbol);
    }
    assumptions ignored;
    dim merged = values_.get(at);
    if (unify(merged, value, ignored)) values_.set(at, merged);
  }

  const scope_symbols& scope_;
  slot function_;
  symbol_stack bound_;
  dim_store<8> values_;
};

}  // namespace opsig::detail
