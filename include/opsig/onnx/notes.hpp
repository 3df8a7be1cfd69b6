// What inference keeps about a value, a node and a graph, beside what users read.
#pragma once

#include <cstdint>
#include <memory>
#include <opsig/onnx/proto.hpp>
#include <opsig/type/attribute.hpp>
#include <opsig/type/type.hpp>
#include <string_view>
#include <vector>

namespace opsig::inline v2::onnx {

struct value;
struct graph;

namespace detail::models {

/// A type that the file states for a value.
struct declaration {
  opsig::type type;
  std::string_view noun;
  const declaration* next = nullptr;  ///< another one for the same value
};

struct value_notes {
  const declaration* declared = nullptr;
  const value* rests_on = nullptr;  ///< the input whose default its known elements come from
  bool has_default = false;         ///< it is an input that has the value of its initializer
};

/// A call of a function. The main graph has no frame.
struct call_frame {
  const proto::node* call;
  const proto::function* function;
  const call_frame* caller;
};

struct subgraph {
  std::string_view name;
  const proto::graph* source;
  const call_frame* written_in;  ///< differs from the node's frame for a graph that was passed to a function
  std::size_t region;            ///< the index of the op's region of this name, or else the number of its regions
};

/// A node's attributes and subgraphs in one call of the function around it.
struct bound_attributes {
  std::vector<named_attr> attrs;
  std::vector<subgraph> subgraphs;
  std::vector<graph*> graphs;  ///< one for each of those
  std::vector<std::uint32_t> region_groups;
};

struct node_notes {
  const proto::node* source = nullptr;
  std::unique_ptr<bound_attributes> bound;  ///< of a node with subgraphs or references
  std::uint32_t work = 0;                   ///< of one visit
  bool is_broken = false;                   ///< an error has been reported, so its results are unknown
};

struct graph_notes {
  const proto::function* function = nullptr;  ///< whose body it is
  std::vector<type> stated_inputs;
  std::size_t defaulted_inputs = 0;
  std::size_t first_computed = 0;  ///< among its values
  std::size_t work = 0;            ///< of one pass, without its nodes

  // What its values and nodes point into.
  std::vector<declaration> declarations;
  std::vector<value*> links;
  std::vector<named_attr> attrs;
};

}  // namespace detail::models
}  // namespace opsig::inline v2::onnx
