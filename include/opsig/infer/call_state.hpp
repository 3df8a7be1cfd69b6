// What the engine knows while it checks one call. It lives on the stack and allocates only past ordinary sizes.
#pragma once

#include <opsig/infer/call.hpp>
#include <opsig/infer/inference.hpp>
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

// An entry for each field of a kind and one more. That always fits, so it costs less than a buffer.
template <class T>
class per_field {
 public:
  constexpr per_field() {}  // NOLINT(modernize-use-equals-default): "= default" would zero the items
  per_field(const per_field&) = delete;
  per_field& operator=(const per_field&) = delete;
  ~per_field() = default;

  [[nodiscard]] constexpr size_t size() const { return size_; }
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
  [[nodiscard]] constexpr T* data() { return items_; }
  [[nodiscard]] constexpr const T* begin() const { return items_; }
  [[nodiscard]] constexpr const T* end() const { return items_ + size_; }
  constexpr T& operator[](size_t i) { return items_[i]; }
  constexpr T operator[](size_t i) const { return items_[i]; }
  [[nodiscard]] constexpr T back() const { return items_[size_ - 1]; }

  constexpr T* extend(size_t count) { return items_ + (size_ += count) - count; }
  constexpr void push_back(T item) { items_[size_++] = item; }
  constexpr void append_copies(size_t count, T item) {
    for (; count != 0; --count) push_back(item);
  }
  // The last entry takes its place.
  constexpr void remove(size_t at) { items_[at] = items_[--size_]; }

 private:
  size_t size_ = 0;
  T items_[limits::clauses + 1];
};

// Where the items of each field start, and where the last one ends.
using layout = per_field<uint32_t>;

struct given_attr {
  const char* bytes;
  size_t size;
};

struct call_state {
  constexpr call_state(const signature& checked, const call& given, inference& outcome)
      : op(checked),
        record(signature_access::record(checked)),
        args(given),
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
  given_attr given_attrs[limits::clauses];
  binding bindings[limits::clauses + max_variables];  // the type variables, then the pattern variables
  binding* const variables = bindings + type_vars.size;
  binding broadcast_run{};
  dim_store<128> dims;
  buffer<word, 128> type_pool;
  per_field<uint8_t> uncounted;  // variadic outputs that wait for a rule to give their count
  bool recheck = false;          // some result is not yet known to lie within its pattern

  // What is being checked or built.
  field_kind kind = field_kind::input;
  size_t field = SIZE_MAX;
  size_t member = 0;  // within a variadic field
  size_t member_count = 1;

  [[nodiscard]] constexpr bool ok() const { return out.ok_; }
  constexpr void focus(field_kind which, size_t index) {
    kind = which;
    field = index;
  }
  constexpr void unfocus() { field = SIZE_MAX; }

  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr attr_view attr(size_t index) const {
    const given_attr& given = given_attrs[index];
    return given.size != 0 ? decoded(given.bytes, given.size) : default_of(attrs, index);
  }
  [[nodiscard]] constexpr dim_span list_of(const binding& list) const {
    return dims.span().slice(static_cast<size_t>(list.value), list.count);
  }

  [[nodiscard]] constexpr uint8_t source() const {
    return kind == field_kind::input ? static_cast<uint8_t>(field) : no_source;
  }
  // Makes a variable a list with an entry for each member of the field in focus.
  constexpr void start_entries(binding& list, word blank) {
    list = {static_cast<word>(dims.words.size()), static_cast<uint32_t>(member_count), bound::list, source()};
    dims.words.append_copies(member_count, blank);
  }

  constexpr word keep(type_view t) {
    if (t.kind() == type_kind::unknown) return 0;
    const size_t offset = type_pool.size();
    type_pool.append(t.words, t.size);
    return ~static_cast<word>(uint64_t{offset} << 31 | t.size);
  }
  constexpr word keep(const dtype& element) {
    return id_of(element) == user_dtype_id ? keep(type_access::view(type::param_of(element)))
                                           : static_cast<word>(id_of(element));
  }
  [[nodiscard]] constexpr type_view kept_type(word w) const {
    if (w >= 0) return {&unknown_type_header, 1};
    return {type_pool.data() + (~w >> 31), bit_field(~w, 0, 31)};
  }
  [[nodiscard]] constexpr dtype kept_element(word w) const {
    return w >= 0 ? builtin_dtype(static_cast<size_t>(w)) : kept_type(w).element();
  }

  // What a variable that stands for a parameter holds.
  [[nodiscard]] constexpr type param_of(const binding& variable) const {
    if (variable.state == bound::dim) return type::param_of(dim_access::load(variable.value, dims.pool.data()));
    return type_of(variable.value);
  }
  [[nodiscard]] constexpr type type_of(word w) const {
    if (w > 0) return type::param_of(kept_element(w));
    return type_access::make(kept_type(w));
  }

  // Keeps the first failure, placed at the field in focus. All return false.
  OPSIG_DETAIL_COLD constexpr bool fail(const diagnostic& error) {
    if (!ok()) return false;
    out.ok_ = false;
    out.error_ = error;
    if (error.op().empty()) out.error_.in_op(record.name());
    if (!error.where()) out.error_.at(args.where);
    if (field == SIZE_MAX || !error.field().empty()) return false;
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
  // Takes back a failure in a part of an expression that some bindings never reach.
  OPSIG_DETAIL_COLD constexpr void forgive() {
    out.ok_ = true;
    out.error_ = diagnostic();
  }
  // For a dim that is not valid.
  OPSIG_DETAIL_COLD constexpr bool fail_arithmetic(const dim& invalid, std::string_view what) {
    const errc fault = dim_access::fault(invalid);
    return fail(fault, text(what) << (fault == errc::overflow ? " does not fit in 64 bits" : " divides by zero"));
  }
};

}  // namespace opsig::detail
