// The ops that rearrange, cut and index tensors.
#include "calls.hpp"
#include "support/test.hpp"

TEST_CASE("Reshape") {
  check_results({
      {"Reshape-14 f32[N, 6, 10]; i64[4]{0, 0, -1, 2}", "f32[N, 6, 5, 2]"},
      {"Reshape-14 f32[?, 6, 10]; i64[2]{0, -1}", "f32[?, 60]"},
      {"Reshape-14 f32[B, T, 4, 8]; i64[3]{B, -1, 32}", "f32[B, T, 32]"},
      {"Reshape-14 f32[2, 3, 4]; i64[2]{6, 4}", "f32[6, 4]"},
      {"Reshape-14 f32[0, 3]; i64[2]{3, 0}; allowzero = 1", "f32[3, 0]"},
      {"Reshape-14 f32[1, 1]; i64[0]", "f32[]"},
      {"Reshape-14 f32[N, 3, 4]; i64[2]{?, 6}", "f32[2*N, 6]"},
      {"Reshape-1 f32[2, 3]; shape = [-1]", "f32[6]"},
  });
  check_errors({
      {"Reshape-14 f32[0, 6]; i64[2]{0, -1}; allowzero = 1", "could stand for anything"},
      {"Reshape-14 f32[6]; i64[2]{-1, -1}", "one -1"},
      {"Reshape-14 f32[6]; i64[2]{4, -1}", "left over"},
      {"Reshape-14 f32[6]; i64[2]{2, 4}", "the number of elements"},
      {"Reshape-14 f32[6]; i64[2]{6, 0}", "no such dimension"},
      {"Reshape-14 f32[6]; i64[2]{4294967296, 4294967296}", "64 bits"},
  });
}

TEST_CASE("other changes of shape") {
  check_results({
      {"Squeeze-11 f32[4, N]", "f32[*]"},
      {"Squeeze-11 f32[4, 1, N + 2]", "f32[4, N + 2]"},
      {"Squeeze-13 f32[1, 4, 1]; i64[1]{-1}", "f32[1, 4]"},
      {"Unsqueeze-13 f32[N, 4]; i64[2]{-1, 0}", "f32[1, N, 4, 1]"},
      {"Flatten-13 f32[N, 3, 4]; axis = -1", "f32[3*N, 4]"},
      {"Flatten-13 f32[2, 3]; axis = 2", "f32[6, 1]"},
      {"Transpose-13 f32[2, 3, 4]", "f32[4, 3, 2]"},
      {"Transpose-13 f32[2, N, 4]; perm = [1, 2, 0]", "f32[N, 4, 2]"},
      {"Expand-13 f32[3, 1]; i64[3]{2, 1, N}", "f32[2, 3, N]"},
      {"Tile-13 f32[N, 3]; i64[2]{2, 0}", "f32[2*N, 0]"},
      {"Tile-1 f32[2, 3]; f32[]{4.0}; f32[]{1.0}", "f32[2, 12]"},
      {"DepthToSpace-13 f32[1, 8, 2, 3]; blocksize = 2", "f32[1, 2, 4, 6]"},
      {"SpaceToDepth-13 f32[1, 2, 4, 6]; blocksize = 2", "f32[1, 8, 2, 3]"},
  });
  check_errors({
      {"Squeeze-13 f32[2]; i64[1]{0}", "a squeezed dimension"},
      {"Unsqueeze-13 f32[2]; i64[2]{0, -3}", "twice"},
      {"Transpose-13 f32[2, 3]; perm = [0, 0]", "each of the 2 axes once"},
      {"Transpose-13 f32[2, 3]; perm = [0]", "each of the 2 axes once"},
      {"Expand-13 f32[3]; i64[1]{2}", "does not broadcast"},
      {"Tile-13 f32[0]; i64[1]{-1}", "an entry of repeats"},
      {"DepthToSpace-13 f32[1, 8, 2, 3]; blocksize = 0", "blocksize"},
  });
}

TEST_CASE("sizes go past 32 bits, and never wrap") {
  check_results({
      {"Concat-13 u8[1500000000, 2]; u8[1500000000, 2]; axis = 0", "u8[3000000000, 2]"},
      {"Tile-13 u8[1500000000]; i64[1]{2}", "u8[3000000000]"},
      {"Flatten-13 u8[1, 65536, 65536]", "u8[1, 4294967296]"},
      {"Pad-13 u8[2147483647]; i64[2]{1, 1}", "u8[2147483649]"},
  });
  check_errors({
      {"Concat-13 u8[9223372036854775807]; u8[1]; axis = 0", "64 bits"},
      {"Pad-13 u8[9223372036854775807]; i64[2]{1, 1}", "64 bits"},
      {"Flatten-13 u8[1, 4294967296, 4294967296]", "64 bits"},
  });
}

TEST_CASE("joining and splitting") {
  check_results({
      {"Concat-1 f32[2, 3]; f32[2, N]", "f32[2, N + 3]"},
      {"Split-11 f32[6, 2]; -> 3", "f32[2, 2]; f32[2, 2]; f32[2, 2]"},
      {"Split-13 f32[2, 6]; i64[2]{0, 6}; axis = 1", "f32[2, 0]; f32[2, 6]"},
      {"Split-18 f32[7]; num_outputs = 4", "f32[2]; f32[2]; f32[2]; f32[1]"},
  });
  check_errors({
      {"Concat-1 f32[2, 3]; f32[3, 3]", "apart from axis 1"},
      {"Split-13 f32[7]; -> 2", "modulo the number of results"},
      {"Split-13 f32[7]; i64[2]{3, 3}", "the sum of split"},
      {"Split-13 f32[7]; i64[2]{8, -1}", "an entry of split"},
      {"Split-13 f32[7]; i64[2]{3, 4}; -> 3", "2 results"},
      {"Split-18 f32[7]; num_outputs = 0", "num_outputs"},
      {"Split-18 f32[8]; -> 2", "exactly one of"},
  });
}

