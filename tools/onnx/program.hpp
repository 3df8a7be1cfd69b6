// A model with every name looked up: what inference runs on.
#pragma once

#include <cstdint>
#include <opsig/registry/op_view.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "reading.hpp"

namespace opsig::onnx_tool {

using value_id = std::uint32_t;
inline constexpr value_id skipped_value = 0;    ///< has the type none
inline constexpr value_id undefined_value = 1;  ///< stands for a name that nothing defines

struct id_range {
  std::uint32_t first = 0;
  std::uint32_t size = 0;

  template <class T>
  [[nodiscard]] std::span<const T> of(const std::vector<T>& all) const {
    return {all.data() + first, size};
  }
};

/// A node. It calls an op or a function, or neither if it names an unknown one.
struct step {
  const proto::node* node = nullptr;
  std::optional<op_view> op;
  const proto::function* function = nullptr;
  id_range operands;
  id_range attrs;  ///< of an op with neither graphs nor references
  id_range results;
  bool has_graphs = false;
  bool has_references = false;
  bool is_broken = false;  ///< an error has been reported, so its results are unknown
};

/// A type that the file states for a value.
struct declaration {
  opsig::type type;
  std::string_view noun;
  std::uint32_t next = 0;  ///< another one for the same value
};

/// A graph. Its values are consecutive: inputs, initializers, then the results of its nodes.
struct block {
  const proto::graph* graph = nullptr;
  id_range values;
  value_id first_computed = 0;
  std::vector<type> stated_inputs;
  std::vector<value_id> defaulted_inputs;  ///< those that have the value of their initializer, sorted
  std::vector<step> steps;                 ///< each after those that it needs
  std::vector<value_id> results;
  std::size_t work = 0;  ///< of one pass
};

struct program {
  // By value_id.
  std::vector<std::string_view> names{"", ""};
  std::vector<type> types{type::none(), type()};
  std::vector<std::uint32_t> declared{0, 0};  ///< 0 where there is no declaration

  std::vector<declaration> declarations{1};
  std::vector<value_id> operands;
  std::vector<named_attr> attrs;
  std::unordered_map<const proto::graph*, block> blocks;
  const block* main = nullptr;
  std::size_t nodes = 0;
  std::size_t work = 0;
  std::size_t work_left = 0;
};

}  // namespace opsig::onnx_tool
