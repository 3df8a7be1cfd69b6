// The type that a pattern stands for under the bindings so far.
#pragma once

#include <opsig/infer/evaluate.hpp>

namespace opsig::detail {

OPSIG_DETAIL_COLD constexpr bool fail_dimension(call_state& s, node item, const dim& value) {
  const text operands = operands_of(s, item);
  const text what = text() << s.pattern_of(item) << (operands.empty() ? "" : " with ") << operands.view();
  if (!value.is_valid()) return s.fail_arithmetic(value, what);
  return s.fail(errc::negative_dimension, "a dimension of at least 0", text() << value, text("it is ") << what.view());
}

// The integers of a list parameter may be negative, and sizes may not.
enum class shape_use : uint8_t { sizes, integers };

constexpr bool append_dimension(call_state& s, node item, precision how, shape_use use, dim_store<16>& out) {
  if (item.op() == code::dim_var && s.variables[item.index()].state == bound::dim) {
    *out.words.extend(1) = out.adopt(s.variables[item.index()].value, s.dims.pool.data());
    return true;
  }
  const node expression = item.without_anchor();
  const dim exact = exact_value(s, expression);
  const bool can_be = use == shape_use::integers || s.assumed.assume(exact, relation::greater_equal, 0);
  if (!exact.is_valid() || !can_be) return fail_dimension(s, item, exact);
  out.push_back(at_precision(s, expression, exact, how));
  return true;
}

// Appends the dims of a tensor that has brackets; false if its rank is not known.
constexpr bool build_shape(call_state& s, node tensor, precision how, dim_store<16>& out,
                           shape_use use = shape_use::sizes) {
  node item = tensor.first_item();
  for (size_t left = tensor.count(); left != 0; --left) {
    const bool appended =
        item.is(code_class::run) ? append_run(s, item, how, out) : append_dimension(s, item, how, use, out);
    if (!appended) return false;
    item = item.next();
  }
  return true;
}

constexpr bool allows_any_shape(node tensor) {
  return !tensor.has_brackets() || (tensor.count() == 1 && tensor.first_item().op() == code::any_run);
}

constexpr void build_tensor(call_state& s, node tensor, precision how, type& out) {
  const dtype element = evaluate_element(s, tensor.element());
  dim_store<16> dims;
  const bool ranked = tensor.has_brackets() && build_shape(s, tensor, how, dims);
  if (!element || (!ranked && !allows_any_shape(tensor))) s.recheck = true;
  type_access::set_tensor(out, ranked, element, dims.span());
}

// The kind of type that a container's or a custom type's pattern describes.
constexpr type_kind compound_kind(node pattern) {
  switch (pattern.op()) {
    case code::seq:
      return type_kind::seq;
    case code::opt:
      return type_kind::opt;
    case code::map:
      return type_kind::map;
    default:
      return type_kind::custom;
  }
}

constexpr std::string_view compound_name(node pattern) { return pattern.op() == code::custom ? pattern.text() : ""; }

constexpr void build_type(call_state& s, node pattern, precision how, type& out);

// The length of the first list that an `each` in the pattern walks; unknown if no operand or attribute says.
constexpr dim length_walked(const call_state& s, node pattern) {
  switch (pattern.op()) {
    case code::each_element:
    case code::each_whole:
      return length_of_list(s.bindings[pattern.index()]);
    case code::each_dim:
      return length_of_list(s.variables[pattern.index()]);
    case code::each_attr:
      return s.attr(pattern.index()) ? dim(s.attr(pattern.index()).size()) : dim();
    default:
      break;
  }
  for (size_t i = 0; i != pattern.part_count(); ++i) {
    const dim length = pattern.part(i).op() == code::pack ? dim() : length_walked(s, pattern.part(i));
    if (length.is_known()) return length;
  }
  return {};
}

// Calls `visit()` with each of a pack's items in focus, until it returns false.
template <class Visit>
constexpr bool each_in_pack(call_state& s, size_t count, Visit visit) {
  const size_t outer_member = s.member;
  const size_t outer_count = s.member_count;
  s.member_count = count;
  bool goes_on = true;
  for (s.member = 0; goes_on && s.member != count; ++s.member) goes_on = visit();
  s.member = outer_member;
  s.member_count = outer_count;
  return goes_on;
}

// False if the length of the pack is not known.
constexpr bool append_pack(call_state& s, node pack, precision how, buffer<type, 2>& params) {
  const dim length = length_walked(s, pack.first());
  return length.is_constant() && each_in_pack(s, static_cast<size_t>(length.value()), [&] {
           build_type(s, pack.first(), how, *params.extend(1));
           return true;
         });
}

constexpr type build_compound(call_state& s, node pattern, precision how) {
  buffer<type, 2> params;
  node part = pattern.first();
  for (size_t left = pattern.part_count(); left != 0; --left) {
    if (part.op() != code::pack)
      build_type(s, part, how, *params.extend(1));
    else if (!append_pack(s, part, how, params))
      return {};
    part = part.next();
  }
  return type_access::compound(compound_kind(pattern), compound_name(pattern), params);
}

constexpr type build_integer_param(call_state& s, node expression, precision how) {
  const dim exact = exact_value(s, expression);
  if (!exact.is_valid()) fail_dimension(s, expression, exact);
  return type::param_of(at_precision(s, expression, exact, how));
}

constexpr type build_integer_list(call_state& s, node tensor, precision how) {
  shape items;
  if (!build_shape(s, tensor, how, shape_access::store(items), shape_use::integers)) return {};
  return type::param_of(items);
}

constexpr type param_of_value(const attribute& value) {
  if (value.kind() == attr_kind::string) return type::param_of(value.as<std::string_view>());
  if (value.kind() == attr_kind::floating) return type::param_of(value.as<double>());
  if (value.kind() == attr_kind::integers) return type::param_of(shape(value.as<list<int64_t>>()));
  return {};
}

// Which of its two types a choice takes; `maybe` while an attribute that it needs is unset.
constexpr truth takes_first_type(call_state& s, node choice) {
  const dim holds = evaluator(s, precision::stated).margin(choice.first());
  if (!holds.is_constant()) return truth::maybe;
  return truth_of(always_holds(holds));
}

constexpr type build_choice(call_state& s, node choice, precision how) {
  const truth first = takes_first_type(s, choice);
  type chosen;
  if (first != truth::maybe) build_type(s, choice.part(first == truth::yes ? 1 : 2), how, chosen);
  return chosen;
}

OPSIG_DETAIL_NOINLINE constexpr type build_other(call_state& s, node pattern, precision how) {
  if (pattern.is_element()) return type::param_of(evaluate_element(s, pattern));
  if (pattern.is_integer()) return build_integer_param(s, pattern, how);
  if (pattern.is(code_class::value)) return param_of_value(value_of_operand(s, pattern));
  switch (pattern.op()) {
    case code::whole_var:
    case code::each_whole:
      return type_access::make(s.kept_type(s.type_binding(pattern.index())));
    case code::like_whole:
      return without_shapes(type_access::make(s.kept_type(s.type_binding(pattern.index()))));
    case code::type_attr:
      return s.attr(pattern.index()).as<type>();
    case code::seq:
    case code::opt:
    case code::map:
    case code::custom:
      return build_compound(s, pattern, how);
    case code::integer_list:
      return build_integer_list(s, pattern.first(), how);
    case code::choose_type:
      return build_choice(s, pattern, how);
    case code::param_var:
      return s.param_of(s.variables[pattern.index()]);
    default:
      return {};
  }
}

constexpr void build_type(call_state& s, node pattern, precision how, type& out) {
  if (pattern.is(code_class::tensor)) return build_tensor(s, pattern, how, out);
  s.recheck = true;
  out = build_other(s, pattern, how);
}

constexpr bool is_left_out(const call_state& s, size_t result) {
  return result < s.args.results.size() && s.args.results[result].is_none();
}

// Fills the results of one output, which the layout has made room for.
OPSIG_DETAIL_NOINLINE constexpr bool build_output(call_state& s, size_t index) {
  s.focus(field_kind::output, index);
  s.member_count = items_of(s.output_starts, index);
  for (s.member = 0; s.member < s.member_count && s.ok(); ++s.member) {
    const size_t at = s.output_starts[index] + s.member;
    if (!is_left_out(s, at)) {
      build_type(s, s.outputs[index].pattern(), precision::stated, s.results[at]);
    } else if (s.outputs[index].arity() == arity::optional) {
      s.results[at] = none_type;
    } else {
      s.fail(errc::result_count, "it is not optional, so it cannot be left out");
    }
  }
  return s.ok();
}

}  // namespace opsig::detail
