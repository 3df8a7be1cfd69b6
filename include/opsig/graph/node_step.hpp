// The driver's steps for one node: its call under the facts, and the types that the graph declares.
//
// A client adds what is particular to a kind of graph. graph/plain_client.hpp shows each of its members.
#pragma once

#include <opsig/graph/call_cache.hpp>
#include <opsig/graph/function_frame.hpp>
#include <opsig/graph/type_journal.hpp>
#include <opsig/infer/with_facts.hpp>

namespace opsig::detail {

template <class Node, class Client>
struct node_step {
  using ir = adapter_of<Node>;

  Client& client;
  reasoning::knowledge& known;
  type_journal<Node, Client::declares_in_place> journal{};
  const function_frame* frame = nullptr;  // of the innermost call
  call_cache earlier_calls{};

  // Only a value that no node gave can still have a `?`.
  constexpr void name_operand_sizes(const Node& node) {
    auto&& operands = ir::operands(node);
    for (size_t i = 0; i != std::size(operands); ++i)
      if (has_unknown_size(type_of_value<Node>(operands[i])))
        journal.set_type(operands[i], with_sizes_named(type_of_value<Node>(operands[i]), known));
  }

  // A fresh symbol is left from an earlier inference, and is no declaration.
  [[nodiscard]] constexpr type as_declaration(const type& stated) const {
    const type own = without_fresh_symbols(stated);
    return frame == nullptr ? own : frame->in_callers_terms(own);
  }

  // Refines `inferred`. False after an error, which calls the value `what`.
  constexpr bool meet_declaration(const Node& node, type& inferred, const type& stated, std::string_view what) {
    const type declared = as_declaration(stated);
    assumptions assumed;
    if (!unify(inferred, declared, assumed))
      return fail(
          node,
          diagnostic(errc::type_mismatch, text("this is ") << what).mismatch(to_text(declared), to_text(inferred)));
    if (known.learn(condition_of(assumed), reasoning::standing::required, namer_of(node))) return true;
    return fail(node, refusal_of(condition_of(assumed), known));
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
    const auto name_origin = namer_of(node);
    call_under_facts(op, stored.get(), known, name_origin).enter(entry, out);
    return out || !entry_access::is_answered(entry) || fail(node, out.error());
  }

  // `regions` are what the node's regions came to. False after an error.
  constexpr bool infer_op(const Node& node, array_view<region_type> regions) {
    const op_view op = ir::op(node);
    const node_call<Node> stored(node);
    if (!stored.is_readable()) return fail(node, stored.error());
    call args = stored.get();
    args.regions = regions;
    if constexpr (Client::declares_in_place)
      if (!is_plain(args)) return infer_rewritten(node, op, args);
    args.results = {};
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
    return [this, &node] { return client.name_origin(node, known.origin_count()); };
  }

  // Whether the engine can have it as it is.
  [[nodiscard]] constexpr bool is_plain(const call& args) const {
    for (const type& result : args.results)
      if (!result.is_unknown()) return false;
    return frame == nullptr && args.successors.empty();
  }

  OPSIG_DETAIL_NOINLINE constexpr bool infer_rewritten(const Node& node, const op_view& op, call args) {
    const buffer<bool, 16> only_callers_know = declared_results(op, args);
    buffer<type, 4> results;
    for (size_t i = 0; i != args.results.size(); ++i)
      results.push_back(client.reads_declarations() || only_callers_know[i] ? as_declaration(args.results[i]) : type());
    args.results = results;

    std::vector<named_attr> attrs(args.attrs.begin(), args.attrs.end());
    for (named_attr& attr : attrs)
      if (frame != nullptr && client.reads_declarations() && attr.value.kind() == attr_kind::type)
        attr.value = frame->in_callers_terms(attr.value.template as<type>());
    args.attrs = attrs;

    // A block's argument may have another size each time that the block is entered.
    std::vector<buffer<type, 4>> block_arguments(args.successors.size());
    std::vector<type_range> successors;
    for (size_t i = 0; i != args.successors.size(); ++i) {
      for (const type& argument : args.successors[i]) block_arguments[i].push_back(as_declaration(argument));
      successors.emplace_back(block_arguments[i]);
    }
    args.successors = successors;
    return infer_call(node, op, args);
  }

  constexpr bool infer_call(const Node& node, const op_view& op, const call& args) {
    const auto name_origin = namer_of(node);
    const inference out = client.infer(node, op, args, [&](const signature& chosen, const call& use) {
      inference attempt;
      earlier_calls.run(chosen, use, known, attempt, [&](const call& new_call, inference& outcome) {
        call_under_facts(chosen, new_call, known, name_origin).run(outcome);
      });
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
