// Programs as text: parsing, checking and printing. docs/text.md has the grammar.
#pragma once

#include <opsig/base/compile_error.hpp>
#include <opsig/text/equal.hpp>
#include <opsig/text/ir_builder.hpp>
#include <opsig/text/ir_dumper.hpp>
#include <opsig/text/parse.hpp>
#include <opsig/text/print.hpp>

namespace opsig::inline v2 {

// What parse_program gives.
struct parsed_program {
  // All that could be read, even after an error.
  opsig::program program;
  // The errors.
  program_report report;

  // Whether the program has no error.
  explicit operator bool() const { return static_cast<bool>(report); }
};

namespace detail {

inline parsed_program parse_whole(std::string_view source, const registry_view& ops, const parse_options& options) {
  parsed_program parsed{program(ops), {}};
  parsed.report = parse_into(parsed.program, source, ops, options);
  return parsed;
}

}  // namespace detail

// Reads and checks program text. The ops must outlive the program.
[[nodiscard]] inline parsed_program parse_program(std::string_view source, const registry_view& ops,
                                                  const parse_options& options = {}) {
  return detail::once<&detail::parse_whole>(source, ops, options);
}

}  // namespace opsig::inline v2

// What OPSIG_COMPILED keeps out of each source file.
#define OPSIG_DETAIL_TEXT_FUNCTIONS(EACH) \
  EACH(detail::read_program)              \
  EACH(detail::parse_whole)               \
  EACH(detail::print_whole)               \
  EACH(detail::same_program)

#if defined(OPSIG_COMPILED)
OPSIG_DETAIL_TEXT_FUNCTIONS(OPSIG_DETAIL_DECLARE_ONCE)
#endif
