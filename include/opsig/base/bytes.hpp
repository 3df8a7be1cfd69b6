// Little-endian integers in arrays of char, readable in constant expressions.
#pragma once

#include <opsig/base/config.hpp>

namespace opsig::detail {

inline constexpr bool little_endian = OPSIG_DETAIL_LITTLE_ENDIAN;

constexpr size_t load8(const char* p) { return static_cast<uint8_t>(*p); }
constexpr size_t load16(const char* p) { return static_cast<uint8_t>(p[0]) | size_t{static_cast<uint8_t>(p[1])} << 8; }
constexpr uint32_t load32(const char* p) {
  if (!OPSIG_DETAIL_AT_COMPILE_TIME() && little_endian) {
    uint32_t word = 0;
    OPSIG_DETAIL_MEMCPY(&word, p, sizeof word);
    return word;
  }
  return uint32_t{uint8_t(p[0])} | uint32_t{uint8_t(p[1])} << 8 | uint32_t{uint8_t(p[2])} << 16 |
         uint32_t{uint8_t(p[3])} << 24;
}
constexpr uint64_t load64(const char* p) {
  if (!OPSIG_DETAIL_AT_COMPILE_TIME() && little_endian) {
    uint64_t word = 0;
    OPSIG_DETAIL_MEMCPY(&word, p, sizeof word);
    return word;
  }
  return uint64_t{uint8_t(p[0])} | uint64_t{uint8_t(p[1])} << 8 | uint64_t{uint8_t(p[2])} << 16 |
         uint64_t{uint8_t(p[3])} << 24 | uint64_t{uint8_t(p[4])} << 32 | uint64_t{uint8_t(p[5])} << 40 |
         uint64_t{uint8_t(p[6])} << 48 | uint64_t{uint8_t(p[7])} << 56;
}

// `width` is 1, 2, 4 or 8.
constexpr int64_t load_signed(const char* p, size_t width) {
  if (width == 1) return static_cast<std::int8_t>(*p);
  if (width == 2) return static_cast<std::int16_t>(load16(p));
  if (width == 4) return static_cast<std::int32_t>(load32(p));
  return static_cast<int64_t>(load64(p));
}

constexpr size_t signed_width(int64_t value) {
  if (value >= INT8_MIN && value <= INT8_MAX) return 1;
  if (value >= INT16_MIN && value <= INT16_MAX) return 2;
  return value >= INT32_MIN && value <= INT32_MAX ? 4 : 8;
}

constexpr void store(char* p, uint64_t value, size_t width) {
  for (size_t i = 0; i < width; ++i) p[i] = static_cast<char>(value >> (8 * i));
}

// Clang evaluates the builtin in one step; GCC does not evaluate it at all.
constexpr void copy_bytes(char* to, const char* from, size_t count) {
#if !OPSIG_DETAIL_CLANG
  if (OPSIG_DETAIL_AT_COMPILE_TIME()) {
    for (size_t i = 0; i != count; ++i) to[i] = from[i];
    return;
  }
#endif
  if (count != 0) OPSIG_DETAIL_MEMCPY(to, from, count);
}

// Made for short names, where a call to memcmp costs more than the comparison.
constexpr bool same_bytes(const char* a, const char* b, size_t count) {
  if (OPSIG_DETAIL_AT_COMPILE_TIME()) {
#if OPSIG_DETAIL_CLANG
    return OPSIG_DETAIL_MEMCMP(a, b, count) == 0;
#else
    for (size_t i = 0; i != count; ++i)
      if (a[i] != b[i]) return false;
    return true;
#endif
  }
  // Loads that overlap cover every length: the first, middle and last byte, two halves, or words and a last word.
  if (count < 4) return count == 0 || (a[0] == b[0] && a[count / 2] == b[count / 2] && a[count - 1] == b[count - 1]);
  if (count <= 8) return ((load32(a) ^ load32(b)) | (load32(a + count - 4) ^ load32(b + count - 4))) == 0;
  for (size_t i = 0; i + 8 < count; i += 8)
    if (load64(a + i) != load64(b + i)) return false;
  return load64(a + count - 8) == load64(b + count - 8);
}

}  // namespace opsig::detail
