// The values of a pattern's expressions under the bindings so far.
#pragma once

#include <opsig/infer/compare_values.hpp>
#include <opsig/infer/margin.hpp>
#include <opsig/infer/rows.hpp>

namespace opsig::detail {

// An expression that used no `?` is unknown only if it is too large for a dim, and then so is what it requires.
constexpr void note_if_too_large(call_state& s, const dim& exact) {
  if (!exact.is_known() && exact.is_valid() && s.ok() && !s.read_unknown) assumptions_access::add_unstated(s.assumed);
}

constexpr bool assume_margin(call_state& s, const dim& margin) {
  note_if_too_large(s, margin);
  return s.assumed.assume(margin, relation::greater_equal, 0);
}

// At the exact precision it also assumes what the expression needs to have a value, such as a divisor that is not 0.
class evaluator {
 public:
  // `reached` is the margin of the conditions under which the expression is evaluated at all.
  constexpr evaluator(call_state& s, precision how, const dim& reached = always)
      : s_(s), how_(how), reached_(reached) {}

  constexpr dim value(node expression) {
    switch (expression.form().group) {
      case code_class::literal:
        return noting_unknown(expression.op() == code::unknown_dim ? dim() : dim(expression.number()));
      case code_class::named_value:
        if (expression.op() == code::attr_item) return item_of_attr(expression.index(), value(expression.first()));
        return noting_unknown(value_of_name(expression));
      case code_class::arithmetic:
        return compute(expression);
      case code_class::comparison:
      case code_class::logic:
        return truth_value(margin(expression));
      default:
        return value_of_computation(expression);
    }
  }

  // Any number but 0 counts as true.
  constexpr dim margin(node condition) {
    if (condition.is(code_class::logic)) return margin_of_logic(condition);
    const assumption claim = as_relation(condition);
    const dim found = margin_of(claim.left, claim.how, claim.right);
    if (found.is_constant() || s_.known() == nullptr) return found;
    const truth verdict = s_.known()->decide(claim.left, claim.how, claim.right);
    if (verdict == truth::maybe) return found;
    return verdict == truth::yes ? always : never;
  }

  // For a condition that is no && or ||.
  OPSIG_DETAIL_NOINLINE constexpr assumption as_relation(node condition) {
    assumption claim{{}, relation::not_equal, 0};
    if (condition.is(code_class::comparison))
      claim = compare_sides(condition.part(0), condition.form().compares, condition.part(1));
    else
      claim.left = value(condition);
    if (!claim.left.is_valid() || !claim.right.is_valid())
      s_.fail_arithmetic(claim.left.is_valid() ? claim.right : claim.left, text() << s_.pattern_of(condition));
    return claim;
  }

  // The margin of the right side of && or ||, which is evaluated only where `reached` holds.
  constexpr dim margin_where(const dim& reached, node condition) {
    if (always_holds(reached)) return margin(condition);
    evaluator part = within(reached);
    const dim found = part.margin(condition);
    return part.rule_out_after_failure(found) ? dim(never) : found;
  }

 private:
  constexpr dim noting_unknown(const dim& operand) {
    if (!operand.is_known()) s_.read_unknown = true;
    return operand;
  }
  constexpr evaluator within(const dim& condition) { return {s_, how_, margin_of_both(reached_, condition)}; }

  // A part that fails only makes the call invalid where it is reached, so it is assumed not to be.
  constexpr bool rule_out_after_failure(const dim& outcome) {
    if (s_.ok() && outcome.is_valid()) return false;
    s_.forgive();
    if (how_ == precision::exact) assume_margin(s_, margin_of_not(reached_));
    return true;
  }

  constexpr void assume_where_reached(const dim& left, relation how, const dim& right) {
    if (how_ == precision::stated) return;
    if (always_holds(reached_)) {
      s_.assumed.assume(left, how, right);
      return;
    }
    const dim needed = margin_of(left, how, right);
    if (needed != reached_ || !needed.is_known()) assume_margin(s_, margin_of_either(margin_of_not(reached_), needed));
  }

  constexpr assumption compare_sides(node left, relation how, node right) {
    if (!left.is_integer() || !right.is_integer()) return compare_others(left, how, right);
    const dim first = value(left);
    return {first, how, value(right)};
  }

