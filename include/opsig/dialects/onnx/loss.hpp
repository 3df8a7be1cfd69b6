// Classification losses over N examples, C classes and any further axes D.
#pragma once

#include <opsig/dialects/onnx/common.hpp>

namespace opsig::onnx::detail {

constexpr void infer_loss(rule_context& c) {
  if (string_attr(c, "reduction") != "none") return c.set_shape(0, {});
  if (const type further = c.bound_run("D"); further.has_rank()) {
    shape dims = further.shape();
    dims.insert(0, c.bound_dim("N"));
    c.set_shape(0, dims);
  }
}

constexpr void loss_of(op_def& op, std::string_view scores, std::string_view labels, std::string_view weights) {
  op.type_var("T", ieee_floats)
      .type_var("Tind", index_ints)
      .input(scores, "T[N, C, *D]")
      .input(labels, "Tind[N, *D]")
      .optional_input(weights, "T[C]")
      .optional_attr<int>("ignore_index")
      .attr("reduction", "mean", one_of("none", "sum", "mean"))
      .infer(infer_loss);
}

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline loss_family {

OPSIG_DETAIL_ONNX_OP(NegativeLogLikelihoodLoss, 12)
    .doc("The negated log-probability of each target class, weighted and reduced.")
    .with(loss_of, "input", "target", "weight")
    .output("loss", "T");
OPSIG_DETAIL_ONNX_REVISE(NegativeLogLikelihoodLoss, 12, 13);
OPSIG_DETAIL_ONNX_REVISE(NegativeLogLikelihoodLoss, 13, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(SoftmaxCrossEntropyLoss, 12)
    .doc("The cross entropy of the softmax of the scores against the labels.")
    .with(loss_of, "scores", "labels", "weights")
    .output("output", "T")
    .optional_output("log_prob", "T[N, C, *D]");
OPSIG_DETAIL_ONNX_REVISE(SoftmaxCrossEntropyLoss, 12, 13).type_var("T", floats);

OPSIG_COLLECT(loss_ops);

}  // namespace opsig::onnx::detail::families::inline loss_family
