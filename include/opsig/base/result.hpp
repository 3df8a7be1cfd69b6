// A value or the reason why there is none.
#pragma once

#include <opsig/base/diagnostic.hpp>

namespace opsig::inline v2 {

// Reading the value of a failed result is a mistake in the program: it prints the diagnostic and aborts.
namespace detail {
[[noreturn]] OPSIG_DETAIL_COLD inline void read_of_failed_result(const diagnostic& error) {
  misuse(to_text("read of a failed result: ", error, '\0').view().data());
}
}  // namespace detail

// A value, or the diagnostic that says why there is none.
template <class T>
class [[nodiscard]] result {
 public:
  // A success.
  constexpr result(const T& value) : value_(value), ok_(true) {}
  constexpr result(T&& value) : value_(static_cast<T&&>(value)), ok_(true) {}
  // A failure.
  constexpr result(const diagnostic& error) : value_(), error_(error) {}

  // Whether it has a value.
  constexpr explicit operator bool() const { return ok_; }
  // These give the value. After a failure they print the diagnostic and abort.
  constexpr const T& operator*() const& OPSIG_DETAIL_VIEWED {
    require_value();
    return value_;
  }
  constexpr T& operator*() & OPSIG_DETAIL_VIEWED {
    require_value();
    return value_;
  }
  constexpr T operator*() && {
    require_value();
    return static_cast<T&&>(value_);
  }
  constexpr const T* operator->() const OPSIG_DETAIL_VIEWED { return &**this; }
  constexpr T* operator->() OPSIG_DETAIL_VIEWED { return &**this; }
  // Why it failed.
  [[nodiscard]] constexpr const diagnostic& error() const& OPSIG_DETAIL_VIEWED { return error_; }
  // A temporary gives a copy. It is const so that `auto&` binds to it, as to the reference above.
  [[nodiscard]] constexpr const diagnostic error() const&& { return error_; }

 private:
  constexpr void require_value() const {
    if (!ok_) detail::read_of_failed_result(error_);
  }

  T value_;
  diagnostic error_;
  bool ok_ = false;
};

}  // namespace opsig::inline v2
