// Calls that the specification forbids, but that onnxruntime runs with one clear meaning. Only a model gets this
// leniency: the dialect's ops hold a direct call to the specification.
#pragma once

#include <algorithm>
#include <array>
#include <opsig/onnx/conformance/calls.hpp>
#include <opsig/registry/registry_view.hpp>
#include <vector>

namespace opsig::inline v2::onnx::detail::models {
namespace leniency {

/// A value that no result's type depends on.
struct foreign_value {
  std::string_view op;  ///< empty for all of ONNX's and onnxruntime's
  std::string_view attribute;
  std::string_view value;
  int first_version;  ///< of those that lack the value
  int last_version;
  std::string_view reading;
};

inline constexpr int newest = opsig::limits::version;

inline constexpr auto foreign_values = std::to_array<foreign_value>({
    {"", "auto_pad", "", 1, newest, "it is read as NOTSET"},
    {"onnx.Resize", "nearest_mode", "", 11, newest, "it is read as the default"},
    {"onnx.Resize", "mode", "cubic", 10, 10, "it came with version 11"},
    {"onnx.Resize", "coordinate_transformation_mode", "tf_half_pixel_for_nn", 13, newest, "version 13 dropped it"},
    {"onnx.Resize", "coordinate_transformation_mode", "half_pixel_symmetric", 11, 18, "it came with version 19"},
    {"onnx.Pad", "mode", "wrap", 2, 18, "it came with version 19"},
    {"onnx.ScatterElements", "reduction", "max", 16, 17, "it came with version 18"},
    {"onnx.ScatterElements", "reduction", "min", 16, 17, "it came with version 18"},
    {"onnx.ScatterND", "reduction", "max", 16, 17, "it came with version 18"},
    {"onnx.ScatterND", "reduction", "min", 16, 17, "it came with version 18"},
});

/// A copy of a rejected call, which is changed into the one that onnxruntime takes it for.
class mended_call {
 public:
  mended_call(const op_view& op, const call& use, registry_view ops, const place& at, findings& log)
      : op_(op), use_(use), ops_(ops), at_(at), log_(log), attrs_(use.attrs.begin(), use.attrs.end()) {
    for (std::size_t i = 0; i < use.inputs.size(); ++i) {
      inputs_.push_back(use.inputs[i]);
    }
  }

  template <class Run>
  inference infer(const Run& run) {
    const bool is_known_to_runtime = op_.name().starts_with("onnx.") || op_.name().starts_with("com.microsoft.");
    if (is_known_to_runtime && !inputs_.empty()) {
      std::erase_if(attrs_, [&](const named_attr& given) { return is_foreign(given) || is_undeclared(given); });
      mend_real_signal();
      mend_volume_sampling();
      mend_per_axis_scale();
      mend_even_split();
    }
    use_.inputs = inputs_;
    use_.attrs = attrs_;
    return run(op_, use_);
  }

 private:
  template <class... Parts>
  void deviate(errc code, const Parts&... parts) {
    log_.deviation(at_, code, say(op_.name(), ": ", parts...));
  }

  [[nodiscard]] bool is(std::string_view name, int since) const { return op_.name() == name && op_.since() == since; }

  bool is_foreign(const named_attr& given) {
    if (given.value.kind() != attr_kind::string || !op_.attrs().find(given.name)) {
      return false;
    }
    const auto* const found = std::ranges::find_if(foreign_values, [&](const foreign_value& each) {
      return (each.op.empty() || each.op == op_.name()) && each.attribute == given.name &&
             each.value == given.value.as<std::string_view>() && each.first_version <= op_.since() &&
             op_.since() <= each.last_version;
    });
    if (found == foreign_values.end()) {
      return false;
    }
    deviate(errc::attribute_value, "ONNX does not allow ", found->attribute, " = \"", found->value, "\" here; ",
            found->reading);
    return true;
  }

  bool is_undeclared(const named_attr& given) {
    if (!conformance::takes_any_attribute(op_) || op_.attrs().find(given.name)) {
      return false;
    }
    log_.warn(at_, errc::unknown_attribute,
              say(op_.name(), ": the unknown attribute ", quote(given.name), " is ignored"));
    return true;
  }

  void mend_real_signal() {
    type& signal = inputs_[0];
    if (op_.name() == "onnx.STFT" && signal.is_tensor() && signal.rank() == 2) {
      deviate(errc::rank_mismatch, "the signal must have rank 3; one of rank 2 is read as real, with a last axis of 1");
      signal = type::tensor(signal.element(), {signal.dim(0), signal.dim(1), 1});
    }
  }

  void mend_volume_sampling() {
    if (!is("onnx.GridSample", 16) || !inputs_[0].is_tensor() || inputs_[0].rank() != 5) {
      return;
    }
    take_version(20, "an input of rank 5");
    std::erase(attrs_, named_attr{"mode", "bilinear"});  // the default, which that version renamed
  }

