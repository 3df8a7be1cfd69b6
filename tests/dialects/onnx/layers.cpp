// The ops that a network's layers are made of.
#include "calls.hpp"
#include "support/test.hpp"

TEST_CASE("element-wise ops broadcast as their version says") {
  check_results({
      {"Add-14 f32[N, K, P, Q]; f32[N, 1, 5, R]", "f32[N, K, 5, ?]"},
      {"Add-6 f32[2, 3, 4]; f32[3]; broadcast = 1; axis = 1", "f32[2, 3, 4]"},
      {"Less-1 f32[2, 3]; f32[]; broadcast = 1", "bool[2, 3]"},
      {"Pow-15 f16[2, 1]; i64[3]", "f16[2, 3]"},
      {"Sum-8 f32[2, 1]; f32[3]; f32[4, 1, 1]", "f32[4, 2, 3]"},
      {"Where-16 bool[2, 1]; string[3]; string[]", "string[2, 3]"},
      {"PRelu-16 f32[2, 3, 4]; f32[3, 1]", "f32[2, 3, 4]"},
      {"Dropout-7 f32[3]", "f32[3]; f32[3]"},
      {"Dropout-22 f32[3]; none; bool[]", "f32[3]; bool[3]"},
  });
  check_errors({
      {"Add-14 f32[2, 3]; f32[2]", "does not broadcast"},
      {"Add-6 f32[2, 3]; f32[3]", "without broadcast"},
      {"Add-6 f32[2, 3]; f32[3, 1]; broadcast = 1; axis = 1", "does not fit"},
      {"Add-13 i8[2]; i8[2]", "T must be"},
      {"Sum-6 f32[2, 1]; f32[2, 3]", "*S is [2, 1]"},
      {"PRelu-16 f32[3]; f32[2, 3]", "does not broadcast into"},
      {"Clip-13 f32[3]; f32[2]", "min must have one element"},
  });
}

TEST_CASE("convolutions") {
  check_results({
      {"Conv-22 f32[N, 4, 9, 8]; f32[6, 2, 3, 3]; f32[6]; group = 2; strides = [2, 1]; pads = [1, 0, 1, 0]",
       "f32[N, 6, 5, 6]"},
      {"Conv-11 f32[1, 1, H]; f32[1, 1, 3]; dilations = [2]", "f32[1, 1, H - 4]"},
      {R"(Conv-11 f32[1, 1, 7]; f32[1, 1, 3]; strides = [2]; auto_pad = "SAME_LOWER")", "f32[1, 1, 4]"},
      {"Conv-1 f32[*]; f32[*]; kernel_shape = [3, 3]", "f32[?, ?, ?, ?]"},
      {"ConvInteger-10 u8[1, 2, 5]; i8[3, 2, 2]; u8[]; i8[3]", "i32[1, 3, 4]"},
      {"QLinearConv-10 u8[1, 2, 5]; f32[]; u8[]; i8[3, 2, 2]; f32[3]; i8[3]; f32[]; i8[]; i32[3]", "i8[1, 3, 4]"},
      {"ConvTranspose-22 f32[1, 4, 3]; f32[4, 3, 3]; group = 2; strides = [2]; output_padding = [1]", "f32[1, 6, 8]"},
      {R"(ConvTranspose-22 f32[1, 1, 3]; f32[1, 2, 3]; strides = [2]; auto_pad = "SAME_UPPER")", "f32[1, 2, 6]"},
      {"ConvTranspose-1 f32[1, 1, 3]; f32[1, 2, 3]; strides = [3]; output_shape = [10]", "f32[1, 2, 10]"},
      {"DeformConv-22 f32[1, 1, 3, 3]; f32[5, 1, 2, 2]; f32[1, 8, 2, 2]; none; f32[1, 4, 2, 2]", "f32[1, 5, 2, 2]"},
      {"Col2Im-18 f32[1, 10, 5]; i64[2]{5, 5}; i64[2]{1, 5}", "f32[1, 2, 5, 5]"},
  });
  check_errors({
      {"Conv-22 f32[1, 6, 9, 9]; f32[8, 2, 3, 3]; group = 2", "the input's channels"},
      {"Conv-22 f32[1, 4, 9]; f32[3, 2, 3]; group = 2", "modulo group"},
      {"Conv-22 f32[1, 2, 6, 6]; f32[4, 2, 3, 3, 3]", "must have the rank"},
      {"Conv-22 f32[1, 2]; f32[4, 2]", "no spatial axis"},
      {"Conv-22 f32[1, 2, 6, 6]; f32[4, 2, 3, 3]; strides = [1, 0]", "strides"},
      {"Conv-22 f32[1, 2, 6, 6]; f32[4, 2, 3, 3]; pads = [1, 1]", "pads must have 4 entries"},
      {"Conv-22 f32[1, 2, 6]; f32[4, 2, 3]; kernel_shape = [2]", "kernel size"},
      {R"(Conv-22 f32[1, 2, 6]; f32[4, 2, 3]; pads = [1, 1]; auto_pad = "VALID")", "cannot be combined"},
      {"Conv-22 f32[1, 2, 6]; f32[4, 2, 3]; dilations = [9223372036854775807]", "64 bits"},
      {"ConvInteger-10 u8[1, 6, 9]; u8[8, 2, 3]; group = 2", "the input's channels"},
      {"ConvTranspose-22 f32[1, 2, 6]; f32[2, 2, 3, 3]", "must have the rank"},
      {"ConvTranspose-22 f32[1, 2, 6]; f32[2, 2, 3]; group = 0", "group"},
      {"DeformConv-22 f32[1, 1, 3, 3]; f32[1, 1, 2, 2]; f32[1, 4, 2, 2]", "the shape of offset"},
      {"Col2Im-18 f32[1, 10, 4]; i64[2]{5, 5}; i64[2]{1, 5}", "one for each block"},
      {"Col2Im-18 f32[1, 10, 4]; i64[2]{5, 5}; i64[2]{0, 5}", "the window's size"},
  });
}

