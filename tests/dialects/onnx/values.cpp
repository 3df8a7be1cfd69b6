// Known elements, as they flow through the ops that compute shapes.
#include "calls.hpp"
#include "support/test.hpp"

TEST_CASE("where known elements come from") {
  check_results({
      {"Shape-15 f32[N, 3, ?]; start = -2", "i64[2]{3, ?}"},
      {"Shape-15 f32[2, 3]; start = 5; end = -9", "i64[0]{}"},
      {"Shape-1 f32[*]", "i64[?]"},
      {"Size-13 f32[N, 3]", "i64[]{3*N}"},
      {"Constant-13 value_int = 7", "i64[]{7}"},
      {"Constant-13 value_floats = [0.5, 2.0]", "f32[2]{0.5, 2.0}"},
      {R"(Constant-13 value_strings = ["a", "b"])", "string[2]"},
      {R"(Constant-13 value = tensor(i16[2], b"\xff\xff\x02\x01"))", "i16[2]{-1, 258}"},
      {R"(Constant-13 value = tensor(f32[], b"\x00\x00\xc0\x3f"))", "f32[]{1.5}"},
      {"ConstantOfShape-9 i64[1]{2}", "f32[2]{0.0, 0.0}"},
      {R"(ConstantOfShape-9 i64[1]{3}; value = tensor(i64[1]{1}, b""))", "i64[3]{1, 1, 1}"},
      {"ConstantOfShape-9 i64[2]{N, 3}", "f32[N, 3]"},
      {"Range-11 i64[]{10}; i64[]{3}; i64[]{-3}", "i64[3]{10, 7, 4}"},
      {"Range-11 i64[]{0}; i64[]{T}; i64[]{1}", "i64[T]"},
      {"Range-11 f32[]{1.0}; f32[]{6.0}; f32[]{2.0}", "f32[3]"},
  });
  check_errors({
      {"Constant-13 value_int = 7; value_float = 1.0", "exactly one attribute"},
      {"ConstantOfShape-9 i64[1]{-2}", "at least 0"},
      {"Range-11 i64[]; i64[]; i64[]{0}", "delta must not be 0"},
      {"Range-11 f32[]; f32[]; f32[]{-0.0}", "delta must not be 0"},
  });
}

TEST_CASE("their number is capped") {
  check_results({
      {"Range-11 i64[]{0}; i64[]{129}; i64[]{1}", "i64[129]"},
      {"Expand-13 i64[]{1}; i64[2]{1000000, 1000000}", "i64[1000000, 1000000]"},
  });
}

TEST_CASE("moving elements") {
  check_results({
      {"Gather-13 i64[3]{B, T, 8}; i64[2]{-1, 0}", "i64[2]{8, B}"},
      {"Gather-13 f32[2, 2]{1.0, 2.0, 3.0, 4.0}; i64[]{1}; axis = 1", "f32[2]{2.0, 4.0}"},
      {"Slice-13 i64[3, 2]{1, 2, 3, 4, 5, 6}; i64[1]{-1}; i64[1]{0}; i64[1]{0}; i64[1]{-1}", "i64[2, 2]{5, 6, 3, 4}"},
      {"Concat-13 i64[1]{B}; i64[0]; i64[2]; i64[1]{4}; axis = 0", "i64[4]{B, ?, ?, 4}"},
      {"Concat-13 i64[2, 1]{1, 2}; i64[2, 2]{3, 4, 5, 6}; axis = 1", "i64[2, 3]{1, 3, 4, 2, 5, 6}"},
      {"Split-18 i64[3]{B, T, 8}; num_outputs = 2", "i64[2]{B, T}; i64[1]{8}"},
      {"Transpose-13 i64[2, 3]{1, 2, 3, 4, 5, 6}", "i64[3, 2]{1, 4, 2, 5, 3, 6}"},
      {"Reshape-14 i64[2, 1]{B, 2}; i64[1]{-1}", "i64[2]{B, 2}"},
      {"Squeeze-13 i64[1]{B}", "i64[]{B}"},
      {"Expand-13 i64[2, 1]{B, 2}; i64[1]{2}", "i64[2, 2]{B, B, 2, 2}"},
      {"Tile-13 i64[2]{B, 2}; i64[1]{2}", "i64[4]{B, 2, B, 2}"},
      {"Identity-21 f32[1]{0.5}", "f32[1]{0.5}"},
  });
}

