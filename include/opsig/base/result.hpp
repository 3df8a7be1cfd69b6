// A value or the reason why there is none.
#pragma once

#include <opsig/base/diagnostic.hpp>

namespace opsig {

// Reading the value of a failed result is a mistake in the program: it prints the diagnostic and aborts.
namespace detail {
[[noreturn]] OPSIG_DETAIL_COLD inline void read_of_failed_result(const diagnostic& error) {
  misuse(to_text("read of a failed result: ", error, '\0').view().data());
}
}  // namespace detail

template <class T>
class [[nodiscard]] result {
 public:
  constexpr result(const T& value) : value_(value), ok_(true) {}
  constexpr result(T&& value) : value_(static_cast<T&&>(value)), ok_(true) {}
  constexpr result(const diagnostic& error) : value_(), error_(error) {}

  constexpr explicit operator bool() const { return ok_; }
  constexpr const T& operator*() const& { return check().value_; }
  constexpr T& operator*() & { return check(), value_; }
  constexpr T operator*() && { return check(), static_cast<T&&>(value_); }
  constexpr const T* operator->() const { return &**this; }
  constexpr T* operator->() { return &**this; }
  [[nodiscard]] constexpr const diagnostic& error() const { return error_; }

 private:
  constexpr const result& check() const {  // NOLINT(modernize-use-nodiscard)
    if (!ok_) detail::read_of_failed_result(error_);
    return *this;
  }

  T value_;
  diagnostic error_;
  bool ok_ = false;
};

}  // namespace opsig
