// The type of a value that a loop carries from one iteration to the next.
#pragma once

#include <opsig/facts/fresh_types.hpp>
#include <opsig/infer/unify.hpp>

namespace opsig::detail {

// `next` in the words of `before`, wherever the facts make their sizes equal.
constexpr type respelled(const type& next, const type& before, const reasoning::knowledge& known) {
  if (!next.has_rank() || !before.has_rank() || next.rank() != before.rank()) return next;
  shape sizes = next.shape();
  for (size_t i = 0; i != sizes.size(); ++i)
    if (known.decide(sizes[i], relation::equal, before.dim(i)) == truth::yes) sizes.set(i, before.dim(i));
  return sizes == next.shape() ? next : next.with_shape(sizes);
}

// What holds both before and after an iteration. It only ever loses detail, so repeating it ends. Types of different
// kinds are for the op to refuse.
constexpr type widened(const type& before, const type& after) {
  // A body may give back the content of the optional that it was passed.
  const bool is_unwrapped = before.kind() == type_kind::opt && after.kind() != type_kind::opt && !after.is_unknown();
  const type next = is_unwrapped ? type::opt(after) : after;
  return compatible(without_shapes(before), without_shapes(next)) ? join(before, next) : before;
}

}  // namespace opsig::detail
