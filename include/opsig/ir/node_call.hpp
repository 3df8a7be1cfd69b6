// A user's node seen as a call. Types and attributes stay where they are if the IR keeps them in opsig's form.
#pragma once

#include <opsig/ir/node_attrs.hpp>
#include <opsig/ir/node_context.hpp>
#include <opsig/ir/placement.hpp>

namespace opsig::detail {

// What the adapter gives, or an empty list.
template <field_kind Kind, class Node>
constexpr decltype(auto) groups_of(const Node& node) {
  using ir = adapter_of<Node>;
  if constexpr (Kind == field_kind::input && requires { ir::input_groups(node); })
    return ir::input_groups(node);
  else if constexpr (Kind == field_kind::output && requires { ir::output_groups(node); })
    return ir::output_groups(node);
  else if constexpr (Kind == field_kind::region && requires { ir::region_groups(node); })
    return ir::region_groups(node);
  else
    return no_region();
}
template <field_kind Kind, class Node>
concept keeps_groups = !std::is_same_v<decltype(groups_of<Kind>(std::declval<const Node&>())), no_region>;

// Takes no time in an IR that keeps no such groups.
template <field_kind Kind, class Node>
struct group_list {
  static constexpr array_view<uint32_t> read(const Node& /*node*/) { return {}; }
};
template <field_kind Kind, class Node>
  requires keeps_groups<Kind, Node>
struct group_list<Kind, Node> {
  group_sizes sizes;

  constexpr array_view<uint32_t> read(const Node& node) OPSIG_DETAIL_VIEWED {
    for (const auto size : groups_of<Kind>(node)) sizes.push_back(static_cast<uint32_t>(size));
    return sizes;
  }
};

template <class Node>
class node_call {
  using ir = adapter_of<Node>;

 public:
  constexpr explicit node_call(const Node& node OPSIG_DETAIL_VIEWED)
      : attrs_(node), properties_{node}, context_(node, properties_) {
    operands_.add_all(ir::operands(node));
    results_.add_all(ir::results(node));
    call_.inputs = operands_.range();
    call_.results = results_.range();
    call_.result_count = call_.results.size();
    call_.attrs = attrs_.all();
    if constexpr (has_regions<Node>) call_.regions = regions_.read(ir::regions(node));
    if constexpr (has_successors<Node>) call_.successors = successors_.read(ir::successors(node));
    call_.context = context_;
    call_.input_groups = input_groups_.read(node);
    call_.output_groups = output_groups_.read(node);
    call_.region_groups = region_groups_.read(node);
    if constexpr (requires { ir::where(node); }) call_.where = ir::where(node);
  }
  node_call(const node_call&) = delete;
  node_call& operator=(const node_call&) = delete;
  constexpr ~node_call() = default;

  // Whether the adapter gave every attribute. Without one, the call would silently take its default.
  [[nodiscard]] constexpr bool is_readable() const { return attrs_.is_readable(); }
  [[nodiscard]] constexpr diagnostic error() const { return attrs_.error().at(call_.where); }
  [[nodiscard]] constexpr const call& get() const OPSIG_DETAIL_VIEWED {
    if (!is_readable()) read_of_failed_result(error());
    return call_;
  }
  // For a caller that has tested is_readable.
  [[nodiscard]] constexpr call& edit() OPSIG_DETAIL_VIEWED { return call_; }
  // Leaves a result to inference.
  constexpr void forget_result(size_t position) { results_.forget(position); }
  constexpr void forget_results() { call_.results = {}; }

 private:
  std::conditional_t<gives_attrs<Node>, listed_attrs<Node>, indexed_attrs<Node>> attrs_;
  type_list<Node> operands_;
  type_list<Node> results_;
  std::conditional_t<has_regions<Node>, region_list<Node>, no_region> regions_;
  successors_if_any<Node> successors_;
  properties_in_node<Node> properties_;
  call_context<Node, properties_in_node<Node>> context_;
  group_list<field_kind::input, Node> input_groups_;
  group_list<field_kind::output, Node> output_groups_;
  group_list<field_kind::region, Node> region_groups_;
  call call_;
};

}  // namespace opsig::detail
