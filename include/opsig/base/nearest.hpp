// "Did you mean": the candidates closest to a misspelt name.
#pragma once

#include <opsig/base/text.hpp>

namespace opsig::detail {

// Insertions, deletions, changes and swaps of neighbours, ignoring case. Anything over `limit` gives limit + 1.
OPSIG_DETAIL_COLD constexpr size_t edit_distance(std::string_view a, std::string_view b, size_t limit) {
  while (!a.empty() && !b.empty() && lower_case(a.front()) == lower_case(b.front())) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  const size_t gap = a.size() > b.size() ? a.size() - b.size() : b.size() - a.size();
  if (gap > limit) return limit + 1;
  if (a.empty() || b.empty()) return gap;
  if (limit == 0) return 1;
  size_t best = limit + 1;
  const auto skipping = [&](size_t of_a, size_t of_b) {
    if (best < 2) return;
    const size_t distance = 1 + edit_distance(a.substr(of_a), b.substr(of_b), best - 2);
    if (distance < best) best = distance;
  };
  skipping(1, 1);
  skipping(1, 0);
  skipping(0, 1);
  if (a.size() > 1 && b.size() > 1 && lower_case(a[0]) == lower_case(b[1]) && lower_case(a[1]) == lower_case(b[0]))
    skipping(2, 2);
  return best;
}

// A longer name can have more mistakes and still be recognised. Only its last segment counts.
constexpr size_t tolerated_distance(std::string_view name) {
  const size_t last_segment = name.size() - namespace_of(name).size();
  if (last_segment <= 4) return 1;
  return last_segment <= 10 ? 2 : 3;
}

// Keeps copies of up to three candidates, all at the least distance seen.
class nearest {
 public:
  constexpr explicit nearest(std::string_view wanted OPSIG_DETAIL_VIEWED)
      : wanted_(wanted), distance_(tolerated_distance(wanted)) {}

  OPSIG_DETAIL_COLD constexpr void consider(std::string_view candidate) {
    offer(candidate, edit_distance(wanted_, candidate, distance_));
  }
  OPSIG_DETAIL_COLD constexpr void offer(std::string_view candidate, size_t distance) {
    if (distance > distance_) return;
    if (distance < distance_) count_ = 0;
    distance_ = distance;
    for (size_t i = 0; i < count_; ++i)
      if (best_[i] == candidate) return;
    if (count_ < 3) best_[count_++] = text(candidate);
  }

  constexpr explicit operator bool() const { return count_ != 0; }
  [[nodiscard]] constexpr std::string_view best() const OPSIG_DETAIL_VIEWED {
    return count_ == 0 ? "" : best_[0].view();
  }

  OPSIG_DETAIL_COLD constexpr void print(text& out) const {
    if (count_ == 0) return;
    out << "did you mean ";
    for (size_t i = 0; i < count_; ++i) {
      if (i != 0) out << (i + 1 == count_ ? " or " : ", ");
      out << named(best_[i]);
    }
    out << '?';
  }

 private:
  std::string_view wanted_;
  size_t distance_;
  size_t count_ = 0;
  text best_[3];
};

}  // namespace opsig::detail
