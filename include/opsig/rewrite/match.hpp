// What the left side of a rewrite has bound, and why it did not apply.
#pragma once

#include <opsig/rewrite/work_graph.hpp>

namespace opsig::detail::rewriting {

struct bound_attr {
  attr_view value{};
  bool is_bound = false;
};

// The matcher leaves it as it found it: with nothing bound.
struct match {
  static constexpr id_range unbound{no_index, 0};

  constexpr void make_room_for(const rule_view& rule) {
    const auto grow = [](auto& list, size_t size, const auto& blank) {
      if (list.size() < size) list.append_copies(size - list.size(), blank);
    };
    grow(inputs, rule.outline->input_count, unbound);
    grow(attrs, rule.sig.attrs().size(), bound_attr());
    grow(of_term, rule.outline->left_end, no_index);
  }
  // Empty for an optional input that is absent.
  [[nodiscard]] constexpr array_view<value_id> input(size_t index) const OPSIG_DETAIL_VIEWED {
    const id_range range = inputs[index];
    return range.size == 0 ? array_view<value_id>() : array_view<value_id>(values.data() + range.first, range.size);
  }
  [[nodiscard]] constexpr bool has_node(node_id wanted) const {
    for (const node_id next : nodes)
      if (next == wanted) return true;
    return false;
  }
  [[nodiscard]] constexpr bool has_result(value_id wanted) const {
    for (const value_id next : results)
      if (next == wanted) return true;
    return false;
  }

  buffer<id_range, 8> inputs;  // into `values`
  buffer<value_id, 8> values;
  buffer<bound_attr, 4> attrs;
  buffer<uint32_t, 16> of_term;  // the node of a call; the value of any other statement
  buffer<node_id, 4> nodes;      // the anchor is the first
  buffer<value_id, 4> results;
};

// Of all the ways in which a rule was tried at a node, it keeps the reason of the one that came furthest.
class refusal {
 public:
  static constexpr size_t after_matching = SIZE_MAX - 1;
  static constexpr size_t at_types = SIZE_MAX;

  constexpr explicit refusal(bool is_wanted = false) : is_wanted_(is_wanted) {}

  // `say()` gives the reason, and is called only if someone wants it. Always false.
  template <class Say>
  constexpr bool note(size_t progress, const Say& say) {
    if (is_wanted_) [[unlikely]]
      keep(progress, say);
    return false;
  }
  [[nodiscard]] constexpr const text& reason() const OPSIG_DETAIL_VIEWED { return reason_; }
  [[nodiscard]] constexpr bool is_wanted() const { return is_wanted_; }
  constexpr void forget() { reason_.clear(); }

 private:
  template <class Say>
  OPSIG_DETAIL_COLD constexpr void keep(size_t progress, const Say& say) {
    if (!reason_.empty() && progress <= progress_) return;
    reason_ = say();
    progress_ = progress;
  }

  bool is_wanted_;
  size_t progress_ = 0;
  text reason_;
};

// "`product`", or what else a person would know the value by.
OPSIG_DETAIL_COLD constexpr text name_of_value(const work_graph& graph, value_id value) {
  if (!value) return text("an absent operand");
  const value_id original = graph.values[value.index].named_after;
  if (graph.source != nullptr && original.index < graph.source_values && !graph.source->name_of(original).empty())
    return to_text('`', graph.source->name_of(original).view(), '`');
  const node_id producer = graph.producer(value);
  if (producer == no_index) return text("an input of the graph");
  if (graph.nodes[producer].role == node_role::constant) return text("a constant");
  const std::string_view op = graph.nodes[producer].op.name();
  return to_text("the result of ", op.empty() ? "a call" : op);
}

// ", at line 5", or nothing.
OPSIG_DETAIL_COLD constexpr text place_of(const work_graph& graph, node_id node) {
  const uint32_t place = graph.nodes[node].place;
  const location where = graph.source == nullptr || place == no_index ? location() : graph.source->where(place);
  if (where.line != 0) return to_text(", at line ", where.line);
  if (graph.nodes[node].role == node_role::yield) return text(", as an output");
  if (graph.nodes[node].results.size == 0) return {};
  return to_text(", for ", name_of_value(graph, {graph.nodes[node].results.first}));
}

}  // namespace opsig::detail::rewriting
