// A common index of the names in a linked registry's parts.
//
// No source file sees all the names, so it cannot be a constant. The first lookup fills it, in storage that starts as
// zeros. It is only a cache: whoever finds it unfilled asks each part in turn, and nobody waits.
#pragma once

#include <atomic>
#include <opsig/registry/registry_view.hpp>

namespace opsig::detail {

using part_list = array_view<const registry_view*>;

struct place_in_parts {
  uint16_t part;
  uint16_t id;
};

struct index_summary {
  enum class stage : uint8_t { empty, claimed, filled };

  std::atomic<stage> progress;
  bool has_aliases;
  uint32_t size;
  uint32_t group_count;
};

// Pages that are never touched cost nothing.
template <size_t Capacity>
struct index_storage {
  index_summary summary;
  name_group groups[Capacity / 3 + 1];
  indexed_op ops[Capacity];
  place_in_parts places[Capacity];
};

class part_index {
 public:
  template <size_t Capacity>
  constexpr part_index(part_list parts, index_storage<Capacity>& storage OPSIG_DETAIL_VIEWED)
      : parts_(parts),
        summary_(&storage.summary),
        groups_(storage.groups),
        ops_(storage.ops),
        places_(storage.places),
        capacity_(Capacity) {}

  // The other members need this to be true.
  [[nodiscard]] bool is_filled() const {
    return summary_->progress.load(std::memory_order_acquire) == index_summary::stage::filled;
  }
  // Fills it, unless another thread has begun to, or the ops are too many.
  OPSIG_DETAIL_COLD bool try_to_fill() const {
    auto expected = index_summary::stage::empty;
    if (!summary_->progress.compare_exchange_strong(expected, index_summary::stage::claimed)) return false;
    size_t size = 0;
    for (const registry_view* const part : parts_) size += part->size();
    if (size > capacity_) return false;
    summary_->group_count = static_cast<uint32_t>(size / 3 + 1);
    for (size_t part = 0; part != parts_.size(); ++part) add_part(part);
    summary_->progress.store(index_summary::stage::filled, std::memory_order_release);
    return true;
  }

  [[nodiscard]] bool has_aliases() const { return summary_->has_aliases; }
  [[nodiscard]] size_t size() const { return summary_->size; }
  [[nodiscard]] const name_group& group_for(uint64_t hash) const {
    return groups_[group_of(hash, summary_->group_count)];
  }
  [[nodiscard]] record_view record(size_t id) const { return {ops_[id].record}; }
  [[nodiscard]] size_t id_in_part(size_t id) const { return places_[id].id; }
  [[nodiscard]] const tables& part_of(size_t id) const { return view_access::of(*parts_[places_[id].part]); }

  // The newest op of this canonical name, or no_op.
  [[nodiscard]] size_t newest(std::string_view name) const {
    const slot found = slot_for(name);
    return found.group->tags[found.lane] == 0 ? no_op : found.group->ids[found.lane];
  }

 private:
  struct slot {
    name_group* group;
    size_t lane;
    uint16_t tag;
  };

  // The one that holds this name, or else the free one for it.
  [[nodiscard]] slot slot_for(std::string_view name) const {
    const uint64_t hash = quick_hash(name.data(), name.size());
    const uint16_t tag = tag_of_hash(hash);
    for (size_t at = group_of(hash, summary_->group_count);; at = group_after(at, summary_->group_count)) {
      name_group& group = groups_[at];
      for (size_t lane = 0; lane != name_group::size; ++lane) {
        const bool is_free = group.tags[lane] == 0;
        if (is_free || (group.tags[lane] == tag && record(group.ids[lane]).name() == name)) return {&group, lane, tag};
      }
    }
  }

  // Of two parts with the same name, the earlier keeps it.
  void add_part(size_t position) const {
    const tables& part = view_access::of(*parts_[position]);
    const uint32_t first_id = summary_->size;
    for (uint16_t id = 0; id != part.size; ++id) {
      ops_[first_id + id] = {part.record(id).at, part.rules_of(part.record(id))};
      places_[first_id + id] = {static_cast<uint16_t>(position), id};
    }
    for (const name_group& own : array_view<name_group>(part.groups, part.group_count)) {
      for (size_t lane = 0; lane != name_group::size && own.tags[lane] != 0; ++lane) {
        const slot common = slot_for(part.record(own.ids[lane]).name());
        if (common.group->tags[common.lane] != 0) continue;
        common.group->tags[common.lane] = common.tag;
        common.group->ids[common.lane] = static_cast<uint16_t>(first_id + own.ids[lane]);
      }
    }
    summary_->size += part.size;
    summary_->has_aliases = summary_->has_aliases || part.alias_initials != 0;
  }

  part_list parts_;
  index_summary* summary_;
  name_group* groups_;
  indexed_op* ops_;
  place_in_parts* places_;
  size_t capacity_;
};

}  // namespace opsig::detail
