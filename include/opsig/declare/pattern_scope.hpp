// The names that one op's patterns may use, and the cursor that the pattern parsers share.
//
// Every step here is paid for each declared op during compilation, so the parsers use bare pointers and few calls.
#pragma once

#include <opsig/base/nearest.hpp>
#include <opsig/declare/clauses.hpp>

namespace opsig::detail {

enum class variable_use : uint8_t { none, plain, each };

struct declared_field {
  const char* name;
  size_t size;
  const clause* source;
  bool whole;  // of a type variable
  bool given;  // a type variable that an input binds, or that has one member
  variable_use use;
};

enum class variable_kind : uint8_t { single, run, each };

struct pattern_variable {
  const char* name;
  size_t size;
  variable_kind kind;
  bool given;
  uint8_t first_field;  // where it is first used
};

enum class pattern_place : uint8_t { range, input, output, expression };

inline constexpr size_t not_found = 255;
inline constexpr size_t max_pattern_depth = 32;

constexpr bool is_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }

struct pattern_scope {
  // Fields by kind, in definition order: those of kind k are [starts[k], starts[k + 1]).
  size_t starts[7]{};
  size_t variable_count = 0;
  size_t current = 0;  // the field being compiled
  const char* start = "";
  const char* at = "";
  char* out = nullptr;
  pattern_place place{};
  bool variadic = false;
  bool binds = false;        // a bare variable takes its value here
  bool may_be_open = false;  // the result need not be settled by the pattern
  bool needs_second_pass = false;
  bool constant = true;   // no name has been used since this was last set
  bool has_list = false;  // `list_length` holds the length of a list that an `each` has used
  char list_length[2]{};
  bool broadcast_given = false;
  uint32_t initials = 0;  // a bit for each capital that starts the name of a type variable or attribute
  size_t depth = 0;
  size_t in_alternatives = 0;
  bool failed = false;
  text* complaint = nullptr;
  declared_field fields[limits::clauses]{};
  pattern_variable variables[max_variables]{};

  // The index among the fields of its kind.
  [[nodiscard]] constexpr size_t find(field_kind kind, const char* name, size_t size) const {
    const size_t first = starts[size_t(kind)];
    for (size_t i = first, last = starts[size_t(kind) + 1]; i != last; ++i)
      if (fields[i].size == size && *fields[i].name == *name && (size == 1 || same_bytes(fields[i].name, name, size)))
        return i - first;
    return not_found;
  }
  [[nodiscard]] constexpr size_t find_variable(const char* name, size_t size) const {
    for (size_t i = 0; i != variable_count; ++i)
      if (*variables[i].name == *name && variables[i].size == size &&
          (size == 1 || same_bytes(variables[i].name, name, size)))
        return i;
    return not_found;
  }
  [[nodiscard]] constexpr attr_kind kind_of_attr(size_t index) const {
    return index == not_found ? attr_kind::unset
                              : fields[starts[size_t(field_kind::attribute)] + index].source->value_kind;
  }

  // The first complaint stands; the cursor moves to an empty string so that parsing ends. Both return false.
  OPSIG_DETAIL_COLD constexpr bool reject(std::string_view sentence) {
    if (!failed) *complaint << sentence;
    failed = true;
    at = start = "";
    return false;
  }
  OPSIG_DETAIL_COLD constexpr bool expected(std::string_view what) {
    return reject(text("malformed pattern ")
                  << quoted{start} << ": expected " << what << " at column " << at - start + 1);
  }
  // "; did you mean 'x'?" for the nearest declared name, or `otherwise`.
  [[nodiscard]] OPSIG_DETAIL_COLD constexpr text suggestion(std::string_view name, bool for_type,
                                                            std::string_view otherwise) const {
    nearest close(name);
    for (size_t i = 0; i != starts[size_t(field_kind::output)]; ++i)
      if (const field_kind kind = fields[i].source->kind;
          kind == field_kind::attribute || (for_type && kind == field_kind::type_var))
        close.consider({fields[i].name, fields[i].size});
    for (size_t id = 1; for_type && id != builtin_dtype_count; ++id) close.consider(dtype_rows[id].name);
    for (const named_set_row& row : named_sets)
      if (for_type) close.consider(row.name);
    if (close && name.size() > 1) return text() << close;
    return text(otherwise);
  }

