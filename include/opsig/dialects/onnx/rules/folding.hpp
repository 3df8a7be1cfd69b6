// Element-wise arithmetic on known elements, which is how a model computes a shape.
#pragma once

#include <opsig/dialects/onnx/rules/real_sizes.hpp>

namespace opsig::onnx::detail {

enum class operation : std::uint8_t { add, subtract, multiply, divide, modulo, minimum, maximum, both, either, differ };
enum class unary_operation : std::uint8_t {
  negate,
  magnitude,
  sign,
  rectify,
  round_down,
  round_up,
  root,
  invert,
  reciprocal,
  round
};

// ONNX divides integers toward zero, where `dim` rounds down.
constexpr dim divide_toward_zero(const rule_context& c, const dim& a, const dim& b) {
  if (!surely(c, b, relation::greater_equal, 0))
    return surely(c, b, relation::less, 0) ? -divide_toward_zero(c, a, -b) : dim();
  if (c.has_facts() && (surely(c, a, relation::greater_equal, 0) || a % b == 0)) return a / b;
  return (max)(a, 0) / b - (max)(-a, 0) / b;
}

constexpr dim fold_integers(const rule_context& c, operation op, const dim& a, const dim& b) {
  switch (op) {
    case operation::add:
      return a + b;
    case operation::subtract:
      return a - b;
    case operation::multiply:
      return a * b;
    case operation::divide:
      return divide_toward_zero(c, a, b);
    case operation::modulo:
      return flag(c, "fmod") ? a - b * divide_toward_zero(c, a, b) : a % b;
    case operation::minimum:
      return (min)(a, b);
    case operation::maximum:
      return (max)(a, b);
    case operation::both:
      return a * b;
    case operation::either:
      return a == 1 || b == 1 ? dim(1) : (max)(a, b);
    case operation::differ:
      break;
  }
  return (a + b) % 2;
}

constexpr dim fold_floats(operation op, const dim& left, const dim& right, const dtype& element) {
  if (!is_moderate(left) || !is_moderate(right)) return {};
  const double a = real_of(left);
  const double b = real_of(right);
  switch (op) {
    case operation::add:
      return float_cell(a + b, element);
    case operation::subtract:
      return float_cell(a - b, element);
    case operation::multiply:
      return float_cell(a * b, element);
    case operation::divide:
      return b == 0 ? dim() : float_cell(a / b, element);
    case operation::minimum:
      return a < b ? left : right;
    case operation::maximum:
      return a < b ? right : left;
    default:
      return {};
  }
}

constexpr real_size fold_real_sizes(const rule_context& c, operation op, const real_size& a, const real_size& b) {
  switch (op) {
    case operation::add:
      return sum_of(a, b);
    case operation::subtract:
      return sum_of(a, negated(b));
    case operation::multiply:
      return product_of(a, b);
    case operation::divide:
      return quotient_of(c, a, b);
    default:
      return over_one_bottom(a, b, [&](const dim& x, const dim& y) { return fold_integers(c, op, x, y); });
  }
}

constexpr dim fold_cells(rule_context& c, operation op, const dim& a, const dim& b, const dtype& element) {
  if (!element.is_float()) return integer_cell(c, fold_integers(c, op, a, b), element);
  if (!is_formula(a) && !is_formula(b)) return fold_floats(op, a, b, element);
  if (!follows_sizes(c)) return {};
  return cell_of(c, fold_real_sizes(c, op, real_size_of(c, a), real_size_of(c, b)), element);
}

OPSIG_DETAIL_NOINLINE constexpr void fold_operands(rule_context& c, operation op) {
  const type& result = c.result(0);
  set_cells(c, 0, [&](size_t index) {
    dim total = repeated_cell(c.input(0), result, index);
    for (size_t i = 1; i < c.inputs().size() && total.is_known(); ++i)
      total = fold_cells(c, op, total, repeated_cell(c.input(i), result, index), result.element());
    return total;
  });
}

template <operation Op>
constexpr void fold(rule_context& c) {
  if (c.input(0).has_values()) fold_operands(c, Op);
}

// Only of a perfect square, as when a model turns a sequence of patches back into a grid.
constexpr dim square_root(double number) {
  const int64_t square = rounded_down(number).value_or(-1);
  int64_t root = 0;
  for (int64_t bit = int64_t{1} << 25; bit != 0; bit /= 2)
    if ((root + bit) * (root + bit) <= square) root += bit;
  return static_cast<double>(root * root) == number ? dim(root) : dim();
}

constexpr dim rounded_to_even(double number) {
  const dim below = rounded_down(number);
  if (!below.is_constant()) return {};
  const double fraction = number - static_cast<double>(below.value());
  if (fraction == 0.5) return below + below % 2;
  return fraction < 0.5 ? below : below + 1;
}

// -1, 0 or 1 as `a` is below, at or above `b`.
constexpr int order_of(double a, double b) {
  if (a < b) return -1;
  return a > b ? 1 : 0;
}

constexpr dim fold_float(unary_operation op, const dim& cell, const dtype& element) {
  if (!is_moderate(cell)) return {};
  const double number = real_of(cell);
  const auto as_cell = [&](const dim& result) {
    return result.is_constant() ? float_cell(static_cast<double>(result.value()), element) : dim();
  };
  switch (op) {
    case unary_operation::negate:
      return cell.value() ^ INT64_MIN;
    case unary_operation::magnitude:
      return cell.value() & INT64_MAX;
    case unary_operation::sign:
      return as_cell(order_of(number, 0));
    case unary_operation::rectify:
      return number < 0 ? dim(0) : cell;
    case unary_operation::round_down:
      return as_cell(rounded_down(number));
    case unary_operation::round_up:
      return as_cell(rounded_up(number));
    case unary_operation::reciprocal:
      return number == 0 ? dim() : float_cell(1 / number, element);
    case unary_operation::round:
      return as_cell(rounded_to_even(number));
    default:
      return as_cell(square_root(number));
  }
}

constexpr real_size fold_real_size(const rule_context& c, unary_operation op, const real_size& number) {
  switch (op) {
    case unary_operation::negate:
      return negated(number);
    case unary_operation::magnitude:
      return fold_real_sizes(c, operation::maximum, number, negated(number));
    case unary_operation::rectify:
      return fold_real_sizes(c, operation::maximum, number, {0});
    case unary_operation::round_down:
      return floor_of(number);
    case unary_operation::round_up:
      return ceiling_of(number);
    case unary_operation::round:
      return number.is_integer() ? number : real_size();
    default:
      return {};
  }
}

constexpr dim fold_integer(unary_operation op, const dim& number) {
  switch (op) {
    case unary_operation::negate:
      return -number;
    case unary_operation::magnitude:
      return (max)(number, -number);
    case unary_operation::sign:
      return (min)((max)(number, -1), 1);
    case unary_operation::rectify:
      return (max)(number, 0);
    case unary_operation::invert:
      return 1 - number;
    default:
      return {};
  }
}

OPSIG_DETAIL_NOINLINE constexpr void fold_each(rule_context& c, unary_operation op) {
  const type& source = c.input(0);
  const dtype element = source.element();
  set_cells(c, 0, [&](size_t i) {
    const dim cell = cell_at(source, i);
    if (!element.is_float()) return integer_cell(c, fold_integer(op, cell), element);
    if (!is_formula(cell) || !follows_sizes(c)) return fold_float(op, cell, element);
    return cell_of(c, fold_real_size(c, op, real_size_of(c, cell)), element);
  });
}

template <unary_operation Op>
constexpr void fold_unary(rule_context& c) {
  if (c.input(0).has_values()) fold_each(c, Op);
}

template <unary_operation Op>
constexpr void fold_unary_under_facts(rule_context& c) {
  if (c.has_facts()) fold_unary<Op>(c);
}

// Only where every way to compute it gives the same: a small whole power that is exact, or the root of a square.
constexpr dim power_of(rule_context& c, const dim& base, const real_size& exponent, const dtype& element) {
  constexpr int64_t max_exponent = 24;
  const bool is_root = exponent.top == 1 && exponent.bottom == 2;
  if (is_root && element.is_float()) return fold_float(unary_operation::root, base, element);
  const int64_t times = exponent.is_integer() && exponent.limits.size() == 0 ? exponent.top.value_or(-1) : -1;
  if (times < 0 || times > max_exponent) return {};
  const real_size factor = element.is_float() ? real_size_of(c, base) : real_size{base};
  real_size power{1};
  for (int64_t i = 0; i < times; ++i) power = product_of(power, factor);
  if (!held_in(power, element.is_float() ? element : f64).is_exact()) return {};
  if (!element.is_float()) return integer_cell(c, power.top, element);
  if (is_formula(base)) return cell_of(c, power, element);
  return float_cell(static_cast<double>(power.top.value()) / static_cast<double>(power.bottom.value()), element);
}

constexpr void fold_power(rule_context& c) {
  const type& base = c.input(0);
  const type& exponent = c.input(1);
  if (!base.has_values() || !exponent.has_values() || !follows_sizes(c)) return;
  set_cells(c, 0, [&](size_t i) {
    const dim times = repeated_cell(exponent, c.result(0), i);
    return power_of(c, repeated_cell(base, c.result(0), i),
                    exponent.element().is_float() ? real_size_of(c, times) : real_size{times}, base.element());
  });
}

constexpr dim compare_cells(const dim& a, relation how, const dim& b, const dtype& element) {
  if (element.is_float()) {
    if (!is_moderate(a) || !is_moderate(b)) return {};
    return surely(order_of(real_of(a), real_of(b)), how, 0);
  }
  const truth verdict = compare(a, how, b);
  return verdict == truth::maybe ? dim() : dim(verdict == truth::yes);
}

// The same, but with what the facts say, and with a formula for what they leave open.
constexpr dim compare_sizes(rule_context& c, const dim& a, relation how, const dim& b, const dtype& element) {
  if (!element.is_float()) return indicator(c, a, how, b);
  if (!is_formula(a) && !is_formula(b)) return compare_cells(a, how, b, element);
  const real_size gap = sum_of(real_size_of(c, a), negated(real_size_of(c, b)));
  return assumes_limits(c, held_in(gap, element)) ? indicator(c, gap.top, how, 0) : dim();
}

constexpr void compare_operands(rule_context& c, relation how) {
  const type& a = c.input(0);
  const type& b = c.input(1);
  if (!a.has_values() || !b.has_values()) return;
  set_cells(c, 0, [&](size_t i) {
    const dim left = repeated_cell(a, c.result(0), i);
    const dim right = repeated_cell(b, c.result(0), i);
    if (follows_sizes(c)) return compare_sizes(c, left, how, right, a.element());
    return compare_cells(left, how, right, a.element());
  });
}

template <relation How>
constexpr void fold_comparison(rule_context& c) {
  compare_operands(c, How);
}

constexpr void fold_where(rule_context& c) {
  if (!c.input(1).has_values() && !c.input(2).has_values()) return;
  set_cells(c, 0, [&](size_t i) {
    const dim condition = repeated_cell(c.input(0), c.result(0), i);
    const dim chosen = repeated_cell(c.input(1), c.result(0), i);
    const dim other = repeated_cell(c.input(2), c.result(0), i);
    const bool has_formula = !c.result(0).element().is_float() && follows_sizes(c);
    return selected(c, has_formula || condition.is_constant() ? condition : dim(), chosen, other);
  });
}

// For a cell that depends on symbols.
constexpr dim convert_size(rule_context& c, const dim& cell, const dtype& from, const dtype& to) {
  if (to == boolean) return compare_sizes(c, cell, relation::not_equal, 0, from);
  if (!from.is_float()) return to.is_float() ? cell_of(c, {cell}, to) : integer_cell(c, cell, to);
  real_size number = real_size_of(c, cell);
  if (!to.is_float())
    return assumes_limits(c, number) ? integer_cell(c, divide_toward_zero(c, number.top, number.bottom), to) : dim();
  if (to == f32 && number.roundings != 0) ++number.roundings;
  return cell_of(c, number, to);
}

constexpr dim convert_cell(rule_context& c, const dim& cell, const dtype& from, const dtype& to) {
  if (from == to) return cell;
  const bool has_symbols = from.is_float() ? is_formula(cell) : !cell.is_constant();
  if (has_symbols && follows_sizes(c)) return convert_size(c, cell, from, to);
  if (to == boolean) return compare_cells(cell, relation::not_equal, 0, from);
  if (!to.is_float()) return integer_cell(c, from.is_float() ? truncated(cell) : cell, to);
  if (from.is_float()) return is_moderate(cell) ? float_cell(real_of(cell), to) : dim();
  // A larger integer would be rounded twice on its way through a double.
  const bool exact = cell.is_constant() && cell.value() > -(int64_t{1} << 53) && cell.value() < int64_t{1} << 53;
  return exact ? float_cell(static_cast<double>(cell.value()), to) : dim();
}

constexpr void fold_cast(rule_context& c) {
  const type& source = c.input(0);
  if (!source.has_values()) return;
  set_cells(c, 0,
            [&](size_t i) { return convert_cell(c, cell_at(source, i), source.element(), c.result(0).element()); });
}

}  // namespace opsig::onnx::detail
