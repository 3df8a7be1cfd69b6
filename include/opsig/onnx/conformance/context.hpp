// What every part of the conformance pass is given.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <opsig/onnx/findings.hpp>
#include <opsig/onnx/proto.hpp>
#include <opsig/registry/op_view.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace opsig::inline v2::onnx::detail::models::conformance {

struct surroundings {
  /// The declared op that a node calls when its domain has this version, if there is one.
  std::function<std::optional<op_view>(const proto::node&, std::int64_t version)> find_op;
  /// Where the model's file is. Without it, a strict check does not look for external data.
  std::optional<std::string> folder;
};

/// By the domain's name as it is spelt.
using versions = std::map<std::string_view, std::int64_t>;

/// The main graph or one function, with all its subgraphs.
struct context {
  const proto::model& model;
  const surroundings& around;
  findings& log;
  const versions& imports;
  const proto::function* function = nullptr;
  bool is_inferred = true;  ///< false in a function that nothing calls
};

/// The first name that a short list has twice.
template <class List, class Name = std::identity>
std::optional<std::string_view> repeated_name(const List& list, const Name& name_of = {}) {
  for (std::size_t i = 1; i < list.size(); ++i) {
    const std::string_view name = std::invoke(name_of, list[i]);
    for (std::size_t earlier = 0; earlier < i; ++earlier) {
      if (std::invoke(name_of, list[earlier]) == name) {
        return name;
      }
    }
  }
  return std::nullopt;
}

}  // namespace opsig::inline v2::onnx::detail::models::conformance
