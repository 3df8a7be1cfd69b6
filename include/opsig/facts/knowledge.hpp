// All that is behind `facts`: the facts themselves, who stated what, and the fresh symbols in use.
#pragma once

#include <opsig/facts/blame.hpp>
#include <opsig/facts/condition.hpp>
#include <opsig/facts/float_formulas.hpp>
#include <opsig/facts/guards.hpp>
#include <opsig/type/map_dims.hpp>

namespace opsig::detail::reasoning {

using origin_id = uint32_t;

// Whether a caller must check a statement, or may take it as true.
enum class standing : bool { given, required };

struct guard_with_origin {
  requirement needed;
  origin_id origin = 0;
};

class knowledge {
 public:
  struct mark {
    fact_store::mark facts;
    fact_store::mark history;
    size_t origins;
  };

  [[nodiscard]] constexpr mark here() const { return {store_.here(), history_.here(), origin_ends_.size()}; }
  // Fresh symbols are never given out again.
  constexpr void undo_to(const mark& earlier) {
    if (store_.size() != earlier.facts.facts) answers_.forget();
    store_.undo_to(earlier.facts);
    history_.undo_to(earlier.history);
    origin_ends_.truncate(earlier.origins);
    origin_chars_.truncate(origin_ends_.empty() ? 0 : origin_ends_.back());
  }

  // One for each time that `learn` added something.
  [[nodiscard]] constexpr origin_id origin_count() const { return static_cast<origin_id>(origin_ends_.size()); }
  [[nodiscard]] constexpr std::string_view origin(origin_id id) const OPSIG_DETAIL_VIEWED {
    const size_t start = id == 0 ? 0 : origin_ends_[id - 1];
    return {origin_chars_.data() + start, origin_ends_[id] - start};
  }

  // False at a contradiction, which changes nothing. `name_origin()` is called only if the claim says something new.
  template <class NameOrigin>
  constexpr bool learn(const condition& claim, standing how, const NameOrigin& name_origin) {
    const fact_id before = store_.size();
    if (!learn_clauses(claim, {origin_count(), how == standing::required})) return false;
    if (store_.size() == before) return true;
    answers_.forget();
    add_origin(name_origin());
    return true;
  }
  // Emptied whenever the facts change.
  constexpr memo& answers() OPSIG_DETAIL_VIEWED { return answers_; }
  constexpr formula_table& formulas() OPSIG_DETAIL_VIEWED { return formulas_; }

  // Of a claim that `learn` refused: "K == 32, but node 'a' needs K == 64".
  [[nodiscard]] OPSIG_DETAIL_COLD constexpr text explain_refusal(const condition& claim) const {
    const clause_list refused = refused_part(claim);
    text out;
    separator between(" and ");
    for (const clause_view cases : refused.all()) out << between() << spelling_of(cases).view();
    if (!can_hold_alone(refused)) return out << ", which cannot hold";
    const buffer<fact_id, 4> culprits = blame_search(history_, refused).culprits();
    out << ", but ";
    separator also(", and ");
    for (const fact_id id : culprits) describe(out << also(), history_, id);
    if (culprits.empty()) describe_symbols(out, refused);
    return out;
  }

  [[nodiscard]] constexpr truth decide(const condition& claim) const {
    const prover search(store_);
    clause_list open;
    bool is_complete = claim.is_complete();
    for (const clause_view stated : condition_access::clauses(claim).all()) {
      const clause cases = with_definitions(stated, store_);
      if (search.proves(cases)) continue;
      open.add_if_plain(cases);
      is_complete = false;
    }
    if (is_complete) return truth::yes;
    return search.refutes(open) ? truth::no : truth::maybe;
  }
  [[nodiscard]] constexpr truth decide(const dim& left, relation how, const dim& right) const {
    const truth verdict = compare(left, how, right);
    return verdict == truth::maybe ? decide(condition(left, how, right)) : verdict;
  }

  [[nodiscard]] constexpr bool may_simplify(const dim& size) const {
    return size.is_known() && may_simplify(polynomial_of(size).view());
  }
  [[nodiscard]] constexpr bool may_simplify(word_range terms) const {
    return !has_only_symbols(terms) || any_symbol(terms, [&](atom symbol) { return is_defined_fresh(symbol); });
  }
  [[nodiscard]] constexpr bool is_defined_fresh(atom symbol) const {
    return fresh_number(symbol) != 0 && store_.about(symbol).definition != no_entry_id;
  }
  [[nodiscard]] constexpr bool has_defined_fresh_symbol(const type& t) const {
    return last_fresh_ != 0 && any_symbol_of(t, [&](atom symbol) { return is_defined_fresh(symbol); });
  }
  // Keeps the user's symbols, so that a later contradiction can be traced to the place that gave one a value.
  [[nodiscard]] constexpr dim simplify(const dim& size) const {
    if (size.is_constant() || !size.is_known()) return size;
    const polynomial terms = polynomial_of(size);
    const bool is_outdated = any_symbol(terms.view(), [&](atom symbol) { return is_defined_fresh(symbol); });
    if (!is_outdated) return simplifier(store_)(terms.view());
    return simplifier(store_)(
        with_definitions(terms.view(), store_, [](atom symbol) { return fresh_number(symbol) != 0; }));
  }
  [[nodiscard]] constexpr type simplify(const type& t) const {
    if (!any_variable_dim(t, [&](const dim& size) { return may_simplify(size); })) return t;
    return map_dims(t, [&](const dim& size) { return simplify(size); });
  }
  // Puts its value in the place of every symbol that has one.
  [[nodiscard]] constexpr dim resolve(const dim& size) const {
    if (size.is_constant() || !size.is_known()) return size;
    return simplifier(store_)(with_definitions(polynomial_of(size).view(), store_));
  }
  // The type as it may leave inference.
  [[nodiscard]] constexpr type resolve(const type& t) const {
    return has_formulas(t) ? t.without_values() : resolve_dims(t);
  }
  [[nodiscard]] constexpr type resolve_dims(const type& t) const {
    if (!has_defined_symbol(t)) return simplify(t);
    return map_dims(t, [&](const dim& size) { return resolve(size); });
  }
  // False where `resolve` surely changes nothing.
  [[nodiscard]] constexpr bool may_resolve(const type& t) const {
    return has_formulas(t) || (store_.size() != 0 && (!type_access::view(t).is_plain() || has_defined_symbol(t)));
  }
  [[nodiscard]] constexpr bool has_defined_symbol(const type& t) const {
    return store_.may_have_definitions() &&
           any_symbol_of(t, [&](atom symbol) { return store_.about(symbol).definition != no_entry_id; });
  }

