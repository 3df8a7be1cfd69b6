// Shortcuts for the commonest case: ranked tensors of built-in types whose dimensions are numbers or short symbols.
// Each gives up at anything else, mistakes included, having done only what the general code would do first.
#pragma once

#include <opsig/infer/call_state.hpp>

namespace opsig::detail {

constexpr bool fold_constant(const call_state& s, const char*& p, int64_t& out);

[[gnu::always_inline]] constexpr bool fold_operand(const call_state& s, const char*& p, int64_t& out) {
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
    const std::string_view value = s.attr(load8(p + 1)).encoding();
    return !value.empty() && (out = load_signed(value.data() + 1, value.size() - 1), p += 2, true);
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
    run = {static_cast<word>(s.dims.slots.size()), static_cast<uint32_t>(length), bound::list,
           static_cast<uint8_t>(s.field)};
    word* to = s.dims.slots.extend(length);
    for (size_t i = 0; i != length; ++i) to[i] = keep_scalar(given[i]);
    return true;
  }
  if (run.state != bound::list || length > run.count || (length < run.count && !broadcasts)) return false;
  const word* kept = s.dims.slots.data() + run.value + (run.count - length);
  for (size_t i = 0; i != length; ++i)
    if (kept[i] != given[i] && (!broadcasts || given[i] != 1)) return false;
  return true;
}

// The first pass over one operand.
constexpr bool quick_match(call_state& s, const char* p, type_view t) {
  const size_t id = t.dtype_id();
  const size_t rank = t.count();
  const bool plain = (t.words[0] & (kind_mask | ranked_flag | malformed_flag)) == ranked_tensor &&
                     t.size == 1 + rank + t.value_count();
  if (!plain || id == 0 || !quick_element(s, p, id)) return false;
  const size_t count = load8(p);
  if (count == no_brackets) return true;
  const size_t runs = load8(p + 1);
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
      const word* from = s.dims.slots.data() + run.value;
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
