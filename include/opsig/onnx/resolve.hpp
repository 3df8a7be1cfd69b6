// Looks up every name of a model: ops, functions and values.
#pragma once

#include <algorithm>
#include <map>
#include <opsig/infer/unify.hpp>
#include <opsig/onnx/callees.hpp>
#include <opsig/onnx/convert.hpp>
#include <opsig/onnx/name_table.hpp>
#include <opsig/onnx/order.hpp>
#include <opsig/onnx/resolved_model.hpp>
#include <utility>

namespace opsig::inline v2::onnx::detail::models {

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
std::string spelt_cycle(const std::vector<std::uint32_t>& cycle, std::string_view verb, const auto& name_of) {
  constexpr std::size_t shown = 8;
  std::string out;
  for (std::size_t i = 0; i < cycle.size() && i < shown; ++i) {
    out += say(quote(name_of(cycle[i])), verb);
  }
  return out + (cycle.size() > shown ? say("...", verb) : "") + say(quote(name_of(cycle[0])));
}

/// What every graph of a model shares while it is resolved.
struct resolution {
  resolved_model& out;
  findings& log;
  callees& callable;
  imports of_function{};
  const proto::function* function = nullptr;
  std::vector<const proto::function*> called{};
};

class graph_resolver {
  /// One more than a value's position in its graph, since the table of names keeps 0 for itself.
  using value_id = std::uint32_t;

 public:
  graph_resolver(resolution& shared, const proto::graph& source, graph_resolver* outer)
      : shared_(shared),
        log_(shared.log),
        source_(source),
        outer_(outer),
        graph_(shared.out.graphs[&source]),
        notes_(graph_.notes),
        counts_(count_parts(source)),
        table_(names_, counts_.values) {}

  graph& run() {
    graph_.name = source_.name;
    reserve_parts();
    define_values();
    declare(source_.declared, "value");
    declare(source_.outputs, "output");
    next_result_ = id_at(notes_.first_computed);
    for (const proto::node& next : source_.nodes) {
      add_node(next);
    }
    const std::size_t first_output = notes_.links.size();
    for (const proto::value_info& output : source_.outputs) {
      notes_.links.push_back(use(output.name, {"output", output.name}));
    }
    graph_.outputs = std::span(notes_.links).subspan(first_output);
    if (is_unsorted_) {
      sort_nodes();
    }
    notes_.work = 1 + notes_.first_computed + source_.outputs.size() + source_.declared.size();
    shared_.out.work += notes_.work;
    shared_.out.node_count += source_.nodes.size();
    return graph_;
  }

  static void add_subgraphs(resolution& shared, std::span<const proto::attribute> attributes, graph_resolver* outer) {
    for (const proto::attribute& given : attributes) {
      if (is_graph(given) && given.reference.empty()) {
        const findings::inside in_subgraph(shared.log, {"subgraph", given.name});
        for (const proto::graph& source : given.as<proto::graph>()) {
          graph_resolver(shared, source, outer).run();
        }
      }
    }
  }

 private:
  struct part_counts {
    std::size_t values = 0;
    std::size_t links = 0;
    std::size_t attrs = 0;
  };
  static part_counts count_parts(const proto::graph& source) {
    part_counts counts{source.inputs.size() + source.initializers.size(), source.inputs.size() + source.outputs.size()};
    for (const proto::node& next : source.nodes) {
      counts.values += next.outputs.size();
      counts.links += next.inputs.size() + next.outputs.size();
      counts.attrs += next.attributes.size();
    }
    return counts;
  }
  /// Nodes and values point into these lists, which therefore never grow past this.
  void reserve_parts() {
    names_.reserve(counts_.values + 1);
    graph_.values.reserve(counts_.values);
    graph_.nodes.reserve(source_.nodes.size());
    notes_.links.reserve(counts_.links);
    notes_.attrs.reserve(counts_.attrs);
    notes_.declarations.reserve(source_.declared.size() + source_.outputs.size());
  }

  static value_id id_at(std::size_t position) { return static_cast<value_id>(position + 1); }
  [[nodiscard]] value& at(value_id id) const { return graph_.values[id - 1]; }

  /// A value that repeats an earlier one's name gets none.
  value& define(std::string_view name, const place& where) {
    const bool is_repeated = !name.empty() && table_.add(name, size_of(names_)) != name_table::absent;
    if (is_repeated) {
      log_.error(where, errc::redefinition, say("the value ", quote(name), " is defined twice"));
    }
    value& added = graph_.values.emplace_back();
    added.name = names_.emplace_back(is_repeated ? "" : name);
    return added;
  }

  void define_values() {
    for (const proto::value_info& input : source_.inputs) {
      const place where{"input", input.name};
      value& added = define(input.name, where);
      added.type = converter(log_, where).type_of(input.type);
      notes_.stated_inputs.push_back(added.type);
      notes_.links.push_back(&added);
    }
    graph_.inputs = notes_.links;
    define_initializers();
    notes_.first_computed = graph_.values.size();
    for (const proto::node& next : source_.nodes) {
      for (const std::string_view name : next.outputs) {
        define(name, next);
      }
    }
  }

