// Builds the hash index of names and the chains of versions, and finds collisions on the way. Nothing is sorted.
#pragma once

#include <opsig/declare/staged.hpp>
#include <opsig/registry/tables.hpp>

namespace opsig::detail {

using staged_ops = const staged_op* const*;

template <size_t N>
struct name_index {
  static constexpr size_t group_count = N / 3 + 1;

  size_t dropped_count;
  bool has_versions;  // some name has several
  size_t clash[2];    // two ops of one name and version, or twice the same index
  name_group groups[group_count];
  uint16_t older[N + 1];
  bool dropped[N + 1];   // listed before, or replaced
  bool replaces[N + 1];  // a replacement that met what it replaces
};

struct name_slot {
  size_t group;
  size_t lane;
};

// The slot that holds this name, or else the free one for it.
constexpr name_slot slot_for(const name_group* groups, size_t group_count, staged_ops ops, const staged_op& op) {
  const uint16_t tag = tag_of_hash(op.hash);
  for (size_t at = group_of(op.hash, group_count);; at = group_after(at, group_count)) {
    const name_group& group = groups[at];
    for (size_t lane = 0; lane != name_group::size; ++lane)
      if (group.tags[lane] == 0 || (group.tags[lane] == tag && ops[group.ids[lane]]->name() == op.name()))
        return {at, lane};
  }
}

// The first `replacements` ops displace later ones of the same name and version.
template <size_t N>
constexpr name_index<N> index_names(staged_ops ops, size_t replacements) {
  name_index<N> index{};
  for (size_t id = 0; id != N; ++id) {
    const staged_op& op = *ops[id];
    const name_slot found = slot_for(index.groups, index.group_count, ops, op);
    name_group& group = index.groups[found.group];
    uint16_t* link = group.ids + found.lane;
    if (group.tags[found.lane] == 0) {
      group.tags[found.lane] = tag_of_hash(op.hash);
      *link = no_op;
    } else {
      index.has_versions = true;
    }
    while (*link != no_op && ops[*link]->since > op.since) link = index.older + *link;
    if (*link == no_op || ops[*link]->since != op.since) {
      index.older[id] = *link;
      *link = static_cast<uint16_t>(id);
      continue;
    }
    index.dropped[id] = true;
    ++index.dropped_count;
    if (same_object(ops[*link], ops[id])) continue;
    if (*link < replacements && id >= replacements) {
      index.replaces[*link] = true;
    } else if (index.clash[1] == 0) {
      index.clash[0] = *link;
      index.clash[1] = id;
    }
  }
  return index;
}

// The id of the newest op that has the name of `op`, or no_op.
template <size_t N>
constexpr size_t newest_in(const name_index<N>& index, staged_ops ops, const staged_op& op) {
  const name_slot found = slot_for(index.groups, index.group_count, ops, op);
  const name_group& group = index.groups[found.group];
  return group.tags[found.lane] == 0 ? no_op : group.ids[found.lane];
}

// The id of the op that has the name and version of `op`, or no_op.
template <size_t N>
constexpr size_t id_in(const name_index<N>& index, staged_ops ops, const staged_op& op) {
  size_t id = newest_in(index, ops, op);
  while (id != no_op && ops[id]->since != op.since) id = index.older[id];
  return id;
}

inline namespace OPSIG_DETAIL_COMPILE_TIME_ONLY {
template <class List, size_t Replacements = 0>
inline constexpr name_index<List::size> index_of_list = index_names<List::size>(staged_list<List>::ops, Replacements);
}  // namespace OPSIG_DETAIL_COMPILE_TIME_ONLY

}  // namespace opsig::detail
