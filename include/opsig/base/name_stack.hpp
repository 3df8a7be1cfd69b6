// Names in order of definition. The latest of each spelling is found in constant time.
#pragma once

#include <opsig/base/buffer.hpp>
#include <opsig/base/name_hash.hpp>
#include <string_view>

namespace opsig::detail {

// The position of a name in the stack.
using slot = uint32_t;
inline constexpr slot no_slot = UINT32_MAX;

// Two keys are the same if both parts are, so a hash can also set kinds of names apart. A hash of 0 is never found.
struct name_key {
  const char* chars;
  uint32_t size;
  uint32_t hash;

  [[nodiscard]] constexpr std::string_view view() const { return {chars, size}; }
};

// One of these is set in the hash of every name.
inline constexpr uint32_t named_bit = 1U << 30;
inline constexpr uint32_t temporary_bit = 1U << 31;

// A temporary, such as %3, is never the same as a name. The empty name binds nothing.
constexpr name_key key_of(std::string_view name, bool temporary = false) {
  if (name.empty()) return {"", 0, 0};
  const auto hash = static_cast<uint32_t>(hash_name(name.data(), name.size()));
  return {name.data(), static_cast<uint32_t>(name.size()), hash >> 2 | (temporary ? temporary_bit : named_bit)};
}
constexpr bool is_temporary(const name_key& key) { return (key.hash & temporary_bit) != 0; }

class name_stack {
 public:
  constexpr name_stack() { cells_.append_copies(16, empty); }

  [[nodiscard]] constexpr slot size() const { return static_cast<slot>(entries_.size()); }
  [[nodiscard]] constexpr const name_key& key(slot at) const OPSIG_DETAIL_VIEWED { return entries_[at].key; }
  // The earlier name of the same spelling that this one hides.
  [[nodiscard]] constexpr slot hidden_by(slot at) const { return entries_[at].hidden; }
  // How many such names there are.
  [[nodiscard]] constexpr uint32_t level(slot at) const { return entries_[at].level; }

  [[nodiscard]] constexpr slot find(const name_key& key) const { return cells_[cell_of(key)].at; }
  // Passes over the latest `outward` names of this spelling.
  [[nodiscard]] constexpr slot find(const name_key& key, uint32_t outward) const {
    slot at = find(key);
    if (outward == 0 || at == no_slot) return at;
    if (outward > level(at)) return no_slot;
    const uint32_t wanted = level(at) - outward;
    while (level(at) != wanted) at = level(entries_[at].jump) >= wanted ? entries_[at].jump : entries_[at].hidden;
    return at;
  }

  // In a large table a new name costs a cache miss, which this starts early. GCC drops it unless it is inlined.
  OPSIG_DETAIL_INLINE constexpr void expect(const name_key& key) const {
    if (!OPSIG_DETAIL_AT_COMPILE_TIME()) OPSIG_DETAIL_PREFETCH(&cells_[key.hash & (cells_.size() - 1)]);
  }
  // The characters must outlive the entry.
  constexpr slot push(const name_key& key) {
    const slot at = size();
    if (size_t{at} * 2 >= cells_.size()) [[unlikely]]
      grow();
    entry& added = *entries_.extend(1);
    added = {key, no_slot, at, 0};
    if (key.hash == 0) return at;
    cell& place = cells_[cell_of(key)];
    if (place.at != no_slot) hide(added, place.at);
    place = {key.hash, at};
    return at;
  }
  // Removal in reverse order leaves no gap in a run of cells.
  constexpr void truncate(slot count) {
    for (slot at = size(); at > count; --at) {
      if (at - count > lookahead) expect(key(at - lookahead));
      if (key(at - 1).hash != 0) cells_[cell_of(key(at - 1))].at = hidden_by(at - 1);
    }
    entries_.truncate(count);
  }

 private:
  struct entry {
    name_key key;
    slot hidden;
    slot jump;  // a skew-binary jump, so that passing over n names takes log n steps
    uint32_t level;
  };
  struct cell {
    uint32_t hash;
    slot at;
  };
  static constexpr cell empty{0, no_slot};
  static constexpr slot lookahead = 16;

  [[nodiscard]] constexpr size_t cell_of(const name_key& wanted) const {
    const cell* cells = cells_.data();
    const size_t mask = cells_.size() - 1;
    for (size_t i = wanted.hash & mask;; i = (i + 1) & mask) {
      if (cells[i].at == no_slot) return i;
      if (cells[i].hash != wanted.hash) continue;
      const name_key& found = entries_[cells[i].at].key;
      if (found.size == wanted.size && same_bytes(found.chars, wanted.chars, found.size)) return i;
    }
  }
  constexpr void hide(entry& added, slot hidden) {
    const slot jump = entries_[hidden].jump;
    const bool even = level(hidden) - level(jump) == level(jump) - level(entries_[jump].jump);
    added = {added.key, hidden, even ? entries_[jump].jump : hidden, level(hidden) + 1};
  }
  OPSIG_DETAIL_NOINLINE constexpr void grow() {
    const size_t count = cells_.size() * 4;
    cells_.clear();
    cells_.append_copies(count, empty);
    for (slot at = 0; at < size(); ++at) {
      if (at + lookahead < size()) expect(key(at + lookahead));
      if (key(at).hash != 0) cells_[cell_of(key(at))] = {key(at).hash, at};
    }
  }

  buffer<entry, 8> entries_;
  buffer<cell, 16> cells_;
};

}  // namespace opsig::detail
