// Decides whether a match may be rewritten: by the uses of its values, and by the real types under the graph's facts.
#pragma once

#include <algorithm>
#include <opsig/infer/with_facts.hpp>
#include <opsig/rewrite/attempt.hpp>
#include <opsig/rewrite/earlier_matches.hpp>
#include <vector>

namespace opsig::detail::rewriting {

// It leaves the facts as it found them.
class facts_checker final : public call_checker {
 public:
  explicit facts_checker(reasoning::knowledge& known OPSIG_DETAIL_VIEWED) : known_(known), start_(known.here()) {}
  facts_checker(const facts_checker&) = delete;
  facts_checker& operator=(const facts_checker&) = delete;
  ~facts_checker() { known_.undo_to(start_); }

  bool infer(const signature& op, const call& args, inference& out) override {
    const reasoning::knowledge::mark before = known_.here();
    const named_by origin([] { return text(".from"); });
    call_under_facts(op, args, known_, origin).run(out);
    return is_learning || !known_.has_requirement_since(before) || is_taken_on_trust(out);
  }
  // From now on a call is let through if what it needs depends on a later symbol, which only the data decides.
  void trust_symbols_after(size_t last_checked) { last_checked_ = last_checked; }
  [[nodiscard]] type resolved(const type& t) const override { return known_.resolve(t); }
  [[nodiscard]] bool are_equal(const dim& a, const dim& b) const override {
    return known_.decide(a, relation::equal, b) == truth::yes;
  }

 private:
  bool is_taken_on_trust(const inference& out) {
    // A rewrite's function runs inside the call of the rewrite, which has then only passed on what was trusted.
    if (out.assumptions().empty()) return has_trusted_;
    const bool needs_data = std::ranges::any_of(out.assumptions(), [&](const assumption& next) {
      return has_fresh_symbol(next.left, last_checked_) || has_fresh_symbol(next.right, last_checked_);
    });
    has_trusted_ = has_trusted_ || needs_data;
    return needs_data;
  }

  reasoning::knowledge& known_;
  reasoning::knowledge::mark start_;
  size_t last_checked_ = SIZE_MAX;
  bool has_trusted_ = false;
};

class guard {
 public:
  guard(work_graph& graph OPSIG_DETAIL_VIEWED, const rewrite_setting& setting OPSIG_DETAIL_VIEWED,
        reasoning::knowledge& known OPSIG_DETAIL_VIEWED, const rule_view& rule OPSIG_DETAIL_VIEWED,
        const match& found OPSIG_DETAIL_VIEWED, refusal& why OPSIG_DETAIL_VIEWED)
      : graph_(graph), setting_(setting), known_(known), rule_(rule), found_(found), why_(why) {}

  // A refusal leaves nothing behind.
  bool admits(accepted_edit& edit, earlier_matches& earlier) {
    if (!are_inner_results_private()) return false;
    const work_graph::mark start = graph_.here();
    const auto check = [&] { return have_same_types(edit); };
    if (!(why_.is_wanted() ? check() : earlier.recall_or(rule_, found_, edit, check))) return false;
    if (can_be_placed(edit) && keeps_effects(edit)) return true;
    graph_.undo_nodes_to(start);
    return false;
  }

 private:
  OPSIG_DETAIL_NOINLINE bool have_same_types(accepted_edit& edit) {
    const work_graph::mark start = graph_.here();
    fit outcome = fit::undecided;
    // A function may refuse what only the facts can show.
    if (!has_input_of_open_size()) outcome = rule_.has_functions() ? try_under_facts(edit) : try_plainly(edit);
    if (outcome == fit::undecided || outcome == fit::same_but_open) {
      graph_.undo_to(start);
      outcome = try_thoroughly(edit);
    }
    if (outcome == fit::undecided && rule_.outline->allows_vaguer_types && only_changes_version(edit)) return true;
    if (outcome == fit::same || (outcome == fit::same_but_open && !rule_.outline->is_conditional)) return true;
    graph_.undo_to(start);
    return false;
  }