  template <class NameOrigin>
  constexpr dim fresh_size(const dim& least, const dim& most, const NameOrigin& name_origin) {
    if (least.is_known() && least == most) return least;
    const dim size = fresh_size();
    learn(condition(size, relation::greater_equal, least), standing::given, name_origin);
    learn(condition(size, relation::less_equal, most), standing::given, name_origin);
    return size;
  }
  constexpr dim fresh_size() {
    if (last_fresh_ >= max_fresh_number) return {};
    ++last_fresh_;
    return fresh_symbol(last_fresh_);
  }
  // From now on rules assume only what a call needs in order to run, and nothing that would just simplify its types.
  constexpr void become_cautious() { is_cautious_ = true; }
  [[nodiscard]] constexpr bool is_cautious() const { return is_cautious_; }
  // From now on a size that only the data decides stays `?`.
  constexpr void stop_naming_sizes() { last_fresh_ = max_fresh_number; }
  [[nodiscard]] constexpr size_t last_fresh() const { return last_fresh_; }
  // So that no new symbol gets the name of one that came from elsewhere.
  constexpr void reserve_fresh_numbers(size_t last) {
    if (last > last_fresh_) last_fresh_ = last;
  }
  template <class Terms>
  constexpr void reserve_fresh_symbols(const Terms& terms) {
    each_symbol_atom(terms, [&](atom symbol) { reserve_fresh_numbers(fresh_number(symbol)); });
  }

  [[nodiscard]] constexpr bool has_requirement_since(const mark& earlier) const {
    for (auto id = static_cast<fact_id>(earlier.facts.facts); id != store_.size(); ++id)
      if (store_[id].source.is_required) return true;
    return false;
  }
  // The requirements that a caller must check.
  [[nodiscard]] constexpr buffer<guard_with_origin, 1> guards() const {
    buffer<guard_with_origin, 1> all;
    for (const fact_id id : guards_among(store_)) {
      opsig::requirement next{{}, text(origin(store_[id].source.origin))};
      if (store_[id].role == fact_role::vague)
        condition_access::mark_incomplete(next.condition);
      else
        condition_access::add(next.condition, clause(store_.clause_of(id)));
      all.push_back({next, store_[id].source.origin});
    }
    return all;
  }

 private:
  constexpr void add_origin(std::string_view name) {
    origin_chars_.append(name.data(), name.size());
    origin_ends_.push_back(origin_chars_.size());
  }

  constexpr bool learn_clauses(const condition& claim, fact_source source) {
    const mark before = here();
    for (const clause_view cases : condition_access::clauses(claim).all()) {
      const fact_id count = store_.size();
      reserve_fresh_symbols(cases);
      if (!learner(store_).learn(cases, source)) {
        undo_to(before);
        return false;
      }
      if (store_.size() != count) history_.add(cases, source, fact_role::plain);
    }
    if (!claim.is_complete() && source.is_required) store_.add(clause().view(), source, fact_role::vague);
    return true;
  }

  // The one clause that the facts refute, if there is one.
  [[nodiscard]] constexpr clause_list refused_part(const condition& claim) const {
    for (const clause_view cases : condition_access::clauses(claim).all()) {
      clause_list single;
      single.add(cases);
      if (prover(store_).refutes(with_definitions(cases, store_))) return single;
    }
    return condition_access::clauses(claim);
  }
  static constexpr bool can_hold_alone(const clause_list& claim) {
    fact_store empty;
    for (const clause_view cases : claim.all())
      if (!learner(empty).learn(cases, {})) return false;
    return true;
  }

  constexpr void describe(text& out, const fact_store& store, fact_id id) const {
    const fact_source source = store[id].source;
    const std::string_view name = origin(source.origin);
    if (name.empty())
      out << "it is known that ";
    else
      out << name << (source.is_required ? " needs " : " says ");
    out << spelling_of(store.clause_of(id)).view();
  }
  // Where the chain of statements is too long to trace, what it came to.
  constexpr void describe_symbols(text& out, const clause_list& claim) const {
    const size_t start = out.size();
    separator also(", and ");
    for (const clause_view cases : claim.all()) {
      each_symbol_atom(cases, [&](atom symbol) {
        const symbol_facts& known = store_.about(symbol);
        for (const fact_id id : {known.definition, known.lower_bound, known.upper_bound, known.congruence})
          if (id != no_entry_id) describe(out << also(), store_, id);
      });
    }
    if (out.size() == start) out << "the earlier facts together rule that out";
  }

  fact_store store_;
  fact_store history_;  // each statement that added something, as it was made
  buffer<char, 32> origin_chars_;
  buffer<size_t, 4> origin_ends_;
  size_t last_fresh_ = 0;
  bool is_cautious_ = false;
  memo answers_;
  formula_table formulas_;
};

}  // namespace opsig::detail::reasoning
