// The handle of an op in a registry: its signature, its id, and inference.
#pragma once

#include <opsig/infer/engine.hpp>

namespace opsig {

class op_view : public signature {
 public:
  static constexpr size_t no_id = SIZE_MAX;

  constexpr op_view() = default;
  constexpr op_view(const signature& op, size_t id = no_id) : signature(op), id_(id) {}

  // Dense in its constant registry, from 0; `no_id` for any other op. Never store it: it changes with the registry.
  [[nodiscard]] constexpr size_t id() const { return id_; }

  // Verifies a call and gives its result types.
  constexpr inference infer(const call& args) const {
    inference out;
    detail::run_engine(*this, args, out);
    return out;
  }
  constexpr inference infer(const type_range& inputs, array_view<named_attr> attrs = {}) const {
    return infer(call{inputs, attrs});
  }
  constexpr inference infer(std::initializer_list<type> inputs) const { return infer(type_range(inputs)); }

 private:
  size_t id_ = no_id;
};

}  // namespace opsig
