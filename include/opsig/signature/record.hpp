// The bytes of one op's signature. They hold no pointer, so a table of them needs no relocation.
//
//   record   header, name, the offset of each field and of the end, fields, names of pattern variables
//   field    flags, name size, name, options (if flagged), payload
//   option   tag, size, bytes; tag 0 ends the list
//
// The layout is private to one build of one binary.
#pragma once

#include <opsig/base/bytes.hpp>
#include <opsig/base/diagnostic.hpp>
#include <opsig/signature/pattern_node.hpp>

namespace opsig::inline v2 {

// Whether a call has one item for a field, at most one, or any number.
enum class arity : std::uint8_t { required, optional, variadic };

// Where a result's type comes from.
enum class origin : std::uint8_t {
  fixed,     // the pattern alone
  inferred,  // the inputs, attributes and rules
  supplied,  // the caller, who must give it
  partial,   // whatever is known; the rest is unknown unless the caller gives it
};

// What an op promises: no effect, operands that may swap, reading or writing memory, or ending a block.
enum class trait : std::uint8_t { none = 0, pure = 1, commutative = 2, reads = 4, writes = 8, terminator = 16 };

// The set of both.
constexpr trait operator|(trait a, trait b) { return static_cast<trait>(static_cast<int>(a) | static_cast<int>(b)); }

namespace detail {

constexpr void store16(char* at, size_t value) {
  at[0] = static_cast<char>(value);
  at[1] = static_cast<char>(value >> 8);
}

namespace header {
inline constexpr size_t name_size = 0;
inline constexpr size_t flags = 1;
inline constexpr size_t since = 2;
inline constexpr size_t first_rule = 4;
inline constexpr size_t rule_count = 6;
inline constexpr size_t field_ends = 7;  // one running count for each field_kind, then one for the extras
inline constexpr size_t variable_count = 14;
// How many inputs or outputs are required, where those come first and the rest are optional; otherwise `irregular`.
inline constexpr size_t least_inputs = 15;
inline constexpr size_t required_attrs = 16;
inline constexpr size_t least_outputs = 17;
inline constexpr size_t features = 18;
inline constexpr size_t name = 19;
}  // namespace header

inline constexpr char empty_record[header::name + 2] = {
    0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, header::name + 2, 0};

inline constexpr uint8_t irregular = 255;
inline constexpr size_t max_record_size = 65'535;
inline constexpr size_t max_variables = 255;

// Beside the traits in header::flags.
inline constexpr uint8_t trait_mask = 15;
inline constexpr uint8_t removed_flag = 16;
inline constexpr uint8_t second_pass_flag = 32;  // some input is checked only once all variables are bound
inline constexpr uint8_t conditions_flag = 64;
inline constexpr uint8_t supplied_flag = 128;  // the caller must give some result's type

// In header::features, which few ops have.
inline constexpr uint8_t properties_feature = 1;  // an input needs a property
inline constexpr uint8_t successors_feature = 2;
inline constexpr uint8_t rows_feature = 4;  // a condition is nothing but rows
inline constexpr uint8_t terminator_feature = uint8_t(trait::terminator);

// Beside the arity in a field's flags.
inline constexpr uint8_t arity_mask = 3;
inline constexpr uint8_t options_flag = 4;
inline constexpr uint8_t whole_flag = 8;          // of a type variable: it ranges over whole types
inline constexpr uint8_t checked_again_flag = 8;  // of an input: it needs the second pass
inline constexpr int origin_shift = 4;

// Clauses that are no field are stored as fields of this kind, with an extra_kind where the origin would be.
inline constexpr auto extras = static_cast<field_kind>(6);
static_assert(int(field_kind::type_var) == 0 && int(field_kind::successor) + 1 == int(extras),
              "kinds index the header");
inline constexpr size_t stored_kinds = size_t(extras) + 1;
enum class extra_kind : uint8_t { doc, condition, note, deprecated, removed, user_trait, opcode };

// But for `count` and `promoted`, an option's bytes are an attribute value. A constraint is any tag from `at_least` on.
enum class option_tag : uint8_t {
  end,
  doc,
  min_count,
  count,
  in_place,
  promoted,
  supplied,
  partial,
  needs,
  effect,
  view_of,
  // These two are for the op compiler, and reach no record.
  adapted_type,
  rule_arg,
  at_least,
  above,
  at_most,
  between,
  length,
  one_of,
};

// An option's size is one byte, or this and two further bytes.
inline constexpr size_t long_option = 255;

struct option_bytes {
  const char* at;

  [[nodiscard]] constexpr option_tag tag() const { return static_cast<option_tag>(*at); }
  [[nodiscard]] constexpr bool is_constraint() const { return static_cast<option_tag>(*at) >= option_tag::at_least; }
  [[nodiscard]] constexpr size_t size() const { return load8(at + 1) == long_option ? load16(at + 2) : load8(at + 1); }
  [[nodiscard]] constexpr const char* data() const { return at + (load8(at + 1) == long_option ? 4 : 2); }
  [[nodiscard]] constexpr option_bytes next() const { return {data() + size()}; }
  constexpr explicit operator bool() const { return *at != 0; }
};

// The option of a promoted type variable.
struct promotion_bytes {
  option_bytes option;

