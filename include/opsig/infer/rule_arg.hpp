// A rule's further parameters, each of which names a field, so that the op compiler can check the name.
#pragma once

#include <opsig/base/fixed_string.hpp>
#include <opsig/infer/rule_context.hpp>

namespace opsig::inline v2 {
namespace detail {

enum class arg_role : uint8_t { operand, operands, dimension, region, attribute };

template <class T>
constexpr arg_role role_of_arg() {
  if (std::is_same_v<T, type>) return arg_role::operand;
  if (std::is_same_v<T, type_range>) return arg_role::operands;
  if (std::is_same_v<T, dim>) return arg_role::dimension;
  return std::is_same_v<T, region_type> ? arg_role::region : arg_role::attribute;
}

template <class T>
constexpr T read_arg(rule_context& call, std::string_view name) {
  constexpr arg_role role = role_of_arg<T>();
  if constexpr (role == arg_role::operand)
    return call.input(name);
  else if constexpr (role == arg_role::operands)
    return call.inputs(name);
  else if constexpr (role == arg_role::dimension)
    return call.bound_dim(name);
  else if constexpr (role == arg_role::region)
    return call.region(name);
  else if constexpr (std::is_same_v<T, attr_view>)
    return call.attr(name);
  else
    return call.attr(name).as<T>();
}

}  // namespace detail

// A parameter of a rule that names a part of the op, which is checked while compiling. T says what the name is: `type`
// an input, `type_range` a variadic one, `dim` a pattern variable, `region_type` a region, and anything else an
// attribute that is read as a T. An `attr_view` takes an attribute of any kind.
template <fixed_string Name, class T = type>
class rule_arg {
 public:
  // Reads the value from a call.
  constexpr explicit rule_arg(rule_context& call) : value_(detail::read_arg<T>(call, Name.view())) {}

  // These give the value.
  constexpr const T& operator*() const OPSIG_DETAIL_VIEWED { return value_; }
  constexpr const T* operator->() const OPSIG_DETAIL_VIEWED { return &value_; }
  constexpr operator const T&() const OPSIG_DETAIL_VIEWED { return value_; }
  // An item of a list, or an operand of a variadic input.
  constexpr decltype(auto) operator[](size_t index) const { return value_[index]; }

 private:
  T value_;
};

}  // namespace opsig::inline v2