TEST_CASE("pooling rounds down, and drops a window that starts in the padding") {
  check_results({
      {"MaxPool-22 f32[1, 2, 7, 8]; kernel_shape = [2, 2]; strides = [2, 2]; pads = [1, 1, 1, 1]; ceil_mode = 1; -> 1",
       "f32[1, 2, 4, 5]"},
      {"AveragePool-10 f32[1, 2, 7]; kernel_shape = [2]; strides = [2]; pads = [1, 1]; ceil_mode = 1", "f32[1, 2, 4]"},
      {"LpPool-18 f32[1, 2, 7]; kernel_shape = [2]; strides = [2]; pads = [1, 1]; ceil_mode = 1", "f32[1, 2, 4]"},
      {"MaxPool-22 f32[1, 1, 6, 2]; kernel_shape = [3, 3]; strides = [2, 2]", "f32[1, 1, 2, 0]; i64[1, 1, 2, 0]"},
      {R"(AveragePool-22 f32[1, 1, 5, 6]; kernel_shape = [2, 2]; strides = [2, 2]; auto_pad = "VALID"; ceil_mode = 1)",
       "f32[1, 1, ?, 3]"},
      {R"(MaxPool-8 f32[1, 1, 6]; kernel_shape = [3]; pads = [1, 1]; auto_pad = "VALID"; -> 1)", "f32[1, 1, 4]"},
      {"GlobalAveragePool-22 bf16[N, 8, H, 3]", "bf16[N, 8, 1, 1]"},
      {"MaxUnpool-22 f32[1, 1, 2]; i64[1, 1, 2]; kernel_shape = [2]; strides = [2]", "f32[1, 1, 4]"},
      {"MaxUnpool-22 f32[1, 1, 2]; i64[1, 1, 2]; i64[3]{1, 1, 5}; kernel_shape = [2]; strides = [2]", "f32[1, 1, 5]"},
  });
  check_errors({
      {"MaxPool-22 f32[1, 1, 2]; kernel_shape = [5]", "at least 0"},
      {"MaxPool-22 f32[1, 1, 4, 4]; kernel_shape = [2]", "kernel_shape must have 2 entries"},
      {"AveragePool-22 f32[1, 1, 4]; kernel_shape = []", "kernel_shape is empty"},
      {"LpPool-22 f32[1, 1, 4]; kernel_shape = [2]; strides = [0]", "strides"},
  });
}

