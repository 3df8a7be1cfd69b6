// The symbols of a function's signature, and what they stand for in one call of it.
#pragma once

#include <opsig/base/name_hash.hpp>
#include <opsig/infer/unify.hpp>

namespace opsig::detail {

constexpr dim dim_of_symbol(atom symbol) {
  if (symbol.is_short_symbol()) return dim_access::load(*symbol.at, symbol.at);
  return dim::symbol(unpack_chars(symbol.at + 1, symbol.split()));
}

// The polynomial with `value(symbol)` in the place of each symbol.
template <class Value>
constexpr dim evaluate_terms(word_range terms, const Value& value) {
  dim sum = 0;
  for (term next{terms.first}; next.at != terms.last; next.at = next.end()) {
    dim product = next.coefficient();
    for (atom factor{next.at + 2}; factor.at != next.end(); factor.at += factor.size()) {
      if (factor.kind() == atom_kind::name) {
        product *= value(dim_of_symbol(factor));
        continue;
      }
      const arithmetic op = factor.kind() == atom_kind::quotient  ? arithmetic::divide
                            : factor.kind() == atom_kind::minimum ? arithmetic::minimum
                                                                  : arithmetic::maximum;
      product *= dim_access::apply(op, evaluate_terms(factor.left(), value), evaluate_terms(factor.right(), value));
    }
    sum += product;
  }
  return sum;
}

template <class Value>
constexpr dim substitute(const dim& size, const Value& value) {
  if (size.is_constant() || !size.is_known()) return size;
  const polynomial terms = dim_access::expand(size);
  return evaluate_terms(terms.view(), value);
}

template <class Value>
OPSIG_DETAIL_NOINLINE constexpr type substitute_in_tensor(const type& t, const Value& value) {
  if (t.kind() == type_kind::integer) return type::param_of(substitute(t.integer(), value));
  if (!t.has_rank() || (t.is_static() && (!t.has_values() || t.element().is_float()))) return t;
  shape dims;
  shape elements;
  for (size_t i = 0; i < t.rank(); ++i) dims.push_back(substitute(t.dim(i), value));
  for (size_t i = 0; i < t.value_count(); ++i) elements.push_back(substitute(t.value(i), value));
  if (!t.has_values()) return t.with_shape(dims);
  return t.with_values(elements);
}

template <class Value>
constexpr type substitute(const type& t, const Value& value) {
  if (t.param_count() == 0) return substitute_in_tensor(t, value);
  return with_params(t, [&](size_t i) { return substitute(t.param(i), value); });
}

template <class Visit>
constexpr void each_symbol(const type& t, const Visit& visit) {
  substitute(t, [&](const dim& symbol) { return visit(symbol), dim(); });
}

constexpr bool is_symbol(const dim& size) {
  if (size.is_constant() || !size.is_known()) return false;
  const polynomial terms = dim_access::expand(size);
  return is_lone_atom(terms.view()) && lone_atom(terms.view()).kind() == atom_kind::name;
}

constexpr uint64_t hash_symbol(const dim& symbol) {
  const polynomial terms = dim_access::expand(symbol);
  uint64_t hash = 0;
  for (const word* at = terms.view().first; at != terms.view().last; ++at)
    hash = folded_product(hash ^ static_cast<uint64_t>(*at) ^ 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f);
  return hash;
}

class symbol_values {
 public:
  // A symbol that disagrees with itself keeps its first value, so that comparing the types then fails.
  constexpr void bind(const dim& symbol, const dim& value) {
    const size_t at = index_of(symbol);
    if (at == hashes_.size()) {
      hashes_.push_back(hash_symbol(symbol));
      symbols_.push_back(symbol);
      return values_.push_back(value);
    }
    assumptions ignored;
    dim merged = values_[at];
    if (unify(merged, value, ignored)) values_.set(at, merged);
  }
  // Binds the symbols that stand alone in `wanted`. Expressions are checked later, never solved.
  constexpr void bind(const type& wanted, const type& given) {
    if (wanted.kind() != given.kind()) return;
    for (size_t i = 0; i < wanted.param_count(); ++i) bind(wanted.param(i), given.param(i));
    if (wanted.param_count() == 0) bind_dims(wanted, given);
  }
  // Unknown for a symbol that nothing bound, as it may differ from call to call.
  constexpr dim operator()(const dim& symbol) const { return values_[index_of(symbol)]; }

 private:
  OPSIG_DETAIL_NOINLINE constexpr void bind_dims(const type& wanted, const type& given) {
    if (is_symbol(wanted.integer())) bind(wanted.integer(), given.integer());
    for (size_t i = 0; i < wanted.rank() && wanted.rank() == given.rank(); ++i)
      if (is_symbol(wanted.dim(i))) bind(wanted.dim(i), given.dim(i));
    for (size_t i = 0; i < wanted.value_count(); ++i)
      if (is_symbol(wanted.value(i))) bind(wanted.value(i), given.value(i));
  }
  [[nodiscard]] constexpr size_t index_of(const dim& symbol) const {
    const uint64_t hash = hash_symbol(symbol);
    size_t at = 0;
    while (at < hashes_.size() && (hashes_[at] != hash || symbols_[at] != symbol)) ++at;
    return at;
  }

  buffer<uint64_t, 16> hashes_;
  shape symbols_;
  shape values_;
};

}  // namespace opsig::detail
