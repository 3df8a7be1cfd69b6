// The contents of a run-time table. It only grows, so what a reader has been given stays valid.
#pragma once

#include <map>
#include <mutex>
#include <opsig/runtime/alias_store.hpp>
#include <opsig/runtime/live_source.hpp>
#include <shared_mutex>

namespace opsig::detail {

class op_store final : public live_source {
 public:
  [[nodiscard]] registry_view view() const OPSIG_DETAIL_VIEWED { return registry_view(continued_by({}, *this)); }

  // The op of this name and version, or null.
  [[nodiscard]] const compiled_op* find(const signature& op) const {
    const std::shared_lock reading(lock_);
    const auto found = index_.find(key_of(op));
    return found == index_.end() ? nullptr : found->second;
  }

  // For an op that `find` does not find, in a store that no other thread knows yet.
  void stage(const std::shared_ptr<const compiled_op>& op) {
    ops_.push_back(op);
    index_.emplace(key_of(op->view()), op.get());
  }
  void stage(const std::shared_ptr<const owned_alias>& alias) { aliases_.add(alias); }

  // Readers see all of `staged` or none of it. Whatever may run out of memory comes before the first change.
  void absorb(op_store& staged) {
    const std::unique_lock writing(lock_);
    make_room(ops_, staged.ops_.size());
    aliases_.make_room_for(staged.aliases_);
    ops_.insert(ops_.end(), staged.ops_.begin(), staged.ops_.end());
    aliases_.absorb(staged.aliases_);
    index_.merge(staged.index_);
  }

  [[nodiscard]] size_t size() const override {
    const std::shared_lock reading(lock_);
    return ops_.size();
  }
  [[nodiscard]] op_view at(size_t index) const override {
    const std::shared_lock reading(lock_);
    return ops_[index]->view();
  }
  void versions(std::string_view name, op_buffer& out) const override {
    const std::shared_lock reading(lock_);
    for (auto at = index_.lower_bound({name, -newest_version}); at != index_.end() && at->first.first == name; ++at)
      out.push_back(at->second->view());
  }
  void under(std::string_view prefix, op_buffer& out) const override {
    const std::shared_lock reading(lock_);
    for (auto at = after(prefix); lies_under(at, prefix); ++at) out.push_back(at->second->view());
  }
  [[nodiscard]] std::string_view first_under(std::string_view prefix) const override {
    const std::shared_lock reading(lock_);
    const auto at = after(prefix);
    return lies_under(at, prefix) ? at->first.first : "";
  }
  void aliases(alias_search search, std::string_view name, alias_buffer& out) const override {
    const std::shared_lock reading(lock_);
    aliases_.find(search, name, out);
  }
  [[nodiscard]] bool has_mounts() const override {
    const std::shared_lock reading(lock_);
    return aliases_.has_mounts();
  }
  [[nodiscard]] bool includes(const op_source& other) const override { return this == &other; }

 private:
  // By name, and then newest first.
  using key = std::pair<std::string_view, int>;
  static key key_of(const signature& op) { return {op.name(), -op.since()}; }

  // The dot sorts before all that a segment can hold, so a name is followed at once by those under it.
  using position = std::map<key, const compiled_op*>::const_iterator;
  [[nodiscard]] position after(std::string_view name) const { return index_.upper_bound({name, 0}); }
  [[nodiscard]] bool lies_under(position at, std::string_view prefix) const {
    return at != index_.end() && is_under(at->first.first, prefix);
  }

  mutable std::shared_mutex lock_;
  std::vector<std::shared_ptr<const compiled_op>> ops_;
  alias_store aliases_;
  std::map<key, const compiled_op*> index_;
};

}  // namespace opsig::detail
