// What the engine knows while it checks one call. It lives on the stack and allocates only past ordinary sizes.
#pragma once

#include <opsig/infer/call.hpp>
#include <opsig/infer/inference.hpp>
#include <opsig/infer/open_broadcast.hpp>
#include <opsig/infer/per_field.hpp>
#include <opsig/infer/region_entry.hpp>
#include <opsig/infer/unify.hpp>
#include <opsig/signature/signature.hpp>

namespace opsig::detail {

enum class bound : uint8_t {
  no,
  unknown,  // met an operand that says nothing about it
  dim,      // `value` is a word of `dims`
  type,     // `value` is a type word
  list,     // a run, or one entry for each operand: `count` words of `dims` from `value`
};

// A type word is 0 for unknown, the id of a built-in dtype, or (negative) a place in `type_pool`.
struct binding {
  word value;
  uint32_t count;
  bound state;
  uint8_t source;  // the input that bound it, for messages
};

inline constexpr uint8_t no_source = 255;
inline constexpr size_t unfocused = SIZE_MAX;

// The encoding of the value that a call gives an attribute; empty if it gives none.
struct call_attr {
  const char* bytes;
  size_t size;
};

struct call_state {
  constexpr call_state(const signature& checked, const call& use, inference& outcome)
      : op(checked),
        record(signature_access::record(checked)),
        args(use),
        out(outcome),
        results(outcome.types_),
        assumed(outcome.assumed_),
        type_vars(record.fields(field_kind::type_var)),
        inputs(record.fields(field_kind::input)),
        attrs(record.fields(field_kind::attribute)),
        outputs(record.fields(field_kind::output)) {}

  const signature& op;
  const record_view record;
  const call& args;
  inference& out;
  buffer<type, 8>& results;
  assumptions& assumed;
  const field_table type_vars;
  const field_table inputs;
  const field_table attrs;
  const field_table outputs;

  layout input_starts;
  layout output_starts;
  layout region_starts;
  call_attr call_attrs[limits::clauses];
  binding bindings[limits::clauses + max_variables];  // the type variables, then the pattern variables
  binding* const variables = bindings + type_vars.size;
  binding broadcast_run{};
  dim_store<128> dims;
  open_broadcast open_sizes{dims};
  buffer<word, 128> type_pool;
  per_field<uint8_t> uncounted;  // variadic outputs that wait for a rule to give their count

  bool takes_shortcuts = true;         // the tests turn quick.hpp off, to hold it equal to the general code
  bool recheck = false;                // some result is not yet known to lie within its pattern
  bool has_open_choice = false;        // symbols left an `if` or a comparison undecided
  bool has_open_alternatives = false;  // symbols left it undecided which alternative an operand fits
  bool read_unknown = false;           // the expression in hand has used a `?`
  attr_misread misread{};

  // What is being checked or built.
  field_kind kind = field_kind::input;
  size_t field = unfocused;
  size_t member = 0;  // within a variadic field
  size_t member_count = 1;

  [[nodiscard]] constexpr bool ok() const { return out.ok_; }
  // Both are null for a plain call.
  [[nodiscard]] constexpr fact_oracle* known() const { return args.setting == nullptr ? nullptr : args.setting->known; }
  [[nodiscard]] constexpr region_entry* entry() const {
    return args.setting == nullptr ? nullptr : args.setting->entry;
  }
  constexpr void focus(field_kind which, size_t index) {
    kind = which;
    field = index;
  }
  constexpr void unfocus() { field = unfocused; }

  [[nodiscard]] constexpr size_t binding_count() const { return type_vars.size + record.variable_count(); }
  [[nodiscard]] constexpr bool is_set(size_t attr) const { return call_attrs[attr].size != 0; }
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr attr_view attr(size_t index) const {
    const call_attr& value = call_attrs[index];
    return value.size != 0 ? decoded(value.bytes, value.size) : default_of(attrs, index);
  }
  [[nodiscard]] constexpr dim_span list_of(const binding& list) const {
    return dims.span().slice(static_cast<size_t>(list.value), list.count);
  }
  [[nodiscard]] constexpr dim dim_of(word w) const { return dim_access::load(w, dims.pool.data()); }
  [[nodiscard]] constexpr pattern pattern_of(node root) const { return {record, root}; }

