// Several registries and tables, searched one after another.
#pragma once

#include <opsig/runtime/link_source.hpp>
#include <vector>

namespace opsig::inline v2 {

// Several registries and tables that are searched as one, in order. Refers to its links, which must outlive it, and
// sees what is added to them later. Only the first link keeps its ids.
class chain final : detail::link_source {
 public:
  // The links may be given as a list or one by one.
  explicit chain(registry_view first, array_view<registry_view> later = {})
      : first_(detail::constant_part(detail::view_access::of(first))) {
    const detail::tables& all = detail::view_access::of(first);
    starts_with_first_ = all.has_more;
    if (all.has_more) later_.push_back(detail::continued_by({}, *all.more));
    for (const registry_view& link : later) later_.push_back(detail::view_access::of(link));
  }
  template <class... Later>
    requires(sizeof...(Later) > 0 && (std::is_convertible_v<Later, registry_view> && ...))
  chain(registry_view first, Later&&... later)
      : chain(first, array_view<registry_view>({registry_view(static_cast<Later&&>(later))...})) {}

  // These give a view, which is valid while the chain lives.
  [[nodiscard]] registry_view view() const& OPSIG_DETAIL_VIEWED {
    return registry_view(detail::continued_by(first_, *this));
  }
  operator registry_view() const& OPSIG_DETAIL_VIEWED { return view(); }
  void view() const&& = delete;
  operator registry_view() const&& = delete;

 private:
  [[nodiscard]] size_t link_count() const override { return later_.size(); }
  [[nodiscard]] const detail::tables& link(size_t position) const override { return later_[position]; }
  [[nodiscard]] size_t first_id(size_t position) const override {
    return position == 0 && starts_with_first_ ? 0 : op_view::no_id;
  }

  detail::tables first_;
  std::vector<detail::tables> later_;
  bool starts_with_first_ = false;  // later_[0] is what the first link has beside its constant tables
};

}  // namespace opsig::inline v2
