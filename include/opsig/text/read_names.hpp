// Reading names, and binding and resolving them.
#pragma once

#include <opsig/text/parse_state.hpp>
#include <opsig/type/parse_attribute.hpp>

namespace opsig::detail {

constexpr quoted shown(std::string_view name) { return named(name.substr(0, limits::name)); }

OPSIG_DETAIL_NOINLINE constexpr std::string_view read_quoted(parse_state& s) {
  const size_t start = s.in.position();
  const text name = s.in.string();
  if (s.in.failed()) return "";
  if (name.size() + 2 == s.in.position() - start) return s.source.substr(start + 1, name.size());
  return s.unescaped.keep(name);
}

OPSIG_DETAIL_NOINLINE constexpr void read_marked_name(parse_state& s, written_name& name) {
  s.in.accept('%');
  name.marked = true;
  const size_t start = s.in.position();
  size_t digits = 0;
  while (is_digit(s.in.ahead(digits))) ++digits;
  if (digits != 0) {
    name.temporary = true;
    name.spelling = s.source.substr(start, digits);
    s.in.move_to(start + digits);
  } else if (s.in.ahead() == '"') {
    name.spelling = read_quoted(s);
  } else if (starts_identifier(s.in.ahead())) {
    name.spelling = s.in.dotted_name();
  } else {
    s.in.fail_expecting("a number, a name or a string after '%'");
  }
}

// `what` is for the error where no name is next.
constexpr written_name read_name(parse_state& s, const char* what) {
  written_name name;
  if (s.in.failed()) return name;
  name.place = s.here();
  name.spelling = s.in.dotted_name();
  if (!name.spelling.empty())
    name.word = keyword_of(name.spelling);
  else if (s.in.ahead() == '%')
    read_marked_name(s, name);
  else
    s.in.fail_expecting(what);
  return name;
}

OPSIG_DETAIL_COLD constexpr void fail_keyword(parse_state& s, const written_name& name) {
  s.in.fail_at(name.place.offset, errc::syntax, named(name.spelling), " is a keyword; as a name it is written %",
               name.spelling);
}

// For a name that is being defined. `_` defines none.
constexpr void check_new_name(parse_state& s, written_name& name) {
  if (name.word == keyword::discard)
    name.spelling = "";
  else if (name.word != keyword::no)
    fail_keyword(s, name);
}

// A temporary has no name.
constexpr std::string_view name_for_builder(const written_name& name) {
  return name.temporary ? std::string_view() : name.spelling;
}
constexpr name_key key_of(const written_name& name) { return key_of(name.spelling, name.temporary); }

// The integer after '@' or '^', if that sign is next; otherwise 0.
constexpr int read_suffix(parse_state& s, char sign) {
  if (s.in.ahead() != sign) return 0;
  s.in.accept(sign);
  const size_t start = s.in.position();
  const int64_t number = s.in.integer();
  if (number == 0 || number > INT32_MAX || number < (sign == '@' ? INT32_MIN : 0))
    s.in.fail_at(start, errc::syntax, "the number after '", sign, "' is from 1 to ", INT32_MAX);
  return s.in.failed() ? 0 : static_cast<int>(number);
}

OPSIG_DETAIL_NOINLINE constexpr void read_type(parse_state& s, type& out) { out = type_reader(s.in).read_type(); }

// For a type that no call judges.
OPSIG_DETAIL_NOINLINE constexpr void check_type(parse_state& s, source_place place, const type& t) {
  if (s.in.failed() || is_usable(t)) return;
  diagnostic error(errc::malformed_type);
  if (!t.is_valid()) error = diagnostic(errc::negative_dimension, "an unknown dimension is written ?");
  s.complain(place, error.mismatch("a valid type of a value", to_text(t)));
}

// Pushes the name, with the type that follows it if one does.
constexpr void read_variable(parse_state& s, const written_name& name) {
  s.env.names().expect(key_of(name));
  s.names.push_back(name);
  variable& added = *s.variables.extend(1);
  added.name = name_for_builder(name);
  added.where = s.where(name.place);
  added.type = unknown_type;
  s.names.back().typed = s.in.accept(':');
  if (s.names.back().typed) read_type(s, added.type);
}
constexpr void drop_variables(parse_state& s, size_t first) {
  s.names.truncate(first);
  s.variables.truncate(first);
}

OPSIG_DETAIL_COLD constexpr void fail_redefinition(parse_state& s, const written_name& name, slot earlier) {
  text note = to_text(shown(name.spelling), " is already defined in this block");
  if (s.env.line_of(earlier) != 0) note << ", on line " << s.env.line_of(earlier);
  s.complain(name.place, diagnostic(errc::redefinition, note));
}

// For a name that was just defined at `at`.
constexpr void check_unique(parse_state& s, const written_name& name, slot at) {
  const slot earlier = s.env.names().hidden_by(at);
  if (earlier != no_slot && s.env.depth_of(earlier) == s.env.depth()) [[unlikely]]
    fail_redefinition(s, name, earlier);
}
constexpr slot define(parse_state& s, const written_name& name, const type& t) {
  const slot at = s.env.define(key_of(name), t, name.place.line);
  check_unique(s, name, at);
  return at;
}

constexpr bool is_excused(const parse_state& s, const written_name& name) {
  return s.excused.find(key_of(name.spelling)) != no_slot;
}

// Offers the latest names in scope, as those are the likely ones.
OPSIG_DETAIL_COLD constexpr void consider_values(const parse_state& s, nearest& close, bool only_callable) {
  const name_stack& names = s.env.names();
  constexpr slot reach = 20'000;
  for (slot back = 1; back <= names.size() && back < reach; ++back) {
    const slot at = names.size() - back;
    const name_key& key = names.key(at);
    if (key.size == 0 || key.size > limits::name || is_temporary(key)) continue;
    if (!only_callable || s.env.is_callable(at)) close.consider(key.view());
  }
}

OPSIG_DETAIL_COLD constexpr void fail_unknown_value(parse_state& s, const written_name& name, int outward) {
  if (is_excused(s, name)) return;
  text note =
      to_text("unknown name ", named(to_text(name.temporary ? "%" : "", name.spelling.substr(0, limits::name))));
  nearest close(name.spelling);
  op_view op;
  if (outward != 0) {
    note << "; it is not defined " << outward + int64_t{1} << " times here";
  } else if (!name.marked && s.env.ops.find(name.spelling, 0, op)) {
    note << "; the op of that name can be called, but is no value";
  } else if (s.gives_advice() && !name.temporary && name.spelling.size() > 1) {
    consider_values(s, close, false);
    if (close) note << "; " << close;
  }
  s.lose(name.place, diagnostic(errc::unknown_name, note));
}

// The value that `name`, with a '^' that may follow it, refers to. After an error, no_slot.
constexpr slot read_reference(parse_state& s, const written_name& name) {
  const int outward = read_suffix(s, '^');
  if (s.in.failed()) return no_slot;
  const slot at = s.env.names().find(key_of(name), static_cast<uint32_t>(outward));
  if (at != no_slot) [[likely]]
    s.env.use(at);
  else
    fail_unknown_value(s, name, outward);
  return at;
}

// Stands for an unknown operand, so that the rest of its call is still checked.
OPSIG_DETAIL_COLD constexpr slot define_placeholder(parse_state& s) {
  const slot at = s.env.define(key_of(""), unknown_type);
  s.out.add_placeholder(at);
  return at;
}

OPSIG_DETAIL_COLD constexpr void fail_unknown_op(parse_state& s, const written_name& name, int version) {
  if (is_excused(s, name)) return;
  if (!s.gives_advice())
    return s.lose(name.place, diagnostic(errc::unknown_op, to_text("unknown op ", shown(name.spelling))));
  nearest close(name.spelling);
  const diagnostic reason = s.env.ops.explain(name.spelling, version, close);
  if (reason.code() != errc{}) return s.lose(name.place, reason);
  consider_values(s, close, true);
  if (!close) return s.lose(name.place, s.env.ops.registry().find(name.spelling).error());
  s.lose(name.place, diagnostic(errc::unknown_op, to_text("unknown op ", shown(name.spelling), "; ", close)));
}

}  // namespace opsig::detail
