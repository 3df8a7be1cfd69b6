// What a builder gives where the adapter can erase, so that a call that fails can take back its nested calls.
#pragma once

#include <opsig/base/result.hpp>
#include <opsig/ir/adapter.hpp>

namespace opsig::detail {

// Nodes that a builder made and that the user's code has never seen, oldest first.
template <class Node>
class unseen_nodes {
 public:
  // `age` orders the nodes, since the compiler evaluates nested calls in any order that it likes.
  constexpr void add(graph_of<Node>* graph, const node_ref<Node>& node, size_t age) {
    for (size_t i = 0; i != entries_.size(); ++i) {
      if (!is_same_node(entries_[i].node, node)) continue;
      if (entries_[i].age <= age) return;
      entries_.erase(i, 1);
      break;
    }
    size_t at = entries_.size();
    while (at != 0 && entries_[at - 1].age > age) --at;
    *entries_.open(at, 1) = {graph, node, age};
  }
  constexpr void take(unseen_nodes& other) {
    for (const entry& next : other.entries_) add(next.graph, next.node, next.age);
    other.forget();
  }
  constexpr void forget() { entries_.clear(); }
  [[nodiscard]] constexpr size_t next_age() const {
    return entries_.empty() ? 0 : entries_[entries_.size() - 1].age + 1;
  }

  // The newest goes first: that frees its operands, and moves no older node of an IR whose handles are indices.
  constexpr void erase_unused() {
    for (size_t i = entries_.size(); i != 0; --i) {
      Node& node = referred<Node>(entries_[i - 1].node);
      if (!adapter<Node>::is_used(node)) adapter<Node>::erase_orphan(*entries_[i - 1].graph, node);
    }
    forget();
  }

 private:
  struct entry {
    graph_of<Node>* graph = nullptr;
    node_ref<Node> node{};
    size_t age = 0;
  };

  // A `create` that shares equal nodes can give the same one twice.
  static constexpr bool is_same_node(const node_ref<Node>& a, const node_ref<Node>& b) {
    if constexpr (std::equality_comparable<node_ref<Node>>)
      return a == b;
    else
      return false;
  }

  buffer<entry, 4> entries_;
};

// Reads like result<Typed>, and converts to one. Until it is read or copied, the user cannot hold its nodes.
template <class Typed, class Node>
class [[nodiscard]] created {
 public:
  constexpr created(const result<Typed>& outcome) : outcome_(outcome) {}
  constexpr created(const Typed& node) : outcome_(node) {}
  constexpr created(const diagnostic& error) : outcome_(error) {}
  constexpr created(const Typed& node, unseen_nodes<Node>& unseen) : outcome_(node) { unseen_.take(unseen); }
  constexpr created(const created& other) : outcome_(other.seen()) {}
  constexpr created& operator=(const created& other) {
    if (this == &other) return *this;
    outcome_ = other.seen();
    unseen_.forget();
    return *this;
  }
  constexpr ~created() = default;

  constexpr explicit operator bool() const { return static_cast<bool>(outcome_); }
  constexpr operator result<Typed>() const { return seen(); }
  constexpr const Typed& operator*() const& OPSIG_DETAIL_VIEWED { return *seen(); }
  constexpr Typed operator*() && { return *seen(); }
  constexpr const Typed* operator->() const OPSIG_DETAIL_VIEWED { return &*seen(); }
  [[nodiscard]] constexpr const diagnostic& error() const& OPSIG_DETAIL_VIEWED { return outcome_.error(); }
  // A temporary gives a copy. It is const so that `auto&` binds to it, as to the reference above.
  [[nodiscard]] constexpr const diagnostic error() const&& { return outcome_.error(); }

  // For the builder, when this is a temporary argument of another call.
  constexpr void hand_over(unseen_nodes<Node>& to) const { to.take(unseen_); }
  [[nodiscard]] constexpr const result<Typed>& seen() const OPSIG_DETAIL_VIEWED {
    unseen_.forget();
    return outcome_;
  }

 private:
  result<Typed> outcome_;
  mutable unseen_nodes<Node> unseen_;
};

}  // namespace opsig::detail
