// An ONNX model, read, verified and inferred.
#pragma once

#include <filesystem>
#include <memory>
#include <opsig/onnx/analysis.hpp>
#include <opsig/onnx/mapped_file.hpp>
#include <span>
#include <string>

namespace opsig::inline v2::onnx {

namespace detail::models {
struct model_access;
}

// An ONNX model that has been read, verified and inferred. It owns its graphs, whose nodes and values stay where they
// are when it is moved. `onnx_ops` has ONNX's ops, and must outlive it, as must the other ops of the options.
class model {
 public:
  // The file is mapped, so its weights are never read. One that cannot be read gives a model with an error.
  [[nodiscard]] static model from_file(const std::string& path, registry_view onnx_ops, model_options options = {}) {
    model read;
    try {
      read.file_ = std::make_unique<detail::models::mapped_file>(detail::models::mapped_file::open(path));
    } catch (const std::system_error& error) {
      read.state_.found.push_back({true, std::string(code_name(errc::bad_file)), error.what(), ""});
      return read;
    }
    if (!options.folder && path != "-") options.folder = std::filesystem::path(path).remove_filename().string();
    read.analyse(read.file_->bytes(), onnx_ops, options);
    return read;
  }
  // The bytes must outlive the model.
  [[nodiscard]] static model from_bytes(std::string_view bytes OPSIG_DETAIL_VIEWED, registry_view onnx_ops,
                                        const model_options& options = {}) {
    model read;
    read.analyse(bytes, onnx_ops, options);
    return read;
  }

  // Whether no finding is an error.
  explicit operator bool() const { return state_.is_valid(); }
  // The errors and the warnings.
  [[nodiscard]] std::span<const finding> findings() const OPSIG_DETAIL_VIEWED { return state_.found; }
  // What the model needs of its inputs' symbols, without what the options stated or the rest implies.
  [[nodiscard]] std::span<const requirement> requirements() const OPSIG_DETAIL_VIEWED { return state_.requirements; }
  // What was stated, and all that inference has learnt.
  [[nodiscard]] const facts& known() const OPSIG_DETAIL_VIEWED { return state_.known; }

  // It is empty if the file is no model.
  [[nodiscard]] const graph& main_graph() const OPSIG_DETAIL_VIEWED {
    static const graph no_graph;
    return state_.resolved.main != nullptr ? *state_.resolved.main : no_graph;
  }
  // With those of subgraphs and functions.
  [[nodiscard]] std::size_t node_count() const { return state_.resolved.node_count; }
  // With `?` for each size that has a fresh symbol.
  [[nodiscard]] type in_own_symbols(const type& inferred) const {
    return opsig::detail::without_fresh_symbols(inferred, state_.own_symbols);
  }

 private:
  friend struct detail::models::model_access;

  model() = default;
  void analyse(std::string_view bytes, registry_view onnx_ops, const model_options& options) {
    state_ = detail::models::analyse(bytes, onnx_ops, options, detail::models::reasoning_with::facts);
  }

  std::unique_ptr<detail::models::mapped_file> file_;
  detail::models::analysis state_;
};

struct detail::models::model_access {
  static const analysis& of(const model& checked OPSIG_DETAIL_VIEWED) { return checked.state_; }
};

}  // namespace opsig::inline v2::onnx
