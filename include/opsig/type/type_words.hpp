// The storage of a type, and a view of it that walks nested types without copying.
//
//   tensor, element, integer(s)   header, dims, known elements, a user's dtype name, pooled expressions
//   floating                      header, the float's bits
//   all others                    header, name, then (word count, words) for each parameter
//
// The encoding is canonical: equal types have equal words.
#pragma once

#include <opsig/type/dtype.hpp>
#include <opsig/type/shape.hpp>

namespace opsig::inline v2 {

// What sort of type a type is. Those from `element` on are parameters of custom types.
enum class type_kind : std::uint8_t {
  unknown,  // ?
  none,     // stands in for an optional operand or result that is left out
  tensor,
  seq,
  opt,
  map,
  custom,  // !name<...>
  // Only as parameters of other types:
  element,
  integer,
  string,
  floating,
  integers,  // [3, 1]
};

namespace detail {

constexpr bool is_only_parameter(type_kind kind) {
  return kind == type_kind::element || kind == type_kind::integer || kind == type_kind::string ||
         kind == type_kind::floating || kind == type_kind::integers;
}

inline constexpr size_t inline_type_words = 14;
using type_words = buffer<word, inline_type_words>;

// The header: kind (4 bits), flags (4), dtype id (8), rank or parameter count (16), known elements (8), name size (23).
inline constexpr word kind_mask = 15;
inline constexpr word ranked_flag = 1 << 4;
inline constexpr word values_flag = 1 << 5;
inline constexpr word malformed_flag = 1 << 6;  // a negative or invalid dim, or past a limit, here or in a parameter
inline constexpr word dynamic_flag = 1 << 7;    // some dim is not a constant
inline constexpr size_t max_stored_count = 65'535;
inline constexpr size_t max_stored_name = (1 << 23) - 1;
inline constexpr word unknown_type_header = 0;

constexpr word type_header(type_kind kind, size_t dtype_id, size_t count, size_t name_size) {
  return static_cast<word>(uint64_t(kind) | uint64_t{dtype_id} << 8 | uint64_t{count} << 16 |
                           uint64_t{name_size} << 40);
}

struct type_view {
  const word* words;
  size_t size;

