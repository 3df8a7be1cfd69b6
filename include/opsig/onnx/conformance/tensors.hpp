// A tensor's data: which field holds it, how much there is, and the indices of a sparse one.
#pragma once

#include <filesystem>
#include <opsig/onnx/conformance/context.hpp>
#include <opsig/onnx/decode/tensor_data.hpp>
#include <system_error>

namespace opsig::inline v2::onnx::detail::models::conformance {

inline std::string_view field_name(proto::data_field field) {
  using enum proto::data_field;
  switch (field) {
    case floats:
      return "float_data";
    case int32s:
      return "int32_data";
    case strings:
      return "string_data";
    case int64s:
      return "int64_data";
    case doubles:
      return "double_data";
    case uint64s:
      break;
  }
  return "uint64_data";
}

inline bool has_signed_integers(const proto::tensor& stored) {
  const wire::layout* const how = wire::layout_of(stored);
  return how != nullptr && how->form == wire::number_form::signed_int;
}

class tensor_check {
 public:
  tensor_check(const context& in, const place& at) : in_(in), log_(in.log), at_(at) {}

  void run(const proto::tensor& stored) const {
    if (stored.sparse != nullptr) {
      check_sparse(stored);
    } else {
      check_dense(stored);
    }
  }

 private:
  template <class... Parts>
  bool fail(const Parts&... parts) const {
    log_.error(at_, errc::bad_file, say(parts...));
    return false;
  }

  template <class... Parts>
  void deviate(const Parts&... parts) const {
    log_.deviation(at_, errc::bad_file, say(parts...));
  }

  /// True if its elements can be read.
  bool check_dense(const proto::tensor& stored) const {
    if (stored.element == 0) {
      return fail("tensor ", quote(stored.name), " has no element type");
    }
    if (stored.is_external) {
      check_external(stored);
      return false;
    }
    // The conversion to a type reports an unknown element type and a negative size.
    const wire::layout* const how = wire::layout_of(stored);
    const auto count = wire::element_count(stored.dims);
    return how != nullptr && count && check_data(stored, *how, *count);
  }

  bool check_data(const proto::tensor& stored, const wire::layout& how, std::uint64_t count) const {
    const bool is_raw = !stored.raw.empty();
    if (!is_raw && stored.filled.empty()) {
      // People take the weights out to share a graph, whose types are then as good as before.
      if (count != 0 && log_.is_first("no data")) {
        deviate("tensor ", quote(stored.name), " has no data, so the model cannot run until it has its weights");
      }
      return count == 0;
    }
    if (is_raw && how.bits == 0) {
      return fail("tensor ", quote(stored.name), " has its strings in raw_data, but they belong in string_data");
    }
    if (!is_raw && !stored.filled.has(how.field)) {
      return fail("tensor ", quote(stored.name), " has its data in ", field_name(stored.filled.first()),
                  ", but its element type belongs in ", field_name(how.field));
    }
    if (const auto unused = is_raw ? stored.filled : stored.filled.without(how.field); !unused.empty()) {
      deviate("tensor ", quote(stored.name), " may have only one data field, so its ", field_name(unused.first()),
              " is ignored");
    }
    if (wire::holds(stored, how, count)) {
      return true;
    }
    return !stored.is_segment && fail("the data of tensor ", quote(stored.name), " does not hold the ", count,
                                      " elements that its shape has");
  }

  void check_external(const proto::tensor& stored) const {
    if (stored.location == nullptr || stored.location->empty()) {
      fail("tensor ", quote(stored.name), " has external data, but no location for it");
      return;
    }
    if (!stored.raw.empty() || !stored.filled.empty()) {
      deviate("tensor ", quote(stored.name), " has external data, so its data in the model is ignored");
    }
    const std::string_view location = *stored.location;
    if (!log_.is_first(say("location ", location))) {
      return;
    }
    const std::filesystem::path path = std::filesystem::path(location).lexically_normal();
    std::error_code ignored;
    if (path.is_absolute() || *path.begin() == "..") {
      deviate("its external data ", quote(location), " must have a relative path inside the model's folder");
    } else if (log_.is_strict() && in_.around.folder &&
               !is_regular_file(symlink_status(*in_.around.folder / path, ignored))) {
      deviate("its external data ", quote(location), " is missing from the model's folder, or is no regular file");
    }
  }

  void check_sparse(const proto::tensor& dense) const {
    const auto [values, indices] = *dense.sparse;
    if (values == nullptr || values->dims.size() != 1) {
      fail("sparse tensor ", quote(dense.name), " must have values of rank 1");
      return;
    }
    check_dense(*values);
    if (dense.dims.empty() || std::ranges::count(dense.dims, 0) != 0) {
      deviate("sparse tensor ", quote(dense.name), " must have at least one dimension, and none that is empty");
    }
    const std::int64_t count = values->dims[0];
    if (indices == nullptr) {
      if (count != 0) {
        fail("sparse tensor ", quote(dense.name), " has values, but no indices");
      }
      return;
    }
    const std::span<const std::int64_t> dims = indices->dims;
    const bool has_rows = dims.size() == 2 && dims[1] == std::ssize(dense.dims);
    if ((dims.size() != 1 && !has_rows) || dims[0] != count) {
      fail("the indices of sparse tensor ", quote(dense.name), " must have the shape [", count, "] or [", count, ", ",
           dense.dims.size(), ']');
    } else if (!has_signed_integers(*indices)) {
      fail("the indices of sparse tensor ", quote(dense.name), " must be of type int64");
    } else if (check_dense(*indices)) {
      check_indices(dense, *indices, has_rows);
    }
  }

  void check_indices(const proto::tensor& dense, const proto::tensor& indices, bool has_rows) const {
    const wire::layout& how = *wire::layout_of(indices);
    const auto total = wire::element_count(dense.dims);
    if (how.bits != 64) {
      deviate("the indices of sparse tensor ", quote(dense.name), " have ", how.bits, " bits, where ONNX wants 64");
    }
    if (!total || dense.dims.empty()) {
      return;
    }
    const std::size_t row_size = has_rows ? dense.dims.size() : 1;
    std::size_t column = 0;
    std::uint64_t position = 0;
    std::uint64_t first_free = 0;
    bool is_inside = true;
    bool is_sorted = true;
    try {
      wire::each_element(indices, how, [&](std::uint64_t index) {
        const std::uint64_t size = has_rows ? static_cast<std::uint64_t>(dense.dims[column]) : *total;
        is_inside = is_inside && index < size;
        position = position * size + index;
        if (++column == row_size) {
          is_sorted = is_sorted && position >= first_free;
          first_free = position + 1;
          column = 0;
          position = 0;
        }
      });
    } catch (const protozero::exception&) {
      is_inside = false;  // a number of more than 64 bits
    }
    if (!is_inside) {
      fail("sparse tensor ", quote(dense.name), " has an index outside its shape");
    } else if (!is_sorted) {
      deviate("the indices of sparse tensor ", quote(dense.name), " must ascend, without repeats");
    }
  }

  const context& in_;
  findings& log_;
  const place& at_;
};

}  // namespace opsig::inline v2::onnx::detail::models::conformance
