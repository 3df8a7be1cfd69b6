// Checking a call against the signature of a function, an extern or a host binding.
#pragma once

#include <opsig/infer/engine.hpp>
#include <opsig/text/requirements.hpp>

namespace opsig::detail {

using result_types = buffer<type, 4>;

// An invalid type is reported once, where it is written; its uses see an unknown one.
constexpr bool is_usable(const type& t) { return t.is_valid() && t.kind() < type_kind::element; }
constexpr const type& usable_type(const type& t OPSIG_DETAIL_VIEWED) { return is_usable(t) ? t : unknown_type; }

// All that judging a call or a return finds out.
struct judgement {
  result_types results;
  // What a valid one takes for granted, without places.
  requirement_list assumed;
  diagnostic error;

  constexpr void clear() {
    results.clear();
    assumed.clear();
  }
  // Always false.
  OPSIG_DETAIL_COLD constexpr bool refuse(errc code, std::string_view expected, std::string_view found,
                                          std::string_view note = "") {
    error = diagnostic(code, note).mismatch(expected, found);
    return false;
  }
  // Refines `kept` by `other`, and notes what that assumes. False if they conflict.
  OPSIG_DETAIL_NOINLINE constexpr bool agree(type& kept, const type& other) {
    assumptions facts;
    if (!unify(kept, other, facts)) return false;
    assumed.append(facts);
    return true;
  }
};

struct callable {
  buffer<type, 2> types;  // of the parameters, then of the results
  size_t parameter_count = 0;
  bool knows_results = false;

  [[nodiscard]] constexpr type_range results() const OPSIG_DETAIL_VIEWED {
    return {types.data() + parameter_count, types.size() - parameter_count};
  }
};

// The results are what the call declares.
constexpr bool infer_opaque(const call& args, judgement& out) {
  out.results.append_copies(args.result_count == call::any_count ? 0 : args.result_count, unknown_type);
  for (size_t i = 0; i < args.results.size(); ++i) {
    out.results[i] = args.results[i];
    if (!out.results[i].is_none() && !is_value_type(out.results[i]))
      return out.refuse(errc::malformed_type, "a valid type of a value", to_text(out.results[i]));
  }
  return true;
}

constexpr bool has_only_operands(const callable& target, const call& args, judgement& out) {
  if (!args.attrs.empty())
    return out.refuse(errc::unknown_attribute, "only operands",
                      to_text("the attribute ", named(args.attrs[0].name.substr(0, limits::name))));
  if (!args.regions.empty()) return out.refuse(errc::region_count, "0 regions", to_text(args.regions.size()));
  if (!args.input_groups.empty() || !args.output_groups.empty() || !args.region_groups.empty())
    return out.refuse(errc::operand_count, "plain operands and results", "groups", "only an op has groups");
  if (args.inputs.size() != target.parameter_count)
    return out.refuse(errc::operand_count, to_text(counted{target.parameter_count, "operand"}),
                      to_text(args.inputs.size()));
  return true;
}

constexpr void bind_operands(const callable& target, type_range operands, symbol_values& values) {
  for (size_t i = 0; i < target.parameter_count; ++i) values.bind(target.types[i], operands[i]);
}

OPSIG_DETAIL_NOINLINE constexpr bool match_operands(const callable& target, type_range operands,
                                                    const symbol_values& values, judgement& out) {
  for (size_t i = 0; i < target.parameter_count; ++i) {
    type wanted = substitute(target.types[i], values);
    if (wanted.is_valid() && out.agree(wanted, operands[i])) continue;
    text note = to_text("this is operand ", i + 1);
    if (wanted != target.types[i]) note << ", which must be " << wanted << " in this call";
    return out.refuse(errc::type_mismatch, to_text(target.types[i]), to_text(operands[i]), note);
  }
  values.each_fixed_outer_symbol([&](const dim& symbol, const dim& number) {
    out.assumed.push_back({.fact = {symbol, relation::equal, number}});
  });
  return true;
}

OPSIG_DETAIL_NOINLINE constexpr void assume_dims_of_tensor(const type& t, requirement_list& assumed) {
  for (size_t i = 0; i < t.rank(); ++i) assumed.require({.fact = {t.dim(i), relation::greater_equal, 0}});
}

// A result such as f32[N - 5] exists only if its dims are not negative.
constexpr void assume_valid_dims(const type& t, requirement_list& assumed) {
  for (size_t i = 0; i < t.param_count(); ++i) assume_valid_dims(t.param(i), assumed);
  if (t.has_rank()) assume_dims_of_tensor(t, assumed);
}

OPSIG_DETAIL_NOINLINE constexpr bool infer_results(const callable& target, const call& args,
                                                   const symbol_values& values, judgement& out) {
  if (!target.knows_results) return infer_opaque(args, out);
  const type_range results = target.results();
  if (args.result_count != call::any_count && args.result_count != results.size())
    return out.refuse(errc::result_count, to_text(counted{results.size(), "result"}), to_text(args.result_count));
  for (size_t i = 0; i < results.size(); ++i) {
    const type inferred = substitute(results[i], values);
    if (!inferred.is_valid()) return out.refuse(errc::negative_dimension, "a valid result type", to_text(inferred));
    assume_valid_dims(inferred, out.assumed);
    out.results.push_back(args.results.empty() ? unknown_type : args.results[i]);
    if (!out.agree(out.results[i], inferred) || !out.results[i].is_valid())
      return out.refuse(errc::type_mismatch, to_text(inferred), to_text(args.results[i]),
                        "the declared type contradicts the inferred one");
  }
  return true;
}

// Checks what a function returns against the results that it declares.
OPSIG_DETAIL_NOINLINE constexpr bool match_return(const callable& function, type_range returned, judgement& out) {
  const type_range declared = function.results();
  if (declared.size() != returned.size())
    return out.refuse(errc::result_count, to_text(counted{declared.size(), "result"}), to_text(returned.size()),
                      "the return must give what the function declares");
  for (size_t i = 0; i < declared.size(); ++i) {
    type merged = declared[i];
    if (!out.agree(merged, usable_type(returned[i])))
      return out.refuse(errc::type_mismatch, to_text(declared[i]), to_text(returned[i]),
                        to_text("this is result ", i + 1, " of the return"));
  }
  return true;
}

}  // namespace opsig::detail