  // The parser lets an integer meet only a float.
  OPSIG_DETAIL_NOINLINE constexpr assumption compare_others(node left, relation how, node right) {
    if (right.is_integer()) return compare_others(right, mirrored(how), left);
    const attribute second = value_of_operand(s_, right);
    if (second && left.is_integer()) return relation_to_float(value(left), how, second.as<double>());
    const truth verdict = second ? compare_values(value_of_operand(s_, left), how, second) : truth::maybe;
    if (verdict == truth::maybe) s_.read_unknown = true;
    return relation_of(verdict);
  }

  constexpr dim value_of_computation(node operation) {
    switch (operation.op()) {
      case code::choose:
        return choose(operation);
      case code::rows:
        return noting_unknown(number_of(some_row_fits(s_, operation)));
      case code::bit_and: {
        const dim left = value(operation.part(0));
        return shared_bits(left, value(operation.part(1)));
      }
      case code::negate:
        return -value(operation.first());
      default:
        misuse("the evaluator has no case for this computation");
    }
  }

  OPSIG_DETAIL_NOINLINE constexpr dim attr_has(size_t attr, node item) {
    if (!item.is_integer()) return number_of(list_has(s_.attr(attr), value_of_operand(s_, item)));
    if (!s_.attr(attr)) return {};
    const dim wanted = value(item);
    if (!wanted.is_valid()) return wanted;
    dim found = never;
    for (const int64_t next : s_.attr(attr).as<list<int64_t>>())
      found = margin_of_either(found, margin_of(wanted, relation::equal, next));
    return truth_value(found);
  }

  constexpr dim value_of_name(node use) {
    const size_t index = use.index();
    switch (use.op()) {
      case code::dim_var:
        return number_of_variable(s_, index);
      case code::each_dim: {
        const binding& variable = s_.variables[index];
        return variable.state == bound::list && s_.member < variable.count ? s_.list_of(variable)[s_.member] : dim();
      }
      case code::int_attr: {
        int64_t number = 0;
        return read_integer(s_.attr(index), number) ? dim(number) : dim();
      }
      case code::bits_of_var:
      case code::block_of_var:
        return size_of_element(s_, use);
      case code::attr_has:
        return attr_has(index, use.first());
      case code::input_has:
        return number_of(input_has(s_, index, use.first().text()));
      case code::each_attr:
        return item_of_attr(index, s_.member);
      default:
        return summarise(s_, use);
    }
  }

  // A negative position counts from the end.
  OPSIG_DETAIL_NOINLINE constexpr dim item_of_attr(size_t attr, const dim& position) {
    const attr_view items = s_.attr(attr);
    if (!position.is_valid()) return position;
    if (!items) return noting_unknown({});
    const auto size = static_cast<int64_t>(items.size());
    if (compare(position, relation::less, size) == truth::no ||
        compare(position, relation::greater_equal, -size) == truth::no) {
      s_.fail(diagnostic(errc::attribute_value)
                  .in_field(field_kind::attribute, s_.attrs[attr].name())
                  .mismatch(text("an item at index ") << position, text() << counted{items.size(), "item"}));
      return {};
    }
    if (position.is_constant())
      return items.as<list<int64_t>>()[static_cast<size_t>(floor_remainder(position.value(), size))];
    assume_where_reached(position, relation::less, size);
    assume_where_reached(position, relation::greater_equal, -size);
    return {};
  }

  constexpr dim compute(node operation) {
    const arithmetic op = operation.form().computes;
    const node first = operation.past_opcode();
    const dim left = value(first);
    const dim right = value(first.next());
    const bool divides = op == arithmetic::divide || op == arithmetic::remainder;
    if (divides && !right.is_constant()) return dim_access::apply(op, left, as_divisor(right));
    return dim_access::apply(op, left, right);
  }

  // A guard is computed whether or not its part is reached, so there 1 stands in for a divisor of 0.
  OPSIG_DETAIL_NOINLINE constexpr dim as_divisor(const dim& divisor) {
    if (how_ == precision::stated) return divisor;
    note_if_too_large(s_, divisor);
    if (!divisor.is_known()) return divisor;
    assume_where_reached(divisor, relation::not_equal, 0);
    if (always_holds(reached_)) return divisor;
    if (compare(divisor, relation::greater_equal, 0) == truth::yes) return (max)(divisor, 1);
    return divisor + indicator(margin_of(divisor, relation::equal, 0));
  }

