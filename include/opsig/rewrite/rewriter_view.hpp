// Applies a rewriter, for code that knows nothing of its rewrites or of its ops.
#pragma once

#include <opsig/rewrite/driver.hpp>
#include <opsig/rewrite/ir_mirror.hpp>
#include <opsig/rewrite/program_mirror.hpp>
#include <opsig/rewrite/search.hpp>

namespace opsig::inline v2 {

namespace detail::rewriting {
struct rewriter_access;
}

// A small value, which a rewriter converts to. It refers to constant data.
class rewriter_view {
  using rule_view = detail::rewriting::rule_view;

 public:
  constexpr rewriter_view() = default;
  constexpr rewriter_view(const registry_view& ops, array_view<rule_view> rules,
                          const detail::rewriting::search_record* records)
      : ops_(ops), rules_(rules), records_(records) {}

  // The number of rewrites.
  [[nodiscard]] constexpr size_t size() const { return rules_.size(); }
  // What the search found while the program compiled.
  [[nodiscard]] constexpr rewrite_verdict verdict(size_t position) const {
    if (position >= size()) detail::misuse("this rewriter has no rewrite at that position");
    const detail::rewriting::search_record& kept = records_[position];
    return {rules_[position].name(), kept.outcome, kept.instances, kept.rank};
  }
  [[nodiscard]] constexpr rewrite_verdict verdict(std::string_view name) const {
    if (find(name) == size()) detail::misuse("this rewriter has no rewrite of that name");
    return verdict(find(name));
  }
  // The same search, much deeper, for a unit test. It gives a verdict for each rewrite.
  template <class = void>
  [[nodiscard]] std::vector<rewrite_verdict> search(const search_options& options = {}) const {
    std::vector<rewrite_verdict> all;
    for (const rule_view& rule : rules_) all.push_back(detail::rewriting::search_deeply(rule, ops_, options));
    return all;
  }

  // For OPSIG_CHECK: whether each op under `prefix` is the whole left side of some rewrite. With a version, it asks
  // only about the ops that a graph of that version can have.
  [[nodiscard]] constexpr result<size_t> covers(std::string_view prefix, int version = 0) const {
    const op_range demanded = ops_.under(prefix);
    if (demanded.empty()) return diagnostic(errc::unknown_op, to_text("no op lies under ", detail::named(prefix)));
    text names;
    size_t count = 0;
    for (const op_view op : demanded) {
      const bool is_in_force =
          version == 0 || (ops_.contains(op.name(), version) && *ops_.find(op.name(), version) == op);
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
      detail::rewriting::ir_mirror<Node> mirror(graph, ops_);
      if (mirror.error) return *mirror.error;
      rewrite_report report = run(mirror.graph, options);
      if (report) mirror.write_back();
      return report;
    } else {
      return {};
    }
  }
  // The same for a valid program. Its values and statements get new numbers.
  template <std::same_as<program> Program>
  rewrite_report apply(Program& source, rewrite_options options = {}) const {
    detail::rewriting::program_mirror mirror(source, ops_, options.known);
    if (mirror.error() != nullptr) return *mirror.error();
    rewrite_report report = run(mirror.graph, options);
    if (report) source = mirror.rewritten(options.versions);
    return report;
  }

  // One sentence on why the rewrite of that name does not apply with this node as its outermost call.
  template <class Node>
  [[nodiscard]] text why_not(std::string_view name, detail::graph_of<Node>& graph, const Node& node,
                             const rewrite_options& options = {}) const {
    if constexpr (detail::rewriting::adapter_rewrites<Node>()) {
      detail::rewriting::ir_mirror<Node> mirror(graph, ops_);
      return explain(name, mirror.graph, mirror.find(node), options);
    } else {
      return {};
    }
  }
  // The same at the call that gives a value of a program.
  template <std::same_as<program> Program>
  [[nodiscard]] text why_not(std::string_view name, const Program& source, value_id result,
                             rewrite_options options = {}) const {
    detail::rewriting::program_mirror mirror(source, ops_, options.known);
    const bool is_value = result.index < mirror.graph.values.size();
    return explain(name, mirror.graph, is_value ? mirror.graph.producer(result) : detail::rewriting::no_index, options);
  }

 private:
  friend struct detail::rewriting::rewriter_access;

  [[nodiscard]] constexpr size_t find(std::string_view name) const {
    size_t position = 0;
    while (position != size() && rules_[position].name() != name) ++position;
    return position;
  }
  [[nodiscard]] constexpr text unknown_rewrite(std::string_view name) const {
    detail::nearest close(name);
    for (const rule_view& rule : rules_) close.consider(rule.name());
    text note = to_text("there is no rewrite ", detail::named(name));
    if (close) note << "; " << close;
    return note;
  }
  [[nodiscard]] constexpr bool lowers(const op_view& op) const {
    using namespace detail::rewriting;
    const uint32_t family = family_of(ops_, op.name());
    bool found = false;
    for (const rule_view& rule : rules_) {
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

  template <class = void>
  rewrite_report run(detail::rewriting::work_graph& graph, const rewrite_options& options) const {
    for (const auto* const names : {&options.only, &options.skip})
      for (const std::string_view name : *names)
        if (std::none_of(rules_.begin(), rules_.end(),
                         [&](const rule_view& rule) { return detail::rewriting::is_named_by(rule.name(), {name}); }))
          return diagnostic(errc::unknown_name, unknown_rewrite(name));
    return detail::rewriting::run_rules_on(graph, ops_, rules_, options);
  }
  template <class = void>
  text explain(std::string_view name, detail::rewriting::work_graph& graph, detail::rewriting::node_id node,
               const rewrite_options& options) const {
    if (find(name) == size()) return unknown_rewrite(name);
    if (node == detail::rewriting::no_index) return to_text(name, ": no node of the graph gives that");
    return detail::rewriting::why_rule_fails(graph, ops_, rules_, name, node, options);
  }

  registry_view ops_;
  array_view<rule_view> rules_;
  const detail::rewriting::search_record* records_ = nullptr;
};

namespace detail::rewriting {

// For those who have a work graph of their own.
struct rewriter_access {
  static constexpr array_view<rule_view> rules(const rewriter_view& rewriter) { return rewriter.rules_; }
  template <class = void>
  static rewrite_report run(const rewriter_view& rewriter, work_graph& graph, const rewrite_options& options) {
    return rewriter.run(graph, options);
  }
  template <class = void>
  static text explain(const rewriter_view& rewriter, std::string_view name, work_graph& graph, node_id node,
                      const rewrite_options& options) {
    return rewriter.explain(name, graph, node, options);
  }
};

}  // namespace detail::rewriting
}  // namespace opsig::inline v2
