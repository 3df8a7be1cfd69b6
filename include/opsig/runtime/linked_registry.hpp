// One registry over parts that are compiled apart. It holds only their addresses, which the linker fills in.
#pragma once

#include <opsig/registry/property_view.hpp>
#include <opsig/runtime/linked_parts.hpp>

namespace opsig::inline v2 {

// One registry whose parts are compiled apart. Each part is a `constinit const` view of a constant registry, which
// another source file defines. Ids run through the parts in the order given.
template <const registry_view& First, const registry_view&... More>
class OPSIG_DETAIL_HIDDEN linked_registry {
 public:
  // These give the view that all its queries go through.
  [[nodiscard]] static constexpr registry_view view() { return source.view(); }
  constexpr operator registry_view() const { return view(); }

  // The number of ops, or the first collision between parts. No source file sees two parts, so a test must ask.
  [[nodiscard]] static result<size_t> check() { return source.check(); }

 private:
  static constexpr const registry_view* parts[] = {&First, &More...};
  static inline constinit detail::index_storage<limits::ops> index{};
  static constexpr detail::linked_parts source{parts, index};
};

// The property tables of a linked registry's parts, as one. Each is a `constinit const property_view`, which another
// source file defines. A part may have none, and their order does not matter.
template <const auto& Registry, const auto& First, const auto&... More>
class OPSIG_DETAIL_HIDDEN linked_properties {
  using view_type = std::remove_cvref_t<decltype(First)>;

 public:
  // These give the view that all its queries go through.
  [[nodiscard]] static constexpr view_type view() {
    return detail::property_access::linked<view_type>(Registry, parts);
  }
  constexpr operator view_type() const { return view(); }

 private:
  static constexpr const view_type* parts[] = {&First, &More...};
};

}  // namespace opsig::inline v2
