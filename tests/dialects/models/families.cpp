// The families whose calls need regions, containers or long attributes, checked without ONNX's own package.
#include <deque>
#include <opsig/type/parse_attribute.hpp>
#include <string>
#include <vector>

#include "onnx/registry.hpp"
#include "support/test.hpp"

namespace {

using spellings = std::vector<std::string_view>;

struct region {
  spellings arguments;
  spellings results;
};

/// The result types of a call, or "error: " and the message. `op` is below "onnx.", and "" is a skipped operand.
std::string infer(std::string_view op, const spellings& operands, std::string_view attrs = "{}",
                  const std::vector<region>& regions = {}, int version = 27) {
  std::deque<std::vector<opsig::type>> storage;
  const auto types = [&](const spellings& each) -> const auto& {
    auto& parsed = storage.emplace_back();
    for (const std::string_view spelling : each) {
      parsed.push_back(spelling.empty() ? opsig::type::none() : *opsig::parse_type(spelling));
    }
    return parsed;
  };
  const opsig::attribute entries = *opsig::parse_attribute(attrs);
  std::vector<opsig::named_attr> named;
  for (const auto [name, value] : entries.as<opsig::attr_map>()) named.push_back({name, value});
  std::vector<opsig::region_type> bodies;
  for (const region& each : regions) bodies.push_back({types(each.arguments), types(each.results)});

  const auto found = opsig::onnx_tool::builtin_ops().find(opsig::to_text("onnx.", op), version);
  const opsig::inference results = found->infer({.inputs = types(operands), .attrs = named, .regions = bodies});
  return std::string(opsig::to_text(results ? "" : "error: ", results).view());
}

bool fails(const std::string& outcome, std::string_view words) {
  UNSCOPED_INFO(outcome);
  return outcome.starts_with("error: ") && outcome.find(words) != std::string::npos;
}

}  // namespace

TEST_CASE("If joins its branches, or takes the one that a known condition picks") {
  const std::vector<region> branches{{{}, {"f32[N, 2]"}}, {{}, {"f32[N, 3]"}}};
  CHECK(infer("If", {"bool[]"}, "{}", branches) == "(f32[N, ?])");
  CHECK(infer("If", {"bool[]{0}"}, "{}", branches) == "(f32[N, 3])");
  CHECK(infer("If", {"bool[]"}, "{}", {{{}, {"?"}}, {{}, {"f32[2]"}}}) == "(f32[*])");
  CHECK(fails(infer("If", {"bool[2]"}, "{}", branches), "one element"));
  CHECK(fails(infer("If", {"bool[]"}, "{}", {{{}, {"f32[2]"}}, {{}, {"i32[2]"}}}), "else branch"));
  CHECK(fails(infer("If", {"bool[]"}, "{}", {{{}, {"f32[2]"}}, {{}, {"f32[2]", "f32[2]"}}}), "else branch"));
}

TEST_CASE("Loop knows its trip count only if the body never stops it") {
  const auto loop = [](std::string_view trips, std::string_view goes_on) {
    return infer("Loop", {trips, "", "f32[2]"}, "{}", {{{"i64[]", "bool[]", "f32[?]"}, {goes_on, "f32[3]", "i32[5]"}}});
  };
  CHECK(loop("i64[]{4}", "bool[]{1}") == "(f32[3], i32[4, 5])");
  CHECK(loop("i64[]{N}", "bool[]{1}") == "(f32[?], i32[N, 5])");
  CHECK(loop("i64[]{-1}", "bool[]") == "(f32[2], i32[0, 5])");
  CHECK(loop("i64[]{4}", "bool[]") == "(f32[?], i32[?, 5])");
  CHECK(fails(loop("i64[]", "f32[]"), "first result"));
}

TEST_CASE("Scan stacks along the axes that it is given") {
  const std::vector<region> body{{{"f32[2]", "f32[2]"}, {"f32[2]", "f32[7]"}}};
  CHECK(infer("Scan", {"f32[2]", "f32[2, L]"}, "{num_scan_inputs = 1, scan_input_axes = [-1], scan_output_axes = [1]}",
              body) == "(f32[2], f32[7, L])");
  CHECK(infer("Scan", {"", "f32[B, 2]", "f32[B, L, 2]"}, "{num_scan_inputs = 1}", body, 8) ==
        "(f32[B, 2], f32[B, L, 7])");
  CHECK(fails(infer("Scan", {"f32[3, 2]", "f32[4, 2]"}, "{num_scan_inputs = 2}", body), "length of the scan"));
  CHECK(fails(infer("Scan", {"f32[2]", "f32[4, 2]"}, "{num_scan_inputs = 3}", body), "num_scan_inputs"));
}

