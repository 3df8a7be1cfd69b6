// Sizes on their way through floats, as in int(ceil(H / 32.0)). They are followed only under facts, and only as far as
// rounding cannot change the integer that comes out.
#pragma once

#include <opsig/dialects/onnx/rules/cells.hpp>

namespace opsig::onnx::detail {

// A float that is `top / bottom`, or was rounded from that too little to reach or pass an integer.
struct real_size {
  dim top{};
  dim bottom = 1;         // above 0, and a power of two unless it was rounded
  int64_t roundings = 0;  // each at most doubles what the limits must allow for
  shape limits{};         // all that holds only while none of these is negative

  [[nodiscard]] constexpr bool is_known() const { return top.is_known() && bottom.is_known(); }
  [[nodiscard]] constexpr bool is_exact() const { return is_known() && roundings == 0; }
  [[nodiscard]] constexpr bool is_integer() const { return is_exact() && bottom == 1; }
};

inline constexpr int64_t max_real_bottom = 1024;

// Whether the result is worth formulas, as a list of sizes or of pads is.
constexpr bool follows_sizes(const rule_context& c) {
  return c.has_facts() && c.result(0).element_count().value_or(INT64_MAX) <= 16;
}
constexpr bool holds_sizes(const dtype& element) { return element == f32 || element == f64; }
constexpr bool is_formula(const dim& cell) { return opsig::detail::is_formula(cell.value_or(0)); }

// Of a formula, or of a number with few digits.
constexpr real_size real_size_of(rule_context& c, const dim& cell) {
  if (is_formula(cell) && c.has_facts()) {
    const shape parts = opsig::detail::rule_access::state(c).known()->formula(static_cast<uint32_t>(cell.value()));
    return {c.simplify(parts[0]), c.simplify(parts[1]), parts[2].value_or(0), parts.slice(3)};
  }
  for (int64_t bottom = 1; is_moderate(cell) && bottom <= max_real_bottom; bottom *= 2) {
    const double top = real_of(cell) * static_cast<double>(bottom);
    if (top < -0x1p24 || top > 0x1p24) break;
    if (rounded_down(top) == rounded_up(top)) return {rounded_down(top), bottom};
  }
  return {};
}

// A limit is not worth assuming if it leaves some symbol no room for an everyday size.
constexpr bool is_generous(const dim& limit) {
  constexpr int64_t everyday_size = 65'536;
  bool has_room = limit.value_or(0) >= 0;
  opsig::detail::each_symbol(limit, [&](const dim& large) {
    const auto value_of = [&](const dim& symbol) { return dim(symbol == large ? everyday_size : 1); };
    has_room = has_room && opsig::detail::substitute(limit, value_of).value_or(-1) >= 0;
  });
  return has_room && limit.is_known();
}

constexpr void add_limit(real_size& number, const dim& limit) {
  constexpr size_t max_limits = 16;
  if (surely(limit, relation::greater_equal, 0)) return;
  for (const dim& earlier : number.limits)
    if (surely(earlier, relation::less_equal, limit)) return;
  if (number.limits.size() == max_limits || !is_generous(limit)) number.top = dim();
  number.limits.push_back(limit);
}
constexpr real_size with_limits_of(real_size number, const real_size& other) {
  for (const dim& limit : other.limits) add_limit(number, limit);
  return number;
}

// An f32 has 24 digits. A size is taken to fit the 53 of an f64, as it is taken to fit an i64.
constexpr real_size held_in(real_size number, const dtype& element) {
  constexpr int64_t max_roundings = 3;
  if (!number.is_known() || !holds_sizes(element) || number.roundings > max_roundings) return {};
  if (element == f64) return is_generous((int64_t{1} << 40) - number.top) ? number : real_size();
  const int64_t most = int64_t{1} << (24 - number.roundings);
  add_limit(number, most - number.top);
  add_limit(number, most + number.top);
  return number;
}

constexpr dim cell_of(rule_context& c, const real_size& computed, const dtype& element) {
  const real_size number = held_in(computed, element);
  if (!number.is_known() || !c.has_facts()) return {};
  shape parts{number.top, number.bottom, number.roundings};
  parts.append(number.limits);
  return opsig::detail::bits_of_formula(opsig::detail::rule_access::state(c).known()->add_formula(parts));
}

// The limits become requirements only here, where a float decides an integer. False if one cannot hold.
constexpr bool assumes_limits(rule_context& c, const real_size& number) {
  if (!number.is_known()) return false;
  for (const dim& limit : number.limits)
    if (!assumes(c, limit, relation::greater_equal, 0)) return false;
  return true;
}

// `top / bottom` as one operation on exact floats gives it.
constexpr real_size ratio(const dim& top, const dim& bottom) {
  if (!top.is_known() || !bottom.is_known()) return {};
  if (top / bottom * bottom == top) return {top / bottom};
  const int64_t number = bottom.value_or(0);
  const bool is_exact = number > 0 && number <= max_real_bottom && (number & (number - 1)) == 0;
  return {top, bottom, is_exact ? 0 : 1};
}

// `combine` takes two exact numbers as multiples of the same fraction.
template <class Combine>
constexpr real_size over_one_bottom(const real_size& a, const real_size& b, Combine combine) {
  if (!a.is_exact() || !b.is_exact()) return {};
  const dim bottom = (max)(a.bottom, b.bottom);
  const dim top = combine(a.top * (bottom / a.bottom), b.top * (bottom / b.bottom));
  return with_limits_of(with_limits_of(ratio(top, bottom), a), b);
}

constexpr real_size negated(real_size number) {
  number.top = -number.top;
  return number;
}
constexpr real_size sum_of(const real_size& a, const real_size& b) {
  if (a.roundings != 0 && b.is_integer())
    return with_limits_of({a.top + b.top * a.bottom, a.bottom, a.roundings + 1, a.limits}, b);
  if (b.roundings != 0 && a.is_integer()) return sum_of(b, a);
  return over_one_bottom(a, b, [](const dim& x, const dim& y) { return x + y; });
}
constexpr real_size product_of(const real_size& a, const real_size& b) {
  if (!a.is_exact() || !b.is_exact()) return {};
  return with_limits_of(with_limits_of(ratio(a.top * b.top, a.bottom * b.bottom), a), b);
}
constexpr real_size quotient_of(const rule_context& c, const real_size& a, const real_size& b) {
  if (!a.is_exact() || !b.is_exact()) return {};
  if (surely(c, b.top, relation::less, 0)) return quotient_of(c, negated(a), negated(b));
  if (!surely(c, b.top, relation::greater, 0)) return {};
  return with_limits_of(with_limits_of(ratio(a.top * b.bottom, a.bottom * b.top), a), b);
}
constexpr real_size floor_of(const real_size& number) { return {number.top / number.bottom, 1, 0, number.limits}; }
constexpr real_size ceiling_of(const real_size& number) {
  return {ceil_div(number.top, number.bottom), 1, 0, number.limits};
}

}  // namespace opsig::onnx::detail
