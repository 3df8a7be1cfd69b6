// Reading the statements that open no block.
#pragma once

#include <opsig/text/read_call.hpp>

namespace opsig::detail {

constexpr void read_target(parse_state& s, const written_name& written) {
  written_name name = written;
  const bool skipped = name.word == keyword::none;
  if (skipped) name.word = keyword::discard;
  check_new_name(s, name);
  read_variable(s, name);
  if (!skipped) return;
  if (s.names.back().typed) fail_keyword(s, written);
  s.names.back().typed = true;
  s.variables.back().type = none_type;
}

// Up to the '='. `first` is the first target, unless a bracket comes first.
constexpr void read_targets(parse_state& s, written_call& c, const written_name& first, bool bracket_first) {
  bool grouped = false;
  if (!bracket_first) read_target(s, first);
  for (bool opening = bracket_first; s.in.next_item('=', opening);) {
    const size_t before = s.names.size();
    if (s.in.accept('[')) {
      if (!grouped) c.output_groups.append_copies(before - c.first_target, 1);
      grouped = true;
      for (bool inner = true; s.in.next_item(']', inner);) read_target(s, read_name(s, "the name of a result"));
    } else {
      read_target(s, read_name(s, "the name of a result"));
    }
    if (grouped) c.output_groups.push_back(static_cast<uint32_t>(s.names.size() - before));
  }
}

OPSIG_DETAIL_COLD constexpr void fail_not_a_call(parse_state& s, const written_name& name) {
  s.in.fail_at(name.place.offset, errc::syntax, "expected a call, such as ", name.spelling.substr(0, limits::name),
               "(...); a value cannot be given a second name");
}

constexpr void read_call_statement(parse_state& s, const written_name& first, bool bracket_first) {
  written_call c(s);
  if (!bracket_first && starts_call(s, first)) {
    read_call(s, c, first);
  } else {
    read_targets(s, c, first, bracket_first);
    const written_name callee = read_name(s, "a call or const(...)");
    if (!s.in.failed() && !starts_call(s, callee)) fail_not_a_call(s, callee);
    if (!s.in.failed()) read_call(s, c, callee);
  }
  drop_call(s, c);
}

OPSIG_DETAIL_COLD constexpr void fail_namespace(parse_state& s, source_place place, std::string_view path) {
  text note = to_text("there is no namespace ", shown(path));
  const registry_view& ops = s.env.ops.registry();
  const std::string_view parent = namespace_of(path);
  nearest close(path);
  if (s.gives_advice() && path.size() <= limits::name)
    for (const std::string_view segment : ops.children(parent))
      close.consider(to_text(parent, parent.empty() ? "" : ".", segment));
  if (ops.contains(path))
    note << "; that is an op, so use " << named(parent);
  else if (close)
    note << "; " << close;
  s.complain(place, diagnostic(errc::unknown_name, note));
}

OPSIG_DETAIL_NOINLINE constexpr void read_use(parse_state& s, source_place start) {
  const source_place place = s.here();
  const bool in_quotes = s.in.ahead() == '"';
  const std::string_view path = in_quotes ? read_quoted(s) : s.in.dotted_name();
  if (path.empty() && !in_quotes) s.in.fail_expecting("a namespace");
  const int version = read_suffix(s, '@');
  if (s.env.ops.use_count() == limits::uses)
    s.in.fail_at(start.offset, errc::limit, "at most ", limits::uses, " use statements can be in force at once");
  if (s.in.failed()) return;
  if (!is_dotted_name(path) || path.size() > limits::name || s.env.ops.registry().under(path).empty())
    fail_namespace(s, place, path);
  s.env.ops.add_use(path, version, s.env.depth());
  s.out.add_use(path, version, s.where(start));
}

constexpr void push_type(parse_state& s) {
  const source_place place = s.here();
  const size_t start = s.in.position();
  if (!s.in.identifier().empty() && s.in.ahead() == ':')
    s.in.fail_at(start, errc::syntax, "only types are written here, without names");
  s.in.move_to(start);
  read_type(s, *s.types.extend(1));
  check_type(s, place, s.types.back());
}

// Pushes the types after '->', if that is next.
constexpr bool read_result_types(parse_state& s) {
  if (s.in.peek() != '-' || s.in.ahead(1) != '>') return false;
  s.in.move_to(s.in.position() + 2);
  if (s.in.accept('(')) {
    for (bool first = true; s.in.next_item(')', first);) push_type(s);
  } else {
    push_type(s);
  }
  return true;
}

OPSIG_DETAIL_NOINLINE constexpr void read_extern(parse_state& s, source_place start) {
  written_name name = read_name(s, "a name after 'extern'");
  check_new_name(s, name);
  declaration declared{.name = name_for_builder(name), .where = s.where(start)};
  const size_t first = s.types.size();
  if (s.in.accept(':')) {
    push_type(s);
    declared.type = s.types.back();
  } else if (s.in.accept('(')) {
    for (bool opening = true; s.in.next_item(')', opening);) push_type(s);
    const size_t count = s.types.size() - first;
    read_result_types(s);
    declared.has_signature = true;
    declared.parameters = type_range(s.types).slice(first, first + count);
    declared.results = type_range(s.types).slice(first + count);
  }
  if (!s.in.failed()) {
    const slot at = s.env.declare(key_of(name), declared);
    check_unique(s, name, at);
    s.require(s.out.add_extern(declared, at), start, "externs");
  }
  s.types.truncate(first);
}

// Pushes the types that it returns.
OPSIG_DETAIL_NOINLINE constexpr void read_return(parse_state& s, source_place start) {
  const size_t first = s.operands.size();
  if (s.in.accept('(')) {
    for (bool opening = true; s.in.next_item(')', opening);) read_operand(s, read_operand_name(s));
  } else {
    for (bool more = true; more && !s.in.at_end() && s.in.ahead() != '}' && s.in.ahead() != ';';) {
      read_operand(s, read_operand_name(s));
      more = s.in.accept(',');
    }
  }
  if (!s.in.failed()) {
    for (const slot at : top_of(s.operands, first)) *s.types.extend(1) = s.env.type_of(at);
    s.require(s.out.add_return(top_of(s.operands, first), s.where(start)), start, "returns");
  }
  s.operands.truncate(first);
}

}  // namespace opsig::detail
