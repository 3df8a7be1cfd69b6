// The queries of a registry, for code that knows nothing of its ops.
#pragma once

#include <opsig/registry/compiled_part.hpp>

namespace opsig::inline v2 {

namespace detail {
struct view_access;
}

// A small value that finds the ops of a registry, a table or a chain. The ops are valid for as long as what holds them.
class registry_view : public detail::indexed<registry_view> {
 public:
  // The type of an item.
  using value_type = op_view;

  // A view of no ops.
  constexpr registry_view() = default;
  // The library's own.
  constexpr explicit registry_view(const detail::tables& source) : tables_(source) {}

  // Counts every version. An op's index is its id; those of run-time tables follow.
  [[nodiscard]] constexpr size_t size() const { return tables_.size + (tables_.has_more ? tables_.more->size() : 0); }
  // The op at an index below size().
  constexpr op_view operator[](size_t index) const {
    if (index < tables_.size) return tables_.op(index);
    if (index >= size()) detail::misuse("this registry has no op with that id");
    return tables_.more->at(index - tables_.size);
  }

  // The highest version not above `version`; by default the newest. `name` may be any spelling.
  OPSIG_DETAIL_INLINE constexpr lookup find(std::string_view name, int version = detail::newest_version) const {
    return {tables_, name, version};
  }
  // Whether `find` would succeed.
  [[nodiscard]] constexpr bool contains(std::string_view name, int version = detail::newest_version) const {
    return static_cast<bool>(find(name, version));
  }
  // Newest first, removed ones included.
  [[nodiscard]] constexpr op_range versions(std::string_view name) const {
    return detail::once<&detail::resolver::versions>(detail::resolver(tables_), name);
  }

  // Every version of every op that has a spelling strictly below `prefix`, by whole segments; "" gives all.
  [[nodiscard]] constexpr op_range under(std::string_view prefix) const {
    return detail::once<&detail::resolver::under>(detail::resolver(tables_), prefix);
  }
  // The segments that can follow `prefix`, sorted: each is an op, a namespace, or both.
  [[nodiscard]] constexpr detail::name_list children(std::string_view prefix) const {
    return detail::once<&detail::resolver::children>(detail::resolver(tables_), prefix);
  }
  // Every alias and mount, as a list of alias_views.
  [[nodiscard]] constexpr detail::alias_buffer aliases() const {
    detail::alias_buffer all;
    tables_.each_alias(detail::alias_search::inside, "", [&](const alias_view& next) { all.push_back(next); });
    return all;
  }

 private:
  friend struct detail::view_access;

  detail::tables tables_;
};

namespace detail {
struct view_access {
  static constexpr const tables& of(const registry_view& view OPSIG_DETAIL_VIEWED) { return view.tables_; }
};
}  // namespace detail

}  // namespace opsig::inline v2
