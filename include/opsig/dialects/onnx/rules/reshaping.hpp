// The results of ops that read a shape or give the same elements another one.
#pragma once

#include <opsig/dialects/onnx/rules/cells.hpp>

namespace opsig::onnx::detail {

constexpr void infer_shape(rule_context& c) {
  const type& data = c.input(0);
  if (!data.has_rank()) return c.set_shape(0, {dim()});
  const auto rank = static_cast<int64_t>(data.rank());
  const auto clamped = [&](int64_t at) {
    if (at < -rank) return size_t{0};
    return static_cast<size_t>(at < 0 ? at + rank : at);
  };
  const shape dims = data.shape().slice(clamped(int_attr(c, "start")), clamped(c.find_attr("end").value_or(rank)));
  c.set_result(0, type::tensor(i64, {dims.size()}).with_values(dims));
}

constexpr void infer_size(rule_context& c) {
  set_cells(c, 0, [&](size_t /*index*/) { return c.input(0).element_count(); });
}

// Whether that entry of a valid call can be 0 only where the dimension that it would copy is 0 too.
constexpr bool copies_only_zero(rule_context& c, const type& data, const shape& entries, size_t position) {
  const dim entry = entries[position];
  const dim copied = data.dim(position);
  if (data.has_rank() && position >= data.rank()) return true;
  if (copied.is_known() && (copied / entry * entry == copied || (entry / copied).value_or(0) * copied == entry))
    return true;
  // With no other entry to be 0, the result would have elements and the data none.
  for (size_t i = 0; i < entries.size(); ++i)
    if (i != position && !surely(c, entries[i], relation::greater, 0)) return false;
  return entries.product() == data.element_count();
}

// What a symbolic entry of Reshape's target means. At run time it could be the 0 that copies, or -1.
constexpr dim symbolic_entry(rule_context& c, const type& data, const shape& entries, size_t position,
                             bool allow_zero) {
  const int64_t least = allow_zero ? 0 : 1;
  const dim entry = entries[position];
  if (!entry.is_known() || entry == data.dim(position)) return entry;
  const truth is_plain = c.decide(entry, relation::greater_equal, least);
  if (is_plain == truth::no) return {};
  if (is_plain == truth::maybe && is_cautious(c))
    return surely(c, entry, relation::greater_equal, 0) && copies_only_zero(c, data, entries, position) ? entry : dim();
  c.require(entry, relation::greater_equal, least, "an entry of shape");
  return entry;
}

// The dimension that makes `dims` hold the elements of `data`. Copied dimensions cancel even where they are unknown.
constexpr dim remaining_dim(rule_context& c, const type& data, const shape& dims, size_t open, std::uint64_t copied) {
  dim total = 1;
  dim others = 1;
  for (size_t i = 0; i < data.rank(); ++i)
    if ((copied >> i & 1) == 0) total *= data.dim(i);
  for (size_t i = 0; i < dims.size(); ++i) {
    if (i != open && dims[i] == 0) c.fail("-1 could stand for anything, as another dimension is 0");
    if (i != open && (copied >> i & 1) == 0) others *= dims[i];
  }
  if (!data.has_rank() || !c.ok()) return {};
  const dim quotient = total / others;
  if (quotient * others != total) c.require(total % others, relation::equal, 0, "the elements left over by shape");
  return quotient;
}

// Whatever a lone unknown entry is, its dimension must take the rest.
constexpr void complete_dims(rule_context& c, const type& data, shape& dims) {
  size_t open = SIZE_MAX;
  for (size_t i = 0; i < dims.size(); ++i) {
    if (surely(c, dims[i], relation::greater, 0)) continue;
    if (dims[i].is_known() || open != SIZE_MAX) return;
    open = i;
  }
  if (open != SIZE_MAX) dims.set(open, remaining_dim(c, data, dims, open, 0));
}

// Whatever the unknown entries are, their dimensions hold all the elements.
constexpr void name_open_dims(rule_context& c, const type& data, shape& dims) {
  if (dims.product().is_known() || !data.element_count().is_known()) return;
  for (size_t i = 0; i < dims.size(); ++i) dims.set(i, named(c, dims[i], 0, {}));
  c.require(dims.product(), relation::equal, data.element_count(), "the number of elements");
}

constexpr void infer_reshape(rule_context& c) {
  const type& data = c.input(0);
  list_argument target = list_of(c, "shape", 1);
  shape& dims = target.items;
  if (!target.present || !target.is_sized()) return;
  if (dims.size() > limits::rank) return c.set_shape(0, dims);
  const bool allow_zero = flag(c, "allowzero");
  size_t wildcard = SIZE_MAX;
  std::uint64_t copied = 0;
  for (size_t i = 0; i < dims.size(); ++i) {
    const dim entry = dims[i];
    if (entry.value_or(0) > 0) continue;
    if (!entry.is_constant()) {
      dims.set(i, symbolic_entry(c, data, dims, i, allow_zero));
    } else if (entry == -1 && wildcard == SIZE_MAX) {
      wildcard = i;
    } else if (entry != 0) {
      return c.fail("shape may have one -1 and no other negative entry, but entry ", i, " is ", entry);
    } else if (!allow_zero) {
      if (data.has_rank() && i >= data.rank())
        return c.fail("entry ", i, " of shape is 0, but ", data, " has no such dimension to copy");
      dims.set(i, data.dim(i));
      copied |= std::uint64_t{1} << i;
    }
  }
  if (wildcard != SIZE_MAX) {
    dims.set(wildcard, remaining_dim(c, data, dims, wildcard, copied));
  } else if (const dim count = dims.product(); count.is_valid() && !count.is_known()) {
    complete_dims(c, data, dims);
  } else {
    c.require(count, relation::equal, data.element_count(), "the number of elements");
  }
  if (c.has_facts()) name_open_dims(c, data, dims);
  c.set_shape(0, dims);
  keep_cells(c);
}

constexpr void infer_flatten(rule_context& c) {
  const type& data = c.input(0);
  const int64_t stated = int_attr(c, "axis");
  if (!data.has_rank()) return c.set_shape(0, {stated == 0 ? dim(1) : dim(), dim()});
  const size_t axis = stated == static_cast<int64_t>(data.rank()) ? data.rank() : c.axis(stated, data.rank());
  const shape dims = data.shape();
  c.set_shape(0, {dims.slice(0, axis).product(), dims.slice(axis).product()});
  keep_cells(c);
}

// Without axes the rank depends on which dimensions are 1.
constexpr void squeeze_all(rule_context& c, bool axes_are_empty) {
  const type& data = c.input(0);
  shape dims;
  for (size_t i = 0; i < data.rank(); ++i) {
    const truth is_one = c.decide(data.dim(i), relation::equal, 1);
    // Runtimes differ on whether an empty list means no axis or all.
    if (is_one == truth::maybe || (is_one == truth::yes && axes_are_empty)) return;
    if (is_one == truth::no) dims.push_back(data.dim(i));
  }
  c.set_shape(0, dims);
}

constexpr void infer_squeeze(rule_context& c) {
  const type& data = c.input(0);
  const list_argument stated = list_of(c, "axes", 1);
  if (!data.has_rank()) return;
  if (stated.length == 0) {
    squeeze_all(c, stated.present);
  } else if (stated.is_static()) {
    const axis_list axes(c, stated.items, data.rank(), "axes", true);
    shape dims;
    for (size_t i = 0; i < data.rank(); ++i) {
      if (axes.contains(i))
        c.require(data.dim(i), relation::equal, 1, "a squeezed dimension");
      else
        dims.push_back(data.dim(i));
    }
    c.set_shape(0, dims);
  } else if (stated.length == 1 && data.rank() != 0) {
    set_rank(c, 0, data.rank() - 1);
  }
  keep_cells(c);
}

constexpr void infer_unsqueeze(rule_context& c) {
  const type& data = c.input(0);
  const list_argument stated = list_of(c, "axes", 1);
  if (!data.has_rank() || !stated.is_sized()) return;
  const size_t rank = data.rank() + stated.items.size();
  if (!stated.is_static()) return set_rank(c, 0, rank);
  const axis_list axes(c, stated.items, rank);
  shape dims;
  size_t next = 0;
  for (size_t i = 0; i < rank; ++i) {
    if (axes.contains(i)) {
      dims.push_back(1);
    } else {
      dims.push_back(data.dim(next));
      ++next;
    }
  }
  c.set_shape(0, dims);
  keep_cells(c);
}

constexpr void infer_transpose(rule_context& c) {
  const type& data = c.input(0);
  const attr_view stated = c.find_attr("perm");
  if (!stated && !data.has_rank()) return;
  const auto perm = stated.as<int_list>();
  const size_t rank = data.has_rank() ? data.rank() : perm.size();
  const auto origin = [&](size_t i) { return stated ? static_cast<size_t>(perm[i]) : rank - 1 - i; };
  bool permutes = !stated || (perm.size() == rank && rank <= limits::rank);
  std::uint64_t seen = 0;
  shape dims;
  for (size_t i = 0; i < rank && permutes; ++i) {
    const size_t axis = origin(i);
    permutes = axis < rank && (seen >> axis & 1) == 0;
    seen |= std::uint64_t{1} << axis % 64;
    dims.push_back(data.dim(axis));
  }
  if (!permutes) return c.fail("perm must name each of the ", rank, " axes once, but it is ", stated);
  c.set_shape(0, dims);
  if (!data.has_values()) return;
  set_cells(c, 0, [&](size_t index) {
    size_t from = 0;
    for (size_t i = 0; i < rank; ++i) from += coordinate(c.result(0), index, i) * stride(data, origin(i));
    return cell_at(data, from);
  });
}

constexpr void repeat_cells(rule_context& c) {
  if (c.input(0).has_values()) set_cells(c, 0, [&](size_t i) { return repeated_cell(c.input(0), c.result(0), i); });
}

constexpr void infer_expand(rule_context& c) {
  const list_argument target = list_of(c.input(1));
  for (const dim& entry : target.items) c.require(entry, relation::greater_equal, 0, "an entry of shape");
  if (!c.input(0).has_rank() || !target.is_sized()) return;
  c.set_shape(0, c.broadcast(c.input(0).shape(), target.items));
  repeat_cells(c);
}

constexpr void infer_tile(rule_context& c) {
  const type& data = c.input(0);
  const list_argument repeats = list_of(c.input(1));
  if (!data.has_rank() && !repeats.is_sized()) return;
  const size_t rank = data.has_rank() ? data.rank() : repeats.items.size();
  c.require(repeats.length, relation::equal, rank, "the length of repeats");
  shape dims;
  for (size_t i = 0; i < rank; ++i) {
    c.require(repeats.items[i], relation::greater_equal, 0, "an entry of repeats");
    dims.push_back(data.dim(i) * repeats.items[i]);
  }
  c.set_shape(0, dims);
  repeat_cells(c);
}

// Version 1 repeats along one axis, and takes that and the count as floats.
constexpr void infer_tile_along_axis(rule_context& c) {
  const type& data = c.input(0);
  const dim stated = integer_scalar_of(c.input(2));
  if (!data.has_rank()) return;
  if (!stated.is_constant()) return set_rank(c, 0, data.rank());
  shape dims = data.shape();
  const size_t axis = c.axis(stated.value(), data.rank());
  dims.set(axis, dims[axis] * integer_scalar_of(c.input(1)));
  c.set_shape(0, dims);
}

}  // namespace opsig::onnx::detail
