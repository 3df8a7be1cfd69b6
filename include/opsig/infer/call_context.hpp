// What a call knows beside its types: the user's node or other object, and the properties of its operands.
#pragma once

#include <opsig/base/type_id.hpp>
#include <opsig/type/compare.hpp>

namespace opsig::inline v2 {
namespace detail {

struct any_context {
  uint64_t object_type;
  truth (*answer)(const any_context& self, size_t operand, std::string_view property);
};

template <class T>
struct context_of : any_context {
  // The library's own.
  const T& object;
};

// The member of a call. It only refers to the context.
class OPSIG_DETAIL_VIEW context_ref {
 public:
  constexpr context_ref() = default;
  constexpr context_ref(const any_context& context OPSIG_DETAIL_VIEWED) : target_(&context), is_set_(true) {}

  [[nodiscard]] constexpr truth has_property(size_t operand, std::string_view property) const {
    note_read();
    return is_set_ ? target_->answer(*target_, operand, property) : truth::maybe;
  }
  template <class T>
  [[nodiscard]] constexpr const T* object() const {
    note_read();
    if (!is_set_ || target_->object_type != type_id<T>) return nullptr;
    return &static_cast<const context_of<T>*>(target_)->object;
  }
  constexpr void note_reads_in(bool& flag) {
    is_watched_ = true;
    was_read_ = &flag;
  }

 private:
  constexpr void note_read() const {
    if (is_watched_) *was_read_ = true;
  }

  const any_context* target_ = nullptr;
  bool* was_read_ = nullptr;
  bool is_watched_ = false;
  bool is_set_ = false;  // outside a function, GCC 12 cannot compare the address of a temporary with null
};

constexpr truth truth_of(truth value) { return value; }

}  // namespace detail

// Refers to an object that rules can ask for. Its member `has_property(operand, name)`, if it has one, says whether the
// operand at a position has a property, as a bool or a truth. A second object can give those answers instead.
template <class T, class Answers = T>
class call_context : public detail::context_of<T> {
 public:
  // The objects must outlive the call.
  constexpr explicit call_context(const T& referred OPSIG_DETAIL_VIEWED) : call_context(referred, referred) {}
  constexpr call_context(const T& referred OPSIG_DETAIL_VIEWED, const Answers& answers OPSIG_DETAIL_VIEWED)
      : detail::context_of<T>{{detail::type_id<T>, &ask}, referred}, answers_(answers) {}

 private:
  static constexpr truth ask(const detail::any_context& self, size_t operand, std::string_view property) {
    const Answers& answers = static_cast<const call_context&>(self).answers_;
    if constexpr (requires { answers.has_property(operand, property); })
      return detail::truth_of(answers.has_property(operand, property));
    else
      return truth::maybe;
  }

  const Answers& answers_;
};

}  // namespace opsig::inline v2
