// Looks for types on which the two sides of a rewrite disagree. It checks types, never values.
#pragma once

#include <opsig/rewrite/attempt.hpp>
#include <opsig/rewrite/instance.hpp>
#include <opsig/rewrite/matcher.hpp>
#include <opsig/rewrite/verdict.hpp>

namespace opsig::detail::rewriting {

// Tries a rule at one node of an instance.
class trial final : public match_receiver {
 public:
  constexpr trial(instance& on OPSIG_DETAIL_VIEWED, const rule_view& rule OPSIG_DETAIL_VIEWED, bool explains)
      : why(explains), on_(on), rule_(rule) {}

  // A rule's own clauses choose its instances, but must be met on another's.
  constexpr fit at(node_id node, bool is_own_instance = true) {
    is_own_instance_ = is_own_instance;
    match found;
    found.make_room_for(rule_);
    matcher(on_.graph, rule_, found, why, *this).trusting_known_inputs().match_at(node);
    return outcome_;
  }

  constexpr bool accept(const match& found) override {
    node_maker maker(on_.graph, on_.setting, on_.checker, why, found.nodes[0]);
    attempt tried(maker, rule_, found);
    tried.build(is_own_instance_);
    outcome_ = tried.judge();
    if (outcome_ == fit::excluded) {
      maker.take_back();
      return false;
    }
    first_new_node = static_cast<node_id>(maker.start.nodes);
    for (const value_id result : found.results) has_open_result = has_open_result || is_open(on_.graph.type_of(result));
    return true;
  }

  refusal why;
  node_id first_new_node = no_index;
  bool has_open_result = false;

 private:
  instance& on_;
  const rule_view& rule_;
  bool is_own_instance_ = true;
  fit outcome_ = fit::excluded;
};

enum class finding : uint8_t { nothing, agrees, undecided, disagrees, bad_example, not_constant };

// Small and plain, so that it can be a template argument.
struct instance_result {
  finding found = finding::nothing;
  bool holds_somewhere = false;
  uint8_t rank = 0;
  uint8_t variant = 0;
  uint8_t round = 0;  // of sizes, in which they disagree
};

class rule_search {
 public:
  // `random_rounds` of sizes follow the planned ones.
  constexpr rule_search(const rule_view& rule, const registry_view& ops, const search_plan& plan, size_t max_run = 2,
                        size_t random_rounds = 0)
      : rule_(rule), ops_(ops), plan_(plan), max_run_(max_run), random_rounds_(random_rounds) {}

  // Where the attributes that a planned instance picks do not suit its shapes, it tries others.
  [[nodiscard]] constexpr instance_result run(size_t number) const {
    constexpr size_t variants = 3;
    const bool may_vary = number < plan_.size && !rule_.sig.attrs().empty();
    instance_result result = run_variant(number, 0);
    for (size_t variant = 1; may_vary && variant != variants && result.found == finding::nothing; ++variant)
      result = run_variant(number, variant);
    return result;
  }

  // "it is wrong for x: f32[2], ...: .from gives f32[2] and .to gives f32[1]"
  [[nodiscard]] constexpr text explain(size_t number, const instance_result& result) const {
    instance graph = make(number, result.variant, result.round);
    const bool is_valid = graph.build(example(number));
    trial tried(graph, rule_, true);
    if (is_valid) tried.at(graph.anchor);
    if (result.found == finding::bad_example)
      return to_text("its example ", named(example(number)),
                     " is no instance of it: ", is_valid ? tried.why.reason().view() : graph.error.message().view());
    text sentence = to_text("it is wrong for ", graph, ": ");
    const value_range left = work_graph::results(graph.graph.nodes[graph.anchor]);
    if (tried.why.reason().view().starts_with(".to") && left.size() != 0) {
      separator comma(", ");
      sentence << ".from gives ";
      for (const value_id next : left) sentence << comma() << graph.graph.type_of(next).without_values();
      sentence << " and ";
    }
    return sentence << tried.why.reason().view();
  }

  [[nodiscard]] constexpr instance make(size_t number, size_t variant = 0, size_t round = symbolic_round) const {
    return {rule_, ops_, chooser(plan_, number, variant, round, max_run_)};
  }
  [[nodiscard]] constexpr std::string_view example(size_t number) const {
    return number < plan_.examples ? rule_.view(rule_.outline->examples[number]) : "";
  }

 private:
  struct round_result {
    bool is_valid;
    fit outcome;
    size_t rank;
    size_t size_count;
    size_t planned_rounds;
    bool has_open_result;
  };

  static constexpr bool is_wrong(fit outcome) { return outcome == fit::different || outcome == fit::invalid; }

