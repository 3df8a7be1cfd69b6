// The constant tables of a registry, and the two searches on them. They hold offsets and ids, never pointers.
#pragma once

#include <opsig/base/name_hash.hpp>
#include <opsig/registry/op_view.hpp>

namespace opsig {

// `from` is another spelling of `to`, and so is everything under it.
struct alias_view {
  std::string_view from{};
  std::string_view to{};
  bool is_mount = false;  // `to` is canonical, and `from` may also hold other ops
};

namespace detail {

inline constexpr uint16_t no_op = UINT16_MAX;

// A compiler cannot build one huge constant array, so records lie in pages and then in a shorter tail.
inline constexpr size_t page_size = max_record_size + 1;
struct page {
  char bytes[page_size];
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
};

// Ops that are added at run time, searched after the constant ones.
class op_source {
 public:
  [[nodiscard]] virtual size_t size() const = 0;
  [[nodiscard]] virtual op_view at(size_t index) const = 0;
  // Each appends. Versions come newest first.
  virtual void versions(std::string_view name, buffer<op_view, 8>& out) const = 0;
  virtual void under(std::string_view prefix, buffer<op_view, 8>& out) const = 0;
  virtual void aliases(buffer<alias_view, 8>& out) const = 0;

 protected:
  op_source() = default;
  op_source(const op_source&) = default;
  op_source& operator=(const op_source&) = default;
  ~op_source() = default;
};

inline constexpr name_group no_groups[1]{};
inline constexpr trie_node no_nodes[1]{};

struct tables {
  const void* block = nullptr;  // the pages and the tail, which lie side by side
  const page* pages = nullptr;
  const char* tail = nullptr;
  const uint32_t* offsets = nullptr;  // by id
  const uint16_t* older = nullptr;    // by id: the previous version, or no_op
  const uint16_t* order = nullptr;    // ids, namespace by namespace
  const name_group* groups = no_groups;
  const trie_node* nodes = no_nodes;
  const char* aliases = nullptr;  // is_mount, then `from` and `to` each after its size
  const rule* rules = &no_rule;
  const op_source* more = nullptr;
  uint32_t size = 0;
  uint32_t group_count = 1;
  uint32_t page_count = 0;
  uint32_t alias_count = 0;
  bool has_more = false;
  uint64_t alias_initials = 0;  // initial_bit of each alias, which spares most misses a search of them

  [[nodiscard]] constexpr record_view record(size_t id) const {
    const size_t offset = offsets[id];
    if (!OPSIG_DETAIL_AT_COMPILE_TIME()) return {static_cast<const char*>(block) + offset};
    return {offset / page_size < page_count ? pages[offset / page_size].bytes + offset % page_size
                                            : tail + offset % page_size};
  }
  [[nodiscard]] constexpr op_view op(size_t id) const {
    const record_view found = record(id);
    return {signature(found, rules + load16(found.at + header::first_rule)), id};
  }

  // The newest op of exactly this canonical name, or no_op.
  [[nodiscard]] constexpr size_t newest(std::string_view name) const {
    const uint64_t hash = quick_hash(name.data(), name.size());
    for (size_t at = group_of(hash, group_count);; at = at + 1 == group_count ? 0 : at + 1) {
      const name_group& group = groups[at];
      for (size_t slot = 0; slot != name_group::size; ++slot) {
        if (group.tags[slot] == 0) return no_op;
        if (group.tags[slot] != tag_of_hash(hash)) continue;
        const std::string_view candidate = record(group.ids[slot]).name();
        if (candidate.size() == name.size() && same_bytes(candidate.data(), name.data(), name.size()))
          return group.ids[slot];
      }
    }
  }

  [[nodiscard]] constexpr std::string_view name_of(const trie_node& node) const {
    return record(node.op).name().substr(0, node.name_size);
  }
  // An empty node where there is no such namespace.
  [[nodiscard]] constexpr trie_node find_namespace(std::string_view name) const {
    size_t at = 0;
    while (nodes[at].name_size < name.size()) {
      const std::string_view wanted = name.substr(0, first_dot(name, at == 0 ? 0 : nodes[at].name_size + 1U));
      for (at = nodes[at].first_child; at != 0 && name_of(nodes[at]) != wanted;) at = nodes[at].next_sibling;
      if (at == 0) return {};
    }
    return nodes[at];
  }

  // Until `visit` returns true, which this then does too.
  template <class Visit>
  constexpr bool any_alias(Visit visit) const {  // NOLINT(modernize-use-nodiscard)
    const char* at = aliases;
    for (size_t i = 0; i < alias_count; ++i) {
      const alias_view next{name_at(at + 1), name_at(at + 2 + load8(at + 1)), *at != 0};
      if (visit(next)) return true;
      at += 3 + next.from.size() + next.to.size();
    }
    if (!has_more) return false;
    buffer<alias_view, 8> added;
    more->aliases(added);
    for (const alias_view& next : added)
      if (visit(next)) return true;
    return false;
  }
};

}  // namespace detail
}  // namespace opsig
