// Matching an operand's type against a pattern, binding its variables on the way.
#pragma once

#include <opsig/infer/match_shape.hpp>

namespace opsig::detail {

// An unknown type fits every pattern; it is walked all the same, so that its variables learn that it was there.
class type_matcher {
 public:
  constexpr explicit type_matcher(const matching& context) : m_(context), s_(context.s) {}

  constexpr bool match(const char* p, type_view t) {
    if (!is_element(code_at(p))) return match_other(p, t);
    if (t.kind() != type_kind::tensor && t.kind() != type_kind::unknown) return m_.fail(errc::type_mismatch);
    if (!match_element(p, t)) return false;
    p = skip_element(p);
    return load8(p) == no_brackets || shape_matcher(m_, t).match(p);
  }

 private:
  static constexpr bool in_set(const char* set, type_view t) {
    if (t.dtype_id() == 0 || (set_mask(set) >> t.dtype_id() & 1) != 0) [[likely]]
      return true;
    return code_at(set) == code::user_set && decode_set(set).contains(t.element());
  }

  constexpr bool match_element(const char* p, type_view t) {
    const code c = code_at(p);
    if (c <= code::unknown_dtype) return in_set(p, t) || m_.fail(errc::type_mismatch);
    if (c >= code::dtype_attr) return match_attr_element(p, t);
    if (m_.mode == pass::check) return true;
    const size_t index = load8(p + 1);
    if (!in_set(s_.type_vars[index].payload(), t)) return fail_outside(index);
    if (!m_.binds() || c == code::some_element || (s_.member_count == 0 && c != code::each_element)) return true;
    binding& variable = s_.bindings[index];
    if (c == code::element_var && t.dtype_id() != user_dtype_id) [[likely]] {
      const auto id = static_cast<word>(t.dtype_id());
      if (variable.value == 0) variable = {id, 0, id == 0 ? bound::unknown : bound::type, s_.source()};
      return id == 0 || variable.value == id || fail_rebound(index, variable.value);
    }
    return bind_type(variable, c == code::each_element, type::param_of(t.element())) ||
           fail_rebound(index, type_binding(s_, index));
  }

  OPSIG_DETAIL_NOINLINE constexpr bool match_attr_element(const char* p, type_view t) {
    const attr_view value = s_.attr(load8(p + 1));
    if (!value) return code_at(p) == code::dtype_attr || match_element(p + 2, t);
    return t.dtype_id() == 0 || t.element() == value.as<dtype>() ||
           m_.fail(errc::type_mismatch, text(s_.attrs[load8(p + 1)].name()) << " is " << value);
  }

  OPSIG_DETAIL_COLD constexpr bool fail_outside(size_t index) {
    return m_.fail(errc::type_mismatch, text(s_.type_vars[index].name())
                                            << " must be " << type_var_field(s_.type_vars, index).pattern());
  }
  OPSIG_DETAIL_COLD constexpr bool fail_rebound(size_t index, word value) {
    return m_.fail(errc::type_mismatch,
                   m_.origin_of(s_.type_vars[index].name(), spelling_of(s_.type_of(value)), s_.bindings[index]));
  }

  OPSIG_DETAIL_NOINLINE constexpr bool bind_type(binding& variable, bool each, const type& given) {
    const size_t entry = each ? m_.entry_of(variable, 0) : 0;
    if (entry == SIZE_MAX || s_.member_count == 0) return entry != SIZE_MAX;
    word& kept = each ? s_.dims.words[entry] : variable.value;
    const type before = s_.type_of(kept);
    type merged = before;
    if (!unify(merged, given, s_.assumed)) return false;
    if (!each && kept == 0) variable = {0, 0, given.is_unknown() ? bound::unknown : bound::type, s_.source()};
    if (merged != before)
      kept = merged.kind() == type_kind::element ? s_.keep(merged.element()) : s_.keep(type_access::view(merged));
    return true;
  }

  [[nodiscard]] constexpr bool could_fit(const char* p, type_view t) const {
    const matching trial{s_, p, t, pass::trial};
    return type_matcher(trial).match(p, t);
  }

