// Rules that can never work: one that an earlier rule always comes before, and one that feeds itself for ever.
// Both are errors, so each is reported only where it is certain.
#pragma once

#include <opsig/rewrite/search.hpp>

namespace opsig::detail::rewriting {

// Whether the left side of `wide` has the form of all that the left side of `narrow` matches.
class covering {
 public:
  constexpr covering(const rule_view& wide OPSIG_DETAIL_VIEWED, const rule_view& narrow OPSIG_DETAIL_VIEWED,
                     const registry_view& ops OPSIG_DETAIL_VIEWED)
      : wide_(wide), narrow_(narrow), ops_(ops) {}

  [[nodiscard]] constexpr bool holds() const {
    const bool takes_as_many_uses = wide_.outline->allows_other_uses || !narrow_.outline->allows_other_uses;
    return takes_as_many_uses && covers(wide_.outline->from, narrow_.outline->from) && wide_.is_unconditional();
  }

 private:
  [[nodiscard]] constexpr bool covers(term_id wide_id, term_id narrow_id) const {
    const term& wide = wide_[wide_.target(wide_id)];
    const term& narrow = narrow_[narrow_.target(narrow_id)];
    if (narrow.kind == term_kind::alternatives) {
      for (const term_id choice : narrow_.parts(narrow_.target(narrow_id)))
        if (!covers(wide_id, choice)) return false;
      return true;
    }
    if (wide.kind == term_kind::alternatives) {
      for (const term_id choice : wide_.parts(wide_.target(wide_id)))
        if (covers(choice, narrow_id)) return true;
      return false;
    }
    if (wide.kind == term_kind::input) return takes(wide.index, narrow);
    if (wide.kind != narrow.kind) return false;
    if (wide.kind == term_kind::constant) return wide.attrs == no_term && covers_value(wide.first, narrow.first);
    if (wide.kind == term_kind::call) return covers_call(wide_.target(wide_id), narrow_.target(narrow_id));
    return wide.kind == term_kind::absent;
  }
  [[nodiscard]] constexpr bool takes(size_t input, const term& narrow) const {
    const bool is_input = narrow.kind == term_kind::input || narrow.kind == term_kind::known_input;
    const arity wide_arity = wide_.sig.inputs()[input].arity();
    const arity narrow_arity = is_input ? narrow_.sig.inputs()[narrow.index].arity() : arity::required;
    if (wide_arity != narrow_arity && narrow_arity != arity::required) return false;
    uint64_t met = 0;
    for (size_t i = 0; i != narrow_.outline->input_count; ++i)
      if (!is_input || i == narrow.index) met |= allowed_elements(narrow_.sig, i);
    return (met & ~allowed_elements(wide_.sig, input)) == 0;
  }
  [[nodiscard]] constexpr bool covers_call(term_id wide, term_id narrow) const {
    const version_range outer = wide_[wide].versions;
    const version_range inner = narrow_[narrow].versions;
    const bool has_all_versions = outer.least <= inner.least && outer.most >= ops_[narrow_[narrow].index].since();
    if (wide_[wide].family != narrow_[narrow].family || !has_all_versions || !covers_attrs(wide, narrow)) return false;
    if (wide_.parts(wide).size() != narrow_.parts(narrow).size()) return false;
    bool in_order = true;
    term_id other = narrow_[narrow].first;
    for (const term_id operand : wide_.parts(wide)) {
      in_order = in_order && covers(operand, other);
      other = narrow_[other].next;
    }
    if (in_order || wide_.parts(wide).size() != 2 || !ops_[wide_[wide].index].has(trait::commutative)) return in_order;
    const term_id first = wide_[wide].first;
    const term_id second = narrow_[narrow_[narrow].first].next;
    return covers(first, second) && covers(wide_[first].next, narrow_[narrow].first);
  }
  [[nodiscard]] constexpr bool covers_attrs(term_id wide, term_id narrow) const {
    for (const attr_field field : ops_[narrow_[narrow].index].attrs()) {
      const term_id outer = wide_.attr_named(wide, field.name());
      const term_id inner = narrow_.attr_named(narrow, field.name());
      const bool takes_any =
          outer == no_term ? wide_.rest_of(wide) != no_term : wide_[outer].kind != term_kind::literal;
      const bool meets_any =
          inner == no_term ? narrow_.rest_of(narrow) != no_term : narrow_[inner].kind != term_kind::literal;
      if (takes_any) continue;
      if (meets_any || !is_same_value(outer == no_term ? field.default_value() : wide_.literal(outer),
                                      inner == no_term ? field.default_value() : narrow_.literal(inner)))
        return false;
    }
    return true;
  }
  [[nodiscard]] constexpr bool covers_value(term_id wide, term_id narrow) const {
    if (wide_[wide].kind != term_kind::literal) return true;
    return narrow_[narrow].kind == term_kind::literal && is_same_value(wide_.literal(wide), narrow_.literal(narrow));
  }

