// The results of ops that make a tensor from attributes or a few numbers.
#pragma once

#include <opsig/dialects/onnx/rules/real_sizes.hpp>

namespace opsig::onnx::detail {

constexpr int64_t sign_extended(std::uint64_t bits, size_t bytes) {
  const size_t unused = 64 - 8 * bytes;
  return static_cast<int64_t>(bits << unused) >> unused;
}

// Infinities and NaNs have every bit of the exponent set.
constexpr bool is_finite_f32(std::uint64_t bits) { return (bits >> 23 & 0xff) != 0xff; }

// An element of a tensor attribute: from its type if that carries them, and otherwise from its bytes.
constexpr dim stored_cell(const tensor& value, size_t i) {
  if (value.type.has_values()) return cell_at(value.type, i);
  const dtype element = value.type.element();
  const size_t width = element == boolean ? 1 : static_cast<size_t>(element.bits()) / 8;
  if (width == 0 || width > 8 || value.type.element_count() * width != value.data.size()) return {};
  std::uint64_t bits = 0;
  for (size_t byte = 0; byte < width; ++byte)
    bits |= std::uint64_t{static_cast<unsigned char>(value.data[i * width + byte])} << 8 * byte;
  if (element == boolean) return bits != 0;
  if (element.category() == dtype_class::unsigned_int) return bits;
  if (element.is_integer() || element == f64) return sign_extended(bits, width);
  if (element != f32 || !is_finite_f32(bits)) return {};
  return std::bit_cast<int64_t>(static_cast<double>(std::bit_cast<float>(static_cast<std::uint32_t>(bits))));
}

constexpr void set_constant(rule_context& c, attr_view value) {
  if (value.kind() == attr_kind::tensor) {
    const auto constant = value.as<tensor>();
    c.set_result(0, constant.type);
    if (!constant.type.has_values()) set_cells(c, 0, [&](size_t i) { return stored_cell(constant, i); });
    return;
  }
  c.set_shape(0, shape::filled(is_list(value.kind()) ? 1 : 0, value.size()));
}

constexpr void set_f32_constant(rule_context& c, attr_view value) {
  c.set_element(0, f32);
  set_cells(c, 0, [&](size_t i) {
    const double number = is_list(value.kind()) ? value.as<float_list>()[i] : value.as<double>();
    return is_moderate(std::bit_cast<int64_t>(number)) ? float_cell(number, f32) : dim();
  });
}

constexpr void infer_constant(rule_context& c) {
  attr_view value;
  attr_kind kind{};
  size_t count = 0;
  for (const auto field : c.op().attrs()) {
    if (!c.attr(field.name())) continue;
    value = c.attr(field.name());
    kind = field.kind();
    ++count;
  }
  if (count != 1) return c.fail("exactly one attribute must give the value, but ", count, " do");
  set_constant(c, value);
  if (kind == attr_kind::string || kind == attr_kind::strings) c.set_element(0, string);
  if (kind == attr_kind::floating || kind == attr_kind::floats) set_f32_constant(c, value);
  if (kind != attr_kind::integer && kind != attr_kind::integers) return;
  c.set_element(0, i64);
  set_cells(c, 0, [&](size_t i) { return is_list(kind) ? value.as<int_list>()[i] : value.as<int64_t>(); });
}

constexpr void infer_constant_of_shape(rule_context& c) {
  const attr_view stated = c.attr("value");
  const auto value = stated.as<tensor>();
  require_single(c, value.type, "value");
  c.set_element(0, stated ? value.type.element() : f32);
  const list_argument dims = list_of(c.input(0));
  if (!dims.is_sized() || !c.ok()) return;
  c.set_shape(0, dims.items);
  const dim cell = stated ? stored_cell(value, 0) : dim(0);
  set_cells(c, 0, [&](size_t /*index*/) { return cell; });
}

constexpr void infer_eye_like(rule_context& c) { c.set_element(0, c.attr("dtype").value_or(c.input(0).element())); }

// Runtimes subtract in the operands' precision or in double, so the count is known where both agree.
constexpr dim float_range_length(const dim& start, const dim& limit, const dim& delta, const dtype& element) {
  if (!is_moderate(start) || !is_moderate(limit) || !is_moderate(delta)) return {};
  const double distance = real_of(limit) - real_of(start);
  const dim narrow = float_cell(distance, element == f64 ? f64 : f32);
  const dim count = (max)(rounded_up(distance / real_of(delta)), 0);
  return narrow.is_constant() && (max)(rounded_up(real_of(narrow) / real_of(delta)), 0) == count ? count : dim();
}

constexpr dim real_range_length(rule_context& c, const dim& start, const dim& limit, const dim& delta) {
  const dtype element = c.result(0).element();
  const real_size distance = held_in(sum_of(real_size_of(c, limit), negated(real_size_of(c, start))), element);
  const real_size steps = held_in(quotient_of(c, distance, real_size_of(c, delta)), element);
  return assumes_limits(c, steps) ? (max)(ceiling_of(steps).top, 0) : dim();
}

constexpr void infer_range(rule_context& c) {
  for (size_t i = 0; i < 3; ++i) require_single(c, c.input(i), c.op().inputs()[i].name());
  const dtype element = c.result(0).element();
  const dim start = cell_at(c.input(0), 0);
  const dim limit = cell_at(c.input(1), 0);
  const dim delta = cell_at(c.input(2), 0);
  if (delta == 0 || (element.is_float() && delta == INT64_MIN)) return c.fail("delta must not be 0");
  if (element.is_float() && (is_formula(start) || is_formula(limit)))
    return c.set_shape(0, {real_range_length(c, start, limit, delta)});
  if (element.is_float()) return c.set_shape(0, {float_range_length(start, limit, delta, element)});
  const dim count = (max)(ceil_div(limit - start, delta), 0);
  c.set_shape(0, {count.is_valid() ? count : dim()});
  set_cells(c, 0, [&](size_t i) { return start + delta * i; });
}

constexpr void infer_one_hot(rule_context& c) {
  require_single(c, c.input(1), "depth");
  const dim depth = integer_scalar_of(c.input(1));
  c.require(depth, relation::greater_equal, 0, "depth");
  if (!c.input(0).has_rank()) return;
  shape dims = c.input(0).shape();
  dims.insert(c.axis(int_attr(c, "axis"), dims.size() + 1), depth);
  c.set_shape(0, dims);
}

}  // namespace opsig::onnx::detail
