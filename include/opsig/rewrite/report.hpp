// What a caller tells a rewriter, and what it answers.
#pragma once

#include <opsig/facts/facts.hpp>
#include <opsig/infer/call_context.hpp>
#include <opsig/rewrite/versions.hpp>
#include <vector>

namespace opsig::inline v2 {

// How a rewriter is applied.
struct rewrite_options {
  // What is known of the graph's symbols, such as the facts that `infer_graph` left.
  facts known{};
  // The version that the graph has of a namespace, as in {"onnx", 17}. New calls of its ops get that version.
  std::vector<detail::rewriting::namespace_version> versions{};
  // These name rewrites, or namespaces of them. If `only` is empty, all are used that `skip` does not name.
  std::vector<std::string_view> only{};
  std::vector<std::string_view> skip{};
  // What a rewrite leaves unused is always removed. This also removes the pure nodes that were unused before.
  bool remove_dead_nodes = false;
  // Of pure nodes in one block that make the same call, the first stands for all.
  bool merge_equal_nodes = false;
  // How many rewrites may fire; 0 stands for 1,000 and 16 more for each node.
  size_t budget = 0;
  // An opsig::call_context, for the functions that build replacements.
  detail::context_ref context{};
};

// What a rewriter did.
class rewrite_report {
 public:
  // How often one rewrite fired.
  struct count {
    // These are the rewrite's name and that number.
    std::string_view name;
    size_t times = 0;
  };

  std::vector<count> fired;  // in the rewriter's order, without those that never did
  size_t merged_nodes = 0;   // by `merge_equal_nodes`
  size_t removed_nodes = 0;  // by `remove_dead_nodes`

  // A report of no change, or of an error.
  rewrite_report() = default;
  rewrite_report(const diagnostic& error) : error_(error), is_ok_(false) {}

  // False after an error, which leaves the graph as it was.
  explicit operator bool() const { return is_ok_; }
  // What went wrong.
  [[nodiscard]] const diagnostic& error() const& OPSIG_DETAIL_VIEWED { return error_; }
  [[nodiscard]] diagnostic error() const&& { return error_; }
  // How often a rewrite or a namespace of them fired; "" counts all.
  [[nodiscard]] size_t times(std::string_view name = "") const {
    size_t total = 0;
    for (const count& next : fired)
      if (name.empty() || next.name == name || detail::rewriting::lies_under(next.name, name)) total += next.times;
    return total;
  }

  // A line for each rewrite that fired.
  void print(text& out) const {
    if (!is_ok_) out << error_ << '\n';
    for (const count& next : fired) out << next.name << ": " << next.times << '\n';
  }

 private:
  diagnostic error_;
  bool is_ok_ = true;
};

}  // namespace opsig::inline v2