  // Such a call needs what the old one did, even where the prover cannot show that again.
  [[nodiscard]] bool only_changes_version(const accepted_edit& edit) const {
    if (found_.nodes.size() != 1 || graph_.nodes.size() != edit.first_node + size_t{1}) return false;
    const work_node& old = graph_.nodes[found_.nodes[0]];
    const work_node& made = graph_.nodes[edit.first_node];
    const auto is_same = [](const named_attr& a, const named_attr& b) {
      return a.name == b.name && a.value == b.value;
    };
    return made.family == old.family && edit.results.size() == found_.results.size() &&
           std::ranges::equal(graph_.operands(made), graph_.operands(old)) &&
           std::ranges::equal(made.attrs, old.attrs, is_same);
  }

  template <class Say>
  bool refuse(size_t progress, const Say& say) {
    if (progress == refusal::at_types) why_.forget();
    return why_.note(progress, say);
  }
  [[nodiscard]] bool is_root(node_id node) const {
    for (const value_id result : found_.results)
      if (graph_.producer(result) == node) return true;
    return node == found_.nodes[0];
  }

  bool are_inner_results_private() {
    for (const value_id result : found_.results)
      if (!result)
        return refuse(refusal::after_matching, [] { return text("a call lacks a result that .from returns"); });
    for (const node_id node : found_.nodes) {
      if (rule_.outline->allows_other_uses && !is_root(node)) continue;
      for (const value_id result : work_graph::results(graph_.nodes[node]))
        if (!found_.has_result(result) && !is_private(result)) return false;
    }
    return true;
  }
  bool is_private(value_id inner) {
    for (use_id use = graph_.values[inner.index].first_use; use != no_index; use = graph_.uses[use].next) {
      const node_id user = graph_.uses[use].user;
      if (found_.has_node(user)) continue;
      return refuse(refusal::after_matching,
                    [&] { return to_text(name_of_value(graph_, inner), " has another use", place_of(graph_, user)); });
    }
    return true;
  }

  template <class Visit>
  void each_operand(const Visit& visit) const {
    for (const node_id node : found_.nodes)
      for (uint32_t i = 0; i != graph_.nodes[node].operands.size; ++i)
        if (const value_id operand = graph_.operand(graph_.nodes[node], i)) visit(operand);
  }
  [[nodiscard]] bool has_input_of_open_size() const {
    bool found = false;
    for (const value_id input : found_.values) found = found || has_open_size(graph_.type_of(input));
    return found;
  }

  template <class Judge>
  fit try_with(call_checker& checker, accepted_edit& edit, const Judge& judge) {
    node_maker maker(graph_, setting_, checker, why_, found_.nodes[0]);
    attempt tried(maker, rule_, found_);
    tried.build();
    edit = {static_cast<node_id>(maker.start.nodes), no_index, maker.inlined, tried.results};
    return judge(tried);
  }
  fit try_plainly(accepted_edit& edit) {
    plain_checker checker;
    return try_with(checker, edit, [](attempt& tried) { return tried.judge(); });
  }
  OPSIG_DETAIL_NOINLINE fit try_under_facts(accepted_edit& edit) {
    facts_checker checker(known_);
    const size_t graph_symbols = reserve_symbols();
    const size_t first_value = graph_.values.size();
    const fit outcome = try_with(checker, edit, [](attempt& tried) { return tried.judge(); });
    forget_symbols(first_value, graph_symbols);
    return outcome;
  }

