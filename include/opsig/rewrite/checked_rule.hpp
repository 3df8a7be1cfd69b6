// Runs the checks of a rewrite while the program compiles. Each instance is a constant of its own, and so has its own
// budget of evaluation steps.
#pragma once

#include <opsig/rewrite/compile_rule.hpp>
#include <opsig/rewrite/interplay.hpp>

namespace opsig::detail::rewriting {

inline namespace OPSIG_DETAIL_COMPILE_TIME_ONLY {

// `Step::run(Number)` if that is a constant, and otherwise `Step::otherwise`. So a rule or a function that is not
// constexpr, or an instance that is too large for the compiler, leaves a rewrite open and is no error.
template <class Step, size_t Number, auto Result = Step::run(Number)>
consteval auto evaluate_step(int /*preferred*/) {
  return Result;
}
template <class Step, size_t Number>
consteval auto evaluate_step(long /*fallback*/) {
  return Step::otherwise;
}

template <class Step, size_t... Number>
consteval auto evaluate_steps(std::index_sequence<Number...> /*numbers*/) {
  struct all {
    std::remove_const_t<decltype(Step::otherwise)> at[sizeof...(Number) + 1];
  };
  return all{{evaluate_step<Step, Number>(0)..., Step::otherwise}};
}

template <class Ops, class Rewrite>
struct searched_rule {
  static constexpr rule_view rule = compiled_rule<Ops, Rewrite>::stored.view();
  static constexpr search_plan plan = search_planner(rule, Ops::view).plan();

  struct compare_sides {
    static constexpr instance_result otherwise{finding::not_constant};
    static constexpr instance_result run(size_t number) { return rule_search(rule, Ops::view, plan).run(number); }
  };
  static constexpr auto results = evaluate_steps<compare_sides>(std::make_index_sequence<plan.size>());

  struct apply_again {
    static constexpr bool otherwise = false;
    static constexpr bool run(size_t number) {
      return feeds_itself(rule, Ops::view, plan, number, results.at[number].variant);
    }
  };
  static constexpr search_summary summary = [] {
    search_summary sum;
    for (size_t i = 0; i != plan.size; ++i) sum.add(i, results.at[i], rule.outline->is_conditional);
    return sum;
  }();
  static constexpr search_record record{summary.outcome(rule, plan.takes_examples),
                                        static_cast<uint16_t>(summary.instances), static_cast<uint16_t>(summary.rank)};
  static constexpr size_t first_that_holds = [] {
    size_t number = 0;
    while (number != plan.size && !results.at[number].holds_somewhere) ++number;
    return number;
  }();

  static consteval sentence mistake() {
    const text subject = subject_of(Rewrite::def);
    if constexpr (record.outcome == proof::refuted) {
      const text fault = rule_search(rule, Ops::view, plan).explain(summary.culprit, summary.fault);
      const bool is_example = summary.fault.found == finding::bad_example;
      return sentence(subject.view(), ": ", fault.view(),
                      is_example ? "" : "; narrow its inputs, or add .where_it_holds()");
    } else if constexpr (first_that_holds != plan.size && may_feed_itself(rule)) {
      if (evaluate_step<apply_again, first_that_holds>(0))
        return sentence(subject.view(), ": it feeds itself for ever, as .from matches again within what .to makes");
    }
    return {};
  }
};

template <class Ops, class Later, const auto& Rules, size_t Earlier>
struct apply_both {
  using later = searched_rule<Ops, Later>;
  static constexpr overlap otherwise = overlap::only_later_applies;
  static constexpr overlap run(size_t number) {
    return overlap_of(Rules.at[Earlier], later::rule, Ops::view, later::plan, number,
                      later::results.at[number].variant);
  }
  static consteval bool always_applies() {
    bool found = false;
    const auto all = evaluate_steps<apply_both>(std::make_index_sequence<later::plan.size>());
    for (size_t i = 0; i != later::plan.size; ++i) {
      if (all.at[i] == overlap::only_later_applies) return false;
      found = found || all.at[i] == overlap::both_apply;
    }
    return found;
  }
};

// The first rule from `start` on whose left side covers that of the rule at `position`; else `position`.
constexpr size_t first_covering(const rule_view* rules, size_t start, size_t position, const registry_view& ops) {
  const rule_view& later = rules[position];
  const uint32_t family = later[later.anchor()].family;
  for (; start != position; ++start) {
    const rule_view& earlier = rules[start];
    const term& root = earlier.terms[earlier.outline->from];
    if ((root.kind != term_kind::call || root.family == family) && covering(earlier, later, ops).holds()) break;
  }
  return start;
}

template <class Ops, class Rewrite, const auto& Rules, size_t Position, size_t Start = 0>
consteval sentence shadowing_mistake() {
  constexpr size_t earlier = first_covering(Rules.at, Start, Position, Ops::view);
  if constexpr (earlier == Position)
    return {};
  else if constexpr (apply_both<Ops, Rewrite, Rules, earlier>::always_applies())
    return sentence(subject_of(Rewrite::def).view(), ": it never applies, as ", named(Rules.at[earlier].name()),
                    " comes first and matches all that it does; put it before that one");
  else
    return shadowing_mistake<Ops, Rewrite, Rules, Position, earlier + 1>();
}

// If not, it stops compilation with one sentence.
template <class Ops, class Rewrite>
consteval bool has_sound_text() {
  if constexpr (!compiled_rule<Ops, Rewrite>::is_sound)
    return !check<mistake_in_rule(Rewrite::def, Ops::view), Rewrite>();
  return true;
}
// True even after a mistake, which it has reported.
template <class Ops, class Rewrite, const auto& Rules, size_t Position>
consteval bool check_meaning_of() {
  constexpr sentence own = searched_rule<Ops, Rewrite>::mistake();
  if constexpr (own.size != 0)
    return check<own, Rewrite>();
  else
    return check<shadowing_mistake<Ops, Rewrite, Rules, Position>(), Rewrite>();
}

}  // namespace OPSIG_DETAIL_COMPILE_TIME_ONLY
}  // namespace opsig::detail::rewriting
