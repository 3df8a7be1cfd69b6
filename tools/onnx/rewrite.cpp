#include "rewrite.hpp"

#include <opsig/onnx/write/rewritten_model.hpp>
#include <opsig/onnx/write/typed_model.hpp>
#include <opsig/rewrite/program_mirror.hpp>
#include <opsig/rewriter_view.hpp>
#include <opsig/text/print.hpp>

#include "registry.hpp"

namespace opsig::onnx_tool {
namespace {
namespace models = onnx::detail::models;
namespace rewriting = detail::rewriting;
using rewriting::node_id;
using runner = rewriting::rule_runner<>;

rewriting::rule_set builtin_rules() { return rewriting::rewriter_access::set_of(builtin_rewrites()); }
using tools::spelt;

constexpr int oldest_to_upgrade = 11;
constexpr int newest_opset = models::standard_domains[0].newest;

// What a model and a program have in common.
class session {
 public:
  using describer = std::function<std::string(const rewriting::work_node&)>;

  session(rewriting::work_graph& graph, const rule_choice& rules, const facts& known, int opset, describer describe,
          rewriting_done& done)
      : graph_(graph),
        rules_(rules),
        to_explain_(rules.asked.explain.begin(), rules.asked.explain.end()),
        options_(rules.options(opset, known)),
        opset_(opset),
        describe_(std::move(describe)),
        done_(done) {
    // A body has up to a hundred calls, each of which may be upgraded and simplified in turn.
    if (rules.expands()) options_.budget = 1000 * graph.nodes.size();
  }

  void run() {
    const rewrite_report report = runner::run(builtin_rules(), graph_, options_);
    if (!report)
      return done_.findings.push_back(
          {true, spelt(code_name(report.error().code())), spelt(report.error().message().view()), ""});
    count(report);
    for (node_id id = 0; id != graph_.nodes.size(); ++id) {
      if (graph_.nodes[id].is_erased || graph_.nodes[id].op.name().empty()) continue;
      if (rules_.asked.opset != 0) require_upgraded(id);
      require_expanded(id);
      explain(id);
    }
  }

 private:
  void count(const rewrite_report& report) {
    std::map<std::string_view, std::size_t> times{{dead_nodes_rule, report.removed_nodes},
                                                  {repeated_nodes_rule, report.merged_nodes}};
    for (const rewrite_report::count& next : report.fired) times[next.name] += next.times;
    for (const auto& [rule, number] : times)
      if (number != 0) done_.fired.emplace_back(rule, number);
  }

  std::string why_not(std::string_view rule, node_id id) {
    if (graph_.nodes[id].role != rewriting::node_role::call)
      return spelt(rule,
                   ": it takes an attribute or a subgraph from its function, or lies in such a subgraph; inline the "
                   "function first");
    return spelt(runner::explain(builtin_rules(), rule, graph_, id, options_).view());
  }
  void fail(node_id id, errc code, std::string_view what, std::string_view rule) {
    const std::string reason = why_not(rule, id);
    done_.findings.push_back(
        {true, spelt(code_name(code)), spelt(what, reason.substr(rule.size())), describe_(graph_.nodes[id])});
  }
  static std::string_view short_name(const op_view& op) { return op.name().substr(op.name().rfind('.') + 1); }

  void require_upgraded(node_id id) {
    const op_view op = graph_.nodes[id].op;
    const lookup wanted = builtin_ops().find(op.name(), opset_);
    if (detail::namespace_of(op.name()) != "onnx" || !wanted || *wanted == op) return;
    if (graph_.nodes[id].role != rewriting::node_role::call && keeps_meaning(op, opset_)) return;
    const std::string own_rule = spelt("upgrade.", short_name(op));
    const bool has_own_rule = !keeps_meaning(op, opset_) && std::ranges::count(rule_names(), own_rule) != 0;
    fail(id, errc::unknown_version, spelt(op.name(), '@', op.since(), " cannot be upgraded to opset ", opset_),
         has_own_rule ? own_rule : "upgrade.unchanged");
  }
  void require_expanded(node_id id) {
    const op_view op = graph_.nodes[id].op;
    if (op.name().starts_with("onnx.") && std::ranges::count(rules_.asked.expand, short_name(op)) != 0)
      fail(id, errc::rejected,
           spelt(op.name(), " cannot be expanded",
                 opset_ != 0 && opset_ < 13 ? " below opset 13, which --opset gives" : ""),
           spelt("expand.", short_name(op)));
  }
  // For each rule that starts with this node's op.
  void explain(node_id id) {
    if (to_explain_.empty()) return;
    std::vector<std::string_view> explained;
    for (const rewriting::rule_view& rule : builtin_rules().rules) {
      bool starts_here = false;
      rule.each_call_of(rule.anchor(), [&](rewriting::term_id root) {
        starts_here = starts_here || rule[root].kind == rewriting::term_kind::any_call ||
                      rule[root].family == graph_.nodes[id].family;
      });
      const bool is_asked = rewriting::is_named_by(rule.name(), to_explain_);
      if (!starts_here || !is_asked || std::ranges::count(explained, rule.name()) != 0) continue;
      explained.push_back(rule.name());
      done_.explanations.push_back({false, "", why_not(rule.name(), id), describe_(graph_.nodes[id])});
    }
  }

