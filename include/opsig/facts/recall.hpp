// The questions that a call asks of the facts, answered from memory where they were asked before.
#pragma once

#include <opsig/facts/knowledge.hpp>

namespace opsig::detail::reasoning {

constexpr word_range words_of(const type& t OPSIG_DETAIL_VIEWED) {
  const type_view view = type_access::view(t);
  return {view.words, view.words + view.size};
}

class recall {
 public:
  constexpr explicit recall(knowledge& known OPSIG_DETAIL_VIEWED) : known_(known) {}

  [[nodiscard]] constexpr truth decide(const dim& left, relation how, const dim& right) const {
    const condition claim(left, how, right);
    if (!claim.is_complete() || claim.empty()) return known_.decide(claim);
    const word_range subject = condition_access::clauses(claim).words();
    if (const word_range answer = known_.answers().find(question::verdict, subject); !answer.empty())
      return static_cast<truth>(*answer.first);
    const truth verdict = known_.decide(claim);
    const auto answer = static_cast<word>(verdict);
    known_.answers().add(question::verdict, subject, {&answer, &answer + 1});
    return verdict;
  }

  template <class NameOrigin>
  constexpr bool learn(const condition& claim, standing how, const NameOrigin& name_origin) const {
    if (!claim.is_complete() || claim.empty()) return known_.learn(claim, how, name_origin);
    const word_range subject = condition_access::clauses(claim).words();
    if (known_.answers().has(question::is_learnt, subject)) return true;
    if (!known_.learn(claim, how, name_origin)) return false;
    known_.answers().add(question::is_learnt, subject);
    return true;
  }

  [[nodiscard]] constexpr dim simplify(const dim& size) const {
    if (size.is_constant() || !known_.may_simplify(size)) return size;
    const polynomial terms = polynomial_of(size);
    if (const word_range answer = known_.answers().find(question::simplest_form, terms.view()); answer.first != nullptr)
      return dim_of(answer);
    const dim simplest = known_.simplify(size);
    known_.answers().add(question::simplest_form, terms.view(), polynomial_of(simplest).view());
    return simplest;
  }
  [[nodiscard]] constexpr type simplify(const type& t) const {
    if (!any_variable_dim(t, [&](const dim& size) { return known_.may_simplify(size); })) return t;
    return map_dims(t, [&](const dim& size) { return simplify(size); });
  }

  // A settled type is in its simplest form, and the facts already say that its sizes are not negative.
  [[nodiscard]] constexpr bool is_settled(const type& t) const {
    if (!type_access::view(t).is_plain()) return t.is_none() || known_.answers().has(question::is_settled, words_of(t));
    return !known_.has_defined_fresh_symbol(t);
  }
  constexpr void settle(const type& t) const {
    if (!type_access::view(t).is_plain()) known_.answers().add(question::is_settled, words_of(t));
  }

 private:
  knowledge& known_;
};

}  // namespace opsig::detail::reasoning
