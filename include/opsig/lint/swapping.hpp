// Whether two operands can change places: their patterns must turn into each other when variables trade names.
#pragma once

#include <opsig/lint/variable_uses.hpp>

namespace opsig::detail {

class operand_swap {
 public:
  constexpr operand_swap(const signature& op, const variable_uses& uses OPSIG_DETAIL_VIEWED) : op_(op), uses_(&uses) {}

  // Each call keeps to the trades of those before it.
  constexpr bool alike(const pattern& left, const pattern& right) {
    const pattern a = without_lone_type_var(left);
    const pattern b = without_lone_type_var(right);
    if (is_wildcard(a) && is_wildcard(b)) return a.is_run() == b.is_run();
    if (a.kind() != b.kind() || a.keyword() != b.keyword()) return false;
    switch (a.kind()) {
      case pattern_kind::variable:
        return trade(a.name(), b.name());
      case pattern_kind::type_var:
        return alike(range_of(a), range_of(b)) && trade(a.name(), b.name());
      case pattern_kind::dtypes:
        return a.dtypes() == b.dtypes();
      case pattern_kind::alternatives:
        return has_each_choice(a, b) && has_each_choice(b, a);
      case pattern_kind::tensor:
        if (has_any_shape(a) && has_any_shape(b)) return alike(a.part(0), b.part(0));
        return a.has_shape() == b.has_shape() && parts_alike(a, b);
      default:
        if (a.part_count() == 0) return to_text(a) == to_text(b);
        return a.name() == b.name() && parts_alike(a, b);
    }
  }

 private:
  struct traded_names {
    std::string_view one = "";
    std::string_view other = "";
  };

  [[nodiscard]] constexpr pattern range_of(const pattern& variable) const {
    return op_.type_vars().find(variable.name()).pattern();
  }
  // A variable that ties nothing together says no more than its range.
  [[nodiscard]] constexpr pattern without_lone_type_var(const pattern& part) const {
    if (part.kind() != pattern_kind::type_var || part.keyword() == "len") return part;
    return part.keyword() == "some" || uses_->is_used_once(part.name()) ? range_of(part) : part;
  }
  [[nodiscard]] constexpr bool is_wildcard(const pattern& part) const {
    switch (part.kind()) {
      case pattern_kind::unknown:
      case pattern_kind::any:
        return true;
      case pattern_kind::dtypes:
        return part.dtypes().is_any();
      case pattern_kind::run:
        return part.keyword() == "*";
      case pattern_kind::variable:
        return uses_->is_used_once(part.name());
      default:
        return false;
    }
  }
  [[nodiscard]] constexpr bool has_any_shape(const pattern& tensor) const {
    return !tensor.has_shape() || (tensor.part_count() == 2 && tensor.part(1).is_run() && is_wildcard(tensor.part(1)));
  }

  constexpr bool trade(std::string_view a, std::string_view b) {
    for (const traded_names& pair : trades_) {
      if (pair.one == a || pair.other == b) return pair.one == a && pair.other == b;
    }
    trades_.push_back({a, b});
    trades_.push_back({b, a});
    return true;
  }

  constexpr bool parts_alike(const pattern& a, const pattern& b) {
    if (a.part_count() != b.part_count()) return false;
    for (size_t i = 0; i != a.part_count(); ++i)
      if (!alike(a.part(i), b.part(i))) return false;
    return true;
  }

  constexpr bool has_choice(const pattern& choices, const pattern& wanted) {
    const size_t trades_before = trades_.size();
    for (size_t i = 0; i != choices.part_count(); ++i) {
      if (alike(choices.part(i), wanted)) return true;
      trades_.truncate(trades_before);
    }
    return false;
  }
  constexpr bool has_each_choice(const pattern& choices, const pattern& wanted) {
    for (size_t i = 0; i != wanted.part_count(); ++i)
      if (!has_choice(choices, wanted.part(i))) return false;
    return true;
  }

  signature op_;
  const variable_uses* uses_;
  buffer<traded_names, 16> trades_;  // each pair in both orders
};

constexpr bool is_written_to(const input_field& input) { return (input.effects() | trait::writes) == input.effects(); }

constexpr bool needs_all_of(const input_field& input, const input_field& other) {
  for (const std::string_view wanted : other.needs()) {
    bool is_needed = false;
    for (const std::string_view own : input.needs()) is_needed = is_needed || own == wanted;
    if (!is_needed) return false;
  }
  return true;
}

constexpr bool are_used_alike(const input_field& a, const input_field& b) {
  return is_written_to(a) == is_written_to(b) && needs_all_of(a, b) && needs_all_of(b, a);
}

// `commutative` does not say which operands it means, so any two will do, and so will the items of a variadic input.
constexpr bool has_operands_to_swap(const signature& op, const variable_uses& uses) {
  const fields<input_field> inputs = op.inputs();
  for (size_t i = 0; i != inputs.size(); ++i) {
    if (inputs[i].is_variadic()) return true;
    for (size_t earlier = 0; earlier != i; ++earlier) {
      if (!are_used_alike(inputs[earlier], inputs[i])) continue;
      if (operand_swap(op, uses).alike(inputs[earlier].pattern(), inputs[i].pattern())) return true;
    }
  }
  return false;
}

}  // namespace opsig::detail