  void mend_per_axis_scale() {
    const bool is_per_tensor = is("onnx.QuantizeLinear", 10) || is("onnx.DequantizeLinear", 10);
    if (is_per_tensor && inputs_.size() > 1 && inputs_[1].is_tensor() && inputs_[1].rank() == 1 &&
        inputs_[1].dim(0).value_or(1) > 1) {
      take_version(13, "a scale for each channel");
    }
  }

  void take_version(int version, std::string_view feature) {
    if (const lookup later = ops_.find(op_.name(), version)) {
      deviate(errc::unknown_version, feature, " needs version ", version, ", so the node is read as that");
      op_ = *later;
    }
  }

  /// onnxruntime refuses this one when it knows the size to split.
  void mend_even_split() {
    const auto find = [&](std::string_view name) { return std::ranges::find(attrs_, name, &named_attr::name); };
    const type& whole = inputs_[0];
    if (!is("onnx.Split", 18) || inputs_.size() > 1 || find("num_outputs") != attrs_.end() || whole.is_static()) {
      return;
    }
    deviate(errc::missing_attribute, "it needs split or num_outputs; without them, its results are of equal size");
    attrs_.push_back({"num_outputs", static_cast<std::int64_t>(use_.result_count)});
  }

  op_view op_;
  call use_;
  registry_view ops_;
  const place& at_;
  findings& log_;
  std::vector<type> inputs_;
  std::vector<named_attr> attrs_;
};

/// Operands to which the specification gives a rank, and which the dialect reads whatever theirs is.
struct ranked_operands {
  std::string_view op_type;
  std::size_t first;
  std::size_t last;
  std::size_t rank;
  bool checker_minds;
};

inline constexpr auto specified_ranks = std::to_array<ranked_operands>({
    {"Range", 0, 2, 0, true},
    {"STFT", 1, 1, 0, false},
    {"STFT", 3, 3, 0, true},
    {"DFT", 1, 2, 0, true},
    {"HannWindow", 0, 0, 0, true},
    {"HammingWindow", 0, 0, 0, true},
    {"BlackmanWindow", 0, 0, 0, true},
    {"Dropout", 1, 2, 0, true},
    {"Clip", 1, 2, 0, false},
    {"CumSum", 1, 1, 0, false},
    {"Trilu", 1, 1, 0, false},
    {"Pad", 1, 1, 1, true},
    {"Pad", 2, 2, 0, false},
    {"Expand", 1, 1, 1, true},
    {"TopK", 1, 1, 1, true},
});

/// One of 64 bits, so that a word can rule out most ops.
constexpr std::uint64_t bit_of(std::string_view op_type) {
  return std::uint64_t{1} << (static_cast<unsigned char>(op_type.back()) + 7 * op_type.size()) % 64;
}

inline constexpr std::uint64_t tolerant_ops = [] {
  std::uint64_t bits = bit_of("ConvTranspose");
  for (const ranked_operands& each : specified_ranks) {
    bits |= bit_of(each.op_type);
  }
  return bits;
}();

inline void note_other_ranks(const proto::node& node, const op_view& op, const call& use, findings& log) {
  for (const ranked_operands& each : specified_ranks) {
    if (each.op_type != node.op_type) {
      continue;
    }
    for (std::size_t i = each.first; i <= each.last && i < use.inputs.size(); ++i) {
      if (!use.inputs[i].has_rank() || use.inputs[i].rank() == each.rank) {
        continue;
      }
      const std::string message =
          say(op.name(), ": input ", quote(op.inputs()[i].name()), " must be a ",
              each.rank == 0 ? "scalar; " : "vector; ", use.inputs[i].without_values(), " is read as one");
      if (each.checker_minds) {
        log.deviation(node, errc::rank_mismatch, message);
      } else {
        log.warn(node, errc::rank_mismatch, message);
      }
    }
  }
}

inline void note_full_output_shape(const proto::node& node, const call& use, findings& log) {
  const auto stated = std::ranges::find(use.attrs, std::string_view("output_shape"), &named_attr::name);
  if (stated != use.attrs.end() && use.inputs[0].has_rank() && stated->value.size() == use.inputs[0].rank()) {
    log.deviation(node, errc::attribute_value,
                  "onnx.ConvTranspose: output_shape must list only the spatial sizes, so its first two are ignored");
  }
}

}  // namespace leniency

/// For a call that `op` has rejected. `ops` has the op's other versions, and `run(op, call)` infers.
template <class Run>
OPSIG_DETAIL_NOINLINE inference infer_leniently(const proto::node& node, const op_view& op, const call& use,
                                                registry_view ops, findings& log, const Run& run) {
  const place at(node);
  return leniency::mended_call(op, use, ops, at, log).infer(run);
}

/// For a call that was accepted: reports the deviations that the dialect's own rules let pass.
inline void note_tolerated(const proto::node& node, const op_view& op, const call& use, findings& log) {
  if ((leniency::tolerant_ops & leniency::bit_of(node.op_type)) == 0 || !node.domain.empty()) {
    return;
  }
  if (node.op_type == "ConvTranspose") {
    leniency::note_full_output_shape(node, use, log);
  } else {
    leniency::note_other_ranks(node, op, use, log);
  }
}

}  // namespace opsig::inline v2::onnx::detail::models