TEST_CASE("arithmetic") {
  check_results({
      {"Add-14 i64[2]{N, 3}; i64[]{1}", "i64[2]{N + 1, 4}"},
      {"Mul-14 f32[2]{1.5, 2.0}; f32[]{2.0}", "f32[2]{3.0, 4.0}"},
      {"Div-14 i64[4]{7, -7, 7, 4*N}; i64[4]{2, 2, -2, 2}", "i64[4]{3, -3, -3, 2*N}"},
      {"Mod-13 i64[2]{-7, 7}; i64[2]{3, -3}", "i64[2]{2, -2}"},
      {"Mod-13 i64[2]{-7, 7}; i64[2]{3, -3}; fmod = 1", "i64[2]{-1, 1}"},
      {"Max-13 i64[2]{1, 9}; i64[]{4}; i64[]{5}", "i64[2]{5, 9}"},
      {"Clip-13 i64[3]{-4, 2, 9}; i64[]{0}; i64[]{5}", "i64[3]{0, 2, 5}"},
      {"Neg-13 i64[2]{N, -2}", "i64[2]{-N, 2}"},
      {"Abs-13 i64[2]{N, -2}", "i64[2]{N, 2}"},
      {"Relu-14 i32[2]{-3, 3}", "i32[2]{0, 3}"},
      {"Sign-13 f32[3]{-0.5, 0.0, 4.0}", "f32[3]{-1.0, 0.0, 1.0}"},
      {"Sqrt-13 f32[]{196.0}", "f32[]{14.0}"},
      {"Sqrt-13 f32[]{2.0}", "f32[]"},
      {"Floor-13 f32[2]{-1.5, 2.5}", "f32[2]{-2.0, 2.0}"},
      {"Ceil-13 f32[2]{-1.5, 2.5}", "f32[2]{-1.0, 3.0}"},
      {"ReduceSum-13 i64[2, 2]{1, 2, 3, 4}; i64[1]{0}; keepdims = 0", "i64[2]{4, 6}"},
      {"ReduceProd-18 i64[0]{}; keepdims = 0", "i64[]{1}"},
  });
}

TEST_CASE("comparison and choice") {
  check_results({
      {"Equal-19 i64[3]{N, -1, K}; i64[3]{-1, -1, 2}", "bool[3]{0, 1, ?}"},
      {"Less-13 f32[2]{1.0, 3.0}; f32[]{2.0}", "bool[2]{1, 0}"},
      {"Xor-7 bool[2]{1, 0}; bool[]{1}", "bool[2]{0, 1}"},
      {"Not-1 bool[2]{1, 0}", "bool[2]{0, 1}"},
      {"Where-16 bool[3]{0, 1, ?}; i64[]{1}; i64[3]{N, -1, 1}", "i64[3]{N, 1, 1}"},
  });
}

TEST_CASE("an element that could wrap or has no value becomes unknown") {
  check_results({
      {"Add-14 u8[2]{200, 1}; u8[]{100}", "u8[2]{?, 101}"},
      {"Sub-14 u32[2]{N, 5}; u32[]{1}", "u32[2]{?, 4}"},
      {"Mul-14 i64[2]{4294967296, 1}; i64[]{4294967296}", "i64[2]{?, 4294967296}"},
      {"Div-14 i64[2]{-9223372036854775808, 4}; i64[]{-1}", "i64[2]{?, -4}"},
      {"Cast-13 i64[3]{N, 4294967297, 7}; to = i32", "i32[3]{N, ?, 7}"},
      {"Cast-13 i64[2]{N, 7}; to = u8", "u8[2]{?, 7}"},
      {"Cast-13 i64[3]{N, N + 1, 0}; to = bool", "bool[3]{?, 1, 0}"},
      {"Cast-13 i64[1]{16777219}; to = f32", "f32[1]{16777220.0}"},
      {"Cast-13 f32[1]{0.5}; to = string", "string[1]"},
      {"CastLike-15 f64[2]{-2.9, 1e30}; i64[*]", "i64[2]{-2, ?}"},
  });
}
