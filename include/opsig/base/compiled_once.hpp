// Large functions that a program can compile once, though constant expressions need them in the headers.
//
// A caller writes `once<&f>(arguments)`. The end of a layer's headers lists its functions, each of which is then
// declared extern; one source file defines them from the same list. A member takes its object as the first argument.
#pragma once

#include <opsig/base/config.hpp>

#if defined(OPSIG_COMPILED) && !defined(OPSIG_EXTERN_ENGINE)
#define OPSIG_EXTERN_ENGINE
#endif

namespace opsig::detail {

template <auto Function, class First, class... Rest>
OPSIG_DETAIL_INLINE constexpr decltype(auto) call_in_place(First&& first, Rest&&... rest) {
  if constexpr (std::is_member_function_pointer_v<decltype(Function)>)
    return (first.*Function)(static_cast<Rest&&>(rest)...);
  else
    return Function(static_cast<First&&>(first), static_cast<Rest&&>(rest)...);
}

// Only for `decltype`: the type of a free function that takes the same arguments.
template <class Result, class... Parameters>
auto as_free_function(Result (*)(Parameters...)) -> Result (*)(Parameters...);
template <class Result, class Object, class... Parameters>
auto as_free_function(Result (Object::*)(Parameters...)) -> Result (*)(Object&, Parameters...);
template <class Result, class Object, class... Parameters>
auto as_free_function(Result (Object::*)(Parameters...) const) -> Result (*)(const Object&, Parameters...);

template <auto Function, class = decltype(as_free_function(Function))>
struct compiled;
template <auto Function, class Result, class... Parameters>
struct compiled<Function, Result (*)(Parameters...)> {
  static Result call(Parameters... arguments);
};
// Outside its class it is not inline, so `extern template` keeps it out of an object.
template <auto Function, class Result, class... Parameters>
Result compiled<Function, Result (*)(Parameters...)>::call(Parameters... arguments) {
  return call_in_place<Function>(static_cast<Parameters&&>(arguments)...);
}

template <auto Function, class... Arguments>
OPSIG_DETAIL_INLINE constexpr decltype(auto) once(Arguments&&... arguments) {
#if defined(OPSIG_EXTERN_ENGINE)
  // GCC drops this branch at once only if the test stands alone. After a `!` it first optimises all that is behind it.
  if (OPSIG_DETAIL_AT_COMPILE_TIME()) return call_in_place<Function>(static_cast<Arguments&&>(arguments)...);
  return compiled<Function>::call(static_cast<Arguments&&>(arguments)...);
#else
  return call_in_place<Function>(static_cast<Arguments&&>(arguments)...);
#endif
}

}  // namespace opsig::detail

// For each function of a list, at global scope.
#define OPSIG_DETAIL_DECLARE_ONCE(function) extern template struct opsig::detail::compiled<&opsig::function>;
#define OPSIG_DETAIL_DEFINE_ONCE(function) template struct opsig::detail::compiled<&opsig::function>;
