// How dimensions and names are packed into 64-bit words, the storage of `type` and `shape`.
//
// A word of at least -2^62 is that number. Below it, the top four bits are a tag.
#pragma once

#include <opsig/base/text.hpp>

namespace opsig::detail {

using word = int64_t;

inline constexpr word least_plain_word = -(word{1} << 62);
inline constexpr word unknown_word = INT64_MIN;
inline constexpr word overflow_word = INT64_MIN + 1;
inline constexpr word division_by_zero_word = INT64_MIN + 2;

enum class word_tag : uint8_t { special = 8, symbol, pooled, atom };

constexpr word_tag tag_of(word w) { return static_cast<word_tag>(static_cast<uint64_t>(w) >> 60); }
constexpr word tagged(word_tag tag, uint64_t payload) { return static_cast<word>(uint64_t(tag) << 60 | payload); }
constexpr size_t bit_field(word w, int shift, int width) {
  return static_cast<size_t>(static_cast<uint64_t>(w) >> shift & ((uint64_t{1} << width) - 1));
}

// Hides a word or an address from the vectoriser. It would turn a loop over a few words into code that costs more than
// it saves, and in new GCCs would load addresses from a constant that needs relocating.
template <class T>
OPSIG_DETAIL_INLINE constexpr T keep_scalar(T value) {
  if (!OPSIG_DETAIL_AT_COMPILE_TIME()) OPSIG_DETAIL_FORGET(value);
  return value;
}

// Refers to a polynomial elsewhere in the same array.
constexpr word pooled_word(size_t offset, size_t size) {
  return tagged(word_tag::pooled, uint64_t{offset} << 16 | size);
}
constexpr size_t pooled_offset(word w) { return bit_field(w, 16, 32); }
constexpr size_t pooled_size(word w) { return bit_field(w, 0, 16); }

// Identifiers of up to ten characters fit one word, at six bits each and in alphabetical order.
inline constexpr char symbol_alphabet[] = " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";

constexpr bool fits_symbol_word(std::string_view name) { return name.size() <= 10 && is_identifier(name); }

// The position of an identifier's character in symbol_alphabet.
constexpr int symbol_code(char c) {
  if (c <= '9') return c - '0' + 1;
  if (c <= 'Z') return c - 'A' + 11;
  if (c == '_') return 37;
  return c - 'a' + 38;
}

constexpr word symbol_word(std::string_view name) {
  uint64_t packed = 0;
  for (const char c : name) packed = packed << 6 | static_cast<uint64_t>(symbol_code(c));
  return tagged(word_tag::symbol, packed << (60 - 6 * name.size()));
}

constexpr void print_symbol_word(text& out, word w) {
  for (int shift = 54; shift >= 0 && bit_field(w, shift, 6) != 0; shift -= 6)
    out << symbol_alphabet[bit_field(w, shift, 6)];
}

constexpr size_t words_for(size_t chars) { return (chars + 7) / 8; }

// The first character goes into the top byte, so that words compare as the text does.
template <class Words>
constexpr void pack_chars(Words& out, std::string_view chars) {
  for (size_t start = 0; start < chars.size(); start += 8) {
    uint64_t packed = 0;
    for (size_t i = start; i < start + 8; ++i) packed = packed << 8 | (i < chars.size() ? load8(&chars[i]) : 0);
    out.push_back(static_cast<word>(packed));
  }
}

constexpr text unpack_chars(const word* words, size_t count) {
  text chars;
  for (size_t i = 0; i < count; ++i)
    chars << static_cast<char>(bit_field(words[i / 8], 56 - 8 * static_cast<int>(i % 8), 8));
  return chars;
}

}  // namespace opsig::detail
