#include "resolve.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "callees.hpp"
#include "order.hpp"

namespace opsig::onnx_tool {
namespace {

std::uint32_t size_of(const auto& list) { return static_cast<std::uint32_t>(list.size()); }

/// Builds the new item in place, since types and attributes are too large to move cheaply.
template <class T, class Make>
void append_made(std::vector<T>& list, const Make& make) {
  struct maker {
    const Make& make;
    operator T() const { return make(); }
  };
  list.emplace_back(maker{make});
}

/// "'a' needs 'b' needs 'a'", shortened when long.
std::string chain(const std::vector<std::uint32_t>& cycle, std::string_view verb, const auto& name_of) {
  constexpr std::size_t shown = 8;
  std::string out;
  for (std::size_t i = 0; i < cycle.size() && i < shown; ++i) {
    out += say(quote(name_of(cycle[i])), verb);
  }
  return out + (cycle.size() > shown ? say("...", verb) : "") + say(quote(name_of(cycle[0])));
}

/// What every graph of a model shares while it is resolved.
struct resolution {
  program& out;
  findings& log;
  callees& callable;
  imports of_function{};
  const proto::function* function = nullptr;
  std::vector<const proto::function*> called{};
};

class graph_resolver {
 public:
  graph_resolver(resolution& shared, const proto::graph& graph, graph_resolver* outer)
      : shared_(shared),
        out_(shared.out),
        log_(shared.log),
        graph_(graph),
        outer_(outer),
        block_(shared.out.blocks[&graph]),
        table_(shared.out.names, value_count(graph)) {}

  const block& run() {
    block_.graph = &graph_;
    define_values();
    declare(graph_.declared, "value");
    declare(graph_.outputs, "output");
    block_.steps.reserve(graph_.nodes.size());
    next_result_ = block_.first_computed;
    for (const proto::node& node : graph_.nodes) {
      add_step(node);
    }
    for (const proto::value_info& output : graph_.outputs) {
      block_.results.push_back(use(output.name, {"output", output.name}));
    }
    if (is_unsorted_) {
      sort_steps();
    }
    block_.work += 1 + block_.values.size + graph_.outputs.size() + graph_.declared.size();
    out_.work += block_.work;
    out_.nodes += graph_.nodes.size();
    return block_;
  }

 private:
  static std::size_t value_count(const proto::graph& graph) {
    std::size_t count = graph.inputs.size() + graph.initializers.size();
    for (const proto::node& node : graph.nodes) {
      count += node.outputs.size();
    }
    return count;
  }

  [[nodiscard]] bool is_main() const { return outer_ == nullptr && shared_.function == nullptr; }

  /// Gives the input or initializer that already has the name, if one does.
  value_id define(std::string_view name, const place& at, bool is_initializer = false) {
    const value_id before = name.empty() ? name_table::absent : table_.add(name, size_of(out_.names));
    if (is_initializer && before != name_table::absent) {
      return before;
    }
    if (before != name_table::absent) {
      log_.error(at, errc::redefinition, say("the value ", quote(name), " is defined twice"));
    }
    out_.names.push_back(before == name_table::absent ? name : "");
    return name_table::absent;
  }

  void define_values() {
    block_.values.first = size_of(out_.names);
    if (is_main()) {
      out_.names.reserve(out_.names.size() + value_count(graph_));
      out_.types.reserve(out_.names.capacity());
    }
    for (const proto::value_info& input : graph_.inputs) {
      define(input.name, {"input", input.name});
      out_.types.push_back(converter(log_, {"input", input.name}).type_of(input.type));
    }
    std::map<value_id, type> defaults;
    for (const proto::tensor& tensor : graph_.initializers) {
      const place at{"initializer", tensor.name};
      // Of two with one name the last counts, as in onnxruntime.
      if (const value_id before = define(tensor.name, at, true); before == name_table::absent) {
        append_made(out_.types, [&] { return converter(log_, at).type_of(tensor); });
      } else {
        const bool is_input = before < block_.values.first + graph_.inputs.size();
        (is_input ? defaults[before] : out_.types[before]) = converter(log_, at).type_of(tensor);
      }
    }
    block_.first_computed = size_of(out_.names);
    for (const proto::node& node : graph_.nodes) {
      for (const std::string_view name : node.outputs) {
        define(name, node);
      }
    }
    block_.values.size = size_of(out_.names) - block_.values.first;
    out_.types.resize(out_.names.size());
    out_.declared.resize(out_.names.size());
    const auto inputs = std::span(out_.types).subspan(block_.values.first, graph_.inputs.size());
    block_.stated_inputs.assign(inputs.begin(), inputs.end());

    for (const auto& [input, value] : defaults) {
      take_default(input, value);
    }
  }

