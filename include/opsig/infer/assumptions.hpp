// What inference took for granted about symbols, so that a compiler can emit guards.
#pragma once

#include <opsig/type/compare.hpp>
#include <opsig/type/shape.hpp>

namespace opsig {

struct assumption {
  dim left{};
  relation how{};
  dim right{};

  friend constexpr bool operator==(const assumption&, const assumption&) = default;
  constexpr void print(text& out) const { out << left << ' ' << detail::spelling(how) << ' ' << right; }
};

// A relation that involves `?` has no name to test, so it is not listed.
class assumptions : public detail::indexed<assumptions> {
 public:
  using value_type = assumption;

  constexpr assumptions() {}  // NOLINT(modernize-use-equals-default): "= default" would zero the buffers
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
  OPSIG_DETAIL_NOINLINE constexpr void add(const dim& left, relation how, const dim& right) {
    if (!left.is_known() || !right.is_known()) return;
    if (left.is_constant() && (how == relation::equal || how == relation::broadcasts_with))
      return add(right, how, left);
    // Only the latest are searched for a repeat, which keeps a call with very many operands linear.
    for (size_t i = size() > 16 ? size() - 16 : 0; i < size(); ++i)
      if ((*this)[i] == assumption{left, how, right}) return;
    store_.push_back(left);
    store_.push_back(static_cast<int>(how));
    store_.push_back(right);
  }

  detail::dim_store<16> store_;
};

}  // namespace opsig
