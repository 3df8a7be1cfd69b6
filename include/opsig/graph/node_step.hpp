// The driver's steps for one node: its call under the facts, and the types that the graph declares.
//
// A client adds what is particular to a kind of graph. graph/plain_client.hpp shows each of its members.
#pragma once

#include <opsig/graph/compiled_part.hpp>
#include <opsig/graph/type_journal.hpp>

namespace opsig::detail {

template <class Node, class Client>
struct node_step {
  using ir = adapter_of<Node>;

  Client& client;
  call_step calls;
  type_journal<Node, Client::declares_in_place> journal{};

  // Only a value that no node gave can still have a `?`.
  constexpr void name_operand_sizes(const Node& node) {
    auto&& operands = ir::operands(node);
    for (size_t i = 0; i != std::size(operands); ++i)
      if (has_unknown_size(type_of_value<Node>(operands[i])))
        journal.set_type(operands[i], named(type_of_value<Node>(operands[i])));
  }

  [[nodiscard]] constexpr type as_declaration(const type& stated) const {
    return once<&call_step::as_declaration>(calls, stated);
  }
  // With a fresh symbol for each `?`.
  [[nodiscard]] constexpr type named(const type& t) const { return once<&with_sizes_named>(t, calls.known); }

  // Refines `inferred`. False after an error, which calls the value `what`.
  constexpr bool meet_declaration(const Node& node, type& inferred, const type& stated, std::string_view what) {
    diagnostic error;
    return once<&call_step::meet_declaration>(calls, inferred, stated, what, namer_of(node), error) ||
           fail(node, error);
  }

  // Always false.
  OPSIG_DETAIL_COLD constexpr bool fail(const Node& node, diagnostic error) {
    if (error.op().empty()) error.in_op(op_view(ir::op(node)).name());
    if constexpr (requires { ir::where(node); }) error.at(ir::where(node));
    client.report(node, error);
    return false;
  }

  // False if the op's rule refuses. What is wrong with the call itself is reported when that is inferred.
  constexpr bool ask_entry(const Node& node, region_entry& entry) {
    const op_view op = ir::op(node);
    if (!may_enter_regions(op)) return true;
    const node_call<Node> stored(node);
    if (!stored.is_readable()) return true;
    inference out;
    once<&call_step::enter>(calls, op, stored.get(), namer_of(node), entry, out);
    return out || !entry_access::is_answered(entry) || fail(node, out.error());
  }

  // `regions` are what the node's regions came to. False after an error.
  constexpr bool infer_op(const Node& node, array_view<region_type> regions) {
    const op_view op = ir::op(node);
    node_call<Node> stored(node);
    if (!stored.is_readable()) return fail(node, stored.error());
    call& args = stored.edit();
    args.regions = regions;
    if constexpr (Client::declares_in_place) {
      if (!once<&call_step::prepare>(calls, op, args, client.reads_declarations()))
        return infer_restated(node, op, args);
    } else {
      args.results = {};
    }
    return infer_call(node, op, args);
  }

  constexpr void set_result(const Node& node, const value_of<Node>& value, const type& t) {
    journal.set_type(value, t);
    client.after_result(node, value);
  }
  // After an error, so that the nodes that follow are still checked on their own.
  OPSIG_DETAIL_NOINLINE constexpr void leave_results_open(const Node& node) {
    auto&& results = ir::results(node);
    for (size_t i = 0; i != std::size(results); ++i) {
      const type stated = type_of_value<Node>(results[i]);
      if (!stated.is_none())
        set_result(node, results[i], client.reads_declarations() ? as_declaration(stated) : type());
    }
  }

 private:
  constexpr auto namer_of(const Node& node OPSIG_DETAIL_VIEWED) {
    return named_by([this, &node] { return client.name_origin(node, calls.known.origin_count()); });
  }

  OPSIG_DETAIL_NOINLINE constexpr bool infer_restated(const Node& node, const op_view& op, call args) {
    restated_parts parts;
    once<&call_step::restate>(calls, op, args, client.reads_declarations(), parts);
    return infer_call(node, op, args);
  }

  constexpr bool infer_call(const Node& node, const op_view& op, const call& args) {
    const inference out = client.infer(node, op, args, [&](const signature& chosen, const call& use) {
      inference attempt;
      once<&call_step::infer>(calls, chosen, use, namer_of(node), attempt);
      return attempt;
    });
    if (!out) return fail(node, out.error());
    auto&& results = ir::results(node);
    for (size_t i = 0; i != out.size() && i != std::size(results); ++i)
      if (!out.data()[i].is_none()) set_result(node, results[i], out.data()[i]);
    return true;
  }
};

}  // namespace opsig::detail
