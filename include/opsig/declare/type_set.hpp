// Sets of whole types built from C++ values, for those who name their element sets in C++ and not in text.
#pragma once

#include <opsig/signature/code_writer.hpp>

namespace opsig::inline v2 {

namespace detail {
struct type_set_access;
}

// A set of whole types, as the range of a type variable.
class type_set {
 public:
  // Tensors of any shape.
  constexpr explicit type_set(const dtype_set& elements) : type_set(detail::code::any_shape, elements) {}

  // The union.
  friend constexpr type_set operator|(const type_set& a, const type_set& b) {
    type_set both = a;
    both.code_.append(b.code_.data(), b.code_.size());
    both.count_ += b.count_;
    both.is_faulty_ = a.is_faulty_ || b.is_faulty_ || both.count_ > UINT8_MAX;
    return both;
  }

 private:
  friend struct detail::type_set_access;
  constexpr explicit type_set(detail::code head) { code_.push_back(static_cast<char>(head)); }
  constexpr type_set(detail::code head, const dtype_set& elements) : type_set(head) {
    detail::code_writer out{code_.extend(detail::most_set_code(detail::set_access::user_count(elements)))};
    out.put_set(elements);
    code_.truncate(static_cast<size_t>(out.at - code_.data()));
    is_faulty_ = detail::set_access::lost_member(elements) || elements.empty();
  }

  detail::buffer<char, 512> code_;  // the alternatives, one after another
  size_t count_ = 1;
  bool is_faulty_ = false;  // it is empty, too large, or has an unknown member; a declaration that uses it says so
};

namespace detail {

struct type_set_access {
  static constexpr bool is_faulty(const type_set& set) { return set.is_faulty_; }
  template <class Bytes>
  static constexpr void append_code(Bytes& out, const type_set& set) {
    if (set.count_ != 1) {
      out.push_back(char(code::alternatives));
      out.push_back(static_cast<char>(set.count_));
    }
    out.append(set.code_.data(), set.code_.size());
  }
  static constexpr type_set any_type() { return type_set(code::unknown); }
  // `head` is a container that lacks its last part.
  static constexpr type_set with_item(const type_set& head, const type_set& item) {
    type_set out = head;
    append_code(out.code_, item);
    out.is_faulty_ = head.is_faulty_ || item.is_faulty_;
    return out;
  }
  static constexpr type_set wrap(code container, const type_set& item) { return with_item(type_set(container), item); }
  static constexpr type_set map(const dtype_set& keys, const type_set& value) {
    return with_item(type_set(code::map, keys), value);
  }
};

}  // namespace detail

namespace dsl {
// Every type, be it a tensor or not.
inline constexpr type_set any_type = detail::type_set_access::any_type();
// These give the tensors of some element types, and the containers of some types.
constexpr type_set tensor_of(const dtype_set& elements) { return type_set(elements); }
constexpr type_set seq_of(const type_set& item) { return detail::type_set_access::wrap(detail::code::seq, item); }
constexpr type_set opt_of(const type_set& item) { return detail::type_set_access::wrap(detail::code::opt, item); }
constexpr type_set map_of(const dtype_set& keys, const type_set& value) {
  return detail::type_set_access::map(keys, value);
}
}  // namespace dsl

}  // namespace opsig::inline v2
