// Conditions as numbers, so that any of them can be stated as an assumption.
//
// A condition's margin is a dim that is at least 0 exactly where the condition holds: that of `a <= b` is `b - a`. It
// is a constant if the condition is decided, and `?` if the condition involves `?`.
#pragma once

#include <opsig/type/compare.hpp>

namespace opsig::detail {

inline constexpr int64_t always = 0;
inline constexpr int64_t never = -1;

constexpr bool always_holds(const dim& margin) { return margin.value_or(never) >= 0; }
constexpr bool never_holds(const dim& margin) { return margin.value_or(always) < 0; }

constexpr dim margin_of_not(const dim& margin) { return dim(-1) - margin; }

constexpr dim margin_of_both(const dim& a, const dim& b) {
  if (never_holds(a) || always_holds(b)) return a;
  if (never_holds(b) || always_holds(a)) return b;
  return (min)(a, b);
}

constexpr dim margin_of_either(const dim& a, const dim& b) {
  if (always_holds(a) || never_holds(b)) return a;
  if (always_holds(b) || never_holds(a)) return b;
  return (max)(a, b);
}

OPSIG_DETAIL_NOINLINE constexpr dim margin_of(const dim& a, relation how, const dim& b) {
  const truth verdict = compare(a, how, b);
  if (verdict != truth::maybe) return verdict == truth::yes ? always : never;
  switch (how) {
    case relation::equal:
      return (min)(a - b, b - a);
    case relation::not_equal:
      return (max)(a - b, b - a) - 1;
    case relation::less:
      return b - a - 1;
    case relation::less_equal:
      return b - a;
    case relation::greater:
      return a - b - 1;
    case relation::greater_equal:
      return a - b;
    case relation::broadcasts_with:
      return margin_of_either(margin_of(a, relation::broadcasts_into, b), margin_of(b, relation::equal, 1));
    case relation::broadcasts_into:
      break;
  }
  return margin_of_either(margin_of(a, relation::equal, b), margin_of(a, relation::equal, 1));
}

// 1 where the condition holds, and 0 elsewhere.
constexpr dim indicator(const dim& margin) { return (min)((max)(margin + 1, 0), 1); }

}  // namespace opsig::detail
