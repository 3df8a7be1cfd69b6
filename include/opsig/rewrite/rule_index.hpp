// Finds the few rules that may match at a node, by its op and by the ops that give its operands.
#pragma once

#include <algorithm>
#include <opsig/rewrite/work_graph.hpp>
#include <span>
#include <vector>

namespace opsig::detail::rewriting {

class rule_index {
 public:
  using rule_list = buffer<uint32_t, 16>;

  // `is_wanted(rule)` says which to take.
  template <class Filter>
  rule_index(array_view<rule_view> rules, size_t op_count, const Filter& is_wanted) : starts_(op_count + 1) {
    for (uint32_t i = 0; i != rules.size(); ++i)
      if (is_wanted(rules[i])) rules[i].each_call_of(rules[i].anchor(), [&](term_id root) { add(rules[i], i, root); });
    std::sort(entries_.begin(), entries_.end());
    for (const entry& next : entries_) ++starts_[next.root + 1];
    for (size_t i = 1; i != starts_.size(); ++i) starts_[i] += starts_[i - 1];
  }

  // In the rewriter's order.
  void find(const work_graph& graph, const work_node& node, rule_list& out) const {
    out.clear();
    for (const uint32_t rule : for_any_op_) out.push_back(rule);
    if (node.family == no_family || starts_[node.family] == starts_[node.family + 1]) return;
    const std::span<const entry> own(entries_.data() + starts_[node.family],
                                     entries_.data() + starts_[node.family + 1]);
    add_those_with(own, no_family, out);
    for (uint32_t i = 0; i != node.operands.size; ++i) {
      const node_id producer = graph.producer(graph.operand(node, i));
      if (producer != no_index && graph.nodes[producer].family != no_family)
        add_those_with(own, graph.nodes[producer].family, out);
    }
    if (out.size() < 2) return;
    std::sort(out.begin(), out.end());
    out.truncate(static_cast<size_t>(std::unique(out.begin(), out.end()) - out.begin()));
  }

 private:
  struct entry {
    uint32_t root;
    uint32_t inner;  // an op that must give one of the root's operands, or no_family
    uint32_t rule;

    auto operator<=>(const entry&) const = default;
  };

  void add(const rule_view& rule, uint32_t position, term_id root) {
    if (rule[root].kind == term_kind::any_call) return for_any_op_.push_back(position);
    uint32_t inner = no_family;
    for (const term_id operand : rule.parts(root))
      if (inner == no_family && rule[rule.target(operand)].kind == term_kind::call)
        inner = rule[rule.target(operand)].family;
    entries_.push_back({rule[root].family, inner, position});
  }
  static void add_those_with(std::span<const entry> own, uint32_t inner, rule_list& out) {
    auto at = std::partition_point(own.begin(), own.end(), [&](const entry& next) { return next.inner < inner; });
    for (; at != own.end() && at->inner == inner; ++at) out.push_back(at->rule);
  }

  std::vector<entry> entries_;
  std::vector<uint32_t> starts_;  // by family
  std::vector<uint32_t> for_any_op_;
};

}  // namespace opsig::detail::rewriting
