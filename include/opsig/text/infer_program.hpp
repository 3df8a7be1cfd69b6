// Infers a whole program under facts, with the driver that serves every other graph.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/graph/infer_graph.hpp>
#include <opsig/text/program_graph.hpp>
#include <optional>

namespace opsig::inline v2 {

// What infer_program found.
struct inferred_program {
  // One for each call that is wrong by itself, and not through an earlier error.
  std::vector<diagnostic> errors;
  // What the calls outside functions and those of the entry function need of their symbols.
  std::vector<requirement> requirements;
  // By the index of a value. None is less precise than the program's own.
  std::vector<type> types;
  // The externs and the entry function's parameters.
  std::vector<value_id> inputs;
  // Fresh symbols up to this number are names that the program uses.
  size_t own_symbols = 0;

  // Whether there is no error.
  explicit operator bool() const { return errors.empty(); }
};

namespace detail {

struct program_client : plain_client<program_node> {
  using plain_client::plain_client;

  bool admits(const program_node& node, size_t depth) {
    return plain_client::admits(node, depth) && (node.callee != nullptr || !node.call.op.name().empty());
  }
};

// The function `main`, or else the last one of a file that calls nothing. One that the file calls is no entry.
inline std::optional<statement> entry_of(const program& source) {
  std::optional<statement> entry;
  bool is_main = false;
  bool has_calls = false;
  for (const statement& next : source.statements()) {
    if (next.kind == statement_kind::function && !is_main) {
      entry = next;
      is_main = source.name_of(next.results[0]) == "main";
    }
    if (next.kind != statement_kind::call) continue;
    has_calls = true;
    if (entry && is_main && next.callee == entry->results[0]) return std::nullopt;
  }
  if (has_calls && !is_main) return std::nullopt;
  return entry;
}

inline std::vector<value_id> inputs_of(const program& source, const std::optional<statement>& entry) {
  std::vector<value_id> inputs;
  for (const statement& next : source.statements())
    if (next.kind == statement_kind::external || next.kind == statement_kind::host) inputs.push_back(next.results[0]);
  if (entry)
    for (const value_id parameter : source.parameters(entry->regions[0])) inputs.push_back(parameter);
  return inputs;
}

// A fresh symbol stays only where the program has no size of its own.
inline type best_of(const type& inferred, const type& stated, size_t own_symbols) {
  assumptions ignored;
  type best = without_fresh_symbols(inferred, own_symbols);
  if (unify(best, stated, ignored) && unify(best, inferred, ignored)) return best;
  return inferred;
}

inline inferred_program infer_whole(const program& source, facts& given) {
  reasoning::knowledge& known = facts_access::of(given);
  for (const value_id next : source.values()) reserve_fresh_symbols(source.type_of(next), known);

  program_graph graph(source);
  const std::optional<statement> entry = entry_of(source);
  inferred_program out;
  out.own_symbols = known.last_fresh();
  out.inputs = inputs_of(source, entry);
  for (const value_id input : out.inputs) graph.types[input.index] = known.resolve(graph.types[input.index]);

  const program_block nothing;
  const program_block& body = entry ? graph.as_entry(*entry) : nothing;
  program_client client({}, graph.node_count);
  graph_driver<program_node, program_client> driver(client, known);
  driver.run_nodes(graph.file.nodes);
  driver.simplify_results(graph.file.nodes);
  driver.run_nodes(body.nodes);
  driver.simplify_results(body.nodes);

  const graph_report<program_node> report = client.finish(known);
  for (const auto& fault : report.errors) {
    const text message = to_text(fault.origin.view(), ": ", fault.error.message().view());
    out.errors.push_back(diagnostic(fault.error.code(), message).at(fault.error.where()));
  }
  out.requirements.assign(report.requirements.begin(), report.requirements.end());
  for (const value_id next : source.values())
    out.types.push_back(best_of(graph.types[next.index], source.type_of(next), out.own_symbols));
  return out;
}

}  // namespace detail

// Infers a program as a whole, across its functions. It reads the facts, and adds what the program requires. The
// program stays as it is.
[[nodiscard]] inline inferred_program infer_program(const program& source, facts& known) {
  return detail::once<&detail::infer_whole>(source, known);
}

}  // namespace opsig::inline v2

#if defined(OPSIG_COMPILED)
OPSIG_DETAIL_DECLARE_ONCE(detail::infer_whole)
#endif
