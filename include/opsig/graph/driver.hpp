// The one driver: infers the nodes of a graph in order, with their regions and the functions that they call.
#pragma once

#include <opsig/graph/node_step.hpp>
#include <optional>

namespace opsig::detail {

template <class Node, class Client>
class graph_driver {
  using ir = adapter_of<Node>;
  using region = region_of<Node>;
  using types = buffer<type, 4>;

 public:
  constexpr graph_driver(Client& client OPSIG_DETAIL_VIEWED, reasoning::knowledge& known OPSIG_DETAIL_VIEWED)
      : client_(client), known_(known), step_{client, {known}} {}

  // Of a graph with several blocks only the first is sure to run, so what a later one learns ends with it.
  template <class Nodes>
  constexpr void run_nodes(Nodes&& nodes) {
    std::optional<reasoning::knowledge::mark> after_first_block;
    for (auto&& item : nodes) {
      const Node& node = node_in(item);
      run_node(node);
      if (!has_successors<Node> || !op_view(ir::op(node)).has(trait::terminator)) continue;
      if (after_first_block) known_.undo_to(*after_first_block);
      after_first_block = known_.here();
    }
  }

  constexpr void run_node(const Node& node) {
    if (!client_.admits(node, depth_) || !infer_node(node)) step_.leave_results_open(node);
  }

  // Gives earlier values the benefit of what later nodes taught. A region that its op does not enter may be a
  // function's body, whose symbols are its own.
  template <class Nodes>
  constexpr void simplify_results(Nodes&& nodes) {
    for (auto&& item : nodes) {
      const Node& node = node_in(item);
      simplify_values(ir::results(node));
      if constexpr (has_regions<Node>) simplify_regions(node);
    }
  }

 private:
  struct region_outcome {
    types arguments;
    types results;
  };

  template <class Values>
  constexpr void simplify_values(Values&& values) {
    for (size_t i = 0; i != std::size(values); ++i) {
      const type& before = type_of_value<Node>(values[i]);
      if (once<&reasoning::knowledge::may_resolve>(known_, before))
        ir::set_type(values[i], once<&call_step::resolved>(step_.calls, before));
    }
  }

  constexpr void simplify_regions(const Node& node) {
    auto&& bodies = ir::regions(node);
    for (size_t i = 0; i != std::size(bodies) && may_enter_regions(op_view(ir::op(node))); ++i) {
      simplify_values(ir::arguments(bodies[i]));
      simplify_results(ir::nodes(bodies[i]));
    }
  }

  constexpr bool infer_node(const Node& node) {
    step_.name_operand_sizes(node);
    if constexpr (has_callees<Node>) {
      if (const auto callee = ir::callee(node)) return run_function(node, region_in<Node>(callee));
    }
    if constexpr (has_regions<Node>) {
      if (std::size(ir::regions(node)) != 0) return run_op_with_regions(node);
    }
    return step_.infer_op(node, {});
  }
  constexpr void run_body(const region& body) {
    ++depth_;
    run_nodes(ir::nodes(body));
    --depth_;
  }

  OPSIG_DETAIL_NOINLINE constexpr bool run_op_with_regions(const Node& node) {
    auto&& bodies = ir::regions(node);
    std::vector<region_outcome> outcomes(std::size(bodies));
    std::vector<region_type> regions;
    bool are_valid = true;
    for (size_t i = 0; i != outcomes.size(); ++i) {
      are_valid = run_region(node, i, bodies[i], outcomes[i]) && are_valid;
      regions.push_back({outcomes[i].arguments, outcomes[i].results});
    }
    return are_valid && step_.infer_op(node, regions);
  }

  // False after an error, unless the region never runs.
  constexpr bool run_region(const Node& node, size_t position, const region& body, region_outcome& out) {
    const types stated = client_.stated_arguments(body);
    region_entry entry;
    entry_access::ask(entry, position, stated);
    if (!step_.ask_entry(node, entry)) return false;
    if (!entry_access::is_answered(entry))
      for (const type& argument : stated) entry.pass(step_.as_declaration(argument));
    out.arguments = entry_access::arguments(entry);
    if (!client_.takes_arguments(node, position, out.arguments.size(), stated.size())) return false;

    const bool never_runs = entry_access::runs(entry) == truth::no;
    const size_t errors = client_.error_count();
    client_.within_region(node, position, never_runs, [&] { run_to_fixed_point(node, body, entry, stated, out); });
    return never_runs || client_.error_count() == errors;
  }

