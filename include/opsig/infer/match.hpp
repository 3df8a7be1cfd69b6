// Matching an operand's type against a pattern, binding its variables on the way.
#pragma once

#include <opsig/infer/match_shape.hpp>

namespace opsig::detail {

// Puts back, on `restore`, all that matching an operand changes.
class saved_bindings {
 public:
  constexpr explicit saved_bindings(call_state& s) : s_(s), dims_(s.dims), assumed_(s.assumed) {
    bindings_.append(s.bindings, s.binding_count());
  }
  [[nodiscard]] constexpr bool has_bound_a_variable() const {
    for (size_t i = s_.type_vars.size; i != bindings_.size(); ++i)
      if (bindings_[i].state != s_.bindings[i].state) return true;
    return false;
  }
  constexpr void restore() const {
    for (size_t i = 0; i != bindings_.size(); ++i) s_.bindings[i] = bindings_[i];
    s_.dims = dims_;
    s_.assumed = assumed_;
    if (!s_.ok()) s_.forgive();
  }

 private:
  call_state& s_;
  buffer<binding, 16> bindings_;
  dim_store<128> dims_;
  assumptions assumed_;
};

// An unknown type fits every pattern; it is walked all the same, so that its variables learn that it was there.
class type_matcher {
 public:
  constexpr explicit type_matcher(matching& context) : m_(context), s_(context.s) {}

  constexpr bool match(node pattern, type_view t) {
    if (!pattern.is(code_class::tensor)) return match_other(pattern, t);
    if (t.kind() != type_kind::tensor && t.kind() != type_kind::unknown) return m_.fail(errc::type_mismatch);
    if (!match_element(pattern.element(), t)) return false;
    return !pattern.has_brackets() || shape_matcher(m_, pattern, t).match();
  }

 private:
  static constexpr bool in_set(node set, type_view t) {
    if (t.dtype_id() == 0 || has_member(set, t.dtype_id())) [[likely]]
      return true;
    return set.op() == code::user_set && set.contains(t.element());
  }

  constexpr bool match_element(node element, type_view t) {
    if (element.is(code_class::set)) return in_set(element, t) || m_.fail(errc::type_mismatch);
    if (element.form().kind == pattern_kind::attribute) return match_attr_element(element, t);
    if (m_.mode == pass::check) return true;
    const size_t index = element.index();
    if (!in_set(s_.type_vars[index].pattern(), t)) return fail_outside(index);
    if (!m_.binds() || element.op() == code::some_element) return true;
    const bool each = element.op() == code::each_element;
    if (!each && s_.member_count == 0) return true;
    if (!each && t.dtype_id() != user_dtype_id) [[likely]]
      return bind_builtin(index, static_cast<word>(t.dtype_id()));
    return bind_type(s_.bindings[index], each, type::param_of(t.element())) || fail_rebound(index);
  }

  constexpr bool bind_builtin(size_t index, word id) {
    binding& variable = s_.bindings[index];
    if (variable.value == 0) variable = {id, 0, id == 0 ? bound::unknown : bound::type, s_.source()};
    return id == 0 || variable.value == id || fail_rebound(index);
  }

  OPSIG_DETAIL_NOINLINE constexpr bool match_attr_element(node element, type_view t) {
    const attr_view value = s_.attr(element.index());
    if (!value) return element.op() == code::dtype_attr || match_element(element.first(), t);
    if (t.dtype_id() == 0 || t.element() == value.as<dtype>()) return true;
    return m_.fail(errc::type_mismatch, text(s_.attrs[element.index()].name()) << " is " << value);
  }

  OPSIG_DETAIL_COLD constexpr bool fail_outside(size_t index) {
    const field_bytes variable = s_.type_vars[index];
    return m_.fail(errc::type_mismatch, text(variable.name()) << " must be " << s_.pattern_of(variable.pattern()));
  }
  OPSIG_DETAIL_COLD constexpr bool fail_rebound(size_t index) {
    const text held = spelling_of(s_.type_of(s_.type_binding(index)));
    return m_.fail(errc::type_mismatch, m_.origin_of(s_.type_vars[index].name(), held, s_.bindings[index]));
  }

  OPSIG_DETAIL_NOINLINE constexpr bool bind_type(binding& variable, bool each, const type& next) {
    const size_t entry = each ? m_.entry_of(variable, 0) : 0;
    if (entry == no_entry) return false;
    if (s_.member_count == 0) return true;
    word& kept = each ? s_.dims.words[entry] : variable.value;
    const type before = s_.type_of(kept);
    type merged = before;
    if (!unify(merged, next, s_.assumed)) return false;
    if (!each && kept == 0) variable = {0, 0, next.is_unknown() ? bound::unknown : bound::type, s_.source()};
    if (merged != before)
      kept = merged.kind() == type_kind::element ? s_.keep(merged.element()) : s_.keep(type_access::view(merged));
    return true;
  }

