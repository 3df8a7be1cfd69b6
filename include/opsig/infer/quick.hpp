// Shortcuts for the commonest case: ranked tensors of built-in types whose dimensions are numbers or short symbols.
// Each gives up at anything else, mistakes included, having done only what the general code would do first.
#pragma once

#include <opsig/infer/call_state.hpp>

namespace opsig::detail {

constexpr bool fold_constant(const call_state& s, const char*& p, int64_t& out);

OPSIG_DETAIL_INLINE constexpr bool fold_operand(const call_state& s, const char*& p, int64_t& out) {
  const code c = code_at(p);
  if (c == code::small_int) return out = static_cast<uint8_t>(p[1]), p += 2, true;
  if (c != code::dim_var) return fold_constant(s, p, out);
  const binding& variable = s.variables[load8(p + 1)];
  return out = variable.value, p += 2, variable.state == bound::dim && out >= 0;
}

// The value of an expression over constants, if it has one.
constexpr bool fold_constant(const call_state& s, const char*& p, int64_t& out) {
  const code c = code_at(p);
  if (c == code::small_int || c == code::dim_var) return fold_operand(s, p, out);
  if (c == code::int_attr) {
    const std::string_view value = encoding_of(s.attr(load8(p + 1)));
    return !value.empty() && (out = load_signed(value.data() + 1, value.size() - 1), p += 2, true);
  }
  if (c == code::sum_var) {
    const binding& list = s.variables[load8(p + 1)];
    const dim_span items = s.list_of(list);
    bool constant = list.state == bound::list;
    out = 0;
    for (size_t i = 0; constant && i != items.size; ++i)
      constant = items.words[i] >= 0 && checked_add(out, items.words[i], out);
    return p += 2, constant;
  }
  int64_t left = 0;
  int64_t right = 0;
  if (c < code::add || c == code::choose || !fold_operand(s, ++p, left) || !fold_operand(s, p, right)) return false;
  if (c <= code::maximum) return fold(static_cast<arithmetic>(int(c) - int(code::add)), left, right, out);
  const bool verdict = is_comparison(c)  ? holds(left, static_cast<relation>(int(c) - int(code::equal)), right)
                       : c == code::both ? left != 0 && right != 0
                                         : left != 0 || right != 0;
  return out = verdict ? 1 : 0, true;
}

constexpr bool quick_element(call_state& s, const char*& p, size_t id) {
  if (code_at(p) != code::element_var)
    return is_set(code_at(p)) && (set_mask(p) >> id & 1) != 0 && (p = skip_element(p), true);
  const size_t index = load8(p + 1);
  binding& variable = s.bindings[index];
  p += 2;
  if (variable.value == static_cast<word>(id)) return true;
  if (variable.value != 0 || (set_mask(s.type_vars[index].payload()) >> id & 1) == 0) return false;
  variable = {static_cast<word>(id), 0, bound::type, static_cast<uint8_t>(s.field)};
  return true;
}

constexpr bool quick_run(call_state& s, binding& run, bool broadcasts, const word* given, size_t length) {
  if (run.state == bound::no) {
    run = {static_cast<word>(s.dims.words.size()), static_cast<uint32_t>(length), bound::list,
           static_cast<uint8_t>(s.field)};
    word* to = s.dims.words.extend(length);
    for (size_t i = 0; i != length; ++i) to[i] = keep_scalar(given[i]);
    return true;
  }
  if (run.state != bound::list || length > run.count || (length < run.count && !broadcasts)) return false;
  const word* kept = s.dims.words.data() + run.value + (run.count - length);
  for (size_t i = 0; i != length; ++i)
    if (kept[i] != given[i] && (!broadcasts || given[i] != 1)) return false;
  return true;
}

// [*A, K@axis, *B], with or without `each`. `p` is at the first item.
constexpr bool quick_around_axis(call_state& s, const char* p, const word* dims, size_t rank) {
  const bool each = code_at(p + 4) == code::each_dim;
  if (code_at(p) != code::run_var || code_at(p + 2) != code::anchor || (!each && code_at(p + 4) != code::dim_var) ||
      code_at(p + 6) != code::run_var)
    return false;
  const attr_view axis = s.attr(load8(p + 3));
  const auto given = axis.as<int64_t>();
  const auto at = static_cast<size_t>(given < 0 ? given + static_cast<int64_t>(rank) : given);
  if (!axis || at >= rank || !quick_run(s, s.variables[load8(p + 1)], false, dims, at)) return false;
  binding& variable = s.variables[load8(p + 5)];
  if (each && variable.state == bound::no) s.start_entries(variable, unknown_word);
  if (!each && variable.state == bound::no) variable = {unknown_word, 0, bound::dim, static_cast<uint8_t>(s.field)};
  if (each ? variable.count != s.member_count : variable.state != bound::dim) return false;
  word& kept = each ? s.dims.words[static_cast<size_t>(variable.value) + s.member] : variable.value;
  if (kept != unknown_word && kept != dims[at]) return false;
  kept = dims[at];
  return quick_run(s, s.variables[load8(p + 7)], false, dims + at + 1, rank - at - 1);
}

// The first pass over one operand.
constexpr bool quick_match(call_state& s, const char* p, type_view t) {
  const size_t id = t.dtype_id();
  const size_t rank = t.count();
  if (!t.is_plain() || id == 0 || !quick_element(s, p, id)) return false;
  const size_t count = load8(p);
  if (count == no_brackets) return true;
  const size_t runs = load8(p + 1);
  if (runs == (one_run_form | general_form) && count == 3) return quick_around_axis(s, p + 2, t.words + 1, rank);
  if (runs > one_run_form || (runs == 0 ? rank != count : rank + 1 < count)) return false;
  const word* dim = t.words + 1;
  p += 2;
  for (size_t i = 0; i != count; ++i) {
    const code c = code_at(p);
    if (c == code::dim_var) {
      binding& variable = s.variables[load8(p + 1)];
      if (variable.state == bound::no) variable = {*dim, 0, bound::dim, static_cast<uint8_t>(s.field)};
      if (variable.state != bound::dim || variable.value != *dim) return false;
      p += 2;
      ++dim;
    } else if (c == code::run_var || c == code::broadcast || c == code::any_run) {
      binding& run = c == code::run_var ? s.variables[load8(p + 1)] : s.broadcast_run;
      if (c != code::any_run && !quick_run(s, run, c == code::broadcast, dim, rank + 1 - count)) return false;
      p += c == code::run_var ? 2 : 1;
      dim += rank + 1 - count;
    } else if (c >= code::add || (c == code::small_int && *dim == static_cast<uint8_t>(p[1]))) {
      p = skip_item(p);
      ++dim;
    } else {
      return false;
    }
  }
  return true;
}

// Whether `more` repeats all that `known` says, word for word.
constexpr bool plainly_refines(type_view more, type_view known) {
  if (known.kind() == type_kind::unknown) return true;
  if (known.kind() != type_kind::tensor || more.kind() != type_kind::tensor || known.dtype_id() == user_dtype_id ||
      (known.dtype_id() != 0 && known.dtype_id() != more.dtype_id()))
    return false;
  if (!known.has(ranked_flag)) return true;
  if (known.size != 1 + known.count() || known.has(values_flag) || !more.has(ranked_flag) ||
      more.count() != known.count())
    return false;
  for (size_t i = 1; i != known.size; ++i)
    if (known.words[i] != unknown_word && known.words[i] != more.words[i]) return false;
  return true;
}

constexpr bool quick_build(const call_state& s, const char* p, type& out) {
  const code element = code_at(p);
  if (element != code::element_var && element != code::one_dtype) return false;
  const word id = element == code::one_dtype ? static_cast<uint8_t>(p[1]) : s.bindings[load8(p + 1)].value;
  const size_t count = load8(p + 2);
  if (id <= 0 || !s.dims.pool.empty()) return false;
  word* const words = type_access::room(out);
  if (count == no_brackets)
    return type_access::settle(out, type_header(type_kind::tensor, static_cast<size_t>(id), 0, 0), 1), true;
  size_t size = 1;
  word signs = 0;
  p += 4;
  for (size_t i = 0; i != count; ++i) {
    const code c = code_at(p);
    if (c == code::run_var || c == code::broadcast) {
      const binding& run = c == code::run_var ? s.variables[load8(p + 1)] : s.broadcast_run;
      if (run.state != bound::list || size + run.count > inline_type_words) return false;
      const word* from = s.dims.words.data() + run.value;
      for (size_t k = 0, length = run.count; k != length; ++k) signs |= words[size++] = keep_scalar(from[k]);
      p += c == code::run_var ? 2 : 1;
      continue;
    }
    word value = unknown_word;
    if (c == code::dim_var) {
      if (const binding& variable = s.variables[load8(p + 1)]; variable.state == bound::dim) value = variable.value;
      p += 2;
    } else if (c == code::unknown_dim) {
      ++p;
    } else if (!fold_constant(s, p, value) || value < 0) {
      return false;
    }
    // A parameter of a custom type may have bound a negative number.
    if (size == inline_type_words || (value < 0 && value != unknown_word && tag_of(value) != word_tag::symbol))
      return false;
    signs |= words[size++] = value;
  }
  type_access::settle(
      out, ranked_tensor | (signs < 0 ? dynamic_flag : 0) | type_header({}, static_cast<size_t>(id), size - 1, 0),
      size);
  return true;
}

}  // namespace opsig::detail