  [[nodiscard]] constexpr type_kind kind() const { return static_cast<type_kind>(words[0] & kind_mask); }
  [[nodiscard]] constexpr bool has(word flag) const { return (words[0] & flag) != 0; }
  [[nodiscard]] constexpr size_t dtype_id() const { return static_cast<size_t>(words[0] >> 8 & 255); }
  [[nodiscard]] constexpr size_t count() const { return static_cast<size_t>(words[0] >> 16 & 65'535); }
  [[nodiscard]] constexpr size_t value_count() const { return static_cast<size_t>(words[0] >> 32 & 255); }
  [[nodiscard]] constexpr size_t name_size() const { return static_cast<size_t>(words[0] >> 40); }
  [[nodiscard]] constexpr bool has_params() const {
    const type_kind own = kind();
    return own == type_kind::seq || own == type_kind::opt || own == type_kind::map || own == type_kind::custom;
  }

  [[nodiscard]] constexpr dim_span dims() const { return {words + 1, count(), words}; }
  [[nodiscard]] constexpr double floating() const { return double_of(static_cast<uint64_t>(words[1])); }
  [[nodiscard]] constexpr dim_span values() const { return {words + 1 + count(), value_count(), words}; }
  [[nodiscard]] constexpr text name() const {
    return unpack_chars(words + 1 + (has_params() ? 0 : count() + value_count()), name_size());
  }
  [[nodiscard]] constexpr dtype_class category() const {
    return dtype_id() == user_dtype_id ? dtype_class::other : dtype_rows[dtype_id()].category;
  }
  // A ranked tensor of a built-in type with nothing in its pool.
  [[nodiscard]] constexpr bool is_plain() const {
    return (words[0] & (kind_mask | ranked_flag | malformed_flag)) == (word(type_kind::tensor) | ranked_flag) &&
           size == 1 + count() + value_count();
  }
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr dtype element() const {
    if (dtype_id() == user_dtype_id) [[unlikely]]
      return user_element();
    return builtin_dtype(dtype_id());
  }
  [[nodiscard]] constexpr type_view param(size_t index) const {
    const word* at = words + 1 + words_for(name_size());
    for (; index > 0; --index) at += 1 + *at;
    return {at + 1, static_cast<size_t>(*at)};
  }

  constexpr void print(text& out) const {
    switch (kind()) {
      case type_kind::unknown:
        out << '?';
        return;
      case type_kind::none:
        out << "none";
        return;
      case type_kind::element:
        out << element();
        return;
      case type_kind::integer:
        return print_integer(out);
      case type_kind::floating:
        out << floating();
        return;
      case type_kind::integers:
        out << shape_access::make(dims());
        return;
      case type_kind::string:
        out << quoted{name()};
        return;
      case type_kind::tensor:
        return print_tensor(out);
      case type_kind::seq:
        out << "seq";
        break;
      case type_kind::opt:
        out << "opt";
        break;
      case type_kind::map:
        out << "map";
        break;
      case type_kind::custom:
        print_custom_name(out);
    }
    for (size_t i = 0; i < count(); ++i) {
      out << (i == 0 ? "<" : ", ");
      out << param(i);
    }
    if (count() != 0) out << '>';
  }

 private:
  [[nodiscard]] OPSIG_DETAIL_NOINLINE constexpr dtype user_element() const { return dtype::named(name()); }

  constexpr void print_custom_name(text& out) const {
    const text spelling = name();
    out << '!';
    if (is_dotted_name(spelling)) {
      out << spelling.view();
    } else {
      out << quoted{spelling};
    }
  }

  // An integer parameter that could be read as a type, a string or a float goes in parentheses.
  constexpr void print_integer(text& out) const {
    const text spelling = text() << dims()[0];
    const char first = spelling.view()[0];
    const bool is_like_float = spelling.view().starts_with("-inf") || spelling.view().starts_with("-nan");
    const bool plain = is_digit(first) || (first == '-' && !is_like_float) || (first >= 'A' && first <= 'Z');
    out << (plain ? "" : "(") << spelling.view() << (plain ? "" : ")");
  }

  constexpr void print_tensor(text& out) const {
    out << element();
    if (has(ranked_flag)) {
      out << shape_access::make(dims());
    } else {
      out << "[*]";
    }
    if (!has(values_flag)) return;
    separator comma;
    out << '{';
    for (size_t i = 0; i < value_count(); ++i) {
      out << comma();
      if (element().is_float()) {
        out << double_of(static_cast<uint64_t>(values().words[i]));
      } else {
        out << values()[i];
      }
    }
    out << '}';
  }
};

OPSIG_DETAIL_NOINLINE constexpr void pool_dims(type_words& out, size_t at, dim_span dims) {
  for (size_t i = 0; i < dims.size; ++i) {
    const word stored = dim_access::store(dims[i], out);
    out[at + i] = stored;
  }
}

// Sets the flags that the fast path of write_tensor leaves out, and stores what does not fit a word.
OPSIG_DETAIL_NOINLINE constexpr void finish_tensor(type_words& out, const dtype& element, dim_span dims) {
  if (id_of(element) == user_dtype_id) {
    out[0] |= type_header({}, 0, 0, element.name().size());
    pack_chars(out, element.name());
  }
  bool pooled = false;
  for (size_t i = 0; i < dims.size; ++i) {
    const word w = dims.words[i];
    if (w < 0) out[0] |= dynamic_flag;
    if (w >= 0 || w == unknown_word || tag_of(w) == word_tag::symbol) continue;
    pooled = pooled || tag_of(w) == word_tag::pooled;
    const bool fine =
        tag_of(w) == word_tag::pooled &&
        bounds(word_range{dims.base + pooled_offset(w), dims.base + pooled_offset(w) + pooled_size(w)}).high >= 0;
    if (!fine && static_cast<type_kind>(out[0] & kind_mask) == type_kind::tensor) out[0] |= malformed_flag;
  }
  if (pooled) pool_dims(out, 1, dims);
}

// Leaves room for `value_count` known elements. `flags` has the kind too.
constexpr void write_tensor(type_words& out, word flags, const dtype& element, dim_span dims, size_t value_count = 0) {
  if (dims.size > limits::rank) [[unlikely]] {
    flags |= malformed_flag;
    if (dims.size > max_stored_count) dims.size = max_stored_count;
  }
  out.clear();
  word* to = out.extend(1 + dims.size + value_count);
  word all_bits = 0;
  for (size_t i = 0; i < dims.size; ++i) {
    const word w = keep_scalar(dims.words[i]);
    to[1 + i] = w;
    all_bits |= w;
  }
  to[0] = flags | type_header({}, id_of(element), dims.size, 0) | static_cast<word>(value_count) << 32;
  // Every word but that of a valid constant is negative.
  const bool all_constant = all_bits >= 0;
  if (!all_constant || id_of(element) == user_dtype_id) finish_tensor(out, element, dims);
}

inline constexpr word ranked_tensor = word(type_kind::tensor) | ranked_flag;
// A function, since a constant that holds pointers would need relocating.
constexpr dim_span no_dims() { return {&unknown_type_header, 0, &unknown_type_header}; }

}  // namespace detail
}  // namespace opsig::inline v2
