// Applies rules to a work graph until none matches.
//
// Nodes are visited in order, a region's before its owner. What an edit makes or touches is visited next. If that was
// a node that had been visited, a rule may now match further down from it, so the whole graph gets another pass.
#pragma once

#include <opsig/rewrite/equal_nodes.hpp>
#include <opsig/rewrite/guard.hpp>
#include <opsig/rewrite/matcher.hpp>
#include <opsig/rewrite/report.hpp>
#include <opsig/rewrite/rule_index.hpp>

namespace opsig::detail::rewriting {

class rewrite_driver final : match_receiver {
 public:
  rewrite_driver(work_graph& graph OPSIG_DETAIL_VIEWED, const registry_view& ops, array_view<rule_view> rules,
                 const rewrite_options& options OPSIG_DETAIL_VIEWED)
      : graph_(graph),
        rules_(rules),
        options_(options),
        setting_{ops, options.versions, options.context},
        known_(options.known),
        index_(rules, ops.size(), [&](const rule_view& rule) { return is_chosen(rule.name()); }),
        equal_(graph),
        earlier_(graph),
        times_(rules.size()),
        budget_(options.budget != 0 ? options.budget : base_budget + budget_for_each_node * graph.nodes.size()) {
    for (const rule_view& rule : rules) {
      found_.make_room_for(rule);
      looks_ahead_ = looks_ahead_ || rule[rule.outline->from].kind == term_kind::group;
    }
  }

  rewrite_report run() {
    if (options_.remove_dead_nodes) remove_dead_nodes();
    do {
      needs_another_pass_ = false;
      run_pass();
    } while (needs_another_pass_ && !is_exhausted());
    if (is_exhausted()) return exhaustion();
    for (size_t i = 0; i != rules_.size(); ++i)
      if (times_[i] != 0) report_.fired.push_back({rules_[i].name(), times_[i]});
    return report_;
  }

  // Changes nothing. Several rules may share a name, as those for the versions of an op do.
  text why_not(node_id node, std::string_view name) {
    why_ = refusal(true);
    is_asking_ = true;
    bool applies = false;
    for (const rule_view& rule : rules_) applies = applies || (rule.name() == name && try_rule(rule, node));
    return to_text(name, ": ", applies ? "it applies here" : why_.reason().view());
  }

 private:
  static constexpr size_t base_budget = 1000;
  static constexpr size_t budget_for_each_node = 16;
  static constexpr size_t remembered_rules = 32;
  static constexpr uint32_t max_uses_in_a_match = 16;

  [[nodiscard]] bool is_chosen(std::string_view rule) const {
    return (options_.only.empty() || is_named_by(rule, options_.only)) && !is_named_by(rule, options_.skip);
  }
  [[nodiscard]] bool is_exhausted() const { return total_ > budget_; }
  [[nodiscard]] diagnostic exhaustion() const {
    text note = to_text("the budget of ", counted{budget_, "rewrite"}, " is spent, so these may undo each other: ");
    separator comma;
    for (size_t i = 0; i != rules_.size(); ++i)
      if (std::count(latest_.begin(), latest_.end(), i) != 0) note << comma() << rules_[i].name();
    return diagnostic(errc::limit, note);
  }

  void run_pass() {
    list_backwards(0);
    while (!pending_.empty() && !is_exhausted()) {
      const node_id id = pending_.back();
      pending_.pop_back();
      graph_.nodes[id].is_pending = false;
      if (!graph_.nodes[id].is_erased) visit(id);
    }
  }
  void list_backwards(work_block_id block) {
    for (node_id id = graph_.blocks[block].last; id != no_index; id = graph_.nodes[id].previous) {
      add_pending(id);
      const id_range regions = graph_.nodes[id].regions;
      for (uint32_t i = regions.size; i != 0; --i) list_backwards(regions.first + i - 1);
    }
  }
  void visit_soon(node_id id) {
    if (graph_.nodes[id].is_pending) return;
    add_pending(id);
    needs_another_pass_ = true;
  }
  void add_pending(node_id id) {
    pending_.push_back(id);
    graph_.nodes[id].is_pending = true;
  }
  void visit_users_soon(value_id value) {
    for (use_id use = graph_.values[value.index].first_use; use != no_index; use = graph_.uses[use].next)
      visit_soon(graph_.uses[use].user);
  }

  void visit(node_id id) {
    if (options_.merge_equal_nodes && merge(id)) return;
    if (graph_.nodes[id].role != node_role::call) return;
    index_.find(graph_, graph_.nodes[id], candidates_);
    for (const uint32_t rule : candidates_) {
      if (!try_rule(rules_[rule], id)) continue;
      ++times_[rule];
      if (++total_ + remembered_rules > budget_) latest_.push_back(rule);
      return;
    }
  }
  bool try_rule(const rule_view& rule, node_id id) {
    rule_ = &rule;
    return matcher(graph_, rule, found_, why_, *this).match_at(id);
  }
  bool accept(const match& found) override {
    const bool shares_facts = graph_.blocks[graph_.nodes[found.nodes[0]].block].shares_facts;
    const work_graph::mark before = graph_.here();
    accepted_edit edit;
    if (!guard(graph_, setting_, facts_access::of(shares_facts ? known_ : no_facts_), *rule_, found, why_)
             .admits(edit, earlier_))
      return false;
    if (is_asking_)
      graph_.undo_to(before);
    else
      apply(edit, found);
    return true;
  }

