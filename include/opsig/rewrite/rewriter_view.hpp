// Applies a rewriter, for code that knows nothing of its rewrites or of its ops.
#pragma once

#include <opsig/rewrite/ir_mirror.hpp>
#include <opsig/rewrite/report.hpp>
#include <opsig/rewrite/verdict.hpp>

namespace opsig::inline v2 {

class program;

namespace detail::rewriting {

struct rewriter_access;

struct rule_set {
  registry_view ops;
  array_view<rule_view> rules;

  // The number of rules if none has that name.
  [[nodiscard]] constexpr size_t find(std::string_view name) const {
    size_t position = 0;
    while (position != rules.size() && rules[position].name() != name) ++position;
    return position;
  }
  [[nodiscard]] constexpr text unknown_rewrite(std::string_view name) const {
    nearest close(name);
    for (const rule_view& rule : rules) close.consider(rule.name());
    text note = to_text("there is no rewrite ", named(name));
    if (close) note << "; " << close;
    return note;
  }
};

// rewrite/rule_runner.hpp defines the members. It is a template so that only those who call one compile it.
template <class = void>
struct rule_runner {
  static rewrite_report run(const rule_set& set, work_graph& graph, const rewrite_options& options);
  static text explain(const rule_set& set, std::string_view name, work_graph& graph, node_id node,
                      const rewrite_options& options);
  static rewrite_report run_on_program(const rule_set& set, program& source, rewrite_options options);
  static text explain_in_program(const rule_set& set, std::string_view name, const program& source, value_id result,
                                 rewrite_options options);
  static std::vector<rewrite_verdict> search(const rule_set& set, const search_options& options);
};

}  // namespace detail::rewriting

// A small value, which a rewriter converts to. It refers to constant data.
class rewriter_view {
  using rule_view = detail::rewriting::rule_view;
  using runner = detail::rewriting::rule_runner<>;

 public:
  // A view of no rewrites.
  constexpr rewriter_view() = default;
  // The library's own.
  constexpr rewriter_view(const registry_view& ops, array_view<rule_view> rules,
                          const detail::rewriting::search_record* records)
      : set_{ops, rules}, records_(records) {}

  // The number of rewrites.
  [[nodiscard]] constexpr size_t size() const { return set_.rules.size(); }
  // What the search found while the program compiled.
  [[nodiscard]] constexpr rewrite_verdict verdict(size_t position) const {
    if (position >= size()) detail::misuse("this rewriter has no rewrite at that position");
    const detail::rewriting::search_record& kept = records_[position];
    return {set_.rules[position].name(), kept.outcome, kept.instances, kept.rank};
  }
  [[nodiscard]] constexpr rewrite_verdict verdict(std::string_view name) const {
    if (set_.find(name) == size()) detail::misuse("this rewriter has no rewrite of that name");
    return verdict(set_.find(name));
  }
  // The same search, much deeper, for a unit test. It gives a verdict for each rewrite.
  template <class = void>
  [[nodiscard]] std::vector<rewrite_verdict> search(const search_options& options = {}) const {
    return runner::search(set_, options);
  }

  // For OPSIG_CHECK: whether each op under `prefix` is the whole left side of some rewrite. With a version, it asks
  // only about the ops that a graph of that version can have.
  [[nodiscard]] constexpr result<size_t> covers(std::string_view prefix, int version = 0) const {
    const op_range demanded = set_.ops.under(prefix);
    if (demanded.empty()) return diagnostic(errc::unknown_op, to_text("no op lies under ", detail::named(prefix)));
    text names;
    size_t count = 0;
    for (const op_view op : demanded) {
      const bool is_in_force =
          version == 0 || (set_.ops.contains(op.name(), version) && *set_.ops.find(op.name(), version) == op);
      if (!is_in_force || lowers(op)) continue;
      names << (count++ == 0 ? "" : ", ") << op.name();
      if (op.since() != 1) names << '@' << op.since();
    }
    if (count == 0) return demanded.size();
    return diagnostic(errc::unknown_op, to_text("no rewrite covers ", detail::counted{count, "op"}, " under ",
                                                detail::named(prefix), ": ", names.view()));
  }

  // Rewrites a graph of your own nodes in place.
  template <class Node>
  rewrite_report apply(detail::graph_of<Node>& graph, const rewrite_options& options = {}) const {
    if constexpr (detail::rewriting::adapter_rewrites<Node>()) {
      detail::rewriting::ir_mirror<Node> mirror(graph, set_.ops);
      if (mirror.error) return *mirror.error;
      rewrite_report report = runner::run(set_, mirror.graph, options);
      if (report) mirror.write_back();
      return report;
    } else {
      return {};
    }
  }
  // The same for a valid program. Its values and statements get new numbers.
  template <std::same_as<program> Program>
  rewrite_report apply(Program& source, const rewrite_options& options = {}) const {
    return runner::run_on_program(set_, source, options);
  }

  // One sentence on why the rewrite of that name does not apply with this node as its outermost call.
  template <class Node>
  [[nodiscard]] text why_not(std::string_view name, detail::graph_of<Node>& graph, const Node& node,
                             const rewrite_options& options = {}) const {
    if constexpr (detail::rewriting::adapter_rewrites<Node>()) {
      detail::rewriting::ir_mirror<Node> mirror(graph, set_.ops);
      return runner::explain(set_, name, mirror.graph, mirror.find(node), options);
    } else {
      return {};
    }
  }
  // The same at the call that gives a value of a program.
  template <std::same_as<program> Program>
  [[nodiscard]] text why_not(std::string_view name, const Program& source, value_id result,
                             const rewrite_options& options = {}) const {
    return runner::explain_in_program(set_, name, source, result, options);
  }

 private:
  friend struct detail::rewriting::rewriter_access;

  [[nodiscard]] constexpr bool lowers(const op_view& op) const {
    using namespace detail::rewriting;
    const uint32_t family = family_of(set_.ops, op.name());
    bool found = false;
    for (const rule_view& rule : set_.rules) {
      rule.each_call_of(rule.anchor(), [&](term_id root) {
        const term& call = rule[root];
        if (call.kind != term_kind::call || call.family != family || rule[rule.outline->from].kind == term_kind::group)
          return;
        found = found || (op.since() >= call.versions.least && op.since() <= call.versions.most &&
                          rule.takes_any_operands(root));
      });
    }
    return found;
  }

  detail::rewriting::rule_set set_;
  const detail::rewriting::search_record* records_ = nullptr;
};

namespace detail::rewriting {

// For those who have a work graph of their own.
struct rewriter_access {
  static constexpr rule_set set_of(const rewriter_view& rewriter) { return rewriter.set_; }
};

}  // namespace detail::rewriting
}  // namespace opsig::inline v2

// What OPSIG_COMPILED keeps out of each source file that applies a rewriter, besides `rule_runner`.
#define OPSIG_DETAIL_REWRITE_FUNCTIONS(EACH) \
  EACH(detail::rewriting::family_of)         \
  EACH(detail::rewriting::show_elements)     \
  EACH(detail::rewriting::tensor_of_constant)

#if defined(OPSIG_COMPILED)
OPSIG_DETAIL_REWRITE_FUNCTIONS(OPSIG_DETAIL_DECLARE_ONCE)
extern template struct opsig::detail::rewriting::rule_runner<>;
#endif
