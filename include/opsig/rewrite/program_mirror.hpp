// A program as a work graph, and the new program that the edits give. Comments and blank lines stay where they were.
#pragma once

#include <opsig/rewrite/family_cache.hpp>
#include <opsig/rewrite/node_maker.hpp>
#include <opsig/text/infer_program.hpp>

namespace opsig::detail::rewriting {

// A value has the same index in both. Rules see the types of the whole program, and the new one keeps each call's own.
class program_mirror final : graph_source {
 public:
  // It adds what the program requires to `known`.
  program_mirror(const program& source OPSIG_DETAIL_VIEWED, const registry_view& ops, facts& known)
      : source_(source), inferred_(infer_program(source, known)), entry_(entry_of(source)), family_of_(ops) {
    graph.source = this;
    graph.expect_nodes(source.values().size());
    graph.source_values = static_cast<uint32_t>(source.values().size());
    for (const type& next : inferred_.types) graph.add_value(&next);
    graph.add_blocks(1, no_index);
    read_block(0, {});
  }

  work_graph graph;

  // Null for a valid program. A limit only costs precision.
  [[nodiscard]] const diagnostic* error() const OPSIG_DETAIL_VIEWED {
    for (const diagnostic& next : inferred_.errors)
      if (next.code() != errc::limit) return &next;
    return nullptr;
  }

  // A `use` that names a version takes the one that `versions` has for its namespace.
  [[nodiscard]] program rewritten(array_view<namespace_version> versions) {
    versions_ = versions;
    program out(source_.ops());
    new_ids_.resize(graph.values.size());
    write_block(0, out);
    return out;
  }

  [[nodiscard]] location where(uint32_t node) const override { return statements_[node].where; }
  [[nodiscard]] text name_of(value_id value) const override { return text(source_.name_of(value)); }
  [[nodiscard]] truth has_property(value_id /*value*/, std::string_view /*property*/) const override {
    return truth::maybe;
  }
  [[nodiscard]] attribute constant_of(value_id value) const override {
    const node_id producer = graph.producer(value);
    if (producer == no_index || graph.nodes[producer].role != node_role::constant) return {};
    const attribute& content = statements_[graph.nodes[producer].source].attrs[0].value;
    return content.kind() == attr_kind::tensor && !content.as<tensor>().data.empty() ? content : attribute();
  }

 private:
  void read_block(work_block_id block, block_id id) {
    const value_range parameters = source_.parameters(id);
    if (!parameters.empty())
      graph.blocks[block].arguments = {parameters[0].index, static_cast<uint32_t>(parameters.size())};
    work_node yield{.role = node_role::yield};
    for (const statement& next : source_.statements(id)) {
      const auto source = static_cast<uint32_t>(statements_.size());
      statements_.push_back(next);
      if (next.kind == statement_kind::returns) yield.place = source;
      read_statement(next, source, block);
    }
    const value_list results = block == 0 ? results_of_file() : value_list();
    graph.append(block, graph.add_node(yield, block == 0 ? array_view<value_id>(results) : source_.returned(id), 0),
                 block);
  }
  // The file returns nothing, so what nothing else uses is what it is for.
  [[nodiscard]] value_list results_of_file() const {
    value_list unused;
    graph.each_node(0, [&](node_id id) {
      for (const value_id result : work_graph::results(graph.nodes[id]))
        if (graph.values[result.index].use_count == 0 && !graph.type_of(result).is_none()) unused.push_back(result);
    });
    return unused;
  }
  void read_statement(const statement& next, uint32_t source, work_block_id block) {
    work_node made{.op = next.op, .source = source, .place = source, .role = node_role::opaque};
    if (next.kind == statement_kind::constant) made.role = node_role::constant;
    if (!next.op.name().empty()) {
      made.role = node_role::call;
      made.attrs = next.attrs;
      made.family = family_of_(next.op);
      made.groups = graph.keep(call_groups{next.input_groups, next.output_groups, next.region_groups});
    }
    made.is_pure = made.role == node_role::constant || next.op.has(trait::pure);
    const bool is_other_function =
        next.kind == statement_kind::function && (!entry_ || entry_->results[0] != next.results[0]);
    made.regions =
        graph.add_blocks(next.regions.size(), no_index, graph.blocks[block].shares_facts && !is_other_function);
    for (uint32_t i = 0; i != made.regions.size; ++i) read_block(made.regions.first + i, next.regions[i]);

    value_list operands;
    if (next.kind == statement_kind::call) operands.append(next.operands.data(), next.operands.size());
    if (next.callee) operands.push_back(next.callee);
    const node_id id = graph.add_node(made, operands, next.results.size());
    if (!next.results.empty()) graph.nodes[id].results.first = next.results[0].index;
    for (const value_id result : next.results) graph.values[result.index].producer = id;
    if (made.role == node_role::constant) show_elements(graph, next.results[0]);
    for (uint32_t i = 0; i != made.regions.size; ++i) graph.blocks[made.regions.first + i].owner = id;
    graph.append(block, id, block);
  }

  [[nodiscard]] value_list new_operands(const work_node& node) const {
    value_list all;
    for (const value_id operand : graph.operands(node)) all.push_back(operand ? new_ids_[operand.index] : operand);
    return all;
  }
  // One that is new gets its type later.
  [[nodiscard]] variable variable_of(value_id value) const {
    const value_id original = graph.values[value.index].named_after;
    if (original.index >= graph.source_values)
      return {.type = without_fresh_symbols(graph.type_of(value), inferred_.own_symbols)};
    return {source_.name_of(original), source_.type_of(original), source_.where(original)};
  }

