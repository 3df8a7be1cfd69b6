// Names that have no declaration, and look as if one was meant.
#pragma once

#include <opsig/abi/spellings.hpp>
#include <opsig/base/nearest.hpp>
#include <optional>

namespace opsig::detail::abi {

inline std::string_view last_segment_of(std::string_view name) {
  const size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? name : name.substr(dot + 1);
}

inline bool are_namesakes(std::string_view a, std::string_view b) {
  return edit_distance(last_segment_of(a), last_segment_of(b), 0) == 0;
}

// Keeps a spelling that differs from `name` in its namespace alone, or else by a slip of the keys. Case does not count.
inline void consider_spelling(nearest& close, std::string_view name, std::string_view spelling) {
  if (are_namesakes(name, spelling))
    close.offer(spelling, 0);
  else
    close.consider(spelling);
}

inline bool resembles(std::string_view name, std::string_view spelling) {
  nearest close(name);
  consider_spelling(close, name, spelling);
  return static_cast<bool>(close);
}

// What to tell a host that binds an implementation to `name`, if anything.
inline std::optional<diagnostic> near_miss(const registry_view& ops, std::string_view name) {
  if (name.empty() || !ops.versions(name).empty()) return std::nullopt;
  nearest close(name);
  each_spelling(ops, "", [&](std::string_view spelling, const op_view&) { consider_spelling(close, name, spelling); });
  if (!close) return std::nullopt;
  const text why = to_text("it has no declaration, so its implementation gets no metadata and no checks; ", close);
  return diagnostic(errc::unknown_op, why).in_op(name);
}

}  // namespace opsig::detail::abi
