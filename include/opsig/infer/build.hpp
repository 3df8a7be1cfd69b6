// The type that a pattern stands for under the bindings so far.
#pragma once

#include <opsig/infer/evaluate.hpp>

namespace opsig::detail {

OPSIG_DETAIL_COLD constexpr bool fail_dimension(call_state& s, const char* item, const dim& value) {
  const text operands = operands_of(s, code_at(item) == code::anchor ? item + 2 : item);
  const text what = text() << expression_at(s, item) << (operands.empty() ? "" : " with ") << operands.view();
  if (!value.is_valid()) return s.fail_arithmetic(value, what);
  return s.fail(errc::negative_dimension, "a dimension of at least 0", text() << value, text("it is ") << what.view());
}

// Appends the dims of the shape at `p`, which has brackets; false if its rank is not known.
constexpr bool build_shape(call_state& s, const char* p, dim_store<16>& out) {
  const size_t count = load8(p);
  p += 2;
  for (size_t i = 0; i < count; ++i) {
    const char* item = p;
    if (code_at(p) == code::dim_var) {
      const binding& variable = s.variables[load8(p + 1)];
      *out.words.extend(1) =
          variable.state == bound::dim ? out.adopt(variable.value, s.dims.pool.data()) : unknown_word;
      p += 2;
    } else if (is_run(code_at(p))) {
      if (!append_run(s, p, out)) return false;
      p = skip_item(p);
    } else {
      const dim value = evaluate(s, p);
      if (!value.is_valid() || !s.assumed.assume(value, relation::greater_equal, 0))
        return fail_dimension(s, item, value);
      out.push_back(value);
    }
  }
  return true;
}

constexpr void build_type(call_state& s, const char* p, type& out);

constexpr void build_compound(call_state& s, type_kind kind, std::string_view name, size_t count, const char* p,
                              type& out) {
  buffer<type, 2> params;
  for (size_t i = 0; i < count; ++i, p = skip_type(p)) build_type(s, p, *params.extend(1));
  out = type_access::compound(kind, name, params);
}

OPSIG_DETAIL_NOINLINE constexpr void build_other(call_state& s, const char* p, type& out) {
  s.recheck = true;
  const code c = code_at(p++);
  switch (c) {
    case code::bare:
      out = type::param_of(evaluate_element(s, p));
      break;
    case code::whole_var:
    case code::each_whole:
      out = type_access::make(s.kept_type(type_binding(s, load8(p))));
      break;
    case code::like_whole:
      out = without_shapes(type_access::make(s.kept_type(type_binding(s, load8(p)))));
      break;
    case code::type_attr:
      out = s.attr(load8(p)).as<type>();
      break;
    case code::seq:
      return build_compound(s, type_kind::seq, "", 1, p, out);
    case code::opt:
      return build_compound(s, type_kind::opt, "", 1, p, out);
    case code::map:
      return build_compound(s, type_kind::map, "", 2, p, out);
    case code::custom:
      return build_compound(s, type_kind::custom, name_at(p), load8(p + 1 + load8(p)), p + 2 + load8(p), out);
    case code::param_string:
      out = type::param_of(name_at(p));
      break;
    case code::string_attr:
      out = type();
      if (s.attr(load8(p))) out = type::param_of(s.attr(load8(p)).as<std::string_view>());
      break;
    case code::param_int: {
      const char* item = p;
      const dim value = evaluate(s, p);
      if (!value.is_valid()) fail_dimension(s, item, value);
      out = type::param_of(value);
      break;
    }
    case code::param_var:
      out = s.param_of(s.variables[load8(p)]);
      break;
    default:
      out = type();
  }
}

constexpr void build_type(call_state& s, const char* p, type& out) {
  if (!is_element(code_at(p))) return build_other(s, p, out);
  const dtype element = evaluate_element(s, p);
  const char* shape = skip_element(p);
  dim_store<16> dims;
  const bool bracketed = load8(shape) != no_brackets;
  const bool ranked = bracketed && build_shape(s, shape, dims);
  const bool any_shape = !bracketed || (load8(shape) == 1 && code_at(shape + 2) == code::any_run);
  if (!element || (!ranked && !any_shape)) s.recheck = true;
  type_access::set_tensor(out, ranked, element, dims.span());
}

// Fills the results of one output, which the layout has made room for.
OPSIG_DETAIL_NOINLINE constexpr bool build_output(call_state& s, size_t index) {
  const size_t first = s.output_starts[index];
  s.focus(field_kind::output, index);
  s.member_count = s.output_starts[index + 1] - first;
  for (s.member = 0; s.member < s.member_count && s.ok(); ++s.member) {
    const size_t at = first + s.member;
    if (at >= s.args.results.size() || !s.args.results[at].is_none()) {
      build_type(s, s.outputs[index].payload(), s.results[at]);
    } else if (s.outputs[index].arity() == arity::optional) {
      s.results[at] = none_type;
    } else {
      s.fail(errc::result_count, "it is not optional, so it cannot be left out");
    }
  }
  return s.ok();
}

}  // namespace opsig::detail
