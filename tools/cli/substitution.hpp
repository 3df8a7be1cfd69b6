// Pairs the variables of two declarations of an op.
#pragma once

#include <map>

#include "new_attributes.hpp"

namespace opsig::cli {

[[nodiscard]] inline bool is_variable(const pattern& part) {
  return part.kind() == pattern_kind::variable || part.kind() == pattern_kind::type_var;
}

// Calls `visit` with the pattern and with every part of it, however deep.
template <class Visit>
void each_part(const pattern& root, const Visit& visit) {
  visit(root);
  for (size_t i = 0; i != root.part_count(); ++i) each_part(root.part(i), visit);
}

[[nodiscard]] std::set<std::string_view> variables_in(const schema::fields& all);

// What each variable of the new declaration stands for in the old one: a variable, or something fixed, such as an
// element type or a number. If that turns new patterns into old ones, the new declaration is the same or more general.
class substitution {
 public:
  // Each variable stands for itself.
  substitution() = default;
  substitution(const schema::op& before, const schema::op& after);

  // The old variable that a new one stands for, or the text of what is fixed.
  [[nodiscard]] std::string old_name(std::string_view variable) const;
  // False unless the variable stands for something fixed.
  [[nodiscard]] pattern fixed_meaning(std::string_view variable) const;
  // "M stands for N", for each variable of a new pattern that does not stand for itself.
  [[nodiscard]] std::string describe_for(const pattern& is) const;
  // Whether a new pattern has a variable that an input used to give, and that none gives now.
  [[nodiscard]] bool lost_a_source(const pattern& is) const;
  [[nodiscard]] const new_attributes& added() const { return added_; }

 private:
  void learn(const schema::fields& before, const schema::fields& after);
  void learn(const pattern& was, const pattern& is);
  [[nodiscard]] bool can_stand_for(const pattern& variable, const pattern& was) const;

  new_attributes added_;
  std::map<std::string_view, size_t>
      operands_with_;  // how many can use each new variable; a variadic input counts twice
  std::set<std::string_view> in_results_;
  std::set<std::string_view> in_old_inputs_;
  std::map<std::string_view, pattern> meanings_;
};

}  // namespace opsig::cli