  [[nodiscard]] constexpr uint8_t source() const {
    return kind == field_kind::input ? static_cast<uint8_t>(field) : no_source;
  }
  // Makes a variable a list with an entry for each member of the field in focus.
  constexpr void start_entries(binding& list, word blank) {
    list = {static_cast<word>(dims.words.size()), static_cast<uint32_t>(member_count), bound::list, source()};
    dims.words.append_copies(member_count, blank);
  }

  // These two give a type word. A place in the pool is its offset and size, inverted to be negative.
  static constexpr int pool_size_bits = 31;
  constexpr word keep(type_view t) {
    if (t.kind() == type_kind::unknown) return 0;
    const size_t offset = type_pool.size();
    type_pool.append(t.words, t.size);
    return ~static_cast<word>(uint64_t{offset} << pool_size_bits | t.size);
  }
  constexpr word keep(const dtype& element) {
    if (id_of(element) != user_dtype_id) return static_cast<word>(id_of(element));
    return keep(type_access::view(type::param_of(element)));
  }
  [[nodiscard]] constexpr type_view kept_type(word w) const {
    if (w >= 0) return {&unknown_type_header, 1};
    return {type_pool.data() + (~w >> pool_size_bits), bit_field(~w, 0, pool_size_bits)};
  }
  [[nodiscard]] constexpr dtype kept_element(word w) const {
    return w >= 0 ? builtin_dtype(static_cast<size_t>(w)) : kept_type(w).element();
  }
  [[nodiscard]] constexpr type type_of(word w) const {
    if (w > 0) return type::param_of(kept_element(w));
    return type_access::make(kept_type(w));
  }
  // What a variable that stands for a parameter holds.
  [[nodiscard]] constexpr type param_of(const binding& variable) const {
    if (variable.state == bound::dim) return type::param_of(dim_of(variable.value));
    return type_of(variable.value);
  }
  // The type word of a type variable, for the member in focus if it has one for each.
  [[nodiscard]] constexpr word type_binding(size_t index) const {
    const binding& variable = bindings[index];
    if (variable.state != bound::list) return variable.value;
    return member < variable.count ? list_of(variable).words[member] : 0;
  }

  // Keeps the first failure, placed at the field in focus. All return false.
  OPSIG_DETAIL_COLD constexpr bool fail(const diagnostic& error) {
    if (!ok()) return false;
    out.ok_ = false;
    out.error_ = error;
    if (error.op().empty()) out.error_.in_op(record.name());
    if (!error.where()) out.error_.at(args.where);
    if (field == unfocused || !error.field().empty()) return false;
    const field_bytes at_fault = record.fields(kind)[field];
    out.error_.in_field(kind, at_fault.name());
    if (at_fault.arity() == arity::variadic && member < member_count)
      out.error_.noting(text(error.note()) << (error.note().empty() ? "" : "; ") << "this is item " << member << " of "
                                           << named(at_fault.name()));
    return false;
  }
  OPSIG_DETAIL_COLD constexpr bool fail(errc code, std::string_view note) { return fail(diagnostic(code, note)); }
  OPSIG_DETAIL_COLD constexpr bool fail(errc code, std::string_view expected, std::string_view found,
                                        std::string_view note = "") {
    return fail(diagnostic(code, note).mismatch(expected, found));
  }
  // For a dim that is not valid.
  OPSIG_DETAIL_COLD constexpr bool fail_arithmetic(const dim& invalid, std::string_view what) {
    const errc fault = dim_access::fault(invalid);
    return fail(fault, text(what) << (fault == errc::overflow ? " does not fit in 64 bits" : " divides by zero"));
  }
  // Takes back a failure in a part of a pattern that some bindings never reach.
  OPSIG_DETAIL_COLD constexpr void forgive() {
    out.ok_ = true;
    out.error_ = diagnostic();
  }
};

// Without the param(...) that a parameter has on its own.
constexpr text spelling_of(const type& t) { return text() << type_access::view(t); }

}  // namespace opsig::detail