  // `maybe` where that depends on symbols.
  [[nodiscard]] constexpr truth could_fit(node pattern, type_view t) const {
    matching trial{s_, pattern, t, pass::trial};
    if (!type_matcher(trial).match(pattern, t)) return truth::no;
    return trial.depends_on_symbols ? truth::maybe : truth::yes;
  }

  constexpr bool match_both_passes(node pattern, type_view t) {
    matching first{s_, m_.root, m_.operand, pass::bind};
    matching second{s_, m_.root, m_.operand, pass::check};
    return type_matcher(first).match(pattern, t) && type_matcher(second).match(pattern, t);
  }

  constexpr bool match_whole(node use, type_view t) {
    if (m_.mode == pass::check) return true;
    const size_t index = use.index();
    const node range = s_.type_vars[index].pattern();
    const truth fits = could_fit(range, t);
    if (fits == truth::no) return fail_outside(index);
    if (fits == truth::maybe) m_.depends_on_symbols = true;
    if (!m_.binds()) return true;
    // A range has no variables, so this only assumes that its numbers fit.
    if (fits == truth::maybe && !match_both_passes(range, t)) return false;
    if (use.op() == code::some_whole) return true;
    type next = type_access::make(t).without_values();
    if (use.op() == code::like_whole) next = without_shapes(next);
    return bind_type(s_.bindings[index], use.op() == code::each_whole, next) || fail_rebound(index);
  }

  // The margin of all that it would assume to match the pattern.
  OPSIG_DETAIL_NOINLINE constexpr dim margin_of_match(node pattern, type_view t) {
    const saved_bindings before(s_);
    s_.assumed = assumptions();
    dim all = match_both_passes(pattern, t) ? always : never;
    for (const assumption& one : s_.assumed) all = margin_of_both(all, margin_of(one.left, one.how, one.right));
    // The call goes on without such a variable, so what its other uses require is not known.
    const bool leaves_unstated = before.has_bound_a_variable();
    before.restore();
    if (leaves_unstated) assumptions_access::add_unstated(s_.assumed);
    return all;
  }

  // An input waits for the second pass with this, so that the alternatives see what the other inputs bind.
  OPSIG_DETAIL_NOINLINE constexpr bool assume_one_fits(node all, type_view t) {
    if (m_.binds() && s_.kind == field_kind::input) {
      s_.has_open_alternatives = true;
      return true;
    }
    dim any = never;
    for (size_t i = 0; i != all.count(); ++i) any = margin_of_either(any, margin_of_match(all.part(i), t));
    s_.read_unknown = false;
    return assume_margin(s_, any) || m_.fail(errc::type_mismatch);
  }

  // Variables are bound only where a single alternative fits.
  constexpr bool match_alternatives(node all, type_view t) {
    size_t fitting = 0;
    bool is_open = false;
    node chosen = all.first();
    node choice = all.first();
    for (size_t left = all.count(); left != 0; --left) {
      const truth fits = could_fit(choice, t);
      if (fits != truth::no) {
        ++fitting;
        chosen = choice;
        if (fits == truth::maybe) is_open = true;
        // Its variables learn that an operand may have been there, or a promotion would leave them out.
        if (m_.binds() && !match(choice, type_access::view(unknown_type))) return false;
      }
      choice = choice.next();
    }
    if (fitting == 0) return m_.fail(errc::type_mismatch);
    if (is_open) m_.depends_on_symbols = true;
    if (m_.mode == pass::trial) return true;
    if (fitting == 1) return match(chosen, t);
    return !is_open || assume_one_fits(all, t);
  }

  static constexpr bool has_pack(node compound) {
    for (size_t i = 0; i != compound.part_count(); ++i)
      if (compound.part(i).op() == code::pack) return true;
    return false;
  }

  // The `count` parameters from `first` on. With none, its variables become empty lists.
  constexpr bool match_pack(node item, type_view t, size_t first, size_t count) {
    if (count != 0) return each_in_pack(s_, count, [&] { return match(item, t.param(first + s_.member)); });
    const size_t outer_count = s_.member_count;
    s_.member_count = 0;
    const bool fits = match(item, type_access::view(unknown_type));
    s_.member_count = outer_count;
    return fits;
  }

