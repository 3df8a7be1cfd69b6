// Compares the patterns of two declarations of an op, as canonical text. A "yes" is certain, and a "no" may be caution.
#pragma once

#include <map>

#include "schema.hpp"

namespace opsig::cli {

// Whether `wide` accepts every type that `narrow` does. A variable covers only itself.
[[nodiscard]] bool covers(std::string_view wide, std::string_view narrow);
// Whether the two differ at most in their sets of element types.
[[nodiscard]] bool same_but_for_sets(std::string_view a, std::string_view b);
// "gains bf16 and loses i8" where one set of several members is all that differs; otherwise "changed from a to b".
[[nodiscard]] std::string describe_difference(std::string_view was, std::string_view is);

// What each variable of the new declaration stands for in the old one: a variable, an element type or a number.
// If that turns new patterns into old ones, the new declaration is the same or more general.
class substitution {
 public:
  substitution(const schema::op& before, const schema::op& after);

  [[nodiscard]] std::string applied_to(std::string_view new_pattern) const;

 private:
  void learn(const schema::fields& before, const schema::fields& after);

  const schema::op& before_;
  const schema::op& after_;
  std::map<std::string, std::string, std::less<>> meanings_;
};

}  // namespace opsig::cli
