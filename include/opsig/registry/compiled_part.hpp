// What OPSIG_EXTERN_ENGINE keeps out of each source file: inference, lookup's slow paths, parsing and printing.
//
// A program may define these in a file that includes only <opsig/registry_view.hpp>, so nothing of a later layer can
// join the list.
#pragma once

#include <opsig/registry/lookup.hpp>

#define OPSIG_DETAIL_ENGINE_FUNCTIONS(EACH) \
  EACH(text::append_growing)                \
  EACH(text::write_digits)                  \
  EACH(text::write_float)                   \
  EACH(detail::quoted::write)               \
  EACH(diagnostic::write)                   \
  EACH(diagnostic::describe)                \
  EACH(dim::apply_symbolic)                 \
  EACH(dim::print_terms)                    \
  EACH(detail::compare_symbolic)            \
  EACH(detail::type_view::print)            \
  EACH(detail::read_whole_type)             \
  EACH(detail::read_spelled_type)           \
  EACH(attr_view::print_value)              \
  EACH(signature::print_declaration)        \
  EACH(detail::unify_different)             \
  EACH(detail::check_and_infer)             \
  EACH(detail::check_and_group)             \
  EACH(detail::explain_miss)                \
  EACH(lookup::resolve)                     \
  EACH(detail::resolver::versions)          \
  EACH(detail::resolver::under)             \
  EACH(detail::resolver::children)

#if defined(OPSIG_EXTERN_ENGINE)
OPSIG_DETAIL_ENGINE_FUNCTIONS(OPSIG_DETAIL_DECLARE_ONCE)
#endif

// With OPSIG_EXTERN_ENGINE, one source file has this line at global scope.
#define OPSIG_DEFINE_ENGINE() OPSIG_DETAIL_ENGINE_FUNCTIONS(OPSIG_DETAIL_DEFINE_ONCE) static_assert(true)
