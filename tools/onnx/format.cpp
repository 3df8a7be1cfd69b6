// A model as an opsig program. A function of the model has no types of its own, so each call gets a typed copy.
#include <algorithm>
#include <opsig/runtime/chain.hpp>
#include <opsig/text/print.hpp>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "analysis.hpp"
#include "call_frame.hpp"
#include "callees.hpp"
#include "infer.hpp"

namespace opsig::onnx_tool {
namespace {

class program_writer {
 public:
  program_writer(program& model, const proto::model& source, opsig::program& out, findings& log)
      : model_(model), out_(out), log_(log), callable_(source, {}, {}, log), written_(model.types.size()) {}

  void write_model() {
    if (const int version = callable_.version_of("", {}); version != 0) {
      out_.add_use("onnx", version);
      out_.add_blank_line();
    }
    out_.begin_function({.name = "main"});
    write_block(*model_.main, nullptr);
  }

 private:
  [[nodiscard]] variable variable_for(value_id value) const { return {model_.names[value], model_.types[value]}; }

  /// "Block", then "Block_2": a copy must hide neither another one nor a value.
  std::string fresh_name(std::string_view wanted) {
    if (taken_.empty()) {
      for (const std::string_view name : model_.names) {
        taken_.emplace(name);
      }
    }
    std::size_t& copies = copies_[wanted];
    std::string name;
    do {
      name = ++copies == 1 ? std::string(wanted) : say(wanted, '_', copies);
    } while (!taken_.insert(name).second);
    return name;
  }

  /// Writes the parameters and statements of the function or region that has just begun, and ends it.
  void write_block(const block& body, const call_frame* frame, std::size_t result_count = SIZE_MAX) {
    spend_on(model_, body.work, open_.size(), log_);
    open_.push_back(&body);
    const auto is_parameter = [&](value_id value) {
      const bool has_default = &body == model_.main && std::ranges::binary_search(body.defaulted_inputs, value);
      return value - body.values.first < body.stated_inputs.size() && !has_default;
    };
    for (value_id value = body.values.first; value < body.first_computed; ++value) {
      const bool is_given = is_parameter(value) && !model_.types[value].is_none();
      written_[value] = is_given ? out_.add_parameter(variable_for(value)) : opsig::value_id{};
    }
    for (value_id value = body.values.first; value < body.first_computed; ++value) {
      if (!is_parameter(value)) {
        written_[value] = out_.add_constant(model_.types[value], variable_for(value));
      }
    }
    for (const step& next : body.steps) {
      write_step(next, frame);
    }
    out_.add_return(written(std::span(body.results).first(std::min(result_count, body.results.size()))));
    out_.end_block();
    open_.pop_back();
  }

  [[nodiscard]] std::vector<opsig::value_id> written(std::span<const value_id> values) const {
    std::vector<opsig::value_id> all;
    for (const value_id value : values) {
      all.push_back(written_[value]);
    }
    return all;
  }

  void write_step(const step& next, const call_frame* frame) {
    std::vector<opsig::value_id> operands = written(next.operands.of(model_.operands));
    std::vector<variable> results;
    for (std::uint32_t i = 0; i < next.results.size; ++i) {
      results.push_back(variable_for(next.results.first + i));
    }
    const value_range made = next.function != nullptr ? write_call(next, frame, operands, results)
                                                      : write_op(next, frame, operands, results);
    for (std::uint32_t i = 0; i < next.results.size; ++i) {
      written_[next.results.first + i] = made[i];
    }
  }

  value_range write_op(const step& next, const call_frame* frame, const std::vector<opsig::value_id>& operands,
                       const std::vector<variable>& results) {
    const std::vector<subgraph> graphs = subgraphs_of(next, frame);
    for (const subgraph& each : graphs) {
      out_.begin_region();
      write_block(model_.blocks.at(each.graph), each.written_in);
    }
    return out_.add_call({.name = next.op ? text(next.op->name()) : op_name(*next.node),
                          .version = next.op ? next.op->since() : callable_.version_of(next.node->domain, {}),
                          .operands = operands,
                          .attrs = attributes_of(next, frame, log_),
                          .results = results,
                          .region_count = graphs.size(),
                          .region_groups = region_groups(next, graphs)});
  }

  value_range write_call(const step& next, const call_frame* frame, std::vector<opsig::value_id>& operands,
                         const std::vector<variable>& results) {
    const block& body = model_.blocks.at(&next.function->body);
    if (std::ranges::find(open_, &body) != open_.end()) {
      log_.abandon(errc::limit, "a function that is passed a graph that calls it cannot be written as text");
    }
    infer_call(model_, next, frame, log_);
    const opsig::value_id function = out_.begin_function({.name = fresh_name(next.function->body.name)});
    const call_frame inner{next.node, next.function, frame};
    write_block(body, &inner, results.size());
    std::erase(operands, opsig::value_id{});
    return out_.add_call({.calls_value = true, .callee = function, .operands = operands, .results = results});
  }

  program& model_;
  opsig::program& out_;
  findings& log_;
  callees callable_;
  std::vector<opsig::value_id> written_;
  std::vector<const block*> open_;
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

report format_model(std::string_view bytes, registry_view extra_ops, std::string& text) {
  analysis result = analyse(bytes, extra_ops);
  if (result.resolved && std::ranges::none_of(result.outcome.findings, spoils_structure)) {
    const chain ops{extra_ops, builtin_ops()};
    opsig::program out(ops.view());
    findings repeated;
    try {
      program_writer(*result.resolved, result.model, out, repeated).write_model();
      text += print_program(out).view();
    } catch (const check_abandoned&) {
      result.outcome.findings.push_back(repeated.take().back());
      result.outcome.ok = false;
    }
  }
  return std::move(result.outcome);
}

}  // namespace opsig::onnx_tool
