// Patterns are parsed once, at declaration, into this prefix code.
//
//   type      any_type | unknown | element shape | bare element | whole... | seq type | custom... | alternatives...
//   shape     item count or no_brackets, then (if there are brackets) form flags and the items
//   item      a run, or an expression, which an anchor may precede
#pragma once

#include <opsig/base/bytes.hpp>
#include <opsig/type/dtype_set.hpp>

namespace opsig::detail {

// The comments give the operands: v a pattern variable, t a type variable, a an attribute, f a field.
enum class code : uint8_t {
  // Elements. In place of a type, one is followed by a shape.
  one_dtype,      // id
  small_set,      // 16-bit mask
  large_set,      // 64-bit mask
  user_set,       // 64-bit mask, count, names
  any_dtype,      //
  unknown_dtype,  //
  element_var,    // t
  each_element,   // t
  some_element,   // t
  dtype_attr,     // a
  dtype_attr_or,  // a, element
  // Types.
  any_type,
  unknown_type,
  bare,          // element: a map's key or a parameter
  whole_var,     // t
  each_whole,    // t
  some_whole,    // t
  like_whole,    // t
  type_attr,     // a
  seq,           // type
  opt,           // type
  map,           // type, type
  custom,        // name, count, types
  alternatives,  // count, types
  param_var,     // v
  param_int,     // expression
  param_string,  // name
  string_attr,   // a
  // Runs of dimensions.
  run_var,    // v
  attr_run,   // a
  any_run,    //
  broadcast,  //
  anchor,     // a, expression
  // Expressions.
  unknown_dim,
  small_int,   // 8 bits
  large_int,   // 64 bits
  dim_var,     // v
  each_dim,    // v
  int_attr,    // a
  each_attr,   // a
  sum_var,     // v
  sum_attr,    // a
  prod_var,    // v
  prod_attr,   // a
  len_var,     // v
  len_attr,    // a
  len_types,   // t
  len_input,   // f
  len_output,  // f
  attr_item,   // a, expression
  negate,      // expression
  // Two expressions each: in the order of `arithmetic`, then of `relation`.
  add,
  subtract,
  multiply,
  divide,
  remainder,
  minimum,
  maximum,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  both,
  either,
  choose,  // three expressions
};

inline constexpr uint8_t no_brackets = 255;

// A shape's form. With neither of the first two, every item is one dimension.
inline constexpr uint8_t one_run_form = 1;
inline constexpr uint8_t general_form = 2;  // several runs, or an anchor
inline constexpr uint8_t into_form = 4;     // the operand broadcasts into the shape
inline constexpr uint8_t late_form = 8;     // runs whose lengths other inputs give

constexpr code code_at(const char* p) { return static_cast<code>(*p); }
constexpr bool is_element(code c) { return c <= code::dtype_attr_or; }
constexpr bool is_set(code c) { return c <= code::any_dtype; }
constexpr bool is_run(code c) { return c >= code::run_var && c <= code::broadcast; }
constexpr bool is_comparison(code c) { return c >= code::equal && c <= code::greater_equal; }
constexpr std::string_view name_at(const char* p) { return {p + 1, load8(p)}; }

constexpr const char* skip_element(const char* p) {
  switch (code_at(p)) {
    case code::small_set:
      return p + 3;
    case code::large_set:
      return p + 9;
    case code::any_dtype:
    case code::unknown_dtype:
      return p + 1;
    case code::dtype_attr_or:
      return skip_element(p + 2);
    case code::user_set: {
      const char* name = p + 10;
      for (size_t i = 0; i < load8(p + 9); ++i) name += 1 + load8(name);
      return name;
    }
    default:
      return p + 2;
  }
}

constexpr const char* skip_item(const char* p) {
  const code c = code_at(p);
  if (c == code::any_run || c == code::broadcast || c == code::unknown_dim) return p + 1;
  if (c == code::large_int) return p + 9;
  if (c == code::anchor || c == code::attr_item) return skip_item(p + 2);
  if (c < code::negate) return p + 2;
  p = skip_item(p + 1);
  if (c == code::negate) return p;
  return c == code::choose ? skip_item(skip_item(p)) : skip_item(p);
}

constexpr const char* skip_shape(const char* p) {
  const size_t count = load8(p);
  if (count == no_brackets) return p + 1;
  p += 2;
  for (size_t i = 0; i < count; ++i) p = skip_item(p);
  return p;
}

constexpr const char* skip_type(const char* p) {
  if (is_element(code_at(p))) return skip_shape(skip_element(p));
  switch (code_at(p)) {
    case code::any_type:
    case code::unknown_type:
      return p + 1;
    case code::bare:
      return skip_element(p + 1);
    case code::seq:
    case code::opt:
      return skip_type(p + 1);
    case code::map:
      return skip_type(skip_type(p + 1));
    case code::param_int:
      return skip_item(p + 1);
    case code::param_string:
      return p + 2 + load8(p + 1);
    case code::custom:
      p += 1 + load8(p + 1);
      [[fallthrough]];
    case code::alternatives: {
      const size_t count = load8(p + 1);
      p += 2;
      for (size_t i = 0; i < count; ++i) p = skip_type(p);
      return p;
    }
    default:
      return p + 2;
  }
}

// Of the built-in members of a set.
constexpr uint64_t set_mask(const char* p) {
  const code c = code_at(p);
  if (c == code::small_set) return load16(p + 1);
  if (c == code::one_dtype) return uint64_t{1} << *++p;
  return c == code::large_set || c == code::user_set ? load64(p + 1) : every_dtype;
}

constexpr dtype_set decode_set(const char* p) {
  dtype_set set = set_access::make(set_mask(p));
  if (code_at(p) != code::user_set) return set;
  const char* name = p + 10;
  for (size_t i = 0; i < load8(p + 9); ++i, name += 1 + load8(name)) set |= dtype::named(name_at(name));
  return set;
}

// The member of a set of one; otherwise unknown.
constexpr dtype only_member(const char* p) {
  if (code_at(p) == code::one_dtype) return builtin_dtype(load8(p + 1));
  const bool single = code_at(p) == code::user_set && load64(p + 1) == 0 && p[9] == 1;
  return single ? dtype::named(name_at(p + 10)) : dtype();
}

inline constexpr size_t max_set_code = 10 + dtype_set::max_user_types * (1 + dtype::max_name);

// Both return the end of what they wrote.
constexpr char* encode_mask(char* out, uint64_t mask) {
  if (mask == every_dtype) return *out = char(code::any_dtype), out + 1;
  if (mask != 0 && (mask & (mask - 1)) == 0)
    return out[0] = char(code::one_dtype), out[1] = char(OPSIG_DETAIL_TRAILING_ZEROS(mask)), out + 2;
  const size_t width = mask <= 0xffff ? 2 : 8;
  *out = char(width == 2 ? code::small_set : code::large_set);
  store(out + 1, mask, width);
  return out + 1 + width;
}

constexpr char* encode_set(char* out, const dtype_set& set) {
  const size_t users = set_access::user_count(set);
  if (users == 0 || set.is_any()) return encode_mask(out, set_access::mask(set));
  *out = char(code::user_set);
  store(out + 1, set_access::mask(set), 8);
  out[9] = static_cast<char>(users);
  out += 10;
  for (size_t i = 0; i < users; ++i) {
    const std::string_view name = set_access::user_name(set, i);
    *out++ = static_cast<char>(name.size());
    for (const char c : name) *out++ = c;
  }
  return out;
}

}  // namespace opsig::detail
