// The handle of an op in a registry: its signature, its id, and inference.
#pragma once

#include <opsig/infer/arguments.hpp>

namespace opsig::inline v2 {

// An op at run time: a signature with its id, which can check calls.
class op_view : public signature {
 public:
  // The id of an op that is in no constant registry.
  static constexpr size_t no_id = SIZE_MAX;

  // An op with an empty name, which rejects every call.
  constexpr op_view() = default;
  // The op of a signature.
  constexpr op_view(const signature& op, size_t id = no_id) : signature(op), id_(id) {}

  // Dense in its constant registry, from 0; `no_id` for any other op. Never store it: it changes with the registry.
  [[nodiscard]] constexpr size_t id() const { return id_; }

  // Verifies a call and gives its result types.
  constexpr inference infer(const call& args) const {
    inference out;
    detail::run_engine(*this, args, out);
    return out;
  }
  // The same under facts, to which it adds what it assumes. Each `?` of a result becomes a fresh symbol.
  template <class Facts>
    requires std::is_same_v<Facts, facts>
  constexpr inference infer(const call& args, Facts& known) const {
    return detail::inference_with<Facts>::run(*this, args, known);
  }
  // The same from operands and attributes alone. It is a template so that a braced list that could be either goes to
  // the first overload; GCC 12 takes even `{.inputs = {x, y}}` for a type_range.
  template <class = void>
  constexpr inference infer(const type_range& inputs, array_view<named_attr> attrs = {}) const {
    return infer(call{inputs, attrs});
  }
  // With arguments as opsig::infer takes them, all checked when it runs. A range of types, alone or before a range of
  // attributes, is all the operands and no group.
  template <class... Args>
    requires(((detail::form_of<Args>.kind != detail::argument_kind::foreign) && ...) &&
             !detail::are_inputs_and_attrs<Args...>)
  constexpr inference infer(const Args&... args) const {
    detail::call_builder<sizeof...(Args)> builder;
    (builder.add(args), ...);
    return builder.run(*this);
  }

 private:
  size_t id_ = no_id;
};

}  // namespace opsig::inline v2