  constexpr char next() {
    while (*at <= ' ' && (*at == ' ' || (*at != '\0' && is_space(*at)))) ++at;
    return *at;
  }
  constexpr bool accept(char c) { return next() == c && (++at, true); }
  constexpr bool expect(char c) { return accept(c) || expected(text() << named({&c, 1})); }
  // Moves past the identifier at the cursor and gives its size; 0 where there is none.
  constexpr size_t identifier() {
    const char* p = at;
    while ((*p >= 'A' && *p <= 'Z') || (*p >= 'a' && *p <= 'z') || *p == '_' || (*p >= '0' && *p <= '9' && p != at))
      ++p;
    const auto size = static_cast<size_t>(p - at);
    at = p;
    return size;
  }
  constexpr bool enter() {
    return ++depth <= max_pattern_depth || reject(text("a pattern nests more than ") << max_pattern_depth << " deep");
  }

  constexpr void emit(code c, size_t operand) {
    *out++ = static_cast<char>(c);
    *out++ = static_cast<char>(operand);
  }
  // Makes room for `size` bytes of prefix in front of the code from `from` on.
  constexpr void open_gap(char* from, size_t size) {
    for (char* p = out; p != from; --p) p[size - 1] = p[-1];
    out += size;
  }

  // For what an output uses although nothing gives it.
  OPSIG_DETAIL_COLD constexpr bool unsettled(std::string_view what) {
    return may_be_open || reject(text("nothing gives ") << what
                                                        << "; bind it in an input, take it from an attribute, add an "
                                                           ".infer rule, or declare the output from_caller");
  }

  constexpr size_t use_variable(const char* name, size_t size, variable_kind kind, bool bare) {
    size_t index = find_variable(name, size);
    constant = false;
    if (index == not_found) {
      if (place == pattern_place::range) return reject("the range of a type variable cannot use variables"), 0;
      if (variable_count == max_variables || size > limits::name)
        return reject(text("an op has at most ")
                      << max_variables << " pattern variables, of at most " << limits::name << " characters"),
               0;
      if (const size_t clash = find(field_kind::type_var, name, size); clash != not_found)
        return reject(text() << named({name, size}) << " is a type variable; give the dimension another name"), 0;
      variables[index = variable_count++] = {name, size, kind, bare && binds, static_cast<uint8_t>(current)};
    } else if (variables[index].kind != kind) {
      return reject(text() << named({name, size})
                           << " is used in two ways (one dimension, a *run, or each); rename one of them"),
             0;
    } else if (bare && binds) {
      variables[index].given = true;
    }
    if (place == pattern_place::output && !may_be_open && !variables[index].given)
      unsettled(text("the dimension ") << named({name, size}));
    return index;
  }

  // For an expression or a list. A range is only tried, without the second pass that would check them.
  constexpr void outside_range() {
    if (place == pattern_place::range)
      reject("the range of a type variable takes only plain numbers; check this in .where");
  }

  // Notes a list that `each` walks, whose length is then the output's count.
  constexpr bool use_list(code length, size_t index) {
    if (!variadic) return reject("'each' belongs in a variadic input or output");
    if (in_alternatives != 0) return reject("'each' cannot stand inside alternatives");
    if (has_list) return true;
    has_list = true;
    list_length[0] = static_cast<char>(length);
    list_length[1] = static_cast<char>(index);
    return true;
  }
};

template <size_t N>
constexpr bool is_word(const char* name, size_t size, const char (&keyword)[N]) {
  return size == N - 1 && *name == *keyword && same_bytes(name, keyword, N - 1);
}

}  // namespace opsig::detail
