// The names that one op's patterns may use: its fields, and the variables that its patterns have met so far.
//
// Every step here is paid for each declared op during compilation, so names are a pointer and a size.
#pragma once

#include <opsig/base/nearest.hpp>
#include <opsig/declare/clauses.hpp>

namespace opsig::detail {

inline constexpr size_t not_found = 255;

// Whether a type variable stands for one type, or for one for each item of a variadic field.
enum class variable_use : uint8_t { none, plain, each };

struct declared_field {
  const char* name;
  size_t size;
  const clause* source;
  // Of a type variable:
  bool is_whole;
  bool is_bound;  // every call gives it a value: an input binds it, or its range has one member
  variable_use use;
};

enum class variable_kind : uint8_t { single, run, each };

struct pattern_variable {
  const char* name;
  size_t size;
  variable_kind kind;
  bool is_bound;        // it stands bare in an input, or in an output that the caller gives
  uint8_t first_field;  // where it is first used
};

struct compiled_pattern {
  const char* text;
  size_t text_size;
  const char* code;
  size_t code_size;
};

struct pattern_scope {
  const clause_list& def;
  const char* record;
  // Fields by kind, in definition order: those of kind k are [starts[k], starts[k + 1]).
  size_t starts[stored_kinds + 1]{};
  size_t variable_count = 0;
  bool broadcast_is_bound = false;                    // an input has `...`
  uint32_t capitals = 0;                              // a bit for each capital letter that starts the name of a field
  compiled_pattern first_input{"", SIZE_MAX, "", 0};  // for the shortcut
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
  [[nodiscard]] constexpr const clause& clause_of(field_kind kind, size_t index) const {
    return *fields[starts[size_t(kind)] + index].source;
  }
  [[nodiscard]] constexpr attr_kind kind_of_attr(size_t index) const {
    return index == not_found ? attr_kind::unset : clause_of(field_kind::attribute, index).value_kind;
  }

  // Of a field that has been written. The type variables come first.
  [[nodiscard]] constexpr field_bytes written(size_t index) const {
    return {record + load16(record + header::name + def.name.size + 2 * index)};
  }

  constexpr void offer_names(field_kind kind, nearest& close) const {
    for (size_t i = starts[size_t(kind)]; i != starts[size_t(kind) + 1]; ++i)
      close.consider({fields[i].name, fields[i].size});
  }
  // "did you mean 'x'?" for the nearest name that could stand there, or `otherwise`.
  [[nodiscard]] OPSIG_DETAIL_COLD constexpr text suggest_attribute(std::string_view name,
                                                                   std::string_view otherwise) const {
    nearest close(name);
    offer_names(field_kind::attribute, close);
    if (close && name.size() > 1) return text() << close;
    return text(otherwise);
  }
  [[nodiscard]] OPSIG_DETAIL_COLD constexpr text suggest_type(std::string_view name, std::string_view otherwise) const {
    nearest close(name);
    offer_names(field_kind::type_var, close);
    offer_names(field_kind::attribute, close);
    for (size_t id = 1; id != builtin_dtype_count; ++id) close.consider(dtype_rows[id].name);
    for (const named_set_row& row : named_sets) close.consider(row.name);
    if (close && name.size() > 1) return text() << close;
    return text(otherwise);
  }
};

}  // namespace opsig::detail
