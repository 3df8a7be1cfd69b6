// Builds what alias_index reads.
#pragma once

#include <opsig/registry/tables.hpp>

namespace opsig::detail {

// How much of its two arrays an index fills, and what a view must know of it.
struct alias_extent {
  uint32_t nodes = 2;  // the roots
  uint32_t chars = 1;
  uint8_t bucket_bits = 0;
  bool has_mounts = false;
  uint64_t initials = 0;

  // Each bucket lies in a node, so an index of repeats can need more nodes than it fills.
  [[nodiscard]] constexpr size_t nodes_to_keep() const { return nodes > 1U << bucket_bits ? nodes : 1U << bucket_bits; }
};

// About one bucket for each alias.
constexpr uint8_t bucket_bits_for(size_t aliases) {
  uint8_t bits = 0;
  while (aliases >> bits > 1) ++bits;
  return bits;
}

// Adds well-formed aliases to arrays that start as zeros and are large enough.
class alias_writer {
 public:
  constexpr alias_writer(alias_node* nodes OPSIG_DETAIL_VIEWED, char* chars OPSIG_DETAIL_VIEWED,
                         alias_extent& extent OPSIG_DETAIL_VIEWED)
      : nodes_(nodes), chars_(chars), extent_(extent), index_{nodes, chars, extent.bucket_bits} {}

  // False, with nothing added, if an earlier one has both its names.
  constexpr bool add(const alias_view& alias) {
    const uint32_t place = extent_.chars;
    const size_t from_place = place + alias_entry::names;
    const size_t to_place = from_place + alias.from.size();
    alias_node& source = nodes_[node_for(by_from, alias.from, from_place)];
    for (uint32_t other = source.first_entry; other != 0; other = index_.entry_after(other, by_from))
      if (same_name(index_.alias_at(other).to, alias.to)) return false;

    chars_[place + alias_entry::is_mount] = static_cast<char>(alias.is_mount);
    chars_[place + alias_entry::from_size] = static_cast<char>(alias.from.size());
    chars_[place + alias_entry::to_size] = static_cast<char>(alias.to.size());
    link(source, by_from, place);
    link(nodes_[node_for(by_to, alias.to, to_place)], by_to, place);
    extent_.chars = static_cast<uint32_t>(to_place + alias.to.size());
    extent_.has_mounts = extent_.has_mounts || alias.is_mount;
    extent_.initials |= initial_bit(alias.from);
    return true;
  }

 private:
  // Copies `name` to `place`, and makes the nodes that it lacks, whose segments lie in that copy.
  constexpr uint32_t node_for(uint32_t trie, std::string_view name, size_t place) {
    const size_t size = name.size();
    copy_bytes(chars_ + place, name.data(), size);
    uint32_t at = trie;
    for (size_t begin = 0; begin < size;) {
      const alias_index::step next = index_.descend(at, name.data() + begin, size - begin);
      at = next.child != 0 ? next.child : add_child(at, next, place + begin);
      begin += next.segment_size + 1;
    }
    return at;
  }

  constexpr uint32_t add_child(uint32_t parent, const alias_index::step& missing, size_t segment) {
    const uint32_t child = extent_.nodes++;
    alias_node& node = nodes_[child];
    node.segment = static_cast<uint32_t>(segment);
    node.segment_size = static_cast<uint32_t>(missing.segment_size);
    node.parent = parent;
    node.next_sibling = nodes_[parent].first_child;
    node.next_in_bucket = nodes_[missing.bucket].first_in_bucket;
    nodes_[parent].first_child = child;
    nodes_[missing.bucket].first_in_bucket = child;
    return child;
  }

  constexpr void link(alias_node& node, uint32_t trie, uint32_t place) {
    if (node.first_entry != 0) store(chars_ + place + alias_entry::link(trie), node.first_entry, 4);
    node.first_entry = place;
  }

  alias_node* nodes_;
  char* chars_;
  alias_extent& extent_;
  alias_index index_;
};

template <size_t Nodes, size_t Chars>
struct alias_block {
  alias_node nodes[Nodes];
  byte_block<Chars> characters;
  alias_extent extent;

  constexpr alias_writer writer() OPSIG_DETAIL_VIEWED { return {nodes, characters.bytes, extent}; }

  [[nodiscard]] constexpr tables added_to(tables source) const OPSIG_DETAIL_VIEWED {
    source.alias_nodes = nodes;
    source.alias_chars = characters.bytes;
    source.alias_bucket_bits = extent.bucket_bits;
    source.has_mounts = extent.has_mounts;
    source.alias_initials = extent.initials;
    return source;
  }
};

}  // namespace opsig::detail
