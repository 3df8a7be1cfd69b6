// An implementation, made ready for one set of attributes.
#pragma once

#include <memory>
#include <opsig/abi/execution.hpp>
#include <opsig/abi/scratch.hpp>
#include <opsig/abi/write_op.hpp>
#include <opsig/registry/op_view.hpp>
#include <string>

namespace opsig::inline v2 {
namespace detail::abi {

// Shared by the table of bindings and by every instance, so that unbinding takes nothing from under them.
struct bound_callbacks {
  opsig_implementation calls{};
  std::string name;

  bound_callbacks() = default;
  bound_callbacks(const bound_callbacks&) = delete;
  bound_callbacks& operator=(const bound_callbacks&) = delete;
  ~bound_callbacks() {
    if (calls.release != nullptr) calls.release(calls.user);
  }
};

struct instance_state {
  std::shared_ptr<const bound_callbacks> bound;
  op_view op;
  std::vector<std::string> names;  // of `attrs`
  std::vector<named_attr> attrs;
  scratch room;
  const opsig_op* view = nullptr;  // null without a declaration
  opsig_context context{};
  void* handle = nullptr;
  bool created = false;

  ~instance_state() {
    if (created && bound->calls.destroy != nullptr) bound->calls.destroy(bound->calls.user, handle);
  }
};

}  // namespace detail::abi

// An implementation that was created for one set of attributes. It may outlive its binding and the `implementations`
// that made it, but not the registry that declares its op.
class instance {
 public:
  // An empty one. To execute it stops the program.
  instance() = default;

  // An input of type::none() is left out. Without `result_types` a declared op's are inferred, which checks the call,
  // and any other op has no results.
  result<std::vector<tensor_data>> execute(array_view<tensor> inputs, type_range result_types = {}) const {
    if (!state_) detail::misuse("this instance is empty");
    detail::buffer<const type*, 8> types;
    for (const tensor& input : inputs) {
      if (const text fault = fault_of(input); !fault.empty())
        return diagnostic(errc::execution_failed, to_text("input ", types.size(), ": ", fault.view()))
            .in_op(state_->bound->name);
      types.push_back(&input.type);
    }
    if (!result_types.empty() || state_->view == nullptr) return run(inputs, result_types);
    const inference inferred = state_->op.infer(types, state_->attrs);
    if (!inferred) return inferred.error();
    return run(inputs, inferred);
  }

 private:
  friend class implementations;

  static text fault_of(const tensor& input) {
    if (input.type.is_none()) return {};
    if (!input.type.is_static() || !input.type.is_valid() || !input.type.element())
      return to_text("expected a tensor of known element type and shape, found ", input.type);
    const dim size = detail::abi::byte_count(input.type);
    if (size == dim() || size == input.data.size()) return {};
    return to_text(input.type, " takes ", size, " bytes, found ", input.data.size());
  }

  [[nodiscard]] result<std::vector<tensor_data>> run(array_view<tensor> inputs, type_range result_types) const {
    namespace abi = detail::abi;
    abi::scratch room;
    const opsig_context context = room.write([&](abi::writer& out) {
      opsig_context filled = state_->context;
      filled.inputs = out.each(filled.input_count, inputs, abi::write_tensor);
      filled.output_types = out.each(filled.output_count, result_types, abi::write_type);
      return filled;
    });
    abi::execution running(context, result_types);
    const auto callback = state_->bound->calls.execute;
    if (!running.run([&](opsig_context* live) { return callback(state_->handle, live, state_->view); }))
      return running.error();
    return std::move(running).outputs();
  }

  std::unique_ptr<detail::abi::instance_state> state_;
};

}  // namespace opsig::inline v2