  // Each pass starts from the facts and the declarations that the first one did.
  constexpr void run_to_fixed_point(const Node& node, const region& body, const region_entry& entry,
                                    const types& stated, region_outcome& out) {
    const reasoning::knowledge::mark outer_facts = known_.here();
    const size_t outer_symbols = known_.last_fresh();
    const size_t errors = client_.error_count();
    const size_t declarations = step_.journal.open();
    for (;;) {
      if (pass_arguments(node, body, out.arguments, client_.reads_declarations() ? stated : types())) run_body(body);
      out.results = results_of(body);
      for (type& result : out.results) result = once<&without_fresh_symbols>(result, outer_symbols);
      if (client_.error_count() != errors || !widen_carried(node, entry, stated, out)) break;
      step_.journal.undo_to(declarations);
      known_.undo_to(outer_facts);
    }
    step_.journal.close();
    if (entry_access::runs(entry) != truth::yes) known_.undo_to(outer_facts);
  }

  // Whether any argument changed.
  constexpr bool widen_carried(const Node& node, const region_entry& entry, const types& stated, region_outcome& out) {
    bool has_changed = false;
    for (size_t i = 0; i != out.arguments.size(); ++i) {
      const size_t source = entry_access::source(entry, i);
      if (source >= out.results.size()) continue;
      type passed_on = out.results[source];
      const text what = to_text("argument ", i, " in the next iteration");
      if (client_.reads_declarations() && !step_.meet_declaration(node, passed_on, stated[i], what)) return false;
      out.results[source] = once<&respelled>(out.results[source], out.arguments[i], known_);
      const type wider = once<&widened>(out.arguments[i], out.results[source]);
      has_changed = has_changed || wider != out.arguments[i];
      out.arguments[i] = wider;
    }
    return has_changed;
  }

  constexpr bool pass_arguments(const Node& node, const region& body, const types& passed, const types& declared) {
    auto&& arguments = ir::arguments(body);
    for (size_t i = 0; i != passed.size(); ++i) {
      type argument = passed[i];
      const bool is_declared = i < declared.size() && !argument.is_none();
      if (is_declared && !step_.meet_declaration(node, argument, declared[i], to_text("argument ", i))) return false;
      step_.journal.set_type(arguments[i], step_.named(argument));
      client_.after_argument(node, body, i);
    }
    return true;
  }
  constexpr types results_of(const region& body) const {
    types results = types_of_values<Node>(ir::yields(body));
    for (type& result : results) result = result.is_none() ? type() : once<&call_step::simplified>(step_.calls, result);
    return results;
  }

  // The body runs whenever the call does, so what it learns stays. A function that calls itself is followed once.
  OPSIG_DETAIL_NOINLINE constexpr bool run_function(const Node& node, const region& body) {
    const types stated = client_.stated_arguments(body);
    types operands = types_of_values<Node>(ir::operands(node));
    if (!client_.takes_call(node, operands.size(), stated.size(), std::size(ir::yields(body)))) return false;
    for (const region& active : active_functions_)
      if (active == body) return false;
    operands.append_copies(stated.size() - operands.size(), none_type);
    function_frame frame;
    for (size_t i = 0; i != stated.size(); ++i) once<&function_frame::bind>(frame, stated[i], operands[i]);

    const function_frame* const callers_frame = step_.calls.frame;
    const size_t declarations = step_.journal.open();
    step_.calls.frame = &frame;
    active_functions_.push_back(body);
    const bool is_passed = pass_arguments(node, body, operands, stated);
    if (is_passed) client_.within_call(node, body, [&] { run_body(body); });
    const types results = results_of(body);
    active_functions_.pop_back();
    step_.calls.frame = callers_frame;
    step_.journal.undo_to(declarations);
    step_.journal.close();
    return is_passed && return_results(node, results);
  }
  constexpr bool return_results(const Node& node, const types& given) {
    auto&& results = ir::results(node);
    for (size_t i = 0; i != std::size(results); ++i) {
      type result = given[i];
      const type declared = type_of_value<Node>(results[i]);
      if (declared.is_none()) continue;
      if (client_.reads_declarations() && !step_.meet_declaration(node, result, declared, to_text("result ", i)))
        return false;
      step_.set_result(node, results[i], step_.named(result));
    }
    return true;
  }

  Client& client_;
  reasoning::knowledge& known_;
  node_step<Node, Client> step_;
  std::vector<region> active_functions_;
  size_t depth_ = 0;
};

}  // namespace opsig::detail
