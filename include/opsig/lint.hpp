// Finds what is wrong with declarations that compile. `opsig lint` prints the same findings.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/lint/findings.hpp>
#include <opsig/registry_view.hpp>
#include <utility>

namespace opsig::inline v2 {

// Finds declarations that compile but contradict themselves. The result is true if nothing was found. It is a list of
// diagnostics, and `error()` is the first.
constexpr detail::findings lint(const signature& op) {
  detail::findings found;
  found.examine(op);
  return found;
}

// The same for every op of a registry.
constexpr detail::findings lint(const registry_view& ops) {
  detail::findings found;
  for (const op_view op : ops) found.examine(op);
  return found;
}

namespace detail {

// A compiler allows each constant only so many steps, so a registry's ops are examined a few to a constant.
inline constexpr size_t ops_linted_together = 8;

constexpr unsigned faulty_bits(const registry_view& ops, size_t first) {
  unsigned bits = 0;
  for (size_t i = 0; i != ops_linted_together && first + i < ops.size(); ++i)
    if (!lint(ops[first + i])) bits |= 1U << i;
  return bits;
}

inline namespace OPSIG_DETAIL_COMPILE_TIME_ONLY {
template <class Registry>
struct linted_registry {
  static constexpr registry_view ops = Registry::view();
  template <size_t Group>
  static constexpr unsigned faulty = faulty_bits(ops, Group* ops_linted_together);
};
}  // namespace OPSIG_DETAIL_COMPILE_TIME_ONLY

constexpr findings lint_the_faulty(const registry_view& ops, array_view<unsigned> groups) {
  findings found;
  for (size_t group = 0; group != groups.size(); ++group)
    for (size_t i = 0; groups[group] >> i != 0; ++i)
      if ((groups[group] >> i & 1) != 0) found.examine(ops[group * ops_linted_together + i]);
  return found;
}

template <class Registry, size_t... Group>
constexpr findings lint_in_groups(std::index_sequence<Group...> /*groups*/) {
  constexpr unsigned groups[] = {linted_registry<Registry>::template faulty<Group>...};
  return lint_the_faulty(Registry::view(), groups);
}

}  // namespace detail

// For a constant registry of any size. The compiler does the work, even for a call at run time.
template <class Registry>
  requires std::is_same_v<decltype(Registry::view()), registry_view> && std::is_empty_v<Registry>
constexpr detail::findings lint(const Registry& /*ops*/) {
  constexpr size_t groups = Registry::size() / detail::ops_linted_together + 1;
  return detail::lint_in_groups<Registry>(std::make_index_sequence<groups>());
}

}  // namespace opsig::inline v2
