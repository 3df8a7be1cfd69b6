// attrs_of<Struct>: a struct of the user's declares attributes, is read from a call or a node, and gives attributes.
#pragma once

#include <opsig/base/result.hpp>
#include <opsig/ir/node_call.hpp>
#include <opsig/reflect/struct_declaration.hpp>

namespace opsig::inline v2 {
namespace detail {

// Whether the attributes that the adapter gives last as long as the node.
template <class Node>
concept lends_attrs = requires(const Node& node) {
  { adapter_of<Node>::attrs(node) } -> std::convertible_to<array_view<named_attr>>;
  requires std::is_lvalue_reference_v<decltype(adapter_of<Node>::attrs(node))> ||
               refers_to_items<decltype(adapter_of<Node>::attrs(node))>;
};

template <class Typed>
concept refers_to_node = !ir_node<Typed> && ir_node<std::remove_cvref_t<decltype(std::declval<const Typed&>().node())>>;

// False, with an error, if the name is there twice.
constexpr bool find_once(array_view<named_attr> attrs, std::string_view name, attr_view& found, diagnostic& error) {
  for (const named_attr& attr : attrs) {
    if (attr.name != name || !attr.value) continue;
    if (found) {
      error = diagnostic(errc::duplicate_attribute, "it is given twice; remove one");
      error.in_field(field_kind::attribute, name);
      return false;
    }
    found = attr.value;
  }
  return true;
}

template <class Struct>
class struct_attrs : public struct_declaration<Struct> {
 public:
  // Checks all the attributes as inference does. A member that they leave out takes the op's default.
  static constexpr result<Struct> from(const signature& op, array_view<named_attr> attrs) {
    const call args{.attrs = attrs};
    inference outcome;
    call_state state(op, args, outcome);
    diagnostic error;
    if (!bind_attributes(state)) {
      error = outcome.error();
      return error.in_op(op.name());
    }
    Struct value{};
    const bool is_read = all_members<Struct>([&](std::string_view name, const auto& get) {
      const size_t index = state.attrs.index_of(name);
      if (index != state.attrs.size) return read_member(get(value), name, state.attr(index), error);
      error = unknown_attribute(state.record, name);
      return false;
    });
    if (!is_read) return error.in_op(op.name());
    return value;
  }

  // With no op at hand: a member that is left out keeps the struct's default, and other names are passed over.
  static constexpr result<Struct> from(array_view<named_attr> attrs) {
    Struct value{};
    diagnostic error;
    const bool is_read = all_members<Struct>([&](std::string_view name, const auto& get) {
      attr_view found;
      return find_once(attrs, name, found, error) && read_member(get(value), name, found, error);
    });
    if (!is_read) return error;
    return value;
  }

  template <ir_node Node>
  static constexpr result<Struct> from(const Node& node) {
    if constexpr (!lends_attrs<Node>) static_assert(check<dangling_member<Struct>()>());
    const node_call<Node> read(node);
    if (!read.is_readable()) return read.error();
    result<Struct> value = from(adapter_of<Node>::op(node), read.get().attrs);
    if (!value) return diagnostic(value.error()).at(read.get().where);
    return value;
  }
  template <refers_to_node Typed>
  static constexpr result<Struct> from(const Typed& typed) {
    return from(typed.node());
  }

  // In a rule. A member that cannot be read rejects the call, and keeps the struct's default.
  static constexpr Struct from(rule_context& call) {
    Struct value{};
    diagnostic error;
    const bool is_read = all_members<Struct>(
        [&](std::string_view name, const auto& get) { return read_member(get(value), name, call.attr(name), error); });
    if (!is_read) call.fail(error);
    return value;
  }

  // Every member that has a value, in order.
  static constexpr buffer<named_attr, member_count<Struct> + 1> to_attrs(const Struct& value) {
    buffer<named_attr, member_count<Struct> + 1> attrs;
    all_members<Struct>([&](std::string_view name, const auto& get) {
      const named_attr attr{name, attribute_of_member(get(value))};
      if (attr.value) attrs.push_back(attr);
      return true;
    });
    return attrs;
  }
};

// Stands in after a mistake, so that the one error has no others after it.
template <class Struct>
struct refused_struct : struct_declaration<void> {
  template <class... Source>
  static result<Struct> from(const Source&... source);
  static Struct from(rule_context& call);
  static array_view<named_attr> to_attrs(const Struct& value);
};

template <class Struct>
constexpr auto checked_struct_attrs() {
  constexpr sentence mistake = struct_mistake<Struct>();
  static_assert(check<mistake>());
  if constexpr (mistake.size == 0)
    return struct_attrs<Struct>();
  else
    return refused_struct<Struct>();
}

}  // namespace detail

// `Struct` is a Hana Struct. `.with(attrs_of<Struct>)` declares its members as attributes, with their defaults.
template <class Struct>
inline constexpr auto attrs_of = detail::checked_struct_attrs<Struct>();

}  // namespace opsig::inline v2
