// Bounds the passes over loop bodies and functions, which nesting can make exponential.
#pragma once

#include <opsig/onnx/findings.hpp>
#include <opsig/onnx/resolved_model.hpp>

namespace opsig::inline v2::onnx::detail::models {

class work_budget {
 public:
  work_budget(const resolved_model& model, findings& log)
      : left_(limits::base_work + limits::passes * model.work), log_(log) {}

  /// Counts work that lies `depth` graphs deep, and abandons the check past the limits.
  void spend(std::size_t work, std::size_t depth) {
    if (depth > limits::call_depth) {
      log_.abandon(errc::limit, say("functions and subgraphs are nested more than ", limits::call_depth,
                                    " deep, which is the limit"));
    }
    if (work > left_) {
      log_.abandon(errc::limit, "its loops and function calls unfold to more nodes than the limit");
    }
    left_ -= work;
  }

 private:
  std::size_t left_;
  findings& log_;
};

}  // namespace opsig::inline v2::onnx::detail::models