  constexpr dim truth_value(const dim& holds) {
    if (holds.is_constant()) return always_holds(holds) ? 1 : 0;
    s_.has_open_choice = true;
    return how_ == precision::exact ? indicator(holds) : dim();
  }

  OPSIG_DETAIL_NOINLINE constexpr dim margin_of_logic(node condition) {
    const bool needs_both = condition.op() == code::both;
    const dim left = margin(condition.part(0));
    const dim right_is_reached = needs_both ? left : margin_of_not(left);
    if (!s_.ok() || never_holds(right_is_reached)) return left;
    const dim right = margin_where(right_is_reached, condition.part(1));
    return needs_both ? margin_of_both(left, right) : margin_of_either(left, right);
  }

  // Only a branch that may be taken is evaluated, so the other may be meaningless for this call.
  OPSIG_DETAIL_NOINLINE constexpr dim choose(node choice) {
    const dim holds = margin(choice.part(0));
    if (!s_.ok()) return {};
    if (holds.is_constant()) return value(choice.part(always_holds(holds) ? 1 : 2));
    s_.has_open_choice = true;
    evaluator if_true = within(holds);
    evaluator if_false = within(margin_of_not(holds));
    const dim first = if_true.value(choice.part(1));
    const bool first_fails = if_true.rule_out_after_failure(first);
    const dim second = if_false.value(choice.part(2));
    if (first_fails) return how_ == precision::exact ? second : dim();
    if (if_false.rule_out_after_failure(second)) return how_ == precision::exact ? first : dim();
    if (first == second) return first;
    return how_ == precision::exact ? second + indicator(holds) * (first - second) : dim();
  }

  call_state& s_;
  precision how_;
  dim reached_;
};

constexpr dim exact_value(call_state& s, node expression) {
  s.read_unknown = false;
  const dim exact = evaluator(s, precision::exact).value(expression);
  note_if_too_large(s, exact);
  return exact;
}
constexpr dim stated_value(call_state& s, node expression) { return evaluator(s, precision::stated).value(expression); }

// `exact` is the expression's exact value, which is also the stated one unless a choice was left open.
constexpr dim at_precision(call_state& s, node expression, const dim& exact, precision how) {
  return how == precision::stated && s.has_open_choice ? stated_value(s, expression) : exact;
}

// False if the condition cannot hold, or has no value. Otherwise it is assumed, in the plainest form that it has.
OPSIG_DETAIL_NOINLINE constexpr bool assume_condition(call_state& s, node condition) {
  s.read_unknown = false;
  evaluator exact(s, precision::exact);
  if (!condition.is(code_class::logic)) {
    const assumption claim = exact.as_relation(condition);
    note_if_too_large(s, claim.left);
    note_if_too_large(s, claim.right);
    return s.ok() && s.assumed.assume(claim.left, claim.how, claim.right);
  }
  const node first = condition.part(0);
  const node second = condition.part(1);
  if (condition.op() == code::both) return assume_condition(s, first) && assume_condition(s, second);
  const dim left = exact.margin(first);
  if (!s.ok() || always_holds(left)) return s.ok();
  if (never_holds(left)) return assume_condition(s, second);
  const size_t without_right = s.assumed.size();
  const dim right = exact.margin_where(margin_of_not(left), second);
  if (!never_holds(right)) return assume_margin(s, margin_of_either(left, right));
  assumptions_access::truncate(s.assumed, without_right);
  return assume_condition(s, first);
}

// Appends ", C = 6, groups = 4" for the names in an expression, each once.
OPSIG_DETAIL_COLD constexpr void describe_operands(call_state& s, node expression, text& out) {
  const bool is_other_name = expression.op() == code::value_attr || expression.is(code_class::named_element);
  if (!expression.is(code_class::named_value) && !is_other_name) {
    for (size_t i = 0; i != expression.part_count(); ++i) describe_operands(s, expression.part(i), out);
    return;
  }
  const text entry = text(", ") << s.pattern_of(expression) << " = ";
  for (size_t at = 0; at < out.size(); ++at)
    if (out.view().substr(at).starts_with(entry.view())) return;
  out << entry.view();
  if (is_other_name)
    out << value_of_operand(s, expression);
  else
    out << stated_value(s, expression);
}

OPSIG_DETAIL_COLD constexpr text operands_of(call_state& s, node expression) {
  text all;
  describe_operands(s, expression, all);
  return text(all.view().substr(all.empty() ? 0 : 2));
}

}  // namespace opsig::detail
