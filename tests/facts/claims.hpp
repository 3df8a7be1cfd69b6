// Claims that follow from some facts, where every symbol is also at least 1.
#pragma once

#include <opsig/facts.hpp>
#include <stdexcept>
#include <string_view>

struct claim {
  std::string_view facts;
  std::string_view follows;
};

inline constexpr std::string_view all_positive = "A >= 1 && B >= 1 && C >= 1";

inline constexpr claim claims[] = {
    {"", "8*A*B / (8*A) == B"},
    {"", "(A - 1) / 2 + 1 == (A + 1) / 2"},
    {"", "A / 2 / 2 == A / 4"},
    {"", "A / 2 + (A + 1) / 2 == A"},
    {"", "A / 8 * 8 <= A"},
    {"", "min(A, B) <= A"},
    {"", "A*B >= A"},
    {"A <= 512", "min(A, 1024) == A"},
    {"A >= 3", "max(A - 2, 0) == A - 2"},
    {"A % 8 == 0", "A / 8 * 8 == A"},
    {"A % 8 == 0", "A % 4 == 0"},
    {"A % 32 == 0", "(A + 1) / 2 == A / 2"},
    {"C == A + B", "C - A == B"},
    {"A <= B && B <= C", "A <= C"},
    {"A <= B", "min(A, B) == A"},
    {"A*B == C", "2*A*B == 2*C"},
    {"A + B + C >= 5", "A + B + C >= 4"},
    {"A <= B", "A*C <= B*C"},
};

inline opsig::facts facts_of(const claim& one) {
  opsig::facts known;
  const bool is_stated = known.assume(all_positive) && (one.facts.empty() || known.assume(one.facts));
  if (!is_stated) throw std::logic_error("the facts of a claim were refused");
  return known;
}

inline bool states_and_proves_all_claims() {
  for (const claim& one : claims)
    if (facts_of(one).decide(one.follows) != opsig::truth::yes) return false;
  return true;
}
