// Walks the main graph or a function, with its subgraphs.
#pragma once

#include <opsig/onnx/conformance/calls.hpp>
#include <opsig/onnx/conformance/declared_types.hpp>
#include <opsig/onnx/conformance/names.hpp>
#include <opsig/onnx/default_domain.hpp>

namespace opsig::inline v2::onnx::detail::models::conformance {

/// 0 if the domain is imported under neither of its names.
inline std::int64_t version_in(const versions& imports, std::string_view domain) {
  auto found = imports.find(plain_domain(domain));
  if (found == imports.end()) {
    found = imports.find(shown_domain(domain));
  }
  return found == imports.end() ? 0 : found->second;
}

/// `visit` is called with every node.
template <class Visit>
class graph_check {
 public:
  graph_check(const context& in, Visit visit) : in_(in), visit_(visit) {}

  void check_graph(const proto::graph& graph, scope* outer) {
    if (graph.name.empty()) {
      in_.log.deviation({"graph", ""}, errc::bad_file, "a graph must have a name");
    }
    if (std::ranges::count(graph.inputs, std::string_view(), &proto::value_info::name) != 0) {
      in_.log.deviation({"input", ""}, errc::bad_file, "an input must have a name");
    }
    for (const proto::tensor& initializer : graph.initializers) {
      tensor_check(in_, {"initializer", initializer.name}).run(initializer);
    }
    check_body(graph, outer);
  }

  /// What a function has in common with a graph.
  void check_body(const proto::graph& graph, scope* outer) {
    scope names(graph, outer);
    check_declared_types(in_, graph);
    check_names(in_, graph, names);
    for (const proto::node& node : graph.nodes) {
      check_node(node, names);
      check_result_names(in_, node, names);
      names.pass_node();
    }
    check_output_names(in_, graph, names);
  }

  void check_subgraphs(const proto::attribute& given, scope* outer) {
    if (is_graph(given) && given.filled.has(given.kind)) {
      const findings::inside in_subgraph(in_.log, {"subgraph", given.name});
      for (const proto::graph& graph : given.as<proto::graph>()) {
        check_graph(graph, outer);
      }
    }
  }

 private:
  void check_node(const proto::node& node, scope& names) {
    visit_(node);
    if (node.domain == spelt_out_domain || !in_.imports.contains(node.domain)) {
      report_domain(node);
    }
    if (node.inputs.empty() && node.outputs.empty()) {
      in_.log.deviation(node, errc::result_count, "a node must have an input or an output");
    }
    if (call_check::is_needed(in_, node)) {
      const std::optional<op_view> op = in_.around.find_op(node, version_in(in_.imports, node.domain));
      check_repeats(node, op.has_value());
      if (op) {
        call_check(in_, node, *op).run();
      }
    }
    for (const proto::attribute& given : node.attributes) {
      check_attribute(in_, node, given, names.is_nested());
      if (is_graph(given)) {
        const findings::inside in_node(in_.log, node);
        check_subgraphs(given, &names);
      }
    }
  }

  void check_repeats(const proto::node& node, bool calls_op) const {
    const std::optional<std::string_view> name = repeated_name(node.attributes, &proto::attribute::name);
    if (!name) {
      return;
    }
    const std::string message = say("attribute ", quote(*name), " is given twice; remove one");
    if (!in_.is_inferred || name->starts_with("__")) {
      in_.log.deviation(node, errc::duplicate_attribute, message);
    } else if (!calls_op) {
      in_.log.error(node, errc::duplicate_attribute, message);
    }
  }

  void report_domain(const proto::node& node) {
    if (!reported_domains_.insert(node.domain).second) {
      return;
    }
    const auto domain = quote(shown_domain(node.domain));
    if (version_in(in_.imports, node.domain) != 0) {
      in_.log.deviation(node, errc::unknown_version,
                        "the default domain is named 'ai.onnx', where onnx.checker wants the empty name");
    } else if (in_.function != nullptr) {
      in_.log.deviation(node, errc::unknown_version,
                        say("the function does not import the domain ", domain, ", so it has the model's version"));
    } else {
      in_.log.deviation(node, errc::unknown_version,
                        say("the model does not import the domain ", domain, ", so its newest version is assumed"));
    }
  }

  const context& in_;
  Visit visit_;
  std::unordered_set<std::string_view> reported_domains_;
};

}  // namespace opsig::inline v2::onnx::detail::models::conformance
