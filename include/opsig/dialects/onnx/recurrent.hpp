// Recurrent layers. D is the number of directions, H the hidden size, and G that times the number of gates.
#pragma once

#include <opsig/dialects/onnx/common.hpp>

namespace opsig::onnx::detail {

constexpr void infer_recurrent(rule_context& c) {
  const bool batch_first = flag(c, "layout");
  const type& x = c.input("X");
  const dim ways = c.same(c.bound_dim("D"), string_attr(c, "direction") == "bidirectional" ? 2 : 1, "the directions");
  const attr_view stated = c.attr("hidden_size");
  const dim hidden = c.same(c.bound_dim("H"), stated ? dim(stated.as<int64_t>()) : dim(), "the hidden size");
  const dim batch = c.same(x.dim(batch_first ? 0 : 1), c.input("sequence_lens").dim(0), "the batch size");
  shape state = batch_first ? shape{batch, ways, hidden} : shape{ways, batch, hidden};
  for (const type& initial : c.inputs().slice(5, 7))
    if (initial.has_rank()) state = c.same(state, initial.shape(), "an initial state");
  shape all = state;
  all.insert(batch_first ? 1 : 0, x.dim(batch_first ? 1 : 0));
  for (size_t i = 0; i < c.result_count(); ++i) c.set_shape(i, i == 0 ? all : state);
}

constexpr void recurrent_layer(op_def& op, std::string_view gates) {
  op.type_var("T", ieee_floats)
      .input("X", "T[?, ?, I]")
      .input("W", "T[D, G, I]")
      .input("R", "T[D, G, H]")
      .optional_input("B", "T[D, 2*G]")
      .optional_input("sequence_lens", "i32[N]")
      .optional_input("initial_h", "T[?, ?, H]")
      .where(gates)
      .optional_attr<int>("hidden_size", at_least(1))
      .attr("direction", "forward", one_of("forward", "reverse", "bidirectional"))
      .optional_attr<float_list>("activation_alpha")
      .optional_attr<float_list>("activation_beta")
      .optional_attr<double>("clip")
      .attr("output_sequence", 0)
      .optional_output("Y", "T")
      .infer(infer_recurrent);
}

constexpr void with_layout(op_def& op) { op.attr("layout", 0, between(0, 1)); }

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline recurrent_family {

OPSIG_DETAIL_ONNX_OP(RNN, 1)
    .doc("A plain recurrent layer.")
    .with(recurrent_layer, "G == H")
    .attr<string_list>("activations", {"Tanh", "Tanh"})
    .optional_output("Y_h", "T");
OPSIG_DETAIL_ONNX_REVISE(RNN, 1, 7).with(drop_attrs, "output_sequence");
OPSIG_DETAIL_ONNX_REVISE(RNN, 7, 14).with(with_layout);
OPSIG_DETAIL_ONNX_REVISE(RNN, 14, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(GRU, 3)
    .doc("A layer of gated recurrent units.")
    .with(recurrent_layer, "G == 3*H")
    .optional_attr<string_list>("activations")
    .attr("linear_before_reset", 0)
    .optional_output("Y_h", "T");
// The misspelt default is ONNX's own.
OPSIG_DETAIL_ONNX_REVISE(GRU, 3, 1)
    .with(drop_attrs, "linear_before_reset")
    .attr("direction", "foward", one_of("foward", "forward", "reverse", "bidirectional"))
    .output("Y_h", "T");
OPSIG_DETAIL_ONNX_REVISE(GRU, 3, 7).with(drop_attrs, "output_sequence");
OPSIG_DETAIL_ONNX_REVISE(GRU, 7, 14).with(with_layout);
OPSIG_DETAIL_ONNX_REVISE(GRU, 14, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(LSTM, 1)
    .doc("A long short-term memory layer.")
    .with(recurrent_layer, "G == 4*H")
    .optional_input("initial_c", "T[?, ?, H]")
    .optional_input("P", "T[D, 3*H]")
    .optional_attr<string_list>("activations")
    .attr("input_forget", 0)
    .optional_output("Y_h", "T")
    .optional_output("Y_c", "T");
OPSIG_DETAIL_ONNX_REVISE(LSTM, 1, 7).with(drop_attrs, "output_sequence");
OPSIG_DETAIL_ONNX_REVISE(LSTM, 7, 14).with(with_layout);
OPSIG_DETAIL_ONNX_REVISE(LSTM, 14, 22).type_var("T", floats);

OPSIG_COLLECT(recurrent_ops);

}  // namespace opsig::onnx::detail::families::inline recurrent_family
