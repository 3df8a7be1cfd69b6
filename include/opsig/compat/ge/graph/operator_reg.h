// Graph Engine's REG_OP and its clauses. Each declaration gives an ordinary op, ge::op::Name, named "ge.Name".
// docs/ge.md describes the switches OPSIG_GE_STRICT, OPSIG_GE_ADVISORY_TYPES and OPSIG_GE_NAMED_SETS.
#pragma once

// Compilers print the chain of includes that leads to an error, so the first one keeps that short.
#include <opsig/base/compile_error.hpp>
#include <opsig/compat/ge/detail/named_sets.hpp>
#include <opsig/compat/ge/detail/translate.hpp>
#include <opsig/compat/ge/detail/uncollected.hpp>
#include <opsig/opsig.hpp>

#include "operator.h"
#include "types.h"

#define OPSIG_DETAIL_GE_SPELLING(literal) \
  ::opsig::detail::ge_compat::spelling<sizeof literal> { literal }

// Its arguments have been expanded, so a header's own macro for a list of types works.
#define OPSIG_DETAIL_GE_TYPES(...) ::opsig::detail::ge_compat::types_of<OPSIG_DETAIL_GE_SPELLING(#__VA_ARGS__)>

#define OPSIG_DETAIL_GE_OPERAND(kind, how, name, ...) \
  field(::opsig::field_kind::kind, ::opsig::arity::how, name, __LINE__, OPSIG_DETAIL_GE_TYPES(__VA_ARGS__))

#if defined(OPSIG_GE_STRICT)
#define OPSIG_DETAIL_GE_CHECK(name) OPSIG_CHECK(::opsig::detail::ge_compat::strict_check{::opsig::signature_of<name>});
#else
#define OPSIG_DETAIL_GE_CHECK(name)
#endif

#if defined(OPSIG_GE_ADVISORY_TYPES)
#define OPSIG_DETAIL_GE_SETS ::opsig::detail::ge_compat::operand_sets::advisory
#else
#define OPSIG_DETAIL_GE_SETS ::opsig::detail::ge_compat::operand_sets::enforced
#endif

// This is a switch because text that is no C++ must go on compiling, and the preprocessor cannot tell the two apart.
#if defined(OPSIG_GE_NAMED_SETS)
#define OPSIG_DETAIL_GE_RANGE(name, ...)                                                                         \
  ::opsig::detail::ge_compat::with_named_set<OPSIG_DETAIL_GE_SPELLING(name)>(OPSIG_DETAIL_GE_TYPES(__VA_ARGS__), \
                                                                             [] { return __VA_ARGS__; })
#else
#define OPSIG_DETAIL_GE_RANGE(name, ...) OPSIG_DETAIL_GE_TYPES(__VA_ARGS__)
#endif

// The variable has the op's name so that the warning points at the user's text. GCC would hide one in an installed
// header.
#define OPSIG_DETAIL_GE_WATCH(name)                                           \
  static_assert(::opsig::detail::ge_compat::watch_collection<opsig_slot<-1>>( \
      [](auto opsig_verdict) { [[maybe_unused]] const typename decltype(opsig_verdict)::warning name; }));

// clang-format off
#define REG_OP(name)                                                     \
  namespace op {                                                         \
  OPSIG_REG_OP(name, "ge." #name)                                        \
      .with(::opsig::detail::ge_compat::translate<OPSIG_DETAIL_GE_SETS>, \
            ::opsig::detail::ge_compat::declaration{#name, sizeof #name, __FILE__}

#define OP_END_FACTORY_REG(name)   \
      close(#name, sizeof #name)); \
  OPSIG_DETAIL_GE_CHECK(name)      \
  OPSIG_DETAIL_GE_WATCH(name)      \
  }
// clang-format on

#define INPUT(name, ...) OPSIG_DETAIL_GE_OPERAND(input, required, #name, __VA_ARGS__)
#define OPTIONAL_INPUT(name, ...) OPSIG_DETAIL_GE_OPERAND(input, optional, #name, __VA_ARGS__)
#define DYNAMIC_INPUT(name, ...) OPSIG_DETAIL_GE_OPERAND(input, variadic, #name, __VA_ARGS__)
#define OUTPUT(name, ...) OPSIG_DETAIL_GE_OPERAND(output, required, #name, __VA_ARGS__)
#define DYNAMIC_OUTPUT(name, ...) OPSIG_DETAIL_GE_OPERAND(output, variadic, #name, __VA_ARGS__)
#define DATATYPE(name, ...) variable(#name, __LINE__, OPSIG_DETAIL_GE_RANGE(#name, __VA_ARGS__))

#define ATTR(name, Kind, ...) attr(#name, __LINE__, ::opsig::detail::ge_compat::Op##Kind::read(__VA_ARGS__))
#define REQUIRED_ATTR(name, Kind) \
  bare(::opsig::field_kind::attribute, ::opsig::arity::required, #name, ::opsig::detail::ge_compat::Op##Kind::kind)

#define GRAPH(name) bare(::opsig::field_kind::region, ::opsig::arity::required, #name)
#define DYNAMIC_GRAPH(name) bare(::opsig::field_kind::region, ::opsig::arity::variadic, #name)
