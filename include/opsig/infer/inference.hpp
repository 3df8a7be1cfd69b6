// The outcome of verifying a call: its result types, or a diagnostic.
#pragma once

#include <opsig/base/result.hpp>
#include <opsig/facts/assumptions.hpp>
#include <opsig/type/type.hpp>

namespace opsig::inline v2 {

namespace detail {
struct call_state;
struct inference_access;
}  // namespace detail

// The result types of a call, or the diagnostic that rejects it.
class [[nodiscard]] inference {
 public:
  // The type of a result.
  using value_type = type;

  // A success without results.
  constexpr inference() {}  // NOLINT(modernize-use-equals-default): "= default" would zero the buffers
  // A failure.
  constexpr inference(const diagnostic& error) : error_(error), ok_(false) {}

  // Whether the call is valid.
  constexpr explicit operator bool() const { return ok_; }
  // Why it is not.
  [[nodiscard]] constexpr const diagnostic& error() const& OPSIG_DETAIL_VIEWED { return error_; }
  // A temporary gives a copy. It is const so that `auto&` binds to it, as to the reference above.
  [[nodiscard]] constexpr const diagnostic error() const&& { return error_; }

  // No results after a failure.
  [[nodiscard]] constexpr size_t size() const { return types_.size(); }
  // These read the results as a range.
  [[nodiscard]] constexpr const type* data() const OPSIG_DETAIL_VIEWED { return types_.data(); }
  [[nodiscard]] constexpr const type* begin() const OPSIG_DETAIL_VIEWED { return types_.begin(); }
  [[nodiscard]] constexpr const type* end() const OPSIG_DETAIL_VIEWED { return types_.end(); }
  // One result. After a failure it prints the diagnostic and aborts.
  constexpr const type& operator[](size_t i) const& OPSIG_DETAIL_VIEWED {
    if (!ok_) detail::read_of_failed_result(error_);
    if (i >= size()) detail::misuse("this call has no result with that index");
    return types_[i];
  }
  constexpr type operator[](size_t i) && { return (*this)[i]; }

  // What the results rest on, for a compiler to turn into guards.
  [[nodiscard]] constexpr const opsig::assumptions& assumptions() const& OPSIG_DETAIL_VIEWED { return assumed_; }
  [[nodiscard]] constexpr opsig::assumptions assumptions() && { return assumed_; }

  // "(f32[2], i64[2])", or the diagnostic.
  constexpr void print(text& out) const {
    if (!ok_) return error_.print(out);
    detail::print_each(out << '(', types_);
    out << ')';
  }

 private:
  friend struct detail::call_state;
  friend struct detail::inference_access;

  detail::buffer<type, 8> types_;
  opsig::assumptions assumed_;
  diagnostic error_;
  bool ok_ = true;
};

class facts;

namespace detail {

struct inference_access {
  static constexpr buffer<type, 8>& types(inference& outcome OPSIG_DETAIL_VIEWED) { return outcome.types_; }
};

// Defined for `facts` by <opsig/facts.hpp>.
template <class Facts>
struct inference_with;

}  // namespace detail
}  // namespace opsig::inline v2