  void apply(const accepted_edit& edit, const match& found) {
    needs_another_pass_ = needs_another_pass_ || looks_ahead_ || edit.inlined != no_index;
    const auto end = static_cast<node_id>(graph_.nodes.size());
    if (edit.inlined != no_index) move_out(edit.inlined, edit.before);
    for (node_id id = edit.first_node; id != end; ++id) {
      graph_.insert_before(edit.before, id);
      graph_.nodes[id].is_pending = true;
      for (uint32_t i = 0; i != graph_.nodes[id].regions.size; ++i)
        graph_.blocks[graph_.nodes[id].regions.first + i].owner = id;
    }
    for (size_t i = 0; i != found.results.size(); ++i)
      if (!graph_.type_of(found.results[i]).is_none()) replace(found.results[i], edit.results[i], edit.first_node);
    if (graph_.is_unused(graph_.nodes[found.nodes[0]])) erase(found.nodes[0]);
    for (const value_id result : found.results) erase_if_dead(graph_.producer(result));
    for (node_id id = end; id != edit.first_node; --id) {
      if (!has_heir(id - 1)) erase_if_dead(id - 1);
      add_pending(id - 1);
    }
  }
  [[nodiscard]] bool has_heir(node_id id) const {
    for (const value_id result : work_graph::results(graph_.nodes[id]))
      if (graph_.values[result.index].named_after != result) return true;
    return false;
  }
  void move_out(work_block_id region, node_id before) {
    graph_.each_node(region, [&](node_id id) {
      if (graph_.nodes[id].role != node_role::yield) graph_.move_before(before, id);
    });
  }
  // A new value takes the name and the type of the one whose place it takes.
  void replace(value_id old, value_id made, node_id first_new_node) {
    work_value& heir = graph_.values[made.index];
    if (heir.producer != no_index && heir.producer >= first_new_node && heir.named_after == made) {
      heir.named_after = graph_.values[old.index].named_after;
      if (graph_.nodes[heir.producer].role != node_role::constant) heir.type = graph_.values[old.index].type;
    }
    visit_users_soon(old);
    graph_.replace_uses(old, made);
  }

  bool merge(node_id id) {
    const node_id other = equal_.find_or_add(id);
    if (other == no_index) return false;
    const bool is_later = graph_.comes_before(other, id);
    const node_id kept = is_later ? other : id;
    const node_id dropped = is_later ? id : other;
    for (uint32_t i = 0; i != graph_.nodes[kept].results.size; ++i)
      replace({graph_.nodes[dropped].results.first + i}, {graph_.nodes[kept].results.first + i}, no_index);
    erase(dropped);
    visit_soon(kept);
    ++report_.merged_nodes;
    return true;
  }

  void remove_dead_nodes() {
    list_backwards(0);
    const std::vector<node_id> all = std::exchange(pending_, {});
    for (const node_id id : all) erase_if_dead(id);
    report_.removed_nodes = erased_;
  }
  [[nodiscard]] bool has_effect(node_id id) const {
    const work_node& node = graph_.nodes[id];
    bool found = !node.is_pure;
    for (uint32_t i = 0; i != node.regions.size && !found; ++i)
      graph_.each_node(node.regions.first + i, [&](node_id inner) {
        found = found || (graph_.nodes[inner].role != node_role::yield && has_effect(inner));
      });
    return found;
  }
  [[nodiscard]] bool is_dead(node_id id) const {
    return !graph_.nodes[id].is_erased && graph_.is_unused(graph_.nodes[id]) && !has_effect(id);
  }
  void erase_if_dead(node_id id) {
    if (is_dead(id)) erase(id);
  }
  // With all that only it used.
  void erase(node_id first) {
    erase_with_regions(first);
    while (!released_.empty()) {
      const value_id value = released_.back();
      released_.pop_back();
      const node_id producer = graph_.producer(value);
      if (producer != no_index && is_dead(producer))
        erase_with_regions(producer);
      else if (producer != no_index && graph_.values[value.index].use_count <= max_uses_in_a_match)
        visit_users_soon(value);
    }
  }
  void erase_with_regions(node_id id) {
    const id_range regions = graph_.nodes[id].regions;
    for (work_block_id block = regions.first; block != regions.first + regions.size; ++block)
      if (graph_.blocks[block].owner == id) graph_.each_node(block, [&](node_id inner) { erase_with_regions(inner); });
    graph_.erase(id);
    if (graph_.nodes[id].role != node_role::yield) ++erased_;
    for (uint32_t i = 0; i != graph_.nodes[id].operands.size; ++i)
      released_.push_back(graph_.operand(graph_.nodes[id], i));
  }

  work_graph& graph_;
  array_view<rule_view> rules_;
  const rewrite_options& options_;
  rewrite_setting setting_;
  facts known_;
  facts no_facts_;
  rule_index index_;
  equal_nodes equal_;
  earlier_matches earlier_;
  std::vector<size_t> times_;  // by rule
  size_t budget_;

  size_t total_ = 0;
  size_t erased_ = 0;
  bool needs_another_pass_ = false;
  bool looks_ahead_ = false;  // a rule with several results may match once a later node has changed
  bool is_asking_ = false;
  std::vector<uint32_t> latest_;  // the rules that fired as the budget ran out
  std::vector<node_id> pending_;  // the next is the last
  std::vector<value_id> released_;
  rule_index::rule_list candidates_;
  const rule_view* rule_ = nullptr;
  match found_;
  refusal why_;
  rewrite_report report_;
};

}  // namespace opsig::detail::rewriting
