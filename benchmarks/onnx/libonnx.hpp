// The peer. Its headers stay in one source file.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

namespace onnx_benchmark {

class libonnx_model {
 public:
  explicit libonnx_model(const std::string& bytes);
  ~libonnx_model();

  /// Drops the types of the last run, as opsig's runs do, and runs InferShapes. `thorough` checks types, raises errors
  /// and propagates values, as opsig does; without it libonnx's defaults hold.
  void infer(bool thorough);

  /// The nodes whose result has no unknown dimension.
  [[nodiscard]] std::size_t nodes_shaped() const;

 private:
  struct decoded;
  std::unique_ptr<decoded> decoded_;
};

}  // namespace onnx_benchmark
