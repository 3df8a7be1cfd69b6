// The host's side of the context that a callback gets.
#pragma once

#include <opsig/abi/guard.hpp>
#include <opsig/abi/reader.hpp>
#include <opsig/infer/call.hpp>
#include <opsig/infer/unify.hpp>
#include <opsig/type/tensor_size.hpp>
#include <vector>

namespace opsig::inline v2 {

// A tensor that owns its elements.
struct tensor_data {
  // The element type and the shape.
  opsig::type type = opsig::type::none();
  // The elements, laid out as in a `tensor`.
  std::vector<char> data{};

  // A view that is valid until this object changes.
  [[nodiscard]] tensor view() const OPSIG_DETAIL_VIEWED { return {type, {data.data(), data.size()}}; }
};

namespace detail::abi {

// Not constant where the size is not known.
inline dim byte_count(const type& dense) {
  const int64_t bits = stored_bits(dense);
  if (bits == 0 || !dense.is_static()) return {};
  return (dense.element_count() * bits + 7) / 8;
}

inline const opsig_tensor* write_tensor(writer& out, const tensor& input) {
  if (input.type.is_none()) return nullptr;
  auto made = sized<opsig_tensor>();
  made.element = out.printed(input.type.element());
  made.rank = input.type.rank();
  made.dims = out.array(made.rank, [&](size_t i) { return input.type.dim(i).value(); });
  made.data = input.data.data();
  made.byte_count = input.data.size();
  return out.object(made);
}

// One run of a callback.
class execution {
 public:
  execution(const opsig_context& filled, type_range expected)
      : context_(filled), expected_(expected), outputs_(expected.size()) {
    context_.state = this;
    context_.allocate_output = [](opsig_context* self, size_t index, const char* element, size_t rank,
                                  const int64_t* dims, void** data) noexcept {
      return of(self).attempt([&] { return of(self).allocate(index, element, rank, dims, data); });
    };
    context_.fail = [](opsig_context* self, const char* message) noexcept {
      of(self).attempt([&] { return of(self).fail(message == nullptr ? "" : message); });
    };
  }
  execution(const execution&) = delete;
  execution& operator=(const execution&) = delete;

  // Whether `callback(context)` succeeds and gives every output.
  template <class Callback>
  bool run(const Callback& callback) {
    const opsig_status status = attempt([&] { return callback(&context_); });
    if (status != OPSIG_OK) {
      fail(to_text("the implementation failed with status ", status));
      return false;
    }
    return require_outputs();
  }
  [[nodiscard]] diagnostic error() const { return diagnostic(errc::execution_failed, why_).in_op(context_.op_name); }
  [[nodiscard]] std::vector<tensor_data> outputs() && { return std::move(outputs_); }

 private:
  static execution& of(opsig_context* context) { return *static_cast<execution*>(context->state); }

  template <class Body>
  opsig_status attempt(const Body& body) {
    return guarded(body, [&](std::string_view what) { return fail(what); });
  }
  // The first reason is the cause of any others.
  opsig_status fail(std::string_view message) {
    if (why_.empty()) why_ << message;
    return OPSIG_FAILED;
  }

  bool require_outputs() {
    for (size_t i = 0; i < outputs_.size(); ++i) {
      if (!outputs_[i].type.is_none() || expected_[i].is_none()) continue;
      fail(to_text("the implementation did not give output ", i));
      return false;
    }
    return true;
  }

  opsig_status allocate(size_t index, const char* element, size_t rank, const int64_t* dims, void** data) {
    const auto refuse = [&](const auto&... parts) { return fail(to_text("output ", index, ": ", parts...)); };
    if (index >= outputs_.size()) return refuse("the call has ", counted{outputs_.size(), "result"});
    if (!outputs_[index].type.is_none()) return refuse("it is allocated already");
    if (rank > limits::rank) return refuse("a tensor has at most ", limits::rank, " dimensions");
    if (data == nullptr) return refuse("data is null");
    reader in(errc::execution_failed);
    shape extents;
    for (const int64_t extent : in.array(dims, rank, "dimensions")) extents.push_back(extent);
    const type wanted = type::tensor(in.parsed_dtype(element), extents);
    if (!in.ok()) return refuse(in.error().message().view());
    type merged = expected_[index].without_values();
    assumptions assumed;
    if (!wanted.is_valid() || !unify(merged, wanted, assumed))
      return refuse("expected ", expected_[index], ", found ", wanted);
    const dim size = byte_count(wanted);
    if (!size.is_constant()) return refuse(wanted, size.is_valid() ? " has no size in bytes" : " is too large");
    std::vector<char>& bytes = outputs_[index].data;
    bytes.reserve(1);  // so that an empty tensor has an address too
    bytes.resize(static_cast<size_t>(size.value()));
    outputs_[index].type = wanted;
    *data = bytes.data();
    return OPSIG_OK;
  }

  opsig_context context_;
  type_range expected_;
  std::vector<tensor_data> outputs_;
  text why_;
};

}  // namespace detail::abi
}  // namespace opsig::inline v2
