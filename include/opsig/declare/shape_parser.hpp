// Compiles the bracketed part of a tensor's pattern.
#pragma once

#include <opsig/declare/expression_parser.hpp>

namespace opsig::detail {

// The cursor is at the first dot.
constexpr void parse_broadcast(pattern_parse& p, bool binds) {
  if (p.in.at[1] != '.' || p.in.at[2] != '.') return p.in.expected("'...'");
  if (p.open_alternatives != 0 || p.site.place == pattern_place::range)
    return p.in.reject("'...' cannot stand inside alternatives or a range; write *");
  p.in.at += 3;
  p.out.put(code::broadcast);
  p.summary.uses_names = true;
  if (binds && p.site.place == pattern_place::input) p.scope.broadcast_is_bound = true;
  if (!p.scope.broadcast_is_bound && p.must_be_settled()) p.in.reject(nothing_gives("'...'"));
}

// The cursor is at the star.
constexpr void parse_run(pattern_parse& p, bool binds) {
  ++p.in.at;
  const token name = p.in.identifier();
  if (name.size == 0) return p.out.put(code::any_run);
  const size_t attr = p.find(field_kind::attribute, name);
  if (p.scope.kind_of_attr(attr) == attr_kind::integers) {
    p.summary.uses_names = true;
    reject_in_range(p);
    return p.out.put(code::attr_run, attr);
  }
  if (!is_capital(*name.at)) return reject_name(p, name, "a list of integers");
  p.out.put(code::run_var, use_variable(p, name, variable_kind::run, binds));
}

// A variable that is the whole of its item, with or without `each`, or `each` of an attribute. False, with nothing
// read, for any other item.
constexpr bool parse_bare_dimension(pattern_parse& p, bool binds) {
  char* const item = p.out.at;
  const token name = p.in.identifier();
  if (name.is("each")) {
    parse_each(p, binds);
    if (p.in.failed) return true;
    if (ends_shape_item(p.in.peek())) {
      if (node{item}.op() == code::each_attr) p.summary.needs_second_pass = true;
      return true;
    }
  } else if (is_capital(*name.at) && ends_shape_item(p.in.peek()) && p.find(field_kind::attribute, name) == not_found) {
    p.out.put(code::dim_var, use_variable(p, name, variable_kind::single, binds));
    return true;
  }
  p.in.at = name.at;
  p.out.at = item;
  return false;
}

constexpr bool is_negative_literal(node item) {
  return item.op() == code::negate && item.first().op() == code::small_int && item.first().small_number() != 0;
}

constexpr void parse_dimension(pattern_parse& p, bool binds) {
  if (parse_bare_dimension(p, binds)) return;
  const node item{p.out.at};
  parse_expression(p, strength::sum);
  if (p.in.failed || item.is(code_class::literal)) return;
  if (is_negative_literal(item)) p.in.reject("a dimension cannot be negative; write ? for an unknown one");
  p.summary.needs_second_pass = true;
  reject_in_range(p);
}

// The cursor is at the @ that follows `item`.
constexpr void parse_anchor(pattern_parse& p, char* item) {
  ++p.in.at;
  const token name = p.in.next_identifier();
  if (name.size == 0) return p.in.expected("the name of an integer attribute");
  const size_t attr = p.find(field_kind::attribute, name);
  if (p.scope.kind_of_attr(attr) != attr_kind::integer) return reject_name(p, name, "an integer");
  p.out.wrap(item, code::anchor, attr);
}

// Runs side by side can be told apart only if earlier inputs give all their lengths but one.
constexpr void check_several_runs(pattern_parse& p, node tensor) {
  size_t open_runs = 0;
  node item = tensor.first_item();
  for (size_t i = 0; i != tensor.count(); ++i) {
    const code op = item.op();
    if (op == code::broadcast || item.without_anchor().op() == code::each_dim)
      return p.in.reject("'...' and 'each' cannot stand beside several runs");
    const bool met_earlier = op == code::run_var && p.scope.variables[item.index()].first_field != p.site.field;
    if (op == code::anchor) open_runs = 0;
    if (item.is(code_class::run) && op != code::attr_run && !met_earlier) ++open_runs;
    if (open_runs > 1)
      return p.in.reject(
          "two runs of unknown length stand side by side; separate them with a dimension @axis, or bind one in an "
          "earlier input");
    item = item.next();
  }
}

// What the items of a shape add up to.
struct shape_outline {
  size_t count = 0;
  size_t runs = 0;  // since the start or the anchor
  bool has_anchor = false;
  bool has_adjacent_runs = false;

  [[nodiscard]] constexpr code opcode() const {
    if (has_adjacent_runs) return code::several_runs;
    if (has_anchor) return code::anchored;
    return runs == 0 ? code::fixed_rank : code::one_run;
  }
};

constexpr void parse_shape_item(pattern_parse& p, bool binds, shape_outline& outline) {
  ++outline.count;
  if (outline.count > limits::rank) return p.in.reject(text("a pattern has at most ") << limits::rank << " dimensions");
  const char first = p.in.peek();
  if (first == '.' || first == '*') {
    if (outline.runs != 0) outline.has_adjacent_runs = true;
    ++outline.runs;
    return first == '.' ? parse_broadcast(p, binds) : parse_run(p, binds);
  }
  char* const item = p.out.at;
  parse_dimension(p, binds);
  if (*p.in.at != '@') return;
  if (outline.has_anchor) return p.in.reject("a shape has at most one @axis");
  parse_anchor(p, item);
  outline.has_anchor = true;
  outline.runs = 0;
}

constexpr bool accept_into(pattern_cursor& in) {
  if (in.peek() != 'i') return false;
  const token name = in.identifier();
  if (name.is("into") && (is_space(*in.at) || *in.at == ']')) return true;
  in.at = name.at;
  return false;
}

// Makes the element that was written from `tensor` on a tensor, with the shape that follows, if one does.
constexpr void parse_shape(pattern_parse& p, char* tensor) {
  if (!p.in.accept('[')) return p.out.wrap(tensor, code::any_shape);
  p.out.wrap(tensor, code::fixed_rank, 0);
  const bool is_into = accept_into(p.in);
  if (is_into && p.site.place != pattern_place::input) return p.in.reject("'into' belongs in an input");
  shape_outline outline;
  for (bool more = p.in.peek() != ']'; more; more = p.in.accept(','))
    parse_shape_item(p, p.site.binds && !is_into, outline);
  if (!p.in.accept(']')) return p.in.expected("',' or ']'");
  code_writer{tensor}.put(is_into ? code::into : outline.opcode(), outline.count);
  if (is_into || outline.has_adjacent_runs) p.summary.needs_second_pass = true;
  if (outline.has_adjacent_runs && p.site.place != pattern_place::output) check_several_runs(p, node{tensor});
}

}  // namespace opsig::detail
