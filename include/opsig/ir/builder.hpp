// Makes a user's nodes: it checks the call, infers the results, and records where the call was written.
#pragma once

#include <opsig/ir/node_draft.hpp>
#include <opsig/registry/registry_view.hpp>
#include <source_location>

namespace opsig::inline v2 {
namespace detail {

constexpr location location_of(const std::source_location& place) {
  return {place.file_name(), place.line(), place.column()};
}

}  // namespace detail

// Makes checked nodes in the user's IR. A call that is refused gives its diagnostic and makes no node. Where the
// adapter can erase, it also takes back the nodes of the calls nested in it.
template <class Node>
class builder {
  static constexpr bool usable = detail::adapter_serves<Node, detail::adapter_use::build>;
  static_assert(usable || !usable);
  using graph = detail::graph_of<Node>;
  using none = detail::no_argument;
  static constexpr bool erases = detail::erases_orphans<Node>;
  template <class Op>
  using outcome = std::conditional_t<erases, detail::created<typed_node<Op, Node>, Node>, result<typed_node<Op, Node>>>;

 public:
  // Nodes get their ops from `ops`, with its ids and the rules that it attaches.
  constexpr builder(graph& into OPSIG_DETAIL_VIEWED, registry_view ops) : graph_(&into), ops_(ops) {}

  // Takes operands, regions, successors, ranges of operands or successors, "name"_attr = value, and `returning` or
  // `result_count`. An operand is a value, std::nullopt, or what an earlier call gave; if that one failed, this one
  // fails with the same diagnostic.
  // The places are written out because no default argument can follow a pack. For more than 16, use create_at.
  template <class Op, class A1 = none, class A2 = none, class A3 = none, class A4 = none, class A5 = none,
            class A6 = none, class A7 = none, class A8 = none, class A9 = none, class A10 = none, class A11 = none,
            class A12 = none, class A13 = none, class A14 = none, class A15 = none, class A16 = none>
  constexpr outcome<Op> create(A1&& a1 = {}, A2&& a2 = {}, A3&& a3 = {}, A4&& a4 = {}, A5&& a5 = {}, A6&& a6 = {},
                               A7&& a7 = {}, A8&& a8 = {}, A9&& a9 = {}, A10&& a10 = {}, A11&& a11 = {}, A12&& a12 = {},
                               A13&& a13 = {}, A14&& a14 = {}, A15&& a15 = {}, A16&& a16 = {},
                               const std::source_location& caller = std::source_location::current()) {
    return build<Op, A1, A2, A3, A4, A5, A6, A7, A8, A9, A10, A11, A12, A13, A14, A15, A16>(
        detail::location_of(caller), a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16);
  }

  // The same at a given place, such as that of the node that a rewrite replaces.
  template <class Op, class... Args>
  constexpr outcome<Op> create_at(const location& where, Args&&... args) {
    return build<Op, Args...>(where, args...);
  }

  // For an op that is known only at run time; `result_types` are those that the caller declares. Gives a pointer to
  // the node, or its handle.
  constexpr result<detail::node_ref<Node>> create(
      const node_parts<Node>& parts, const std::source_location& caller = std::source_location::current()) {
    node_parts<Node> placed = parts;
    if (!placed.where) placed.where = detail::location_of(caller);
    return make(placed, call::any_count);
  }

 private:
  // Each of `Args` is a reference unless that argument is a temporary.
  template <class Op, class... Args>
  constexpr outcome<Op> build(const location& where, const std::remove_cvref_t<Args>&... args) {
    if constexpr (!usable) {
      return diagnostic();
    } else if constexpr (!erases) {
      return check_and_make<Op>(where, args...);
    } else {
      detail::unseen_nodes<Node> unseen;
      (take_unseen<Args>(args, unseen), ...);
      const result<typed_node<Op, Node>> made = check_and_make<Op>(where, args...);
      if (!made) {
        unseen.erase_unused();
        return made.error();
      }
      age_ = unseen.next_age() > age_ ? unseen.next_age() : age_ + 1;
      auto&& node = made->node();
      unseen.add(graph_, detail::refer_to(node), age_);
      return {*made, unseen};
    }
  }