TEST_CASE("normalisation") {
  check_results({
      {"BatchNormalization-15 f16[N, 3, 4]; f32[3]; f32[3]; f64[3]; f64[3]", "f16[N, 3, 4]; f64[3]; f64[3]"},
      {"BatchNormalization-9 f32[5]; f32[1]; f32[1]; f32[1]; f32[1]; -> 1", "f32[5]"},
      {"BatchNormalization-7 f32[2, 3, 4]; f32[3, 4]; f32[3, 4]; f32[3, 4]; f32[3, 4]; spatial = 0; -> 1",
       "f32[2, 3, 4]"},
      {"LayerNormalization-17 f16[2, 3, 4]; f16[3, 4]; axis = -2", "f16[2, 3, 4]; f32[2, 1, 1]; f32[2, 1, 1]"},
      {"RMSNormalization-23 f32[2, 4]; f16[4]", "f16[2, 4]"},
      {"GroupNormalization-18 f32[1, 6, 2]; f32[2]; f32[2]; num_groups = 2", "f32[1, 6, 2]"},
      {"Softmax-1 f32[4]", "f32[4]"},
  });
  check_errors({
      {"BatchNormalization-15 f32[2, 3]; f32[4]; f32[4]; f32[4]; f32[4]", "the length of scale"},
      {"GroupNormalization-21 f32[1, 6, 2]; f32[6]; f32[6]; num_groups = 4", "C % num_groups"},
      {"LayerNormalization-17 f16[2, 4]; f16[4]; stash_type = f64", "U must be"},
  });
}

TEST_CASE("an axis is checked in 64 bits by every op that has one") {
  check_errors({
      {"LayerNormalization-17 f32[2, 5]; f32[5]; axis = 4294967297", "no axis of rank 2"},
      {"RMSNormalization-23 f32[2, 5]; f32[5]; axis = 4294967297", "no axis of rank 2"},
      {"LpNormalization-22 f32[2, 5]; axis = -3", "no axis of rank 2"},
      {"Softmax-13 f32[2, 5]; axis = 4294967297", "no axis of rank 2"},
      {"Hardmax-11 f32[2, 5]; axis = 2", "no axis of rank 2"},
      {"MeanVarianceNormalization-13 f32[2, 5]", "no axis of rank 2"},
      {"ReduceSum-13 f32[2, 5]; i64[1]{4294967297}", "no axis of rank 2"},
      {"ArgMax-13 f32[2, 5]; axis = 4294967297", "no axis of rank 2"},
      {"CumSum-14 f32[2, 5]; i64[]{4294967297}", "no axis of rank 2"},
      {"TopK-11 f32[2, 5]; i64[1]{1}; axis = 4294967297", "no axis of rank 2"},
      {"Concat-13 f32[2, 5]; axis = 4294967297", "no axis of rank 2"},
      {"Split-13 f32[2, 5]; axis = 4294967297; -> 1", "no axis of rank 2"},
      {"Flatten-13 f32[2, 5]; axis = 4294967297", "no axis of rank 2"},
      {"Gather-13 f32[2, 5]; i64[1]; axis = 4294967297", "no axis of rank 2"},
      {"ScatterElements-18 f32[2, 5]; i64[1, 1]; f32[1, 1]; axis = 4294967297", "no axis of rank 2"},
      {"Unique-11 f32[2, 5]; axis = 4294967297", "no axis of rank 2"},
      {"Compress-11 f32[2, 5]; bool[2]; axis = 4294967297", "no axis of rank 2"},
      {"OneHot-11 i64[2]; i64[]; f32[2]; axis = 4294967297", "no axis of rank 2"},
  });
}

