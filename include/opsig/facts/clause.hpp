// Conditions in the form that facts keep: a list of clauses that all hold, each a list of literals of which one does.
#pragma once

#include <opsig/facts/terms.hpp>
#include <opsig/type/compare.hpp>

namespace opsig::detail::reasoning {

enum class sign_test : uint8_t { not_negative, zero, not_zero };

constexpr truth passes(interval range, sign_test test) {
  if (test == sign_test::not_zero) return negation(passes(range, sign_test::zero));
  if (range.high < 0 || (test == sign_test::zero && range.low > 0)) return truth::no;
  const bool always_passes = test == sign_test::zero ? range.low == range.high : range.low >= 0;
  return always_passes ? truth::yes : truth::maybe;
}

// A test of a polynomial against 0. Its words are the test, the size and the terms.
struct literal {
  const word* at;

  [[nodiscard]] constexpr sign_test test() const { return static_cast<sign_test>(at[0]); }
  [[nodiscard]] constexpr word_range terms() const { return {at + 2, at + 2 + at[1]}; }
  [[nodiscard]] constexpr word_range words() const { return {at, terms().last}; }
  [[nodiscard]] constexpr dim value() const { return dim_of(terms()); }
};
constexpr const word* past(literal item) { return item.terms().last; }

// Its words are the size and the literals. One with no literal is false.
struct clause_view {
  const word* at;

  [[nodiscard]] constexpr word_range words() const { return {at, at + 1 + *at}; }
  [[nodiscard]] constexpr packed_items<literal> literals() const { return {{at + 1, words().last}}; }
  [[nodiscard]] constexpr bool is_false() const { return *at == 0; }
  [[nodiscard]] constexpr literal front() const { return {at + 1}; }
  [[nodiscard]] constexpr bool is_single() const { return !is_false() && past(front()) == words().last; }
  [[nodiscard]] constexpr bool is_single(sign_test test) const { return is_single() && front().test() == test; }
};
constexpr const word* past(clause_view item) { return item.words().last; }

template <class Test>
constexpr bool any_symbol(clause_view cases, const Test& test) {
  for (const literal next : cases.literals())
    if (any_symbol(next.terms(), test)) return true;
  return false;
}
template <class Visit>
constexpr void each_symbol_atom(clause_view cases, const Visit& visit) {
  for (const literal next : cases.literals()) each_symbol_atom(next.terms(), visit);
}

// `maybe` where it has no value. `value_of(atom)` gives a symbol's.
template <class Values>
constexpr truth holds_at(clause_view cases, const Values& value_of) {
  truth verdict = truth::no;
  for (const literal next : cases.literals()) {
    int64_t value = 0;
    if (!evaluate(next.terms(), value_of, value))
      verdict = truth::maybe;
    else if (passes({value, value}, next.test()) == truth::yes)
      return truth::yes;
  }
  return verdict;
}

// Keeps its literals in lowest terms, and none that is decided whatever the symbols are.
class clause {
 public:
  constexpr clause() { words_.push_back(0); }
  constexpr explicit clause(clause_view cases) { words_.append(cases.at, cases.words().size()); }
  constexpr clause(const dim& value, sign_test test) : clause() { add(value, test); }
  constexpr clause(const dim& left, relation how, const dim& right) : clause() { add(left, how, right); }

  [[nodiscard]] constexpr clause_view view() const OPSIG_DETAIL_VIEWED { return {words_.data()}; }
  // The view means nothing for a clause that is certain, and lacks a literal for one that is vague.
  [[nodiscard]] constexpr bool is_certain() const { return is_certain_; }
  // A literal involved `?`, or was too large for a dim.
  [[nodiscard]] constexpr bool is_vague() const { return is_vague_ && !is_certain_; }
  [[nodiscard]] constexpr bool is_plain() const { return !is_vague_ && !is_certain_; }

