// The two names of ONNX's own domain.
#pragma once

#include <string_view>

namespace opsig::inline v2::onnx::detail::models {

/// The other is the empty name. onnx.checker takes them for two domains.
inline constexpr std::string_view spelt_out_domain = "ai.onnx";

inline std::string_view plain_domain(std::string_view domain) { return domain == spelt_out_domain ? "" : domain; }
inline std::string_view shown_domain(std::string_view domain) { return domain.empty() ? spelt_out_domain : domain; }

}  // namespace opsig::inline v2::onnx::detail::models
