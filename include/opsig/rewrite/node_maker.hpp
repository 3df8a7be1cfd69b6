// Infers and adds the nodes of a replacement. They join no block until the whole has been accepted.
#pragma once

#include <opsig/ir/placement.hpp>
#include <opsig/rewrite/call_checker.hpp>
#include <opsig/rewrite/graph_constants.hpp>
#include <opsig/rewrite/match.hpp>
#include <utility>

namespace opsig::detail::rewriting {

// How a replacement compares with what it replaces, from best to worst.
enum class fit : uint8_t {
  same,
  same_but_open,  // the types read the same, but have a `?`
  undecided,      // they may differ, or the replacement assumes something new
  different,
  invalid,
  excluded,  // the rule's own clauses or functions refuse the match
};

struct rewrite_setting {
  registry_view ops;
  array_view<namespace_version> versions{};
  context_ref context{};
};

// The types of a node's operands and regions, as a call takes them.
class work_call {
 public:
  constexpr work_call(const work_graph& graph OPSIG_DETAIL_VIEWED, array_view<value_id> operands, id_range regions)
      : graph_(graph), operands_(operands) {
    for (const value_id operand : operands) types_.push_back(&graph.type_of(operand));
    if (regions.size != 0) add_regions(regions);
    args.inputs = {types_.data(), operands.size()};
  }
  work_call(const work_call&) = delete;
  work_call& operator=(const work_call&) = delete;
  constexpr ~work_call() = default;

  // For a call that stands where `node` does: it has as many results, and those that only a caller can know.
  constexpr void declare_results_like(const work_node& node, const signature& op) {
    args.result_count = node.results.size;
    bool are_supplied = false;
    for (const output_field output : op.outputs())
      are_supplied = are_supplied || output.origin() == origin::supplied || output.origin() == origin::partial;
    bool is_needed = are_supplied;
    for (const value_id result : work_graph::results(node)) {
      const type& old = graph_.type_of(result);
      results_.push_back(are_supplied || old.is_none() ? &old : &unknown_type);
      is_needed = is_needed || old.is_none();
    }
    if (is_needed) args.results = {results_.data(), results_.size()};
  }
  constexpr void set_groups(const call_groups& groups) {
    args.input_groups = groups.inputs;
    args.output_groups = groups.outputs;
    args.region_groups = groups.regions;
  }

  // Nothing is known of a new value. Without an IR, as in the search, each value has every property.
  [[nodiscard]] constexpr truth has_property(size_t operand, std::string_view property) const {
    if (graph_.source == nullptr) return truth::yes;
    const value_id value = operands_[operand];
    return value.index < graph_.source_values ? graph_.source->has_property(value, property) : truth::maybe;
  }

  call args;

 private:
  OPSIG_DETAIL_NOINLINE constexpr void add_regions(id_range regions) {
    buffer<size_t, 8> starts;
    for (uint32_t i = 0; i != regions.size; ++i) {
      const work_block& block = graph_.blocks[regions.first + i];
      starts.push_back(types_.size());
      for (const value_id argument : value_range(block.arguments.first, block.arguments.size))
        types_.push_back(&graph_.type_of(argument));
      starts.push_back(types_.size());
      for (const value_id yielded : graph_.operands(graph_.nodes[block.last]))
        types_.push_back(&graph_.type_of(yielded));
    }
    starts.push_back(types_.size());
    const type_range all(types_.data(), types_.size());
    for (size_t at = 0; at + 1 != starts.size(); at += 2)
      regions_.push_back({all.slice(starts[at], starts[at + 1]), all.slice(starts[at + 1], starts[at + 2])});
    args.regions = regions_;
  }

  const work_graph& graph_;
  array_view<value_id> operands_;
  buffer<const type*, 8> types_;
  buffer<const type*, 4> results_;
  buffer<region_type, 2> regions_;
};

struct new_call {
  op_view op;
  uint32_t family = no_family;
  array_view<value_id> operands{};
  array_view<named_attr> attrs{};
  size_t result_count = 1;
  call_groups groups{};
  bool has_results_of_root = false;
  bool has_regions_of_root = false;
  type_range declared{};  // the results, where only the caller knows them
};

class node_maker {
 public:
  constexpr node_maker(work_graph& into OPSIG_DETAIL_VIEWED, const rewrite_setting& around OPSIG_DETAIL_VIEWED,
                       call_checker& judge OPSIG_DETAIL_VIEWED, refusal& reasons OPSIG_DETAIL_VIEWED, node_id replaced)
      : graph(into), setting(around), checker(judge), why(reasons), root(replaced), start(into.here()) {}

  work_graph& graph;
  const rewrite_setting& setting;
  call_checker& checker;
  refusal& why;
  const node_id root;
  const work_graph::mark start;
  work_block_id inlined = no_index;

  [[nodiscard]] constexpr fit worst() const { return worst_; }
  [[nodiscard]] constexpr bool has_stopped() const { return has_stopped_; }
  [[nodiscard]] constexpr bool is_new(node_id node) const { return node != no_index && node >= start.nodes; }

