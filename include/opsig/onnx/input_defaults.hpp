// From IR version 4 on, a caller may override an input's initializer. This reports each default that a type rests on.
#pragma once

#include <algorithm>
#include <opsig/onnx/findings.hpp>
#include <opsig/onnx/resolved_model.hpp>
#include <vector>

namespace opsig::inline v2::onnx::detail::models {

class input_defaults {
 public:
  input_defaults(const resolved_model& model, findings& log) : log_(log) {
    constexpr std::int64_t first_with_overrides = 4;
    for (std::size_t i = 0; i < model.main->inputs.size() && model.ir_version >= first_with_overrides; ++i) {
      value& input = *model.main->inputs[i];
      if (input.notes.has_default && !model.main->notes.stated_inputs[i].has_rank()) {
        report(input);
      } else if (input.notes.has_default && input.type.has_values()) {
        input.notes.rests_on = &input;
        is_any_traced_ = true;
      }
    }
  }

  /// For values that enter or leave a subgraph or a function, where they are not followed.
  void report_all(std::span<value* const> values) {
    for (const value* const each : values) {
      if (is_traced(each)) {
        report(*each->notes.rests_on);
      }
    }
  }

  /// Infers the call with and without the elements that come from defaults.
  void trace(const node& caller, const call& use) {
    if (is_any_traced_ && std::ranges::any_of(caller.inputs, is_traced)) {
      compare_without_defaults(caller, use);
    }
  }

 private:
  static bool is_traced(const value* operand) { return operand != nullptr && operand->notes.rests_on != nullptr; }

  OPSIG_DETAIL_NOINLINE void compare_without_defaults(const node& caller, call use) {
    const inference with = caller.op.infer(use);
    std::vector<type> operands;
    for (std::size_t i = 0; i < caller.inputs.size(); ++i) {
      operands.push_back(is_traced(caller.inputs[i]) ? use.inputs[i].without_values() : use.inputs[i]);
    }
    use.inputs = operands;
    const inference without = caller.op.infer(use);
    const value* const source = (*std::ranges::find_if(caller.inputs, is_traced))->notes.rests_on;
    for (std::size_t i = 0; with && without && i < with.size() && i < caller.outputs.size(); ++i) {
      if (with[i].without_values() != without[i].without_values()) {
        report_all(caller.inputs);
      } else if (with[i] != without[i]) {
        caller.outputs[i]->notes.rests_on = source;
      }
    }
  }

  void report(const value& input) {
    if (log_.is_first(say("the default of ", input.name))) {
      log_.trust({"input", input.name}, say("the default of ", quote(input.name), ", ", input.type,
                                            ", is taken on trust: types rest on it, but a caller may override it"));
    }
  }

  findings& log_;
  bool is_any_traced_ = false;
};

}  // namespace opsig::inline v2::onnx::detail::models
