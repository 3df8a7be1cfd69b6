// The formats of `opsig export`. Each holds the ops at or under `prefix` that the filter accepts.
#pragma once

#include "ops.hpp"

namespace opsig::cli {

inline constexpr std::string_view schema_name = "opsig-ops";
inline constexpr int schema_version = 1;

[[nodiscard]] std::string json_export(registry_view ops, std::string_view prefix, const trait_filter& filter = {});
[[nodiscard]] std::string markdown_export(registry_view ops, std::string_view prefix, const trait_filter& filter);
// Of no use if anything was added to `clashes`.
[[nodiscard]] std::string stub_export(registry_view ops, std::string_view prefix, const trait_filter& filter,
                                      std::vector<std::string>& clashes);

// In quotes. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);

}  // namespace opsig::cli