  /// An input with an initializer has that value, unless its type says that values of other shapes are expected.
  void take_default(value_id input, const type& value) {
    type& stated = out_.types[input];
    if (!compatible(stated, value)) {
      log_.error({"input", out_.names[input]}, errc::type_mismatch,
                 say("it is declared as ", stated, ", but its initializer is ", value.without_values()));
    } else if (stated.is_static() || !stated.has_rank()) {
      stated = value;
      block_.defaulted_inputs.push_back(input);
    }
  }

  void declare(std::span<const proto::value_info> infos, std::string_view noun) {
    for (const proto::value_info& info : infos) {
      type stated = converter(log_, {noun, info.name}).type_of(info.type);
      if (const value_id value = table_.find(info.name); value != name_table::absent && !stated.is_unknown()) {
        out_.declarations.push_back({std::move(stated), noun, out_.declared[value]});
        out_.declared[value] = size_of(out_.declarations) - 1;
      }
    }
  }

  value_id use(std::string_view name, const place& at) {
    // Most nodes use the result of the one before, which then costs no lookup.
    if (next_result_ > block_.first_computed && !name.empty() && same_name(name, out_.names[next_result_ - 1])) {
      return next_result_ - 1;
    }
    for (graph_resolver* scope = this; scope != nullptr; scope = scope->outer_) {
      if (const value_id value = scope->table_.find(name); value != name_table::absent) {
        scope->is_unsorted_ = scope->is_unsorted_ || value >= scope->next_result_;
        if (scope != this) {
          scope->captures_.emplace_back(size_of(scope->block_.steps), value);
        }
        return value;
      }
    }
    log_.error(at, errc::unknown_name, say("no input, initializer or node defines the value ", quote(name)));
    return undefined_value;
  }

  /// ONNX gives a skipped operand or result the name "".
  static std::size_t without_skipped_tail(std::span<const std::string_view> names) {
    std::size_t count = names.size();
    while (count > 0 && names[count - 1].empty()) {
      --count;
    }
    return count;
  }

  void add_step(const proto::node& node) {
    step next;
    next.node = &node;
    shared_.callable.find(node, shared_.of_function, next);
    if (next.function != nullptr) {
      shared_.called.push_back(next.function);
    }
    const auto inputs = node.inputs.first(without_skipped_tail(node.inputs));
    next.operands = {size_of(out_.operands), size_of(inputs)};
    for (const std::string_view name : inputs) {
      out_.operands.push_back(name.empty() ? skipped_value : use(name, node));
    }
    next.results = {next_result_, static_cast<std::uint32_t>(without_skipped_tail(node.outputs))};
    if (next.results.size != node.outputs.size() && next.op && !next.op->outputs().empty() &&
        next.op->outputs()[next.op->outputs().size() - 1].is_variadic()) {
      next.results.size = size_of(node.outputs);
    }
    add_attributes(node, next);
    block_.work += 1 + inputs.size();
    block_.steps.push_back(next);
    next_result_ += size_of(node.outputs);
  }

  void add_attributes(const proto::node& node, step& next) {
    for (const proto::attribute& given : node.attributes) {
      next.has_references = next.has_references || !given.reference.empty();
      next.has_graphs = next.has_graphs || is_graph(given);
      next.is_broken = next.is_broken || lacks_value(given);
      block_.work += 1 + given.count / 16;
    }
    if (next.has_references && shared_.function == nullptr) {
      log_.error(node, errc::unknown_name, "an attribute refers to a function's attribute, outside any function");
      next.is_broken = true;
    }
    if (next.has_graphs) {
      const findings::inside in_node(log_, node);
      add_subgraphs(shared_, node.attributes, this);
    }
    if (next.op && !next.has_references && !next.has_graphs) {
      const std::size_t errors = log_.errors_met();
      next.attrs.first = size_of(out_.attrs);
      const converter convert(log_, node);
      for (const proto::attribute& given : node.attributes) {
        if (!is_private(given)) {
          append_made(out_.attrs,
                      [&] { return named_attr{given.name, convert.attribute_of(given, given.name, &*next.op)}; });
        }
      }
      next.attrs.size = size_of(out_.attrs) - next.attrs.first;
      next.is_broken = next.is_broken || log_.errors_met() != errors;
    }
  }