  // Names each unknown size of the inputs, and infers the left side again, so that its assumptions are known and both
  // sides speak of the same sizes. A size that only the data decides is `?` on both.
  OPSIG_DETAIL_NOINLINE fit try_thoroughly(accepted_edit& edit) {
    facts_checker checker(known_);
    const size_t graph_symbols = reserve_symbols();
    each_operand([&](value_id operand) {
      if (has_unknown_size(graph_.type_of(operand))) retype(operand, with_sizes_named(graph_.type_of(operand), known_));
    });
    const size_t input_symbols = known_.last_fresh();
    const size_t first_value = graph_.values.size();
    infer_left_side(checker);
    if (rule_.outline->allows_vaguer_types) checker.trust_symbols_after(input_symbols);
    const auto compare = [&](value_id old, value_id made) {
      const auto settled = [&](value_id value) {
        return without_fresh_symbols(checker.resolved(graph_.type_of(value)), input_symbols);
      };
      if (compare_types(type_in_graph(old), graph_.type_of(made), checker) == fit::same) return fit::same;
      if (rule_.outline->allows_vaguer_types && is_vaguer(settled(made), settled(old))) return fit::same_but_open;
      return compare_types(settled(old), settled(made), checker);
    };
    const fit outcome = try_with(checker, edit, [&](attempt& tried) { return tried.judge(compare); });
    forget_symbols(first_value, graph_symbols);
    for (; !retyped_.empty(); retyped_.pop_back())
      graph_.values[retyped_.back().value.index].type = retyped_.back().before;
    return outcome;
  }
  void infer_left_side(facts_checker& checker) {
    buffer<node_id, 4> nodes = found_.nodes;
    std::sort(nodes.begin(), nodes.end(), [&](node_id a, node_id b) { return graph_.comes_before(a, b); });
    checker.is_learning = true;
    for (const node_id id : nodes) {
      const work_node& node = graph_.nodes[id];
      const value_list operands = graph_.operands(node);
      work_call typed(graph_, operands, node.regions);
      typed.args.attrs = node.attrs;
      typed.set_groups(graph_.groups(node));
      typed.declare_results_like(node, node.op);
      inference out;
      checker.infer(node.op, typed.args, out);
      for (uint32_t i = 0; i != out.size(); ++i) retype({node.results.first + i}, out[i]);
    }
    checker.is_learning = false;
  }

  void retype(value_id value, const type& t) {
    retyped_.push_back({value, graph_.values[value.index].type});
    graph_.values[value.index].type = graph_.keep(t);
  }
  [[nodiscard]] const type& type_in_graph(value_id value) const {
    for (const retyped& next : retyped_)
      if (next.value == value) return *next.before;
    return graph_.type_of(value);
  }
  // Gives the number of the last fresh symbol that the graph may have.
  size_t reserve_symbols() {
    each_operand([&](value_id operand) { reserve_fresh_symbols(graph_.type_of(operand), known_); });
    for (const value_id result : found_.results) reserve_fresh_symbols(graph_.type_of(result), known_);
    return known_.last_fresh();
  }
  // What this check has named means nothing to the graph.
  void forget_symbols(size_t first_value, size_t last_kept) {
    for (size_t i = first_value; i != graph_.values.size(); ++i) {
      const type& made = *graph_.values[i].type;
      graph_.values[i].type =
          graph_.keep(without_fresh_symbols(has_formulas(made) ? made.without_values() : made, last_kept));
    }
  }

  // The new nodes go before the first call that they replace, and all that they use must be there by then.
  bool can_be_placed(accepted_edit& edit) {
    edit.before = found_.nodes[0];
    for (const value_id result : found_.results)
      if (graph_.comes_before(graph_.producer(result), edit.before)) edit.before = graph_.producer(result);
    const auto is_there = [&](value_id value) {
      const node_id producer = graph_.producer(value);
      if (producer >= edit.first_node || graph_.nodes[producer].segment != graph_.nodes[edit.before].segment)
        return true;
      return graph_.comes_before(producer, edit.before) || refuse(refusal::at_types, [&] {
               return to_text(name_of_value(graph_, value), " is computed only after the replacement is needed");
             });
    };
    for (auto id = edit.first_node; id != graph_.nodes.size(); ++id)
      for (uint32_t i = 0; i != graph_.nodes[id].operands.size; ++i)
        if (!is_there(graph_.operand(graph_.nodes[id], i))) return false;
    return std::all_of(edit.results.begin(), edit.results.end(), is_there);
  }
  bool keeps_effects(const accepted_edit& edit) {
    const work_node& root = graph_.nodes[found_.nodes[0]];
    if (root.is_pure || rule_.outline->assumes_purity || edit.inlined != no_index) return true;
    for (auto id = edit.first_node; id != graph_.nodes.size(); ++id)
      if (!graph_.nodes[id].is_pure) return true;
    return refuse(refusal::at_types, [&] { return to_text("it would erase ", root.op.name(), ", which is not pure"); });
  }

  struct retyped {
    value_id value;
    const type* before;
  };

  work_graph& graph_;
  const rewrite_setting& setting_;
  reasoning::knowledge& known_;
  const rule_view& rule_;
  const match& found_;
  refusal& why_;
  std::vector<retyped> retyped_;
};

}  // namespace opsig::detail::rewriting
