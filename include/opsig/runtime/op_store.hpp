// The contents of a run-time table. It only grows, so what a reader has been given stays valid.
#pragma once

#include <map>
#include <mutex>
#include <opsig/runtime/chain.hpp>
#include <opsig/runtime/op_batch.hpp>
#include <shared_mutex>

namespace opsig::detail {

class op_store final : public op_source {
 public:
  [[nodiscard]] registry_view view() const { return registry_view(continued_by({}, *this)); }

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
  void stage(const std::shared_ptr<const owned_alias>& alias) {
    aliases_.insert(std::upper_bound(aliases_.begin(), aliases_.end(), alias, is_more_specific), alias);
  }

  // Readers see all of `staged` or none of it. Whatever may run out of memory comes before the first change.
  void absorb(op_store& staged) {
    const std::unique_lock writing(lock_);
    make_room(ops_, staged.ops_.size());
    make_room(aliases_, staged.aliases_.size());
    ops_.insert(ops_.end(), staged.ops_.begin(), staged.ops_.end());
    for (const auto& alias : staged.aliases_) stage(alias);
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
  void versions(std::string_view name, buffer<op_view, 8>& out) const override {
    const std::shared_lock reading(lock_);
    for (auto at = index_.lower_bound({name, -newest_version}); at != index_.end() && at->first.first == name; ++at)
      out.push_back(at->second->view());
  }
  void under(std::string_view prefix, buffer<op_view, 8>& out) const override {
    const text start = text(prefix) << (prefix.empty() ? "" : ".");
    const std::shared_lock reading(lock_);
    for (auto at = index_.lower_bound({start.view(), -newest_version});
         at != index_.end() && at->first.first.starts_with(start.view()); ++at)
      out.push_back(at->second->view());
  }
  void aliases(buffer<alias_view, 8>& out) const override {
    const std::shared_lock reading(lock_);
    for (const auto& alias : aliases_) out.push_back(alias->view());
  }

 private:
  // By name, and then newest first.
  using key = std::pair<std::string_view, int>;
  static key key_of(const signature& op) { return {op.name(), -op.since()}; }

  static bool is_more_specific(const std::shared_ptr<const owned_alias>& a,
                               const std::shared_ptr<const owned_alias>& b) {
    return a->from.size() > b->from.size();
  }
  template <class T>
  static void make_room(std::vector<T>& items, size_t more) {
    if (items.capacity() - items.size() < more) items.reserve(2 * items.size() + more);
  }

  mutable std::shared_mutex lock_;
  std::vector<std::shared_ptr<const compiled_op>> ops_;
  std::vector<std::shared_ptr<const owned_alias>> aliases_;
  std::map<key, const compiled_op*> index_;
};

}  // namespace opsig::detail
