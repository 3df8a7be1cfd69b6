// Compiles the element type of a pattern: a type variable, an attribute, or a set.
#pragma once

#include <opsig/declare/pattern_parse.hpp>

namespace opsig::detail {

// The word before a type variable.
enum class quantifier : uint8_t { none, each, some, like };

constexpr void use_type_var(pattern_parse& p, size_t index, quantifier how) {
  declared_field& variable = p.scope.fields[index];
  const token name{variable.name, variable.size};
  p.summary.uses_names = true;
  if (p.site.place == pattern_place::range) return p.in.reject("the range of a type variable cannot use variables");
  // `some T` uses only the range of T.
  const bool uses_value = how != quantifier::some;
  if (uses_value) {
    const variable_use use = how == quantifier::each ? variable_use::each : variable_use::plain;
    if (variable.use != variable_use::none && variable.use != use)
      return p.in.reject(text() << name << " is used with and without 'each'; declare two variables");
    variable.use = use;
  }
  if (how == quantifier::each) walk_list(p, code::len_types, index);
  if (p.site.place == pattern_place::input && variable.source->form == body_kind::promotion)
    return p.in.reject(text() << name << " is the result of a promotion, so only outputs can use it");
  if (p.site.binds && uses_value) variable.is_bound = true;
  if (!(variable.is_bound && uses_value) && p.must_be_settled()) p.in.reject(nothing_gives(text("the type ") << name));
}

// A condition reads the variable and binds nothing.
constexpr void use_element_in_condition(pattern_parse& p, size_t index) {
  const declared_field& variable = p.scope.fields[index];
  if (p.site.place == pattern_place::range) return reject_in_range(p);
  if (variable.use == variable_use::each && !p.site.is_variadic)
    return p.in.reject(text() << token{variable.name, variable.size}
                              << " has a type for each item, so a condition cannot use it");
  p.summary.uses_names = true;
  p.out.put(code::element_var, index);
}

constexpr code element_var_code(quantifier how) {
  if (how == quantifier::each) return code::each_element;
  return how == quantifier::some ? code::some_element : code::element_var;
}

OPSIG_DETAIL_COLD constexpr void reject_element(pattern_parse& p, token name) {
  const attr_kind kind = p.scope.kind_of_attr(p.find(field_kind::attribute, name));
  if (kind != attr_kind::unset)
    return p.in.reject(text("the attribute ")
                       << name << " is of kind " << kind_name(kind).view() << "; use one of kind dtype or type here");
  if (p.find(field_kind::input, name) != not_found)
    return p.in.reject(text() << name << " is an input; to share its type, repeat its pattern, such as T[*S]");
  if (name.is("tensor")) return p.in.reject("a tensor is its element type and its shape, as in f32[2, ?] or T[*S]");
  if (name.is("i1")) return p.in.reject("the element type 'i1' is written bool");
  text advice = text("declare it with .type_var(\"") << name.view() << "\", ...)";
  if (*name.at >= 'a') advice << ", or write !" << name.view() << " for a type of your own";
  p.in.reject(text("undeclared type variable ") << name << "; " << p.scope.suggest_type(name.view(), advice).view());
}

// The mask of a built-in type or a named set, or 0.
constexpr uint64_t mask_named(token name) {
  const size_t id = builtin_dtype_id(name.at, name.size);
  if (id != 0) return uint64_t{1} << id;
  for (const named_set_row& row : named_sets)
    if (name.size < sizeof row.name && row.name[name.size] == 0 && same_bytes(row.name, name.at, name.size))
      return row.mask;
  return 0;
}

// A user's element type has a dotted name, of which `first` has been read.
constexpr token rest_of_dotted_name(pattern_cursor& in, token first) {
  while (in.name_continues()) {
    ++in.at;
    in.identifier();
  }
  return {first.at, static_cast<size_t>(in.at - first.at)};
}

// 0 past the limit, or where there is no number.
constexpr int small_number_at(pattern_cursor& in) {
  int value = 0;
  for (in.peek(); is_digit(*in.at) && value <= UINT16_MAX; ++in.at) value = value * 10 + (*in.at - '0');
  return value <= UINT16_MAX ? value : 0;
}

// "acme.q4", or with its sizes "acme.q4(144, 32)".
constexpr dtype user_dtype_at(pattern_cursor& in, token first) {
  const token name = rest_of_dotted_name(in, first);
  if (*in.at != '(') return dtype::named(name.view());
  ++in.at;
  const int bits = small_number_at(in);
  const int block = in.accept(',') ? small_number_at(in) : 1;
  if (bits == 0 || block == 0) in.expected("the bits and the elements of a block, each 1 to 65535");
  in.expect(')');
  return dtype::named(name.view(), bits, block);
}

// Adds the member that starts with `name` to the mask or to the user's types. False if it is none.
constexpr bool add_set_member(pattern_cursor& in, token name, uint64_t& mask, dtype_set& own_types) {
  if (in.name_continues()) {
    own_types |= user_dtype_at(in, name);
    return true;
  }
  const uint64_t member = mask_named(name);
  mask |= member;
  return member != 0;
}

// Takes members for as long as what follows a bar is one; anything else there is another alternative.
constexpr void parse_set(pattern_parse& p, token first) {
  uint64_t mask = 0;
  dtype_set members;
  if (!add_set_member(p.in, first, mask, members)) return reject_element(p, first);
  while (p.in.peek() == '|' && p.in.at[1] != '|') {
    const char* const bar = p.in.at++;
    if (add_set_member(p.in, p.in.next_identifier(), mask, members)) continue;
    p.in.at = bar;
    break;
  }
  if (set_access::lost_member(members))
    return p.in.reject(text("a set names at most ")
                       << dtype_set::max_user_types << " element types of a user's own, and " << user_dtype_advice);
  const node written{p.out.at};
  members |= set_access::make(mask);
  p.out.put_set(members);
  if (p.must_be_settled() && !written.is_set_of_one())
    p.in.reject(nothing_gives("the element type, which this set leaves open"));
}

// An element type on its own, which a bar would not join to another.
constexpr void parse_set_of_one(pattern_parse& p, token name) {
  const dtype element = p.in.name_continues() ? user_dtype_at(p.in, name) : dtype::named(name.view());
  if (!element) return p.in.reject(user_dtype_advice);
  p.out.put_set(element);
}

constexpr void parse_element(pattern_parse& p, token name, size_t type_var, quantifier how);

// What follows "attribute ??".
constexpr void parse_fallback(pattern_parse& p) {
  const token name = p.in.next_identifier();
  const size_t type_var = p.find(field_kind::type_var, name);
  if (name.size == 0 || (type_var != not_found && p.scope.fields[type_var].is_whole))
    return p.in.expected("an element type");
  if (!p.enter()) return;
  parse_element(p, name, type_var, quantifier::none);
  p.leave();
}

// `name` has been read, and `type_var` is the variable of that name, if there is one.
constexpr void parse_element(pattern_parse& p, token name, size_t type_var, quantifier how) {
  if (type_var != not_found) {
    use_type_var(p, type_var, how);
    return p.out.put(element_var_code(how), type_var);
  }
  const size_t attr = p.in.name_continues() ? not_found : p.find(field_kind::attribute, name);
  if (p.scope.kind_of_attr(attr) != attr_kind::dtype) return parse_set(p, name);
  p.summary.uses_names = true;
  const bool has_fallback = p.in.peek() == '?' && p.in.at[1] == '?';
  if (!has_fallback) return p.out.put(code::dtype_attr, attr);
  p.in.at += 2;
  p.out.put(code::dtype_attr_or, attr);
  parse_fallback(p);
}

}  // namespace opsig::detail
