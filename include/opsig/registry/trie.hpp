// Builds the namespace trie, and the order in which each namespace's ops lie side by side.
#pragma once

#include <opsig/registry/name_index.hpp>

namespace opsig::detail {

inline constexpr size_t max_namespaces = 4'096;

// Counts are gathered in `own_end` and `end` before they become positions.
template <size_t N>
struct trie_draft {
  size_t count;  // more than max_namespaces if they did not fit
  trie_node nodes[max_namespaces];
  uint16_t node_of[N + 1];
};

class trie_builder {
 public:
  constexpr trie_builder(staged_ops ops, size_t size, trie_node* nodes)
      : ops_(ops), nodes_(nodes), buckets_(size < 256 ? size + 1 : 256) {}

  constexpr size_t build(size_t size, uint16_t* node_of) {
    for (size_t id = 0; id != size && count_ <= max_namespaces; ++id)
      ++nodes_[node_of[id] = node_for(id, ops_[id]->namespace_size, ops_[id]->namespace_hash)].own_end;
    if (count_ > max_namespaces) return count_;
    // A parent comes before its children, so one pass each way sums the sizes and hands out the positions.
    for (size_t at = count_; at-- > 0;) {
      nodes_[at].end += nodes_[at].own_end;
      if (at == 0) break;
      trie_node& parent = nodes_[links_[at].parent];
      parent.end += nodes_[at].end;
      nodes_[at].next_sibling = parent.first_child;
      parent.first_child = static_cast<uint16_t>(at);
    }
    for (size_t at = 0; at != count_; ++at) {
      trie_node& node = nodes_[at];
      node.begin = at == 0 ? 0 : links_[links_[at].parent].next_position;
      if (at != 0) links_[links_[at].parent].next_position += node.end;
      links_[at].next_position = node.own_end += node.begin;
      node.end += node.begin;
    }
    return count_;
  }

 private:
  // The node for the first `size` characters of an op's name.
  constexpr uint16_t node_for(size_t id, size_t size, uint64_t hash) {
    if (size == 0) return 0;
    const char* name = ops_[id]->bytes + header::name;
    for (uint16_t at = first_in_bucket_[hash % buckets_]; at != 0; at = links_[at].next_in_bucket)
      if (nodes_[at].name_size == size && same_bytes(ops_[nodes_[at].op]->bytes + header::name, name, size)) return at;
    const size_t parent_size = namespace_of({name, size}).size();
    const uint16_t parent = node_for(id, parent_size, hash_name(name, parent_size));
    if (count_++ >= max_namespaces) return 0;
    const auto at = static_cast<uint16_t>(count_ - 1);
    nodes_[at] = {static_cast<uint16_t>(id), static_cast<uint16_t>(size), 0, 0, 0, 0, 0};
    links_[at] = {parent, first_in_bucket_[hash % buckets_], 0};
    return first_in_bucket_[hash % buckets_] = at;
  }

  struct link {
    uint16_t parent;
    uint16_t next_in_bucket;
    uint16_t next_position;
  };

  staged_ops ops_;
  trie_node* nodes_;
  size_t buckets_;
  size_t count_ = 1;
  uint16_t first_in_bucket_[256]{};
  link links_[max_namespaces]{};
};

template <size_t N>
constexpr trie_draft<N> draft_trie(staged_ops ops) {
  trie_draft<N> draft{};
  draft.count = trie_builder(ops, N, draft.nodes).build(N, draft.node_of);
  return draft;
}

template <size_t N, size_t Nodes>
struct trie {
  trie_node nodes[Nodes];
  uint16_t order[N + 1];
};

template <size_t Nodes, size_t N>
constexpr trie<N, Nodes> finish_trie(const trie_draft<N>& draft) {
  trie<N, Nodes> out{};
  uint16_t next[Nodes]{};
  for (size_t at = 0; at != Nodes; ++at) out.nodes[at] = draft.nodes[at], next[at] = draft.nodes[at].begin;
  for (size_t id = 0; id != N; ++id) out.order[next[draft.node_of[id]]++] = static_cast<uint16_t>(id);
  return out;
}

}  // namespace opsig::detail
