// What a view asks of the ops that are added at run time, which it searches after the constant ones.
#pragma once

#include <opsig/registry/alias_index.hpp>
#include <opsig/registry/op_view.hpp>

namespace opsig::detail {

using op_buffer = buffer<op_view, 8>;
using alias_buffer = buffer<alias_view, 8>;

// The ops under a canonical name, and perhaps the op of that very name.
struct subtree {
  text name;
  bool with_root = false;
};

// Every name here is canonical, and every function that takes a buffer appends to it.
class op_source {
 public:
  [[nodiscard]] virtual size_t size() const = 0;
  [[nodiscard]] virtual op_view at(size_t index) const = 0;
  // Newest first.
  virtual void versions(std::string_view name, op_buffer& out) const = 0;
  virtual void under(std::string_view prefix, op_buffer& out) const = 0;
  // The name of the first op that `under` gives, or "".
  [[nodiscard]] virtual std::string_view first_under(std::string_view prefix) const = 0;
  // The ops of each subtree that no earlier one has.
  virtual void gather(array_view<subtree> subtrees, op_buffer& out) const = 0;
  // In the order in which they are tried.
  virtual void aliases(alias_search search, std::string_view name, alias_buffer& out) const = 0;
  [[nodiscard]] virtual bool has_mounts() const = 0;
  // Whether `other` is this, or a link of it.
  [[nodiscard]] virtual bool includes(const op_source& other) const = 0;
  // Ends the sentence of a miss with where else the ops of this namespace were looked for.
  virtual void describe_search(std::string_view /*space*/, text& /*out*/) const {}

 protected:
  op_source() = default;
  op_source(const op_source&) = default;
  op_source& operator=(const op_source&) = default;
  ~op_source() = default;
};

}  // namespace opsig::detail
