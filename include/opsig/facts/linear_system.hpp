// Shows that linear constraints have no solution in integers, with the exact steps of Pugh's Omega test.
#pragma once

#include <opsig/type/polynomial_order.hpp>

namespace opsig::detail::reasoning {

inline constexpr size_t max_unknowns = 32;

// Counts work down. A search that runs out proves nothing.
class step_budget {
 public:
  constexpr explicit step_budget(size_t steps) : left_(steps) {}
  [[nodiscard]] constexpr bool is_spent() const { return left_ == 0; }
  constexpr void spend(size_t steps) { left_ -= steps < left_ ? steps : left_; }

 private:
  size_t left_;
};

// Each row says that a weighted sum of the unknowns lies in a range. To drop a row is always sound, and that is what
// happens to one that is too large or one too many.
class linear_system {
 public:
  constexpr explicit linear_system(size_t unknowns) : width_(unknowns) {}

  // Changes `weights`, which has one for each unknown.
  constexpr void add(int64_t* weights, interval range) {
    if (!to_lowest_terms(weights, range)) return;
    size_t row = 0;
    while (row != size() && !has_weights(row, weights)) ++row;
    if (row == max_rows) return;
    if (row == size()) {
      weights_.append(weights, width_);
      ranges_.push_back({});
    }
    narrow(row, range);
  }

  [[nodiscard]] constexpr bool has_no_solution(step_budget& steps) const {
    steps.spend(size());
    if (is_refuted_ || size() < 2 || steps.is_spent()) return is_refuted_;
    if (const place pivot = simplest_equality(); pivot.row != size())
      return (magnitude(weight(pivot)) == 1 ? solved_for(pivot) : reduced_by(pivot)).has_no_solution(steps);
    const elimination best = best_elimination();
    steps.spend(best.pairs);
    if (without_unknown(best.column).has_no_solution(steps)) return true;
    return !best.is_exact && refutes_each_value(narrowest_row(), steps);
  }

 private:
  static constexpr size_t max_rows = 96;
  static constexpr uint64_t max_weight = uint64_t{1} << 30;  // so that combining two rows cannot overflow
  static constexpr uint64_t max_values_to_try = 64;

  struct place {
    size_t row;
    size_t column;
  };
  struct elimination {
    size_t column;
    size_t pairs;
    bool is_exact;  // every solution of what remains extends to this unknown
  };

  [[nodiscard]] constexpr size_t size() const { return ranges_.size(); }
  [[nodiscard]] constexpr const int64_t* row_at(size_t row) const { return weights_.data() + row * width_; }
  [[nodiscard]] constexpr int64_t weight(place at) const { return row_at(at.row)[at.column]; }
  [[nodiscard]] constexpr bool has_weights(size_t row, const int64_t* weights) const {
    const int64_t* const own = row_at(row);
    for (size_t i = 0; i != width_; ++i)
      if (own[i] != weights[i]) return false;
    return true;
  }
  [[nodiscard]] constexpr uint64_t width_of_range(size_t row) const {
    const interval range = ranges_[row];
    if (is_unbounded(range.low) || is_unbounded(range.high)) return UINT64_MAX;
    return static_cast<uint64_t>(range.high) - static_cast<uint64_t>(range.low);
  }
  constexpr void narrow(size_t row, interval range) {
    interval& kept = ranges_[row];
    if (range.low > kept.low) kept.low = range.low;
    if (range.high < kept.high) kept.high = range.high;
    if (kept.low > kept.high) is_refuted_ = true;
  }

  // Divides by the common factor and makes the first weight positive. False if that leaves no row to keep.
  constexpr bool to_lowest_terms(int64_t* weights, interval& range) {
    uint64_t factor = 0;
    int64_t first = 0;
    for (size_t i = 0; i != width_; ++i) {
      if (weights[i] == 0) continue;
      if (magnitude(weights[i]) > max_weight) return false;
      if (first == 0) first = weights[i];
      if (factor != 1) factor = common_divisor(factor, magnitude(weights[i]));
    }
    if (factor == 0 && (range.low > 0 || range.high < 0)) is_refuted_ = true;
    if (factor == 0) return false;
    const int64_t sign = first < 0 ? -1 : 1;
    const auto divisor = static_cast<int64_t>(factor);
    if (sign * divisor != 1)
      for (size_t i = 0; i != width_; ++i) weights[i] /= sign * divisor;
    range = rounded_inward(range * interval{sign, sign}, divisor);
    return true;
  }
  static constexpr interval rounded_inward(interval range, int64_t divisor) {
    // A bound that overflowed is still a bound, but must not read as the mark for none.
    if (range.low == INT64_MAX) --range.low;
    if (range.high == INT64_MIN) ++range.high;
    if (range.low != INT64_MIN) range.low = -floor_quotient(-range.low, divisor);
    if (range.high != INT64_MAX) range.high = floor_quotient(range.high, divisor);
    return range;
  }

