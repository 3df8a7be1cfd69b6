// Verification and inference on a user's nodes. It includes no declarations.
#pragma once

#include <opsig/ir/node_call.hpp>

namespace opsig::inline v2 {
namespace detail {

constexpr bool is_from_caller(origin source) { return source == origin::supplied || source == origin::partial; }

// Whether inference alone gives every result, so that the call need only say how many there are.
constexpr bool infers_all_results(const signature& op, const call& args) {
  const field_table outputs = signature_access::record(op).fields(field_kind::output);
  for (size_t i = 0; i < outputs.size; ++i)
    if (is_from_caller(outputs[i].origin())) return false;
  for (const type& result : args.results)
    if (result.is_none()) return false;
  return true;
}

// Which results are the caller's word, and so cannot be inferred afresh.
constexpr buffer<bool, 16> declared_results(const signature& op, const call& args) {
  const field_table outputs = signature_access::record(op).fields(field_kind::output);
  layout starts;
  const bool placed = place_items(outputs, args.output_groups, args.results.size(), starts);

  buffer<bool, 16> declared;
  for (const type& result : args.results) declared.push_back(result.is_none());
  for (size_t i = 0; i < outputs.size; ++i) {
    if (!is_from_caller(outputs[i].origin())) continue;
    // Where the results cannot be told apart, any of them may be this output's.
    const size_t first = placed ? starts[i] : 0;
    const size_t last = placed ? starts[i + 1] : declared.size();
    for (size_t at = first; at < last && at < declared.size(); ++at) declared[at] = true;
  }
  return declared;
}

// The node that an item of a block is, or points to.
template <class Item>
constexpr const auto& node_in(const Item& item OPSIG_DETAIL_VIEWED) {
  if constexpr (!is_adapted<Item> && requires { *item; })
    return *item;
  else
    return item;
}

template <class Node>
OPSIG_DETAIL_COLD constexpr diagnostic misplaced(const Node& node, std::string_view note) {
  diagnostic error(errc::rejected, note);
  error.in_op(op_view(adapter<Node>::op(node)).name());
  if constexpr (requires { adapter<Node>::where(node); }) error.at(adapter<Node>::where(node));
  return error;
}

}  // namespace detail

// Checks the node's operands, attributes, regions, successors and result types. Gives those types, refined by what it
// inferred.
template <class Node>
constexpr inference verify(const Node& node) {
  if constexpr (detail::adapter_serves<Node>) {
    const detail::node_call<Node> args(node);
    if (!args.is_readable()) return args.error();
    return op_view(adapter<Node>::op(node)).infer(args.get());
  } else {
    return {};
  }
}

// Replaces the node's result types with inferred ones, but for what only the caller can know. A failure changes
// nothing.
template <class Node>
constexpr inference infer_in_place(const Node& node) {
  if constexpr (detail::adapter_serves<Node, detail::adapter_use::update>) {
    const op_view op = adapter<Node>::op(node);
    detail::node_call<Node> args(node);
    if (!args.is_readable()) return args.error();
    if (detail::infers_all_results(op, args.get())) {
      args.forget_results();
    } else {
      const auto declared = detail::declared_results(op, args.get());
      for (size_t i = 0; i < declared.size(); ++i)
        if (!declared[i]) args.forget_result(i);
    }
    inference inferred = op.infer(args.get());
    auto&& results = adapter<Node>::results(node);
    const type_range kept = args.get().results;
    for (size_t i = 0; i < inferred.size() && i < std::size(results); ++i)
      if (kept.empty() || !kept[i].is_none()) adapter<Node>::set_type(results[i], inferred[i]);
    return inferred;
  } else {
    return {};
  }
}

// Checks that the last node of a block is a terminator, and that no other is. Takes a range of nodes or of pointers to
// them, and gives the terminator's op.
template <class Nodes>
constexpr result<op_view> verify_terminator(Nodes&& block) {
  using node_type = std::remove_cvref_t<decltype(detail::node_in(*std::begin(block)))>;
  if constexpr (detail::adapter_serves<node_type>) {
    auto next = std::begin(block);
    while (next != std::end(block)) {
      const auto item = next;
      ++next;
      const bool is_last = next == std::end(block);
      const op_view op = adapter<node_type>::op(detail::node_in(*item));
      if (is_last && op.has(trait::terminator)) return op;
      if (is_last) return detail::misplaced(detail::node_in(*item), "it ends its block, but is no terminator");
      if (op.has(trait::terminator))
        return detail::misplaced(detail::node_in(*item), "it is a terminator, but does not end its block");
    }
  }
  return diagnostic(errc::rejected, "the block is empty; it needs a terminator");
}

}  // namespace opsig::inline v2
