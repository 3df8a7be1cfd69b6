// The part of the driver's step that knows nothing of the IR: one call, under the facts and in a function's frame.
#pragma once

#include <opsig/graph/call_cache.hpp>
#include <opsig/graph/function_frame.hpp>
#include <opsig/infer/with_facts.hpp>
#include <opsig/ir/verify.hpp>
#include <vector>

namespace opsig::detail {

// What a restated call refers to.
struct restated_parts {
  buffer<type, 4> results;
  std::vector<named_attr> attrs;
  std::vector<buffer<type, 4>> block_arguments;
  std::vector<type_range> successors;
};

struct call_step {
  reasoning::knowledge& known;
  const function_frame* frame = nullptr;  // of the innermost call
  call_cache earlier_calls{};

  // A fresh symbol is left from an earlier inference, and is no declaration.
  [[nodiscard]] constexpr type as_declaration(const type& stated) const {
    const type own = without_fresh_symbols(stated);
    return frame == nullptr ? own : frame->in_callers_terms(own);
  }

  // Refines `inferred`. The error calls the value `what`.
  constexpr bool meet_declaration(type& inferred, const type& stated, std::string_view what, const origin_namer& origin,
                                  diagnostic& error) const {
    const type declared = as_declaration(stated);
    assumptions assumed;
    if (!unify(inferred, declared, assumed)) {
      error = diagnostic(errc::type_mismatch, text("this is ") << what).mismatch(to_text(declared), to_text(inferred));
      return false;
    }
    if (known.learn(condition_of(assumed), reasoning::standing::required, origin)) return true;
    error = refusal_of(condition_of(assumed), known);
    return false;
  }

  // Drops the results where they say nothing. False if the call must be restated first.
  constexpr bool prepare(const signature& op, call& args, bool reads_declarations) const {
    if (frame != nullptr || !args.successors.empty()) return false;
    if (!reads_declarations) {
      if (!infers_all_results(op, args)) return false;
      args.results = {};
      return true;
    }
    bool says_nothing = true;
    for (const type& result : args.results) {
      if (result.is_unknown()) continue;
      if (last_fresh_symbol_of(result) != 0) return false;
      says_nothing = false;
    }
    if (says_nothing) args.results = {};
    return true;
  }
  // Puts declarations in the place of the types that the call was stored with.
  constexpr void restate(const signature& op, call& args, bool reads_declarations, restated_parts& parts) const {
    const buffer<bool, 16> only_callers_know = declared_results(op, args);
    for (size_t i = 0; i != args.results.size(); ++i)
      parts.results.push_back(reads_declarations || only_callers_know[i] ? as_declaration(args.results[i]) : type());
    args.results = parts.results;

    parts.attrs.assign(args.attrs.begin(), args.attrs.end());
    for (named_attr& attr : parts.attrs)
      if (frame != nullptr && reads_declarations && attr.value.kind() == attr_kind::type)
        attr.value = frame->in_callers_terms(attr.value.as<type>());
    args.attrs = parts.attrs;

    // A block's argument may have another size each time that the block is entered.
    parts.block_arguments.resize(args.successors.size());
    for (size_t i = 0; i != args.successors.size(); ++i) {
      for (const type& argument : args.successors[i]) parts.block_arguments[i].push_back(as_declaration(argument));
      parts.successors.emplace_back(parts.block_arguments[i]);
    }
    args.successors = parts.successors;
  }

  constexpr void enter(const signature& op, const call& args, const origin_namer& origin, region_entry& entry,
                       inference& out) const {
    call_under_facts(op, args, known, origin).enter(entry, out);
  }
  constexpr void infer(const signature& op, const call& args, const origin_namer& origin, inference& out) {
    earlier_calls.run(op, args, known, out, [&](const call& new_call, inference& outcome) {
      call_under_facts(op, new_call, known, origin).run(outcome);
    });
  }

  [[nodiscard]] constexpr type simplified(const type& t) const { return known.simplify(t); }
  // The type with all that the facts now say.
  [[nodiscard]] constexpr type resolved(const type& t) const { return reasoning::recall(known).resolve(t); }
};

}  // namespace opsig::detail
