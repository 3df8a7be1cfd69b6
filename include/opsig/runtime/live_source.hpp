// What tables and chains have in common.
#pragma once

#include <opsig/registry/registry_view.hpp>
#include <set>
#include <string_view>

namespace opsig::detail {

constexpr tables continued_by(tables first, const op_source& more OPSIG_DETAIL_VIEWED) {
  first.more = &more;
  first.has_more = true;
  first.has_only_parts = false;
  return first;
}

constexpr tables constant_part(tables all) {
  all.more = nullptr;
  all.has_more = false;
  return all;
}

inline bool has_mounts(const tables& all) { return all.has_mounts || (all.has_more && all.more->has_mounts()); }

// The names that some subtrees take in. It refers to the subtrees.
class covered_names {
 public:
  void add(const subtree& tree) {
    prefixes_.insert(tree.name);
    if (tree.with_root) roots_.insert(tree.name);
  }
  [[nodiscard]] bool has_all_under(std::string_view prefix) const {
    while (!prefixes_.contains(prefix)) {
      if (prefix.empty()) return false;
      prefix = namespace_of(prefix);
    }
    return true;
  }
  [[nodiscard]] bool has(std::string_view name) const {
    return roots_.contains(name) || has_all_under(namespace_of(name));
  }

 private:
  std::set<std::string_view> prefixes_;
  std::set<std::string_view> roots_;
};

class gathering_source : public op_source {
 public:
  void gather(array_view<subtree> subtrees, op_buffer& out) const final {
    covered_names covered;
    for (const subtree& tree : subtrees) {
      op_buffer found;
      if (tree.with_root) versions(tree.name, found);
      if (!covered.has_all_under(tree.name)) under(tree.name, found);
      for (const op_view& op : found)
        if (!covered.has(op.name())) out.push_back(op);
      if (subtrees.size() > 1) covered.add(tree);
    }
  }

 protected:
  gathering_source() = default;
  gathering_source(const gathering_source&) = default;
  gathering_source& operator=(const gathering_source&) = default;
  ~gathering_source() = default;
};

class live_source : public gathering_source {
 public:
  live_source(const live_source&) = delete;
  live_source& operator=(const live_source&) = delete;
  virtual ~live_source() = default;

 protected:
  live_source() = default;
};

}  // namespace opsig::detail
