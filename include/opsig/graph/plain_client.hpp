// The driver's client for a user's IR: it names nodes, bounds the work, and collects a graph_report.
#pragma once

#include <opsig/facts/knowledge.hpp>
#include <opsig/graph/graph_adapter.hpp>
#include <opsig/graph/report.hpp>
#include <optional>

namespace opsig::detail {

template <class Node>
class plain_client {
  using ir = adapter_of<Node>;
  using region = region_of<Node>;

 public:
  static constexpr size_t max_depth = 64;
  // The visits to nodes that a graph may take: so many in all, and so many more for each of its nodes.
  static constexpr size_t base_visits = 1'000'000;
  static constexpr size_t visits_for_each_node = 64;

  constexpr plain_client(const graph_options& options, size_t node_count)
      : options_(options), max_visits_(base_visits + visits_for_each_node * node_count) {}

  // Whether a value's type is also where the graph declares it. Inference then restores it before it runs a block
  // again.
  static constexpr bool declares_in_place = true;
  // Whether the types that values have beforehand are the graph's word.
  [[nodiscard]] constexpr bool reads_declarations() const { return !options_.afresh; }
  static constexpr buffer<type, 4> stated_arguments(const region& body) {
    return types_of_values<Node>(ir::arguments(body));
  }

  // False leaves the node's results open. `depth` counts the regions and calls around it.
  constexpr bool admits(const Node& node, size_t depth) {
    ++visited_;
    if (is_stopped_) return false;
    if (depth > max_depth) return stop(node, to_text("regions and calls nest more than ", max_depth, " deep"));
    if (visited_ > max_visits_) return stop(node, "its loops and calls unfold to more nodes than the limit");
    return true;
  }

  [[nodiscard]] constexpr bool is_stopped() const { return is_stopped_; }

  // These two report what they refuse.
  constexpr bool takes_arguments(const Node& node, size_t /*region*/, size_t passed, size_t stated) {
    return passed == stated || refuse_count(node, errc::region_count, "a region with ", {passed, "argument"}, stated);
  }
  constexpr bool takes_call(const Node& node, size_t operands, size_t parameters, size_t yields) {
    const size_t results = std::size(ir::results(node));
    if (operands != parameters) return refuse_count(node, errc::operand_count, "", {parameters, "operand"}, operands);
    return results == yields || refuse_count(node, errc::result_count, "", {yields, "result"}, results);
  }

  // `run(op, call)` infers under the facts.
  template <class Run>
  static constexpr inference infer(const Node& /*node*/, const op_view& op, const call& args, const Run& run) {
    return run(op, args);
  }
  // Each follows the setting of that value's type.
  static constexpr void after_result(const Node& /*node*/, const value_of<Node>& /*value*/) {}
  static constexpr void after_argument(const Node& /*node*/, const region& /*body*/, size_t /*position*/) {}

  template <class Run>
  constexpr void within_region(const Node& /*node*/, size_t /*region*/, bool never_runs, const Run& run) {
    const bool was_dead = is_dead_;
    const size_t errors = error_count_;
    is_dead_ = was_dead || never_runs;
    run();
    is_dead_ = was_dead;
    if (never_runs) error_count_ = errors;
  }
  template <class Run>
  constexpr void within_call(const Node& node, const region& /*body*/, const Run& run) {
    const text outer_calls = calls_;
    calls_ = to_text(", called by ", name_of(node).view());
    run();
    calls_ = outer_calls;
  }

  // Of the code that runs, or that may.
  [[nodiscard]] constexpr size_t error_count() const { return error_count_; }
  OPSIG_DETAIL_COLD constexpr void report(const Node& node, const diagnostic& error) {
    ++error_count_;
    (is_dead_ ? report_.warnings : report_.errors).push_back({refer_to(node), name_of(node), error});
  }

  // The node is about to teach the facts something, which will have that origin.
  constexpr text name_origin(const Node& node, reasoning::origin_id origin) {
    teachers_.resize(origin + 1);
    teachers_.back() = refer_to(node);
    return name_of(node);
  }

  constexpr graph_report<Node> finish(const reasoning::knowledge& known) {
    for (const auto& [needed, origin] : once<&reasoning::knowledge::guards>(known))
      if (origin < teachers_.size() && teachers_[origin]) report_.requirements.push_back({needed, *teachers_[origin]});
    return static_cast<graph_report<Node>&&>(report_);
  }

 private:
  // By its name, or else by its op and its place.
  [[nodiscard]] constexpr text name_of(const Node& node) const {
    if constexpr (has_node_names<Node>) {
      const text name(ir::name(node));
      if (!name.empty()) return to_text("node ", named(name), calls_.view());
    }
    const op_view op = ir::op(node);
    text name = to_text("the ", op.name().empty() ? "call" : op.name());
    location where;
    if constexpr (requires { ir::where(node); }) where = ir::where(node);
    if (where)
      name << " at " << where;
    else
      name << " at step " << visited_;
    return name << calls_.view();
  }

  constexpr bool refuse_count(const Node& node, errc code, std::string_view start, counted expected, size_t found) {
    diagnostic error(code);
    error.in_op(op_view(ir::op(node)).name()).mismatch(to_text(start, expected), to_text(found));
    if constexpr (requires { ir::where(node); }) error.at(ir::where(node));
    report(node, error);
    return false;
  }
  constexpr bool stop(const Node& node, std::string_view why) {
    is_dead_ = false;
    is_stopped_ = true;
    report(node, diagnostic(errc::limit, why));
    return false;
  }

  graph_options options_;
  graph_report<Node> report_;
  std::vector<std::optional<node_ref<const Node>>> teachers_;  // by origin
  text calls_;
  size_t max_visits_;
  size_t visited_ = 0;
  size_t error_count_ = 0;
  bool is_dead_ = false;
  bool is_stopped_ = false;
};

}  // namespace opsig::detail
