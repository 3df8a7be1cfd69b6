// Compiles the text of a pattern into pattern code, checking every name against the op's declarations.
#pragma once

#include <opsig/declare/element_parser.hpp>
#include <opsig/declare/shape_parser.hpp>

namespace opsig::detail {

// As a parameter of another type, an element type without brackets is that element type and not a tensor, and integers
// and strings are allowed.
enum class type_role : uint8_t { value, parameter };

constexpr void parse_type_pattern(pattern_parse& p, type_role role);

constexpr void parse_integer_param(pattern_parse& p) {
  const node written{p.out.at};
  parse_expression(p, strength::sum);
  p.summary.needs_second_pass = true;
  if (!p.in.failed && !written.is(code_class::literal)) reject_in_range(p);
}

// In a field that is not variadic, a parameter that has an `each` stands for one for each item. True for such a pack.
constexpr bool parse_parameter(pattern_parse& p) {
  char* const written = p.out.at;
  const bool walked_list = p.summary.walks_list;
  if (!p.site.is_variadic) p.summary.walks_list = false;
  ++p.open_parameters;
  parse_type_pattern(p, type_role::parameter);
  --p.open_parameters;
  if (p.site.is_variadic) return false;
  const bool is_pack = p.summary.walks_list;
  p.summary.walks_list = walked_list;
  if (is_pack) p.out.wrap(written, code::pack);
  return is_pack;
}

// The cursor is at the opening bracket.
constexpr void parse_integer_list(pattern_parse& p) {
  p.out.put(code::integer_list);
  char* const tensor = p.out.at;
  p.out.put(code::unknown_dtype);
  parse_shape(p, tensor);
}

// The cursor is just past the exclamation mark.
constexpr void parse_custom(pattern_parse& p) {
  const char* const name = p.in.at;
  while (continues_identifier(*p.in.at) || *p.in.at == '.') ++p.in.at;
  const auto size = static_cast<size_t>(p.in.at - name);
  if (size > limits::name || segment_count(name, size) == 0) return p.in.expected("the name of a type");
  code_writer head = p.out;
  p.out.put(code::custom, 0);
  p.out.put_text(name, size);
  if (!p.in.accept('<') || !p.enter()) return;
  size_t count = 0;
  size_t packs = 0;
  do {
    if (parse_parameter(p)) ++packs;
    ++count;
  } while (count != max_parts && p.in.accept(','));
  if (packs > 1) p.in.reject("a type has at most one parameter with 'each'");
  head.put(code::custom, count);
  p.in.expect('>');
  p.leave();
}

// The cursor is just past the question mark.
constexpr void parse_unknown(pattern_parse& p) {
  if (p.in.peek() != '[') return p.out.put(code::unknown);
  char* const tensor = p.out.at;
  p.out.put(code::unknown_dtype);
  parse_shape(p, tensor);
}

// A type that does not start with a name.
constexpr void parse_unnamed(pattern_parse& p, type_role role) {
  const char first = *p.in.at;
  if (role == type_role::parameter) {
    if (is_at_float(p.in.at)) return parse_float(p);
    if (is_digit(first) || first == '-' || first == '(') return parse_integer_param(p);
    if (is_quote(first)) return parse_string(p);
    if (first == '[') return parse_integer_list(p);
  }
  if (p.in.accept('!')) return parse_custom(p);
  if (p.in.accept('?')) return parse_unknown(p);
  p.in.expected("a type");
}

constexpr void parse_map_key(pattern_parse& p) {
  const node key{p.out.at};
  parse_type_pattern(p, type_role::parameter);
  if (p.in.failed) return;
  if (!key.is_element() && key.op() != code::any_type && key.op() != code::unknown)
    return p.in.expected("an element type as the key");
  p.in.expect(',');
}

// The cursor is at the angle bracket after `name`.
constexpr void parse_container(pattern_parse& p, token name) {
  if (name.is("seq")) {
    p.out.put(code::seq);
  } else if (name.is("opt")) {
    p.out.put(code::opt);
  } else if (name.is("map")) {
    p.out.put(code::map);
  } else {
    p.in.at = name.at;
    return p.in.expected("seq, opt, map, or '!' before a type's own name");
  }
  ++p.in.at;
  if (!p.enter()) return;
  if (name.is("map")) parse_map_key(p);
  parse_type_pattern(p, type_role::value);
  p.in.expect('>');
  p.leave();
}

constexpr quantifier quantifier_named(token name) {
  if (name.is("each")) return quantifier::each;
  if (name.is("some")) return quantifier::some;
  return name.is("like") ? quantifier::like : quantifier::none;
}

constexpr code whole_var_code(quantifier how) {
  if (how == quantifier::each) return code::each_whole;
  if (how == quantifier::some) return code::some_whole;
  return how == quantifier::like ? code::like_whole : code::whole_var;
}

constexpr void put_whole_var(pattern_parse& p, token name, size_t index, quantifier how) {
  use_type_var(p, index, how);
  if (p.in.peek() == '[') p.in.reject(text() << name << " ranges over whole types, so it takes no brackets");
  p.out.put(whole_var_code(how), index);
}

// A parameter that is a variable or an integer expression. False if `name` starts an element type instead.
constexpr bool parse_named_param(pattern_parse& p, token name, attr_kind kind) {
  const bool is_list_item = kind == attr_kind::integers && !is_capital(*name.at);
  const bool starts_expression = kind == attr_kind::integer || is_list_item || *p.in.at == '(';
  if (!starts_expression && (!is_capital(*name.at) || kind == attr_kind::dtype || p.in.peek() == '[')) return false;
  const bool is_bare = kind != attr_kind::integer && (p.in.peek() == ',' || p.in.peek() == '>');
  if (is_bare) {
    p.out.put(code::param_var, use_variable(p, name, variable_kind::single, p.site.binds));
  } else {
    p.in.at = name.at;
    parse_integer_param(p);
  }
  return true;
}

// Whether an attribute of this kind is itself the parameter. A capital name for a float or a list is a variable.
constexpr bool is_value_param(pattern_parse& p, token name, attr_kind kind) {
  if (kind == attr_kind::string) return true;
  return (kind == attr_kind::floating || kind == attr_kind::integers) && !is_capital(*name.at) && p.in.peek() != '[';
}

// What a name that is no type variable can be, other than an element type. False if it is none of those.
constexpr bool parse_other_name(pattern_parse& p, token name, type_role role) {
  if (name.is("any") && p.in.peek() != '[') {
    if (p.must_be_settled()) p.in.reject(nothing_gives("the type 'any'"));
    p.out.put(code::any_type);
    return true;
  }
  const size_t attr = p.find(field_kind::attribute, name);
  const attr_kind kind = p.scope.kind_of_attr(attr);
  if (kind == attr_kind::type || (role == type_role::parameter && is_value_param(p, name, kind))) {
    p.summary.uses_names = true;
    p.out.put(kind == attr_kind::type ? code::type_attr : code::value_attr, attr);
    return true;
  }
  return role == type_role::parameter && parse_named_param(p, name, kind);
}

// Whether a condition is decided before any operand is matched; or, with `after_inputs`, whatever the symbols.
constexpr bool is_decided_early(node condition, bool after_inputs) {
  const pattern_kind kind = condition.form().kind;
  if (kind == pattern_kind::variable) return false;
  if (!after_inputs && (kind == pattern_kind::type_var || kind == pattern_kind::output)) return false;
  for (size_t i = 0; i != condition.part_count(); ++i)
    if (!is_decided_early(condition.part(i), after_inputs)) return false;
  return true;
}

// if(condition, one type, another), from past the opening parenthesis.
constexpr void parse_type_choice(pattern_parse& p) {
  if (p.site.place == pattern_place::range) return reject_in_range(p);
  p.out.put(code::choose_type);
  const node condition{p.out.at};
  parse_nested(p, ',');
  if (p.in.failed || !p.enter()) return;
  if (!is_decided_early(condition, p.site.place == pattern_place::output))
    return p.in.reject(
        "an 'if' between types takes attributes, and in an output element types; put the 'if' around a dimension");
  parse_type_pattern(p, type_role::value);
  p.in.expect(',');
  parse_type_pattern(p, type_role::value);
  p.in.expect(')');
  p.leave();
}

// One type, without any alternatives that follow it.
constexpr void parse_alternative(pattern_parse& p, type_role role) {
  token name = p.in.next_identifier();
  if (name.size == 0) return parse_unnamed(p, role);
  if (role == type_role::value && name.is("if") && p.in.accept('(')) return parse_type_choice(p);
  const bool is_container = name.size == sizeof "seq" - 1 && p.in.peek() == '<';
  if (is_container) return parse_container(p, name);
  const quantifier how = is_space(*p.in.at) ? quantifier_named(name) : quantifier::none;
  if (how != quantifier::none) name = p.in.next_identifier();

  const bool is_dotted = p.in.name_continues();
  const size_t type_var = is_dotted ? not_found : p.find(field_kind::type_var, name);
  if (type_var != not_found && p.scope.fields[type_var].is_whole) return put_whole_var(p, name, type_var, how);
  if (how == quantifier::like) return p.in.expected("a variable over whole types");
  if (type_var == not_found && how != quantifier::none) return p.in.expected("a type variable");
  if (type_var == not_found && !is_dotted && parse_other_name(p, name, role)) return;

  char* const tensor = p.out.at;
  parse_element(p, name, type_var, how);
  if (role == type_role::value || p.in.peek() == '[') parse_shape(p, tensor);
}

constexpr void parse_alternatives(pattern_parse& p, type_role role) {
  if (!p.enter()) return;
  code_writer head = p.out;
  p.out.put(code::alternatives, 0);
  ++p.open_alternatives;
  size_t count = 0;
  do {
    parse_alternative(p, role);
    ++count;
  } while (count != max_parts && p.in.accept('|'));
  --p.open_alternatives;
  head.put(code::alternatives, count);
  p.leave();
}

constexpr void parse_type_pattern(pattern_parse& p, type_role role) {
  const char* const source = p.in.at;
  char* const written = p.out.at;
  parse_alternative(p, role);
  if (p.in.peek() != '|') return;
  if (p.must_be_settled()) return p.in.reject(nothing_gives("the choice among these alternatives"));
  // Read it again, now that it is known to be one of several.
  p.in.at = source;
  p.out.at = written;
  parse_alternatives(p, role);
}

// The whole text of a pattern, or of an expression. It has `size` characters, among which a NUL is a mistake.
constexpr void parse_pattern(pattern_parse& p, size_t size) {
  const bool is_expression = p.site.place == pattern_place::expression;
  if (is_expression)
    parse_expression(p, strength::either);
  else
    parse_type_pattern(p, type_role::value);
  if (p.in.failed) return;
  p.in.peek();
  if (p.in.at != p.in.start + size)
    p.in.expected(is_expression ? "an operator, such as == or &&, or the end" : "the end");
}

}  // namespace opsig::detail
