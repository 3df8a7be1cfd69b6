// std::hash for opsig's values. A hash agrees with ==, and may change with the release or the standard library.
#pragma once

#include <functional>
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
