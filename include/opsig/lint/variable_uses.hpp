// How often an op's patterns use each variable, and which names look like slips of the finger.
#pragma once

#include <opsig/signature/signature.hpp>

namespace opsig::detail {

struct variable_tally {
  std::string_view name = "";
  size_t uses = 0;
  bool is_declared = false;  // a type variable is; any other comes into being where it is first written
  field_kind first_kind{};
  std::string_view first_field = "";
};

class variable_uses {
 public:
  constexpr explicit variable_uses(const signature& op) {
    for (const type_var_field variable : op.type_vars())
      for (const std::string_view source : variable.promoted_from())
        add({source, 0, true, field_kind::type_var, variable.name()});
    for (const input_field input : op.inputs()) count_in(input.pattern(), field_kind::input, input.name());
    for (const output_field output : op.outputs()) {
      count_in(output.pattern(), field_kind::output, output.name());
      count_in(output.count(), field_kind::output, output.name());
    }
    for (const pattern& condition : op.conditions()) count_in(condition, {}, "");
  }

  // In the order of their first uses.
  [[nodiscard]] constexpr array_view<variable_tally> all() const OPSIG_DETAIL_VIEWED { return tallies_; }
  [[nodiscard]] constexpr bool is_used_once(std::string_view name) const {
    for (const variable_tally& tally : tallies_)
      if (tally.name == name) return tally.uses == 1;
    return false;
  }

 private:
  constexpr void add(const variable_tally& use) {
    size_t at = 0;
    while (at != tallies_.size() && tallies_[at].name != use.name) ++at;
    if (at == tallies_.size()) tallies_.push_back(use);
    ++tallies_[at].uses;
  }
  constexpr void count_in(const pattern& root, field_kind kind, std::string_view field) {
    const bool is_type_var = root.kind() == pattern_kind::type_var;
    if (is_type_var || root.kind() == pattern_kind::variable) add({root.name(), 0, is_type_var, kind, field});
    const size_t parts = root.part_count();
    for (size_t i = 0; i != parts; ++i) count_in(root.part(i), kind, field);
  }

  buffer<variable_tally, 16> tallies_;
};

constexpr bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_vowel(char c) { return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u'; }

// People tell variables apart by capitals, digits, endings and tags, as in KH, H1, Seqk and Nqheads, and rarely by a
// small letter inside a word.
constexpr bool is_inside_a_word(std::string_view name, size_t at) {
  if (at == 0 || at + 1 >= name.size() || !is_small_letter(name[at]) || !is_small_letter(name[at + 1])) return false;
  return is_small_letter(name[at - 1]) || (name[at - 1] != '_' && is_vowel(name[at]));
}

constexpr bool equal_but_for_case(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i != a.size(); ++i)
    if (lower_case(a[i]) != lower_case(b[i])) return false;
  return true;
}

// Whether two different names are one slip apart: another case, or a letter dropped, doubled, swapped or changed.
constexpr bool are_near_twins(std::string_view a, std::string_view b) {
  // Short words are often one letter apart on purpose, as Tile and Time are.
  constexpr size_t least_size = 4;
  constexpr size_t least_size_for_a_change = 6;

  if (a.size() < b.size()) return are_near_twins(b, a);
  if (a.size() < least_size || a.size() > b.size() + 1) return false;
  if (equal_but_for_case(a, b)) return true;
  size_t at = 0;
  while (at != b.size() && a[at] == b[at]) ++at;
  if (at == 0) return false;
  if (a.size() != b.size()) {
    const bool is_doubled = is_small_letter(a[at]) && a[at] == a[at - 1];
    return a.substr(at + 1) == b.substr(at) && (is_doubled || is_inside_a_word(a, at));
  }
  if (a.substr(at + 1) == b.substr(at + 1))
    return a.size() >= least_size_for_a_change && is_inside_a_word(a, at) && is_inside_a_word(b, at);
  const bool is_swapped = a[at] == b[at + 1] && a[at + 1] == b[at] && a.substr(at + 2) == b.substr(at + 2);
  return is_swapped && is_small_letter(a[at]) && is_small_letter(b[at]);
}

}  // namespace opsig::detail
