// std::hash for opsig's values, and a hash and an equality for the calls in a user's IR. It includes no declarations.
// A hash agrees with ==, and may change with the release or the standard library, so never store one.
#pragma once

#include <functional>
#include <opsig/base/compile_error.hpp>
#include <opsig/ir/same_call.hpp>

namespace opsig::detail {

// A hash of a sequence of values, whose order counts.
class hasher {
 public:
  template <class T>
  hasher& add(const T& value) {
    state_ = folded_product(state_ ^ std::hash<T>()(value), 0x9e3779b97f4a7c15) + 1;
    return *this;
  }
  template <class Range>
  hasher& add_each(const Range& values) {
    for (const auto& value : values) add(value);
    return *this;
  }
  [[nodiscard]] size_t value() const { return static_cast<size_t>(state_); }

 private:
  uint64_t state_ = 0xc2b2ae3d27d4eb4f;
};

}  // namespace opsig::detail

template <>
struct std::hash<opsig::dtype> {
  size_t operator()(const opsig::dtype& element) const noexcept { return hash<string_view>()(element.name()); }
};

template <>
struct std::hash<opsig::dim> {
  size_t operator()(const opsig::dim& size) const noexcept {
    opsig::detail::buffer<opsig::detail::word, opsig::detail::max_polynomial_words> terms;
    const opsig::detail::word head = opsig::detail::dim_access::store(size, terms);
    return opsig::detail::hasher().add(head).add_each(terms).value();
  }
};

template <>
struct std::hash<opsig::shape> {
  size_t operator()(const opsig::shape& dims) const noexcept { return opsig::detail::hasher().add_each(dims).value(); }
};

template <>
struct std::hash<opsig::type> {
  size_t operator()(const opsig::type& hashed) const noexcept {
    const opsig::detail::type_view view = opsig::detail::type_access::view(hashed);
    return opsig::detail::hasher().add_each(opsig::array_view<opsig::detail::word>(view.words, view.size)).value();
  }
};

template <>
struct std::hash<opsig::attr_view> {
  size_t operator()(opsig::attr_view value) const noexcept {
    return hash<string_view>()(opsig::detail::encoding_of(value));
  }
};

template <>
struct std::hash<opsig::attribute> : hash<opsig::attr_view> {};

template <>
struct std::hash<opsig::named_attr> {
  size_t operator()(const opsig::named_attr& attr) const noexcept {
    return opsig::detail::hasher().add(attr.name).add(attr.value).value();
  }
};

template <>
struct std::hash<opsig::signature> {
  size_t operator()(const opsig::signature& op) const noexcept {
    return opsig::detail::hasher().add(op.name()).add(op.since()).value();
  }
};

template <>
struct std::hash<opsig::op_view> : hash<opsig::signature> {};

namespace opsig::inline v2 {

// Equal for nodes that are the same_call.
template <class Node>
[[nodiscard]] size_t hash_call(const Node& node) {
  if constexpr (!detail::adapter_serves<Node>) {
    return 0;
  } else if constexpr (!std::is_default_constructible_v<std::hash<detail::value_of<Node>>>) {
    detail::check<detail::sentence("to hash calls, the values of ", detail::named(detail::type_name<Node>()),
                                   " need a std::hash")>();
    return 0;
  } else {
    const detail::canonical_call<Node> hashed(node);
    detail::hasher all;
    all.add(hashed.op).add_each(hashed.operands).add_each(hashed.positions).add_each(hashed.results);
    for (const named_attr& attr : hashed.attrs) all.add(attr.value);
    return all.value();
  }
}

}  // namespace opsig::inline v2
