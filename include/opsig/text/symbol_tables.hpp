// Which symbols the values in scope have, and what the symbols of a function stand for in one call of it.
#pragma once

#include <opsig/text/name_stack.hpp>
#include <opsig/type/map_dims.hpp>

namespace opsig::detail {

// Continues `hash` over a known dim.
constexpr uint64_t hash_dim(const dim& size, uint64_t hash = 0) {
  const polynomial terms = dim_access::expand(size);
  for (const word* at = terms.view().first; at != terms.view().last; ++at)
    hash = folded_product(hash ^ static_cast<uint64_t>(*at) ^ 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f);
  return hash;
}

// Finds the positions of items that are kept elsewhere, by their hashes.
class hash_index {
 public:
  [[nodiscard]] constexpr slot size() const { return hashes_.size(); }
  // The latest position with this hash for which `matches` holds, or no_slot.
  template <class Matches>
  [[nodiscard]] constexpr slot find(uint64_t hash, const Matches& matches) const {
    slot at = hashes_.find(nameless_key(hash));
    while (at != no_slot && !matches(at)) at = hashes_.hidden_by(at);
    return at;
  }
  constexpr void push(uint64_t hash) { hashes_.push(nameless_key(hash)); }
  constexpr void truncate(slot count) { hashes_.truncate(count); }

 private:
  // A bit is set because a hash of 0 is never found.
  static constexpr name_key nameless_key(uint64_t hash) { return {"", 0, static_cast<uint32_t>(hash) | named_bit}; }

  name_stack hashes_;
};

// Distinct symbols in the order of their arrival.
class symbol_stack {
 public:
  [[nodiscard]] constexpr slot size() const { return index_.size(); }
  [[nodiscard]] constexpr dim operator[](slot at) const { return symbols_.get(at); }
  [[nodiscard]] constexpr slot find(const dim& symbol) const {
    return index_.find(hash_dim(symbol), [&](slot at) { return symbols_.get(at) == symbol; });
  }
  constexpr void push(const dim& symbol) {
    index_.push(hash_dim(symbol));
    symbols_.push_back(symbol);
  }
  constexpr void truncate(slot count) {
    index_.truncate(count);
    symbols_.words.truncate(count);
  }

 private:
  hash_index index_;
  dim_store<8> symbols_;
};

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
