// The one place that knows what a spelling means. Lookup, enumeration and every front end go through it.
#pragma once

#include <opsig/registry/op_range.hpp>

namespace opsig::detail {

inline constexpr int newest_version = INT32_MAX;
// Constant aliases are checked for cycles; this also stops those that tables make between them at run time.
inline constexpr size_t max_alias_hops = 16;

using name_list = buffer<std::string_view, 16>;

constexpr bool is_live(const signature& op, int version) { return op.removed_in() == 0 || version < op.removed_in(); }

// `name`, which is at or under `prefix`, with `replacement` in the place of that. Either may be the root, "".
constexpr text with_prefix_replaced(std::string_view name, std::string_view prefix, std::string_view replacement) {
  text out;
  out << replacement;
  std::string_view rest = name.substr(prefix.size());  // from its dot on, if a prefix came before
  if (prefix.empty() && !replacement.empty() && !rest.empty()) out << '.';
  if (!prefix.empty() && replacement.empty() && !rest.empty()) rest.remove_prefix(1);
  out << rest;
  return out;
}

// A mount leads to a canonical name, so no alias applies after it.
constexpr size_t hops_after(const alias_view& alias, size_t hops) { return alias.is_mount ? max_alias_hops : hops + 1; }

class resolver {
 public:
  constexpr explicit resolver(const tables& source OPSIG_DETAIL_VIEWED) : tables_(source) {}

  // Calls `visit(name, hops)` with `name` and then with each name that aliases make of it, until it returns true.
  template <class Visit>
  constexpr bool any_meaning(std::string_view name, const Visit& visit, size_t hops = 0) const {
    if (visit(name, hops)) return true;
    if (hops >= max_alias_hops) return false;
    return tables_.any_alias(alias_search::covering, name, [&](const alias_view& alias) {
      return any_meaning(with_prefix_replaced(name, alias.from, alias.to), visit, hops_after(alias, hops));
    });
  }

  // Calls `visit(name, with_root)` for each canonical subtree whose ops can be spelt under `prefix`, until it returns
  // true. `with_root` takes in the op of the very name, as an alias that lies under a prefix may be one op's.
  template <class Visit>
  constexpr bool any_subtree(std::string_view prefix, bool with_root, const Visit& visit, size_t first_hops = 0) const {
    const auto visit_with_aliases_inside = [&](std::string_view canonical, size_t hops) {
      if (visit(canonical, with_root)) return true;
      // The root holds every op already.
      if (hops >= max_alias_hops || canonical.empty()) return false;
      return tables_.any_alias(alias_search::inside, canonical, [&](const alias_view& alias) {
        return any_subtree(alias.to, true, visit, hops_after(alias, hops));
      });
    };
    return any_meaning(prefix, visit_with_aliases_inside, first_hops);
  }

  // The highest version not above `version`, unless it is removed by then.
  OPSIG_DETAIL_NOINLINE constexpr bool find(std::string_view name, int version, op_view& found) const {
    if (name.size() > limits::name) return false;
    return any_meaning(name, [&](std::string_view canonical, size_t) {
      return find_constant(canonical, version, found) || (tables_.has_more && find_added(canonical, version, found));
    });
  }

  [[nodiscard]] constexpr op_range versions(std::string_view name) const {
    op_range all(tables_);
    any_meaning(name, [&](std::string_view canonical, size_t) {
      for (size_t id = tables_.newest(canonical); id != no_op; id = tables_.older_than(id))
        all.loose_.push_back(tables_.op(id));
      if (tables_.has_more) tables_.more->versions(canonical, all.loose_);
      return !all.loose_.empty();
    });
    return all;
  }

  [[nodiscard]] constexpr op_range under(std::string_view prefix) const {
    op_range all(tables_);
    buffer<subtree, 2> subtrees;
    any_subtree(prefix, false, [&](std::string_view canonical, bool with_root) {
      const trie_node node = tables_.find_namespace(canonical);
      all.add(node.begin, node.end);
      if (with_root) add_constant_versions(canonical, all);
      if (tables_.has_more) subtrees.push_back({text(canonical), with_root});
      return false;
    });
    all.drop_nested_spans();
    if (tables_.has_more) tables_.more->gather(subtrees, all.loose_);
    return all;
  }

  // The distinct segments that follow `prefix` in some spelling.
  [[nodiscard]] constexpr name_list children(std::string_view prefix) const {
    name_list segments;
    any_meaning(prefix, [&](std::string_view canonical, size_t hops) {
      add_children(canonical, hops < max_alias_hops, segments);
      return false;
    });
    sort_unique(segments);
    return segments;
  }

 private:
  OPSIG_DETAIL_INLINE constexpr bool find_constant(std::string_view canonical, int version, op_view& found) const {
    if (tables_.has_parts) return tables_.parts->find(canonical, version, found) && is_live(found, version);
    const size_t id = tables_.id_at_version(canonical, version);
    if (id == no_op) return false;
    found = tables_.op(id);
    return is_live(found, version);
  }

  constexpr bool find_added(std::string_view canonical, int version, op_view& found) const {
    op_buffer added;
    tables_.more->versions(canonical, added);
    for (const op_view& op : added) {
      if (op.since() > version) continue;
      found = op;
      return is_live(op, version);
    }
    return false;
  }

  // A namespace's own ops lie in the order of their ids, which is how this finds their positions.
  constexpr void add_constant_versions(std::string_view canonical, op_range& all) const {
    buffer<size_t, 8> ids;
    for (size_t id = tables_.newest(canonical); id != no_op; id = tables_.older_than(id)) ids.push_back(id);
    if (ids.empty()) return;
    sort_ascending(ids);
    const trie_node parent = tables_.find_namespace(namespace_of(canonical));
    for (const size_t id : ids) {
      const size_t at = first_where(parent.begin, parent.own_end, [&](size_t i) { return tables_.order[i] >= id; });
      all.add(at, at + 1);
    }
  }

  constexpr void add_children(std::string_view canonical, bool with_aliases, name_list& segments) const {
    const auto add = [&](std::string_view name) {
      const size_t from = canonical.empty() ? 0 : canonical.size() + 1;
      segments.push_back(name.substr(from, first_dot(name, from) - from));
    };
    const trie_node node = tables_.find_namespace(canonical);
    for (size_t at = node.begin; at != node.own_end; ++at) add(tables_.record(tables_.order[at]).name());
    for (size_t at = node.first_child; at != 0; at = tables_.nodes[at].next_sibling)
      add(tables_.name_of(tables_.nodes[at]));
    op_buffer added;
    if (tables_.has_more) tables_.more->under(canonical, added);
    for (const op_view& op : added) add(op.name());
    if (with_aliases)
      tables_.each_alias(alias_search::branches, canonical, [&](const alias_view& alias) { add(alias.from); });
  }

  const tables& tables_;
};

}  // namespace opsig::detail