  constexpr void add(const dim& value, sign_test test) {
    if (!value.is_known()) {
      is_vague_ = true;
      return;
    }
    const polynomial terms = polynomial_of(value);
    const truth verdict = passes(bounds(terms.view()), test);
    if (verdict == truth::yes) is_certain_ = true;
    if (verdict == truth::maybe) add_in_lowest_terms(value, terms.view(), test);
  }
  constexpr void add(const dim& left, relation how, const dim& right) {
    switch (how) {
      case relation::equal:
        return add(left - right, sign_test::zero);
      case relation::not_equal:
        return add(left - right, sign_test::not_zero);
      case relation::less:
        return add(right - left - 1, sign_test::not_negative);
      case relation::less_equal:
        return add(right - left, sign_test::not_negative);
      case relation::greater:
        return add(left - right - 1, sign_test::not_negative);
      case relation::greater_equal:
        return add(left - right, sign_test::not_negative);
      case relation::broadcasts_with:
      case relation::broadcasts_into:
        break;
    }
    add(left - right, sign_test::zero);
    add(left - 1, sign_test::zero);
    if (how == relation::broadcasts_with) add(right - 1, sign_test::zero);
  }
  constexpr void add(literal one) { add_as_is(one.terms(), one.test()); }
  constexpr void add_negated(literal one) {
    if (one.test() == sign_test::not_negative) return add(dim(-1) - one.value(), sign_test::not_negative);
    add_as_is(one.terms(), one.test() == sign_test::zero ? sign_test::not_zero : sign_test::zero);
  }
  constexpr void add_as_is(word_range terms, sign_test test) {
    for (const literal earlier : view().literals())
      if (earlier.test() == test && same_words(earlier.terms(), terms)) return;
    words_.push_back(static_cast<word>(test));
    words_.push_back(static_cast<word>(terms.size()));
    words_.append(terms.first, terms.size());
    words_[0] = static_cast<word>(words_.size() - 1);
  }

 private:
  constexpr void add_in_lowest_terms(const dim& value, word_range terms, sign_test test) {
    uint64_t factor = 0;
    for (const term next : terms_of(terms))
      if (next.degree() != 0) factor = common_divisor(factor, magnitude(next.coefficient()));
    const bool changes_sign = test != sign_test::not_negative && term{terms.first}.coefficient() < 0;
    if (factor == 1 && !changes_sign) return add_as_is(terms, test);
    const bool is_never_zero = magnitude(constant_term(terms)) % factor != 0;
    if (test != sign_test::not_negative && is_never_zero) return add(1, test);
    // Over the integers, 2*K - 3 >= 0 means K - 2 >= 0.
    add((changes_sign ? -value : value) / factor, test);
  }

  buffer<word, 24> words_;
  bool is_certain_ = false;
  bool is_vague_ = false;
};

// The clause with `change(terms)` as the value of each literal.
template <class Change>
constexpr clause map_literals(clause_view cases, const Change& change) {
  clause out;
  for (const literal next : cases.literals()) out.add(change(next.terms()), next.test());
  return out;
}

constexpr clause without(clause_view cases, literal skipped) {
  clause out;
  for (const literal next : cases.literals())
    if (next.at != skipped.at) out.add(next);
  return out;
}

class clause_list {
 public:
  [[nodiscard]] constexpr packed_items<clause_view> all() const OPSIG_DETAIL_VIEWED {
    return {{words_.begin(), words_.end()}};
  }
  [[nodiscard]] constexpr word_range words() const OPSIG_DETAIL_VIEWED { return all().words; }
  [[nodiscard]] constexpr size_t word_count() const { return words_.size(); }
  [[nodiscard]] constexpr clause_view at(size_t offset) const OPSIG_DETAIL_VIEWED { return {words_.data() + offset}; }
  [[nodiscard]] constexpr bool contains(clause_view wanted) const {
    for (const clause_view next : all())
      if (same_words(next.words(), wanted.words())) return true;
    return false;
  }

  constexpr void add(clause_view cases) { words_.append(cases.at, cases.words().size()); }
  // What is left out only makes the list say less.
  constexpr void add_if_plain(const clause& cases) {
    if (cases.is_plain()) add(cases.view());
  }
  constexpr void add_negation(clause_view cases) {
    for (const literal next : cases.literals()) {
      clause opposite;
      opposite.add_negated(next);
      add_if_plain(opposite);
    }
  }
  constexpr void truncate(size_t count) { words_.truncate(count); }

 private:
  buffer<word, 48> words_;
};

}  // namespace opsig::detail::reasoning
