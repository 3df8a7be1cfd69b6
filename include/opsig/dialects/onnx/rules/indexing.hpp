// The results of ops that read or write at given indices, or pick elements by their values.
#pragma once

#include <opsig/dialects/onnx/rules/folding.hpp>

namespace opsig::onnx::detail {

// Rejects known indices that lie outside an axis of known size.
constexpr void check_indices(rule_context& c, const type& indices, const dim& extent) {
  for (size_t i = 0; i < indices.value_count() && extent.is_constant(); ++i) {
    const dim index = indices.value(i);
    if (index.is_constant() && (index.value() >= extent.value() || index.value() < -extent.value()))
      return c.fail("the index ", index, " is outside an axis of ", extent, " elements");
  }
}

constexpr void infer_gather(rule_context& c) {
  const type& data = c.input(0);
  const type& indices = c.input(1);
  if (!indices.has_values() || !data.has_rank()) return;
  const size_t axis = c.axis(int_attr(c, "axis"), data.rank());
  check_indices(c, indices, data.dim(axis));
  if (data.value_count() == 0) return;
  const size_t inner = stride(data, axis);
  set_cells(c, 0, [&](size_t index) {
    const dim chosen = indices.value(index / inner % indices.value_count()) % data.dim(axis);
    if (!chosen.is_constant()) return dim();
    const size_t outer = index / inner / indices.value_count();
    return cell_at(data, (outer * extent(data, axis) + static_cast<size_t>(chosen.value())) * inner + index % inner);
  });
}

// For GatherElements and ScatterElements.
constexpr void check_element_indices(rule_context& c) {
  const type& data = c.input(0);
  const type& indices = c.input(1);
  if (!data.has_rank() && !indices.has_rank()) return;
  if (data.has_rank() && indices.has_rank() && data.rank() != indices.rank())
    return c.fail("the indices ", indices, " must have the rank of the data ", data);
  const size_t axis = c.axis(int_attr(c, "axis"), (data.has_rank() ? data : indices).rank());
  check_indices(c, indices, data.dim(axis));
}

// The shape of the slices that tuples of indices select; of unknown rank if the length of a tuple is not known.
constexpr type selected_slices(rule_context& c) {
  const type& data = c.input(0);
  const type& indices = c.input(1);
  if (!data.has_rank() || !indices.has_rank()) return {};
  const auto batch = static_cast<size_t>(int_attr(c, "batch_dims"));
  if (batch >= data.rank() || batch >= indices.rank()) {
    c.fail("the data ", data, " and the indices ", indices, " must have more than ", batch, " dimensions");
    return {};
  }
  shape dims = indices.shape().slice(0, indices.rank() - 1);
  for (size_t i = 0; i < batch; ++i) dims.set(i, c.same(dims[i], data.dim(i), "a batch dimension of the indices"));
  const dim tuple = indices.dim(indices.rank() - 1);
  if (!c.require(tuple, relation::less_equal, data.rank() - batch, "the last dimension of the indices") ||
      !tuple.is_constant())
    return {};
  dims.append(data.shape().slice(batch + static_cast<size_t>(tuple.value())));
  return data.with_shape(dims);
}

constexpr void infer_gather_nd(rule_context& c) { c.set_result(0, selected_slices(c)); }
constexpr void check_scatter_nd(rule_context& c) { c.same(c.input(2).without_values(), selected_slices(c), "updates"); }

// How many elements are not zero. One at or past `limit` would not be counted by every runtime.
constexpr dim count_nonzero(const type& tensor, const dim& limit) {
  if (tensor.element_count() == 0) return 0;
  if (!tensor.has_values()) return {};
  dim count = 0;
  for (size_t i = 0; i < tensor.value_count(); ++i) {
    const dim counts = compare_cells(cell_at(tensor, i), relation::not_equal, 0, tensor.element());
    if (counts != 0 && !surely(i, relation::less, limit)) return {};
    count += counts;
  }
  return count;
}

// The same, but under facts with a name for a count that only the data decides.
constexpr dim count_kept(rule_context& c, const type& tensor, const dim& limit) {
  const dim count = count_nonzero(tensor, limit);
  const dim length = tensor.element_count();
  return named(c, count, 0, length.is_known() ? (min)(length, limit) : limit);
}

constexpr void infer_compress(rule_context& c) {
  const type& data = c.input(0);
  if (!c.attr("axis")) return c.set_shape(0, {count_kept(c, c.input(1), data.element_count())});
  if (!data.has_rank()) return;
  shape dims = data.shape();
  const size_t axis = c.axis(int_attr(c, "axis"), data.rank());
  dims.set(axis, count_kept(c, c.input(1), dims[axis]));
  c.set_shape(0, dims);
}

// For a scalar the specification gives no rows, and onnxruntime one.
constexpr void infer_non_zero(rule_context& c) {
  const type& data = c.input(0);
  c.set_shape(0, {data.rank() == 0 ? dim() : dim(data.rank()), count_kept(c, data, data.element_count())});
}

// How many of `slices` slices differ, where element i lies in slice i / inner % slices.
constexpr dim count_distinct(const type& data, size_t slices, size_t inner) {
  dim count = 0;
  for (size_t slice = 0; slice < slices; ++slice) {
    dim is_new = 1;
    for (size_t earlier = 0; earlier < slice && is_new != 0; ++earlier) {
      dim equal = 1;
      for (size_t block = 0; block < data.value_count(); block += slices * inner)
        for (size_t i = block; i < block + inner; ++i)
          equal *= compare_cells(cell_at(data, i + slice * inner), relation::equal, cell_at(data, i + earlier * inner),
                                 data.element());
      is_new *= 1 - equal;
    }
    count += is_new;
  }
  return count;
}

constexpr void infer_unique(rule_context& c) {
  const type& data = c.input(0);
  const bool flat = !c.attr("axis");
  const size_t axis = flat || !data.has_rank() ? 0 : c.axis(int_attr(c, "axis"), data.rank());
  const dim slices = flat ? data.element_count() : data.dim(axis);
  dim distinct = slices == 0 ? dim(0) : dim();
  if (data.value_count() != 0 && c.ok())
    distinct = count_distinct(data, static_cast<size_t>(slices.value()), flat ? 1 : stride(data, axis));
  distinct = named(c, distinct, slices.is_valid() ? (min)(slices, 1) : dim(), slices);
  shape dims = data.shape();
  if (flat) dims = shape::filled(1);
  dims.set(axis, distinct);
  if (flat || data.has_rank()) c.set_shape(0, dims);
  c.set_shape(1, {distinct});
  c.set_shape(2, {slices});
  c.set_shape(3, {distinct});
}

}  // namespace opsig::onnx::detail
