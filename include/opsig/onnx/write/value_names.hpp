// The name of each value of a rewritten model. A value keeps its name, or has that of the one whose place it took.
#pragma once

#include <deque>
#include <opsig/onnx/model_mirror.hpp>
#include <unordered_set>

namespace opsig::inline v2::onnx::detail::models::writing {

class value_names {
  using work_node = rewriting::work_node;

 public:
  /// An output of a graph. Where its name is not that of its value, an Identity must give it.
  struct output {
    std::string_view name;
    value_id value;
    bool needs_identity = false;
  };

  explicit value_names(const model_mirror& mirror) : mirror_(mirror), work_(mirror.work), names_(work_.values.size()) {
    for (const std::string_view name : mirror.names) {
      ++counts_[name];
    }
    // Names that value_info mentions must not be given to something else either.
    for (const model_mirror::block_origin& block : mirror.blocks) {
      for (const proto::value_info& info : block.graph->declared) {
        counts_.try_emplace(info.name, 0);
      }
    }
    outputs_.resize(work_.blocks.size());
    std::copy(mirror.names.begin(), mirror.names.end(), names_.begin());
    name_block(0);
  }

  /// Empty for one that is left out.
  std::string_view operator[](value_id id) const { return id ? names_[id.index] : ""; }
  [[nodiscard]] const std::vector<output>& outputs(rewriting::work_block_id block) const { return outputs_[block]; }

 private:
  std::string_view unused_name(std::string_view stem) {
    std::size_t& number = last_numbers_[stem];
    std::string name;
    do {
      name = say(stem.empty() ? "value" : stem, '_', ++number);
    } while (counts_.contains(name));
    return counts_.emplace(made_.emplace_back(std::move(name)), 1).first->first;
  }
  [[nodiscard]] std::string_view stem_for(const work_node& node) const {
    const work_node& old = work_.nodes[mirror_.origins[node.place].id];
    return old.results.size == 0 ? "" : mirror_.names[old.results.first];
  }

  void name_block(rewriting::work_block_id block) {
    const rewriting::id_range arguments = work_.blocks[block].arguments;
    for (std::uint32_t i = 0; i != arguments.size && arguments.first >= work_.source_values; ++i) {
      names_[arguments.first + i] = unused_name("argument");
    }
    work_.each_node(block, [&](rewriting::node_id id) {
      for (const value_id result : rewriting::work_graph::results(work_.nodes[id])) {
        names_[result.index] = name_of_result(work_.nodes[id], result);
      }
    });
    name_outputs(block);
    work_.each_node(block, [&](rewriting::node_id id) {
      for (std::uint32_t i = 0; i != work_.nodes[id].regions.size; ++i) {
        name_block(work_.nodes[id].regions.first + i);
      }
    });
  }

  /// A name that has left its subgraph may be in use in another.
  std::string_view name_of_result(const work_node& node, value_id result) {
    if (work_.type_of(result).is_none()) {
      return "";
    }
    const value_id original = work_.values[result.index].named_after;
    if (original.index >= work_.source_values) {
      return unused_name(stem_for(node));
    }
    const std::string_view name = mirror_.names[original.index];
    const work_node& first_holder = work_.nodes[work_.producer(original)];
    const bool is_taken = original != result && !first_holder.is_erased;
    const bool may_clash = (node.has_moved || first_holder.has_moved) && counts_.at(name) > 1;
    const bool is_needed = original != result || work_.values[result.index].use_count != 0;
    return is_taken || may_clash || (name.empty() && is_needed) ? unused_name(name) : name;
  }

  void name_outputs(rewriting::work_block_id block) {
    const bool is_old = block < mirror_.blocks.size();
    std::vector<output>& all = outputs_[block];
    std::unordered_set<std::string_view> given;
    for (const value_id value : work_.operands(work_.nodes[work_.blocks[block].last])) {
      const std::string_view name = is_old ? mirror_.blocks[block].graph->outputs[all.size()].name : "";
      all.push_back({name, value, name != names_[value.index] || !is_old});
      if (!all.back().needs_identity) {
        given.insert(name);
      }
    }
    for (std::size_t i = 0; i != all.size(); ++i) {
      if (!all[i].needs_identity) {
        continue;
      }
      if (!is_old || !is_defined_in(block, mirror_.blocks[block].outputs[i])) {
        all[i].name = unused_name("output");
      }
      const bool is_free = is_defined_in(block, all[i].value) && !is_initializer(all[i].value) &&
                           !given.contains(names_[all[i].value.index]);
      if (is_free) {
        names_[all[i].value.index] = all[i].name;
      }
      all[i].needs_identity = given.insert(all[i].name).second && !is_free;
    }
  }
  [[nodiscard]] bool is_defined_in(rewriting::work_block_id block, value_id value) const {
    return work_.producer(value) != rewriting::no_index && work_.nodes[work_.producer(value)].block == block;
  }
  [[nodiscard]] bool is_initializer(value_id value) const {
    const work_node& node = work_.nodes[work_.producer(value)];
    return node.role == rewriting::node_role::constant && node.source != rewriting::no_index;
  }

  const model_mirror& mirror_;
  const rewriting::work_graph& work_;
  std::vector<std::string_view> names_;
  std::vector<std::vector<output>> outputs_;
  std::unordered_map<std::string_view, std::size_t> counts_;
  std::unordered_map<std::string_view, std::size_t> last_numbers_;
  std::deque<std::string> made_;
};

}  // namespace opsig::inline v2::onnx::detail::models::writing
