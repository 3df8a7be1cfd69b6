// Finds what a node calls: an op of the dialect, a function of the model, or an op of another domain.
#pragma once

#include <array>
#include <map>
#include <opsig/registry_view.hpp>
#include <string>
#include <string_view>
#include <tuple>

#include "program.hpp"
#include "reading.hpp"

namespace opsig::onnx_tool {

/// The version that a model or function imports of each domain. ONNX's own has the name "".
using imports = std::map<std::string_view, int>;

/// "onnx.ml.Scaler" or "com.acme.Blend".
[[nodiscard]] text op_name(const proto::node& node);

/// The op of this name, without a word if there is none. Version 0 is the newest.
[[nodiscard]] std::optional<op_view> declared_op(const proto::node& node, std::int64_t version, registry_view builtin,
                                                 registry_view extra);

class callees {
 public:
  callees(const proto::model& model, registry_view builtin, registry_view extra, findings& log);

  [[nodiscard]] imports read_imports(std::span<const proto::opset> opsets);

  /// Sets the op or function of `into`, or reports why there is none. `local` are the imports of a function.
  void find(const proto::node& node, const imports& local, step& into);

  /// 0 if the domain is not imported.
  [[nodiscard]] int version_of(std::string_view domain, const imports& local) const;

 private:
  /// An op of the default domain at the version that the model imports.
  struct recent_op {
    std::string_view op_type;
    op_view op;
  };

  void search(const proto::node& node, const imports& local, step& into);
  [[nodiscard]] const proto::function* function_for(const proto::node& node) const;
  void report_unknown(const proto::node& node, std::string_view name, int version, step& into);

  registry_view builtin_;
  registry_view extra_;
  findings* log_;
  imports of_model_;
  std::array<recent_op, 64> recent_{};
  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, const proto::function*> functions_;
};

}  // namespace opsig::onnx_tool
