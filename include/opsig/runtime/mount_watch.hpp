// Tells whether something new gives a second meaning to a spelling that a mount gives. It follows the aliases backwards
// from what is new, so that adding to a table does not cost a check of every mounted op.
#pragma once

#include <opsig/registry/aliases.hpp>

namespace opsig::detail {

class mount_watch {
 public:
  // `all` holds the new ops and aliases already.
  explicit mount_watch(const tables& all OPSIG_DETAIL_VIEWED) : all_(all) {}

  [[nodiscard]] bool is_disturbed_by(const signature& op) const { return is_disturbed_at(op.name(), 0); }
  [[nodiscard]] bool is_disturbed_by(const alias_view& alias) const { return is_disturbed_at(alias.from, 1); }

 private:
  // Spellings at or under `name` have a new meaning, which is `hops` aliases away.
  [[nodiscard]] bool is_disturbed_at(std::string_view name, size_t hops) const {
    const auto through = [&](const alias_view& alias) {
      if (alias.is_mount && hops != 0) return false;  // a mount leads to canonical names only
      if (!is_at_or_under(name, alias.to)) return is_disturbed_at(alias.from, hops + 1);
      return is_disturbed_at(with_prefix_replaced(name, alias.to, alias.from), hops + 1);
    };
    if (has_ambiguity_at(name)) return true;
    return hops < max_alias_hops && all_.any_alias(alias_search::reaching, name, through);
  }

  // Among the spellings at or under `name` that mounts give.
  [[nodiscard]] bool has_ambiguity_at(std::string_view name) const {
    const auto from_above = [&](const alias_view& mount) {
      if (!mount.is_mount) return false;
      const text meant = with_prefix_replaced(name, mount.from, mount.to);
      const bool is_mounted_op = name.size() > mount.from.size() && all_.has_op(meant);
      return (is_mounted_op && !ambiguity(all_, mount, meant).empty()) || !ambiguity_under(all_, mount, meant).empty();
    };
    const auto from_inside = [&](const alias_view& mount) {
      return mount.is_mount && !ambiguity_under(all_, mount, mount.to).empty();
    };
    return all_.any_alias(alias_search::covering, name, from_above) ||
           all_.any_alias(alias_search::inside, name, from_inside);
  }

  const tables& all_;
};

}  // namespace opsig::detail
