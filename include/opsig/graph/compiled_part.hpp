// What OPSIG_COMPILED keeps out of each source file that infers graphs: all that does not depend on the IR.
#pragma once

#include <opsig/graph/call_step.hpp>
#include <opsig/graph/carried_types.hpp>

#define OPSIG_DETAIL_GRAPH_FUNCTIONS(EACH)        \
  EACH(detail::call_step::as_declaration)         \
  EACH(detail::call_step::meet_declaration)       \
  EACH(detail::call_step::prepare)                \
  EACH(detail::call_step::restate)                \
  EACH(detail::call_step::enter)                  \
  EACH(detail::call_step::infer)                  \
  EACH(detail::call_step::simplified)             \
  EACH(detail::call_step::resolved)               \
  EACH(detail::reasoning::knowledge::may_resolve) \
  EACH(detail::function_frame::bind)              \
  EACH(detail::reserve_fresh_symbols)             \
  EACH(detail::with_sizes_named)                  \
  EACH(detail::without_fresh_symbols)             \
  EACH(detail::respelled)                         \
  EACH(detail::widened)

#if defined(OPSIG_COMPILED)
OPSIG_DETAIL_GRAPH_FUNCTIONS(OPSIG_DETAIL_DECLARE_ONCE)
#endif
