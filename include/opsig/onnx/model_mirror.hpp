// A model as the work graph that rewrites run on. Block 0 is the main graph, and each function is a block within it.
#pragma once

#include <opsig/onnx/analysis.hpp>
#include <opsig/onnx/write/values.hpp>
#include <opsig/rewrite/family_cache.hpp>
#include <opsig/rewrite/node_maker.hpp>
#include <unordered_map>

namespace opsig::inline v2::onnx::detail::models {

namespace rewriting = opsig::detail::rewriting;

class model_mirror final : rewriting::graph_source {
 public:
  /// What a node of the work graph was in the file: a node, an initializer, or neither for the holder of a function.
  struct origin {
    const proto::node* node = nullptr;
    const proto::tensor* initializer = nullptr;
    rewriting::node_id id = rewriting::no_index;
  };
  struct block_origin {
    const proto::graph* graph = nullptr;
    std::vector<value_id> outputs;
    bool is_in_function = false;
  };

  model_mirror(const analysis& checked, const registry_view& ops) : model_(checked.resolved), family_of_(ops) {
    work.source = this;
    work.expect_nodes(model_.node_count);
    add_blocks(1, true);
    read_graph(0, checked.source->main, {});
    for (const proto::function& function : checked.source->functions) {
      const rewriting::id_range body = add_blocks(1, false);
      read_graph(body.first, function.body, {.is_typed = false, .is_in_function = true});
      work.insert_before(work.blocks[0].last,
                         add_node({.regions = body, .role = rewriting::node_role::opaque}, {}, {}, 0));
    }
    work.source_values = static_cast<std::uint32_t>(work.values.size());
  }

  rewriting::work_graph work;
  std::vector<origin> origins;       ///< by a node's `source` or `place`
  std::vector<block_origin> blocks;  ///< of those that the file has
  std::vector<std::string_view> names;
  std::unordered_map<const proto::graph*, rewriting::work_block_id> block_of;

  [[nodiscard]] location where(std::uint32_t /*node*/) const override { return {}; }
  [[nodiscard]] text name_of(value_id id) const override { return text(names[id.index]); }
  [[nodiscard]] truth has_property(value_id /*id*/, std::string_view /*property*/) const override {
    return truth::maybe;
  }
  /// Weights are never read. The types of small constants have their elements.
  [[nodiscard]] attribute constant_of(value_id /*id*/) const override { return {}; }

 private:
  struct setting {
    bool is_typed = true;  ///< else its types are those of one call among several
    bool is_in_function = false;
  };

  rewriting::id_range add_blocks(std::size_t count, bool shares_facts) {
    blocks.resize(blocks.size() + count);
    return work.add_blocks(count, rewriting::no_index, shares_facts);
  }
  rewriting::node_id add_node(rewriting::work_node made, origin from, array_view<value_id> operands,
                              std::size_t results) {
    made.source = made.place = static_cast<std::uint32_t>(origins.size());
    from.id = work.add_node(made, operands, results);
    origins.push_back(from);
    for (std::uint32_t i = 0; i != made.regions.size; ++i) {
      work.blocks[made.regions.first + i].owner = from.id;
    }
    return from.id;
  }
  void set_results(rewriting::node_id id, value_id first) {
    work.nodes[id].results.first = first.index;
    for (const value_id result : rewriting::work_graph::results(work.nodes[id])) {
      work.values[result.index].producer = id;
    }
  }
  [[nodiscard]] std::vector<value_id> ids_of(std::span<value* const> values) const {
    std::vector<value_id> ids;
    for (const value* const next : values) {
      ids.push_back(next == nullptr ? value_id() : ids_.at(next));
    }
    return ids;
  }

