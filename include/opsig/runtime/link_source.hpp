// The queries of several tables as those of one: what chains and linked registries have in common.
#pragma once

#include <algorithm>
#include <opsig/runtime/live_source.hpp>

namespace opsig::detail {

// For a few items that are nearly in order. std::stable_sort allocates, and warns under Clang with libstdc++ 12.
template <class T, class Before>
void sort_stably(T* first, T* last, Before before) {
  for (T* next = first; next != last; ++next) std::rotate(std::upper_bound(first, next, *next, before), next, next + 1);
}

// Sorts the aliases from `start` on by rank, so that those of one length keep their order.
inline void put_longest_first(alias_buffer& all, size_t start) {
  if (all.size() - start < 2) return;
  const alias_buffer unsorted = all;
  alias_ranks ranks;
  for (size_t i = start; i != all.size(); ++i) ranks.push_back(alias_rank(all[i].from.size(), i));
  sort_ascending(ranks);
  for (size_t i = 0; i != ranks.size(); ++i) all[start + i] = unsorted[place_in_rank(ranks[i])];
}

class link_source : public gathering_source {
 public:
  [[nodiscard]] size_t size() const final {
    size_t total = 0;
    for (size_t i = 0; i != link_count(); ++i) total += registry_view(link(i)).size();
    return total;
  }
  [[nodiscard]] op_view at(size_t index) const final {
    for (size_t i = 0; i != link_count(); ++i) {
      const registry_view ops(link(i));
      const size_t count = ops.size();
      if (index < count) return renumbered(ops[index], first_id(i));
      index -= count;
    }
    misuse("this registry has no op with that index");
  }
  void versions(std::string_view name, op_buffer& out) const final {
    const size_t start = out.size();
    gather_from_links(out, [&](const tables& ops) {
      for (size_t id = ops.newest(name); id != no_op; id = ops.older_than(id)) out.push_back(ops.op(id));
      if (ops.has_more) ops.more->versions(name, out);
    });
    sort_stably(out.begin() + start, out.end(),
                [](const op_view& a, const op_view& b) { return a.since() > b.since(); });
  }
  void under(std::string_view prefix, op_buffer& out) const final {
    gather_from_links(out, [&](const tables& ops) {
      const trie_node node = ops.find_namespace(prefix);
      for (size_t place = node.begin; place != node.end; ++place) out.push_back(ops.op(ops.order[place]));
      if (ops.has_more) ops.more->under(prefix, out);
    });
  }
  [[nodiscard]] std::string_view first_under(std::string_view prefix) const final {
    for (size_t i = 0; i != link_count(); ++i)
      if (const std::string_view name = link(i).first_under(prefix); !name.empty()) return name;
    return "";
  }
  void aliases(alias_search search, std::string_view name, alias_buffer& out) const final {
    const size_t start = out.size();
    for (size_t i = 0; i != link_count(); ++i)
      link(i).each_alias(search, name, [&](const alias_view& next) { out.push_back(next); });
    if (link_count() > 1) put_longest_first(out, start);
  }
  [[nodiscard]] bool has_mounts() const final {
    for (size_t i = 0; i != link_count(); ++i)
      if (detail::has_mounts(link(i))) return true;
    return false;
  }
  [[nodiscard]] bool includes(const op_source& other) const final {
    for (size_t i = 0; i != link_count(); ++i)
      if (link(i).has_more && link(i).more->includes(other)) return true;
    return this == &other;
  }
  void describe_search(std::string_view space, text& out) const final {
    for (size_t i = 0; i != link_count(); ++i)
      if (link(i).has_more) link(i).more->describe_search(space, out);
  }

  // Views point at it, so it stays where it is.
  link_source(const link_source&) = delete;
  link_source& operator=(const link_source&) = delete;

 protected:
  link_source() = default;
  ~link_source() = default;

 private:
  [[nodiscard]] virtual size_t link_count() const = 0;
  [[nodiscard]] virtual const tables& link(size_t position) const = 0;
  // What the ids of that link start from; op_view::no_id if its ops lose theirs.
  [[nodiscard]] virtual size_t first_id(size_t position) const = 0;

  static op_view renumbered(const op_view& op, size_t first) {
    const bool has_id = first != op_view::no_id && op.id() != op_view::no_id;
    return {op, has_id ? first + op.id() : op_view::no_id};
  }
  template <class Append>
  void gather_from_links(op_buffer& out, const Append& append) const {
    for (size_t i = 0; i != link_count(); ++i) {
      const size_t start = out.size();
      append(link(i));
      if (start == out.size()) continue;
      const size_t first = first_id(i);
      for (size_t at = start; at != out.size(); ++at) out[at] = renumbered(out[at], first);
    }
  }
};

}  // namespace opsig::detail
