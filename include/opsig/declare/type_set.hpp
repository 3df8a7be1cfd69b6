// Sets of whole types built from C++ values, for those who name their element sets in C++ and not in text.
#pragma once

#include <opsig/signature/pattern_code.hpp>

namespace opsig {

namespace detail {
struct type_set_access;
}

class type_set {
 public:
  // Tensors of any shape.
  constexpr explicit type_set(const dtype_set& elements)
      : count_(1), spoilt_(detail::set_access::spoilt(elements) || elements.empty()) {
    char code[detail::max_set_code]{};
    code_.append(code, static_cast<size_t>(detail::encode_set(code, elements) - code));
    code_.push_back(static_cast<char>(detail::no_brackets));
  }

  friend constexpr type_set operator|(const type_set& a, const type_set& b) {
    type_set both = a;
    both.code_.append(b.code_.data(), b.code_.size());
    both.count_ += b.count_;
    both.spoilt_ = a.spoilt_ || b.spoilt_ || both.count_ > 255;
    return both;
  }

 private:
  friend struct detail::type_set_access;
  constexpr type_set() = default;

  detail::buffer<char, 256> code_;  // the alternatives, one after another
  size_t count_ = 1;
  bool spoilt_ = false;
};

namespace detail {

struct type_set_access {
  static constexpr bool spoilt(const type_set& set) { return set.spoilt_; }
  template <class Bytes>
  static constexpr void append_code(Bytes& out, const type_set& set) {
    if (set.count_ != 1) {
      out.push_back(char(code::alternatives));
      out.push_back(static_cast<char>(set.count_));
    }
    out.append(set.code_.data(), set.code_.size());
  }
  static constexpr type_set any_type() {
    type_set out;
    out.code_.push_back(char(code::unknown_type));
    return out;
  }
  static constexpr type_set wrap(code container, const type_set& item) {
    type_set out;
    out.code_.push_back(char(container));
    append_code(out.code_, item);
    out.spoilt_ = item.spoilt_;
    return out;
  }
  static constexpr type_set map(const dtype_set& keys, const type_set& value) {
    const type_set key(keys);
    type_set out = wrap(code::map, value);
    char* gap = out.code_.open(1, key.code_.size());
    *gap = char(code::bare);
    copy_bytes(gap + 1, key.code_.data(), key.code_.size() - 1);
    out.spoilt_ = out.spoilt_ || key.spoilt_;
    return out;
  }
};

}  // namespace detail

namespace dsl {
inline constexpr type_set any_type = detail::type_set_access::any_type();
constexpr type_set tensor_of(const dtype_set& elements) { return type_set(elements); }
constexpr type_set seq_of(const type_set& item) { return detail::type_set_access::wrap(detail::code::seq, item); }
constexpr type_set opt_of(const type_set& item) { return detail::type_set_access::wrap(detail::code::opt, item); }
constexpr type_set map_of(const dtype_set& keys, const type_set& value) {
  return detail::type_set_access::map(keys, value);
}
}  // namespace dsl

}  // namespace opsig