  void read_graph(rewriting::work_block_id block, const proto::graph& source, const setting& within) {
    const graph& resolved = model_.graphs.at(&source);
    block_of[&source] = block;
    const auto first = static_cast<std::uint32_t>(work.values.size());
    work.blocks[block].arguments = {
        first, size_of(resolved.inputs) - static_cast<std::uint32_t>(resolved.notes.defaulted_inputs)};
    for (const value& next : resolved.values) {
      ids_[&next] = work.add_value(within.is_typed ? &next.type : &opsig::detail::unknown_type);
      names.push_back(next.name);
    }
    read_initializers(block, source, resolved);
    for (const node& next : resolved.nodes) {
      read_node(block, next, within);
    }
    blocks[block] = {&source, ids_of(resolved.outputs), within.is_in_function};
    work.append(block, work.add_node({.role = rewriting::node_role::yield}, blocks[block].outputs, 0), block);
  }

  /// Two weights that happen to be equal keep their own names.
  void read_initializers(rewriting::work_block_id block, const proto::graph& source, const graph& resolved) {
    bool is_annotated = false;
    writing::each_field(source.encoding, [&](const writing::old_field& field) {
      is_annotated = is_annotated || field.is(writing::of_graph::quantization);
    });
    std::unordered_map<std::string_view, const proto::tensor*> last_of_name;
    for (const proto::tensor& next : source.initializers) {
      last_of_name[next.name] = &next;
    }
    for (std::size_t i = resolved.inputs.size(); i != resolved.notes.first_computed; ++i) {
      const value& held = resolved.values[i];
      const rewriting::work_node made{.role = rewriting::node_role::constant,
                                      .is_pure = !is_annotated,
                                      .is_unique = held.type.element() != dsl::i64};
      const rewriting::node_id id = add_node(made, {.initializer = last_of_name.at(held.name)}, {}, 1);
      set_results(id, ids_.at(&held));
      work.append(block, id, block);
    }
  }

  void read_node(rewriting::work_block_id block, const node& next, const setting& within) {
    // Such a node of a function has the attributes of its last call, if there was one.
    const bool is_plain_call = calls_op(next) && (within.is_typed || next.notes.bound == nullptr);
    rewriting::work_node made{.op = next.op, .role = rewriting::node_role::opaque};
    made.regions = read_subgraphs(next, {is_plain_call && within.is_typed, within.is_in_function}, is_plain_call);
    if (is_plain_call) {
      made.role = rewriting::node_role::call;
      made.attrs = adapter<node>::attrs(next);
      made.family = family_of_(next.op);
      made.groups = work.keep(rewriting::call_groups{.regions = adapter<node>::region_groups(next)});
      made.is_pure = next.op.has(trait::pure) || (made.regions.size != 0 && standard(next.domain()) != nullptr);
    }
    const rewriting::node_id id = add_node(made, {.node = next.notes.source}, ids_of(next.inputs), next.outputs.size());
    if (!next.outputs.empty()) {
      set_results(id, ids_.at(next.outputs[0]));
    }
    for (std::size_t i = 0; i != next.outputs.size() && i < next.op.outputs().size(); ++i) {
      if (next.outputs[i]->name.empty() && next.op.outputs()[i].is_optional()) {
        work.values[ids_.at(next.outputs[i]).index].type = &opsig::detail::none_type;
      }
    }
    work.append(block, id, block);
  }

  /// Those of a call are in the order of its op's regions.
  rewriting::id_range read_subgraphs(const node& owner, const setting& within, bool is_plain_call) {
    std::vector<const proto::graph*> sources;
    for (const proto::attribute& given : owner.notes.source->attributes) {
      for (std::size_t i = 0; writing::holds_graphs(given) && i != given.count; ++i) {
        sources.push_back(&given.as<proto::graph>()[i]);
      }
    }
    if (is_plain_call && !sources.empty()) {
      std::ranges::sort(sources, {}, [&](const proto::graph* source) {
        return std::ranges::find(owner.subgraphs, &model_.graphs.at(source)) - owner.subgraphs.begin();
      });
    }
    const rewriting::id_range regions = add_blocks(sources.size(), within.is_typed);
    for (std::uint32_t i = 0; i != regions.size; ++i) {
      read_graph(regions.first + i, *sources[i], within);
    }
    return regions;
  }

  const resolved_model& model_;
  rewriting::family_cache family_of_;
  std::unordered_map<const value*, value_id> ids_;
};

}  // namespace opsig::inline v2::onnx::detail::models
