// The value names of one graph. It is sized once and never allocates again, which std::unordered_map does for each
// name.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace opsig::onnx_tool {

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
    while (entries_[at].id != absent && (entries_[at].code != code || (*names_)[entries_[at].id] != name)) {
      at = (at + 1) & mask;
    }
    return at;
  }

  static std::uint64_t word(const char* start) {
    std::uint64_t value = 0;
    std::memcpy(&value, start, sizeof value);
    return value;
  }

  static std::uint64_t mix(std::uint64_t value) {
    const auto product = __extension__ static_cast<unsigned __int128>(value) * 0x9E3779B97F4A7C15U;
    return static_cast<std::uint64_t>(product >> 64U) ^ static_cast<std::uint64_t>(product);
  }

  /// The table's address is the seed, so that no file can be made of names that collide.
  [[nodiscard]] std::uint32_t hash(std::string_view name) const {
    std::uint64_t state = std::bit_cast<std::uintptr_t>(entries_.data()) + name.size();
    std::uint64_t last = 0;
    if (name.size() < 8) {
      for (const char c : name) {
        last = last << 8U | static_cast<unsigned char>(c);
      }
    } else {
      for (std::size_t i = 0; i + 8 < name.size(); i += 8) {
        state = mix(state ^ word(name.data() + i));
      }
      last = word(name.data() + name.size() - 8);
    }
    return static_cast<std::uint32_t>(mix(mix(state) ^ last));
  }

  const std::vector<std::string_view>* names_;
  std::vector<entry> entries_;
};

}  // namespace opsig::onnx_tool
