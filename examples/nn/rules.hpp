// What patterns cannot say. Each rule runs after its op's patterns and refines their answer.
#pragma once

#include <opsig/opsig.hpp>

namespace nn {

constexpr void reduce_rule(opsig::rule_context& call) {
  const opsig::type& x = call.input("x");
  if (!x.has_rank()) return;
  bool reduced[opsig::limits::rank]{};
  for (const std::int64_t given : call.attr("axes").as<opsig::list<std::int64_t>>()) {
    const std::size_t axis = call.axis(given, x.rank());
    if (reduced[axis]) return call.fail("axis ", given, " is named twice");
    reduced[axis] = true;
  }
  opsig::shape dims;
  for (std::size_t axis = 0; axis < x.rank(); ++axis) {
    if (!reduced[axis]) dims.push_back(x.dim(axis));
    if (reduced[axis] && call.attr("keep").as<bool>()) dims.push_back(1);
  }
  call.set_shape(0, dims);
}

constexpr void shape_rule(opsig::rule_context& call) {
  const opsig::shape leading = call.input("x").shape().slice(0, call.attr("count").as<std::size_t>());
  call.set_result(0, call.result(0).with_values(leading));
}

// Carries the elements of concatenated vectors, so that a shape can be put together from pieces.
constexpr void join_values(opsig::rule_context& call) {
  if (call.result(0).rank() != 1) return;
  opsig::shape elements;
  for (const opsig::type& part : call.inputs("parts")) elements.append(part.values());
  call.set_result(0, call.result(0).with_values(elements));
}

constexpr void reshape_rule(opsig::rule_context& call) {
  const opsig::dim rank = call.bound_dim("R");
  if (!rank.is_constant() || !call.require(rank, opsig::relation::less_equal, opsig::limits::rank, "the rank")) return;
  opsig::shape dims;
  std::size_t open = SIZE_MAX;
  for (std::size_t i = 0; i < static_cast<std::size_t>(rank.value()); ++i) {
    const opsig::dim entry = call.input("shape").value(i);
    if (entry == -1 && open != SIZE_MAX) return call.fail("only one entry of the shape may be -1");
    if (entry == -1) open = i;
    dims.push_back(entry == -1 ? 1 : entry);
  }
  const opsig::dim elements = call.input("x").element_count();
  if (open != SIZE_MAX) dims.set(open, elements / dims.product());
  if (call.require(dims.product(), opsig::relation::equal, elements, "the number of elements")) call.set_shape(0, dims);
}

}  // namespace nn
