// The aliases of a run-time table, indexed by both their names. Its owner does the locking.
#pragma once

#include <map>
#include <memory>
#include <opsig/runtime/op_batch.hpp>
#include <vector>

namespace opsig::detail {

// So that as many more can be inserted without a chance of failure.
template <class T>
void make_room(std::vector<T>& items, size_t more) {
  if (items.capacity() - items.size() < more) items.reserve(2 * items.size() + more);
}

class alias_store {
 public:
  [[nodiscard]] bool has_mounts() const { return has_mounts_; }

  void add(const std::shared_ptr<const owned_alias>& alias) {
    const uint64_t rank = alias_rank(alias->from.size(), all_.size());
    all_.push_back(alias);
    by_from_.emplace(alias->from, rank);
    by_to_.emplace(alias->to, rank);
    has_mounts_ = has_mounts_ || alias->is_mount;
  }

  void make_room_for(const alias_store& other) { make_room(all_, other.all_.size()); }

  // After make_room_for, this cannot fail.
  void absorb(alias_store& other) {
    // A rank ends in the alias's place, and those of `other` go behind ours.
    for (auto& entry : other.by_from_) entry.second += all_.size();
    for (auto& entry : other.by_to_) entry.second += all_.size();
    all_.insert(all_.end(), other.all_.begin(), other.all_.end());
    by_from_.merge(other.by_from_);
    by_to_.merge(other.by_to_);
    has_mounts_ = has_mounts_ || other.has_mounts_;
  }

  void find(alias_search search, std::string_view name, alias_buffer& out) const {
    if (all_.empty()) return;
    alias_ranks ranks;
    switch (search) {
      case alias_search::covering:
        add_at_or_above(by_from_, name, ranks);
        break;
      case alias_search::inside:
        add_below(by_from_, name, ranks);
        break;
      case alias_search::branches:
        add_one_of_each_child(name, ranks);
        break;
      case alias_search::meeting:
        add_at_or_above(by_from_, name, ranks);
        add_below(by_from_, name, ranks);
        break;
      case alias_search::reaching:
        add_at(by_to_, "", ranks);  // a mount of the whole registry
        add_at_or_above(by_to_, name, ranks);
        add_below(by_to_, name, ranks);
        break;
    }
    sort_unique(ranks);
    for (const uint64_t rank : ranks) out.push_back(all_[place_in_rank(rank)]->view());
  }

 private:
  // From a name to the ranks of its aliases. The dot sorts before all that a segment can hold, so a name is followed
  // at once by those below it.
  using index = std::multimap<std::string_view, uint64_t>;

  static void add_at(const index& names, std::string_view name, alias_ranks& out) {
    for (auto at = names.lower_bound(name); at != names.end() && at->first == name; ++at) out.push_back(at->second);
  }
  static void add_at_or_above(const index& names, std::string_view name, alias_ranks& out) {
    for (; !name.empty(); name = namespace_of(name)) add_at(names, name, out);
  }
  static void add_below(const index& names, std::string_view name, alias_ranks& out) {
    for (auto at = names.upper_bound(name); at != names.end() && is_under(at->first, name); ++at)
      out.push_back(at->second);
  }
  void add_one_of_each_child(std::string_view name, alias_ranks& out) const {
    constexpr char after_dot = '.' + 1;
    auto at = by_from_.upper_bound(name);
    while (at != by_from_.end() && is_under(at->first, name)) {
      out.push_back(at->second);
      const std::string_view child = at->first.substr(0, first_dot(at->first, name.size() + 1));
      at = by_from_.lower_bound(text(child) << after_dot);
    }
  }

  std::vector<std::shared_ptr<const owned_alias>> all_;
  index by_from_;
  index by_to_;
  bool has_mounts_ = false;
};

}  // namespace opsig::detail
