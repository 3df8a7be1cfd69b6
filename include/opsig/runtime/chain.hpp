// Several registries and tables, searched one after another.
#pragma once

#include <algorithm>
#include <opsig/runtime/live_source.hpp>
#include <vector>

namespace opsig::inline v2 {
namespace detail {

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

}  // namespace detail

// Refers to its links, which must outlive it, and sees what is added to them later. Only the first link keeps its ids.
class chain final : detail::live_source {
 public:
  explicit chain(registry_view first, array_view<registry_view> later = {})
      : first_(detail::constant_part(detail::view_access::of(first))) {
    if (const detail::tables& all = detail::view_access::of(first); all.has_more)
      later_.push_back(detail::continued_by({}, *all.more));
    for (const registry_view& link : later) later_.push_back(detail::view_access::of(link));
  }
  template <class... Later>
    requires(sizeof...(Later) > 0 && (std::is_convertible_v<Later, registry_view> && ...))
  chain(registry_view first, Later&&... later)
      : chain(first, array_view<registry_view>({registry_view(static_cast<Later&&>(later))...})) {}

  // Views point at the chain, so it stays where it is.
  chain(const chain&) = delete;
  chain& operator=(const chain&) = delete;
  ~chain() override = default;

  [[nodiscard]] registry_view view() const& OPSIG_DETAIL_VIEWED {
    return registry_view(detail::continued_by(first_, *this));
  }
  operator registry_view() const& OPSIG_DETAIL_VIEWED { return view(); }
  void view() const&& = delete;
  operator registry_view() const&& = delete;

 private:
  using op_buffer = detail::op_buffer;

  static op_view without_id(const detail::tables& link, size_t id) { return {link.op(id), op_view::no_id}; }

  [[nodiscard]] size_t size() const override {
    size_t total = 0;
    for (const detail::tables& link : later_) total += registry_view(link).size();
    return total;
  }
  [[nodiscard]] op_view at(size_t index) const override {
    for (const detail::tables& link : later_) {
      const registry_view ops(link);
      const size_t count = ops.size();
      if (index < count) return {ops[index], op_view::no_id};
      index -= count;
    }
    detail::misuse("this chain has no op with that index");
  }
  void versions(std::string_view name, op_buffer& out) const override {
    const size_t start = out.size();
    for (const detail::tables& link : later_) {
      for (size_t id = link.newest(name); id != detail::no_op; id = link.older[id]) out.push_back(without_id(link, id));
      if (link.has_more) link.more->versions(name, out);
    }
    detail::sort_stably(out.begin() + start, out.end(),
                        [](const op_view& a, const op_view& b) { return a.since() > b.since(); });
  }
  void under(std::string_view prefix, op_buffer& out) const override {
    for (const detail::tables& link : later_) {
      const detail::trie_node node = link.find_namespace(prefix);
      for (size_t place = node.begin; place != node.end; ++place) out.push_back(without_id(link, link.order[place]));
      if (link.has_more) link.more->under(prefix, out);
    }
  }
  [[nodiscard]] std::string_view first_under(std::string_view prefix) const override {
    for (const detail::tables& link : later_)
      if (const std::string_view name = link.first_under(prefix); !name.empty()) return name;
    return "";
  }
  void aliases(detail::alias_search search, std::string_view name, detail::alias_buffer& out) const override {
    const size_t start = out.size();
    for (const detail::tables& link : later_)
      link.each_alias(search, name, [&](const alias_view& next) { out.push_back(next); });
    if (later_.size() > 1) detail::put_longest_first(out, start);
  }
  [[nodiscard]] bool has_mounts() const override {
    return std::any_of(later_.begin(), later_.end(), detail::has_mounts);
  }
  [[nodiscard]] bool includes(const op_source& other) const override {
    const auto leads_to_other = [&](const detail::tables& link) { return link.has_more && link.more->includes(other); };
    return this == &other || std::any_of(later_.begin(), later_.end(), leads_to_other);
  }
  void describe_search(std::string_view space, text& out) const override {
    for (const detail::tables& link : later_)
      if (link.has_more) link.more->describe_search(space, out);
  }

  detail::tables first_;
  std::vector<detail::tables> later_;
};

}  // namespace opsig::inline v2
