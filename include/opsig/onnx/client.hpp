// What the driver of graph/ asks of an ONNX model. graph/plain_client.hpp explains each member.
#pragma once

#include <opsig/onnx/call_frame.hpp>
#include <opsig/onnx/declared_types.hpp>
#include <opsig/onnx/input_defaults.hpp>
#include <opsig/onnx/leniency.hpp>
#include <opsig/onnx/work_budget.hpp>
#include <utility>

namespace opsig::inline v2::onnx::detail::models {

class model_client {
 public:
  model_client(resolved_model& model, registry_view ops, declared_types& declared, bool uses_facts, findings& log)
      : model_(model),
        ops_(ops),
        declared_(declared),
        log_(log),
        defaults_(model, log),
        budget_(model, log),
        uses_facts_(uses_facts) {}

  static constexpr bool declares_in_place = false;
  static constexpr bool reads_declarations() { return false; }
  static opsig::detail::buffer<type, 4> stated_arguments(const graph* body) {
    opsig::detail::buffer<type, 4> stated;
    for (const type& input : body->notes.stated_inputs) {
      stated.push_back(input);
    }
    return stated;
  }

  /// For a node of a function's body that is inferred on its own.
  void set_frame(const call_frame* frame) { frame_ = frame; }

  bool admits(const node& next, std::size_t depth) {
    budget_.spend(next.notes.work, depth);
    if (next.notes.is_broken) {
      return false;
    }
    return next.notes.bound == nullptr || bind(next, depth);
  }

  /// An input that has an initializer need not be passed.
  bool takes_arguments(const node& owner, std::size_t region, std::size_t passed, std::size_t stated) {
    if (passed <= stated && passed + owner.subgraphs[region]->notes.defaulted_inputs >= stated) {
      return true;
    }
    log_.error(*owner.notes.source, errc::operand_count,
               say("the subgraph ", quote(owner.notes.bound->subgraphs[region].name), " has ", stated,
                   " inputs, but is passed ", passed));
    return false;
  }
  bool takes_call(const node& caller, std::size_t operands, std::size_t parameters, std::size_t yields) {
    return is_at_most(caller, errc::operand_count, " operands", parameters, operands) &&
           is_at_most(caller, errc::result_count, " results", yields, caller.outputs.size());
  }

  /// An unknown op has been reported, and fails without a word.
  template <class Run>
  inference infer(const node& next, const op_view& op, const call& use, const Run& run_under_facts) {
    const auto run = [&](const op_view& chosen, const call& mended) {
      return uses_facts_ ? run_under_facts(chosen, mended) : chosen.infer(mended);
    };
    inference results = run(op, use);
    if (!results && calls_op(next)) {
      results = infer_leniently(*next.notes.source, op, use, ops_, log_, run);
    }
    if (results) {
      note_tolerated(*next.notes.source, op, use, log_);
      defaults_.trace(next, use);
    }
    return results;
  }

  void after_result(const node& producer, value* result) {
    declared_.apply_all(*result, producer.notes.source, open_graphs_ != 0);
  }
  void after_argument(const node& /*owner*/, graph* body, std::size_t position) {
    budget_.spend(position == 0 ? body->notes.work : 0, 0);
    value& argument = body->values[position];
    declared_.apply(argument, {body->notes.stated_inputs[position], "input"}, nullptr, true);
    declared_.apply_all(argument, nullptr, true);
  }

  template <class Run>
  void within_region(const node& owner, std::size_t region, bool never_runs, const Run& run) {
    const subgraph& entered = owner.notes.bound->subgraphs[region];
    const std::size_t errors = error_count();
    defaults_.report_all(owner.inputs);
    {
      const findings::inside in_node(log_, *owner.notes.source);
      const findings::inside in_subgraph(log_, {"subgraph", entered.name}, never_runs);
      within_graph(*owner.subgraphs[region], entered.written_in, run);
    }
    defaults_.report_all(owner.subgraphs[region]->outputs);
    if (never_runs) {
      errors_in_dead_code_ += error_count() - errors;
    }
  }
  template <class Run>
  void within_call(const node& caller, graph* body, const Run& run) {
    defaults_.report_all(caller.inputs);
    const call_frame frame{caller.notes.source, body->notes.function, frame_};
    const findings::inside in_call(log_, *caller.notes.source);
    within_graph(*body, &frame, run);
  }

  [[nodiscard]] std::size_t error_count() const { return log_.errors_met() - errors_in_dead_code_; }
  void report(const node& next, const diagnostic& error) {
    if (calls_op(next)) {
      log_.error(*next.notes.source, error.code(), error.message());
    }
  }
  [[nodiscard]] text name_origin(const node& next, opsig::detail::reasoning::origin_id /*origin*/) const {
    return text(log_.path_to(*next.notes.source, name_of));
  }

 private:
  OPSIG_DETAIL_NOINLINE bool bind(const node& next, std::size_t depth) {
    // The driver only reads nodes, but they belong to the model, which is not const.
    bind_attributes(const_cast<node&>(next), frame_, model_, log_);
    for (const named_attr& each : next.attrs) {
      budget_.spend(depth + each.value.size() / 16, depth);
    }
    for (const subgraph& each : next.notes.bound->subgraphs) {
      if (calls_op(next) && each.region >= next.op.regions().size()) {
        log_.error(*next.notes.source, errc::unknown_attribute,
                   say(next.op.name(), ": it takes no subgraph ", quote(each.name)));
        return false;
      }
    }
    return true;
  }

  bool is_at_most(const node& caller, errc code, std::string_view noun, std::size_t most, std::size_t found) {
    if (found > most) {
      log_.error(*caller.notes.source, code, say("expected at most ", most, noun, ", found ", found));
    }
    return found <= most;
  }

  template <class Run>
  void within_graph(graph& body, const call_frame* frame, const Run& run) {
    budget_.spend(body.notes.work, 0);
    for (std::size_t i = body.inputs.size(); i < body.notes.first_computed; ++i) {
      declared_.apply_all(body.values[i], nullptr, true);
    }
    const call_frame* const outer = std::exchange(frame_, frame);
    ++open_graphs_;
    run();
    --open_graphs_;
    frame_ = outer;
  }

  resolved_model& model_;
  registry_view ops_;
  declared_types& declared_;
  findings& log_;
  input_defaults defaults_;
  work_budget budget_;
  bool uses_facts_;
  const call_frame* frame_ = nullptr;
  std::size_t open_graphs_ = 0;  ///< subgraphs and function bodies around the current node
  std::size_t errors_in_dead_code_ = 0;
};

}  // namespace opsig::inline v2::onnx::detail::models
