// What inference took for granted about symbols, so that a compiler can emit guards.
#pragma once

#include <opsig/type/compare.hpp>
#include <opsig/type/shape.hpp>

namespace opsig::inline v2 {

namespace detail {
struct assumptions_access;
}

// A relation between two sizes, which a result rests on.
struct assumption {
  // These read in order, as in `K == 64`.
  dim left{};
  relation how{};
  dim right{};

  // Compares the three parts as they are spelt.
  friend constexpr bool operator==(const assumption&, const assumption&) = default;
  // Prints it in that order.
  constexpr void print(text& out) const { out << left << ' ' << detail::spelling(how) << ' ' << right; }
};

// A list of relations that a call assumed. A relation that involves a `?` of the call has no name to test, so it is not
// listed. One that dims cannot state, as it is too large for them, is listed as `? >= 0`.
class assumptions : public detail::indexed<assumptions> {
 public:
  // The type of an item.
  using value_type = assumption;

  // An empty list.
  constexpr assumptions() {}  // NOLINT(modernize-use-equals-default): "= default" would zero the buffers
  // These read it as a list.
  [[nodiscard]] constexpr size_t size() const { return store_.words.size() / 3; }
  constexpr assumption operator[](size_t i) const {
    if (i >= size()) detail::misuse("no assumption has this index");
    return {store_.get(3 * i), static_cast<relation>(store_.words[3 * i + 1]), store_.get(3 * i + 2)};
  }

  // False if the relation cannot hold. If it might, it is listed.
  constexpr bool assume(const dim& left, relation how, const dim& right) {
    const truth verdict = compare(left, how, right);
    if (verdict == truth::maybe) add(left, how, right);
    return verdict != truth::no;
  }

 private:
  friend struct detail::assumptions_access;
  static constexpr size_t searched_for_repeats =
      16;  // only the latest, which keeps a call with very many operands linear

  OPSIG_DETAIL_NOINLINE constexpr void add(const dim& left, relation how, const dim& right) {
    if (!left.is_known() || !right.is_known()) return;
    if (left.is_constant() && (how == relation::equal || how == relation::broadcasts_with))
      return add(right, how, left);
    for (size_t i = size() > searched_for_repeats ? size() - searched_for_repeats : 0; i < size(); ++i)
      if ((*this)[i] == assumption{left, how, right}) return;
    append(left, how, right);
  }
  constexpr void append(const dim& left, relation how, const dim& right) {
    store_.push_back(left);
    store_.push_back(static_cast<int>(how));
    store_.push_back(right);
  }

  detail::dim_store<16> store_;  // the left side, the relation and the right side of each
};

namespace detail {
struct assumptions_access {
  // For one that is known to be undecided.
  static constexpr void add(assumptions& list, const assumption& one) { list.append(one.left, one.how, one.right); }
  // For a requirement that no dim can state.
  OPSIG_DETAIL_COLD static constexpr void add_unstated(assumptions& list) {
    const assumption unstated{{}, relation::greater_equal, 0};
    if (list.empty() || list[list.size() - 1] != unstated) add(list, unstated);
  }
  static constexpr void truncate(assumptions& list, size_t size) { list.store_.words.truncate(3 * size); }
};
}  // namespace detail

}  // namespace opsig::inline v2
