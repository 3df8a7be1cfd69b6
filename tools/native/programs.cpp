// Checks the text that Python has made of a function.
#include <opsig/text.hpp>
#include <opsig/text/infer_program.hpp>

#include "../support/stated_facts.hpp"
#include "rows.hpp"
#include "table.hpp"

namespace opsig::native {

struct program_request {
  const char* text;
  const char* file;
  const table* const* tables;
  std::size_t table_count;
  const char* const* assumptions;  // ends with a null
  bool is_whole;                   // otherwise only the types of the values are wanted
};

namespace {

void send_error(const rows& send, const diagnostic& error, std::string_view message) {
  send({"error", code_name(error.code()), message, to_text(error.where().line)});
}

void check(const program_request& asked, const rows& send) {
  std::vector<registry_view> links;
  for (const table* const next : std::span(asked.tables, asked.table_count)) links.push_back(next->ops);
  const chain ops(registry_view(), links);
  const parsed_program parsed = parse_program(asked.text, ops, {.file = asked.file});
  for (const source_error& error : parsed.report) send_error(send, error, error.message());
  if (!parsed) return;
  if (!asked.is_whole) {
    for (const value_id next : parsed.program.values()) send({"type", to_text(parsed.program.type_of(next))});
    return;
  }

  tools::stated_facts stated;
  for (const char* const claim : until_null(asked.assumptions)) stated.assume(claim, "assume");
  facts known = stated.known();
  const inferred_program whole = infer_program(parsed.program, known);
  for (const diagnostic& error : whole.errors) send_error(send, error, error.note());
  for (const requirement& next : whole.requirements) send({"requirement", to_text(next.condition), next.origin});
  send({"text", print_program(parsed.program)});
}

}  // namespace

OPSIG_NATIVE(check_program)(rows send, const program_request* asked) {
  send.answer([&] { check(*asked, send); });
}

}  // namespace opsig::native
