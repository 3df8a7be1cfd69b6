// Reading a call's arguments. Many moved from an attribute to an input between versions; one rule serves both.
#pragma once

#include <opsig/opsig.hpp>

namespace opsig::onnx::detail {

using namespace opsig::dsl;

using int_list = list<int64_t>;
using float_list = list<double>;
using string_list = list<std::string_view>;

// Each gives zero or empty where the attribute is unset, or this version of the op lacks it.
constexpr int64_t int_attr(const rule_context& c, std::string_view name) { return c.find_attr(name).as<int64_t>(); }
constexpr bool flag(const rule_context& c, std::string_view name) { return int_attr(c, name) != 0; }
constexpr int_list ints_attr(const rule_context& c, std::string_view name) { return c.find_attr(name).as<int_list>(); }
constexpr std::string_view string_attr(const rule_context& c, std::string_view name) {
  return c.find_attr(name).as<std::string_view>();
}

constexpr bool surely(const dim& left, relation how, const dim& right) {
  return compare(left, how, right) == truth::yes;
}

constexpr bool surely(const rule_context& c, const dim& left, relation how, const dim& right) {
  return c.decide(left, how, right) == truth::yes;
}

// The element of an integer tensor that has just one; unknown for any other.
constexpr dim scalar_of(const type& operand) { return operand.value_count() == 1 ? operand.value(0) : dim(); }

// For an operand that holds one number, whatever its rank. One that is left out passes.
constexpr void require_single(rule_context& c, const type& operand, std::string_view name) {
  if (compare(operand.element_count(), relation::equal, 1) == truth::no)
    c.fail(name, " must have one element, but it is ", operand);
}

// NumPy's broadcasting in one direction only.
constexpr void require_into(rule_context& c, const type& operand, const shape& target, std::string_view name) {
  if (operand.rank() > target.size()) return c.fail(name, " is ", operand, ", which does not broadcast into ", target);
  const size_t skipped = target.size() - operand.rank();
  for (size_t i = 0; i < operand.rank(); ++i)
    c.require(operand.dim(i), relation::broadcasts_into, target[skipped + i], name);
}

// A list of integers, some or all of which may be unknown.
struct list_argument {
  bool present = false;
  dim length = 0;
  shape items{};  // empty unless is_sized()

  [[nodiscard]] constexpr bool is_sized() const { return length == items.size(); }
  [[nodiscard]] constexpr bool is_static() const { return is_sized() && items.is_static(); }
};

constexpr list_argument list_of(const type& operand) {
  list_argument found;
  if (operand.is_none()) return found;
  found.present = true;
  found.length = operand.element_count();
  if (operand.has_values()) {
    found.items = operand.values();
  } else if (const int64_t length = found.length.value_or(-1); length >= 0 && length <= int64_t{limits::values}) {
    found.items = shape::filled(static_cast<size_t>(length));
  }
  return found;
}

// The attribute `name` if it is set, and otherwise the operand at `position`.
constexpr list_argument list_of(const rule_context& c, std::string_view name, size_t position) {
  const attr_view value = c.find_attr(name);
  if (!value) return list_of(c.inputs()[position]);
  list_argument found;
  found.present = true;
  found.length = value.size();
  for (const int64_t item : value.as<int_list>()) found.items.push_back(item);
  return found;
}

// Distinct axes of a tensor, in the order given. No rank is above 64, so a word holds the set.
class axis_list {
 public:
  // All of them.
  constexpr explicit axis_list(size_t rank) {
    for (size_t i = 0; i < rank && i < limits::rank; ++i) add(i);
  }
  // Rejects the call if one of `stated`, which are constants, is out of range or, unless that is allowed, repeated.
  constexpr axis_list(rule_context& c, const shape& stated, size_t rank, std::string_view name = "axes",
                      bool may_repeat = false) {
    if (rank > limits::rank) c.fail("a tensor has at most ", limits::rank, " dimensions, not ", rank);
    for (size_t i = 0; i < stated.size() && c.ok(); ++i) {
      const size_t axis = c.axis(stated[i].value(), rank, name);
      if (contains(axis) && !may_repeat) c.fail(name, " names axis ", axis, " twice: ", stated);
      if (c.ok() && !contains(axis)) add(axis);
    }
  }

  [[nodiscard]] constexpr size_t size() const { return size_; }
  constexpr size_t operator[](size_t i) const { return order_[i]; }
  [[nodiscard]] constexpr bool contains(size_t axis) const { return axis < limits::rank && (set_ >> axis & 1) != 0; }

 private:
  constexpr void add(size_t axis) {
    order_[size_++] = static_cast<std::uint8_t>(axis);
    set_ |= std::uint64_t{1} << axis;
  }

  std::uint8_t order_[limits::rank]{};
  size_t size_ = 0;
  std::uint64_t set_ = 0;
};

// The axes that an argument names, or all if it is left out. The argument must be static.
constexpr axis_list axes_or_all(rule_context& c, const list_argument& axes, size_t rank) {
  return axes.present ? axis_list(c, axes.items, rank) : axis_list(rank);
}

// For a result of which only the rank is known.
constexpr void set_rank(rule_context& c, size_t position, size_t rank) { c.set_shape(position, shape::filled(rank)); }

// Verifies the attribute `axis` against the first operand.
constexpr void check_axis(rule_context& c) {
  if (c.input(0).has_rank()) c.axis(int_attr(c, "axis"), c.input(0).rank());
}

}  // namespace opsig::onnx::detail
