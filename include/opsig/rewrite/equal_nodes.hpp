// Finds a pure node that makes the same call as another.
#pragma once

#include <opsig/facts/fresh_types.hpp>
#include <opsig/facts/recall.hpp>
#include <opsig/rewrite/node_maker.hpp>
#include <unordered_map>

namespace opsig::detail::rewriting {

class equal_nodes {
 public:
  explicit equal_nodes(const work_graph& graph OPSIG_DETAIL_VIEWED) : graph_(graph) {}

  // Another node like this one, or no_index; then it remembers this one.
  node_id find_or_add(node_id id) {
    const work_node& node = graph_.nodes[id];
    if (!node.is_pure || node.regions.size != 0 || node.results.size == 0 || node.is_unique) return no_index;
    if (node.role == node_role::constant && !is_told_by_type(node)) return no_index;
    const uint64_t hash = hash_of(node);
    bool is_listed = false;
    for (auto [at, end] = seen_.equal_range(hash); at != end; ++at) {
      if (at->second != id && are_equal(node, graph_.nodes[at->second])) return at->second;
      is_listed = is_listed || at->second == id;
    }
    if (!is_listed) seen_.emplace(hash, id);
    return no_index;
  }

 private:
  [[nodiscard]] const type& first_type(const work_node& node) const { return graph_.type_of({node.results.first}); }

  // Whether its type says all about its one result, as that of a constant or of a shape does, however it is computed.
  [[nodiscard]] bool is_told_by_type(const work_node& node) const {
    const type& result = first_type(node);
    if (node.results.size != 1 || !result.has_values()) return false;
    return result.element().is_float() ? has_all_numbers(result) : !has_unknown_dim(result);
  }

  // Neither the order of attributes counts, nor that of a commutative op's operands.
  [[nodiscard]] uint64_t hash_of(const work_node& node) const {
    const auto mixed = [](uint64_t number) { return folded_product(number + 1, 0x9e3779b97f4a7c15); };
    if (is_told_by_type(node)) return reasoning::hash_of(reasoning::words_of(first_type(node)), mixed(node.segment));
    uint64_t hash = mixed(uint64_t{node.family} << 32U | node.segment);
    for (const value_id operand : graph_.operands(node)) hash += mixed(operand.index);
    for (const named_attr& attr : node.attrs) {
      const attr_field field = node.op.attrs().find(attr.name);
      const std::string_view bytes = encoding_of(attr.value);
      if (attr.value && field && !is_same_value(attr.value, field.default_value()))
        hash += mixed(hash_name(bytes.data(), bytes.size()));
    }
    return hash;
  }

  [[nodiscard]] bool are_equal(const work_node& a, const work_node& b) const {
    if (b.is_erased || a.role != b.role || a.segment != b.segment || a.results.size != b.results.size) return false;
    if (is_told_by_type(a) || is_told_by_type(b)) return first_type(a) == first_type(b);
    if (a.op != b.op || a.groups != b.groups || !have_same_operands(a, b)) return false;
    for (const attr_field field : a.op.attrs())
      if (!is_same_attr(attr_of(a, field.name()), attr_of(b, field.name()))) return false;
    for (uint32_t i = 0; i != a.results.size; ++i) {
      const type& mine = graph_.type_of({a.results.first + i});
      const type& other = graph_.type_of({b.results.first + i});
      const bool is_supplied = i < a.op.outputs().size() && a.op.outputs()[i].origin() >= origin::supplied;
      if (mine.is_none() != other.is_none() || (is_supplied && mine != other)) return false;
    }
    return true;
  }
  [[nodiscard]] bool have_same_operands(const work_node& a, const work_node& b) const {
    if (a.operands.size != b.operands.size) return false;
    const bool may_swap = a.operands.size == 2 && a.op.has(trait::commutative);
    if (may_swap && graph_.operand(a, 0) == graph_.operand(b, 1) && graph_.operand(a, 1) == graph_.operand(b, 0))
      return true;
    return graph_.operands(a) == graph_.operands(b);
  }
  // Tensors whose data is elsewhere may differ.
  static bool is_same_attr(attr_view a, attr_view b) {
    if (a.kind() == attr_kind::tensors) return false;
    if (a.kind() != attr_kind::tensor) return a == b;
    const auto content = a.as<tensor>();
    return a == b && (!content.data.empty() || has_all_numbers(content.type));
  }

  const work_graph& graph_;
  std::unordered_multimap<uint64_t, node_id> seen_;
};

}  // namespace opsig::detail::rewriting
