// Reading a condition: comparisons of dims, joined by && and ||, with brackets and !.
#pragma once

#include <opsig/facts/condition.hpp>
#include <opsig/type/parse.hpp>

namespace opsig::inline v2 {
namespace detail::reasoning {

constexpr relation opposite_of(relation how) {
  switch (how) {
    case relation::equal:
      return relation::not_equal;
    case relation::less:
      return relation::greater_equal;
    case relation::less_equal:
      return relation::greater;
    case relation::greater:
      return relation::less_equal;
    case relation::greater_equal:
      return relation::less;
    default:
      return relation::equal;
  }
}

// Under a `!`, which `is_negated` stands for, && and || change places.
class condition_reader {
 public:
  constexpr explicit condition_reader(scanner& in OPSIG_DETAIL_VIEWED) : in_(in) {}

  constexpr condition read_alternatives(bool is_negated) {
    condition whole = read_conjuncts(is_negated);
    while (accept("||")) combine(whole, read_conjuncts(is_negated), is_negated);
    return whole;
  }

 private:
  static constexpr size_t max_parts = 256;

  constexpr bool accept(std::string_view token) {
    in_.peek();
    for (size_t i = 0; i != token.size(); ++i)
      if (in_.ahead(i) != token[i]) return false;
    in_.move_to(in_.position() + token.size());
    return true;
  }
  constexpr bool accept_relation(relation& found) {
    using enum relation;
    for (const relation how : {equal, not_equal, less_equal, greater_equal, less, greater}) {
      found = how;
      if (accept(spelling(how))) return true;
    }
    return false;
  }

  constexpr void combine(condition& whole, const condition& next, bool needs_both) {
    if ((needs_both ? whole.size() + next.size() : whole.size() * next.size()) > max_parts) {
      in_.fail_at(in_.position(), errc::limit, "a condition has at most ", max_parts, " parts when multiplied out");
    } else if (needs_both) {
      for (const clause_view cases : condition_access::clauses(next).all()) condition_access::add(whole, clause(cases));
    } else {
      whole = one_of(whole, next);
    }
  }
  static constexpr condition one_of(const condition& a, const condition& b) {
    condition whole;
    for (const clause_view first : condition_access::clauses(a).all()) {
      for (const clause_view second : condition_access::clauses(b).all()) {
        clause cases(first);
        for (const literal next : second.literals()) cases.add(next);
        condition_access::add(whole, cases);
      }
    }
    return whole;
  }

  constexpr condition read_conjuncts(bool is_negated) {
    condition whole = read_part(is_negated);
    while (accept("&&")) combine(whole, read_part(is_negated), !is_negated);
    return whole;
  }
  constexpr condition read_part(bool is_negated) {
    const bool negates = in_.accept('!');
    if (!negates && !opens_condition()) return read_comparisons(is_negated);
    if (!in_.expect('(') || !in_.enter()) return {};
    condition inner = read_alternatives(is_negated != negates);
    in_.leave();
    in_.expect(')');
    return inner;
  }
  // A bracket may also open a dim, in which there is no comparison.
  constexpr bool opens_condition() {
    if (in_.peek() != '(') return false;
    size_t depth = 1;
    bool is_in_quotes = false;
    for (size_t i = 1; depth != 0 && in_.ahead(i) != '\0'; ++i) {
      const char next = in_.ahead(i);
      if (next == '"') is_in_quotes = !is_in_quotes;
      if (next == '\\') ++i;
      if (is_in_quotes) continue;
      if (next == '<' || next == '>' || next == '=') return true;
      if (next == '(') ++depth;
      if (next == ')') --depth;
    }
    return false;
  }

  // One, or a chain such as 1 <= N <= 512.
  constexpr condition read_comparisons(bool is_negated) {
    dim left = type_reader(in_).read_dim();
    relation how{};
    if (!accept_relation(how)) in_.fail_expecting("a comparison: ==, !=, <, <=, > or >=");
    condition whole = read_right_side(left, how, is_negated);
    while (accept_relation(how)) combine(whole, read_right_side(left, how, is_negated), !is_negated);
    return whole;
  }
  // Leaves that side in `left`.
  constexpr condition read_right_side(dim& left, relation how, bool is_negated) {
    const dim right = type_reader(in_).read_dim();
    condition single(left, is_negated ? opposite_of(how) : how, right);
    if (!left.is_known() || !right.is_known())
      in_.fail_at(in_.position(), errc::syntax, "nothing can be said of ?, which names no size; use a symbol");
    if (!single.is_complete()) in_.fail_at(in_.position(), errc::limit, "this comparison is too large for a dim");
    left = right;
    return single;
  }

  scanner& in_;
};

}  // namespace detail::reasoning

namespace detail {

constexpr result<condition> read_whole_condition(std::string_view source) {
  scanner in(source);
  condition whole = reasoning::condition_reader(in).read_alternatives(false);
  if (!in.at_end()) in.fail_expecting("&&, || or the end");
  if (in.failed()) return placed_error(in, source);
  return whole;
}

}  // namespace detail

// Reads a condition over symbols in the syntax of `.where`, such as "H % 32 == 0".
constexpr result<condition> parse_condition(std::string_view source) {
  return detail::once<&detail::read_whole_condition>(source);
}

}  // namespace opsig::inline v2
