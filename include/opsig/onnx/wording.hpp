// Makes messages from the canonical spellings of their parts.
#pragma once

#include <opsig/base/text.hpp>
#include <string>
#include <string_view>

namespace opsig::inline v2::onnx::detail::models {

template <class... Parts>
OPSIG_DETAIL_COLD std::string say(const Parts&... parts) {
  return std::string(to_text(parts...).view());
}

/// A name from the file, which may be long and hold any bytes.
inline opsig::detail::quoted quote(std::string_view name) {
  return opsig::detail::named(name.substr(0, opsig::limits::name));
}

}  // namespace opsig::inline v2::onnx::detail::models
