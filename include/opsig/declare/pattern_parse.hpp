// What the parser's functions share while they compile one pattern.
#pragma once

#include <opsig/declare/pattern_cursor.hpp>
#include <opsig/declare/pattern_scope.hpp>

namespace opsig::detail {

inline constexpr size_t max_parts = UINT8_MAX;
inline constexpr size_t max_pattern_depth = 32;
inline constexpr size_t max_operators = 100;  // evaluation recurses once for each

enum class pattern_place : uint8_t { range, input, output, expression };

// Where a pattern stands.
struct pattern_site {
  pattern_place place;
  size_t field;  // an index into pattern_scope::fields
  bool is_variadic = false;
  bool binds = false;        // a bare variable takes its value here
  bool may_be_open = false;  // an output that the caller or a rule completes
};

// What the record must say about a pattern, beside its code.
struct pattern_summary {
  bool needs_second_pass = false;  // part of it can be checked only once all variables are bound
  bool uses_names = false;
  // The first list that an `each` walks: an output has one result for each of its items.
  bool walks_list = false;
  code list_length{};
  size_t list_index = 0;
};

struct pattern_parse {
  pattern_scope& scope;
  const pattern_site site;
  pattern_cursor in;
  code_writer out;
  pattern_summary summary{};
  size_t depth = 0;
  size_t operators = 0;
  size_t open_alternatives = 0;
  size_t open_parameters = 0;

  [[nodiscard]] constexpr size_t find(field_kind kind, token name) const {
    return scope.find(kind, name.at, name.size);
  }
  // Brackets each recursion, with leave(). False past the limit.
  constexpr bool enter() {
    ++depth;
    if (depth > max_pattern_depth) in.reject(text("a pattern nests more than ") << max_pattern_depth << " deep");
    return depth <= max_pattern_depth;
  }
  constexpr void leave() { --depth; }
  // Whether all that the pattern uses must be known from the inputs and attributes.
  [[nodiscard]] constexpr bool must_be_settled() const {
    return site.place == pattern_place::output && !site.may_be_open;
  }
};

OPSIG_DETAIL_COLD constexpr text nothing_gives(std::string_view what) {
  return text("nothing gives ") << what
                                << "; bind it in an input, take it from an attribute, add an .infer rule, or declare "
                                   "the output from_caller";
}

// For a name that is no attribute of the kind that `wanted` describes.
OPSIG_DETAIL_COLD constexpr void reject_name(pattern_parse& p, token name, std::string_view wanted) {
  if (name.size == 0) return p.in.expected("a dimension");
  const attr_kind kind = p.scope.kind_of_attr(p.find(field_kind::attribute, name));
  if (kind != attr_kind::unset)
    return p.in.reject(text("the attribute ")
                       << name << " is of kind " << kind_name(kind).view() << "; use " << wanted << " here");
  const text advice = p.scope.suggest_attribute(
      name.view(), "declare it with .attr, or start it with a capital letter if it is a dimension");
  p.in.reject(text() << name << " is not declared; " << advice.view());
}

// A range is only tried, without the second pass that would check an expression or a list.
constexpr void reject_in_range(pattern_parse& p) {
  if (p.site.place == pattern_place::range)
    p.in.reject("the range of a type variable takes only plain numbers; check this in .where");
}

// Gives its index, or 0 after a rejection.
constexpr size_t add_variable(pattern_parse& p, token name, variable_kind kind) {
  pattern_scope& scope = p.scope;
  if (p.site.place == pattern_place::range) {
    p.in.reject("the range of a type variable cannot use variables");
  } else if (scope.variable_count == max_variables || name.size > limits::name) {
    p.in.reject(text("an op has at most ")
                << max_variables << " pattern variables, of at most " << limits::name << " characters");
  } else if (p.find(field_kind::type_var, name) != not_found) {
    p.in.reject(text() << name << " is a type variable; give the dimension another name");
  } else {
    scope.variables[scope.variable_count] = {name.at, name.size, kind, false, static_cast<uint8_t>(p.site.field)};
    return scope.variable_count++;
  }
  return 0;
}

// Gives the index of a dimension, run or parameter variable. With `binds` it takes its value here.
constexpr size_t use_variable(pattern_parse& p, token name, variable_kind kind, bool binds) {
  p.summary.uses_names = true;
  size_t index = p.scope.find_variable(name.at, name.size);
  if (index == not_found) index = add_variable(p, name, kind);
  if (p.in.failed) return 0;
  pattern_variable& variable = p.scope.variables[index];
  if (variable.kind != kind)
    p.in.reject(text() << name << " is used in two ways (one dimension, a *run, or each); rename one of them");
  if (binds) variable.is_bound = true;
  if (!variable.is_bound && p.must_be_settled()) p.in.reject(nothing_gives(text("the dimension ") << name));
  return index;
}

// Notes a list that `each` walks. `length` and `index` are the code of its length.
constexpr void walk_list(pattern_parse& p, code length, size_t index) {
  if (!p.site.is_variadic && p.open_parameters == 0)
    return p.in.reject("'each' belongs in a variadic input or output, or among the parameters of a type");
  if (p.open_alternatives != 0) return p.in.reject("'each' cannot stand inside alternatives");
  if (p.summary.walks_list) return;
  p.summary.walks_list = true;
  p.summary.list_length = length;
  p.summary.list_index = index;
}

}  // namespace opsig::detail
