// An optional handle. GCC keeps the flag of a std::optional in memory, which made accessors a fifth slower.
#pragma once

#include <opsig/base/config.hpp>
#include <optional>

namespace opsig::detail {

template <class T>
class maybe {
 public:
  constexpr maybe() = default;
  constexpr explicit maybe(const T& value, bool present = true) : value_(value), present_(present ? 1 : 0) {}

  constexpr explicit operator bool() const { return present_ != 0; }
  constexpr const T* operator->() const OPSIG_DETAIL_VIEWED {
    if (!present_) misuse("read of an operand, a result or a cast that is not there; test it first");
    return &value_;
  }
  constexpr T operator*() const { return *operator->(); }
  [[nodiscard]] constexpr T value_or(const T& fallback) const { return present_ ? value_ : fallback; }
  constexpr operator std::optional<T>() const { return present_ ? std::optional<T>(value_) : std::nullopt; }

  friend constexpr bool operator==(const maybe& a, const T& b) { return a.present_ && a.value_ == b; }

 private:
  T value_{};
  size_t present_ = 0;  // not a bool, which GCC would store and test again
};

}  // namespace opsig::detail