  void write_block(work_block_id block, program& out) {
    const id_range arguments = graph.blocks[block].arguments;
    for (const value_id parameter : value_range(arguments.first, arguments.size))
      new_ids_[parameter.index] = out.add_parameter(variable_of(parameter));
    graph.each_node(block, [&](node_id id) {
      const work_node& node = graph.nodes[id];
      if (node.role == node_role::yield) return;
      if (node.source == no_index || takes_operands(statements_[node.source].kind))
        write_computation(node, out);
      else
        write_other(node, out);
    });
  }
  void write_computation(const work_node& node, program& out) {
    const bool is_new = node.source == no_index;
    const statement old = is_new ? statement{.where = where(node.place)} : statements_[node.source];
    if (old.kind == statement_kind::returns) {
      if (!node.has_moved) out.add_return(new_operands(graph.nodes[graph.blocks[node.block].last]), old.where);
      return;
    }
    std::vector<variable> results;
    for (const value_id result : work_graph::results(node)) results.push_back(variable_of(result));
    // Its name may be taken outside the region that it has left.
    for (variable& result : results) result.name = node.has_moved ? "" : result.name;
    if (node.role == node_role::constant) {
      if (is_new) results[0].type = graph.type_of({node.results.first});
      new_ids_[node.results.first] =
          out.add_constant(is_new ? content_of(node) : old.attrs[0].value, results[0], old.where);
      return;
    }
    for (uint32_t i = 0; i != node.regions.size; ++i) {
      out.begin_region();
      write_block(node.regions.first + i, out);
      out.end_block();
    }
    const value_range made = add_call(node, old, results, out);
    for (uint32_t i = 0; i != node.results.size; ++i) new_ids_[node.results.first + i] = made[i];
  }
  [[nodiscard]] attribute content_of(const work_node& constant) const {
    if (!constant.attrs.empty()) return constant.attrs[0].value;
    return graph.type_of({constant.results.first});
  }
  value_range add_call(const work_node& node, const statement& old, std::vector<variable>& results,
                       program& out) const {
    value_list operands = new_operands(node);
    const value_id callee = old.callee ? operands.back() : value_id();
    if (callee) operands.truncate(operands.size() - 1);
    const bool is_op = node.role == node_role::call;
    const call_groups groups =
        is_op ? graph.groups(node) : call_groups{old.input_groups, old.output_groups, old.region_groups};
    if (is_op && node.regions.size == 0 && (node.source == no_index || node.has_new_operands))
      refine(node, operands, results, out);
    return out.add_call({is_op ? node.op.name() : old.name, is_op ? node.op.since() : old.version, node.op,
                         static_cast<bool>(callee), callee, operands, is_op ? node.attrs : old.attrs, results,
                         node.regions.size, groups.inputs, groups.outputs, groups.regions, old.where});
  }
  // Gives the results all that the call on its own says of them, as the parser would.
  void refine(const work_node& node, const value_list& operands, std::vector<variable>& results,
              const program& out) const {
    std::vector<type> inputs;
    for (const value_id operand : operands) inputs.push_back(out.type_of(operand));
    std::vector<type> declared;
    for (uint32_t i = 0; i != results.size(); ++i) {
      const bool is_new = graph.values[node.results.first + i].named_after.index >= graph.source_values;
      const bool is_supplied = i < node.op.outputs().size() && node.op.outputs()[i].origin() >= origin::supplied;
      declared.push_back(is_new && !is_supplied && !results[i].type.is_none() ? type()
                                                                              : results[i].type.without_values());
    }
    const call_groups groups = graph.groups(node);
    const inference alone =
        node.op.infer(call{inputs, node.attrs, {}, declared, results.size(), groups.inputs, groups.outputs});
    for (size_t i = 0; i != alone.size(); ++i) results[i].type = alone[i];
  }

  [[nodiscard]] int version_of_use(const statement& use) const {
    for (const namespace_version& next : versions_)
      if (next.prefix == use.name && use.version != 0) return next.version;
    return use.version;
  }
  void write_other(const work_node& node, program& out) {
    const statement& old = statements_[node.source];
    const variable defined = old.results.empty() ? variable() : variable_of(old.results[0]);
    const declaration declared{defined.name,        defined.type,     old.has_signature,
                               old.parameter_types, old.result_types, old.where};
    if (old.kind == statement_kind::external) new_ids_[old.results[0].index] = out.add_extern(declared);
    if (old.kind == statement_kind::host) new_ids_[old.results[0].index] = out.add_host(declared);
    if (old.kind == statement_kind::use) out.add_use(old.name, version_of_use(old), old.where);
    if (old.kind == statement_kind::blank_line) out.add_blank_line();
    if (old.kind == statement_kind::comment || old.kind == statement_kind::trailing_comment)
      out.add_comment(old.name, old.kind == statement_kind::trailing_comment);
    if (old.kind != statement_kind::function) return;
    new_ids_[old.results[0].index] = out.begin_function({defined.name, old.has_signature, old.result_types, old.where});
    write_block(node.regions.first, out);
    out.end_block();
  }

  const program& source_;
  inferred_program inferred_;
  std::optional<statement> entry_;
  family_cache family_of_;
  std::vector<statement> statements_;  // by source
  std::vector<value_id> new_ids_;
  array_view<namespace_version> versions_;
};

}  // namespace opsig::detail::rewriting
