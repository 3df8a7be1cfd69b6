// From the id of an op to the user's types that its attributes were declared with.
#pragma once

#include <opsig/ir/attr_dispatch.hpp>
#include <opsig/registry/visit.hpp>
#include <utility>

namespace opsig::detail {

template <class Op>
using attr_indices = std::make_index_sequence<signature_of<Op>.attrs().size()>;

template <class Op, size_t... Indices>
constexpr bool any_declared_type(std::index_sequence<Indices...> /*all*/) {
  return (!std::is_void_v<declared_type<Op, Indices>> || ...);
}

template <class Visit>
struct declared_type_visitor {
  size_t index;
  Visit& visit;

  template <class Op>
    requires(any_declared_type<Op>(attr_indices<Op>()))
  constexpr bool operator()(Op /*op*/) const {
    return visit_one_of<Op>(attr_indices<Op>());
  }

 private:
  template <class Op, size_t... Indices>
  [[nodiscard]] constexpr bool visit_one_of(std::index_sequence<Indices...> /*all*/) const {
    return ((Indices == index && visit_unless_void<declared_type<Op, Indices>>()) || ...);
  }
  template <class T>
  [[nodiscard]] constexpr bool visit_unless_void() const {
    if constexpr (std::is_void_v<T>)
      return false;
    else
      return visit(std::type_identity<T>());
  }
};

template <class Registry>
struct declared_attrs {
  // False if the attribute has no type of the user's, or `visit` could not use it.
  template <class Visit>
  static constexpr bool visit_type(const op_view& op, size_t index, Visit& visit) {
    return opsig::visit(Registry(), op, declared_type_visitor<Visit>{index, visit}, [] { return false; });
  }
};

}  // namespace opsig::detail