  /// Of two with one name the last counts, as in onnxruntime.
  void define_initializers() {
    std::map<value_id, type> defaults;
    for (const proto::tensor& initializer : source_.initializers) {
      const place where{"initializer", initializer.name};
      const value_id before = table_.find(initializer.name);
      const bool is_new = before == name_table::absent;
      const bool is_input = before < id_at(source_.inputs.size());
      type& into = is_new ? define(initializer.name, where).type : is_input ? defaults[before] : at(before).type;
      into = converter(log_, where).type_of(initializer);
    }
    for (const auto& [input, given] : defaults) {
      take_default(at(input), given);
    }
  }

  /// An input with an initializer has that value, unless its type says that values of other shapes are expected.
  void take_default(value& input, const type& given) {
    if (!compatible(input.type, given)) {
      log_.error({"input", input.name}, errc::type_mismatch,
                 say("it is declared as ", input.type, ", but its initializer is ", given.without_values()));
    } else if (input.type.is_static() || !input.type.has_rank()) {
      input.type = given;
      input.notes.has_default = true;
      ++notes_.defaulted_inputs;
    }
  }

  void declare(std::span<const proto::value_info> infos, std::string_view noun) {
    for (const proto::value_info& info : infos) {
      type stated = converter(log_, {noun, info.name}).type_of(info.type);
      if (const value_id id = table_.find(info.name); id != name_table::absent && !stated.is_unknown()) {
        notes_.declarations.push_back({std::move(stated), noun, at(id).notes.declared});
        at(id).notes.declared = &notes_.declarations.back();
      }
    }
  }

  value* use(std::string_view name, const place& where) {
    // Most nodes use the result of the one before, which then costs no lookup.
    if (next_result_ > id_at(notes_.first_computed) && !name.empty() && same_name(name, names_[next_result_ - 1])) {
      return &at(next_result_ - 1);
    }
    for (graph_resolver* scope = this; scope != nullptr; scope = scope->outer_) {
      if (const value_id id = scope->table_.find(name); id != name_table::absent) {
        scope->is_unsorted_ = scope->is_unsorted_ || id >= scope->next_result_;
        if (scope != this) {
          scope->captures_.emplace_back(size_of(scope->graph_.nodes) - 1, &scope->at(id));
        }
        return &scope->at(id);
      }
    }
    log_.error(where, errc::unknown_name, say("no input, initializer or node defines the value ", quote(name)));
    return shared_.out.undefined.get();
  }

  /// ONNX gives a skipped operand or result the name "".
  static std::size_t without_skipped_tail(std::span<const std::string_view> names) {
    std::size_t count = names.size();
    while (count > 0 && names[count - 1].empty()) {
      --count;
    }
    return count;
  }

  void add_node(const proto::node& source) {
    node& made = graph_.nodes.emplace_back();
    made.notes.source = &source;
    find_callee(source, made);
    add_inputs(source, made);
    add_outputs(source, made);
    add_attributes(source, made);
    made.notes.work += 1 + size_of(made.inputs) + size_of(source.outputs);
    shared_.out.work += made.notes.work;
    next_result_ += size_of(source.outputs);
  }

  void find_callee(const proto::node& source, node& made) {
    const callee found = shared_.callable.find(source, shared_.of_function);
    made.notes.is_broken = found.is_broken;
    if (found.op) {
      made.op = *found.op;
    } else if (found.function != nullptr) {
      made.function = &shared_.out.graphs[&found.function->body];
      shared_.called.push_back(found.function);
    }
  }

  void add_inputs(const proto::node& source, node& made) {
    const std::size_t first = notes_.links.size();
    for (const std::string_view name : source.inputs.first(without_skipped_tail(source.inputs))) {
      notes_.links.push_back(name.empty() ? nullptr : use(name, source));
    }
    made.inputs = std::span(notes_.links).subspan(first);
  }

  static bool ends_in_variadic_output(const node& made) {
    return calls_op(made) && !made.op.outputs().empty() &&
           made.op.outputs()[made.op.outputs().size() - 1].is_variadic();
  }
  void add_outputs(const proto::node& source, node& made) {
    std::size_t count = without_skipped_tail(source.outputs);
    if (count != source.outputs.size() && ends_in_variadic_output(made)) {
      count = source.outputs.size();
    }
    const std::size_t first = notes_.links.size();
    for (value_id i = 0; i < count; ++i) {
      notes_.links.push_back(&at(next_result_ + i));
    }
    made.outputs = std::span(notes_.links).subspan(first);
  }

