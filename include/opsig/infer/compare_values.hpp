// The parts of conditions that are about strings, floats, element types and properties.
#pragma once

#include <opsig/infer/bound_values.hpp>
#include <opsig/type/attribute_conversion.hpp>

namespace opsig::detail {

constexpr bool is_nan(double value) { return (bits_of(value) & ~sign_bit) > infinity_bits; }

// A verdict in the form of a relation between dims.
constexpr assumption relation_of(truth verdict) {
  if (verdict == truth::maybe) return {{}, relation::not_equal, 0};
  return {verdict == truth::yes ? 1 : 0, relation::not_equal, 0};
}

constexpr relation mirrored(relation how) {
  switch (how) {
    case relation::less:
      return relation::greater;
    case relation::less_equal:
      return relation::greater_equal;
    case relation::greater:
      return relation::less;
    case relation::greater_equal:
      return relation::less_equal;
    default:
      return how;
  }
}

constexpr bool floats_hold(double a, relation how, double b) {
  if (is_nan(a) || is_nan(b)) return how == relation::not_equal;
  if (a == b) return holds(0, how, 0);
  return a < b ? holds(0, how, 1) : holds(1, how, 0);
}

// The relation between integers that holds where `integer how bound` does.
constexpr assumption relation_to_float(const dim& integer, relation how, double bound) {
  constexpr double past_every_integer = 0x1p63;
  if (is_nan(bound) || bound >= past_every_integer || bound < -past_every_integer)
    return relation_of(truth_of(floats_hold(0, how, bound)));
  const auto truncated = static_cast<int64_t>(bound);
  if (static_cast<double>(truncated) == bound) return {integer, how, truncated};
  if (how == relation::equal || how == relation::not_equal) return relation_of(truth_of(how == relation::not_equal));
  const int64_t below = bound < 0 ? truncated - 1 : truncated;
  const bool wants_less = how == relation::less || how == relation::less_equal;
  return {integer, wants_less ? relation::less_equal : relation::greater, below};
}

// The value of a literal, an attribute or an element variable; unset if the call does not say.
constexpr attribute value_of_operand(const call_state& s, node side) {
  if (side.op() == code::string_literal) return side.text();
  if (side.op() == code::float_literal) return side.floating();
  if (side.op() == code::value_attr) return converted(s.attr(side.index()), kind_of_attr(s.attrs[side.index()]));
  const dtype element = evaluate_element(s, side);
  if (!element) return {};
  return element;
}

// Two strings, floats or element types.
constexpr truth compare_values(const attribute& a, relation how, const attribute& b) {
  if (!a || !b) return truth::maybe;
  if (a.kind() == attr_kind::floating) return truth_of(floats_hold(a.as<double>(), how, b.as<double>()));
  return truth_of((a == b) == (how == relation::equal));
}

// Whether a list of strings or element types has an item.
constexpr truth list_has(attr_view items, const attribute& wanted) {
  if (!items || !wanted) return truth::maybe;
  for (size_t i = 0; i != items.size(); ++i)
    if (wanted == nested_item(items, i)) return truth::yes;
  return truth::no;
}

// Whether every operand of an input has a property. One that is left out has them all.
constexpr truth input_has(const call_state& s, size_t input, std::string_view property) {
  truth all = truth::yes;
  for (size_t at = s.input_starts[input]; at != s.input_starts[input + 1]; ++at) {
    if (s.args.inputs[at].is_none()) continue;
    const truth answer = s.args.context.has_property(at, property);
    if (answer == truth::no) return answer;
    if (answer == truth::maybe) all = answer;
  }
  return all;
}

constexpr dim number_of(truth verdict) { return relation_of(verdict).left; }

// bits(T) and block(T).
constexpr dim size_of_element(const call_state& s, node use) {
  const dtype element = element_of_variable(s, use.index());
  if (element.bits() == 0 && (use.op() == code::bits_of_var || !element.is_builtin())) return {};
  return use.op() == code::bits_of_var ? element.bits() : element.block();
}

// The bits that `value` and `mask` share. A run of ones from bit `low` to below bit `high` is a difference of
// remainders.
constexpr dim shared_bits(const dim& value, const dim& mask) {
  if (!value.is_valid() || !mask.is_valid()) return value + mask;
  if (value.is_constant() && mask.is_constant()) return value.value() & mask.value();
  if (value.is_constant()) return shared_bits(mask, value);
  constexpr int64_t largest_mask = (int64_t{1} << 62) - 1;
  if (mask.value_or(-1) < 0 || mask.value() > largest_mask) return {};
  dim shared = 0;
  for (int64_t left = mask.value(); left != 0;) {
    const int64_t low = left & -left;
    const int64_t carried = left + low;
    const int64_t high = carried & -carried;
    shared += value % high - value % low;
    left = carried - high;
  }
  return shared;
}

}  // namespace opsig::detail
