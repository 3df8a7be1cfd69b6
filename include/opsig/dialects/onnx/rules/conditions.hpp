// Conditions on symbols: asking the facts, and computing with a condition that they leave open.
#pragma once

#include <opsig/dialects/onnx/rules/arguments.hpp>

namespace opsig::onnx::detail {

// 1 where the relation holds, and 0 elsewhere.
constexpr dim indicator_formula(const dim& a, relation how, const dim& b) {
  switch (how) {
    case relation::greater:
      return (min)((max)(a - b, 0), 1);
    case relation::greater_equal:
      return indicator_formula(a + 1, relation::greater, b);
    case relation::less:
      return indicator_formula(b, relation::greater, a);
    case relation::less_equal:
      return indicator_formula(b, relation::greater_equal, a);
    case relation::not_equal:
      return (min)((max)(a - b, b - a), 1);
    case relation::equal:
      return 1 - indicator_formula(a, relation::not_equal, b);
    default:
      return {};
  }
}

// A condition as a number: 1 or 0 if it is decided, and otherwise a formula under facts and unknown without them.
constexpr dim indicator(const rule_context& c, const dim& a, relation how, const dim& b) {
  const truth verdict = c.decide(a, how, b);
  if (verdict != truth::maybe) return verdict == truth::yes;
  const dim formula = c.has_facts() ? indicator_formula(a, how, b) : dim();
  return formula.is_valid() ? formula : dim();
}

// `chosen` where the indicator is 1, and `other` where it is 0.
constexpr dim selected(const rule_context& c, const dim& condition, const dim& chosen, const dim& other) {
  if (condition.is_constant()) return condition == 0 ? other : chosen;
  if (chosen == other) return chosen;
  if (!c.has_facts() || !condition.is_known()) return {};
  const auto tests = [&](relation how) { return condition == c.simplify(indicator_formula(chosen, how, other)); };
  if (tests(relation::less) || tests(relation::less_equal)) return (min)(chosen, other);
  if (tests(relation::greater) || tests(relation::greater_equal)) return (max)(chosen, other);
  const dim formula = other + condition * (chosen - other);
  return formula.is_valid() ? formula : dim();
}

// Under facts it becomes a requirement, unless they refute it. True if it may be used.
constexpr bool needs(rule_context& c, const dim& left, relation how, const dim& right) {
  if (!c.has_facts() || !left.is_known() || !right.is_known()) return false;
  const truth verdict = c.decide(left, how, right);
  return verdict == truth::yes || (verdict == truth::maybe && c.require(left, how, right, "a size"));
}

// Whether the types must hold for every input that the model runs on, as they must for rewriting it.
constexpr bool is_cautious(rule_context& c) {
  return c.has_facts() && opsig::detail::rule_access::state(c).known()->is_cautious();
}

// As `needs`, for what only odd sizes break, although the call runs on those too.
constexpr bool assumes(rule_context& c, const dim& left, relation how, const dim& right) {
  return is_cautious(c) ? surely(c, left, how, right) : needs(c, left, how, right);
}

// Under facts, a fresh symbol in the place of a size that is unknown.
constexpr dim named(rule_context& c, const dim& size, const dim& least, const dim& most) {
  if (size.is_known() || !size.is_valid()) return size;
  return c.fresh_size(least, most.is_valid() ? most : dim());
}

}  // namespace opsig::onnx::detail