  template <class Arg, class Plain>
  static constexpr void take_unseen([[maybe_unused]] const Plain& argument,
                                    [[maybe_unused]] detail::unseen_nodes<Node>& unseen) {
    if constexpr (!std::is_reference_v<Arg> && requires { argument.hand_over(unseen); }) argument.hand_over(unseen);
  }

  template <class Op, class... Args>
  constexpr result<typed_node<Op, Node>> check_and_make(const location& where, const Args&... args) {
    if constexpr (!detail::check_ops<op_list<Op>>()) {
      return diagnostic();
    } else if constexpr (constexpr detail::sentence mistake = detail::builder_mistake<Op, Node, Args...>();
                         mistake.size != 0) {
      static_assert(detail::check<mistake>());
      return diagnostic();
    } else {
      constexpr size_t most_regions = detail::most_regions<Node>(signature_of<Op>);
      detail::node_draft<Node> draft(most_regions);
      (draft.add(args), ...);
      const auto made = finish(signature_of<Op>, detail::id_in_nodes<Op, Node>(), draft, where);
      if (!made) return made.error();
      return typed_node<Op, Node>(*made);
    }
  }

  constexpr result<detail::node_ref<Node>> finish(const signature& wanted, size_t id, detail::node_draft<Node>& draft,
                                                  const location& where) {
    if (draft.failed) return *draft.failure;
    const lookup op = ops_.find(wanted.name(), wanted.since());
    if (!op) return op.error().at(where);
    if (*op != wanted)
      return diagnostic(errc::unknown_version, to_text("the builder's registry lacks version ", wanted.since(),
                                                       "; it has ", op->name(), '@', op->since()))
          .in_op(wanted.name())
          .at(where);
    if (detail::names_registry<Node> && op->id() != id)
      return diagnostic(errc::unknown_op,
                        "its id is not the one in the adapter's registry; build with that registry, or with a chain "
                        "that starts with it")
          .in_op(wanted.name())
          .at(where);
    node_parts<Node> parts = draft.parts(*op, where);
    return make(parts, draft.result_count);
  }

  constexpr result<detail::node_ref<Node>> make(node_parts<Node>& parts, size_t result_count) {
    detail::type_list<Node> operands;
    detail::region_list<Node> regions;
    operands.add_all(parts.operands);
    call args{operands.range(),   parts.attrs,         regions.read(parts.regions), parts.result_types, result_count,
              parts.input_groups, parts.output_groups, parts.region_groups,         parts.where};
    [[maybe_unused]] detail::successors_if_any<Node> successors;
    if constexpr (detail::has_successors<Node>) args.successors = successors.read(parts.successors);
    const detail::properties_in_parts<Node> properties{parts.operands};
    const call_context context(*graph_, properties);
    args.context = context;
    inference inferred;
    const detail::group_sizes output_groups = detail::infer_with_groups(parts.op, args, inferred);
    if (!inferred) return inferred.error();

    const detail::record_view record = detail::signature_access::record(parts.op);
    if (detail::groups_go_without_saying(record.fields(field_kind::input), parts.input_groups))
      parts.input_groups = {};
    else if (!detail::keeps_groups<field_kind::input, Node>)
      return diagnostic(errc::operand_count,
                        "the node could not tell its groups of operands apart; give the adapter input_groups")
          .in_op(parts.op.name())
          .at(parts.where);
    if (!output_groups.empty()) parts.output_groups = output_groups;
    if (detail::groups_go_without_saying(record.fields(field_kind::output), parts.output_groups))
      parts.output_groups = {};
    parts.result_types = inferred;

    using made = decltype(adapter<Node>::create(*graph_, parts));
    if constexpr (std::is_same_v<made, Node*>)
      return detail::refer_to(*adapter<Node>::create(*graph_, parts));
    else if constexpr (std::is_same_v<made, Node&>)
      return detail::refer_to(adapter<Node>::create(*graph_, parts));
    else
      return adapter<Node>::create(*graph_, parts);
  }

  graph* graph_;
  registry_view ops_;
  size_t age_ = 0;  // of the last node, where the adapter erases
};

}  // namespace opsig::inline v2