  const rule_view& wide_;
  const rule_view& narrow_;
  const registry_view& ops_;
};

enum class overlap : uint8_t { no_instance, both_apply, only_later_applies };

// On one instance of the later rule.
constexpr overlap overlap_of(const rule_view& earlier, const rule_view& later, const registry_view& ops,
                             const search_plan& plan, size_t number, size_t variant) {
  const rule_search search(later, ops, plan);
  instance graph = search.make(number, variant);
  if (!graph.build(search.example(number)) || trial(graph, later, false).at(graph.anchor) == fit::excluded)
    return overlap::no_instance;
  const bool applies = trial(graph, earlier, false).at(graph.anchor, false) == fit::same;
  return applies ? overlap::both_apply : overlap::only_later_applies;
}

// Whether its right side has the op that its left side starts with.
constexpr bool may_feed_itself(const rule_view& rule) {
  bool found = false;
  rule.each_call_of(rule.anchor(), [&](term_id root) {
    for (term_id id = rule.outline->left_end; id != rule.outline->term_count; ++id)
      found = found || (rule[id].kind == term_kind::call && rule[id].family == rule[root].family);
  });
  return found;
}

constexpr bool tests_attributes(const rule_view& rule) {
  for (term_id id = 1; id != rule.outline->term_count; ++id)
    if (rule[id].kind == (id < rule.outline->left_end ? term_kind::literal : term_kind::choice)) return true;
  return false;
}

// The operands' types and the attributes of the nodes from `first` to `last`.
constexpr text spelling_of_nodes(const work_graph& graph, node_id first, node_id last) {
  text all;
  for (node_id id = first; id != last; ++id) {
    all << graph.nodes[id].op.name();
    for (const value_id operand : graph.operands(graph.nodes[id])) all << graph.type_of(operand);
    for (const named_attr& attr : graph.nodes[id].attrs) all << attr.name << attr.value;
  }
  return all;
}

// It applies within its own replacement, round after round. That never ends if two rounds make the same calls, or if
// nothing but the form of its sides decides.
constexpr bool feeds_itself(const rule_view& rule, const registry_view& ops, const search_plan& plan, size_t number,
                            size_t variant) {
  constexpr size_t rounds = 4;
  const rule_search search(rule, ops, plan);
  instance graph = search.make(number, variant);
  if (!graph.build(search.example(number))) return false;
  buffer<text, rounds> made;
  id_range candidates{graph.anchor, 1};
  for (size_t round = 0; round != rounds; ++round) {
    const auto end = static_cast<node_id>(graph.graph.nodes.size());
    bool has_applied = false;
    for (node_id id = candidates.first; id != candidates.first + candidates.size && !has_applied; ++id) {
      const work_graph::mark before = graph.graph.here();
      has_applied = trial(graph, rule, false).at(id, round == 0) <= fit::same_but_open;
      if (!has_applied) graph.graph.undo_to(before);
    }
    if (!has_applied) return false;
    candidates = {end, static_cast<uint32_t>(graph.graph.nodes.size() - end)};
    const text calls = spelling_of_nodes(graph.graph, end, end + candidates.size);
    for (const text& earlier : made)
      if (round + 1 == rounds && earlier == calls) return true;
    made.push_back(calls);
  }
  return rule.is_unconditional() && !tests_attributes(rule);
}

}  // namespace opsig::detail::rewriting