TEST_CASE("matrix products") {
  check_results({
      {"MatMul-13 f32[5, 1, 2, 3]; f32[7, 3, 4]", "f32[5, 7, 2, 4]"},
      {"MatMul-13 f32[3]; f32[7, 3, 4]", "f32[7, 4]"},
      {"MatMul-13 f32[3]; f32[3]", "f32[]"},
      {"QLinearMatMul-21 u8[2, 3]; f16[]; u8[]; i8[3]; f16[]; i8[]; f16[]; u8[]", "u8[2]"},
      {"Gemm-13 f32[3, 2]; f32[4, 3]; f32[4]; transA = 1; transB = 1", "f32[2, 4]"},
      {"Det-22 f32[5, 3, 3]", "f32[5]"},
      {R"(Einsum-12 f32[B, 2, 3]; f32[B, 3, 4]; equation = "bij, bjk -> bik")", "f32[B, 2, 4]"},
      {R"(Einsum-12 f32[4]; f32[2, 3, 4]; equation = "...k,...k->...")", "f32[2, 3]"},
      {R"(Einsum-12 f32[2, 3, 4]; equation = "baB")", "f32[4, 3, 2]"},
      {R"(Einsum-12 f32[5, 3, 3]; equation = "...ii->i...")", "f32[3, 5]"},
      {R"(Einsum-12 f32[]; equation = "->")", "f32[]"},
  });
  check_errors({
      {"MatMul-13 f32[2, 3]; f32[4, 5]", "the second operand's rows"},
      {"MatMul-13 f32[]; f32[1]", "no scalar"},
      {"Gemm-13 f32[2, 3]; f32[3, 4]; f32[3, 4]", "broadcasts into"},
      {R"(Einsum-12 f32[2, 3]; equation = "ii")", "diagonal"},
      {R"(Einsum-12 f32[2]; equation = "i,j")", "2 terms for 1"},
      {R"(Einsum-12 f32[2]; equation = "ij")", "2 labels for"},
      {R"(Einsum-12 f32[2]; equation = "i->ii")", "repeated"},
      {R"(Einsum-12 f32[2]; equation = "i..")", "at most one ellipsis"},
  });
}

TEST_CASE("reductions") {
  check_results({
      {"ReduceMean-13 f32[N, 3, 4]; axes = [-1, 1]", "f32[N, 1, 1]"},
      {"ReduceMax-18 f32[2, 3, 4]; i64[2]{1, -2}; keepdims = 0", "f32[2, 4]"},
      {"ReduceL2-18 f32[2, 3]; i64[0]; noop_with_empty_axes = 1", "f32[2, 3]"},
      {"ReduceSum-13 f32[*]; keepdims = 0", "f32[]"},
      {"ReduceSum-13 f32[1, 3]; i64[1]", "f32[1, ?]"},
      {"ArgMin-13 f32[2, 3]; axis = -1; keepdims = 0", "i64[2]"},
      {"TopK-1 f32[2, 5]; k = 3", "f32[2, 3]; i64[2, 3]"},
      {"TopK-24 f32[5, 2]; i64[1]{3}; axis = 0", "f32[3, 2]; i64[3, 2]"},
  });
  check_errors({
      {"TopK-24 f32[2]; i64[1]{3}", "K <= 2"},
  });
}

TEST_CASE("resizing is exact, or unknown where runtimes differ") {
  check_results({
      {"Resize-19 f32[1, 16777219]; none; f32[2]{2.0, 1.0}", "f32[2, 16777219]"},
      {"Upsample-9 f32[1, 16777219]; f32[2]{2.0, 1.0}", "f32[2, 16777219]"},
      {"Resize-13 f32[1, 2, 3, 3]; none; f32[0]{}; i64[4]{1, 2, 5, 7}", "f32[1, 2, 5, 7]"},
      {"Resize-10 f32[H, 5]; f32[2]{0.5, 1.5}", "f32[H / 2, 7]"},
      {"Resize-13 f32[10, 11]; none; f32[2]{0.699999988079071, 0.699999988079071}", "f32[?, 7]"},
      {R"(Resize-18 f32[1, 2, 4]; none; none; i64[2]{3, 3}; axes = [1, 2]; keep_aspect_ratio_policy = "not_smaller")",
       "f32[1, 3, 6]"},
      {"Upsample-7 f32[2, 3]; scales = [1.0, 2.5]", "f32[2, 7]"},
      {"Upsample-1 f32[1, 1, 2, 2]; height_scale = 2.0; width_scale = 3.0", "f32[1, 1, 4, 6]"},
  });
  check_errors({
      {"Resize-13 f32[2]", "exactly one of scales and sizes"},
      {"Resize-13 f32[2]; none; f32[1]; i64[1]", "exactly one of scales and sizes"},
      {"Resize-13 f32[2]; none; f32[1]{0.0}", "above 0"},
      {"Resize-13 f32[2, 2]; none; f32[1]", "the length of scales"},
  });
}
