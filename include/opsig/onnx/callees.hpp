// Finds what a node calls: an op of the dialect, a function of the model, or an op of another domain.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <opsig/onnx/default_domain.hpp>
#include <opsig/onnx/findings.hpp>
#include <opsig/onnx/name_table.hpp>
#include <opsig/registry/registry_view.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

namespace opsig::inline v2::onnx::detail::models {

struct standard_domain {
  std::string_view name;
  std::string_view prefix;
  int newest;
};

inline constexpr std::array<standard_domain, 4> standard_domains{{
    {"", "onnx.", 27},
    {"ai.onnx.ml", "onnx.ml.", 5},
    {"ai.onnx.preview", "onnx.preview.", 1},
    {"ai.onnx.preview.training", "onnx.preview.training.", 1},
}};

inline const standard_domain* standard(std::string_view domain) {
  const auto* found = std::ranges::find(standard_domains, plain_domain(domain), &standard_domain::name);
  return found == standard_domains.end() ? nullptr : found;
}

/// Of a domain that is used but not imported: the newest, as in onnxruntime.
inline constexpr int assumed_version = opsig::limits::version;

/// ONNX removed these without a new version, and onnx.checker still lets them pass.
inline bool is_experimental(const proto::node& node) {
  static constexpr auto names =
      std::to_array<std::string_view>({"ATen", "Affine", "ConstantFill", "Crop", "DynamicSlice", "GRUUnit",
                                       "GivenTensorFill", "ImageScaler", "ParametricSoftplus", "Scale", "ScaledTanh"});
  return plain_domain(node.domain).empty() && std::ranges::count(names, node.op_type) != 0;
}

/// onnxruntime has these in ONNX's own domain, the first three for the versions before ONNX had them.
inline bool is_added_by_runtime(const proto::node& node) {
  static constexpr auto names =
      std::to_array<std::string_view>({"LayerNormalization", "MeanVarianceNormalization", "ThresholdedRelu",
                                       "SimplifiedLayerNormalization", "MemcpyFromHost", "MemcpyToHost"});
  return std::ranges::count(names, node.op_type) != 0 || node.op_type.ends_with("_TRT");
}

/// "onnx.ml.Scaler" or "com.acme.Blend".
inline text op_name(const proto::node& node) {
  const standard_domain* const known = standard(node.domain);
  return known != nullptr ? to_text(known->prefix, node.op_type) : to_text(node.domain, '.', node.op_type);
}

/// The op of this name, without a word if there is none. Version 0 is the newest.
inline std::optional<op_view> declared_op(const proto::node& node, std::int64_t version, registry_view builtin,
                                          registry_view extra) {
  const int wanted = version < 1 || version > assumed_version ? assumed_version : static_cast<int>(version);
  const text name = op_name(node);
  for (const registry_view& ops : {builtin, extra}) {
    if (const lookup found = ops.find(name, wanted); found && node.overload.empty()) {
      return *found;
    }
  }
  return std::nullopt;
}

/// The version that a model or function imports of each domain. ONNX's own has the name "".
using imports = std::map<std::string_view, int>;

struct callee {
  std::optional<op_view> op;
  const proto::function* function = nullptr;
  bool is_broken = false;  ///< an error has been reported
};

class callees {
 public:
  callees(const proto::model& model, registry_view builtin, registry_view extra, findings& log);

  [[nodiscard]] imports read_imports(std::span<const proto::opset> opsets);

  /// Reports why there is neither an op nor a function. `local` are the imports of a function.
  [[nodiscard]] callee find(const proto::node& node, const imports& local);

  /// 0 if the domain is not imported.
  [[nodiscard]] int version_of(std::string_view domain, const imports& local) const;

 private:
  /// An op of the default domain at the version that the model imports.
  struct recent_op {
    std::string_view op_type;
    op_view op;
  };

  void search(const proto::node& node, const imports& local, callee& into);
  [[nodiscard]] const proto::function* function_for(const proto::node& node) const;
  [[nodiscard]] std::optional<op_view> specified_op(const proto::node& node, std::string_view name, int version) const;
  void report_if_deprecated(const proto::node& node, const op_view& op, int version);
  void report_unspecified(const proto::node& node, std::string_view name, int version);
  void report_unknown(const proto::node& node, std::string_view name, int version, callee& into);

