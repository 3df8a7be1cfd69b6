// Loops over the parts of a polynomial, and small questions about them.
#pragma once

#include <opsig/type/map_dims.hpp>

namespace opsig::detail::reasoning {

constexpr const word* past(term item) { return item.end(); }
constexpr const word* past(atom item) { return item.words().last; }

// Items of varying size that lie side by side. Each is made from the address of its first word.
template <class Item>
struct packed_items {
  word_range words;

  struct iterator {
    const word* at;

    constexpr Item operator*() const { return {at}; }
    constexpr void operator++() { at = past(Item{at}); }
    constexpr bool operator!=(const iterator& other) const { return at != other.at; }
  };
  [[nodiscard]] constexpr iterator begin() const { return {words.first}; }
  [[nodiscard]] constexpr iterator end() const { return {words.last}; }
};

constexpr packed_items<term> terms_of(word_range terms) { return {terms}; }
constexpr packed_items<atom> atoms_of(const monomial& factors) { return {factors.atoms}; }

constexpr bool same_words(word_range a, word_range b) {
  if (a.size() != b.size()) return false;
  if (OPSIG_DETAIL_AT_COMPILE_TIME()) return compare_words(a, b) == 0;
  return a.empty() || OPSIG_DETAIL_MEMCMP(a.first, b.first, a.size() * sizeof(word)) == 0;
}

constexpr polynomial polynomial_of(const dim& known) { return dim_access::expand(known); }
constexpr dim dim_of(word_range terms) { return dim_access::from(terms); }
constexpr dim dim_of(const polynomial& terms) { return terms.lost() ? dim() : dim_of(terms.view()); }
constexpr dim dim_of(atom factor) { return dim_of_term(1, {factor.words(), 1}); }

constexpr atom first_atom(term product) { return {product.factors().atoms.first}; }
constexpr bool is_extreme(atom factor) {
  return factor.kind() == atom_kind::minimum || factor.kind() == atom_kind::maximum;
}
// 0 for any atom but a quotient by a number.
constexpr int64_t constant_divisor(atom factor) {
  return factor.kind() == atom_kind::quotient && is_constant(factor.right()) ? constant_term(factor.right()) : 0;
}

// Whether it is one term and a number, as 2*N - 3 is.
constexpr bool has_one_unknown(word_range terms) {
  return !is_constant(terms) && is_constant({term{terms.first}.end(), terms.last});
}

constexpr bool has_only_symbols(word_range terms) {
  for (const term product : terms_of(terms))
    for (const atom factor : atoms_of(product.factors()))
      if (factor.kind() != atom_kind::name) return false;
  return true;
}

constexpr bool divides(const monomial& part, const monomial& whole) {
  return merge_monomials(whole, part, merge_mode::shared).view().degree == part.degree;
}

template <class Test>
constexpr bool any_symbol(word_range terms, const Test& test) {
  bool found = false;
  each_symbol_atom(terms, [&](atom symbol) { found = found || test(symbol); });
  return found;
}

constexpr word_range pooled_terms(word reference, const word* base) {
  return {base + pooled_offset(reference), base + pooled_offset(reference) + pooled_size(reference)};
}

template <class Test>
constexpr bool any_symbol_of(const type& t, const Test& test) {
  return any_variable_word(type_access::view(t), [&](const word& w, const word* base) {
    if (tag_of(w) == word_tag::symbol) return test(atom{&w});
    if (tag_of(w) != word_tag::pooled) return false;
    return any_symbol(pooled_terms(w, base), test);
  });
}

// Null if it has none.
template <class Terms>
constexpr atom first_symbol(const Terms& terms) {
  atom first{nullptr};
  each_symbol_atom(terms, [&](atom symbol) {
    if (first.at == nullptr) first = symbol;
  });
  return first;
}

// The polynomial with `change(atom)` in the place of each of its own atoms.
template <class Change>
constexpr dim map_atoms(word_range terms, const Change& change) {
  dim sum = 0;
  for (const term next : terms_of(terms)) {
    dim product = next.coefficient();
    for (const atom factor : atoms_of(next.factors())) product *= change(factor);
    sum += product;
  }
  return sum;
}

// False where the value overflows or divides by zero. `value_of(atom)` gives a symbol's.
template <class Values>
constexpr bool evaluate(word_range terms, const Values& value_of, int64_t& sum);

template <class Values>
constexpr bool evaluate(atom factor, const Values& value_of, int64_t& value) {
  if (factor.kind() == atom_kind::name) {
    value = value_of(factor);
    return true;
  }
  int64_t left = 0;
  int64_t right = 0;
  return evaluate(factor.left(), value_of, left) && evaluate(factor.right(), value_of, right) &&
         fold(arithmetic_of(factor.kind()), left, right, value);
}

template <class Values>
constexpr bool evaluate(word_range terms, const Values& value_of, int64_t& sum) {
  sum = 0;
  for (const term next : terms_of(terms)) {
    int64_t product = next.coefficient();
    for (const atom factor : atoms_of(next.factors())) {
      int64_t value = 0;
      if (!evaluate(factor, value_of, value) || !checked_mul(product, value, product)) return false;
    }
    if (!checked_add(sum, product, sum)) return false;
  }
  return true;
}

}  // namespace opsig::detail::reasoning
