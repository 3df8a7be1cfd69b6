// Hashing and comparing names a word at a time, with no loop up to 32 characters.
#pragma once

#include <opsig/base/bytes.hpp>

namespace opsig::detail {

// Four words that overlap as needed to cover a name of up to 32 characters, and the two ends of a longer one.
struct name_words {
  uint64_t a, b, c, d;

  friend constexpr bool operator==(const name_words& x, const name_words& y) {
    return ((x.a ^ y.a) | (x.b ^ y.b) | (x.c ^ y.c) | (x.d ^ y.d)) == 0;
  }
};

// How far the two inner words of a name of at least 8 characters lie from its ends.
constexpr size_t inner_word(size_t size) { return size < 16 ? size - 8 : 8; }

// One word that covers a name of under 8 characters, from loads that overlap.
constexpr uint64_t short_name_word(const char* name, size_t size) {
  if (size >= 4) return load32(name) | uint64_t{load32(name + size - 4)} << 32;
  if (size == 0) return 0;
  return load8(name) | load8(name + size / 2) << 8 | load8(name + size - 1) << 16;
}

constexpr name_words words_of_name(const char* name, size_t size) {
  if (size >= 8) [[likely]] {
    const size_t inner = inner_word(size);
    return {load64(name), load64(name + inner), load64(name + size - 8 - inner), load64(name + size - 8)};
  }
  const uint64_t all = short_name_word(name, size);
  return {all, 0, 0, all};
}

// For the name index, which waits for it: four products side by side, of which only the top bits are well mixed. In
// a short name some words repeat, so each sum of factors that can arise has at most one factor of two.
constexpr uint64_t quick_hash(const name_words& words) {
  return words.a * 0x9e3779b97f4a7c15 + words.b * 0xd6e8feb86659fd92 + words.c * 0xc2b2ae3d27d4eb4c +
         words.d * 0xff51afd7ed558ccf;
}

constexpr uint64_t quick_hash(const char* name, size_t size) {
  uint64_t hash = quick_hash(words_of_name(name, size));
  if (size > 32) [[unlikely]]
    for (size_t at = 16; at < size - 16; at += 8)
      hash = folded_product(hash ^ 0x9e3779b97f4a7c15, load64(name + at) ^ 0xc2b2ae3d27d4eb4f);
  return hash;
}

// All its bits are well mixed.
constexpr uint64_t hash_name(const char* name, size_t size) {
  return folded_product(quick_hash(name, size) + size, 0x9e3779b97f4a7c15);
}

}  // namespace opsig::detail