  registry_view builtin_;
  registry_view extra_;
  findings* log_;
  imports of_model_;
  std::array<recent_op, 64> recent_{};
  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, const proto::function*> functions_;
};

inline callees::callees(const proto::model& model, registry_view builtin, registry_view extra, findings& log)
    : builtin_(builtin), extra_(extra), log_(&log) {
  of_model_ = read_imports(model.opsets);
  for (const proto::function& each : model.functions) {
    if (!functions_.try_emplace({plain_domain(each.domain), each.body.name, each.overload}, &each).second) {
      log.error({"function", each.body.name}, errc::redefinition, "it is defined twice");
    }
  }
}

inline imports callees::read_imports(std::span<const proto::opset> opsets) {
  imports result;
  for (const proto::opset& opset : opsets) {
    const place at{"opset", shown_domain(opset.domain)};
    const standard_domain* const known = standard(opset.domain);
    if (known != nullptr && opset.version < 1) {
      log_->error(at, errc::unknown_version, say("versions start at 1, found ", opset.version));
    } else if (known != nullptr && opset.version > known->newest) {
      log_->warn(at, errc::unknown_version,
                 say("version ", opset.version, " is checked as ", known->newest, ", the newest that opsig knows"));
    }
    // Of several imports of one domain, ONNX binds the highest.
    int& version = result[plain_domain(opset.domain)];
    version = (std::max)(version, static_cast<int>(std::clamp<std::int64_t>(opset.version, 1, opsig::limits::version)));
  }
  return result;
}

inline int callees::version_of(std::string_view domain, const imports& local) const {
  for (const imports* const among : {&local, &of_model_}) {
    if (const auto found = among->find(plain_domain(domain)); found != among->end()) {
      return found->second;
    }
  }
  return 0;
}

inline const proto::function* callees::function_for(const proto::node& node) const {
  const auto found = functions_.find({plain_domain(node.domain), node.op_type, node.overload});
  return found == functions_.end() ? nullptr : found->second;
}

inline callee callees::find(const proto::node& node, const imports& local) {
  callee found;
  if (!node.domain.empty() || !node.overload.empty() || !local.empty()) {
    search(node, local, found);
    return found;
  }
  const std::string_view name = node.op_type;
  const auto letter = [&](std::size_t at) { return std::size_t{static_cast<unsigned char>(name[at])}; };
  recent_op& recent = recent_[(letter(0) * 5 + letter(name.size() - 1) * 3 + name.size()) % recent_.size()];
  if (same_name(recent.op_type, name)) {
    found.op = recent.op;
    return found;
  }
  search(node, local, found);
  if (found.op) {
    recent = {name, *found.op};
  }
  return found;
}

inline void callees::search(const proto::node& node, const imports& local, callee& into) {
  const int imported = version_of(node.domain, local);
  const int version = imported != 0 ? imported : assumed_version;
  const text name = op_name(node);
  const std::optional<op_view> specified = specified_op(node, name, version);
  // Only a function has overloads.
  if (!specified || !node.overload.empty()) {
    into.function = function_for(node);
  }
  if (into.function != nullptr) {
    return;
  }
  if (specified) {
    into.op = specified;
  } else if (const lookup added = extra_.find(name, version)) {
    into.op = *added;
  } else {
    return report_unknown(node, name, imported, into);
  }
  if (!node.overload.empty()) {
    log_->warn(node, errc::unknown_op,
               say("no function has the overload ", quote(node.overload), ", so it is ignored"));
  }
  if (!specified && standard(node.domain) != nullptr) {
    report_unspecified(node, name, version);
  } else {
    report_if_deprecated(node, *into.op, version);
  }
}

inline std::optional<op_view> callees::specified_op(const proto::node& node, std::string_view name, int version) const {
  // A dot would reach into another domain's namespace.
  if (standard(node.domain) == nullptr || node.op_type.find('.') != std::string_view::npos) {
    return std::nullopt;
  }
  const lookup found = builtin_.find(name, version);
  return found ? std::optional(*found) : std::nullopt;
}

inline void callees::report_if_deprecated(const proto::node& node, const op_view& op, int version) {
  const int since = op.deprecated_in();
  if (since == 0 || since > version || !log_->is_first(op.name())) {
    return;
  }
  const std::string_view advice = op.advice();
  log_->deviation(node, errc::unknown_version,
                  say(op.name(), " is deprecated from version ", since, advice.empty() ? "" : "; ", advice));
}

/// For an op that onnxruntime or a plugin adds to a domain of ONNX. Who passes a plugin needs no warning of that.
inline void callees::report_unspecified(const proto::node& node, std::string_view name, int version) {
  if (!log_->is_first(name)) {
    return;
  }
  if (is_experimental(node)) {
    log_->warn(node, errc::unknown_op,
               say(name,
                   " was an experiment that ONNX has removed; from opset 10 on, "
                   "onnxruntime refuses it too"));
  } else if (is_added_by_runtime(node) || log_->is_strict()) {
    const std::string at = version == assumed_version ? "" : say(" at version ", version);
    log_->deviation(node, errc::unknown_op,
                    say("ONNX has no op ", quote(node.op_type), at, ", so a runtime may refuse it"));
  }
}

inline void callees::report_unknown(const proto::node& node, std::string_view name, int version, callee& into) {
  const standard_domain* const known = standard(node.domain);
  const registry_view& searched = known != nullptr ? builtin_ : extra_;
  const bool is_unheard_of = known != nullptr ? version > known->newest : extra_.versions(name).empty();
  if (is_unheard_of || is_experimental(node)) {
    if (!log_->is_first(name)) {
      return;
    }
    const std::string message =
        say("unknown op ", quote(name), ", so its results are unknown; a plugin given to --ops can declare it",
            opsig::detail::where_it_looked(opsig::detail::view_access::of(extra_), name).view());
    if ((known != nullptr || node.domain == "ai.onnx.training") && !is_experimental(node)) {
      log_->deviation(node, errc::unknown_op, message);
    } else {
      log_->warn(node, errc::unknown_op, message);
    }
  } else {
    const lookup missed = searched.find(name, version != 0 ? version : assumed_version);
    log_->error(node, missed ? errc::unknown_op : missed.error().code(),
                missed ? say("unknown op ", quote(node.op_type), " in the domain ", quote(shown_domain(node.domain)))
                       : say(missed.error().message().view()));
    into.is_broken = true;
  }
}

}  // namespace opsig::inline v2::onnx::detail::models
