// The whole path from a file's bytes to a type for every value.
#pragma once

#include <algorithm>
#include <memory>
#include <opsig/onnx/conformance.hpp>
#include <opsig/onnx/decode.hpp>
#include <opsig/onnx/infer.hpp>
#include <opsig/onnx/resolve.hpp>
#include <optional>
#include <string>
#include <vector>

namespace opsig::inline v2::onnx {

// How a model is checked.
struct model_options {
  // What is known of the model's symbols beforehand.
  facts known{};
  // The ops of other domains, named `<domain>.<op type>`.
  registry_view other_ops{};
  // Whether a deviation from the specification is an error.
  bool strict = false;
  // Where a strict check looks for external data. For a model that is read from a file, the default is its folder.
  std::optional<std::string> folder{};
};

namespace detail::models {

struct analysis {
  std::unique_ptr<proto::model> source = std::make_unique<proto::model>();  ///< `resolved` points into it
  resolved_model resolved;  ///< has no main graph if the file could not be read as far as that
  facts known;
  std::size_t own_symbols = 0;  ///< fresh symbols up to this number are names that the file uses
  std::vector<finding> found;
  std::vector<requirement> requirements;

  [[nodiscard]] bool is_valid() const { return std::ranges::none_of(found, &finding::is_error); }
};

enum class reasoning_with : std::uint8_t {
  each_call_alone,
  facts,
  certain_facts,  ///< the types hold for every input that the model runs on, whatever the file declares
};

/// Forgets what the file only claims: declared types, and the defaults of inputs that a caller may override.
inline void trust_nothing(resolved_model& model) {
  for (auto& [source, each] : model.graphs) {
    for (value& next : each.values) {
      next.notes.declared = nullptr;
    }
  }
  for (std::size_t i = 0; i != model.main->inputs.size() && model.ir_version >= 4; ++i) {
    model.main->inputs[i]->type = model.main->notes.stated_inputs[i];
    model.main->inputs[i]->notes.has_default = false;
  }
}

/// The result points into `bytes`.
inline analysis analyse(std::string_view bytes, registry_view ops, const model_options& options, reasoning_with how) {
  analysis result;
  result.known = options.known;
  findings log(options.strict);
  const auto find_op = [&](const proto::node& caller, std::int64_t version) {
    return declared_op(caller, version, ops, options.other_ops);
  };
  try {
    *result.source = decode(bytes);
    check_conformance(*result.source, {find_op, options.folder}, log);
    result.resolved = resolve(*result.source, ops, options.other_ops, log);
    if (how == reasoning_with::certain_facts) {
      trust_nothing(result.resolved);
      opsig::detail::facts_access::of(result.known).become_cautious();
    }
    model_inference inferring(result.resolved, ops, how == reasoning_with::each_call_alone ? nullptr : &result.known,
                              log);
    result.own_symbols = inferring.own_symbols();
    inferring.run();
    result.requirements = inferring.requirements();
  } catch (const decode_error& error) {
    log.error({}, error.code(), error.what());
  } catch (const check_abandoned&) {
    // The last finding says why, and the values keep the types that they have so far.
  }
  result.found = log.take();
  return result;
}

}  // namespace detail::models
}  // namespace opsig::inline v2::onnx
