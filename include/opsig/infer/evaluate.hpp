// The values of a pattern's expressions, runs and elements under the bindings so far.
#pragma once

#include <opsig/infer/quick.hpp>

namespace opsig::detail {

constexpr pattern expression_at(const call_state& s, const char* p) { return {pattern_kind::expression, s.record, p}; }

// Appends a run's dims; false if its length is not known.
constexpr bool append_run(call_state& s, const char* p, dim_store<16>& out) {
  const code c = code_at(p);
  if (c == code::any_run) return false;
  if (c == code::attr_run) {
    const attr_view value = s.attr(load8(p + 1));
    for (const int64_t item : value.as<list<int64_t>>()) out.push_back(item);
    return static_cast<bool>(value);
  }
  const binding& run = c == code::broadcast ? s.broadcast_run : s.variables[load8(p + 1)];
  if (run.state == bound::list) out.append(s.list_of(run));
  return run.state == bound::list;
}

constexpr dim attr_item(call_state& s, size_t attr, const dim& index) {
  const attr_view value = s.attr(attr);
  if (!value || !index.is_constant()) return index.is_valid() ? dim() : index;
  const auto size = static_cast<int64_t>(value.size());
  const int64_t at = index.value() < 0 ? index.value() + size : index.value();
  if (at >= 0 && at < size) return value.as<list<int64_t>>()[static_cast<size_t>(at)];
  s.fail(diagnostic(errc::attribute_value)
             .in_field(field_kind::attribute, s.attrs[attr].name())
             .mismatch(text("an item at index ") << index, text() << counted{value.size(), "item"}));
  return {};
}

// The items of a field, less an optional one that the call skips.
constexpr dim given_count(const type_range& items, const layout& starts, size_t index) {
  const size_t count = starts[index + 1] - starts[index];
  return count == 1 && starts[index] < items.size() && items[starts[index]].is_none() ? 0 : count;
}

// sum, prod and len.
OPSIG_DETAIL_NOINLINE constexpr dim summarise(call_state& s, code c, size_t index) {
  if (c == code::len_input) return given_count(s.args.inputs, s.input_starts, index);
  if (c == code::len_output) {
    for (const uint8_t waiting : s.uncounted)
      if (waiting == index) return {};
    return s.output_starts.empty() ? dim() : given_count(s.args.results, s.output_starts, index);
  }
  if (c == code::len_types) return s.bindings[index].state == bound::list ? dim(s.bindings[index].count) : dim();
  if (c == code::len_attr) return s.attr(index) ? dim(s.attr(index).size()) : dim();
  const char run[] = {char(c == code::sum_attr || c == code::prod_attr ? code::attr_run : code::run_var),
                      static_cast<char>(index)};
  shape items;
  if (!append_run(s, run, shape_access::store(items))) return {};
  return c == code::len_var ? dim(items.size()) : c <= code::sum_attr ? items.sum() : items.product();
}

constexpr truth evaluate_condition(call_state& s, const char*& p, bool assume);

constexpr dim evaluate(call_state& s, const char*& p);

// Only the branch that is taken is evaluated, so the other may be meaningless for this call.
OPSIG_DETAIL_NOINLINE constexpr dim evaluate_choice(call_state& s, const char*& p) {
  const truth which = evaluate_condition(s, p, false);
  const char* yes = p;
  const char* no = skip_item(yes);
  p = skip_item(no);
  if (which != truth::maybe) return evaluate(s, which == truth::yes ? yes : no);
  if (!s.ok()) return {};
  const dim first = evaluate(s, yes);
  const dim second = evaluate(s, no);
  if (!s.ok()) return s.forgive(), dim();
  return first == second ? first : dim();
}

constexpr dim evaluate(call_state& s, const char*& p) {
  const code c = code_at(p++);
  if (c >= code::add && c <= code::maximum) {
    const dim left = evaluate(s, p);
    return dim_access::apply(static_cast<arithmetic>(int(c) - int(code::add)), left, evaluate(s, p));
  }
  if (c == code::choose) return evaluate_choice(s, p);
  if (c >= code::equal) {
    const truth verdict = evaluate_condition(s, --p, false);
    return verdict == truth::maybe ? dim() : dim(verdict == truth::yes ? 1 : 0);
  }
  if (c == code::unknown_dim) return {};
  if (c == code::negate) return -evaluate(s, p);
  if (c == code::large_int) return p += 8, load_signed(p - 8, 8);
  const size_t operand = load8(p++);
  switch (c) {
    case code::small_int:
      return operand;
    case code::anchor:
      return evaluate(s, p);
    case code::attr_item:
      return attr_item(s, operand, evaluate(s, p));
    case code::each_attr:
      return attr_item(s, operand, s.member);
    case code::dim_var: {
      const binding& variable = s.variables[operand];
      return variable.state == bound::dim ? dim_access::load(variable.value, s.dims.pool.data()) : dim();
    }
    case code::each_dim: {
      const binding& variable = s.variables[operand];
      return variable.state == bound::list && s.member < variable.count ? s.list_of(variable)[s.member] : dim();
    }
    case code::int_attr: {
      const attr_view value = s.attr(operand);
      return !value ? dim() : value.kind() == attr_kind::boolean ? dim(value.as<bool>()) : dim(value.as<int64_t>());
    }
    default:
      return summarise(s, c, operand);
  }
}

// With `assume`, what must hold for an undecided condition to be true is recorded.
constexpr truth evaluate_condition(call_state& s, const char*& p, bool assume) {
  const char* start = p;
  const code c = code_at(p);
  if (c == code::both || c == code::either) {
    const truth decisive = c == code::both ? truth::no : truth::yes;
    const truth left = evaluate_condition(s, ++p, assume && c == code::both);
    if (left == decisive || !s.ok()) return p = skip_item(p), left;
    truth right = evaluate_condition(s, p, assume && (c == code::both || left == truth::no));
    if (left == truth::maybe && !s.ok()) s.forgive(), right = truth::no;
    if (assume && c == code::either && left == truth::maybe && right == truth::no) evaluate_condition(s, ++start, true);
    return left == truth::maybe && right != decisive ? left : right;
  }
  const dim left = evaluate(s, is_comparison(c) ? ++p : p);
  const dim right = is_comparison(c) ? evaluate(s, p) : dim(0);
  const auto how = is_comparison(c) ? static_cast<relation>(int(c) - int(code::equal)) : relation::not_equal;
  if (!left.is_valid() || !right.is_valid())
    s.fail_arithmetic(left.is_valid() ? right : left, text() << expression_at(s, start));
  const truth verdict = compare(left, how, right);
  if (assume && verdict == truth::maybe) s.assumed.assume(left, how, right);
  return verdict;
}

// Appends "C = 6, groups = 4" for the names in an expression, each once.
OPSIG_DETAIL_COLD constexpr void describe_operands(call_state& s, const char* p, text& out) {
  const code c = code_at(p);
  if (c >= code::negate) {
    for (const char* operand = p + 1; operand != skip_item(p); operand = skip_item(operand))
      describe_operands(s, operand, out);
  } else if (c >= code::dim_var) {
    const text entry = text(", ") << expression_at(s, p) << " = ";
    for (size_t at = 0; at < out.size(); ++at)
      if (out.view().substr(at).starts_with(entry.view())) return;
    out << entry.view() << evaluate(s, p);
  }
}

OPSIG_DETAIL_COLD constexpr text operands_of(call_state& s, const char* p) {
  text all;
  describe_operands(s, p, all);
  return text(all.view().substr(all.empty() ? 0 : 2));
}

constexpr word type_binding(const call_state& s, size_t index) {
  const binding& variable = s.bindings[index];
  if (variable.state != bound::list) return variable.value;
  return s.member < variable.count ? s.list_of(variable).words[s.member] : 0;
}

// Unknown where the pattern does not settle on one.
constexpr dtype evaluate_element(const call_state& s, const char* p) {
  switch (code_at(p)) {
    case code::element_var:
    case code::each_element:
      if (const word bound_to = type_binding(s, load8(p + 1)); bound_to != 0) return s.kept_element(bound_to);
      [[fallthrough]];
    case code::some_element:
      return only_member(s.type_vars[load8(p + 1)].payload());
    case code::dtype_attr:
    case code::dtype_attr_or: {
      const attr_view value = s.attr(load8(p + 1));
      return value || code_at(p) == code::dtype_attr ? value.as<dtype>() : evaluate_element(s, p + 2);
    }
    default:
      return only_member(p);
  }
}

}  // namespace opsig::detail
