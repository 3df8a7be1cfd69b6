// OPSIG_REWRITE and OPSIG_COLLECT_REWRITES. They fill and probe slots as the macros of ops do, in declare/macros.hpp.
#pragma once

#include <opsig/declare/macros.hpp>
#include <opsig/rewrite/rewrite_def.hpp>

namespace opsig::detail::rewriting {

// In the order in which they were written, which is the order in which they are tried.
template <template <int> class Slot, int Last>
using collected_rewrites = typename collector<Slot, Last, "">::as_included;

}  // namespace opsig::detail::rewriting

// Declares the rewrite `id` and starts its definition; clauses and a semicolon follow.
#define OPSIG_REWRITE(id, name)                                                                          \
  static_assert(true);                                                                                   \
  struct id {                                                                                            \
    static const ::opsig::rewrite_def def;                                                               \
    OPSIG_DETAIL_PLACE;                                                                                  \
  };                                                                                                     \
  namespace {                                                                                            \
  template <int>                                                                                         \
  struct opsig_rewrite_slot;                                                                             \
  OPSIG_DETAIL_BEGIN_SLOTS template <>                                                                   \
  struct opsig_rewrite_slot<__COUNTER__> {                                                               \
    using opsig_op = struct id;                                                                          \
  };                                                                                                     \
  OPSIG_DETAIL_END_SLOTS                                                                                 \
  static_assert(!OPSIG_DETAIL_IS_COLLECTED(opsig_rewrite_slot),                                          \
                "opsig: the rewrite " #id                                                                \
                " is declared after its namespace was collected; move it above OPSIG_COLLECT_REWRITES"); \
  }                                                                                                      \
  inline constexpr ::opsig::rewrite_def id::def = ::opsig::rewrite_def(name)

// Declares `list` as the list of every OPSIG_REWRITE of this namespace. A rewriter checks them. Once in a namespace.
#define OPSIG_COLLECT_REWRITES(list)                                                                              \
  namespace {                                                                                                     \
  template <int>                                                                                                  \
  struct opsig_rewrite_slot;                                                                                      \
  OPSIG_DETAIL_BEGIN_SLOTS                                                                                        \
  OPSIG_DETAIL_CLOSE(opsig_rewrite_slot)                                                                          \
  using opsig_collected_##list = ::opsig::detail::rewriting::collected_rewrites<opsig_rewrite_slot, __COUNTER__>; \
  OPSIG_DETAIL_END_SLOTS                                                                                          \
  }                                                                                                               \
  using list = opsig_collected_##list
