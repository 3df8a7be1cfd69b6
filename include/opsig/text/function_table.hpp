// The functions and externs in scope, each with its signature and with what it requires of a call.
#pragma once

#include <opsig/text/callable.hpp>

namespace opsig::detail {

// The position of a function in the table.
using function_index = uint32_t;
inline constexpr function_index no_function = UINT32_MAX;

// Where a call stands.
struct call_position {
  source_place place{};
  // The function that makes the call whenever it runs. None in the file, or in a region, which need not run.
  function_index caller = no_function;
};

// A function is open while its body is read. What it requires is not yet known then, so a call of an open function is
// postponed: it is checked when the function ends.
class function_table {
 public:
  scope_symbols symbols;

  [[nodiscard]] constexpr function_index size() const { return static_cast<function_index>(functions_.size()); }
  constexpr void truncate(function_index count) { functions_.truncate(count); }

  // Bounds the work, since each function can require twice as much as the one before it.
  constexpr void allow_checks_for(size_t text_bytes) {
    allowed_checks_ = limits::requirement_checks + checks_for_each_byte * text_bytes;
  }
  [[nodiscard]] constexpr bool is_past_limit() const { return checks_ > allowed_checks_; }

  // `value` is the slot of its name.
  constexpr function_index add(slot value, type_range parameters) {
    entry& added = *functions_.extend(1);
    added = entry();
    added.value = value;
    for (const type& t : parameters) added.signature.types.push_back(usable_type(t));
    added.signature.parameter_count = parameters.size();
    return size() - 1;
  }
  constexpr void set_results(function_index function, type_range results) {
    callable& signature = functions_[function].signature;
    for (const type& t : results) signature.types.push_back(usable_type(t));
    signature.knows_results = true;
  }

  constexpr void open(function_index function) {
    functions_[function].is_open = true;
    functions_[function].first_postponed = postponed_.size();
  }
  // A function that declares no results gets those of its return.
  constexpr bool judge_return(function_index function, type_range returned, source_place place, judgement& out) {
    out.clear();
    if (!functions_[function].signature.knows_results) {
      set_results(function, returned);
      return true;
    }
    if (!match_return(functions_[function].signature, returned, out)) return false;
    require(out.assumed, {place, function});
    return true;
  }
  // For a body with a syntax error, after which it is in doubt which block a call belongs to.
  constexpr void forget_requirements(function_index function) { functions_[function].required.clear(); }
  // Checks the postponed calls of this function, and gives `report` the place and the error of each wrong one.
  template <class Report>
  constexpr void close(function_index function, const Report& report) {
    entry& closed = functions_[function];
    closed.is_open = false;
    if (closed.required.size() > 1) closed.required.drop_repeats();
    size_t kept = closed.first_postponed;
    diagnostic error;
    for (size_t i = kept; i < postponed_.size(); ++i) {
      if (postponed_[i].callee != function) {
        postponed_[kept] = postponed_[i];
        ++kept;
      } else if (!is_past_limit() && !judge_postponed(postponed_[i], error)) {
        report(postponed_[i].position.place, error);
      }
    }
    postponed_.truncate(kept);
    closed.last_postponed = kept;
  }

  OPSIG_DETAIL_NOINLINE constexpr bool judge_call(function_index function, const call& args, judgement& out) {
    const bool valid = meets_function(functions_[function], args, out);
    // The results of an invalid call become no values, so no other limit counts them.
    if (!valid) checks_ += out.results.size();
    if (!is_past_limit()) return valid;
    out.error = too_many_checks();
    return false;
  }

  // Makes what a valid call assumed a requirement of its caller.
  OPSIG_DETAIL_NOINLINE constexpr void require(const requirement_list& assumed, call_position position) {
    if (position.caller == no_function) return;
    for (size_t i = 0; i < assumed.size(); ++i) {
      placed_assumption next = assumed[i];
      next.place = position.place;
      functions_[position.caller].required.push_back(next);
    }
  }
  // Notes the calls of open functions that a valid call is, or that its callee makes.
  OPSIG_DETAIL_NOINLINE constexpr void postpone(function_index function, type_range operands, call_position position) {
    const entry& callee = functions_[function];
    if (callee.is_open) {
      postponed_call& added = add_postponed(function, position);
      for (const type& t : operands) added.operands.push_back(t);
    } else if (callee.first_postponed != callee.last_postponed) {
      postpone_inner_calls(function, operands, position);
    }
  }

  OPSIG_DETAIL_COLD static constexpr diagnostic too_many_checks() {
    return diagnostic(errc::limit, to_text("the calls of a program's functions can be checked against at most ",
                                           limits::requirement_checks, " requirements, and ", checks_for_each_byte,
                                           " more for each byte of its text"));
  }

 private:
  struct entry {
    callable signature;
    requirement_list required;
    slot value = no_slot;
    bool is_open = false;
    // The postponed calls that its body holds, of functions around it.
    size_t first_postponed = 0;
    size_t last_postponed = 0;
  };
  struct postponed_call {
    function_index callee = no_function;
    call_position position;
    buffer<type, 1> operands;
  };
  static constexpr size_t checks_for_each_byte = 4;
  // Keeping a type costs about as much as keeping this many requirements.
  static constexpr size_t checks_for_each_operand = 4;

  constexpr bool meets_function(const entry& callee, const call& args, judgement& out) {
    if (!has_only_operands(callee.signature, args, out)) return false;
    symbol_values values(symbols, callee.value);
    bind_operands(callee.signature, args.inputs, values);
    if (!match_operands(callee.signature, args.inputs, values, out)) return false;
    if (!infer_results(callee.signature, args, values, out)) return false;
    if (callee.is_open) return true;
    checks_ += callee.required.size() + callee.last_postponed - callee.first_postponed;
    return !is_past_limit() && meet(callee.required, values, out.assumed, out.error);
  }
  constexpr postponed_call& add_postponed(function_index callee, call_position position) OPSIG_DETAIL_VIEWED {
    postponed_call& added = *postponed_.extend(1);
    added.callee = callee;
    added.position = position;
    added.operands.clear();
    return added;
  }
  constexpr void postpone_inner_calls(function_index function, type_range operands, call_position position) {
    const entry& callee = functions_[function];
    symbol_values values(symbols, callee.value);
    bind_operands(callee.signature, operands, values);
    for (size_t i = callee.first_postponed; i < callee.last_postponed; ++i) {
      if (postponed_[i].position.caller != function) continue;
      postponed_call& added = add_postponed(postponed_[i].callee, position);
      for (const type& t : postponed_[i].operands) added.operands.push_back(usable_type(substitute(t, values)));
      checks_ += checks_for_each_operand * added.operands.size();
    }
  }
  OPSIG_DETAIL_NOINLINE constexpr bool judge_postponed(const postponed_call& made, diagnostic& error) {
    const entry& callee = functions_[made.callee];
    checks_ += callee.required.size();
    symbol_values values(symbols, callee.value);
    bind_operands(callee.signature, made.operands, values);
    requirement_list undecided;
    return meet(callee.required, values, undecided, error);
  }

  buffer<entry, 1> functions_;
  buffer<postponed_call, 1> postponed_;
  size_t checks_ = 0;
  size_t allowed_checks_ = limits::requirement_checks;
};

}  // namespace opsig::detail
