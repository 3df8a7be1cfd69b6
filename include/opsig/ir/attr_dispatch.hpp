// From an attribute that is known only at run time to its C++ type.
#pragma once

#include <opsig/base/compile_error.hpp>
#include <opsig/ir/handles.hpp>
#include <opsig/registry/op_view.hpp>

namespace opsig::detail {

template <class... Types>
struct attr_type_list {};

using plain_attr_types = attr_type_list<int64_t, double, bool, std::string_view, dtype, type, bytes, tensor, attr_map,
                                        list<int64_t>, list<double>, list<bool>, list<std::string_view>, list<dtype>,
                                        list<type>, list<bytes>, list<tensor>, list<attr_map>, list<list<int64_t>>>;

template <class Visit, class... Types>
constexpr bool visit_kind(attr_kind kind, Visit& visit, attr_type_list<Types...> /*candidates*/) {
  return ((attr_kind_of<Types> == kind && visit(std::type_identity<Types>())) || ...);
}

// It needs declarations, so only <opsig/ir.hpp> defines it.
template <class Registry>
struct declared_attrs;

template <class Node, class Visit>
constexpr bool visit_declared_type([[maybe_unused]] const op_view& op, [[maybe_unused]] size_t index,
                                   [[maybe_unused]] Visit& visit) {
  using declared = declared_attrs<std::remove_cv_t<typename adapter_of<Node>::registry>>;
  if constexpr (requires { declared(); }) {
    return declared::visit_type(op, index, visit);
  } else {
    return check<sentence("the adapter of ", named(type_name<Node>()),
                          " names a registry and keeps attributes by position; include <opsig/ir.hpp> before it")>();
  }
}

// Calls `visit(std::type_identity<T>())`, which returns whether it could use T. It tries the user's type that the
// attribute was declared with, if the adapter's registry tells, and then the type of the attribute's kind.
template <class Node, class Visit>
constexpr bool visit_attr_type([[maybe_unused]] const op_view& op, const attr_field& field, Visit visit) {
  if constexpr (names_registry<Node>)
    if (visit_declared_type<Node>(op, field.index(), visit)) return true;
  return visit_kind(field.kind(), visit, plain_attr_types());
}

}  // namespace opsig::detail
