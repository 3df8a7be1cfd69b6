// Fourier transforms and window functions. A last axis of 1 holds real numbers, and one of 2 complex ones.
#pragma once

#include <opsig/dialects/onnx/common.hpp>

namespace opsig::onnx::detail {

// The number that a one-element operand holds, which is at least `least`.
constexpr dim size_operand(rule_context& c, std::string_view name, int64_t least) {
  require_single(c, c.input(name), name);
  const dim size = scalar_of(c.input(name));
  return c.require(size, relation::greater_equal, least, name) ? size : dim();
}

constexpr dim dft_axis(const rule_context& c) {
  if (c.find_attr("axis")) return int_attr(c, "axis");
  const type& operand = c.inputs()[2];
  return operand.is_none() ? dim(-2) : scalar_of(operand);
}

constexpr void infer_dft(rule_context& c) {
  const type& input = c.input("input");
  const bool halves = flag(c, "onesided") && !flag(c, "inverse");
  const bool restores = flag(c, "onesided") && flag(c, "inverse");
  const bool has_length = !c.input("dft_length").is_none();
  const dim length = size_operand(c, "dft_length", 1);
  require_single(c, c.inputs()[2], "axis");
  if (!input.has_rank()) return;
  const size_t last = input.rank() - 1;
  if (halves || restores) c.require(input.dim(last), relation::equal, halves ? 1 : 2, "the last axis, when onesided");
  const dim axis = dft_axis(c);
  shape dims = input.shape();
  if (axis.is_constant() || last == 1) {
    const size_t at = c.axis(axis.value_or(0), input.rank());
    if (at == last) return c.fail("the last axis holds the parts of a complex number, so it cannot be transformed");
    const dim implied = restores ? 2 * (dims[at] - 1) : dims[at];
    const dim size = has_length ? length : implied;
    dims.set(at, halves ? size / 2 + 1 : size);
  } else if (has_length || halves || restores) {
    dims = shape::filled(input.rank());
  }
  dims.set(last, restores ? 1 : 2);
  c.set_shape(0, dims);
}

constexpr void infer_stft(rule_context& c) {
  const dim step = size_operand(c, "frame_step", 1);
  const dim frame = c.same(size_operand(c, "frame_length", 1), c.bound_dim("W"), "frame_length, as the window's size,");
  if (!c.require(frame, relation::less_equal, c.bound_dim("L"), "the frame's length")) return;
  c.set_shape(0, {dim(), (c.bound_dim("L") - frame) / step + 1, flag(c, "onesided") ? frame / 2 + 1 : frame, 2});
}

constexpr void infer_window_function(rule_context& c) {
  c.set_result(0, type::tensor(c.attr("output_datatype").as<dtype>(), {size_operand(c, "size", 0)}));
}

constexpr void infer_mel_weights(rule_context& c) {
  for (const std::string_view name : {"sample_rate", "lower_edge_hertz", "upper_edge_hertz"})
    require_single(c, c.input(name), name);
  const shape dims{size_operand(c, "dft_length", 0) / 2 + 1, size_operand(c, "num_mel_bins", 0)};
  c.set_result(0, type::tensor(c.attr("output_datatype").as<dtype>(), dims));
}

constexpr void window_function(op_def& op) {
  op.type_var("T1", index_ints)
      .type_var("T2", numbers)
      .input("size", "T1")
      .attr("output_datatype", f32)
      .attr("periodic", 1)
      .output("output", "T2")
      .infer(infer_window_function);
}

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline signal_family {

OPSIG_DETAIL_ONNX_OP(DFT, 17)
    .doc("The discrete Fourier transform along one axis, or its inverse.")
    .type_var("T1", floats)
    .type_var("T2", index_ints)
    .input("input", "T1[*S, L, C]")
    .optional_input("dft_length", "T2")
    .attr("axis", 1)
    .attr("inverse", 0)
    .attr("onesided", 0)
    .where("C == 1 || C == 2")
    .output("output", "T1")
    .infer(infer_dft);
OPSIG_DETAIL_ONNX_REVISE(DFT, 17, 20).with(drop_attrs, "axis").optional_input("axis", "i64");

OPSIG_DETAIL_ONNX_OP(STFT, 17)
    .doc("The Fourier transform of each frame of a signal.")
    .type_var("T1", floats)
    .type_var("T2", index_ints)
    .input("signal", "T1[N, L, C]")
    .input("frame_step", "T2")
    .optional_input("window", "T1[W]")
    .optional_input("frame_length", "T2")
    .attr("onesided", 1)
    .where("C == 1 || C == 2")
    .output("output", "T1[N, ?, ?, 2]")
    .infer(infer_stft);

OPSIG_DETAIL_ONNX_OP(HannWindow, 17).doc("A Hann window of the given size.").with(window_function);
OPSIG_DETAIL_ONNX_OP(HammingWindow, 17).doc("A Hamming window of the given size.").with(window_function);
OPSIG_DETAIL_ONNX_OP(BlackmanWindow, 17).doc("A Blackman window of the given size.").with(window_function);

OPSIG_DETAIL_ONNX_OP(MelWeightMatrix, 17)
    .doc("The matrix that takes a one-sided spectrum to the mel scale.")
    .type_var("T1", index_ints)
    .type_var("T2", floats)
    .type_var("T3", numbers)
    .input("num_mel_bins", "T1")
    .input("dft_length", "T1")
    .input("sample_rate", "T1")
    .input("lower_edge_hertz", "T2")
    .input("upper_edge_hertz", "T2")
    .attr("output_datatype", f32)
    .output("output", "T3")
    .infer(infer_mel_weights);

OPSIG_COLLECT(signal_ops);

}  // namespace opsig::onnx::detail::families::inline signal_family