  [[nodiscard]] constexpr size_t rule() const { return load8(option.data()); }
  [[nodiscard]] constexpr size_t source_count() const { return option.size() - 1; }
  [[nodiscard]] constexpr size_t source(size_t position) const { return load8(option.data() + 1 + position); }
};

inline constexpr char no_options = 0;
inline constexpr size_t field_head_size = 2;  // the flags and the size of the name

struct field_bytes {
  const char* at;

  [[nodiscard]] constexpr size_t flags() const { return static_cast<uint8_t>(*at); }
  [[nodiscard]] constexpr opsig::arity arity() const { return static_cast<opsig::arity>(*at & arity_mask); }
  [[nodiscard]] constexpr opsig::origin origin() const { return static_cast<opsig::origin>(*at >> origin_shift); }
  [[nodiscard]] constexpr extra_kind extra() const { return static_cast<extra_kind>(*at >> origin_shift); }
  [[nodiscard]] constexpr std::string_view name() const { return name_at(at + 1); }
  [[nodiscard]] constexpr bool is_named(std::string_view name) const {
    return static_cast<uint8_t>(at[1]) == name.size() && (name.empty() || at[field_head_size] == name[0]) &&
           same_bytes(at + field_head_size, name.data(), name.size());
  }
  [[nodiscard]] constexpr option_bytes options() const {
    return {(*at & options_flag) != 0 ? past_name(at + 1) : &no_options};
  }
  // False where the field has no such option.
  [[nodiscard]] constexpr option_bytes option(option_tag tag) const {
    option_bytes found = options();
    while (found && found.tag() != tag) found = found.next();
    return found;
  }
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr const char* payload() const {
    const char* after_name = at + field_head_size + static_cast<uint8_t>(at[1]);
    if ((*at & options_flag) == 0) [[likely]]
      return after_name;
    option_bytes last{after_name};
    while (last) last = last.next();
    return last.at + 1;
  }
  // Of a type variable, an input, an output or a condition.
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr node pattern() const { return {payload()}; }
};

// The fields of one kind.
struct field_table {
  const char* record;
  const char* offsets;
  size_t size;

  constexpr field_bytes operator[](size_t i) const { return {record + load16(offsets + 2 * i)}; }
  // What follows the payload's start, up to the end of the field.
  [[nodiscard]] constexpr std::string_view payload(size_t i) const {
    const char* start = (*this)[i].payload();
    return {start, static_cast<size_t>((*this)[i + 1].at - start)};
  }
  // `size` where there is none.
  [[nodiscard]] constexpr size_t index_of(std::string_view name) const {
    size_t i = 0;
    while (i != size && !(*this)[i].is_named(name)) ++i;
    return i;
  }
};

struct record_view {
  const char* at;

  [[nodiscard]] constexpr std::string_view name() const { return {at + header::name, load8(at + header::name_size)}; }
  [[nodiscard]] constexpr int since() const { return static_cast<int>(load16(at + header::since)); }
  [[nodiscard]] constexpr size_t variable_count() const { return load8(at + header::variable_count); }
  [[nodiscard]] constexpr size_t least_inputs() const { return load8(at + header::least_inputs); }
  [[nodiscard]] constexpr size_t least_outputs() const { return load8(at + header::least_outputs); }
  [[nodiscard]] constexpr size_t features() const { return load8(at + header::features); }
  [[nodiscard]] constexpr bool has_feature(uint8_t feature) const { return (features() & feature) != 0; }
  [[nodiscard]] constexpr bool has(uint8_t flag) const { return (at[header::flags] & flag) != 0; }
  // Not removed, and with a name of that size: the two bytes lie side by side, so one comparison tells.
  [[nodiscard]] constexpr bool is_current_with_name_size(size_t size) const {
    static_assert(header::flags == header::name_size + 1);
    return (load16(at + header::name_size) & (removed_flag << 8 | 255)) == size;
  }

  [[nodiscard]] constexpr field_table fields(field_kind kind) const {
    const char* end = at + header::field_ends + static_cast<size_t>(kind);
    const size_t first = kind == field_kind::type_var ? 0 : static_cast<uint8_t>(end[-1]);
    return {at, at + header::name + static_cast<uint8_t>(*at) + 2 * first, static_cast<uint8_t>(*end) - first};
  }
  [[nodiscard]] constexpr std::string_view variable_name(size_t index) const {
    const field_table last = fields(extras);
    const char* name = last[last.size].at;
    for (; index > 0; --index) name = past_name(name);
    return name_at(name);
  }
};

}  // namespace detail
}  // namespace opsig::inline v2
