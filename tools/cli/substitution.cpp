#include "substitution.hpp"

#include <algorithm>

namespace opsig::cli {
namespace {

bool is_one_dtype(const pattern& part) {
  return part.kind() == pattern_kind::dtypes && part.dtypes().members().size() == 1;
}

bool is_open(const pattern& root) {
  bool found = false;
  each_part(root, [&](const pattern& part) {
    if (part.kind() == pattern_kind::unknown || part.kind() == pattern_kind::run || part.keyword() == "each")
      found = true;
  });
  return found;
}

// Whether all operands that fit this tensor in one call have the same shape. Part 0 is the element type.
bool has_one_shape(const pattern& tensor) {
  if (!tensor.has_shape() || tensor.keyword() == "into") return false;
  for (size_t i = 1; i != tensor.part_count(); ++i)
    if (is_open(tensor.part(i))) return false;
  return true;
}

// Whether it is the same parameter of a type throughout one call.
bool is_one_parameter(const pattern& part) {
  if (part.kind() == pattern_kind::integers) return has_one_shape(part.part(0));
  return part.kind() == pattern_kind::number || part.kind() == pattern_kind::string ||
         part.kind() == pattern_kind::floating;
}

}  // namespace

std::set<std::string_view> variables_in(const schema::fields& all) {
  std::set<std::string_view> names;
  for (const schema::field& field : all)
    each_part(field.pattern.structure, [&](const pattern& part) {
      if (is_variable(part)) names.insert(part.name());
    });
  return names;
}

substitution::substitution(const schema::op& before, const schema::op& after)
    : added_(before, after), in_results_(variables_in(after.outputs)), in_old_inputs_(variables_in(before.inputs)) {
  for (const schema::field& input : after.inputs)
    each_part(input.pattern.structure, [&](const pattern& part) {
      if (is_variable(part)) operands_with_[part.name()] += input.arity == "variadic" ? 2 : 1;
    });
  learn(before.inputs, after.inputs);

  // What no input gives can only have been renamed.
  const auto from_inputs = meanings_;
  learn(before.outputs, after.outputs);
  std::map<std::string_view, size_t> claims;
  for (const auto& [name, meaning] : meanings_) ++claims[meaning.name()];
  std::erase_if(meanings_, [&](const auto& entry) {
    const bool is_renaming = is_variable(entry.second) && claims[entry.second.name()] == 1;
    return !from_inputs.contains(entry.first) && !is_renaming;
  });
}

void substitution::learn(const schema::fields& before, const schema::fields& after) {
  for (const schema::field& is : after) {
    const schema::field* was = schema::find(before, is.name);
    if (was != nullptr) learn(was->pattern.structure, is.pattern.structure);
  }
}

// The first meaning that a variable meets is kept. The comparison of the patterns then shows whether it holds
// throughout.
void substitution::learn(const pattern& was, const pattern& written) {
  const pattern is = added_.branch_taken(written);
  if (is_variable(is)) {
    if (can_stand_for(is, was)) meanings_.emplace(is.name(), was);
    return;
  }
  if (is.kind() == pattern_kind::alternatives && was.kind() != is.kind()) {
    for (size_t i = 0; i != is.part_count(); ++i) learn(was, is.part(i));
    return;
  }
  if (is.kind() != was.kind() || is.keyword() != was.keyword() || is.name() != was.name()) return;
  for (size_t i = 0; i != std::min(is.part_count(), was.part_count()); ++i) learn(was.part(i), is.part(i));
}

bool substitution::can_stand_for(const pattern& variable, const pattern& was) const {
  if (is_variable(was)) return variable.kind() == was.kind() && variable.keyword() == was.keyword();
  if (!variable.keyword().empty()) return false;
  if (is_one_dtype(was)) return true;
  if (variable.kind() == pattern_kind::variable) return is_one_parameter(was);
  const pattern element = was.part(0);
  const bool has_one_element_type =
      is_one_dtype(element) || (element.kind() == pattern_kind::type_var && element.keyword().empty());
  if (was.kind() != pattern_kind::tensor || !has_one_element_type) return false;
  // A variable over whole types ties the shapes of its operands and results too. A result that had no shape only gains
  // one.
  if (has_one_shape(was)) return true;
  if (was.has_shape() && in_results_.contains(variable.name())) return false;
  const auto operands = operands_with_.find(variable.name());
  return operands != operands_with_.end() && operands->second == 1;
}

std::string substitution::old_name(std::string_view variable) const {
  const auto found = meanings_.find(variable);
  if (found == meanings_.end()) return std::string(variable);
  return is_variable(found->second) ? std::string(found->second.name()) : std::string(to_text(found->second).view());
}

pattern substitution::fixed_meaning(std::string_view variable) const {
  const auto found = meanings_.find(variable);
  return found == meanings_.end() || is_variable(found->second) ? pattern() : found->second;
}

bool substitution::lost_a_source(const pattern& is) const {
  bool lost = false;
  each_part(is, [&](const pattern& part) {
    if (is_variable(part) && !operands_with_.contains(part.name()) && in_old_inputs_.contains(old_name(part.name())))
      lost = true;
  });
  return lost;
}

std::string substitution::describe_for(const pattern& is) const {
  std::set<std::string_view> names;
  each_part(is, [&](const pattern& part) {
    if (is_variable(part) && old_name(part.name()) != part.name()) names.insert(part.name());
  });
  text out;
  for (const std::string_view name : names)
    out << (out.empty() ? "" : ", ") << name << " stands for " << old_name(name);
  return std::string(out.view());
}

}  // namespace opsig::cli
