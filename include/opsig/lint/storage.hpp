// Whether a result is provably larger than the operand whose storage it takes.
#pragma once

#include <opsig/signature/signature.hpp>
#include <opsig/type/compare.hpp>

namespace opsig::detail {

// Any result fits an operand of its own size, and empty tensors prove nothing, so every variable counts as at least 1.
constexpr dim positive_symbol(std::string_view name) { return dim::symbol(name) + 1; }

constexpr dim extent_of(const pattern& item);

constexpr dim extent_of_operation(const pattern& operation) {
  if (operation.part_count() != 2) return {};
  const dim left = extent_of(operation.part(0));
  const dim right = extent_of(operation.part(1));
  const std::string_view keyword = operation.keyword();
  if (keyword == "+") return left + right;
  if (keyword == "-") return left - right;
  if (keyword == "*") return left * right;
  if (keyword == "/") return left / right;
  return {};
}

// The number of elements that an item of a shape contributes; unknown where the declaration does not say.
// A broadcast result is never smaller than an operand, so one symbol for both can only understate it.
constexpr dim extent_of(const pattern& item) {
  const std::string_view keyword = item.keyword();
  switch (item.kind()) {
    case pattern_kind::number:
      return item.number();
    case pattern_kind::variable:
      return keyword.empty() || keyword == "*" || keyword == "prod" ? positive_symbol(item.name()) : dim();
    case pattern_kind::run:
      return keyword == "..." ? positive_symbol("broadcast") : dim();
    case pattern_kind::anchor:
      return extent_of(item.part(0));
    case pattern_kind::operation:
      return extent_of_operation(item);
    default:
      return {};
  }
}

constexpr dim element_count_of(const pattern& tensor) {
  if (!tensor.has_shape()) return {};
  dim count = 1;
  for (size_t i = 1; i != tensor.part_count(); ++i) count *= extent_of(tensor.part(i));
  return count;
}

// A quantised type spends its bits on a block of elements, so one element may take a fraction of a bit.
struct element_width {
  int64_t bits = 0;
  int64_t block = 1;

  [[nodiscard]] constexpr bool is_below(const element_width& other) const {
    return bits * other.block < other.bits * block;
  }
};

// Both have 0 bits where some member has no fixed width.
struct width_range {
  element_width least;
  element_width most;
};

constexpr width_range widths_of(const signature& op, const pattern& element) {
  const bool is_variable = element.kind() == pattern_kind::type_var;
  const dtype_set members = is_variable ? op.type_vars().find(element.name()).dtypes() : element.dtypes();
  if (members.is_any()) return {};
  width_range widths;
  for (const dtype& member : members.members()) {
    if (member.bits() == 0) return {};
    const element_width width{member.bits(), member.block()};
    if (widths.least.bits == 0 || width.is_below(widths.least)) widths.least = width;
    if (widths.most.is_below(width)) widths.most = width;
  }
  return widths;
}

constexpr bool is_one_element_type(const pattern& a, const pattern& b) {
  if (a.kind() != b.kind() || a.keyword() == "some" || b.keyword() == "some") return false;
  if (a.kind() == pattern_kind::dtypes) return a.dtypes() == b.dtypes() && a.dtypes().members().size() == 1;
  return !a.name().empty() && to_text(a) == to_text(b);
}

constexpr bool never_fits(const signature& op, const pattern& result, const pattern& operand) {
  if (result.kind() == pattern_kind::choice)
    return never_fits(op, result.part(1), operand) && never_fits(op, result.part(2), operand);
  if (operand.kind() == pattern_kind::choice)
    return never_fits(op, result, operand.part(1)) && never_fits(op, result, operand.part(2));
  dim needed = element_count_of(result);
  dim available = element_count_of(operand);
  if (!needed.is_known() || !available.is_known()) return false;
  if (!is_one_element_type(result.part(0), operand.part(0))) {
    const element_width narrowest_result = widths_of(op, result.part(0)).least;
    const element_width widest_operand = widths_of(op, operand.part(0)).most;
    if (narrowest_result.bits == 0 || widest_operand.bits == 0) return false;
    needed *= narrowest_result.bits * widest_operand.block;
    available *= widest_operand.bits * narrowest_result.block;
  }
  return compare(needed, relation::greater, available) == truth::yes;
}

}  // namespace opsig::detail
