// Graph Engine's REG_OP and its clauses. Each declaration gives an ordinary op, ge::op::Name, named "ge.Name".
// With OPSIG_GE_STRICT defined, the mistakes that `opsig lint` lists are compile errors.
#pragma once

// Compilers print the chain of includes that leads to an error, so the first one keeps that short.
#include <opsig/base/compile_error.hpp>
#include <opsig/compat/ge/detail/translate.hpp>
#include <opsig/opsig.hpp>

#include "operator.h"
#include "types.h"

// Its arguments have been expanded, so a header's own macro for a list of types works.
#define OPSIG_DETAIL_GE_TYPES(...) \
  ::opsig::detail::ge_compat::types_of<::opsig::detail::ge_compat::spelling<sizeof #__VA_ARGS__>{#__VA_ARGS__}>

#define OPSIG_DETAIL_GE_OPERAND(kind, how, name, ...) \
  field(::opsig::field_kind::kind, ::opsig::arity::how, name, __LINE__, OPSIG_DETAIL_GE_TYPES(__VA_ARGS__))

#if defined(OPSIG_GE_STRICT)
#define OPSIG_DETAIL_GE_CHECK(name) OPSIG_CHECK(::opsig::detail::ge_compat::strict_check{::opsig::signature_of<name>});
#else
#define OPSIG_DETAIL_GE_CHECK(name)
#endif

// clang-format off
#define REG_OP(name)               \
  namespace op {                   \
  OPSIG_REG_OP(name, "ge." #name)  \
      .with(::opsig::detail::ge_compat::translate, ::opsig::detail::ge_compat::declaration{#name, __FILE__}

#define OP_END_FACTORY_REG(name) \
      close(#name));             \
  OPSIG_DETAIL_GE_CHECK(name)    \
  }
// clang-format on

#define INPUT(name, ...) OPSIG_DETAIL_GE_OPERAND(input, required, #name, __VA_ARGS__)
#define OPTIONAL_INPUT(name, ...) OPSIG_DETAIL_GE_OPERAND(input, optional, #name, __VA_ARGS__)
#define DYNAMIC_INPUT(name, ...) OPSIG_DETAIL_GE_OPERAND(input, variadic, #name, __VA_ARGS__)
#define OUTPUT(name, ...) OPSIG_DETAIL_GE_OPERAND(output, required, #name, __VA_ARGS__)
#define DYNAMIC_OUTPUT(name, ...) OPSIG_DETAIL_GE_OPERAND(output, variadic, #name, __VA_ARGS__)
#define DATATYPE(name, ...) variable(#name, __LINE__, OPSIG_DETAIL_GE_TYPES(__VA_ARGS__))

#define ATTR(name, Kind, ...) attr(#name, __LINE__, ::opsig::detail::ge_compat::Op##Kind::read(__VA_ARGS__))
#define REQUIRED_ATTR(name, Kind) \
  bare(::opsig::field_kind::attribute, ::opsig::arity::required, #name, ::opsig::detail::ge_compat::Op##Kind::kind)

#define GRAPH(name) bare(::opsig::field_kind::region, ::opsig::arity::required, #name)
#define DYNAMIC_GRAPH(name) bare(::opsig::field_kind::region, ::opsig::arity::variadic, #name)
