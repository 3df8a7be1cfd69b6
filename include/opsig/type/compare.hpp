// Three-valued comparison of dimensions.
#pragma once

#include <opsig/type/dim.hpp>

namespace opsig::inline v2 {

// How one size may relate to another.
enum class relation : std::uint8_t {
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  broadcasts_with,  // equal, or either is 1
  broadcasts_into,  // equal, or the left one is 1
};

// `yes` and `no` hold under every binding of the symbols.
enum class truth : std::uint8_t { no, maybe, yes };

namespace detail {

constexpr truth truth_of(bool value) { return value ? truth::yes : truth::no; }
constexpr truth negation(truth value) { return value == truth::maybe ? value : truth_of(value == truth::no); }
constexpr truth either(truth a, truth b) { return a == truth::no || b == truth::yes ? b : a; }

// In the order of the enum, which tests/type/dim.cpp holds.
inline constexpr char relation_names[][16] = {"==", "!=", "<", "<=", ">", ">=", "broadcasts with", "broadcasts into"};
constexpr std::string_view spelling(relation how) { return relation_names[static_cast<size_t>(how)]; }

constexpr bool holds(int64_t a, relation how, int64_t b) {
  switch (how) {
    case relation::equal:
      return a == b;
    case relation::not_equal:
      return a != b;
    case relation::less:
      return a < b;
    case relation::less_equal:
      return a <= b;
    case relation::greater:
      return a > b;
    case relation::greater_equal:
      return a >= b;
    case relation::broadcasts_with:
      return a == b || a == 1 || b == 1;
    case relation::broadcasts_into:
      break;
  }
  return a == b || a == 1;
}

constexpr truth same_value(const dim& a, const dim& b) {
  if (!a.is_known() || !b.is_known()) return truth::maybe;
  if (a == b) return truth::yes;
  if (a.is_constant() && b.is_constant()) return truth::no;
  return never_equal(dim_access::expand(a).view(), dim_access::expand(b).view()) ? truth::no : truth::maybe;
}

constexpr truth not_above(const dim& a, const dim& b) {
  if (!a.is_known() || !b.is_known()) return truth::maybe;
  const polynomial left = dim_access::expand(a);
  const polynomial right = dim_access::expand(b);
  if (never_above(left.view(), right.view())) return truth::yes;
  const polynomial gap = difference(left.view(), right.view());
  return !gap.lost() && bounds(gap.view()).low > 0 ? truth::no : truth::maybe;
}

OPSIG_DETAIL_NOINLINE constexpr truth compare_symbolic(const dim& a, relation how, const dim& b) {
  switch (how) {
    case relation::equal:
      return same_value(a, b);
    case relation::not_equal:
      return negation(same_value(a, b));
    case relation::less:
      return negation(not_above(b, a));
    case relation::less_equal:
      return not_above(a, b);
    case relation::greater:
      return negation(not_above(a, b));
    case relation::greater_equal:
      return not_above(b, a);
    case relation::broadcasts_with:
      return either(same_value(a, b), either(same_value(a, 1), same_value(b, 1)));
    case relation::broadcasts_into:
      break;
  }
  return either(same_value(a, b), same_value(a, 1));
}

}  // namespace detail

// Whether a relation holds, by the form of the two sizes alone. `facts::decide` knows more.
constexpr truth compare(const dim& a, relation how, const dim& b) {
  if (a.is_constant() && b.is_constant()) [[likely]]
    return detail::truth_of(detail::holds(a.value(), how, b.value()));
  return detail::once<&detail::compare_symbolic>(a, how, b);
}

}  // namespace opsig::inline v2
