// Makes messages from the canonical spellings of their parts.
#pragma once

#include <opsig/base/text.hpp>
#include <string>
#include <string_view>

namespace opsig::onnx_tool {

template <class... Parts>
[[gnu::cold]] std::string say(const Parts&... parts) {
  return std::string(to_text(parts...).view());
}

/// A name from the file, which may be long and hold any bytes.
inline detail::quoted quote(std::string_view name) { return detail::named(name.substr(0, opsig::limits::name)); }

}  // namespace opsig::onnx_tool