TEST_CASE("A sequence's item type holds for all its items") {
  CHECK(infer("SequenceConstruct", {"f32[2, N]", "f32[3, N]"}) == "(seq<f32[?, N]>)");
  CHECK(infer("SequenceInsert", {"seq<f32[N, 2]>", "f32[M, 2]"}) == "(seq<f32[?, 2]>)");
  CHECK(infer("SequenceAt", {"seq<f32[N, ?]>", "i64[]"}) == "(f32[N, ?])");
  CHECK(infer("SequenceEmpty", {}, "{dtype = i32}") == "(seq<i32[*]>)");
  CHECK(infer("SplitToSequence", {"f32[6, N]", "i64[]{4}"}) == "(seq<f32[?, N]>)");
  CHECK(infer("SplitToSequence", {"f32[6, N]"}, "{keepdims = 0}") == "(seq<f32[N]>)");
  CHECK(infer("ConcatFromSequence", {"seq<f32[2, 3]>"}, "{axis = -1, new_axis = 1}") == "(f32[2, 3, ?])");
  CHECK(infer("SequenceMap", {"seq<f32[2]>"}, "{}", {{{"f32[2]"}, {"i64[1]"}}}) == "(seq<i64[1]>)");
  CHECK(fails(infer("SplitToSequence", {"f32[6]", "i64[]{0}"}), "split"));
  CHECK(fails(infer("SplitToSequence", {"f32[6]", "i64[2]{2, 3}"}), "sum of split"));
  CHECK(fails(infer("SequenceInsert", {"seq<f32[2]>", "i32[2]"}), "tensor"));
}

TEST_CASE("Optionals") {
  CHECK(infer("Optional", {"seq<f32[2]>"}) == "(opt<seq<f32[2]>>)");
  CHECK(infer("Optional", {}, "{type = i32[5]}") == "(opt<i32[5]>)");
  CHECK(infer("OptionalGetElement", {"opt<f32[2]>"}) == "(f32[2])");
  CHECK(infer("OptionalHasElement", {"opt<f32[2]>"}) == "(bool[])");
  CHECK(infer("OptionalHasElement", {}) == "(bool[]{0})");
  CHECK(fails(infer("Optional", {}), "'type'"));
}

TEST_CASE("Recurrent layers") {
  CHECK(infer("GRU", {"f32[L, N, 4]", "f32[2, 15, 4]", "f32[2, 15, 5]"}, R"({direction = "bidirectional"})") ==
        "(f32[L, 2, N, 5], f32[2, N, 5])");
  CHECK(infer("LSTM", {"f32[N, L, 4]", "f32[*]", "f32[*]"}, "{layout = 1, hidden_size = 5}") ==
        "(f32[N, L, 1, 5], f32[N, 1, 5], f32[N, 1, 5])");
  CHECK(fails(infer("LSTM", {"f32[L, N, 4]", "f32[1, 15, 4]", "f32[1, 15, 5]"}), "4*H"));
  CHECK(fails(infer("RNN", {"f32[L, N, 4]", "f32[2, 5, 4]", "f32[2, 5, 5]"}), "directions"));
}

TEST_CASE("Attention") {
  const std::string_view heads = "{q_num_heads = 4, kv_num_heads = 2}";
  CHECK(infer("Attention", {"f32[B, L, 32]", "f32[B, S, 16]", "f32[B, S, 6]", "", "f32[B, 2, P, 8]", "f32[B, 2, P, 3]"},
              heads) == "(f32[B, L, 12], f32[B, 2, P + S, 8], f32[B, 2, P + S, 3], f32[B, 4, L, P + S])");
  CHECK(fails(infer("Attention", {"f32[B, L, 32]", "f32[B, S, 16]", "f32[B, S, 6]"}), "q_num_heads"));
  CHECK(fails(infer("Attention", {"f32[B, 3, L, 8]", "f32[B, 2, S, 8]", "f32[B, 2, S, 8]"}), "query heads"));
  CHECK(infer("LinearAttention", {"f16[B, L, 32]", "f16[B, L, 16]", "f16[B, L, 6]"},
              R"({q_num_heads = 4, kv_num_heads = 2, update_rule = "linear"})") == "(f16[B, L, 12], f16[B, 2, 8, 3])");
  CHECK(fails(infer("LinearAttention", {"f16[B, L, 32]", "f16[B, L, 16]", "f16[B, L, 6]"}, heads), "needs decay"));
  CHECK(fails(infer("RotaryEmbedding", {"f32[B, 2, L, 8]", "f32[B, L, 3]", "f32[B, L, 3]"}), "caches"));
  CHECK(infer("CausalConvWithState", {"f32[B, 8, L]", "f32[8, 1, 4]"}) == "(f32[B, 8, L], f32[B, 8, 3])");
  CHECK(fails(infer("TensorScatter", {"f32[B, 2, 4, 8]", "f32[B, 2, 5, 8]"}), "L <= M"));
}

