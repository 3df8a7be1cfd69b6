// Finds the aliases of a constant registry that bear on a name, without a look at the others.
//
// Two tries of segments share one array of nodes: one holds each alias under its `from`, and one under its `to`. A
// node's children are found by hash. The aliases themselves are entries in an array of characters.
#pragma once

#include <opsig/base/characters.hpp>
#include <opsig/registry/sort.hpp>

namespace opsig::inline v2 {

// `from` is another spelling of `to`, and so is everything under it.
struct alias_view {
  // The other spelling.
  std::string_view from{};
  // The op or namespace that it stands for.
  std::string_view to{};
  bool is_mount = false;  // `to` is canonical, and `from` may also hold other ops
};

namespace detail {

// Which aliases a search for a name gives.
enum class alias_search : uint8_t {
  covering,  // `from` is the name or lies above it
  inside,    // `from` lies strictly below the name
  branches,  // of those inside, one for each segment that follows the name
  meeting,   // both of the first two
  reaching,  // `to` is the name, or lies above or below it
};

// Aliases are tried in the order of their ranks: the longest `from` first, and then by place in their table.
using alias_ranks = buffer<uint64_t, 8>;
constexpr uint64_t alias_rank(size_t from_size, size_t place) {
  return uint64_t{limits::name - from_size} << 32 | place;
}
constexpr size_t place_in_rank(uint64_t rank) { return static_cast<uint32_t>(rank); }

// The parts of an entry. No entry starts at 0, which ends a list.
namespace alias_entry {
inline constexpr size_t is_mount = 0;
inline constexpr size_t from_size = 1;
inline constexpr size_t to_size = 2;
inline constexpr size_t links = 3;   // for each trie, the next entry of the same node
inline constexpr size_t names = 11;  // `from` and then `to`

constexpr size_t link(uint32_t trie) { return links + 4 * size_t{trie}; }
}  // namespace alias_entry

// The roots of the tries. No link leads to a root, so 0 also serves as "no node".
inline constexpr uint32_t by_from = 0;
inline constexpr uint32_t by_to = 1;

struct alias_node {
  uint32_t segment;  // its place among the characters
  uint32_t segment_size;
  uint32_t parent;
  uint32_t first_child;
  uint32_t next_sibling;
  uint32_t first_entry;
  uint32_t next_in_bucket;
  uint32_t first_in_bucket;  // of the bucket that has this node's index
};

struct alias_index {
  const alias_node* nodes;
  const char* chars;
  uint8_t bucket_bits;

  struct step {
    size_t segment_size;
    uint32_t bucket;
    uint32_t child;  // or 0
  };

  // From `parent` along the segment that starts `name`.
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr step descend(uint32_t parent, const char* name, size_t size) const {
    uint32_t hash = parent * 0x9e3779b1;
    size_t end = 0;
    for (; end != size && name[end] != '.'; ++end) hash = (hash ^ static_cast<uint8_t>(name[end])) * 0x01000193;
    const uint32_t bucket = (hash ^ hash >> 16) & ((1U << bucket_bits) - 1);
    for (uint32_t at = nodes[bucket].first_in_bucket; at != 0; at = nodes[at].next_in_bucket) {
      const alias_node& node = nodes[at];
      if (node.parent == parent && node.segment_size == end && same_bytes(chars + node.segment, name, end))
        return {end, bucket, at};
    }
    return {end, bucket, 0};
  }

  [[nodiscard]] constexpr alias_view alias_at(size_t place) const {
    const char* entry = chars + place;
    const size_t from_size = load8(entry + alias_entry::from_size);
    return {{entry + alias_entry::names, from_size},
            {entry + alias_entry::names + from_size, load8(entry + alias_entry::to_size)},
            entry[alias_entry::is_mount] != 0};
  }
  [[nodiscard]] constexpr uint32_t entry_after(size_t place, uint32_t trie) const {
    return load32(chars + place + alias_entry::link(trie));
  }

  // In no order.
  OPSIG_DETAIL_INLINE constexpr void find(alias_search search, std::string_view name, alias_ranks& out) const {
    const uint32_t trie = search == alias_search::reaching ? by_to : by_from;
    const bool takes_path = search != alias_search::inside && search != alias_search::branches;
    const size_t size = name.size();
    uint32_t at = trie;
    if (trie == by_to) add_own(at, trie, out);  // a mount of the whole registry
    for (size_t begin = 0; size != 0 && begin <= size;) {
      const step next = descend(at, name.data() + begin, size - begin);
      if (next.child == 0) return;
      at = next.child;
      begin += next.segment_size + 1;
      if (takes_path && nodes[at].first_entry != 0) add_own(at, trie, out);
      if (nodes[at].first_child == 0) return;
    }
    if (search == alias_search::branches) return add_one_of_each_child(at, out);
    if (search != alias_search::covering) add_below(at, trie, out);
  }

 private:
  constexpr void add(size_t place, alias_ranks& out) const {
    out.push_back(alias_rank(load8(chars + place + alias_entry::from_size), place));
  }
  constexpr void add_own(uint32_t node, uint32_t trie, alias_ranks& out) const {
    for (uint32_t place = nodes[node].first_entry; place != 0; place = entry_after(place, trie)) add(place, out);
  }
  constexpr void add_below(uint32_t node, uint32_t trie, alias_ranks& out) const {
    for (uint32_t child = nodes[node].first_child; child != 0; child = nodes[child].next_sibling) {
      add_own(child, trie, out);
      add_below(child, trie, out);
    }
  }
  constexpr void add_one_of_each_child(uint32_t node, alias_ranks& out) const {
    for (uint32_t child = nodes[node].first_child; child != 0; child = nodes[child].next_sibling) {
      uint32_t holder = child;
      while (nodes[holder].first_entry == 0) holder = nodes[holder].first_child;
      add(nodes[holder].first_entry, out);
    }
  }
};

}  // namespace detail
}  // namespace opsig::inline v2
