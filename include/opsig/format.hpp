// fmt formatters for everything that has a canonical spelling. They take a string's width and alignment.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <opsig/base/text.hpp>

namespace opsig::detail {

// A user's type whose `print` is a template over streams is none of ours, and keeps its own formatter.
template <class T>
concept formatted = std::is_same_v<T, text> || (requires { &T::print; } && printable<T>);

}  // namespace opsig::detail

// A shape is a range too, but has a spelling of its own.
template <opsig::detail::formatted T>
struct fmt::is_range<T, char> : std::false_type {};

template <opsig::detail::formatted T>
struct fmt::formatter<T, char> : fmt::formatter<fmt::string_view> {
  template <class Context>
  auto format(const T& value, Context& context) const {
    const opsig::text spelling = opsig::to_text(value);
    return fmt::formatter<fmt::string_view>::format({spelling.view().data(), spelling.size()}, context);
  }
};