  template <class Say>
  constexpr void note(fit finding, const Say& say) {
    if (finding <= worst_ || has_stopped_) return;
    worst_ = finding;
    why.forget();
    why.note(refusal::at_types, say);
  }
  template <class Say>
  constexpr void stop(fit finding, const Say& say) {
    note(finding, say);
    has_stopped_ = true;
  }
  constexpr void take_back() {
    graph.undo_to(start);
    inlined = no_index;
    has_taken_regions_ = false;
    open_region_ = no_index;
    ended_region_ = {};
  }

  // The nodes that follow lie in a new region, which the first call after its end takes. Gives its arguments.
  constexpr value_range begin_region(type_range arguments) {
    if (!graph.takes_regions) stop(fit::excluded, [] { return text("it makes a region, which an adapter cannot"); });
    if (open_region_ != no_index) stop(fit::invalid, [] { return text(".to is invalid: its new regions nest"); });
    if (has_stopped_) return {};
    open_region_ = graph.add_blocks(1, no_index, graph.blocks[graph.nodes[root].block].shares_facts).first;
    const value_range made(static_cast<uint32_t>(graph.values.size()), static_cast<uint32_t>(arguments.size()));
    graph.blocks[open_region_].arguments = {static_cast<uint32_t>(graph.values.size()),
                                            static_cast<uint32_t>(made.size())};
    for (const type& argument : arguments) graph.add_value(graph.keep(argument));
    return made;
  }
  constexpr void end_region(array_view<value_id> yields) {
    if (open_region_ == no_index)
      stop(fit::invalid, [] { return text(".to is invalid: it ends a region that it did not begin"); });
    if (has_stopped_) return;
    graph.blocks[open_region_].last = graph.add_node({.block = open_region_, .role = node_role::yield}, yields, 0);
    ended_region_ = {std::exchange(open_region_, no_index), 1};
  }

  // Empty after a failure.
  constexpr value_range add(const new_call& wanted) {
    if (has_stopped_) return {};
    const id_range regions = wanted.has_regions_of_root ? take_regions() : std::exchange(ended_region_, {});
    work_call typed(graph, wanted.operands, regions);
    typed.args.attrs = wanted.attrs;
    typed.args.result_count = wanted.result_count;
    typed.args.results = wanted.declared;
    typed.set_groups(wanted.groups);
    if (wanted.has_results_of_root) typed.declare_results_like(graph.nodes[root], wanted.op);
    const call_context context(typed);
    typed.args.context = context;

    inference out;
    const bool assumes_nothing_new = checker.infer(wanted.op, typed.args, out);
    if (!out) stop(fit::invalid, [&] { return to_text(".to is invalid: ", out.error().message().view()); });
    if (has_stopped_) return {};
    if (!assumes_nothing_new) note(fit::undecided, [&] { return would_assume(wanted.op.name(), out); });
    return add_inferred(wanted, regions, out);
  }

  // `data` may be empty if the type has all the elements.
  constexpr value_id add_constant(const type& t, std::string_view data = "") {
    if (!graph.takes_constants)
      stop(fit::excluded, [] { return text("it makes a constant, and the adapter has no create_constant"); });
    const bool is_spelt = has_all_numbers(t) && can_spell(t.element());
    if (!t.is_static() || (data.empty() ? !is_spelt && t.element_count() != 0 : !data_fits({t, data})))
      stop(fit::invalid, [&] { return to_text(".to is invalid: a constant of type ", t, " lacks its elements"); });
    if (has_stopped_) return {};
    work_node made{
        .place = graph.nodes[root].place, .block = open_region_, .role = node_role::constant, .is_pure = true};
    if (!is_spelt) made.attrs = graph.keep({named_attr{"", tensor{t, data}}});
    const node_id id = graph.add_node(made, {}, 1);
    return graph.add_value(graph.keep(type_with_elements({t, data})), id);
  }

  OPSIG_DETAIL_COLD static constexpr text would_assume(std::string_view who, const inference& out) {
    text sentence = to_text(who, " would need ");
    separator also(" and ");
    for (const assumption& next : out.assumptions()) sentence << also() << next;
    return sentence << ", which is not known";
  }

 private:
  constexpr id_range take_regions() {
    const id_range regions = graph.nodes[root].regions;
    if (regions.size != 0 && has_taken_regions_)
      stop(fit::invalid, [] { return text(".to is invalid: two calls take the same regions"); });
    has_taken_regions_ = true;
    return regions;
  }

  constexpr value_range add_inferred(const new_call& wanted, id_range regions, const inference& out) {
    call_groups groups = wanted.groups;
    if (groups_go_without_saying(signature_access::record(wanted.op).fields(field_kind::input), groups.inputs))
      groups.inputs = {};
    const work_node made{.op = wanted.op,
                         .attrs = graph.keep(wanted.attrs),
                         .regions = regions,
                         .groups = graph.keep(groups),
                         .family = wanted.family,
                         .place = graph.nodes[root].place,
                         .block = open_region_,
                         .is_pure = wanted.op.has(trait::pure)};
    const node_id id = graph.add_node(made, wanted.operands, out.size());
    for (const type& result : out) graph.add_value(graph.keep(result), id);
    return work_graph::results(graph.nodes[id]);
  }

  fit worst_ = fit::same;
  bool has_stopped_ = false;
  bool has_taken_regions_ = false;
  work_block_id open_region_ = no_index;
  id_range ended_region_;
};

}  // namespace opsig::detail::rewriting