TEST_CASE("Slice clamps its bounds") {
  check_results({
      {"Slice-13 f32[3, 0]; i64[1]{-1}; i64[1]{-9}; i64[1]{1}; i64[1]{-1}", "f32[3, 0]"},
      {"Slice-13 f32[10, 5]; i64[2]{1, -2}; i64[2]{8, 100}; none; i64[2]{3, 1}", "f32[3, 2]"},
      {"Slice-13 f32[10]; i64[1]{20}; i64[1]{2}; i64[1]{0}; i64[1]{-3}", "f32[3]"},
      {"Slice-13 f32[10]; i64[1]{7}; i64[1]{2}", "f32[0]"},
      {"Slice-13 f32[N]; i64[1]{0}; i64[1]{9223372036854775807}", "f32[N]"},
      {"Slice-13 f32[N]; i64[1]{-1}; i64[1]{-9223372036854775807}; i64[1]{0}; i64[1]{-1}", "f32[N]"},
      {"Slice-13 f32[N]; i64[1]{1}; i64[1]{9223372036854775807}", "f32[max(N - 1, 0)]"},
      {"Slice-13 f32[512, 8]; i64[1]{0}; i64[1]{T}", "f32[min(T, 512), 8]"},
      {"Slice-13 f32[4, 8]; i64[1]; i64[1]; i64[1]{1}", "f32[4, ?]"},
      {"Slice-1 f32[4, 8]; starts = [1]; ends = [-1]; axes = [1]", "f32[4, 6]"},
  });
  check_errors({
      {"Slice-13 f32[4]; i64[1]{0}; i64[1]{4}; none; i64[1]{0}", "a step"},
      {"Slice-13 f32[4]; i64[2]; i64[2]", "the number of sliced axes"},
      {"Slice-1 f32[4, 4]; starts = [1, 1]; ends = [2]", "the length of ends"},
  });
}

TEST_CASE("padding") {
  check_results({
      {"Pad-2 f32[N, 3]; pads = [1, 0, 2, -1]", "f32[N + 3, 2]"},
      {"Pad-18 f32[2, 3]; i64[2]{1, 2}; none; i32[1]{-1}", "f32[2, 6]"},
      {"CenterCropPad-18 f32[8, 9, 3]; i64[2]{4, 12}; axes = [1, 0]", "f32[12, 4, 3]"},
  });
  check_errors({
      {"Pad-18 f32[2, 3]; i64[2]{1, 2}", "the length of pads"},
      {"Pad-18 f32[2]; i64[2]{-2, -1}", "at least 0"},
      {R"(Pad-18 f32[2]; i64[2]; mode = "wrap")", "mode"},
      {"ReverseSequence-10 f32[4, 2]; i64[4]", "sequence_lens"},
  });
}

TEST_CASE("indexing") {
  check_results({
      {"Gather-13 f32[5, 6, 7]; i32[2, N]; axis = 1", "f32[5, 2, N, 7]"},
      {"GatherElements-13 f32[3, 4]; i64[3, 2]; axis = 1", "f32[3, 2]"},
      {"GatherND-13 f32[2, 3, 4]; i64[2, 5, 1]; batch_dims = 1", "f32[2, 5, 4]"},
      {"ScatterND-18 f32[4, 3]; i64[2, 1]; f32[2, 3]", "f32[4, 3]"},
      {"Compress-11 f32[3, 2]; bool[3]{0, 1, 1}; axis = 0", "f32[2, 2]"},
      {"Compress-11 f32[3, 2]; bool[4]", "f32[?]"},
      {"NonZero-13 f32[2, 2]{1.0, -0.0, 0.0, 2.5}", "i64[2, 2]"},
      {"Unique-11 i64[2, 3]{1, 2, 1, 3, 4, 3}; axis = 1", "i64[2, 2]; i64[2]; i64[3]; i64[2]"},
      {"Unique-11 f32[2, 3]", "f32[?]; i64[?]; i64[6]; i64[?]"},
      {"OneHot-11 i64[2, 3]; f32[]{10.5}; f16[2]; axis = 1", "f16[2, 10, 3]"},
  });
  check_errors({
      {"Gather-13 f32[5]; i64[]{5}", "outside an axis of 5"},
      {"GatherElements-13 f32[3, 4]; i64[3]", "must have the rank"},
      {"GatherND-13 f32[2]; i64[1, 2]", "the last dimension of the indices"},
      {"ScatterND-18 f32[4, 3]; i64[2, 1]; f32[2, 4]", "updates"},
  });
}

TEST_CASE("element types follow attributes, within the version's range") {
  check_results({
      {R"(Cast-1 f32[2]; to = "INT64")", "i64[2]"},
      {"Cast-21 f32[2]; to = i4", "i4[2]"},
      {"BitCast-26 f32[2]{1.0, 2.0}; to = i32", "i32[2]"},
      {"EyeLike-22 i32[2, 3]", "i32[2, 3]"},
      {"EyeLike-22 i32[2, 3]; dtype = f64", "f64[2, 3]"},
      {"Identity-16 opt<seq<f32[2]>>", "opt<seq<f32[2]>>"},
  });
  check_errors({
      {"Cast-19 f32[2]; to = i4", "T2 must be"},
      {R"(Cast-1 f32[2]; to = "INT")", "names no type"},
      {"BitCast-26 f32[2]; to = i64", "differ in width"},
      {"Identity-13 seq<f32[2]>", "input"},
  });
}
