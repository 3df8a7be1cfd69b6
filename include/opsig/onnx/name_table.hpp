// The value names of one graph. It is sized once and never allocates again, which std::unordered_map does for each
// name.
#pragma once

#include <bit>
#include <cstdint>
#include <opsig/base/bytes.hpp>
#include <string_view>
#include <vector>

namespace opsig::inline v2::onnx::detail::models {

inline bool same_name(std::string_view a, std::string_view b) {
  return a.size() == b.size() && opsig::detail::same_bytes(a.data(), b.data(), a.size());
}

class name_table {
 public:
  static constexpr std::uint32_t absent = 0;

  /// `names[id]` is the name of each id that is added, at most `capacity` of them.
  name_table(const std::vector<std::string_view>& names, std::size_t capacity)
      : names_(&names), entries_(std::bit_ceil(2 * capacity + 1)) {}

  [[nodiscard]] std::uint32_t find(std::string_view name) const { return entries_[position(name, hash(name))].id; }

  /// Gives the id that the name had before, and adds this one only if that is `absent`.
  std::uint32_t add(std::string_view name, std::uint32_t id) {
    const std::uint32_t code = hash(name);
    entry& found = entries_[position(name, code)];
    const std::uint32_t before = found.id;
    if (before == absent) {
      found = {code, id};
    }
    return before;
  }

 private:
  struct entry {
    std::uint32_t code = 0;
    std::uint32_t id = absent;
  };

  [[nodiscard]] std::size_t position(std::string_view name, std::uint32_t code) const {
    const std::size_t mask = entries_.size() - 1;
    std::size_t at = code & mask;
    while (entries_[at].id != absent && (entries_[at].code != code || !same_name((*names_)[entries_[at].id], name))) {
      at = (at + 1) & mask;
    }
    return at;
  }

  static std::uint64_t mix(std::uint64_t a, std::uint64_t b) { return opsig::detail::folded_product(a, b); }

  [[nodiscard]] std::uint32_t hash(std::string_view name) const {
    const char* const start = name.data();
    const std::size_t size = name.size();
    std::uint64_t state = seed_ + size;
    std::uint64_t first = 0;
    std::uint64_t second = 0;
    if (size >= 8) {
      for (std::size_t i = 0; i + 16 < size; i += 16) {
        state = mix(opsig::detail::load64(start + i) ^ key_, opsig::detail::load64(start + i + 8) ^ state);
      }
      first = opsig::detail::load64(start + (size < 16 ? 0 : size - 16));
      second = opsig::detail::load64(start + size - 8);
    } else {
      for (const char c : name) {
        first = first << 8U | static_cast<unsigned char>(c);
      }
    }
    return static_cast<std::uint32_t>(mix(mix(first ^ key_, second ^ state), odd_bits));
  }

  static constexpr std::uint64_t odd_bits = 0x9E3779B97F4A7C15U;

  const std::vector<std::string_view>* names_;
  std::vector<entry> entries_;
  // They follow from an address, so that no file can be made of names that collide.
  std::uint64_t seed_ = mix(std::bit_cast<std::uintptr_t>(entries_.data()), odd_bits);
  std::uint64_t key_ = mix(seed_, odd_bits);
};

}  // namespace opsig::inline v2::onnx::detail::models
