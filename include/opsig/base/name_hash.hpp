// Hashing and comparing names a word at a time, with no loop up to 32 characters.
#pragma once

#include <opsig/base/bytes.hpp>

namespace opsig::detail {

constexpr uint64_t mix(uint64_t a, uint64_t b) {
#if defined(__SIZEOF_INT128__)
  __extension__ using wide = unsigned __int128;
  const wide product = static_cast<wide>(a) * b;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
#else
  const uint64_t product = (a ^ (a >> 29)) * (b | 1);
  return product ^ (product >> 32) ^ b;
#endif
}

// Four words that overlap as needed to cover a name of up to 32 characters, and the two ends of a longer one.
struct name_words {
  uint64_t a, b, c, d;

  friend constexpr bool operator==(const name_words& x, const name_words& y) {
    return ((x.a ^ y.a) | (x.b ^ y.b) | (x.c ^ y.c) | (x.d ^ y.d)) == 0;
  }
};

constexpr name_words words_of_name(const char* name, size_t size) {
  if (size >= 8) [[likely]] {
    const size_t inner = size < 16 ? size - 8 : 8;
    return {load64(name), load64(name + inner), load64(name + size - 8 - inner), load64(name + size - 8)};
  }
  if (size >= 4) return {load32(name), 0, 0, load32(name + size - 4)};
  return {size == 0 ? 0 : load8(name) | load8(name + size / 2) << 8 | load8(name + size - 1) << 16, 0, 0, 0};
}

constexpr uint64_t hash_name(const char* name, size_t size, const name_words& words) {
  uint64_t hash = mix((words.a ^ 0x9e3779b97f4a7c15) + (words.c << 29 | words.c >> 35),
                      (words.d ^ 0xd6e8feb86659fd93) + (words.b << 23 | words.b >> 41) + size);
  if (size > 32) [[unlikely]]
    for (size_t at = 16; at < size - 16; at += 8)
      hash = mix(hash ^ 0x9e3779b97f4a7c15, load64(name + at) ^ 0xc2b2ae3d27d4eb4f);
  return hash;
}
constexpr uint64_t hash_name(const char* name, size_t size) { return hash_name(name, size, words_of_name(name, size)); }

}  // namespace opsig::detail
