// The ops that the command and Python work with: those of plugins, and behind them the built-in ones.
#pragma once

#include <opsig/abi/plugin_path.hpp>

#include "../onnx/registry.hpp"

namespace opsig::tools {

class op_tables {
 public:
  explicit op_tables(const std::vector<std::string>& directories) : path(added, directories, builtin) {}

  // Where a model's node is looked up if ONNX lacks its op. Only an alias can lead from there to one of ONNX's.
  [[nodiscard]] registry_view beyond_onnx() const {
    return added.view().aliases().empty() ? without_onnx_.view() : all.view();
  }

  op_table added;
  plugin_loader loader{added};  // what the user names may hide a built-in op
  chain builtin{onnx_tool::builtin_ops(), onnx_tool::onnxruntime_ops()};
  plugin_path path;
  chain all{path, builtin};

 private:
  chain without_onnx_{path, onnx_tool::onnxruntime_ops()};
};

}  // namespace opsig::tools
