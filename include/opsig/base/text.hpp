// The string that everything prints into. It works in constant expressions.
#pragma once

#include <opsig/base/buffer.hpp>
#include <opsig/base/bytes.hpp>
#include <opsig/base/characters.hpp>
#include <opsig/base/checked.hpp>
#include <opsig/base/compiled_once.hpp>
#include <opsig/base/decimal.hpp>
#include <string_view>
#include <type_traits>

namespace opsig::inline v2 {

class text;

// A value with a canonical spelling. `text`, `to_text` and the fmt formatters all go through it.
template <class T>
concept printable = requires(const T& value, text& out) { value.print(out); };

// A string that grows, also in a constant expression. Everything in opsig prints into one.
class text {
 public:
  // An empty text, or a copy of some characters.
  constexpr text() {}  // NOLINT(modernize-use-equals-default): "= default" would zero the buffer
  OPSIG_DETAIL_NOINLINE constexpr explicit text(std::string_view chars) { *this << chars; }

  // These view the characters, until the text changes or dies.
  [[nodiscard]] constexpr std::string_view view() const OPSIG_DETAIL_VIEWED { return {chars_.data(), chars_.size()}; }
  constexpr operator std::string_view() const OPSIG_DETAIL_VIEWED { return view(); }
  // These work as those of std::string do.
  [[nodiscard]] constexpr size_t size() const { return chars_.size(); }
  [[nodiscard]] constexpr bool empty() const { return chars_.empty(); }
  constexpr void clear() { chars_.clear(); }

  // Compares the characters.
  friend constexpr bool operator==(const text& a, std::string_view b) { return a.view() == b; }
  friend constexpr bool operator==(const text& a, const text& b) { return a.view() == b.view(); }

  // Appends characters, a number, or anything that is `printable`.
  OPSIG_DETAIL_NOINLINE constexpr text& operator<<(std::string_view chars) OPSIG_DETAIL_VIEWED {
    if (!chars_.has_room(chars.size())) return detail::once<&text::append_growing>(*this, chars);
    detail::copy_bytes(chars_.extend(chars.size()), chars.data(), chars.size());
    return *this;
  }
  template <detail::builtin_number T>
  OPSIG_DETAIL_NOINLINE constexpr text& operator<<(T value) OPSIG_DETAIL_VIEWED {
    if constexpr (std::is_same_v<T, char>) {
      chars_.push_back(value);
    } else if constexpr (std::is_same_v<T, bool>) {
      *this << (value ? "true" : "false");
    } else if constexpr (std::is_floating_point_v<T>) {
      detail::once<&text::write_float>(*this, detail::bits_of(static_cast<double>(value)));
    } else if constexpr (std::is_signed_v<T>) {
      if (value < 0) chars_.push_back('-');
      detail::once<&text::write_digits>(*this, detail::magnitude(value), 10U);
    } else {
      detail::once<&text::write_digits>(*this, value, 10U);
    }
    return *this;
  }
  template <printable T>
  OPSIG_DETAIL_NOINLINE constexpr text& operator<<(const T& value) OPSIG_DETAIL_VIEWED {
    value.print(*this);
    return *this;
  }

 private:
  // `chars` may be part of this text, so the old storage goes last.
  OPSIG_DETAIL_NOINLINE constexpr text& append_growing(std::string_view chars) {
    decltype(chars_) larger;
    char* const to = larger.extend(size() + chars.size());
    detail::copy_bytes(to, chars_.data(), size());
    detail::copy_bytes(to + size(), chars.data(), chars.size());
    chars_ = static_cast<decltype(chars_)&&>(larger);
    return *this;
  }
  constexpr void write_digits(std::uint64_t value, unsigned base) {
    if (value >= base) write_digits(value / base, base);
    chars_.push_back("0123456789abcdef"[value % base]);
  }

  // Always has a point, an exponent or a letter, so that it never reads back as an integer.
  constexpr void write_float(std::uint64_t bits) {
    if ((bits & detail::sign_bit) != 0) *this << '-';
    bits &= ~detail::sign_bit;
    if (bits == 0 || bits >= detail::infinity_bits) return write_special_float(bits);
    const detail::decimal number = detail::shortest_decimal(bits);
    const int point = number.count + number.exponent;
    if (point > 16 || point < -3) {
      *this << number.digits[0];
      if (number.count > 1) *this << '.' << std::string_view(number.digits + 1, static_cast<size_t>(number.count) - 1);
      *this << 'e' << point - 1;
      return;
    }
    for (int i = point < 1 ? point - 1 : 0; i < number.count || i <= point; ++i) {
      if (i == point) *this << '.';
      *this << (i >= 0 && i < number.count ? number.digits[i] : '0');
    }
  }
  constexpr void write_special_float(std::uint64_t bits) {
    const std::uint64_t payload = bits & detail::fraction_mask;
    if (bits == 0) {
      *this << "0.0";
      return;
    }
    *this << (payload == 0 ? "inf" : "nan");
    if (payload == 0 || payload == detail::quiet_bit) return;
    *this << "(0x";
    write_digits(payload, 16);
    *this << ')';
  }

  detail::buffer<char, 240> chars_;
};

// The canonical spellings of the parts, one after another.
template <class... Parts>
[[nodiscard]] constexpr text to_text(const Parts&... parts) {
  text out;
  ((out << parts), ...);
  return out;
}

namespace detail {

// Prints any bytes in quotes. Well-formed UTF-8 stays as it is; controls and stray bytes become escapes.
struct quoted {
  std::string_view bytes;
  char quote = '"';

  constexpr void print(text& out) const { once<&quoted::write>(*this, out); }
  constexpr void write(text& out) const {
    out << quote;
    for (size_t i = 0; i < bytes.size(); ++i) {
      const auto byte = static_cast<uint8_t>(bytes[i]);
      const bool c1_control = byte == 0xc2 && i + 1 < bytes.size() && static_cast<uint8_t>(bytes[i + 1]) < 0xa0;
      const size_t sequence = byte < 0x80 || c1_control ? 0 : utf8_sequence_size(bytes.substr(i));
      if (sequence != 0) {
        out << bytes.substr(i, sequence);
        i += sequence - 1;
      } else if (bytes[i] == quote || byte == '\\') {
        out << '\\' << bytes[i];
      } else if (byte == '\n') {
        out << "\\n";
      } else if (byte == '\t') {
        out << "\\t";
      } else if (byte == '\r') {
        out << "\\r";
      } else if (byte < 0x20 || byte >= 0x7f) {
        out << "\\x" << "0123456789abcdef"[byte >> 4] << "0123456789abcdef"[byte & 15];
      } else {
        out << bytes[i];
      }
    }
    out << quote;
  }
};

// A name as messages show it.
constexpr quoted named(std::string_view name OPSIG_DETAIL_VIEWED) { return {name, '\''}; }

// "1 operand", "2 operands".
struct counted {
  size_t count;
  std::string_view noun;

  constexpr void print(text& out) const { out << count << ' ' << noun << (count == 1 ? "" : "s"); }
};

// Prints nothing the first time and its text afterwards.
class separator {
 public:
  constexpr explicit separator(std::string_view between OPSIG_DETAIL_VIEWED = ", ") : between_(between) {}
  constexpr std::string_view operator()() {
    const bool first = first_;
    first_ = false;
    return first ? "" : between_;
  }

 private:
  std::string_view between_;
  bool first_ = true;
};

template <class Range>
constexpr void print_each(text& out, const Range& items) {
  separator comma;
  for (const auto& item : items) out << comma() << item;
}

}  // namespace detail
}  // namespace opsig::inline v2
