// Reading a call: its callee, operands, attributes and regions.
#pragma once

#include <opsig/text/finish_call.hpp>

namespace opsig::detail {

constexpr void read_call(parse_state& s, written_call& c, const written_name& first);

// Whether a call starts with the name that was just read.
constexpr bool starts_call(parse_state& s, const written_name& name) {
  if (name.word == keyword::raw || name.word == keyword::constant || s.in.ahead() == '@') return true;
  const size_t start = s.in.position();
  size_t suffix = 0;
  if (s.in.ahead() == '^') {
    suffix = 1;
    while (is_digit(s.in.ahead(suffix))) ++suffix;
  }
  s.in.move_to(start + suffix);
  const bool opens = s.in.peek() == '(';
  s.in.move_to(start);
  return opens;
}

OPSIG_DETAIL_NOINLINE constexpr slot read_nested_call(parse_state& s, const written_name& first) {
  written_call nested(s);
  add_unnamed_target(s, first.place);
  read_call(s, nested, first);
  drop_call(s, nested);
  return s.in.failed() ? no_slot : s.env.names().size() - 1;
}

OPSIG_DETAIL_COLD constexpr void fail_literal(parse_state& s) {
  s.in.fail_at(s.in.position(), errc::syntax,
               "a literal is no operand; write const(...) for a value, or name = ... for an attribute");
}

constexpr written_name read_operand_name(parse_state& s) {
  const char next = s.in.peek();
  if (is_digit(next) || next == '-') fail_literal(s);
  return read_name(s, "an operand");
}

// Pushes the operand that starts with `name`.
constexpr void read_operand(parse_state& s, const written_name& name) {
  slot at = no_slot;
  if (s.in.failed()) return;
  if (starts_call(s, name))
    at = read_nested_call(s, name);
  else if (name.word == keyword::no)
    at = read_reference(s, name);
  else if (name.word == keyword::discard)
    s.in.fail_at(name.place.offset, errc::syntax, "'_' is no value; a skipped operand is written none");
  else if (name.word != keyword::none)
    fail_keyword(s, name);
  if (at == no_slot && name.word == keyword::no) at = define_placeholder(s);
  s.operands.push_back(at);
}

OPSIG_DETAIL_NOINLINE constexpr void read_attribute(parse_state& s, std::string_view name) {
  named_attr& added = *s.attrs.extend(1);
  added.name = name;
  s.in.peek();
  const size_t start = s.in.position();
  attribute_reader(s.in).read(added.value);
  if (!s.in.failed() || s.in.error_position() != start) return;
  const std::string_view spelling = scanner(s.source, start).dotted_name();
  if (s.env.names().find(key_of(spelling)) == no_slot) return;
  s.in = scanner(s.source);
  s.in.fail_at(start, errc::syntax, shown(spelling), " is a value, and only attributes are named; pass it by position");
}

// With brackets, each item is the group of one field. Fields after the last item are empty.
constexpr void settle_groups(const written_call& c, field_kind kind, group_sizes& sizes) {
  const size_t count = fields_of(c.target.op, kind).size;
  if (!sizes.empty() && sizes.size() < count) sizes.append_copies(count - sizes.size(), 0);
}

constexpr void read_arguments(parse_state& s, written_call& c) {
  bool grouped = false;
  for (bool first = true; s.in.next_item(')', first);) {
    const char next = s.in.peek();
    const size_t start = s.in.position();
    if (next == '"') {
      const std::string_view name = read_quoted(s);
      if (s.in.expect('=')) read_attribute(s, name);
      continue;
    }
    const size_t before = s.operands.size();
    if (next == '[') {
      if (!grouped) {
        c.input_groups.clear();
        c.input_groups.append_copies(before - c.first_operand, 1);
      }
      grouped = s.in.accept('[');
      for (bool inner = true; s.in.next_item(']', inner);) read_operand(s, read_operand_name(s));
    } else {
      const written_name name = read_operand_name(s);
      if (!name.marked && s.in.accept('=')) {
        read_attribute(s, name.spelling);
        continue;
      }
      read_operand(s, name);
    }
    if (grouped) c.input_groups.push_back(static_cast<uint32_t>(s.operands.size() - before));
    if (s.attrs.size() != c.first_attr) s.in.fail_at(start, errc::syntax, "operands come before attributes");
  }
  if (grouped) settle_groups(c, field_kind::input, c.input_groups);
}

// The sizes that the next word names.
constexpr group_sizes& read_group_kind(parse_state& s, written_call& c OPSIG_DETAIL_VIEWED) {
  const size_t start = s.in.position();
  const std::string_view kind = s.in.identifier();
  if (kind == "inputs") return c.input_groups;
  if (kind == "outputs") return c.output_groups;
  if (kind != "regions") {
    s.in.move_to(start);
    s.in.fail_expecting("'inputs', 'outputs' or 'regions'");
  }
  return c.region_groups;
}

// <inputs = [2, 1], outputs = [1], regions = [0, 1]>
OPSIG_DETAIL_NOINLINE constexpr void read_group_sizes(parse_state& s, written_call& c) {
  for (bool first = true; s.in.next_item('>', first);) {
    s.in.peek();
    const size_t start = s.in.position();
    group_sizes& sizes = read_group_kind(s, c);
    sizes.clear();
    s.in.expect('=');
    s.in.expect('[');
    for (bool inner = true; s.in.next_item(']', inner);) {
      const int64_t size = s.in.integer();
      if (size < 0 || size > UINT32_MAX) s.in.fail_at(start, errc::syntax, "a group has 0 to ", UINT32_MAX, " items");
      sizes.push_back(static_cast<uint32_t>(size));
    }
  }
}

OPSIG_DETAIL_NOINLINE constexpr void read_raw_op(parse_state& s, written_call& c) {
  c.name = read_quoted(s);
  c.version = read_suffix(s, '@');
  c.resolved = s.env.ops.find_exactly(c.name, c.version, c.target.op);
  if (c.resolved || s.options.allow_unknown_ops || s.in.failed()) return;
  if (!s.gives_advice())
    return s.complain(c.place, diagnostic(errc::unknown_op, to_text("unknown op ", shown(c.name))));
  s.complain(c.place, s.env.ops.registry().find(c.name, c.version == 0 ? newest_version : c.version).error());
}

// A name in scope comes before any op.
OPSIG_DETAIL_NOINLINE constexpr void read_callee(parse_state& s, written_call& c, const written_name& name) {
  if (name.word != keyword::no) return fail_keyword(s, name);
  c.name = name.spelling;
  if (name.marked || s.in.ahead() == '^' || s.env.names().find(key_of(name)) != no_slot) {
    c.target.value = read_reference(s, name);
    c.resolved = c.target.value != no_slot;
    if (s.in.ahead() == '@')
      s.in.fail_at(name.place.offset, errc::syntax, shown(c.name), " is a name in scope, and only an op has versions");
    return;
  }
  c.version = read_suffix(s, '@');
  if (s.in.peek() != '(') {
    s.in.fail_expecting("'(' after ", shown(c.name));
    return;
  }
  c.resolved = s.env.ops.find(c.name, c.version, c.target.op);
  if (c.resolved) return;
  c.target.op = op_view();
  fail_unknown_op(s, name, c.version);
}

OPSIG_DETAIL_NOINLINE constexpr void read_constant(parse_state& s, written_call& c) {
  if (s.names.size() == c.first_target) add_unnamed_target(s, c.place);
  if (s.names.size() != c.first_target + 1 || !c.output_groups.empty())
    s.in.fail_at(c.place.offset, errc::syntax, "a constant is one value");
  if (!s.in.expect('(')) return;
  attribute_reader(s.in).read(s.attrs.extend(1)->value);
  s.in.accept(',');
  if (s.in.expect(')')) finish_constant(s, c);
}

// No operand has a ':' after it.
constexpr bool starts_parameters(const parse_state& s) {
  scanner ahead(s.source, s.in.position() + 1);
  return !ahead.dotted_name().empty() && ahead.accept(':');
}

// A region starts on the line where the call or the last region ends, unless nothing else could start like it.
constexpr bool read_region_label(parse_state& s, const written_call& c, written_name& label) {
  const char next = s.in.peek();
  if (next != '{' && next != '(' && !starts_identifier(next)) return false;
  const size_t start = s.in.position();
  const bool same_line = !starts_line(s.source, start);
  if (!same_line && next != '{' && fields_of(c.target.op, field_kind::region).size == 0) return false;
  label.place = s.here();
  label.spelling = s.in.identifier();
  if (s.in.peek() == '{' || (s.in.ahead() == '(' && (same_line || starts_parameters(s)))) return true;
  s.in.move_to(start);
  return false;
}

// The targets are on the stack, and `first` has been read.
constexpr void read_call(parse_state& s, written_call& c, const written_name& first) {
  c.place = first.place;
  c.raw = first.word == keyword::raw;
  if (c.raw && s.in.peek() == '"') {
    read_raw_op(s, c);
  } else {
    const written_name name = c.raw ? read_name(s, "an op's name in quotes, or a name in scope") : first;
    if (s.in.failed()) return;
    if (name.word == keyword::constant) return read_constant(s, c);
    read_callee(s, c, name);
  }
  settle_groups(c, field_kind::output, c.output_groups);
  if (c.raw && s.in.accept('<')) read_group_sizes(s, c);
  if (!s.in.expect('(') || !s.in.enter()) return;
  read_arguments(s, c);
  s.in.leave();
  for (written_name label; read_region_label(s, c, label);) s.read_region(s, label);
  // The builder already has the regions, so it gets their call too.
  if (!s.in.failed() || s.regions.size() != c.first_region) finish_call(s, c);
}

}  // namespace opsig::detail
