// What a pattern's names stand for under the bindings so far: elements, runs, and what sums up a list.
#pragma once

#include <opsig/infer/call_state.hpp>

namespace opsig::detail {

// A result states `?` where symbols leave an `if` or a broadcast undecided. A check needs the exact value, which is a
// longer expression in `min` and `max`.
enum class precision : uint8_t { stated, exact };

// Unknown where no operand said, and its range has several members.
constexpr dtype element_of_variable(const call_state& s, size_t index) {
  const word bound_to = s.type_binding(index);
  if (bound_to > 0) return s.kept_element(bound_to);
  const node range = s.type_vars[index].pattern();
  if (bound_to == 0) return range.only_member();
  // A type of the user's own has its sizes in the range.
  return range.op() == code::user_set ? range.member_like(s.kept_element(bound_to)) : s.kept_element(bound_to);
}

// Unknown where the pattern does not settle on one.
constexpr dtype evaluate_element(const call_state& s, node element) {
  switch (element.op()) {
    case code::element_var:
    case code::each_element:
      return element_of_variable(s, element.index());
    case code::some_element:
      return s.type_vars[element.index()].pattern().only_member();
    case code::dtype_attr_or:
      if (!s.attr(element.index())) return evaluate_element(s, element.first());
      [[fallthrough]];
    case code::dtype_attr:
      return s.attr(element.index()).as<dtype>();
    default:
      return element.only_member();
  }
}

OPSIG_DETAIL_COLD constexpr void fail_no_number(call_state& s, size_t index) {
  const binding& variable = s.variables[index];
  diagnostic error(errc::type_mismatch);
  if (variable.source != no_source) error.in_field(field_kind::input, s.inputs[variable.source].name());
  s.fail(error.mismatch(text("an integer for ") << s.record.variable_name(index), spelling_of(s.param_of(variable))));
}

// Rejects the call if the variable holds a parameter that is no integer.
constexpr dim number_of_variable(call_state& s, size_t index) {
  const binding& variable = s.variables[index];
  if (variable.state == bound::dim) return s.dim_of(variable.value);
  if (variable.state == bound::type) fail_no_number(s, index);
  return {};
}

// These append dims, and are false if it is not known how many.
constexpr bool append_list(const call_state& s, const binding& list, dim_store<16>& out) {
  if (list.state != bound::list) return false;
  out.append(s.list_of(list));
  return true;
}

constexpr bool append_items(attr_view value, dim_store<16>& out) {
  for (const int64_t item : value.as<list<int64_t>>()) out.push_back(item);
  return static_cast<bool>(value);
}

constexpr bool append_broadcast(call_state& s, precision how, dim_store<16>& out) {
  if (!append_list(s, s.broadcast_run, out)) return false;
  if (how == precision::stated || s.open_sizes.empty()) return true;
  for (size_t axis = 0; axis != s.broadcast_run.count; ++axis) {
    const size_t at = out.words.size() - 1 - axis;
    if (out.words[at] == unknown_word) out.set(at, s.open_sizes.exact_size(axis, s.assumed));
  }
  return true;
}

constexpr bool append_run(call_state& s, node run, precision how, dim_store<16>& out) {
  switch (run.op()) {
    case code::run_var:
      return append_list(s, s.variables[run.index()], out);
    case code::attr_run:
      return append_items(s.attr(run.index()), out);
    case code::broadcast:
      return append_broadcast(s, how, out);
    default:
      return false;
  }
}

// The items of a field, less an optional one that the call skips.
constexpr dim present_count(const type_range& items, const layout& starts, size_t index) {
  const size_t count = items_of(starts, index);
  const bool is_skipped = count == 1 && starts[index] < items.size() && items[starts[index]].is_none();
  return is_skipped ? 0 : count;
}

constexpr dim length_of_list(const binding& list) { return list.state == bound::list ? dim(list.count) : dim(); }

// sum, prod and len.
OPSIG_DETAIL_NOINLINE constexpr dim summarise(const call_state& s, node summary) {
  const size_t index = summary.index();
  shape items;
  dim_store<16>& store = shape_access::store(items);
  switch (summary.op()) {
    case code::len_input:
      return present_count(s.args.inputs, s.input_starts, index);
    case code::len_output:
      if (s.output_starts.empty() || s.uncounted.contains(index)) return {};
      return present_count(s.args.results, s.output_starts, index);
    case code::len_types:
      return length_of_list(s.bindings[index]);
    case code::len_var:
      return length_of_list(s.variables[index]);
    case code::len_attr:
      return s.attr(index) ? dim(s.attr(index).size()) : dim();
    case code::sum_var:
      return append_list(s, s.variables[index], store) ? items.sum() : dim();
    case code::sum_attr:
      return append_items(s.attr(index), store) ? items.sum() : dim();
    case code::prod_var:
      return append_list(s, s.variables[index], store) ? items.product() : dim();
    default:
      return append_items(s.attr(index), store) ? items.product() : dim();
  }
}

}  // namespace opsig::detail
