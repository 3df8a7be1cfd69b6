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
  constexpr trie_builder(staged_ops ops OPSIG_DETAIL_VIEWED, size_t size, trie_node* nodes OPSIG_DETAIL_VIEWED)
      : ops_(ops), nodes_(nodes), buckets_(size < max_buckets ? size + 1 : max_buckets) {}

  // Gives the number of nodes.
  constexpr size_t build(size_t size, uint16_t* node_of) {
    for (size_t id = 0; id != size && count_ <= max_namespaces; ++id) {
      node_of[id] = node_for(id, ops_[id]->namespace_size, ops_[id]->namespace_hash);
      ++nodes_[node_of[id]].own_end;
    }
    if (count_ > max_namespaces) return count_;
    sum_counts();
    hand_out_positions();
    fill_buckets();
    return count_;
  }

 private:
  static constexpr size_t max_buckets = 256;

  // The node for the first `size` characters of an op's name.
  constexpr uint16_t node_for(size_t id, size_t size, uint64_t hash) {
    if (size == 0) return 0;
    const char* name = ops_[id]->bytes + header::name;
    for (uint16_t at = first_in_bucket_[hash % buckets_]; at != 0; at = links_[at].next_in_bucket)
      if (nodes_[at].name_size == size && same_bytes(ops_[nodes_[at].op]->bytes + header::name, name, size)) return at;
    const size_t parent_size = namespace_of({name, size}).size();
    const uint16_t parent = node_for(id, parent_size, hash_name(name, parent_size));
    const auto at = static_cast<uint16_t>(count_);
    ++count_;
    if (count_ > max_namespaces) return 0;
    nodes_[at].op = static_cast<uint16_t>(id);
    nodes_[at].name_size = static_cast<uint16_t>(size);
    links_[at] = {parent, first_in_bucket_[hash % buckets_], 0, hash};
    first_in_bucket_[hash % buckets_] = at;
    return at;
  }

  // A parent comes before its children, so this goes backwards, and the next forwards.
  constexpr void sum_counts() {
    for (size_t at = count_ - 1; at != 0; --at) {
      nodes_[at].end += nodes_[at].own_end;
      trie_node& parent = nodes_[links_[at].parent];
      parent.end += nodes_[at].end;
      nodes_[at].next_sibling = parent.first_child;
      parent.first_child = static_cast<uint16_t>(at);
    }
    nodes_[0].end += nodes_[0].own_end;
  }

  constexpr void hand_out_positions() {
    links_[0].next_position = nodes_[0].own_end;
    for (size_t at = 1; at != count_; ++at) {
      trie_node& node = nodes_[at];
      node.begin = links_[links_[at].parent].next_position;
      node.own_end += node.begin;
      node.end += node.begin;
      links_[links_[at].parent].next_position = node.end;
      links_[at].next_position = node.own_end;
    }
  }

  // The buckets that tables::find_namespace reads, whose number is known only now.
  constexpr void fill_buckets() {
    for (size_t at = 1; at != count_; ++at) {
      trie_node& holder = nodes_[links_[at].hash % count_];
      nodes_[at].next_in_bucket = holder.first_in_bucket;
      holder.first_in_bucket = static_cast<uint16_t>(at);
    }
  }

  struct link {
    uint16_t parent;
    uint16_t next_in_bucket;
    uint16_t next_position;
    uint64_t hash;
  };

  staged_ops ops_;
  trie_node* nodes_;
  size_t buckets_;
  size_t count_ = 1;
  uint16_t first_in_bucket_[max_buckets]{};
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
  for (size_t at = 0; at != Nodes; ++at) {
    out.nodes[at] = draft.nodes[at];
    next[at] = draft.nodes[at].begin;
  }
  for (size_t id = 0; id != N; ++id) out.order[next[draft.node_of[id]]++] = static_cast<uint16_t>(id);
  return out;
}

}  // namespace opsig::detail
