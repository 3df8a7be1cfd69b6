// The constant tables of a registry, and the searches on them. They hold offsets and ids, never pointers.
#pragma once

#include <opsig/base/name_hash.hpp>
#include <opsig/registry/op_source.hpp>
#include <opsig/registry/part_source.hpp>

namespace opsig::detail {

inline constexpr uint16_t no_op = UINT16_MAX;

// A compiler cannot build one huge constant array, so records lie in pages and then in a shorter tail.
inline constexpr size_t page_size = max_record_size + 1;
struct page {
  char bytes[page_size];
};

template <size_t Size>
struct byte_block {
  char bytes[Size + 1];
};

// Eight slots of the name index, filled in order. A name whose group is full goes to the next.
struct alignas(32) name_group {
  static constexpr size_t size = 8;

  uint16_t tags[size];  // part of the name's hash, or 0 for a free slot
  uint16_t ids[size];   // the newest version

  [[nodiscard]] constexpr bool is_full() const { return tags[size - 1] != 0; }

  // Whether a slot has the tag, and the id in the first that does.
  OPSIG_DETAIL_INLINE bool first_with(uint16_t tag, size_t& id) const {
    const unsigned equal = equal_lanes(tags, tag);
    if (equal == 0) return false;
    id = ids[static_cast<unsigned>(OPSIG_DETAIL_TRAILING_ZEROS(equal)) / 2];
    return true;
  }
};

constexpr size_t group_of(uint64_t hash, size_t group_count) {
  return static_cast<size_t>((hash >> 32) * group_count >> 32);
}

constexpr uint16_t tag_of_hash(uint64_t hash) { return static_cast<uint16_t>((hash >> 32 ^ hash >> 48) | 1); }

constexpr size_t group_after(size_t group, size_t group_count) { return group + 1 == group_count ? 0 : group + 1; }

// As ==, which takes several times the steps in constant evaluation.
constexpr bool same_name(std::string_view a, std::string_view b) {
  return a.size() == b.size() && same_bytes(a.data(), b.data(), a.size());
}

// Under -fsanitize=undefined, GCC can tell in a constant that two addresses are equal but not that they differ.
template <class Pointer>
constexpr bool same_object(Pointer a, Pointer b) {
#if OPSIG_DETAIL_GNU && !OPSIG_DETAIL_CLANG
  if (OPSIG_DETAIL_AT_COMPILE_TIME()) return OPSIG_DETAIL_IS_FOLDED(a == b) && a == b;
#endif
  return a == b;
}

constexpr uint64_t initial_bit(std::string_view name) { return uint64_t{1} << (name[0] & 63); }

// A namespace. Node 0 is the root, so 0 also serves as "no node" in the links.
struct trie_node {
  uint16_t op;  // its name is the start of this op's
  uint16_t name_size;
  uint16_t first_child;
  uint16_t next_sibling;
  // Positions in `order`: its own ops are [begin, own_end), and those of its children follow, up to `end`.
  uint16_t begin;
  uint16_t own_end;
  uint16_t end;
  // Nodes are also found by the hash of their names, in as many buckets as there are nodes.
  uint16_t first_in_bucket;  // of the bucket that has this node's index
  uint16_t next_in_bucket;
};

inline constexpr name_group no_groups[1]{};
inline constexpr trie_node no_nodes[1]{};

struct tables {
  const void* block = nullptr;  // the pages and the tail, which lie side by side
  const page* pages = nullptr;
  const char* tail = nullptr;
  const uint32_t* offsets = nullptr;  // by id
  const uint16_t* older = nullptr;    // by id, if it has versions
  const uint16_t* order = nullptr;    // ids, namespace by namespace
  const name_group* groups = no_groups;
  const trie_node* nodes = no_nodes;
  const alias_node* alias_nodes = nullptr;
  const char* alias_chars = nullptr;
  const rule* rules = &no_rule;
  const op_source* more = nullptr;
  const part_source* parts = nullptr;  // of a linked registry, whose `more` lists their ops too
  uint32_t size = 0;
  uint32_t group_count = 1;
  uint16_t page_count = 0;
  uint16_t node_count = 1;
  uint8_t alias_bucket_bits = 0;
  bool has_versions = false;  // some name has several
  bool has_mounts = false;
  bool has_more = false;
  bool has_parts = false;
  bool has_only_parts = false;  // `more` has nothing else
  uint64_t alias_initials = 0;  // initial_bit of each alias, which spares most misses a search of them

