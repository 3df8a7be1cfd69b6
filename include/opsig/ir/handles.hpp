// The types that an adapter names, and how opsig keeps hold of a node.
#pragma once

#include <opsig/base/config.hpp>
#include <type_traits>

namespace opsig::inline v2 {

template <class Node>
struct adapter;

namespace detail {

template <class Node>
using adapter_of = adapter<std::remove_cv_t<Node>>;
template <class Node>
using value_of = typename adapter_of<Node>::value;

template <class Node>
concept has_regions = requires { typename adapter_of<Node>::region; };
template <class Node>
concept has_successors = requires { typename adapter_of<Node>::successor; };
template <class Node>
concept names_registry = requires { typename adapter_of<Node>::registry; };
template <class Node>
concept is_handle = adapter_of<Node>::is_handle;

struct no_region {};
template <class Node>
struct region_handle {
  using type = no_region;
};
template <has_regions Node>
struct region_handle<Node> {
  using type = typename adapter_of<Node>::region;
};
template <class Node>
using region_of = typename region_handle<Node>::type;

struct no_successor {};
template <class Node>
struct successor_handle {
  using type = no_successor;
};
template <has_successors Node>
struct successor_handle<Node> {
  using type = typename adapter_of<Node>::successor;
};
template <class Node>
using successor_of = typename successor_handle<Node>::type;

struct no_graph {};
template <class Node>
struct graph_type {
  using type = no_graph;
};
template <class Node>
  requires requires { typename adapter_of<Node>::graph; }
struct graph_type<Node> {
  using type = typename adapter_of<Node>::graph;
};
template <class Node>
using graph_of = typename graph_type<Node>::type;

// How a node is kept: a handle as it is, anything else by its address.
template <class Node>
using node_ref = std::conditional_t<is_handle<Node>, std::remove_cv_t<Node>, Node*>;

template <class Node>
constexpr node_ref<Node> refer_to(Node& node) {
  if constexpr (is_handle<Node>)
    return node;
  else
    return &node;
}

template <class Node>
constexpr Node& referred(node_ref<Node>& node) {
  if constexpr (is_handle<Node>)
    return node;
  else
    return *node;
}

}  // namespace detail
}  // namespace opsig::inline v2
