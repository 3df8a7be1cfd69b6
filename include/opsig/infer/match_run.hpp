// Matching a run of a pattern against the dimensions that it covers.
#pragma once

#include <opsig/infer/bound_values.hpp>
#include <opsig/infer/matching.hpp>

namespace opsig::detail {

constexpr void start_run(call_state& s, binding& run, dim_span dims) {
  run = {static_cast<word>(s.dims.words.size()), static_cast<uint32_t>(dims.size), bound::list, s.source()};
  s.dims.append(dims);
}

OPSIG_DETAIL_COLD constexpr bool fail_run(const matching& m, size_t index, dim_span dims) {
  const binding& run = m.s.variables[index];
  const text name = text("*") << m.s.record.variable_name(index);
  return m.fail(run.count == dims.size ? errc::dimension_mismatch : errc::rank_mismatch,
                m.origin_of(name, text() << shape_access::make(m.s.list_of(run)), run)
                    << ", not " << shape_access::make(dims));
}

constexpr bool match_run_variable(const matching& m, size_t index, dim_span dims) {
  binding& run = m.s.variables[index];
  if (run.state != bound::list) {
    start_run(m.s, run, dims);
    return true;
  }
  if (run.count != dims.size) return fail_run(m, index, dims);
  for (size_t i = 0; i != dims.size; ++i)
    if (!merge_dim(m.s, m.s.dims.words[static_cast<size_t>(run.value) + i], dims, i)) return fail_run(m, index, dims);
  return true;
}

OPSIG_DETAIL_NOINLINE constexpr bool match_attr_run(const matching& m, node run, dim_span dims) {
  const attr_view items = m.s.attr(run.index());
  shape wanted;
  if (!append_items(items, shape_access::store(wanted))) return true;
  if (unify(wanted, shape_access::make(dims), m.s.assumed)) return true;
  return m.fail(errc::dimension_mismatch, text() << m.s.pattern_of(run) << " is " << items);
}

// Broadcasts what the earlier operands gave at one axis with the next operand's size, into `merged`. That starts as the
// size of whichever shape is longer.
OPSIG_DETAIL_NOINLINE constexpr bool broadcast_axis(call_state& s, size_t axis, const dim& earlier, const dim& next,
                                                    bool next_is_longer, dim& merged) {
  if (!earlier.is_known()) s.open_sizes.assume_broadcasts(axis, next, s.assumed);
  merged = next_is_longer ? next : earlier;
  if (!broadcast(merged, next_is_longer ? earlier : next, s.assumed, s.known())) return false;
  if (!merged.is_known()) s.open_sizes.join(axis, earlier, next);
  return true;
}

// After an operand of unknown rank the run stays `unknown`, but the others are still checked against each other.
constexpr bool join_broadcast(const matching& m, dim_span dims) {
  call_state& s = m.s;
  binding& run = s.broadcast_run;
  const binding before = run;
  const bool is_longer = dims.size > before.count;
  if (is_longer) start_run(s, run, dims);
  run.state = before.state == bound::unknown ? bound::unknown : bound::list;
  for (size_t left = is_longer ? before.count : dims.size; left != 0; --left) {
    const size_t earlier = static_cast<size_t>(before.value) + before.count - left;
    const size_t next = dims.size - left;
    const word shorter = is_longer ? s.dims.words[earlier] : dims.words[next];
    const bool agree = are_the_same_word(s.dims.words[earlier], dims.words[next]) && shorter != unknown_word;
    if (shorter == 1 || agree) continue;
    dim merged;
    if (!broadcast_axis(s, left - 1, s.dims.get(earlier), dims[next], is_longer, merged))
      return m.fail(errc::dimension_mismatch, text() << shape_access::make(dims) << " does not broadcast with "
                                                     << shape_access::make(s.list_of(before)));
    s.dims.set(static_cast<size_t>(run.value) + run.count - left, merged);
  }
  return true;
}

constexpr bool match_run(const matching& m, node run, dim_span dims) {
  switch (run.op()) {
    case code::run_var:
      return match_run_variable(m, run.index(), dims);
    case code::attr_run:
      return match_attr_run(m, run, dims);
    case code::broadcast:
      return m.s.kind != field_kind::input || join_broadcast(m, dims);
    default:
      return true;
  }
}

}  // namespace opsig::detail