  void add_attributes(const proto::node& source, node& made) {
    bool has_references = false;
    bool has_graphs = false;
    for (const proto::attribute& given : source.attributes) {
      has_references = has_references || !given.reference.empty();
      has_graphs = has_graphs || is_graph(given);
      made.notes.is_broken = made.notes.is_broken || lacks_value(given);
      made.notes.work += static_cast<std::uint32_t>(1 + given.count / 16);
    }
    if (has_references && shared_.function == nullptr) {
      log_.error(source, errc::unknown_name, "an attribute refers to a function's attribute, outside any function");
      made.notes.is_broken = true;
    }
    if (has_graphs) {
      const findings::inside in_node(log_, source);
      add_subgraphs(shared_, source.attributes, this);
    }
    if ((has_references || has_graphs) && made.function == nullptr) {
      made.notes.bound = std::make_unique<bound_attributes>();
    } else if (calls_op(made)) {
      convert_attributes(source, made);
    }
  }

  void convert_attributes(const proto::node& source, node& made) {
    const std::size_t errors = log_.errors_met();
    const std::size_t first = notes_.attrs.size();
    const converter convert(log_, source);
    for (const proto::attribute& given : source.attributes) {
      if (!is_private(given)) {
        append_made(notes_.attrs,
                    [&] { return named_attr{given.name, convert.attribute_of(given, given.name, &made.op)}; });
      }
    }
    made.attrs = std::span(notes_.attrs).subspan(first);
    made.notes.is_broken = made.notes.is_broken || log_.errors_met() != errors;
  }

  /// For each node, the positions of those that compute what it or its subgraphs use.
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> needs_of_nodes() const {
    std::unordered_map<const value*, std::uint32_t> producers;
    for (std::uint32_t position = 0; position < graph_.nodes.size(); ++position) {
      for (const value* const result : graph_.nodes[position].outputs) {
        producers.emplace(result, position);
      }
    }
    std::vector<std::vector<std::uint32_t>> needs(graph_.nodes.size());
    const auto need = [&](std::uint32_t user, const value* used) {
      if (const auto found = producers.find(used); found != producers.end()) {
        needs[user].push_back(found->second);
      }
    };
    for (std::uint32_t user = 0; user < graph_.nodes.size(); ++user) {
      for (const value* const operand : graph_.nodes[user].inputs) {
        need(user, operand);
      }
    }
    for (const auto& [user, used] : captures_) {
      need(user, used);
    }
    return needs;
  }

  void sort_nodes() {
    const ordering sorted = order_by_need(needs_of_nodes());
    if (sorted.cycle.empty()) {
      log_.deviation({"graph", source_.name}, errc::bad_file,
                     "a node comes before one that it needs, which ONNX forbids");
    } else {
      const auto result_of = [&](std::uint32_t index) { return source_.nodes[index].outputs[0]; };
      log_.error(source_.nodes[sorted.cycle[0]], errc::bad_file,
                 "the graph has a cycle: " + spelt_cycle(sorted.cycle, " needs ", result_of));
    }
    std::vector<node> nodes;
    nodes.reserve(sorted.order.size());
    for (const std::uint32_t index : sorted.order) {
      nodes.push_back(std::move(graph_.nodes[index]));
    }
    graph_.nodes = std::move(nodes);
  }

  resolution& shared_;
  findings& log_;
  const proto::graph& source_;
  graph_resolver* outer_;
  graph& graph_;
  graph_notes& notes_;
  part_counts counts_;
  std::vector<std::string_view> names_{""};  ///< by value_id
  name_table table_;
  value_id next_result_ = 0;  ///< values from here on belong to the current node and later ones
  bool is_unsorted_ = false;
  std::vector<std::pair<std::uint32_t, const value*>> captures_;  ///< a node, and a value that its subgraph uses
};

inline void resolve_functions(resolution& shared, std::span<const proto::function> functions) {
  std::vector<std::vector<std::uint32_t>> calls;
  for (const proto::function& function : functions) {
    const findings::inside in_function(shared.log, {"function", function.body.name});
    shared.function = &function;
    shared.of_function = shared.callable.read_imports(function.opsets);
    shared.called.clear();
    graph_resolver(shared, function.body, nullptr).run().notes.function = &function;
    graph_resolver::add_subgraphs(shared, function.defaults, nullptr);
    calls.emplace_back();
    for (const proto::function* const called : shared.called) {
      calls.back().push_back(static_cast<std::uint32_t>(called - functions.data()));
    }
  }
  if (const std::vector<std::uint32_t> cycle = order_by_need(calls).cycle; !cycle.empty()) {
    const auto name_of = [&](std::uint32_t index) { return functions[index].body.name; };
    shared.log.error({"function", name_of(cycle[0])}, errc::bad_file,
                     "it is recursive, which ONNX forbids: " + spelt_cycle(cycle, " calls ", name_of));
  }
}

/// The result points into `model`. Throws check_abandoned.
inline resolved_model resolve(const proto::model& model, registry_view builtin, registry_view extra, findings& log) {
  resolved_model out;
  out.ir_version = model.ir_version;
  callees callable(model, builtin, extra, log);
  resolution shared{out, log, callable};
  out.main = &graph_resolver(shared, model.main, nullptr).run();
  resolve_functions(shared, model.functions);
  return out;
}

}  // namespace opsig::inline v2::onnx::detail::models