  [[nodiscard]] constexpr record_view record(size_t id) const {
    const size_t offset = offsets[id];
    if (!OPSIG_DETAIL_AT_COMPILE_TIME()) return {static_cast<const char*>(block) + offset};
    return {offset / page_size < page_count ? pages[offset / page_size].bytes + offset % page_size
                                            : tail + offset % page_size};
  }
  [[nodiscard]] constexpr const rule* rules_of(record_view own) const {
    return rules + load16(own.at + header::first_rule);
  }
  [[nodiscard]] constexpr op_view op(size_t id) const {
    const record_view found = record(id);
    return {signature(found, rules_of(found)), id};
  }

  // The newest op of exactly this canonical name, or no_op.
  [[nodiscard]] constexpr size_t newest(std::string_view name) const {
    const uint64_t hash = quick_hash(name.data(), name.size());
    const uint16_t tag = tag_of_hash(hash);
    for (size_t at = group_of(hash, group_count);; at = group_after(at, group_count)) {
      const name_group& group = groups[at];
      for (size_t slot = 0; slot != name_group::size; ++slot) {
        if (group.tags[slot] == 0) return no_op;
        if (group.tags[slot] == tag && same_name(record(group.ids[slot]).name(), name)) return group.ids[slot];
      }
    }
  }

  // The previous version of an op, or no_op.
  [[nodiscard]] constexpr size_t older_than(size_t id) const { return has_versions ? older[id] : no_op; }

  // The highest version not above `version`, or no_op.
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr size_t id_at_version(std::string_view name, int version) const {
    size_t id = newest(name);
    while (id != no_op && record(id).since() > version) id = older_than(id);
    return id;
  }

  // The constant op of exactly this canonical name and version, or no_op.
  [[nodiscard]] constexpr size_t id_of(std::string_view name, int since) const {
    size_t id = newest(name);
    while (id != no_op && record(id).since() != since) id = older_than(id);
    return id;
  }

  [[nodiscard]] constexpr std::string_view name_of(const trie_node& node) const {
    return {record(node.op).at + header::name, node.name_size};
  }
  // An empty node where there is no such namespace.
  [[nodiscard]] constexpr trie_node find_namespace(std::string_view name) const {
    if (name.empty()) return nodes[0];
    if (node_count == 1) return {};
    const size_t bucket = hash_name(name.data(), name.size()) % node_count;
    for (size_t at = nodes[bucket].first_in_bucket; at != 0; at = nodes[at].next_in_bucket)
      if (nodes[at].name_size == name.size() && same_name(name_of(nodes[at]), name)) return nodes[at];
    return {};
  }

  // These three take canonical names, and count the ops that were added at run time too.
  [[nodiscard]] constexpr bool has_op(std::string_view name) const { return !stored_name(name).empty(); }
  [[nodiscard]] constexpr std::string_view first_under(std::string_view prefix) const {
    const trie_node node = find_namespace(prefix);
    if (node.begin != node.end) return record(order[node.begin]).name();
    return has_more ? more->first_under(prefix) : "";
  }
  [[nodiscard]] constexpr std::string_view first_at_or_under(std::string_view name) const {
    const std::string_view own = stored_name(name);
    return own.empty() ? first_under(name) : own;
  }

  // In the order in which they are tried, until `visit` returns true, which this then does too.
  template <class Visit>
  OPSIG_DETAIL_INLINE constexpr bool any_alias(alias_search search, std::string_view name, const Visit& visit) const {
    if (alias_initials != 0) {
      const alias_index index{alias_nodes, alias_chars, alias_bucket_bits};
      alias_ranks ranks;
      index.find(search, name, ranks);
      const size_t count = ranks.size();
      if (count > 1) sort_ascending(ranks);
      for (size_t i = 0; i != count; ++i)
        if (visit(index.alias_at(place_in_rank(ranks[i])))) return true;
    }
    if (!has_more) return false;
    alias_buffer added;
    more->aliases(search, name, added);
    for (const alias_view& next : added)
      if (visit(next)) return true;
    return false;
  }
  template <class Visit>
  constexpr void each_alias(alias_search search, std::string_view name, const Visit& visit) const {
    any_alias(search, name, [&](const alias_view& next) {
      visit(next);
      return false;
    });
  }

 private:
  // The op's own copy of its name, which lasts; or "".
  [[nodiscard]] constexpr std::string_view stored_name(std::string_view name) const {
    if (const size_t id = newest(name); id != no_op) return record(id).name();
    if (!has_more) return "";
    op_buffer added;
    more->versions(name, added);
    return added.empty() ? "" : added[0].name();
  }
};

}  // namespace opsig::detail
