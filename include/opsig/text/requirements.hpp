// What a function requires of each call: the assumptions of the calls in its body, and those of its return.
#pragma once

#include <opsig/facts/assumptions.hpp>
#include <opsig/text/source.hpp>
#include <opsig/text/symbol_tables.hpp>

namespace opsig::detail {

struct placed_assumption {
  assumption fact{};
  // The call or the return in the function that requires it.
  source_place place{};
  // Where it was first assumed, if that call only hands it on from another function.
  source_place origin = nowhere;
};

class requirement_list {
 public:
  [[nodiscard]] constexpr size_t size() const { return items_.size(); }
  [[nodiscard]] constexpr bool empty() const { return items_.empty(); }
  constexpr placed_assumption operator[](size_t i) const {
    const packed& item = items_[i];
    const dim left = dim_access::load(item.left, pool_.data());
    const dim right = dim_access::load(item.right, pool_.data());
    return {{left, item.how, right}, item.place, item.origin};
  }

  constexpr void push_back(const placed_assumption& added) {
    const word left = dim_access::store(added.fact.left, pool_);
    const word right = dim_access::store(added.fact.right, pool_);
    items_.push_back({left, right, added.fact.how, added.place, added.origin});
  }
  OPSIG_DETAIL_NOINLINE constexpr void append(const assumptions& assumed) {
    for (size_t i = 0; i < assumed.size(); ++i) push_back({.fact = assumed[i]});
  }
  // False if the fact cannot hold. It is kept if it is undecided and, having no `?`, can be decided later.
  constexpr bool require(const placed_assumption& wanted) {
    const assumption& fact = wanted.fact;
    const truth verdict = compare(fact.left, fact.how, fact.right);
    if (verdict == truth::maybe && fact.left.is_known() && fact.right.is_known()) push_back(wanted);
    return verdict != truth::no;
  }
  constexpr void clear() {
    items_.clear();
    pool_.clear();
  }

  // Keeps the first of each fact. Otherwise each function that calls the one before it twice would double the list.
  OPSIG_DETAIL_NOINLINE constexpr void drop_repeats() {
    requirement_list kept;
    hash_index index;
    for (size_t i = 0; i < size(); ++i) {
      const placed_assumption next = (*this)[i];
      const uint64_t left_hash = hash_dim(next.fact.left, static_cast<uint64_t>(next.fact.how));
      const uint64_t hash = hash_dim(next.fact.right, left_hash);
      if (index.find(hash, [&](slot at) { return kept[at].fact == next.fact; }) != no_slot) continue;
      index.push(hash);
      kept.push_back(next);
    }
    *this = static_cast<requirement_list&&>(kept);
  }

 private:
  struct packed {
    word left = 0;
    word right = 0;
    relation how{};
    source_place place{};
    source_place origin{};
  };

  buffer<packed, 1> items_;
  buffer<word, 1> pool_;
};

OPSIG_DETAIL_COLD constexpr diagnostic unmet(const placed_assumption& wanted, const assumption& found) {
  text note = to_text("the function requires this at line ", wanted.place.line, ", column ", wanted.place.column);
  if (wanted.origin != nowhere)
    note << ", for the sake of line " << wanted.origin.line << ", column " << wanted.origin.column;
  const relation how = wanted.fact.how;
  const bool matches_dims =
      how == relation::equal || how == relation::broadcasts_with || how == relation::broadcasts_into;
  diagnostic error(matches_dims ? errc::dimension_mismatch : errc::condition_failed, note);
  return error.mismatch(to_text(wanted.fact), to_text(found));
}

// Puts the values of one call into a function's requirements. Those that stay undecided go to `undecided`.
OPSIG_DETAIL_NOINLINE constexpr bool meet(const requirement_list& required, const symbol_values& values,
                                          requirement_list& undecided, diagnostic& error) {
  for (size_t i = 0; i < required.size(); ++i) {
    const placed_assumption wanted = required[i];
    const assumption found{substitute(wanted.fact.left, values), wanted.fact.how,
                           substitute(wanted.fact.right, values)};
    const source_place origin = wanted.origin == nowhere ? wanted.place : wanted.origin;
    if (undecided.require({.fact = found, .origin = origin})) continue;
    error = unmet(wanted, found);
    return false;
  }
  return true;
}

}  // namespace opsig::detail
