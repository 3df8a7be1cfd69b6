// From an attribute that is known only at run time to its C++ type.
#pragma once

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

// Calls `visit(std::type_identity<T>())` with the type of the attribute. It returns whether it could use that type.
template <class Node, class Visit>
constexpr bool visit_attr_type(const op_view& /*op*/, const attr_field& field, Visit visit) {
  return visit_kind(field.kind(), visit, plain_attr_types());
}

}  // namespace opsig::detail
