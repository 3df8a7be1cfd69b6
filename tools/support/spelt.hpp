// opsig's printing, as a std::string.
#pragma once

#include <opsig/base/text.hpp>
#include <string>

namespace opsig::tools {

// The canonical text of the parts.
template <class... Parts>
[[nodiscard]] std::string spelt(const Parts&... parts) {
  return std::string(to_text(parts...).view());
}

}  // namespace opsig::tools
