// Ops for execution providers: compiled parts of a graph, copies between devices, and TensorRT's plugins.
#pragma once

#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

inline constexpr dtype_set fixed_size = numbers | complexes | boolean;

constexpr void device_copy(op_def& op) {
  op.type_var("V", tensor_of(fixed_size | float8s) | seq_of(tensor_of(fixed_size))).input("X", "V").output("Y", "V");
}

inline constexpr auto optional_strings = [](op_def& op, const auto&... names) {
  (op.optional_attr<std::string_view>(names), ...);
};

constexpr void pyramid_pooling(op_def& op) {
  op.input("boxes", "f32[B, R, 4]")
      .input("feature_map_0", "f32[B, C, ?, ?]")
      .input("feature_map_1", "f32[B, C, ?, ?]")
      .input("feature_map_2", "f32[B, C, ?, ?]")
      .input("feature_map_3", "f32[B, C, ?, ?]")
      .required_attr<int>("pooled_size", at_least(1))
      .required_attr<std::string_view>("plugin_version")
      .output("patches", "f32[B, R, C, pooled_size, pooled_size]");
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline provider_family {

OPSIG_REG_OP(EPContext_v1, "com.microsoft.EPContext")
    .doc("Runs a part of a graph that an execution provider has compiled.")
    .type_var("T", numbers | boolean)
    .variadic_input("inputs", "some T", min_count(1))
    .attr("main_context", 1)
    .attr("embed_mode", 1)
    .attr("max_size", 0)
    .with(optional_strings, "ep_cache_context", "ep_sdk_version", "hardware_architecture", "onnx_model_filename",
          "partition_name", "source", "notes")
    .variadic_output("outputs", "some T", min_count(1), partial);

OPSIG_REG_OP(Snpe_v1, "com.microsoft.Snpe")
    .doc("Runs a network that is compiled for Qualcomm's SNPE.")
    .type_var("T", u8 | u16 | f32)
    .variadic_input("inputs", "T", min_count(1))
    .required_attr<std::string_view>("DLC")
    .with(optional_strings, "snpe_version", "target_device", "notes")
    .variadic_output("outputs", "T", min_count(1));

OPSIG_DETAIL_ONNX_OP(MemcpyFromHost, 1).doc("Copies a value to a device.").with(device_copy);
OPSIG_DETAIL_ONNX_OP(MemcpyToHost, 1).doc("Copies a value from a device.").with(device_copy);

OPSIG_DETAIL_ONNX_OP(DisentangledAttention_TRT, 1)
    .doc("Adds DeBERTa's three kinds of attention score.")
    .type_var("T", half_or_single)
    .input("c2c_attention", "T[*S]")
    .input("c2p_attention", "T")
    .input("p2c_attention", "T")
    .required_attr<int>("span")
    .required_attr<double>("factor")
    .output("disentangled_attention", "T[*S]");

OPSIG_DETAIL_ONNX_OP(EfficientNMS_TRT, 1)
    .doc("Keeps the best boxes of each image that overlap little, padded to a fixed number.")
    .type_var("T", half_or_single)
    .input("boxes", "T[B, *]")
    .input("scores", "T[B, *]")
    .optional_input("anchors", "T")
    .required_attr<int>("max_output_boxes", at_least(1))
    .required_attr<int>("background_class")
    .required_attr<int>("box_coding")
    .required_attr<int>("score_activation")
    .required_attr<double>("iou_threshold")
    .required_attr<double>("score_threshold")
    .required_attr<std::string_view>("plugin_version")
    .output("num_detections", "i32[B, 1]")
    .output("detection_boxes", "T[B, max_output_boxes, 4]")
    .output("detection_scores", "T[B, max_output_boxes]")
    .output("detection_classes", "i32[B, max_output_boxes]");

OPSIG_DETAIL_ONNX_OP(PyramidROIAlign_TRT, 1)
    .doc("Resamples each box from the feature map that suits its size.")
    .with(pyramid_pooling);

OPSIG_DETAIL_ONNX_OP(MultilevelCropAndResize_TRT, 1)
    .doc("Resamples each box of an image of a given size from the feature map that suits it.")
    .with(pyramid_pooling)
    .required_attr<int_list>("image_size");

OPSIG_COLLECT(provider_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline provider_family