  constexpr bool match_compound(node pattern, type_view t) {
    const size_t count = pattern.part_count();
    const bool unknown = t.kind() == type_kind::unknown;
    if (!unknown) {
      const bool is_alike = t.kind() == compound_kind(pattern) && t.name() == compound_name(pattern);
      if (!is_alike || (has_pack(pattern) ? t.count() + 1 < count : t.count() != count))
        return m_.fail(errc::type_mismatch);
    }
    node part = pattern.first();
    size_t next = 0;
    for (size_t left = count; left != 0; --left) {
      if (part.op() != code::pack) {
        if (!match(part, unknown ? t : t.param(next))) return false;
        ++next;
      } else if (!unknown) {
        if (!match_pack(part.first(), t, next, t.count() + 1 - count)) return false;
        next += t.count() + 1 - count;
      }
      part = part.next();
    }
    return true;
  }

  // While it is undecided, the operand must fit one of the two, and binds nothing.
  constexpr bool match_choice(node choice, type_view t) {
    const truth first = takes_first_type(s_, choice);
    if (!s_.ok()) return false;
    if (first != truth::maybe) return match(choice.part(first == truth::yes ? 1 : 2), t);
    if (could_fit(choice.part(1), t) == truth::no && could_fit(choice.part(2), t) == truth::no)
      return m_.fail(errc::type_mismatch);
    const type_view unknown = type_access::view(unknown_type);
    return !m_.binds() || (match(choice.part(1), unknown) && match(choice.part(2), unknown));
  }

  // The integers lie as a tensor's dims do, so they are matched as its shape.
  constexpr bool match_integer_list(node tensor, type_view t) {
    if (t.kind() == type_kind::unknown) return match(tensor, t);
    if (t.kind() != type_kind::integers) return m_.fail(errc::type_mismatch);
    type_words words;
    words.append(t.words, t.size);
    words[0] = (words[0] & ~kind_mask) | ranked_tensor;
    return match(tensor, {words.data(), words.size()});
  }

  constexpr bool match_param_var(size_t index, type_view t) {
    if (!m_.binds() || t.kind() == type_kind::unknown) return true;
    binding& variable = s_.variables[index];
    const bool agree = t.kind() == type_kind::integer
                           ? bind_dim(s_, variable, t.dims(), 0)
                           : variable.state != bound::dim && bind_type(variable, false, type_access::make(t));
    if (agree) return true;
    return m_.fail(errc::type_mismatch,
                   m_.origin_of(s_.record.variable_name(index), spelling_of(s_.param_of(variable)), variable));
  }

  // For what stands for one type: an attribute, a string, a float, an integer expression.
  constexpr bool match_built(node pattern, type_view t) {
    const bool uses_variables = pattern.is_integer() && !pattern.is(code_class::literal);
    if (uses_variables != (m_.mode == pass::check)) return true;
    type wanted;
    build_type(s_, pattern, precision::exact, wanted);
    const type found = type_access::make(t);
    assumptions needed;
    const bool fits = unify(wanted, found, m_.mode == pass::trial ? needed : s_.assumed);
    if (!needed.empty()) m_.depends_on_symbols = true;
    if (fits) return s_.ok();
    return m_.fail(errc::type_mismatch, spelling_of(found) << " is not " << spelling_of(wanted).view());
  }

  OPSIG_DETAIL_NOINLINE constexpr bool match_other(node pattern, type_view t) {
    if (pattern.is_element()) {
      if (t.kind() != type_kind::element && t.kind() != type_kind::unknown) return m_.fail(errc::type_mismatch);
      return match_element(pattern, t);
    }
    switch (pattern.op()) {
      case code::any_type:
      case code::unknown:
        return true;
      case code::whole_var:
      case code::each_whole:
      case code::some_whole:
      case code::like_whole:
        return match_whole(pattern, t);
      case code::seq:
      case code::opt:
      case code::map:
      case code::custom:
        return match_compound(pattern, t);
      case code::alternatives:
        return match_alternatives(pattern, t);
      case code::choose_type:
        return match_choice(pattern, t);
      case code::integer_list:
        return match_integer_list(pattern.first(), t);
      case code::param_var:
        return match_param_var(pattern.index(), t);
      default:
        return match_built(pattern, t);
    }
  }

  matching& m_;
  call_state& s_;
};

OPSIG_DETAIL_NOINLINE constexpr bool match_operand(call_state& s, node pattern, const type& operand, pass mode) {
  matching context{s, pattern, type_access::view(operand), mode};
  return type_matcher(context).match(pattern, context.operand);
}

}  // namespace opsig::detail
