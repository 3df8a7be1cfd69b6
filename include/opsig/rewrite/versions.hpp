// Names under a namespace, and the version that a graph has of one.
#pragma once

#include <opsig/base/array_view.hpp>
#include <string_view>

namespace opsig::detail::rewriting {

// The version that a graph has of the ops under a namespace.
struct namespace_version {
  std::string_view prefix;
  int version = 0;
};

constexpr bool lies_under(std::string_view name, std::string_view prefix) {
  return name.size() > prefix.size() && name[prefix.size()] == '.' && name.substr(0, prefix.size()) == prefix;
}

// Whether one of the names is that of the rule, or of a namespace of it.
constexpr bool is_named_by(std::string_view rule, array_view<std::string_view> names) {
  bool is_named = false;
  for (const std::string_view name : names) is_named = is_named || rule == name || lies_under(rule, name);
  return is_named;
}

// By the longest prefix; 0 if none says.
constexpr int version_for(std::string_view op, array_view<namespace_version> versions) {
  namespace_version best;
  for (const namespace_version& next : versions)
    if (lies_under(op, next.prefix) && next.prefix.size() > best.prefix.size()) best = next;
  return best.version;
}

}  // namespace opsig::detail::rewriting
