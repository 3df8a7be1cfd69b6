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

constexpr bool append_dimension(call_state& s, node item, precision how, dim_store<16>& out) {
  if (item.op() == code::dim_var && s.variables[item.index()].state == bound::dim) {
    *out.words.extend(1) = out.adopt(s.variables[item.index()].value, s.dims.pool.data());
    return true;
  }
  const node expression = item.without_anchor();
  const dim exact = exact_value(s, expression);
  if (!exact.is_valid() || !s.assumed.assume(exact, relation::greater_equal, 0)) return fail_dimension(s, item, exact);
  out.push_back(at_precision(s, expression, exact, how));
  return true;
}

// Appends the dims of a tensor that has brackets; false if its rank is not known.
constexpr bool build_shape(call_state& s, node tensor, precision how, dim_store<16>& out) {
  node item = tensor.first_item();
  for (size_t left = tensor.count(); left != 0; --left) {
    const bool appended =
        item.is(code_class::run) ? append_run(s, item, how, out) : append_dimension(s, item, how, out);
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

constexpr type build_compound(call_state& s, node pattern, precision how) {
  buffer<type, 2> params;
  node part = pattern.first();
  for (size_t left = pattern.part_count(); left != 0; --left) {
    build_type(s, part, how, *params.extend(1));
    part = part.next();
  }
  return type_access::compound(compound_kind(pattern), compound_name(pattern), params);
}

constexpr type build_integer_param(call_state& s, node expression, precision how) {
  const dim exact = exact_value(s, expression);
  if (!exact.is_valid()) fail_dimension(s, expression, exact);
  return type::param_of(at_precision(s, expression, exact, how));
}

OPSIG_DETAIL_NOINLINE constexpr type build_other(call_state& s, node pattern, precision how) {
  if (pattern.is_element()) return type::param_of(evaluate_element(s, pattern));
  if (!pattern.is(code_class::other_type)) return build_integer_param(s, pattern, how);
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
    case code::param_string:
      return type::param_of(pattern.text());
    case code::string_attr:
      if (!s.attr(pattern.index())) return {};
      return type::param_of(s.attr(pattern.index()).as<std::string_view>());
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

// Fills the results of one output, which the layout has made room for.
OPSIG_DETAIL_NOINLINE constexpr bool build_output(call_state& s, size_t index) {
  s.focus(field_kind::output, index);
  s.member_count = items_of(s.output_starts, index);
  for (s.member = 0; s.member < s.member_count && s.ok(); ++s.member) {
    const size_t at = s.output_starts[index] + s.member;
    const bool is_left_out = at < s.args.results.size() && s.args.results[at].is_none();
    if (!is_left_out) {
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