  constexpr void copy_row(const linear_system& from, size_t row) {
    weights_.append(from.row_at(row), width_);
    ranges_.push_back(from.ranges_[row]);
  }
  // Adds the sum of two rows in which the unknown of `column` cancels.
  constexpr void add_cancelling(const linear_system& from, size_t first, size_t second, size_t column) {
    const int64_t* const a = from.row_at(first);
    const int64_t* const b = from.row_at(second);
    const int64_t scale_a = b[column];
    const int64_t scale_b = -a[column];
    const interval range =
        from.ranges_[first] * interval{scale_a, scale_a} + from.ranges_[second] * interval{scale_b, scale_b};
    if (range.low == INT64_MIN && range.high == INT64_MAX) return;
    int64_t weights[max_unknowns];
    for (size_t i = 0; i != width_; ++i) weights[i] = a[i] * scale_a + b[i] * scale_b;
    add(weights, range);
  }
  [[nodiscard]] constexpr linear_system rows_without(size_t column) const {
    linear_system out(width_);
    for (size_t row = 0; row != size(); ++row)
      if (weight({row, column}) == 0) out.copy_row(*this, row);
    return out;
  }

  // The smallest weight in any row that is an equality.
  [[nodiscard]] constexpr place simplest_equality() const {
    place best{size(), 0};
    for (size_t row = 0; row != size(); ++row) {
      if (ranges_[row].low != ranges_[row].high) continue;
      for (size_t column = 0; column != width_; ++column) {
        const uint64_t size_here = magnitude(weight({row, column}));
        if (size_here != 0 && (best.row == size() || size_here < magnitude(weight(best)))) best = {row, column};
      }
    }
    return best;
  }
  [[nodiscard]] constexpr linear_system solved_for(place pivot) const {
    linear_system out = rows_without(pivot.column);
    for (size_t row = 0; row != size(); ++row)
      if (row != pivot.row && weight({row, pivot.column}) != 0) out.add_cancelling(*this, row, pivot.row, pivot.column);
    return out;
  }
  // A step of Euclid's algorithm on the pivot's row, as a change of unknowns that maps integers onto integers.
  [[nodiscard]] constexpr linear_system reduced_by(place pivot) const {
    linear_system out(width_);
    int64_t weights[max_unknowns];
    for (size_t row = 0; row != size(); ++row) {
      for (size_t column = 0; column != width_; ++column) {
        const int64_t times = column == pivot.column ? 0 : weight({pivot.row, column}) / weight(pivot);
        weights[column] = weight({row, column}) - times * weight({row, pivot.column});
      }
      out.add(weights, ranges_[row]);
    }
    return out;
  }

  // No pairs and no exactness for an unknown that no row has.
  [[nodiscard]] constexpr elimination elimination_of(size_t column) const {
    size_t bounds[2] = {0, 0};  // from below, from above
    bool has_only_units[2] = {true, true};
    for (size_t row = 0; row != size(); ++row) {
      const int64_t here = weight({row, column});
      if (here == 0) continue;
      const bool has_bound[2] = {ranges_[row].low != INT64_MIN, ranges_[row].high != INT64_MAX};
      for (size_t side = 0; side != 2; ++side) {
        if (!has_bound[here > 0 ? side : 1 - side]) continue;
        ++bounds[side];
        if (magnitude(here) != 1) has_only_units[side] = false;
      }
    }
    if (bounds[0] + bounds[1] == 0) return {column, SIZE_MAX, false};
    return {column, bounds[0] * bounds[1], has_only_units[0] || has_only_units[1]};
  }
  [[nodiscard]] constexpr elimination best_elimination() const {
    elimination best = elimination_of(0);
    for (size_t column = 1; column != width_ && best.pairs != 0; ++column) {
      const elimination next = elimination_of(column);
      const bool is_better = next.is_exact == best.is_exact ? next.pairs < best.pairs : next.is_exact;
      if (is_better) best = next;
    }
    return best;
  }
  // Fourier and Motzkin's step.
  [[nodiscard]] constexpr linear_system without_unknown(size_t column) const {
    linear_system out = rows_without(column);
    for (size_t first = 0; first != size(); ++first) {
      if (weight({first, column}) == 0) continue;
      for (size_t second = 0; second != first; ++second)
        if (weight({second, column}) != 0) out.add_cancelling(*this, first, second, column);
    }
    return out;
  }

  [[nodiscard]] constexpr size_t narrowest_row() const {
    size_t best = 0;
    for (size_t row = 1; row != size(); ++row)
      if (width_of_range(row) < width_of_range(best)) best = row;
    return best;
  }
  // Such a row is mostly a remainder.
  [[nodiscard]] constexpr bool refutes_each_value(size_t row, step_budget& steps) const {
    if (width_of_range(row) >= max_values_to_try) return false;
    linear_system fixed = *this;
    for (int64_t value = ranges_[row].low; value <= ranges_[row].high; ++value) {
      fixed.ranges_[row] = {value, value};
      if (!fixed.has_no_solution(steps)) return false;
    }
    return true;
  }

  size_t width_;
  buffer<int64_t, 128> weights_;
  buffer<interval, 16> ranges_;
  bool is_refuted_ = false;
};

}  // namespace opsig::detail::reasoning
