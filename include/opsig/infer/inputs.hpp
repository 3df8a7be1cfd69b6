// The engine's steps over a call's operands: binding variables, promoting them, and checking conditions.
#pragma once

#include <opsig/infer/bind_items.hpp>
#include <opsig/infer/match.hpp>

namespace opsig::detail {

OPSIG_DETAIL_COLD constexpr bool fail_invalid_type(call_state& s, const type& t) {
  for (size_t i = 0; i < t.param_count(); ++i)
    if (!t.param(i).is_valid()) return fail_invalid_type(s, t.param(i));
  if (t.rank() > limits::rank)
    return s.fail(errc::limit, text("at most ") << limits::rank << " dimensions", text() << t.rank());
  for (size_t i = 0; i < t.rank(); ++i)
    if (!t.dim(i).is_valid()) return s.fail_arithmetic(t.dim(i), text("dimension ") << i);
  if (!t.is_tensor()) return s.fail(errc::malformed_type, "a type's name or parameters are past the limit");
  return s.fail(errc::negative_dimension, "dimensions of at least 0", text() << t,
                s.kind == field_kind::input ? "an unknown one is written ?" : "");
}

// For what is no type of a value: an invalid type, none, or a mere parameter.
OPSIG_DETAIL_COLD constexpr bool fail_operand(call_state& s, const type& t) {
  if (!t.is_valid()) return fail_invalid_type(s, t);
  if (t.is_none()) return s.fail(count_error(s.kind), "it is not optional, so it cannot be left out");
  return s.fail(errc::malformed_type, "the type of a value", text() << t);
}

constexpr bool is_value_type(const type& t) { return t.is_valid() && !t.is_none() && t.kind() < type_kind::element; }

// All the operands of one input.
constexpr bool match_input(call_state& s, size_t index, pass mode) {
  const field_bytes field = s.inputs[index];
  s.focus(field_kind::input, index);
  s.member_count = items_of(s.input_starts, index);
  s.member = 0;
  // With no operands, a variable that has an entry for each becomes an empty list, so that sum(K) is 0.
  if (s.member_count == 0 && field.arity() == arity::variadic)
    return match_operand(s, field.pattern(), unknown_type, mode);
  for (; s.member < s.member_count; ++s.member) {
    const type& operand = s.args.inputs[s.input_starts[index] + s.member];
    if (!is_value_type(operand)) [[unlikely]] {
      if (operand.is_none() && field.arity() == arity::optional) continue;
      return fail_operand(s, operand);
    }
    // The shortcut knows nothing of the sizes behind a `?` of the broadcast.
    const bool may_be_quick = mode == pass::bind && s.takes_shortcuts && s.open_sizes.empty();
    if (may_be_quick && quick_match(s, field.pattern(), type_access::view(operand))) continue;
    if (!match_operand(s, field.pattern(), operand, mode)) return false;
  }
  return true;
}

// From the input `first` on.
OPSIG_DETAIL_NOINLINE constexpr bool match_inputs(call_state& s, pass mode, size_t first = 0) {
  const bool takes_all = mode == pass::bind || s.has_open_alternatives;
  for (size_t i = first; i < s.inputs.size; ++i) {
    const bool is_due = takes_all || (s.inputs[i].flags() & checked_again_flag) != 0;
    if (is_due && !match_input(s, i, mode)) return false;
  }
  s.unfocus();
  return true;
}

// The first pass.
OPSIG_DETAIL_INLINE constexpr bool bind_inputs(call_state& s) {
  const size_t variables = s.binding_count();
  for (size_t i = 0; i != variables; ++i) s.bindings[i] = {keep_scalar(word{0}), 0, bound::no, 0};
  // With regular inputs, each operand belongs to the input of the same index.
  const bool is_regular = s.record.least_inputs() != irregular && s.args.input_groups.empty();
  if (!is_regular || !s.takes_shortcuts) return match_inputs(s, pass::bind);
  const size_t count = s.args.inputs.size();
  for (size_t i = 0; i != count; ++i) {
    s.field = i;
    if (!quick_match(s, s.inputs[i].pattern(), type_access::view(s.args.inputs[i])))
      return match_inputs(s, pass::bind, i);
  }
  s.unfocus();
  return true;
}

constexpr size_t values_held(const binding& variable) {
  if (variable.state == bound::list) return variable.count;
  return variable.state == bound::no ? 0 : 1;
}

// A source whose operands are all left out takes no part; one that is unknown makes the result unknown.
OPSIG_DETAIL_NOINLINE constexpr bool promote_variable(call_state& s, size_t index, promotion_bytes promotion) {
  const promotion_function combine = signature_access::rules(s.op)[promotion.rule()].holder().promote;
  dtype common;
  for (size_t i = 0; i != promotion.source_count(); ++i) {
    const size_t source = promotion.source(i);
    for (s.member = 0; s.member < values_held(s.bindings[source]); ++s.member) {
      const dtype next = element_of_variable(s, source);
      if (!next) {
        s.bindings[index].state = bound::unknown;
        return true;
      }
      const dtype both = common ? combine(common, next) : next;
      if (!both)
        return s.fail(diagnostic(errc::type_mismatch, text() << common << " and " << next << " have no common type")
                          .in_field(field_kind::type_var, s.type_vars[index].name()));
      common = both;
    }
  }
  if (common) s.bindings[index] = {s.keep(common), 0, bound::type, no_source};
  return true;
}

OPSIG_DETAIL_NOINLINE constexpr bool promote_variables(call_state& s) {
  for (size_t i = 0; i < s.type_vars.size; ++i) {
    const option_bytes option = s.type_vars[i].option(option_tag::promoted);
    if (option && !promote_variable(s, i, {option})) return false;
  }
  return true;
}

OPSIG_DETAIL_NOINLINE constexpr bool check_conditions(call_state& s) {
  const field_table table = s.record.fields(extras);
  for (size_t i = 0; i < table.size; ++i) {
    if (table[i].extra() != extra_kind::condition) continue;
    const node condition = table[i].pattern();
    const int64_t value = quick_value(s, condition);
    if (value != not_folded && value != 0) continue;
    if (!assume_condition(s, condition))
      return s.fail(errc::condition_failed, text() << s.pattern_of(condition), operands_of(s, condition));
  }
  return true;
}

}  // namespace opsig::detail