  // On symbols first. Numbers are tried where those leave it open, and to make a counterexample concrete.
  [[nodiscard]] constexpr instance_result run_variant(size_t number, size_t variant) const {
    const round_result symbolic = run_round(number, variant, symbolic_round);
    instance_result result{.rank = static_cast<uint8_t>(symbolic.rank), .variant = static_cast<uint8_t>(variant)};
    result.holds_somewhere = symbolic.outcome <= fit::same_but_open;
    result.found = finding_of(symbolic.outcome);
    if (symbolic.outcome == fit::excluded && number < plan_.examples) result.found = finding::bad_example;
    // A function may refuse what is not a number.
    const bool may_need_numbers = symbolic.is_valid && rule_.has_functions();
    if (result.found == finding::agrees || result.found == finding::bad_example || symbolic.size_count == 0)
      return result;
    if (result.found == finding::nothing && !may_need_numbers) return result;

    if (result.found == finding::disagrees) result.found = finding::undecided;
    for (size_t round = 1; round <= symbolic.planned_rounds + random_rounds_; ++round) {
      const round_result concrete = run_round(number, variant, round);
      if (concrete.outcome != fit::excluded) result.found = finding::undecided;
      result.holds_somewhere = result.holds_somewhere || concrete.outcome == fit::same;
      if (is_wrong(concrete.outcome) && !rule_.outline->is_conditional)
        return {finding::disagrees, false, result.rank, result.variant, static_cast<uint8_t>(round)};
      const bool is_hopeless = concrete.has_open_result || (round == 2 && result.found == finding::nothing);
      const bool is_settled = is_hopeless || (rule_.outline->is_conditional && result.holds_somewhere);
      if (is_settled && (!is_wrong(symbolic.outcome) || rule_.outline->is_conditional)) break;
    }
    return result;
  }
  static constexpr finding finding_of(fit outcome) {
    if (outcome == fit::same) return finding::agrees;
    if (outcome == fit::excluded) return finding::nothing;
    return is_wrong(outcome) ? finding::disagrees : finding::undecided;
  }

  [[nodiscard]] constexpr round_result run_round(size_t number, size_t variant, size_t round) const {
    instance graph = make(number, variant, round);
    const bool is_valid = graph.build(example(number));
    trial tried(graph, rule_, false);
    const fit outcome = is_valid ? tried.at(graph.anchor) : fit::excluded;
    return {
        is_valid, outcome, graph.rank, graph.choose.size_count(), graph.choose.planned_rounds(), tried.has_open_result};
  }

  rule_view rule_;
  registry_view ops_;
  search_plan plan_;
  size_t max_run_;
  size_t random_rounds_;
};

// Sums up the instances of one rule.
struct search_summary {
  static constexpr size_t no_instance = SIZE_MAX;

  size_t instances = 0;
  size_t rank = 0;
  bool is_open = false;
  bool holds_somewhere = false;
  size_t culprit = no_instance;
  instance_result fault{};

  constexpr void add(size_t number, const instance_result& next, bool is_conditional) {
    const bool is_fault = next.found == finding::bad_example || (next.found == finding::disagrees && !is_conditional);
    if (is_fault && culprit == no_instance) {
      culprit = number;
      fault = next;
    }
    is_open = is_open || next.found == finding::undecided || next.found == finding::not_constant;
    holds_somewhere = holds_somewhere || next.holds_somewhere;
    if (next.found == finding::nothing || next.found == finding::not_constant) return;
    ++instances;
    rank = next.rank > rank ? next.rank : rank;
  }
  [[nodiscard]] constexpr proof outcome(const rule_view& rule, bool takes_examples) const {
    if (culprit != no_instance) return proof::refuted;
    if (instances == 0 && !takes_examples) return proof::open;
    if (rule.outline->is_conditional) return holds_somewhere ? proof::conditional : proof::untested;
    if (is_open) return proof::open;
    return instances == 0 ? proof::untested : proof::proved;
  }
};

constexpr rewrite_verdict search_deeply(const rule_view& rule, const registry_view& ops,
                                        const search_options& options) {
  constexpr size_t random_rounds = 12;
  const search_plan plan = search_planner(rule, ops).plan();
  const rule_search search(rule, ops, plan, options.max_run, random_rounds);
  const size_t count = plan.size == 0 || options.instances < plan.size ? plan.size : options.instances;
  search_summary summary;
  for (size_t i = 0; i != count && summary.culprit == search_summary::no_instance; ++i)
    summary.add(i, search.run(i), rule.outline->is_conditional);
  rewrite_verdict verdict{rule.name(), summary.outcome(rule, plan.takes_examples), summary.instances, summary.rank};
  if (!verdict) verdict.counterexample = search.explain(summary.culprit, summary.fault);
  return verdict;
}

}  // namespace opsig::detail::rewriting
