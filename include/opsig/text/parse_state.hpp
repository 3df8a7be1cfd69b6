// What the parser knows as it reads, and how it reports. Lists in progress lie on stacks, so recursion is cheap.
#pragma once

#include <opsig/text/block_facts.hpp>
#include <opsig/text/comments.hpp>
#include <opsig/text/environment.hpp>
#include <opsig/text/recovery.hpp>
#include <opsig/text/report.hpp>

namespace opsig::inline v2 {

// How program text is read.
struct parse_options {
  // The name that locations carry.
  std::string_view file{};
  // What the host binds. The file's own names hide these, and these hide ops.
  array_view<declaration> host{};
  // Accepts a raw call of an op that the registry lacks.
  bool allow_unknown_ops = false;
};

namespace detail {

struct written_name {
  std::string_view spelling{};
  keyword word = keyword::no;
  bool marked = false;  // with '%', so never an op
  bool temporary = false;
  bool typed = false;  // a target whose type is written
  source_place place{};
};

// Where the types of a region or a body lie in parse_state::types: what it returns, then its parameters.
struct block_types {
  size_t first = 0;
  size_t returned = 0;
  size_t parameters = 0;
  written_name label{};
  bool broken = false;  // by a syntax error, so that its call cannot be judged
};

// Owns the names that had escapes. All others are views of the source.
class unescaped_names {
 public:
  constexpr unescaped_names() = default;
  unescaped_names(const unescaped_names&) = delete;
  unescaped_names& operator=(const unescaped_names&) = delete;
  constexpr ~unescaped_names() {
    for (const char* name : names_) delete[] name;
  }
  constexpr std::string_view keep(std::string_view name) OPSIG_DETAIL_VIEWED {
    names_.push_back(new char[name.size()]);
    copy_bytes(names_.back(), name.data(), name.size());
    return {names_.back(), name.size()};
  }

 private:
  buffer<char*, 2> names_;
};

struct parse_state {
  constexpr parse_state(std::string_view program_text, const registry_view& ops, const parse_options& chosen,
                        sink& builder, program_report& outcome)
      : source(program_text),
        options(chosen),
        out(builder),
        report(outcome),
        in(program_text),
        lines(program_text),
        comments(program_text),
        env(ops),
        learnt(program_text.size()) {
    env.functions.allow_checks_for(source.size());
  }

  const std::string_view source;
  const parse_options& options;
  sink& out;
  program_report& report;
  scanner in;
  line_counter lines;
  comment_finder comments;
  environment env;
  block_facts learnt;
  unescaped_names unescaped;
  name_stack excused;  // words of statements that were passed over, any of which they may have defined
  size_t last_syntax_error = SIZE_MAX;
  // A call holds regions, which hold calls; this lets each reader have a header of its own.
  void (*read_region)(parse_state&, const written_name& label) = nullptr;
  bool stopped = false;

  buffer<written_name, 4> names;  // of targets and parameters
  buffer<variable, 4> variables;  // one for each of `names`
  buffer<slot, 8> operands;
  buffer<named_attr, 2> attrs;
  buffer<block_types, 2> regions;
  buffer<type, 2> types;

  // Only while one call is being judged.
  buffer<type, 4> operand_types;
  result_types declared;
  judgement judged;

  // The place of the next token.
  constexpr source_place here() {
    in.peek();
    return lines.at(in.position());
  }
  [[nodiscard]] constexpr location where(source_place place) const { return {options.file, place.line, place.column}; }
  // Whether the next token is the first of its line.
  constexpr bool at_new_line() {
    in.peek();
    return starts_line(source, in.position());
  }
  constexpr void pass_comments() {
    in.peek();
    if (out.keeps_comments && !in.failed()) comments.pass(in.position(), out);
  }
  constexpr void count_call() { ++report.calls_; }

  // Searching for the nearest name is the dearest part of an error, so only the first errors get one.
  [[nodiscard]] constexpr bool gives_advice() const { return report.size() < 500; }

  // For a mistake that the builder can hold.
  OPSIG_DETAIL_COLD constexpr void complain(source_place place, const diagnostic& error) {
    out.abandon();
    if (report.size() == limits::errors) {
      ++report.omitted_;
      stopped = stopped || !report.complete_;
      return;
    }
    size_t at = report.size();
    for (; at > 0; --at) {
      const location before = report[at - 1].where();
      if (before.line < place.line || (before.line == place.line && before.column <= place.column)) break;
    }
    diagnostic placed = error;
    *report.errors_.open(at, 1) = source_error(placed.at(where(place)), source, place.offset);
  }
  // Holds what was judged valid on its own to what came before it.
  OPSIG_DETAIL_NOINLINE constexpr void learn_assumptions(std::string_view subject, source_place place) {
    if (!learnt.learn(judged.assumed, subject, place, judged.error)) complain(place, judged.error);
  }
  // For a mistake that leaves the builder without something that was written.
  OPSIG_DETAIL_COLD constexpr void lose(source_place place, const diagnostic& error) {
    report.complete_ = false;
    complain(place, error);
  }
  // Reading ends with this statement.
  OPSIG_DETAIL_COLD constexpr void stop_at_limit(source_place place, std::string_view why) {
    out.abandon();
    in.fail_at(place.offset, errc::limit, why);
  }
  // For a mistake that has no place in the source.
  OPSIG_DETAIL_COLD constexpr void refuse_source(errc code, std::string_view why) {
    out.abandon();
    report.complete_ = false;
    report.errors_.push_back(source_error(diagnostic(code, why).at({options.file})));
  }
  constexpr void require(bool built, source_place place, std::string_view what) {
    if (!built) [[unlikely]]
      lose(place, diagnostic(errc::rejected, to_text("the IR that is being built has no ", what)));
  }

  // Reports the scanner's error and goes on at `next`. Past a limit, reading stops.
  OPSIG_DETAIL_COLD constexpr void resume(size_t start, size_t next) {
    size_t at = in.error_position();
    // An error at the very end is shown after the last token.
    if (at == source.size())
      while (at > start && static_cast<uint8_t>(source[at - 1]) <= ' ') --at;
    diagnostic error = in.error();
    advise_on_syntax(source.substr(at), error);
    if (at != last_syntax_error) lose(lines.at(at), error);
    last_syntax_error = at;
    stopped = stopped || in.error().code() == errc::limit;
    if (!stopped) excuse(start, next);
    in = scanner(source, stopped ? source.size() : next);
    for (size_t depth = 1; depth < env.depth(); ++depth) in.enter();
  }

 private:
  constexpr void excuse(size_t begin, size_t end) {
    for (size_t at = begin; at < end;) {
      size_t next = after_piece(source, at);
      if (continues_identifier(source[at])) {
        while (next < end && (continues_identifier(source[next]) || source[next] == '.')) ++next;
        excuse_word(source.substr(at, next - at));
      } else if (source[at] == '"' && next - at > 2) {
        excuse_word(source.substr(at + 1, next - at - 2));
      }
      at = next;
    }
  }
  constexpr void excuse_word(std::string_view spelling) {
    const name_key key = key_of(spelling);
    if (excused.find(key) == no_slot) excused.push(key);
  }
};

}  // namespace detail
}  // namespace opsig::inline v2
