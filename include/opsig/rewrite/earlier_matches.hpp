// The layers of a graph repeat their matches. One with the same ops, attributes and types as an earlier one gets the
// same answer and a copy of its replacement, without inferring anything.
#pragma once

#include <algorithm>
#include <opsig/facts/question_words.hpp>
#include <opsig/rewrite/right_side.hpp>
#include <vector>

namespace opsig::detail::rewriting {

// A replacement that has been accepted. Its nodes are those from `first_node` on.
struct accepted_edit {
  node_id first_node = no_index;
  node_id before = no_index;  // where they go
  work_block_id inlined = no_index;
  value_list results;
};

class earlier_matches {
 public:
  explicit earlier_matches(work_graph& graph OPSIG_DETAIL_VIEWED) : graph_(graph) {}

  // `check()` says whether the types allow the match, and fills `edit` if so.
  template <class Check>
  bool recall_or(const rule_view& rule, const match& found, accepted_edit& edit, const Check& check) {
    if (!spell_question(rule, found)) return check();
    const word_range answer = answers_.find(reasoning::question::results, question_.words());
    if (answer.first != nullptr)
      return !answer.empty() && replay(recipes_[static_cast<size_t>(*answer.first)], found, edit);
    const work_graph::mark start = graph_.here();
    const bool is_allowed = check();
    const auto number = static_cast<word>(recipes_.size());
    if (!is_allowed)
      answers_.add(reasoning::question::results, question_.words());
    else if (record(start, found, edit))
      answers_.add(reasoning::question::results, question_.words(), {&number, &number + 1});
    return is_allowed;
  }

 private:
  static constexpr size_t max_values = 16;
  static constexpr size_t max_recipes = 4096;

  // A value is a position among those of the match, which the new ones follow.
  struct recipe {
    std::vector<work_node> nodes;
    std::vector<uint32_t> operands;
    std::vector<const type*> types;
    std::vector<uint32_t> results;
  };

  // False where more than that decides: a function, a property, or a region.
  bool spell_question(const rule_view& rule, const match& found) {
    if (rule.has_functions() || graph_.has_properties || found.values.size() > max_values) return false;
    question_.clear();
    question_.put_address(rule.terms);
    question_.put(word{graph_.blocks[graph_.nodes[found.nodes[0]].block].shares_facts});
    for (size_t i = 0; i != rule.outline->input_count; ++i)
      question_.put(word{found.inputs[i].first} << 8U | found.inputs[i].size);
    for (const value_id value : found.values) question_.put(graph_.type_of(value));
    for (term_id id = 1; id != rule.outline->left_end; ++id) {
      if (rule[id].kind != term_kind::call || found.of_term[id] == no_index) continue;
      question_.put(word{id});
      if (!spell_node(graph_.nodes[found.of_term[id]])) return false;
    }
    for (size_t i = 0; i != rule.sig.attrs().size(); ++i) question_.put(encoding_of(found.attrs[i].value));
    return true;
  }
  bool spell_node(const work_node& node) {
    question_.put_address(signature_access::record(node.op).at);
    for (const value_id result : work_graph::results(node)) question_.put(graph_.type_of(result));
    return node.regions.size == 0 && node.groups == 0 && question_.put(node.attrs);
  }

  // False if the match has a value twice, as a later one may have two.
  bool record(const work_graph::mark& start, const match& found, const accepted_edit& edit) {
    const auto position_of = [&](value_id value) {
      if (!value) return no_index;
      if (value.index >= start.values) return static_cast<uint32_t>(found.values.size() + value.index - start.values);
      return static_cast<uint32_t>(std::find(found.values.begin(), found.values.end(), value) - found.values.begin());
    };
    for (uint32_t i = 0; i != found.values.size(); ++i)
      if (position_of(found.values[i]) != i) return false;
    if (recipes_.size() == max_recipes) return false;
    recipe& made = recipes_.emplace_back();
    for (size_t id = start.nodes; id != graph_.nodes.size(); ++id) made.nodes.push_back(graph_.nodes[id]);
    for (size_t id = start.uses; id != graph_.uses.size(); ++id)
      made.operands.push_back(position_of(graph_.uses[id].value));
    for (size_t id = start.values; id != graph_.values.size(); ++id) made.types.push_back(graph_.values[id].type);
    for (const value_id result : edit.results) made.results.push_back(position_of(result));
    return true;
  }

  // Always true.
  bool replay(const recipe& steps, const match& found, accepted_edit& edit) {
    const auto first_new = static_cast<uint32_t>(graph_.values.size() - found.values.size());
    const auto value_at = [&](uint32_t position) {
      if (position == no_index) return value_id();
      return position < found.values.size() ? found.values[position] : value_id{first_new + position};
    };
    edit.first_node = static_cast<node_id>(graph_.nodes.size());
    const uint32_t* next_operand = steps.operands.data();
    const type* const* next_type = steps.types.data();
    for (const work_node& model : steps.nodes) {
      value_list operands;
      for (uint32_t i = 0; i != model.operands.size; ++i) operands.push_back(value_at(*next_operand++));
      const node_id id = graph_.add_node(model, operands, model.results.size);
      graph_.nodes[id].place = graph_.nodes[found.nodes[0]].place;
      for (uint32_t i = 0; i != model.results.size; ++i) graph_.add_value(*next_type++, id);
    }
    for (const uint32_t position : steps.results) edit.results.push_back(value_at(position));
    return true;
  }

  work_graph& graph_;
  reasoning::question_words question_;
  reasoning::memo answers_;  // nothing for a refusal, or the number of a recipe
  std::vector<recipe> recipes_;
};

}  // namespace opsig::detail::rewriting
