// A model as an opsig program. A function of the model has no types of its own, so each call gets a typed copy.
// The types are those of each call on its own, which is what the text would otherwise have to state.
#include <algorithm>
#include <opsig/runtime/chain.hpp>
#include <opsig/text/print.hpp>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "tool.hpp"

namespace opsig::onnx_tool {
namespace {

using namespace onnx::detail::models;
using onnx::finding;
using onnx::graph;
using onnx::node;
using onnx::value;

class program_writer {
 public:
  program_writer(analysis& model, program& out, findings& log)
      : model_(model.resolved),
        out_(out),
        log_(log),
        callable_(*model.source, {}, {}, log),
        inference_(model_, builtin_ops(), nullptr, log),
        budget_(model_, log) {}

  void write_model() {
    if (const int version = callable_.version_of("", {}); version != 0) {
      out_.add_use("onnx", version);
      out_.add_blank_line();
    }
    out_.begin_function({.name = "main"});
    write_block(*model_.main, nullptr);
  }

 private:
  static variable variable_for(const value& named) { return {named.name, named.type}; }

  /// "Block", then "Block_2": a copy must hide neither another one nor a value.
  std::string fresh_name(std::string_view wanted) {
    if (taken_.empty()) {
      take_names_of_values();
    }
    std::size_t& copies = copies_[wanted];
    std::string name;
    do {
      ++copies;
      name = copies == 1 ? std::string(wanted) : say(wanted, '_', copies);
    } while (!taken_.insert(name).second);
    return name;
  }
  void take_names_of_values() {
    taken_.emplace("");
    for (const auto& [source, each] : model_.graphs) {
      for (const value& named : each.values) {
        taken_.emplace(named.name);
      }
    }
  }

  /// Writes the parameters and statements of the function or region that has just begun, and ends it.
  void write_block(const graph& body, const call_frame* frame, std::size_t result_count = SIZE_MAX) {
    budget_.spend(body.notes.work, open_.size());
    open_.push_back(&body);
    write_parameters_and_constants(body);
    for (const node& next : body.nodes) {
      write_node(next, frame);
    }
    out_.add_return(written(body.outputs.first(std::min(result_count, body.outputs.size()))));
    out_.end_block();
    open_.pop_back();
  }

  void write_parameters_and_constants(const graph& body) {
    const auto is_parameter = [&](std::size_t position) {
      const bool has_default = &body == model_.main && body.values[position].notes.has_default;
      return position < body.inputs.size() && !has_default;
    };
    for (std::size_t i = 0; i < body.notes.first_computed; ++i) {
      const value& given = body.values[i];
      written_[&given] =
          is_parameter(i) && !given.type.is_none() ? out_.add_parameter(variable_for(given)) : value_id{};
    }
    for (std::size_t i = 0; i < body.notes.first_computed; ++i) {
      if (const value& given = body.values[i]; !is_parameter(i)) {
        written_[&given] = out_.add_constant(given.type, variable_for(given));
      }
    }
  }

  /// A value that is left out has the empty id.
  [[nodiscard]] std::vector<value_id> written(std::span<value* const> values) {
    std::vector<value_id> all;
    for (const value* const each : values) {
      all.push_back(written_[each]);
    }
    return all;
  }

  void write_node(const node& next, const call_frame* frame) {
    budget_.spend(next.notes.work, 0);
    std::vector<value_id> operands = written(next.inputs);
    std::vector<variable> results;
    for (const value* const result : next.outputs) {
      results.push_back(variable_for(*result));
    }
    const value_range made = next.function != nullptr ? write_call(next, frame, operands, results)
                                                      : write_op(next, frame, operands, results);
    for (std::size_t i = 0; i < next.outputs.size(); ++i) {
      written_[next.outputs[i]] = made[i];
    }
  }

  value_range write_op(const node& next, const call_frame* frame, const std::vector<value_id>& operands,
                       const std::vector<variable>& results) {
    const std::vector<subgraph> graphs = subgraphs_of(next, frame);
    for (const subgraph& each : graphs) {
      out_.begin_region();
      write_block(model_.graphs.at(each.source), each.written_in);
    }
    return out_.add_call({.name = calls_op(next) ? text(next.op.name()) : op_name(*next.notes.source),
                          .version = calls_op(next) ? next.op.since() : callable_.version_of(next.domain(), {}),
                          .operands = operands,
                          .attrs = attributes_of(next, frame, log_),
                          .results = results,
                          .region_count = graphs.size(),
                          .region_groups = region_groups(next, graphs)});
  }

  value_range write_call(const node& next, const call_frame* frame, std::vector<value_id>& operands,
                         const std::vector<variable>& results) {
    const graph& body = *next.function;
    if (std::ranges::find(open_, &body) != open_.end()) {
      log_.abandon(errc::limit, "a function that is passed a graph that calls it cannot be written as text");
    }
    inference_.run_call(next, frame);
    const value_id function = out_.begin_function({.name = fresh_name(body.name)});
    const call_frame inner{next.notes.source, body.notes.function, frame};
    write_block(body, &inner, results.size());
    std::erase(operands, value_id{});
    return out_.add_call({.calls_value = true, .callee = function, .operands = operands, .results = results});
  }

  resolved_model& model_;
  program& out_;
  findings& log_;
  callees callable_;
  model_inference inference_;
  work_budget budget_;
  std::unordered_map<const value*, value_id> written_;
  std::vector<const graph*> open_;
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::string_view, std::size_t> copies_;
};

/// A call that its op rejects can be written, but not a graph whose values have no order or no definition.
bool spoils_structure(const finding& found) {
  const auto is = [&](errc code) { return found.code == code_name(code); };
  return found.is_error && (is(errc::bad_file) || is(errc::unknown_name) || is(errc::redefinition) || is(errc::limit) ||
                            is(errc::negative_dimension));
}

}  // namespace

formatted_model format_model(std::string_view bytes, registry_view other_ops) {
  analysis model = analyse(bytes, builtin_ops(), {.other_ops = other_ops}, reasoning_with::each_call_alone);
  formatted_model result{"", std::move(model.found)};
  if (model.resolved.main == nullptr || std::ranges::any_of(result.findings, spoils_structure)) {
    return result;
  }
  const chain ops{other_ops, builtin_ops()};
  program out(ops.view());
  findings repeated;
  try {
    program_writer(model, out, repeated).write_model();
    result.text = print_program(out).view();
  } catch (const check_abandoned&) {
    result.findings.push_back(repeated.take().back());
  }
  return result;
}

}  // namespace opsig::onnx_tool