  constexpr bool match_whole(code c, size_t index, type_view t) {
    if (m_.mode == pass::check) return true;
    if (!could_fit(s_.type_vars[index].payload(), t)) return fail_outside(index);
    if (!m_.binds() || c == code::some_whole) return true;
    type given = type_access::make(t).without_values();
    if (c == code::like_whole) given = without_shapes(given);
    return bind_type(s_.bindings[index], c == code::each_whole, given) || fail_rebound(index, type_binding(s_, index));
  }

  // Variables are bound only where a single alternative fits.
  constexpr bool match_alternatives(const char* p, type_view t) {
    const size_t count = load8(p++);
    size_t fitting = 0;
    const char* chosen = p;
    for (size_t i = 0; i < count; ++i, p = skip_type(p)) {
      if (!could_fit(p, t)) continue;
      if (fitting++ == 0) chosen = p;
      // Its variables learn that an operand may have been there, or a promotion would leave them out.
      if (m_.binds() && !match(p, type_access::view(unknown_type))) return false;
    }
    if (fitting == 0) return m_.fail(errc::type_mismatch);
    return fitting > 1 || m_.mode == pass::trial || match(chosen, t);
  }

  constexpr bool match_params(type_kind kind, std::string_view name, size_t count, const char* p, type_view t) {
    const bool unknown = t.kind() == type_kind::unknown;
    if (!unknown && (t.kind() != kind || t.count() != count || t.name() != name)) return m_.fail(errc::type_mismatch);
    for (size_t i = 0; i < count; ++i, p = skip_type(p))
      if (!match(p, unknown ? t : t.param(i))) return false;
    return true;
  }

  constexpr bool match_param_var(size_t index, type_view t) {
    if (!m_.binds() || t.kind() == type_kind::unknown) return true;
    binding& variable = s_.variables[index];
    const bool agree = t.kind() == type_kind::integer
                           ? shape_matcher::bind_dim(m_, variable, t.dims().words[0], t.words)
                           : variable.state != bound::dim && bind_type(variable, false, type_access::make(t));
    if (agree) return true;
    return m_.fail(errc::type_mismatch,
                   m_.origin_of(s_.record.variable_name(index), spelling_of(s_.param_of(variable)), variable));
  }

  // For what stands for one type: an attribute, a string, an integer expression.
  constexpr bool match_built(const char* p, type_view t) {
    const bool constant = code_at(p) != code::param_int || code_at(p + 1) <= code::large_int;
    if (constant == (m_.mode == pass::check)) return true;
    type wanted;
    build_type(s_, p, wanted);
    const type given = type_access::make(t);
    if (m_.mode == pass::trial ? compatible(wanted, given) : unify(wanted, given, s_.assumed)) return s_.ok();
    return m_.fail(errc::type_mismatch, spelling_of(given) << " is not " << spelling_of(wanted).view());
  }

  OPSIG_DETAIL_NOINLINE constexpr bool match_other(const char* p, type_view t) {
    const code c = code_at(p++);
    switch (c) {
      case code::any_type:
      case code::unknown_type:
        return true;
      case code::bare:
        return t.kind() == type_kind::element || t.kind() == type_kind::unknown ? match_element(p, t)
                                                                                : m_.fail(errc::type_mismatch);
      case code::whole_var:
      case code::each_whole:
      case code::some_whole:
      case code::like_whole:
        return match_whole(c, load8(p), t);
      case code::seq:
        return match_params(type_kind::seq, "", 1, p, t);
      case code::opt:
        return match_params(type_kind::opt, "", 1, p, t);
      case code::map:
        return match_params(type_kind::map, "", 2, p, t);
      case code::custom:
        return match_params(type_kind::custom, name_at(p), load8(p + 1 + load8(p)), p + 2 + load8(p), t);
      case code::alternatives:
        return match_alternatives(p, t);
      case code::param_var:
        return match_param_var(load8(p), t);
      default:
        return match_built(p - 1, t);
    }
  }

  const matching& m_;
  call_state& s_;
};

OPSIG_DETAIL_NOINLINE constexpr bool match_operand(call_state& s, const char* pattern, const type& operand, pass mode) {
  const matching context{s, pattern, type_access::view(operand), mode};
  return type_matcher(context).match(pattern, context.operand);
}

}  // namespace opsig::detail
