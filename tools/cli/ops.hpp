// The ops that a command works with.
#pragma once

#include <memory>
#include <opsig/registry_view.hpp>

#include "../support/spelt.hpp"
#include "commands.hpp"
#include "traits.hpp"

namespace opsig::tools {
class op_tables;
}

namespace opsig::cli {

class loaded_ops {
 public:
  // Throws `unusable` with every reason why a plugin cannot be loaded, or an alias added.
  explicit loaded_ops(const op_sources& sources);
  ~loaded_ops();

  [[nodiscard]] registry_view plugins() const;
  // The plugins' ops, and behind them the built-in ones.
  [[nodiscard]] registry_view all() const;
  // The plugins' ops, and behind them onnxruntime's: where a model's node is looked up if ONNX lacks its op.
  [[nodiscard]] registry_view beyond_onnx() const;
  // The plugins' ops if there are plugins, unless only the built-in ones have anything at `prefix`.
  [[nodiscard]] registry_view chosen(std::string_view prefix = "") const;

 private:
  std::unique_ptr<tools::op_tables> tables_;
  bool has_plugins_;
  bool has_only_builtin_ops_;
};

// Whether the name is that of an op or a namespace. "" always is.
[[nodiscard]] bool names_anything(registry_view ops, std::string_view name);

struct listed_op {
  op_view op;
  std::vector<std::string> aliases;  // its other spellings
};

// Each version of each op that has a spelling at or under `prefix`, by name and then oldest first.
[[nodiscard]] std::vector<listed_op> ops_under(registry_view ops, std::string_view prefix,
                                               const trait_filter& filter = {});

using tools::spelt;

}  // namespace opsig::cli
