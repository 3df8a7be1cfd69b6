// Reads what a side of a rewrite gives an attribute or a constant: a literal, a name or an expression.
#pragma once

#include <opsig/declare/pattern_cursor.hpp>
#include <opsig/rewrite/side_scope.hpp>
#include <opsig/type/parse_attribute.hpp>

namespace opsig::detail::rewriting {

// What the parsers of one side share.
struct side_parse {
  std::string_view source;
  side which;
  rule_draft& rule;
  side_scope scope;
  scanner in{source};

  template <class... Parts>
  OPSIG_DETAIL_COLD constexpr term_id fail(errc code, Parts... parts) {
    in.fail_at(in.position(), code, parts...);
    return no_term;
  }
};

// Up to the comma or bracket that ends an argument.
constexpr std::string_view take_argument(side_parse& p) {
  p.in.peek();
  const size_t start = p.in.position();
  size_t end = start;
  size_t depth = 0;
  char quote = '\0';
  for (; end < p.source.size(); ++end) {
    const char next = p.source[end];
    if (quote != '\0') {
      if (next == '\\') ++end;
      if (next == quote) quote = '\0';
      continue;
    }
    const bool closes = next == ')' || next == ']' || next == '}';
    if (depth == 0 && (closes || next == ',')) break;
    if (next == '"' || next == '\'') quote = next;
    if (next == '(' || next == '[' || next == '{') ++depth;
    if (closes) --depth;
  }
  std::string_view argument = p.source.substr(start, end - start);
  p.in.move_to(start + argument.size());
  while (!argument.empty() && (argument.back() == ' ' || argument.back() == '\n')) argument.remove_suffix(1);
  if (argument.empty()) p.in.fail_expecting("a value");
  return argument;
}

// Up to the comma or equals sign that ends the declared type of a statement's result.
constexpr std::string_view take_declared_type(side_parse& p) {
  p.in.peek();
  const size_t start = p.in.position();
  size_t end = start;
  size_t brackets = 0;
  size_t angles = 0;  // inside brackets those are comparisons
  for (; end != p.source.size(); ++end) {
    const char next = p.source[end];
    if (brackets + angles == 0 && (next == ',' || next == '=')) break;
    if (next == '(' || next == '[') ++brackets;
    if (next == ')' || next == ']') --brackets;
    if (brackets == 0 && next == '<') ++angles;
    if (brackets == 0 && next == '>') --angles;
  }
  p.in.move_to(end);
  if (end == start) p.in.fail_expecting("a type");
  while (end != start && is_space(p.source[end - 1])) --end;
  return p.source.substr(start, end - start);
}

// Whether it reads as one, so that no diagnostic is made for an expression.
constexpr bool may_be_literal(const side_parse& p, std::string_view argument) {
  scanner in(argument);
  while (in.accept('[') || in.accept('-')) {
  }
  const std::string_view word = in.dotted_name();
  const bool is_variable = !word.empty() && is_capital(word[0]);
  return !is_variable && p.scope.field(field_kind::attribute, word) == no_field;
}

constexpr term_id add_literal(rule_draft& rule, attr_view value) {
  return rule.add({.kind = term_kind::literal, .value = rule.keep(encoding_of(value))});
}

constexpr term_id parse_attr_value(side_parse& p) {
  const std::string_view argument = take_argument(p);
  if (p.in.failed()) return no_term;
  if (argument == "_" && p.which == side::left) return p.rule.add({.kind = term_kind::any_attr});
  if (const uint32_t attr = p.scope.field(field_kind::attribute, argument); attr != no_field)
    return p.rule.add({.kind = term_kind::variable, .index = attr});
  if (const uint32_t function = p.scope.computed(argument); function != no_field && p.which == side::right)
    return p.rule.add({.kind = term_kind::computed, .index = function});
  if (may_be_literal(p, argument))
    if (const result<attribute> literal = parse_attribute(argument)) return add_literal(p.rule, *literal);

  if (is_identifier(argument) && (p.which == side::left || !is_capital(argument[0])))
    return p.fail(errc::unknown_name, "there is no attribute ", named(argument), "; ",
                  p.scope.advice_on(field_kind::attribute, argument));
  if (p.which == side::left)
    return p.fail(errc::syntax, named(argument), " is neither a value nor an attribute of the rewrite; bind an ",
                  "attribute, and test it with .where");
  return p.rule.add_expression(argument);
}

}  // namespace opsig::detail::rewriting
