// What the parser tells a builder. Every view here lasts only for the call that passes it.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <concepts>
#include <opsig/registry/op_view.hpp>

namespace opsig::inline v2 {

// A parameter or a result. Its name is any bytes, and empty if it has none.
struct variable {
  // These are its name, its type, and the place that defines it.
  std::string_view name{};
  opsig::type type{};
  location where{};
};

// A name that is defined elsewhere: an `extern`, or what the host binds.
struct declaration {
  // The name that the program uses for it.
  std::string_view name{};
  // Without a signature it is a value of this type, and opaque if the type is unknown.
  opsig::type type{};
  // These give the types that it takes and returns, if it is a function with a signature.
  bool has_signature = false;
  type_range parameters{};
  type_range results{};
  // Where it is declared.
  location where{};
};

// What is known of a function before its parameters.
struct function_head {
  // The function's name.
  std::string_view name{};
  // Otherwise the results are those of its `return`.
  bool declares_results = false;
  // The types that it declares.
  type_range results{};
  // Where it is defined.
  location where{};
};

// One call, as a builder is told of it. The views last only until the builder returns.
template <class Value>
struct call_site {
  // These are, from the parser, the canonical name and version of a known op, or what was written. Version 0 is the
  // newest.
  std::string_view name{};
  int version = 0;
  // Has no name unless the registry knows the op.
  op_view op{};
  // A call of a function, an extern, a host binding or another value, and not of an op.
  bool calls_value = false;
  // The value that it calls then.
  Value callee{};
  // These are what the call takes and gives.
  array_view<Value> operands{};
  array_view<named_attr> attrs{};
  array_view<variable> results{};
  // How many of the regions that ended last are this call's.
  size_t region_count = 0;
  // These say how many items each field takes, as in opsig::call.
  array_view<std::uint32_t> input_groups{};
  array_view<std::uint32_t> output_groups{};
  array_view<std::uint32_t> region_groups{};
  // Where the call is written.
  location where{};
};

// The parser copies handles and hands them back, and does nothing else with them. Only add_call is required; a program
// that needs a member that the builder lacks gets a diagnostic.
//
//   results add_call(const call_site<value>&)       anything with operator[]
//   value add_constant(const attribute&, const variable& result, location)
//   value add_extern(const declaration&)
//   value add_host(const declaration&)              for each of parse_options::host, before all else
//   value begin_function(const function_head&)      then its parameters, its statements and end_block
//   void begin_region(location)                     likewise; the regions of a call come before the call
//   value add_parameter(const variable&)
//   void add_return(array_view<value>, location)
//   void end_block(array_view<value> captures)      the outer values that it uses, in order of first use
//
// No program needs these:
//
// What parse_into tells a program to.
//   void add_use(std::string_view path, int version, location)
//   void add_comment(std::string_view, bool ends_line_of_code), void add_blank_line()
//   value absent()   the handle of a skipped operand, if not a default-constructed one
//   only_known_ops   a static constant; if true, any other call is an error
//   void abandon()   is the last call, at the first error. Without it the builder also gets invalid calls.
template <class Builder>
concept program_builder = std::semiregular<typename Builder::value> &&
                          requires(Builder& builder, const call_site<typename Builder::value>& site) {
                            { builder.add_call(site)[size_t{}] } -> std::convertible_to<typename Builder::value>;
                          };

}  // namespace opsig::inline v2
