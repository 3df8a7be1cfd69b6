// Reading and checking a program, at run time or at compile time.
#pragma once

#include <opsig/base/compile_error.hpp>
#include <opsig/text/read_block.hpp>

namespace opsig::inline v2 {
namespace detail {

constexpr program_report read_program(std::string_view source, const registry_view& ops, const parse_options& options,
                                      sink& out) {
  program_report report;
  parse_state state(without_bom(source), ops, options, out, report);
  state.read_region = read_region;
  read_file(state);
  return report;
}

}  // namespace detail

// Checks program text, and builds nothing. OPSIG_CHECK takes the result.
constexpr program_report check_program(std::string_view source, const registry_view& ops,
                                       const parse_options& options = {}) {
  detail::null_sink discarded;
  return detail::once<&detail::read_program>(source, ops, options, discarded);
}

// Checks the program and tells `builder` what it holds, in order.
template <program_builder Builder>
constexpr program_report parse_into(Builder& builder, std::string_view source, const registry_view& ops,
                                    const parse_options& options = {}) {
  detail::builder_sink<Builder> out(builder);
  return detail::once<&detail::read_program>(source, ops, options, out);
}

}  // namespace opsig::inline v2
