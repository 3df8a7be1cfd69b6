// Short spellings for the functions that build ONNX nodes.
#pragma once

#include <opsig/dialects/onnx.hpp>
#include <opsig/rewrite.hpp>
#include <vector>

namespace opsig::onnx::detail {

using integers = std::vector<int64_t>;

// From `first` up to, but without, `end`.
inline integers counting(size_t first, size_t end) {
  integers all;
  for (size_t next = first; next < end; ++next) all.push_back(static_cast<int64_t>(next));
  return all;
}

inline size_t axis_in(int64_t axis, size_t rank) {
  return static_cast<size_t>(axis < 0 ? axis + static_cast<int64_t>(rank) : axis);
}

class nodes {
 public:
  explicit nodes(replacement& right OPSIG_DETAIL_VIEWED) : right_(right) {}

  value_id operator()(std::string_view op, array_view<value_id> operands, array_view<named_attr> attrs = {}) const {
    return right_.add_call(to_text("onnx.", op), operands, attrs);
  }

  [[nodiscard]] bool has_version(int least) const {
    const int version = right_.version_for("onnx.Add");
    return version == 0 || version >= least;
  }
  [[nodiscard]] dtype element(value_id value) const { return right_.type_of(value).element(); }

  [[nodiscard]] value_id list(const integers& items) const { return right_.add_constant(i64, items); }
  [[nodiscard]] value_id integer(int64_t number) const { return right_.add_constant(i64, number); }
  // A scalar of the element type that `like` has.
  [[nodiscard]] value_id number(double value, value_id like) const { return right_.add_constant(element(like), value); }

  [[nodiscard]] value_id cast(value_id x, const dtype& to) const {
    return element(x) == to ? x : (*this)("Cast", {x}, {{"to", to}});
  }
  [[nodiscard]] value_id unsqueeze(value_id x, const integers& axes) const {
    if (axes.empty()) return x;
    return has_version(13) ? (*this)("Unsqueeze", {x, list(axes)}) : (*this)("Unsqueeze", {x}, {{"axes", axes}});
  }
  [[nodiscard]] value_id transpose(value_id x, const integers& order) const {
    return (*this)("Transpose", {x}, {{"perm", order}});
  }
  [[nodiscard]] value_id concat(array_view<value_id> parts, int64_t axis) const {
    return (*this)("Concat", parts, {{"axis", axis}});
  }
  [[nodiscard]] value_id slice(value_id x, value_id start, value_id end, int64_t axis) const {
    return (*this)("Slice", {x, start, end, list({axis})});
  }

  // These need version 15.
  [[nodiscard]] value_id sizes(value_id x, int64_t start, int64_t end) const {
    return (*this)("Shape", {x}, {{"start", start}, {"end", end}});
  }
  // As a vector of one, and as a scalar.
  [[nodiscard]] value_id size(value_id x, int64_t axis) const { return sizes(x, axis, axis + 1); }
  [[nodiscard]] value_id length(value_id x, int64_t axis) const {
    return (*this)("Gather", {(*this)("Shape", {x}), integer(axis)});
  }
  // No entry is special, so it serves empty tensors too.
  [[nodiscard]] value_id reshape(value_id x, array_view<value_id> entries) const {
    return (*this)("Reshape", {x, entries.size() == 1 ? entries[0] : concat(entries, 0)}, {{"allowzero", 1}});
  }
  // 0, 1 and so on.
  [[nodiscard]] value_id positions(value_id count) const { return (*this)("Range", {integer(0), count, integer(1)}); }

 private:
  replacement& right_;
};

}  // namespace opsig::onnx::detail
