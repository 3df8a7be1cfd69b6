// Reading what holds statements: regions, functions and the file.
#pragma once

#include <opsig/text/read_statement.hpp>

namespace opsig::detail {

struct block_outcome {
  source_place returned_at{};  // or its '}'
  bool returned = false;
  bool broken = false;  // by a syntax error, so that what it returns is in doubt
};

constexpr void read_function(parse_state& s, source_place start);

constexpr void read_return_statement(parse_state& s, source_place start, block_outcome& block) {
  if (s.env.depth() == 1) {
    s.in.fail_at(start.offset, errc::syntax, "only a function or a region can return");
    return;
  }
  read_return(s, start);
  block.returned = !s.in.failed();
  block.returned_at = start;
}

constexpr void read_statement(parse_state& s, block_outcome& block) {
  if (block.returned) {
    s.in.fail_expecting("'}' after the return");
    return;
  }
  if (s.in.ahead() == '[') return read_call_statement(s, {}, true);
  const written_name first = read_name(s, "a statement");
  if (s.in.failed()) return;
  if (is_never_a_target(first.word) && s.in.peek() == '=') return fail_keyword(s, first);
  switch (first.word) {
    case keyword::use:
      return read_use(s, first.place);
    case keyword::external:
      return read_extern(s, first.place);
    case keyword::function:
      return read_function(s, first.place);
    case keyword::returns:
      return read_return_statement(s, first.place, block);
    default:
      return read_call_statement(s, first, false);
  }
}

// Up to the '}' of a block, or the end of the file.
constexpr block_outcome read_statements(parse_state& s) {
  block_outcome block;
  const bool nested = s.env.depth() > 1;
  for (;;) {
    while (s.in.accept(';')) {
    }
    s.pass_comments();
    if (s.stopped || s.in.at_end() || (nested && s.in.ahead() == '}')) return block;
    const size_t start = s.in.position();
    read_statement(s, block);
    if (!s.in.at_end() && s.in.ahead() != ';' && s.in.ahead() != '}' && !s.at_new_line())
      s.in.fail_expecting("the end of the statement");
    if (!s.in.failed()) continue;
    block.broken = true;
    const bool past_limit = s.in.error().code() == errc::limit;
    s.resume(start, past_limit ? start : end_of_broken_statement(s.source, start, s.in.error_position()));
  }
}

// Pushes them, after the '('.
OPSIG_DETAIL_NOINLINE constexpr void read_parameters(parse_state& s) {
  for (bool first = true; s.in.next_item(')', first);) {
    written_name name = read_name(s, "the name of a parameter");
    check_new_name(s, name);
    read_variable(s, name);
    check_type(s, name.place, s.variables.back().type);
  }
}

OPSIG_DETAIL_COLD constexpr void fail_unclosed(parse_state& s, source_place brace) {
  s.lose(brace, diagnostic(errc::syntax, "this '{' is never closed"));
}

// From the '{' to the '}', with the variables from `first` on as parameters. Pushes the types that it returns.
constexpr block_outcome read_body(parse_state& s, size_t first, slot function) {
  const source_place brace = s.here();
  s.in.accept('{');
  s.env.enter(function);
  for (size_t i = first; i < s.names.size(); ++i) {
    const slot at = define(s, s.names[i], s.variables[i].type);
    s.require(s.out.add_parameter(s.variables[i], at), s.names[i].place, "parameters");
  }
  const size_t errors_before = s.last_syntax_error;
  block_outcome block = read_statements(s);
  if (!block.returned) block.returned_at = s.here();
  if (!s.in.accept('}')) {
    // A statement that was passed over may have taken it.
    if (!s.stopped && errors_before == s.last_syntax_error) fail_unclosed(s, brace);
    block.broken = true;
  }
  s.out.end_block(s.env.captures());
  s.env.leave();
  s.in.leave();
  return block;
}

// Leaves the '{' for read_body, which also leaves the level of nesting that this enters.
constexpr bool opens_body(parse_state& s) {
  if (s.in.peek() != '{') return s.in.expect('{');
  return s.in.enter();
}

constexpr void read_region(parse_state& s, const written_name& label) {
  const size_t first = s.names.size();
  if (s.in.accept('(')) read_parameters(s);
  if (opens_body(s)) {
    s.require(s.out.begin_region(s.where(label.place)), label.place, "regions");
    const size_t first_type = s.types.size();
    s.learnt.enter_region();
    const bool broken = read_body(s, first, no_slot).broken;
    s.learnt.leave();
    s.regions.push_back({first_type, s.types.size() - first_type, s.names.size() - first, label, broken});
    for (const variable& parameter : top_of(s.variables, first)) s.types.push_back(usable_type(parameter.type));
  }
  drop_variables(s, first);
}

// After its body, all that it requires is known.
OPSIG_DETAIL_NOINLINE constexpr void finish_function(parse_state& s, slot at, type_range returned,
                                                     const block_outcome& body) {
  function_table& functions = s.env.functions;
  const function_index function = s.env.function_of(at);
  const auto report = [&](source_place place, diagnostic& error) {
    s.complain(place, error.in_op(s.env.label_of(at)));
  };
  if (body.broken)
    functions.forget_requirements(function);
  else if (!functions.judge_return(function, returned, body.returned_at, s.judged))
    report(body.returned_at, s.judged.error);
  else if (!s.judged.assumed.empty())
    s.learn_assumptions("the return", body.returned_at);
  functions.close(function, report);
  if (functions.is_past_limit() && !s.stopped)
    s.stop_at_limit(body.returned_at, function_table::too_many_checks().note());
}

// Before its body, so that the body's use of the name means this function.
OPSIG_DETAIL_NOINLINE constexpr slot define_function(parse_state& s, const written_name& name,
                                                     const function_head& head, size_t first_parameter, bool opaque) {
  s.operand_types.clear();
  for (const variable& parameter : top_of(s.variables, first_parameter)) s.operand_types.push_back(parameter.type);
  const slot at = opaque ? s.env.define(key_of(name), unknown_type, name.place.line)
                         : s.env.define_callable(key_of(name), s.operand_types, head.declares_results, head.results,
                                                 name.place.line);
  check_unique(s, name, at);
  s.require(s.out.begin_function(head, at), name.place, "functions");
  return at;
}

constexpr void read_function(parse_state& s, source_place start) {
  written_name name = read_name(s, "a name after 'func'");
  check_new_name(s, name);
  const size_t first = s.names.size();
  const size_t first_type = s.types.size();
  if (s.in.expect('(')) read_parameters(s);
  const bool declares = read_result_types(s);
  if (s.in.peek() != '{') s.in.fail_expecting(declares ? "'{'" : "'->' or '{'");
  // The errors of the body do not depend on one in the head.
  const bool broken_head = s.in.failed();
  const size_t body = broken_head ? body_of_broken_head(s.source, s.in.error_position()) : 0;
  if (body != 0) {
    s.resume(start.offset, body);
    drop_variables(s, first);
  }
  if (!s.stopped && !s.in.failed() && opens_body(s)) {
    const size_t returned = s.types.size();
    const function_head head{name_for_builder(name), declares, type_range(s.types).slice(first_type), s.where(start)};
    const slot at = define_function(s, name, head, first, broken_head);
    s.learnt.enter_function();
    const block_outcome block = read_body(s, first, at);
    if (!broken_head) finish_function(s, at, type_range(s.types).slice(returned), block);
    s.learnt.leave();
  }
  drop_variables(s, first);
  s.types.truncate(first_type);
}

// "opsig 1", which may be left out. False for a version that this one cannot read.
constexpr bool read_format_version(parse_state& s) {
  if (s.in.identifier() != "opsig" || !is_digit(s.in.peek())) {
    s.in.move_to(0);
    return true;
  }
  const size_t start = s.in.position();
  if (s.in.integer() == text_format_version) return true;
  s.lose(s.lines.at(start), diagnostic(errc::bad_file, to_text("this opsig reads only version ", text_format_version,
                                                               " of the text format")));
  return false;
}

constexpr void read_file(parse_state& s) {
  if (s.source.size() > limits::source_bytes)
    return s.refuse_source(errc::limit, to_text("a program has at most ", limits::source_bytes >> 20,
                                                " MB, and this one has ", s.source.size(), " bytes"));
  if (const std::string_view encoding = foreign_encoding(s.source); !encoding.empty())
    return s.refuse_source(errc::bad_encoding, to_text("this is ", encoding, "; a program must be saved as UTF-8"));
  if (!read_format_version(s)) return;
  for (const declaration& bound : s.options.host) {
    const slot at = s.env.declare(key_of(bound.name), bound);
    s.require(s.out.add_host(bound, at), {}, "host bindings");
  }
  s.env.enter();
  read_statements(s);
}

}  // namespace opsig::detail
