// Several registries and tables, searched one after another.
#pragma once

#include <algorithm>
#include <opsig/registry/registry_view.hpp>
#include <vector>

namespace opsig {
namespace detail {

constexpr tables continued_by(tables first, const op_source& more) {
  first.more = &more;
  first.has_more = true;
  return first;
}

constexpr tables constant_part(tables whole) {
  whole.more = nullptr;
  whole.has_more = false;
  return whole;
}

// For a few items that are nearly in order. std::stable_sort allocates, and warns under Clang with libstdc++ 12.
template <class T, class Before>
void sort_stably(T* first, T* last, Before before) {
  for (T* next = first; next != last; ++next) std::rotate(std::upper_bound(first, next, *next, before), next, next + 1);
}

}  // namespace detail

// Refers to its links, which must outlive it, and sees what is added to them later. Only the first link keeps its ids.
class chain final : detail::op_source {
 public:
  explicit chain(registry_view first, array_view<registry_view> later = {})
      : first_(detail::constant_part(detail::view_access::of(first))) {
    if (const detail::tables& whole = detail::view_access::of(first); whole.has_more)
      later_.push_back(detail::continued_by({}, *whole.more));
    for (const registry_view& link : later) later_.push_back(detail::view_access::of(link));
  }
  template <class... Later>
    requires(sizeof...(Later) > 0 && (std::is_convertible_v<Later, registry_view> && ...))
  chain(registry_view first, Later&&... later)
      : chain(first, array_view<registry_view>({registry_view(static_cast<Later&&>(later))...})) {}

  // Views point at the chain, so it stays where it is.
  chain(const chain&) = delete;
  chain& operator=(const chain&) = delete;
  ~chain() = default;

  [[nodiscard]] registry_view view() const& { return registry_view(detail::continued_by(first_, *this)); }
  operator registry_view() const& { return view(); }
  void view() const&& = delete;
  operator registry_view() const&& = delete;

 private:
  using op_buffer = detail::buffer<op_view, 8>;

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
  void aliases(detail::buffer<alias_view, 8>& out) const override {
    const size_t start = out.size();
    for (const detail::tables& link : later_)
      link.any_alias([&](const alias_view& next) { return out.push_back(next), false; });
    // The most specific one must be tried first.
    if (later_.size() > 1)
      detail::sort_stably(out.begin() + start, out.end(),
                          [](const alias_view& a, const alias_view& b) { return a.from.size() > b.from.size(); });
  }

  detail::tables first_;
  std::vector<detail::tables> later_;
};

}  // namespace opsig
