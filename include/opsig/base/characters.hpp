// Classes of characters and the grammar of names, whatever the locale.
#pragma once

#include <opsig/base/bytes.hpp>
#include <string_view>

namespace opsig::detail {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool starts_identifier(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
constexpr bool continues_identifier(char c) { return starts_identifier(c) || is_digit(c); }
constexpr char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

constexpr int hex_digit(char c) {
  if (is_digit(c)) return c - '0';
  return lower_case(c) >= 'a' && lower_case(c) <= 'f' ? lower_case(c) - 'a' + 10 : -1;
}

// Each character of each name in a declaration is looked up here, which costs constant evaluation a third of a call.
enum class name_role : uint8_t { none, letter, digit };
struct name_role_table {
  name_role of[256]{};

  constexpr name_role_table() {
    for (char c = '0'; c <= 'z'; ++c)
      if (continues_identifier(c)) of[uint8_t(c)] = is_digit(c) ? name_role::digit : name_role::letter;
  }
};
OPSIG_DETAIL_HIDDEN inline constexpr name_role_table name_roles{};

// The number of identifiers that dots join in `name`; 0 where it is anything else.
constexpr size_t segment_count(const char* name, size_t size) {
  size_t i = 0;
  for (size_t segments = 1;; ++segments) {
    if (i == size || name_roles.of[uint8_t(name[i])] != name_role::letter) return 0;
    ++i;
    while (i != size && name_roles.of[uint8_t(name[i])] != name_role::none) ++i;
    if (i == size) return segments;
    if (name[i] != '.') return 0;
    ++i;
  }
}

constexpr bool is_identifier(std::string_view name) { return segment_count(name.data(), name.size()) == 1; }
constexpr bool is_dotted_name(std::string_view name) { return segment_count(name.data(), name.size()) != 0; }

// By whole segments; everything lies below "". Each pair of aliases pays for this at compile time, where comparing
// string_views costs ten times as much.
constexpr bool is_at_or_under(std::string_view name, std::string_view prefix) {
  const char* chars = name.data();
  const char* start = prefix.data();
  const size_t size = prefix.size();
  return size == 0 || (name.size() >= size && chars[size - 1] == start[size - 1] &&
                       (name.size() == size || chars[size] == '.') && same_bytes(chars, start, size));
}
constexpr bool is_under(std::string_view name, std::string_view prefix) {
  return (name.size() > prefix.size() || prefix.empty()) && is_at_or_under(name, prefix);
}

// string_view::find compares a pointer with null, which GCC cannot do in a constant under -fsanitize=undefined.
constexpr size_t first_dot(std::string_view name, size_t from = 0) {
  while (from < name.size() && name[from] != '.') ++from;
  return from;
}

// "a.b" for "a.b.c", and "" for "a".
constexpr std::string_view namespace_of(std::string_view name OPSIG_DETAIL_VIEWED) {
  const char* chars = name.data();
  size_t end = name.size();
  while (end != 0 && chars[end - 1] != '.') --end;
  return {chars, end == 0 ? 0 : end - 1};
}

// What the first byte of a UTF-8 sequence promises. A code point below `least` has a shorter encoding.
struct utf8_form {
  size_t size;
  uint32_t least;
};

constexpr utf8_form utf8_form_of(uint8_t lead) {
  if (lead >= 0xf0) return {4, 0x10000};
  if (lead >= 0xe0) return {3, 0x800};
  return {2, 0x80};
}

// The length of the well-formed UTF-8 sequence of two or more bytes that starts `bytes`, or 0.
constexpr size_t utf8_sequence_size(std::string_view bytes) {
  const auto lead = static_cast<uint8_t>(bytes[0]);
  const auto [size, least] = utf8_form_of(lead);
  if (lead < 0xc2 || lead > 0xf4 || bytes.size() < size) return 0;
  uint32_t point = lead & (0x7fU >> size);
  for (size_t i = 1; i < size; ++i) {
    if ((bytes[i] & 0xc0) != 0x80) return 0;
    point = point << 6 | static_cast<uint32_t>(bytes[i] & 0x3f);
  }
  const bool surrogate = point >= 0xd800 && point <= 0xdfff;
  return point < least || point > 0x10ffff || surrogate ? 0 : size;
}

}  // namespace opsig::detail
