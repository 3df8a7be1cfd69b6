// Rules that take rule_arg parameters: the plain rule that calls one, and what it asks of its op.
#pragma once

#include <opsig/base/type_id.hpp>
#include <opsig/declare/options.hpp>
#include <opsig/infer/rule_arg.hpp>

namespace opsig::detail {

// The option of a rule's clause: the role, the attribute's kind, the id of its adapted type or 0, and the name.
class asked_field {
 public:
  constexpr explicit asked_field(std::string_view packed) : packed_(packed) {}

  static constexpr field_option option(arg_role role, attr_kind kind, uint64_t adapted_type, std::string_view name) {
    char head[name_offset]{static_cast<char>(role), static_cast<char>(kind)};
    store(head + type_offset, adapted_type, sizeof adapted_type);
    return {option_tag::rule_arg, text({head, name_offset}) << name};
  }

  [[nodiscard]] constexpr arg_role role() const { return static_cast<arg_role>(packed_[0]); }
  [[nodiscard]] constexpr attr_kind kind() const { return static_cast<attr_kind>(packed_[1]); }
  [[nodiscard]] constexpr uint64_t adapted_type() const { return load64(packed_.data() + type_offset); }
  [[nodiscard]] constexpr std::string_view name() const { return packed_.substr(name_offset); }

 private:
  static constexpr size_t type_offset = 2;
  static constexpr size_t name_offset = type_offset + sizeof(uint64_t);

  std::string_view packed_;
};

template <class Arg>
struct asked_by {
  static constexpr bool is_arg = false;
};

template <fixed_string Name, class T>
struct asked_by<rule_arg<Name, T>> {
  static constexpr bool is_arg = true;

  static constexpr field_option option() {
    uint64_t adapted_type = 0;
    if constexpr (adapted<T>) adapted_type = type_id<T>;
    return asked_field::option(role_of_arg<T>(), attr_kind_of<T>, adapted_type, Name.view());
  }
};

template <class Pointer>
struct typed_rule {
  static constexpr bool is_rule = false;
};

template <class... Args>
struct typed_rule<void (*)(rule_context&, Args...)> {
  static constexpr bool is_rule = (asked_by<std::remove_cvref_t<Args>>::is_arg && ...);

  // `Callable` has no state.
  template <class Callable>
  static constexpr void run(rule_context& call) {
    Callable()(call, std::remove_cvref_t<Args>(call)...);
  }
  template <class Clauses>
  static constexpr void add_options([[maybe_unused]] Clauses& clauses) {
    (clauses.add_option(asked_by<std::remove_cvref_t<Args>>::option()), ...);
  }
};

template <class... Args>
struct typed_rule<void (*)(rule_context&, Args...) noexcept> : typed_rule<void (*)(rule_context&, Args...)> {};

// A function as a type.
template <auto Function>
struct function_object {
  template <class... Args>
  constexpr void operator()(rule_context& call, const Args&... args) const {
    Function(call, args...);
  }
  constexpr auto operator+() const { return +Function; }
};

template <class T>
concept is_function_with_args = typed_rule<std::decay_t<T>>::is_rule;

// A lambda without captures, or a function_object.
template <class Callable>
concept takes_rule_args = std::is_class_v<Callable> && requires {
  Callable();
  requires typed_rule<decltype(+Callable())>::is_rule;
};

}  // namespace opsig::detail
