// The known elements of small tensors as "cells": an integer is its dim, and a float is its bits. So the rules that
// only move elements need not care which they have. A cell that is not known is the unknown dim.
#pragma once

#include <bit>
#include <opsig/dialects/onnx/rules/conditions.hpp>

namespace opsig::onnx::detail {

constexpr dim cell_at(const type& tensor, size_t i) {
  if (!tensor.element().is_float()) return tensor.value(i);
  return i < tensor.value_count() ? dim(std::bit_cast<int64_t>(tensor.float_value(i))) : dim();
}

constexpr double real_of(const dim& cell) { return std::bit_cast<double>(cell.value()); }

// Zero, or between about 1e-100 and 1e100. Arithmetic on two such never overflows, which a constant expression forbids.
constexpr bool is_moderate(const dim& cell) {
  const int64_t magnitude = cell.value_or(INT64_MAX) & INT64_MAX;
  return magnitude == 0 || ((magnitude >> 52) > 1023 - 332 && (magnitude >> 52) < 1023 + 332);
}

// A float without its fraction, if that fits.
constexpr dim truncated(const dim& cell) {
  if (!is_moderate(cell) || real_of(cell) <= -0x1p63 || real_of(cell) >= 0x1p63) return {};
  return static_cast<int64_t>(real_of(cell));
}
constexpr dim rounded_down(double number) {
  const dim integer = truncated(std::bit_cast<int64_t>(number));
  return integer.is_constant() && static_cast<double>(integer.value()) > number ? integer - 1 : integer;
}
constexpr dim rounded_up(double number) { return -rounded_down(-number); }

// The element of a tensor that has just one, as an integer even if it is a float.
constexpr dim integer_scalar_of(const type& operand) {
  return operand.element().is_float() && operand.value_count() == 1 ? truncated(cell_at(operand, 0))
                                                                    : scalar_of(operand);
}

// A finite number as a float type holds it. Types under 32 bits keep only the small integers that need no rounding.
constexpr dim float_cell(double number, const dtype& element) {
  if (element == f64) return std::bit_cast<int64_t>(number);
  if (number < -3e38 || number > 3e38) return {};
  if (element == f32) return std::bit_cast<int64_t>(static_cast<double>(static_cast<float>(number)));
  const bool exact = element.bits() == 16 && number >= -256 && number <= 256 && static_cast<int>(number) == number;
  return exact ? dim(std::bit_cast<int64_t>(number)) : dim();
}

// An integer as a type holds it; unknown where it could wrap around. A symbol is assumed to fit in an i32.
constexpr dim integer_cell(rule_context& c, const dim& number, const dtype& element) {
  if (element == i64 || element == boolean || !number.is_known()) return number;
  if (!element.is_integer()) return {};
  const bool is_signed = element.category() == dtype_class::signed_int;
  const int64_t most = element == u64 ? INT64_MAX : (int64_t{1} << (element.bits() - (is_signed ? 1 : 0))) - 1;
  const int64_t least = is_signed ? -most - 1 : 0;
  const truth below = element == u64 ? truth::yes : c.decide(number, relation::less_equal, most);
  const truth above = c.decide(number, relation::greater_equal, least);
  if (below == truth::yes && above == truth::yes) return number;
  if (element != i32 || below == truth::no || above == truth::no || is_cautious(c)) return {};
  c.require(number, relation::less_equal, most, "an element");
  c.require(number, relation::greater_equal, least, "an element");
  return number;
}

// Without facts, floats are known all together or not at all.
constexpr void set_float_cells(rule_context& c, size_t position, const shape& cells) {
  constexpr int64_t unknown = opsig::detail::bits_of_formula(0);
  size_t known = 0;
  double reals[limits::values]{};
  for (size_t i = 0; i < cells.size(); ++i) {
    const int64_t bits = cells[i].value_or(unknown);
    reals[i] = real_of(bits);
    if (bits != unknown) ++known;
  }
  if (known == cells.size() || (known != 0 && c.has_facts()))
    c.set_result(position, c.result(position).with_float_values({reals, cells.size()}));
}

// Gives a result the elements `cell(0)`, `cell(1)`... if its shape is static and small enough to carry them.
template <class Cell>
constexpr void set_cells(rule_context& c, size_t position, Cell cell) {
  const type& result = c.result(position);
  const int64_t count = result.is_static() ? result.element_count().value_or(-1) : -1;
  if (!c.ok() || !result.is_valid() || count < 0 || count > int64_t{limits::values}) return;
  shape cells;
  for (size_t i = 0; i < static_cast<size_t>(count); ++i) cells.push_back(cell(i));
  if (!result.element().is_float()) return c.set_result(position, result.with_values(cells));
  set_float_cells(c, position, cells);
}

// For an op that keeps its first operand's elements in their order.
constexpr void keep_cells(rule_context& c) {
  const type& source = c.input(0);
  if (source.has_values()) set_cells(c, 0, [&](size_t i) { return cell_at(source, i); });
}

// These take static shapes that have a few elements, and at least one.
constexpr size_t extent(const type& tensor, size_t axis) { return static_cast<size_t>(tensor.dim(axis).value_or(1)); }
constexpr size_t stride(const type& tensor, size_t axis) {
  size_t product = 1;
  for (size_t inner = axis + 1; inner < tensor.rank(); ++inner) product *= extent(tensor, inner);
  return product;
}
constexpr size_t coordinate(const type& tensor, size_t index, size_t axis) {
  return index / stride(tensor, axis) % extent(tensor, axis);
}

// The element of `source` that broadcasting or tiling puts at `index` of `result`.
constexpr dim repeated_cell(const type& source, const type& result, size_t index) {
  if (source.value_count() == 0 || source.rank() > result.rank()) return {};
  size_t from = 0;
  for (size_t axis = 0, skipped = result.rank() - source.rank(); axis < source.rank(); ++axis)
    from = from * extent(source, axis) + coordinate(result, index, skipped + axis) % extent(source, axis);
  return cell_at(source, from);
}

// For a result of the first operand's rank, whose coordinate `at` on an axis is the operand's `origin(axis, at)`.
template <class Origin>
constexpr void select_cells(rule_context& c, size_t position, Origin origin) {
  const type& source = c.input(0);
  if (!source.has_values()) return;
  set_cells(c, position, [&](size_t index) {
    size_t from = 0;
    for (size_t axis = 0; axis < source.rank(); ++axis) {
      const dim at = origin(axis, coordinate(c.result(position), index, axis));
      if (!at.is_constant()) return dim();
      from = from * extent(source, axis) + static_cast<size_t>(at.value());
    }
    return cell_at(source, from);
  });
}

}  // namespace opsig::onnx::detail
