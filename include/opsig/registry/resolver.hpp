// The one place that knows what a spelling means. Lookup, enumeration and every front end go through it.
#pragma once

#include <opsig/registry/op_range.hpp>

namespace opsig::detail {

inline constexpr int newest_version = INT32_MAX;
// Constant aliases are checked for cycles; this also stops those that tables make between them at run time.
inline constexpr size_t max_alias_hops = 16;

using name_list = buffer<std::string_view, 16>;

constexpr bool is_live(const signature& op, int version) { return op.removed_in() == 0 || version < op.removed_in(); }

class resolver {
 public:
  constexpr explicit resolver(const tables& source) : t_(source) {}

  // Calls `visit` with `name` and then with each name that aliases make of it, until it returns true.
  template <class Visit>
  constexpr bool any_meaning(std::string_view name, const Visit& visit,
                             size_t hops = 0) const {  // NOLINT(modernize-use-nodiscard)
    if (visit(name, hops)) return true;
    return hops < max_alias_hops && t_.any_alias([&](const alias_view& alias) {
      return is_at_or_under(name, alias.from) &&
             any_meaning(rewrite(name, alias), visit, alias.is_mount ? max_alias_hops : hops + 1);
    });
  }

  // The highest version not above `version`, unless it is removed by then.
  OPSIG_DETAIL_NOINLINE constexpr bool find(std::string_view name, int version, op_view& found) const {
    return name.size() <= limits::name && any_meaning(name, [&](std::string_view canonical, size_t) {
             size_t id = t_.newest(canonical);
             while (id != no_op && t_.record(id).since() > version) id = t_.older[id];
             if (id != no_op) found = t_.op(id);
             return (id != no_op && is_live(found, version)) || (t_.has_more && find_added(canonical, version, found));
           });
  }

  [[nodiscard]] constexpr op_range versions(std::string_view name) const {
    op_range all(t_);
    any_meaning(name, [&](std::string_view canonical, size_t) {
      for (size_t id = t_.newest(canonical); id != no_op; id = t_.older[id]) all.loose_.push_back(t_.op(id));
      if (t_.has_more) t_.more->versions(canonical, all.loose_);
      return !all.loose_.empty();
    });
    return all;
  }

  [[nodiscard]] constexpr op_range under(std::string_view prefix) const {
    op_range all(t_);
    buffer<text, 2> taken;  // canonical prefixes, to tell which added ops are in already
    add_under(all, taken, prefix, false, 0);
    return all;
  }

  // The distinct segments that follow `prefix` in some spelling.
  [[nodiscard]] constexpr name_list children(std::string_view prefix) const {
    name_list segments;
    any_meaning(prefix, [&](std::string_view canonical, size_t hops) {
      const auto add = [&](std::string_view name) {
        const size_t from = canonical.empty() ? 0 : canonical.size() + 1;
        segments.push_back(name.substr(from, first_dot(name, from) - from));
      };
      const trie_node node = t_.find_namespace(canonical);
      for (size_t at = node.begin; at != node.own_end; ++at) add(t_.record(t_.order[at]).name());
      for (size_t at = node.first_child; at != 0; at = t_.nodes[at].next_sibling) add(t_.name_of(t_.nodes[at]));
      buffer<op_view, 8> added;
      if (t_.has_more) t_.more->under(canonical, added);
      for (const op_view& op : added) add(op.name());
      if (hops < max_alias_hops)
        t_.any_alias(
            [&](const alias_view& alias) { return is_under(alias.from, canonical) && (add(alias.from), false); });
      return false;
    });
    sort_unique(segments);
    return segments;
  }

 private:
  static constexpr text rewrite(std::string_view name, const alias_view& alias) {
    const std::string_view rest = name.substr(alias.from.size());
    if (alias.to.empty()) return text(rest.substr(rest.empty() ? 0 : 1));
    return text(alias.to) << rest;
  }

  constexpr bool find_added(std::string_view canonical, int version, op_view& found) const {
    buffer<op_view, 8> added;
    t_.more->versions(canonical, added);
    for (const op_view& op : added)
      if (op.since() <= version) return found = op, is_live(op, version);
    return false;
  }

  // With `inclusive`, also the op that has the very name, as an alias that lies under a prefix may be one op's.
  constexpr void add_under(op_range& all, buffer<text, 2>& taken, std::string_view prefix, bool inclusive,
                           size_t first_hops) const {
    any_meaning(
        prefix,
        [&](std::string_view canonical, size_t hops) {
          const trie_node node = t_.find_namespace(canonical);
          all.add({node.begin, node.end});
          if (inclusive && t_.newest(canonical) != no_op) {
            const trie_node parent = t_.find_namespace(namespace_of(canonical));
            for (size_t at = parent.begin; at != parent.own_end; ++at)
              if (t_.record(t_.order[at]).name() == canonical) all.add({at, at + 1});
          }
          if (t_.has_more) add_added(all, taken, canonical, inclusive);
          if (hops < max_alias_hops && !canonical.empty())
            t_.any_alias([&](const alias_view& alias) {
              return is_under(alias.from, canonical) &&
                     (add_under(all, taken, alias.to, true, alias.is_mount ? max_alias_hops : hops + 1), false);
            });
          return false;
        },
        first_hops);
  }

  // In `taken`, "a." stands for what is under a, and "a" for the op of that name.
  constexpr void add_added(op_range& all, buffer<text, 2>& taken, std::string_view canonical, bool inclusive) const {
    buffer<op_view, 8> added;
    if (inclusive) t_.more->versions(canonical, added);
    t_.more->under(canonical, added);
    for (const op_view& op : added) {
      bool fresh = true;
      for (const text& earlier : taken)
        fresh = fresh && earlier != op.name() &&
                !(earlier.view().ends_with('.') && is_under(op.name(), earlier.view().substr(0, earlier.size() - 1)));
      if (fresh) all.loose_.push_back(op);
    }
    if (inclusive) taken.push_back(text(canonical));
    taken.push_back(text(canonical) << '.');
  }

  // Shell sort: <algorithm> would double the cost of including the registry.
  static constexpr void sort_unique(name_list& names) {
    for (size_t gap = names.size() / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {
      for (size_t i = gap; i < names.size(); ++i) {
        const std::string_view moved = names[i];
        size_t at = i;
        for (; at >= gap && moved < names[at - gap]; at -= gap) names[at] = names[at - gap];
        names[at] = moved;
      }
    }
    size_t kept = 0;
    for (size_t i = 0; i < names.size(); ++i)
      if (kept == 0 || names[kept - 1] != names[i]) names[kept++] = names[i];
    names.truncate(kept);
  }

  const tables& t_;
};

}  // namespace opsig::detail
