// The names of a graph's values and nodes. Name resolution reports those that are undefined or defined twice.
#pragma once

#include <algorithm>
#include <opsig/onnx/conformance/context.hpp>
#include <opsig/onnx/name_table.hpp>
#include <unordered_set>
#include <vector>

namespace opsig::inline v2::onnx::detail::models::conformance {

/// Calls `visit` with each item of a list whose name an earlier one has. An empty name is none.
template <class List, class Name, class Visit>
void each_repeat(const List& list, const Name& name_of, const Visit& visit) {
  if (list.size() < 2) {
    return;
  }
  std::vector<std::string_view> names(list.size() + 1);
  name_table seen(names, list.size());
  for (std::uint32_t id = 1; id < names.size(); ++id) {
    names[id] = std::invoke(name_of, list[id - 1]);
    if (!names[id].empty() && seen.add(names[id], id) != name_table::absent) {
      visit(list[id - 1]);
    }
  }
}

/// The values that a graph has defined so far. Few graphs are asked, so they are gathered only then.
class scope {
 public:
  scope(const proto::graph& graph, scope* outer) : graph_(graph), outer_(outer) {}

  void pass_node() { ++nodes_passed_; }
  [[nodiscard]] bool is_nested() const { return outer_ != nullptr; }

  [[nodiscard]] bool outer_defines(std::string_view name) {
    return outer_ != nullptr && (outer_->defines(name) || outer_->outer_defines(name));
  }

  [[nodiscard]] bool defines(std::string_view name) {
    if (!has_arguments_) {
      has_arguments_ = true;
      for (const proto::value_info& input : graph_.inputs) {
        names_.insert(input.name);
      }
      for (const proto::tensor& initializer : graph_.initializers) {
        names_.insert(initializer.name);
      }
    }
    for (; nodes_gathered_ < nodes_passed_; ++nodes_gathered_) {
      const auto outputs = graph_.nodes[nodes_gathered_].outputs;
      names_.insert(outputs.begin(), outputs.end());
    }
    return !name.empty() && names_.contains(name);
  }

 private:
  const proto::graph& graph_;
  scope* outer_;
  std::unordered_set<std::string_view> names_;
  bool has_arguments_ = false;
  std::size_t nodes_passed_ = 0;
  std::size_t nodes_gathered_ = 0;
};

inline std::string hides(std::string_view name) {
  return say("the value ", quote(name), " hides one of an outer graph, which ONNX forbids");
}

inline void check_initializer_names(const context& in, const proto::graph& graph, scope& names) {
  each_repeat(graph.initializers, &proto::tensor::name, [&](const proto::tensor& repeat) {
    in.log.deviation({"initializer", repeat.name}, errc::redefinition, "it is defined twice, and the last one counts");
  });
  const bool must_be_inputs = in.model.ir_version >= 1 && in.model.ir_version <= 3;
  std::unordered_set<std::string_view> inputs;
  if (must_be_inputs || names.is_nested()) {
    for (const proto::value_info& input : graph.inputs) {
      inputs.insert(input.name);
    }
  }
  for (const proto::tensor& initializer : graph.initializers) {
    const place at{"initializer", initializer.name};
    const bool is_input = inputs.contains(initializer.name);
    if (initializer.name.empty()) {
      in.log.deviation(at, errc::bad_file, "an initializer must have a name");
    } else if (must_be_inputs && !is_input && initializer.sparse == nullptr && in.log.is_first("not an input")) {
      in.log.deviation(at, errc::bad_file, "before IR version 4, every initializer must also be an input");
    } else if (!must_be_inputs && is_input) {
      in.log.warn(at, errc::redefinition, "from IR version 4, a subgraph's input must not have an initializer");
    } else if (!is_input && names.outer_defines(initializer.name)) {
      in.log.warn(at, errc::redefinition, hides(initializer.name));
    }
  }
}

/// Before its nodes. What is only a warning here breaks the IR document, but onnx.checker lets it pass.
inline void check_names(const context& in, const proto::graph& graph, scope& names) {
  for (const proto::value_info& input : graph.inputs) {
    if (names.outer_defines(input.name)) {
      in.log.warn({"input", input.name}, errc::redefinition, hides(input.name));
    }
  }
  check_initializer_names(in, graph, names);
  each_repeat(graph.nodes, &proto::node::name, [&](const proto::node& repeat) {
    in.log.warn(repeat, errc::redefinition, "an earlier node has the same name, which onnxruntime refuses");
  });
}

inline void check_result_names(const context& in, const proto::node& node, scope& names) {
  for (const std::string_view name : node.outputs) {
    if (names.outer_defines(name)) {
      in.log.deviation(node, errc::redefinition, hides(name));
    }
  }
}

/// After its nodes.
inline void check_output_names(const context& in, const proto::graph& graph, scope& names) {
  for (const proto::value_info& output : graph.outputs) {
    if (names.outer_defines(output.name) && !names.defines(output.name)) {
      in.log.deviation({"output", output.name}, errc::unknown_name,
                       "a subgraph must not return a value of an outer graph; pass it through Identity");
    }
  }
}

}  // namespace opsig::inline v2::onnx::detail::models::conformance