TEST_CASE("Quantisation") {
  CHECK(infer("QuantizeLinear", {"f32[N, 4]", "f32[4]"}) == "(u8[N, 4])");
  CHECK(infer("QuantizeLinear", {"f32[2, 5]", "f32[2, 3]"}, "{block_size = 2, output_dtype = i4}") == "(i4[2, 5])");
  CHECK(infer("DequantizeLinear", {"i8[3]", "f16[]"}) == "(f16[3])");
  CHECK(infer("DequantizeLinear", {"i8[3]", "f16[]"}, "{}", {}, 19) == "(f16[3])");
  CHECK(fails(infer("QuantizeLinear", {"f32[N, 4]", "f32[3]"}), "number of scales"));
  CHECK(fails(infer("QuantizeLinear", {"f32[4]", "f32[]", "u8[]"}, "{output_dtype = i8}"), "output_dtype"));
}

TEST_CASE("Signals") {
  CHECK(infer("DFT", {"f32[N, 10, 1]"}, "{onesided = 1}") == "(f32[N, 6, 2])");
  CHECK(infer("DFT", {"f32[N, 6, 2]"}, "{onesided = 1, inverse = 1}") == "(f32[N, 10, 1])");
  CHECK(infer("DFT", {"f32[N, 6, 1]", "i64[]{4}", "i64[]"}) == "(f32[?, ?, 2])");
  CHECK(infer("STFT", {"f32[N, 128, 1]", "i64[]{8}", "f32[16]"}) == "(f32[N, 15, 9, 2])");
  CHECK(infer("HannWindow", {"i32[]{N}"}, "{output_datatype = f64}") == "(f64[N])");
  CHECK(infer("MelWeightMatrix", {"i32[]{8}", "i32[]{16}", "i32[]", "f32[]", "f32[]"}) == "(f32[9, 8])");
  CHECK(fails(infer("DFT", {"f32[N, 6, 1]", "", "i64[]{-1}"}), "last axis"));
  CHECK(fails(infer("STFT", {"f32[N, 128, 1]", "i64[]{0}", "f32[16]"}), "frame_step"));
}

TEST_CASE("Images, losses, samples, strings and optimisers") {
  CHECK(infer("AffineGrid", {"f32[N, 2, 3]", "i64[4]{N, 3, H, W}"}) == "(f32[N, H, W, 2])");
  CHECK(infer("GridSample", {"f32[N, C, 4, 4, 4]", "f32[N, 1, 2, 3, 3]"}) == "(f32[N, C, 1, 2, 3])");
  CHECK(fails(infer("GridSample", {"f32[N, C, 4, 4]", "f32[N, 1, 2, 3]"}), "coordinates"));
  CHECK(infer("MaxRoiPool", {"f32[1, C, 9, 9]", "f32[R, 5]"}, "{pooled_shape = [2, 3]}") == "(f32[R, C, 2, 3])");
  CHECK(infer("SoftmaxCrossEntropyLoss", {"f32[N, C, 7]", "i64[N, 7]"}, R"({reduction = "none"})") ==
        "(f32[N, 7], f32[N, C, 7])");
  CHECK(infer("RandomNormal", {}, "{shape = [2, 3], dtype = f16}") == "(f16[2, 3])");
  CHECK(fails(infer("RandomUniformLike", {"i32[2]"}), "T2"));
  CHECK(infer("StringNormalizer", {"string[1, 4]"}, R"({stopwords = ["a"]})") == "(string[1, ?])");
  CHECK(infer("preview.training.Adagrad", {"f32[]", "i64[]", "f32[2]", "f32[2]", "f32[2]"}) == "(f32[2], f32[2])");
  CHECK(fails(infer("preview.training.Adam", {"f32[]", "i64[]", "f32[2]", "f32[2]", "f32[2]"}), "takes 4 operands"));
}

TEST_CASE("Classical models") {
  CHECK(infer("ml.LinearClassifier", {"f32[N, 1]"},
              R"({coefficients = [1.0], intercepts = [0.0], classlabels_strings = ["a", "b"]})") ==
        "(string[N], f32[N, 2])");
  CHECK(infer("ml.TreeEnsembleRegressor", {"f32[N, 4]"}, "{n_targets = 3}") == "(f32[N, 3])");
  CHECK(infer("ml.ZipMap", {"f32[N, 2]"}, "{classlabels_int64s = [4, 5]}") == "(seq<map<i64, f32[]>>)");
  CHECK(infer("ml.LabelEncoder", {"string[N]"}, R"({keys_strings = ["a"], values_floats = [1.0]})") == "(f32[N])");
  CHECK(infer("ml.DictVectorizer", {"map<string, f32[]>"}, R"({string_vocabulary = ["a"]})") == "(f32[*])");
  CHECK(infer("ml.CastMap", {"map<i64, f32[]>"}, R"({map_form = "SPARSE", max_map = 6})") == "(f32[1, 6])");
  CHECK(fails(infer("ml.LabelEncoder", {"i64[N]"}, R"({keys_strings = ["a"], values_floats = [1.0]})"), "keys"));
  CHECK(fails(infer("ml.OneHotEncoder", {"i64[N]"}), "must be set"));
}
