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
    if (!left.is_known() || !right.is_known()) return known_.decide(condition(left, how, right));
    buffer<word, 48> spelling;
    spelling.push_back(static_cast<word>(how));
    append_dim(spelling, left);
    append_dim(spelling, right);
    const word_range subject{spelling.begin(), spelling.end()};
    if (const word_range answer = known_.answers().find(question::verdict, subject); !answer.empty())
      return static_cast<truth>(*answer.first);
    const truth verdict = known_.decide(condition(left, how, right));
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
    if (simplest != size) remember_as_simplest(polynomial_of(simplest).view());
    return simplest;
  }
  [[nodiscard]] constexpr type simplify(const type& t) const {
    if (!any_variable_word(type_access::view(t),
                           [&](const word& w, const word* base) { return may_simplify(w, base); }))
      return t;
    return map_dims(t, [&](const dim& size) { return simplify(size); });
  }

  // As knowledge::resolve.
  [[nodiscard]] constexpr type resolve(const type& t) const {
    if (const word_range answer = known_.answers().find(question::final_form, words_of(t)); !answer.empty())
      return type_access::make({answer.first, answer.size()});
    const bool is_simplified = !has_formulas(t) && !known_.has_defined_symbol(t);
    type resolved = is_simplified ? simplify(t) : known_.resolve(t);
    known_.answers().add(question::final_form, words_of(t), words_of(resolved));
    return resolved;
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
  static constexpr void append_dim(buffer<word, 48>& words, const dim& size) {
    const polynomial terms = polynomial_of(size);
    words.push_back(static_cast<word>(terms.view().size()));
    words.append(terms.view().first, terms.view().size());
  }

  constexpr void remember_as_simplest(word_range terms) const {
    known_.answers().add(question::simplest_form, terms, terms);
  }
  // For a dim where it lies in a type, since most are in their simplest form and need no copy.
  [[nodiscard]] constexpr bool may_simplify(const word& w, const word* base) const {
    if (tag_of(w) == word_tag::symbol) return known_.is_defined_fresh(atom{&w});
    if (tag_of(w) != word_tag::pooled) return false;
    const word_range terms = pooled_terms(w, base);
    return known_.may_simplify(terms) && !same_words(known_.answers().find(question::simplest_form, terms), terms);
  }

  knowledge& known_;
};

}  // namespace opsig::detail::reasoning
