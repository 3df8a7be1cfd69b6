// What a rewriter does at run time: the members of `rule_runner`.
#pragma once

#include <opsig/rewrite/driver.hpp>
#include <opsig/rewrite/program_mirror.hpp>
#include <opsig/rewrite/rewriter_view.hpp>
#include <opsig/rewrite/search.hpp>

namespace opsig::detail::rewriting {

template <class Unused>
rewrite_report rule_runner<Unused>::run(const rule_set& set, work_graph& graph, const rewrite_options& options) {
  for (const auto* const names : {&options.only, &options.skip})
    for (const std::string_view name : *names)
      if (std::none_of(set.rules.begin(), set.rules.end(),
                       [&](const rule_view& rule) { return is_named_by(rule.name(), {name}); }))
        return diagnostic(errc::unknown_name, set.unknown_rewrite(name));
  return rewrite_driver(graph, set.ops, set.rules, options).run();
}

template <class Unused>
text rule_runner<Unused>::explain(const rule_set& set, std::string_view name, work_graph& graph, node_id node,
                                  const rewrite_options& options) {
  if (set.find(name) == set.rules.size()) return set.unknown_rewrite(name);
  if (node == no_index) return to_text(name, ": no node of the graph gives that");
  return rewrite_driver(graph, set.ops, set.rules, options).why_not(node, name);
}

template <class Unused>
rewrite_report rule_runner<Unused>::run_on_program(const rule_set& set, program& source, rewrite_options options) {
  program_mirror mirror(source, set.ops, options.known);
  if (mirror.error() != nullptr) return *mirror.error();
  rewrite_report report = run(set, mirror.graph, options);
  if (report) source = mirror.rewritten(options.versions);
  return report;
}

template <class Unused>
text rule_runner<Unused>::explain_in_program(const rule_set& set, std::string_view name, const program& source,
                                             value_id result, rewrite_options options) {
  program_mirror mirror(source, set.ops, options.known);
  const bool is_value = result.index < mirror.graph.values.size();
  return explain(set, name, mirror.graph, is_value ? mirror.graph.producer(result) : no_index, options);
}

template <class Unused>
std::vector<rewrite_verdict> rule_runner<Unused>::search(const rule_set& set, const search_options& options) {
  std::vector<rewrite_verdict> all;
  for (const rule_view& rule : set.rules) all.push_back(search_deeply(rule, set.ops, options));
  return all;
}

}  // namespace opsig::detail::rewriting