  /// The index of the step that computes a value of this graph, while the steps are in the file's order.
  [[nodiscard]] std::uint32_t producer(value_id value) const {
    const auto after = std::ranges::upper_bound(block_.steps, value, {}, [](const step& s) { return s.results.first; });
    return static_cast<std::uint32_t>(after - block_.steps.begin() - 1);
  }

  void sort_steps() {
    std::vector<std::vector<std::uint32_t>> needs(block_.steps.size());
    const auto need = [&](std::uint32_t user, value_id value) {
      if (value >= block_.first_computed && value < block_.values.first + block_.values.size) {
        needs[user].push_back(producer(value));
      }
    };
    for (std::uint32_t user = 0; user < block_.steps.size(); ++user) {
      for (const value_id value : block_.steps[user].operands.of(out_.operands)) {
        need(user, value);
      }
    }
    for (const auto& [user, value] : captures_) {
      need(user, value);
    }
    const ordering sorted = order_by_need(needs);
    if (sorted.cycle.empty()) {
      log_.deviation({"graph", graph_.name}, errc::bad_file,
                     "a node comes before one that it needs, which ONNX forbids");
    } else {
      const auto result_of = [&](std::uint32_t index) { return graph_.nodes[index].outputs[0]; };
      log_.error(graph_.nodes[sorted.cycle[0]], errc::bad_file,
                 "the graph has a cycle: " + chain(sorted.cycle, " needs ", result_of));
    }
    std::vector<step> steps;
    for (const std::uint32_t index : sorted.order) {
      steps.push_back(block_.steps[index]);
    }
    block_.steps = std::move(steps);
  }

 public:
  static void add_subgraphs(resolution& shared, std::span<const proto::attribute> attributes, graph_resolver* outer) {
    for (const proto::attribute& given : attributes) {
      if (is_graph(given) && given.reference.empty()) {
        const findings::inside in_subgraph(shared.log, {"subgraph", given.name});
        for (const proto::graph& graph : given.as<proto::graph>()) {
          graph_resolver(shared, graph, outer).run();
        }
      }
    }
  }

 private:
  resolution& shared_;
  program& out_;
  findings& log_;
  const proto::graph& graph_;
  graph_resolver* outer_;
  block& block_;
  name_table table_;
  value_id next_result_ = 0;  ///< values from here on belong to the current node and later ones
  bool is_unsorted_ = false;
  std::vector<std::pair<std::uint32_t, value_id>> captures_;  ///< a step, and a value that its subgraph uses
};

void resolve_functions(resolution& shared, std::span<const proto::function> functions) {
  std::vector<std::vector<std::uint32_t>> calls;
  for (const proto::function& function : functions) {
    const findings::inside in_function(shared.log, {"function", function.body.name});
    shared.function = &function;
    shared.of_function = shared.callable.read_imports(function.opsets);
    shared.called.clear();
    graph_resolver(shared, function.body, nullptr).run();
    graph_resolver::add_subgraphs(shared, function.defaults, nullptr);
    calls.emplace_back();
    for (const proto::function* const callee : shared.called) {
      calls.back().push_back(static_cast<std::uint32_t>(callee - functions.data()));
    }
  }
  if (const std::vector<std::uint32_t> cycle = order_by_need(calls).cycle; !cycle.empty()) {
    const auto name_of = [&](std::uint32_t index) { return functions[index].body.name; };
    shared.log.error({"function", name_of(cycle[0])}, errc::bad_file,
                     "it is recursive, which ONNX forbids: " + chain(cycle, " calls ", name_of));
  }
}

}  // namespace

program resolve(const proto::model& model, registry_view builtin, registry_view extra, findings& log) {
  program out;
  std::size_t operands = 0;
  std::size_t attributes = 0;
  for (const proto::node& node : model.main.nodes) {
    operands += node.inputs.size();
    attributes += node.attributes.size();
  }
  out.operands.reserve(operands);
  out.attrs.reserve(attributes);

  callees callable(model, builtin, extra, log);
  resolution shared{out, log, callable};
  out.main = &graph_resolver(shared, model.main, nullptr).run();
  resolve_functions(shared, model.functions);
  return out;
}

}  // namespace opsig::onnx_tool
