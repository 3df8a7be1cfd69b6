// Checking a call of a function, an extern or a host binding.
#pragma once

#include <opsig/infer/engine.hpp>
#include <opsig/text/symbols.hpp>

namespace opsig::detail {

using result_types = buffer<type, 4>;

struct callable {
  buffer<type, 2> types;  // of the parameters, then of the results
  size_t parameter_count = 0;
  bool knows_results = false;
  // Symbols that values around its definition have too. They mean the same inside; each call binds all others anew.
  shape outer_symbols;
};

constexpr bool refuse(diagnostic& error, errc code, std::string_view expected, std::string_view found,
                      std::string_view note = "") {
  error = diagnostic(code, note).mismatch(expected, found);
  return false;
}

// The results are what the call declares.
constexpr bool infer_opaque(const call& args, result_types& results, diagnostic& error) {
  results.append_copies(args.result_count == call::any_count ? 0 : args.result_count, unknown_type);
  for (size_t i = 0; i < args.results.size(); ++i) {
    results[i] = args.results[i];
    if (!results[i].is_none() && !is_value_type(results[i]))
      return refuse(error, errc::malformed_type, "a valid type of a value", to_text(results[i]));
  }
  return true;
}

constexpr bool has_only_operands(const callable& target, const call& args, diagnostic& error) {
  if (!args.attrs.empty())
    return refuse(error, errc::unknown_attribute, "only operands",
                  to_text("the attribute ", named(args.attrs[0].name.substr(0, limits::name))));
  if (!args.regions.empty()) return refuse(error, errc::region_count, "0 regions", to_text(args.regions.size()));
  if (!args.input_groups.empty() || !args.output_groups.empty() || !args.region_groups.empty())
    return refuse(error, errc::operand_count, "plain operands and results", "groups", "only an op has groups");
  return args.inputs.size() == target.parameter_count ||
         refuse(error, errc::operand_count, to_text(counted{target.parameter_count, "operand"}),
                to_text(args.inputs.size()));
}

OPSIG_DETAIL_NOINLINE constexpr bool infer_callable(const callable& target, const call& args, result_types& results,
                                                    diagnostic& error) {
  if (!has_only_operands(target, args, error)) return false;
  symbol_values values;
  for (const dim& symbol : target.outer_symbols) values.bind(symbol, symbol);
  for (size_t i = 0; i < target.parameter_count; ++i) values.bind(target.types[i], args.inputs[i]);
  for (size_t i = 0; i < target.parameter_count; ++i) {
    const type wanted = substitute(target.types[i], values);
    if (wanted.is_valid() && compatible(wanted, args.inputs[i])) continue;
    text note = to_text("this is operand ", i + 1);
    if (wanted != target.types[i]) note << ", which must be " << wanted << " in this call";
    return refuse(error, errc::type_mismatch, to_text(target.types[i]), to_text(args.inputs[i]), note);
  }
  if (!target.knows_results) return infer_opaque(args, results, error);
  const size_t count = target.types.size() - target.parameter_count;
  if (args.result_count != call::any_count && args.result_count != count)
    return refuse(error, errc::result_count, to_text(counted{count, "result"}), to_text(args.result_count));
  for (size_t i = 0; i < count; ++i) {
    const type given = substitute(target.types[target.parameter_count + i], values);
    if (!given.is_valid()) return refuse(error, errc::negative_dimension, "a valid result type", to_text(given));
    assumptions ignored;
    results.push_back(args.results.empty() ? unknown_type : args.results[i]);
    if (!unify(results[i], given, ignored) || !results[i].is_valid())
      return refuse(error, errc::type_mismatch, to_text(given), to_text(args.results[i]),
                    "the declared type contradicts the inferred one");
  }
  return true;
}

}  // namespace opsig::detail