  rewriting::work_graph& graph_;
  const rule_choice& rules_;
  std::vector<std::string_view> to_explain_;
  rewrite_options options_;
  int opset_;
  describer describe_;
  rewriting_done& done_;
};

// `old` is 0 if the file names none.
int opset_after(int old, int wanted) {
  if (wanted == 0 || wanted == old) return old;
  if (wanted > newest_opset) throw std::invalid_argument(spelt("the newest opset that opsig knows is ", newest_opset));
  if (wanted < old)
    throw std::invalid_argument(spelt("the model has opset ", old, ", and cannot be taken back to ", wanted));
  if (old != 0 && old < oldest_to_upgrade)
    throw std::invalid_argument(spelt("upgrades start at opset ", oldest_to_upgrade, ", and the model has ", old));
  return wanted;
}

int opset_of(const models::proto::model& source) {
  std::int64_t highest = 0;
  for (const models::proto::opset& next : source.opsets)
    if (models::plain_domain(next.domain).empty()) highest = std::max(highest, next.version);
  return static_cast<int>(std::min<std::int64_t>(highest, opsig::limits::version));
}
int opset_of(const program& source) {
  int version = 0;
  for (const statement& next : source.statements())
    if (next.kind == statement_kind::use && next.name == "onnx") version = next.version;
  return version;
}

std::size_t calls_in(const program& source, block_id block = {}) {
  std::size_t count = 0;
  for (const statement& next : source.statements(block)) {
    count += next.kind == statement_kind::call ? 1U : 0U;
    for (const block_id inner : next.regions) count += calls_in(source, inner);
  }
  return count;
}

void save_model(const models::writing::message& content, const models::proto::model& source, const destination& to) {
  if (content.size() > models::limits::file_bytes)
    throw output_error("the model would be larger than protobuf's limit of 2 GiB: save its weights as external data");
  bring_external_data(source, to);
  write_output(content, to);
}

}  // namespace

rewriting_done rewrite_model(std::string_view bytes, const rule_choice& rules, const tools::stated_facts& stated,
                             registry_view other_ops, const destination& to) {
  const models::analysis checked =
      models::analyse(bytes, builtin_ops(), {stated.known(), other_ops}, models::reasoning_with::certain_facts);
  rewriting_done done{.findings = checked.found, .nodes_before = checked.resolved.node_count};
  if (!done.is_fine()) return done;
  for (std::string& sentence : stated.unknown_symbols(checked.resolved.main->notes.stated_inputs))
    done.findings.push_back({true, spelt(code_name(errc::unknown_name)), std::move(sentence), ""});
  const int old_opset = opset_of(*checked.source);
  const int opset = opset_after(old_opset, rules.asked.opset);

  models::model_mirror mirror(checked, builtin_ops());
  const auto describe = [&](const rewriting::work_node& node) {
    return models::name_of(*mirror.origins[node.place].node);
  };
  if (done.is_fine()) session(mirror.work, rules, checked.known, opset, describe, done).run();
  if (!done.is_fine()) return done;

  const facts* const shown = stated.empty() ? nullptr : &stated.known();
  models::writing::rewritten_model writer(checked, mirror, {!done.fired.empty(), opset != old_opset, opset, shown});
  save_model(writer.write(bytes), *checked.source, to);
  done.nodes_after = writer.node_count;
  return done;
}

rewriting_done rewrite_program(const program& source, const rule_choice& rules, const facts& stated,
                               const destination& to) {
  facts known = stated;
  detail::facts_access::of(known).become_cautious();
  rewriting::program_mirror mirror(source, builtin_ops(), known);
  rewriting_done done{.nodes_before = calls_in(source)};
  const auto describe = [&](const rewriting::work_node& node) { return spelt(mirror.where(node.place)); };
  const int opset = opset_after(opset_of(source), rules.asked.opset);
  session(mirror.graph, rules, known, opset, describe, done).run();
  if (!done.is_fine()) return done;

  const program rewritten = mirror.rewritten(rules.options(opset, known).versions);
  const text printed = print_program(rewritten);
  const std::string_view whole = printed;
  write_output(models::writing::copy_of({&whole, 1}), to);
  done.nodes_after = calls_in(rewritten);
  return done;
}

void save_typed(std::string_view bytes, const onnx::model& checked, bool names_fresh_symbols, const destination& to) {
  const models::analysis& found = models::model_access::of(checked);
  save_model(models::writing::typed_model(found, names_fresh_symbols).write(bytes), *found.source, to);
}

}  // namespace opsig::onnx_tool
