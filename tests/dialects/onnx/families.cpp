// The families under test, compiled once, and their rules at work in constant expressions.
#include <opsig/dialects/onnx/activation.hpp>
#include <opsig/dialects/onnx/arithmetic.hpp>
#include <opsig/dialects/onnx/cast.hpp>
#include <opsig/dialects/onnx/constant.hpp>
#include <opsig/dialects/onnx/convolution.hpp>
#include <opsig/dialects/onnx/indexing.hpp>
#include <opsig/dialects/onnx/linear_algebra.hpp>
#include <opsig/dialects/onnx/logic.hpp>
#include <opsig/dialects/onnx/math.hpp>
#include <opsig/dialects/onnx/normalization.hpp>
#include <opsig/dialects/onnx/pooling.hpp>
#include <opsig/dialects/onnx/reduction.hpp>
#include <opsig/dialects/onnx/reshaping.hpp>
#include <opsig/dialects/onnx/resizing.hpp>
#include <opsig/dialects/onnx/slicing.hpp>

#include "calls.hpp"

namespace {

using namespace opsig::literals;
using namespace opsig::onnx;
using opsig::infer;

constexpr opsig::registry<activation_ops, arithmetic_ops, cast_ops, constant_ops, convolution_ops, indexing_ops,
                          linear_algebra_ops, logic_ops, math_ops, normalization_ops, pooling_ops, reduction_ops,
                          reshaping_ops, resizing_ops, slicing_ops, aliases>
    registry{};

static_assert(registry.find("ai.onnx.Conv", 21)->name() == "onnx.Conv");
static_assert(registry.find("onnx.Conv", 21)->since() == 11);
static_assert(!registry.find("onnx.Gelu", 19));

static_assert(infer<Conv_v22>("f16[N, 3, 224, 224]"_t, "f16[64, 3, 7, 7]"_t, "strides"_attr = {2, 2},
                              "pads"_attr = {3, 3, 3, 3})[0] == "f16[N, 64, 112, 112]"_t);
static_assert(!infer<Conv_v22>("f32[1, 1, 4, 4]"_t, "f32[1, 1, 2, 2]"_t, "strides"_attr = {1}));
static_assert(!infer<Conv_v22>("f32[1, 6, 9, 9]"_t, "f32[8, 2, 3, 3]"_t, "group"_attr = 2));
static_assert(infer<MaxPool_v22>("f32[1, 2, 7]"_t, "kernel_shape"_attr = {2}, "strides"_attr = {2},
                                 "ceil_mode"_attr = 1)[1] == "i64[1, 2, 4]"_t);
static_assert(infer<MatMul_v13>("f32[B, 1, S, 64]"_t, "f32[8, 64, S]"_t)[0] == "f32[B, 8, S, S]"_t);
static_assert(infer<Einsum_v12>("f32[B, 2, 3]"_t, "f32[3, 4]"_t, "equation"_attr = "...ij,jk")[0] == "f32[B, 2, 4]"_t);
static_assert(infer<LayerNormalization_v17>("f16[B, 8]"_t, "f16[8]"_t)[1] == "f32[B, 1]"_t);
static_assert(infer<Resize_v19>("f32[H, 10]"_t, "none"_t, "f32[2]{2.0, 0.75}"_t)[0] == "f32[2*H, 7]"_t);
static_assert(infer<Split_v18>("f32[7]"_t, "num_outputs"_attr = 3)[2] == "f32[1]"_t);
static_assert(infer<ReduceProd_v18>("i64[2]{B, 4}"_t)[0] == "i64[1]{4*B}"_t);
static_assert(infer<Range_v11>("f32[]{1.0}"_t, "f32[]{2.0}"_t, "f32[]{0.25}"_t)[0] == "f32[4]"_t);
static_assert(infer<Div_v14>("f32[2]{1.0, 1.0}"_t, "f32[2]{2.0, 0.0}"_t)[0] == "f32[2]"_t);
static_assert(infer<Div_v14>("i64[2]{4, 4}"_t, "i64[2]{0, 2}"_t)[0] == "i64[2]{?, 2}"_t);
static_assert(infer<Cast_v25>("f32[2]{-2.5, 3.0}"_t, "to"_attr = opsig::dsl::i32)[0] == "i32[2]{-2, 3}"_t);
static_assert(infer<Unique_v11>("i64[3]{4, 1, 4}"_t)[0] == "i64[2]"_t);
static_assert(infer<Constant_v25>("value_ints"_attr = {2, 3})[0] == "i64[2]{2, 3}"_t);

// x.view(x.size(0), x.size(1), 4, -1), as PyTorch exports it.
constexpr opsig::type split_heads(const opsig::type& x) {
  const opsig::type dims = infer<Shape_v25>(x)[0];
  const opsig::type batch = infer<Gather_v13>(dims, "i64[]{0}"_t)[0];
  const opsig::type head = infer<Unsqueeze_v25>(batch, "i64[1]{0}"_t)[0];
  const opsig::type middle = infer<Slice_v13>(dims, "i64[1]{1}"_t, "i64[1]{2}"_t)[0];
  const opsig::type target = infer<Concat_v13>(head, middle, "i64[2]{4, -1}"_t, "axis"_attr = 0)[0];
  return infer<Reshape_v25>(x, target)[0];
}
static_assert(split_heads("f32[B, T, 64]"_t) == "f32[B, T, 4, 16]"_t);

// A symbolic entry is taken not to be the 0 that copies, and the result says so unless it makes no difference.
static_assert(infer<Reshape_v25>("f32[B, T, 8]"_t, "i64[2]{B*T, -1}"_t).assumptions()[0] ==
              opsig::assumption{"f32[B*T]"_t.dim(0), opsig::relation::greater_equal, 1});
static_assert(infer<Reshape_v25>("f32[B, T, 8]"_t, "i64[2]{B, -1}"_t).assumptions().size() == 0);

}  // namespace

opsig::registry_view tested_ops() { return registry; }
