// A trait of the user's own, which is known by its name.
#pragma once

#include <opsig/base/text.hpp>

namespace opsig::inline v2 {

// A trait of the user's, which its name identifies. It can be a template argument, for which its members are public.
struct user_trait {
  // The most characters that a name may have.
  static constexpr size_t max_name = 63;

  // Identifiers joined by dots, such as "acme.elementwise". A declaration refuses any other name.
  constexpr explicit user_trait(std::string_view name) : size(name.size() <= max_name ? name.size() : 0) {
    detail::copy_bytes(chars, name.data(), size);
  }

  // The name, as a view of this object.
  [[nodiscard]] constexpr std::string_view name() const OPSIG_DETAIL_VIEWED { return {chars, size}; }
  // Compares the names.
  friend constexpr bool operator==(const user_trait&, const user_trait&) = default;

  // These are the library's own.
  size_t size;
  char chars[max_name + 1]{};
};

}  // namespace opsig::inline v2
