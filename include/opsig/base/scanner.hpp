// A cursor over text, with the tokens that types, attribute values and programs share.
#pragma once

#include <opsig/base/diagnostic.hpp>

namespace opsig::detail {

// The first failure sticks and moves the cursor to the end, so that a parser's loops all stop.
class scanner {
 public:
  constexpr explicit scanner(std::string_view source OPSIG_DETAIL_VIEWED, size_t position = 0)
      : source_(source.data()), size_(source.size()), at_(position) {}

  OPSIG_DETAIL_COLD constexpr void fail_with(size_t position, const diagnostic& error) {
    if (!failed_) {
      error_ = error;
      error_position_ = position;
    }
    failed_ = true;
    at_ = size_;
  }
  // Both return false. They stand first because Clang evaluates only templates defined before their callers.
  // The parts come by value, so that literals of all lengths share one instantiation.
  template <class... Parts>
  OPSIG_DETAIL_COLD constexpr bool fail_at(size_t position, errc code, Parts... parts) {
    if (!failed_) fail_with(position, diagnostic(code, to_text(parts...)));
    return false;
  }
  template <class... Parts>
  OPSIG_DETAIL_COLD constexpr bool fail_expecting(Parts... parts) {
    if (failed_) return false;
    const bool ended = at_end();
    const size_t start = at_;
    std::string_view token = dotted_name().substr(0, 40);
    if (token.empty() && !ended) {
      const size_t sequence = utf8_sequence_size({source_ + start, size_ - start});
      token = {source_ + start, sequence == 0 ? 1 : sequence};
    }
    fail_at(start, errc::syntax);
    const text found = to_text(named(token));
    error_.mismatch(to_text(parts...), ended ? "the end" : found.view());
    return false;
  }

  [[nodiscard]] constexpr size_t position() const { return at_; }
  constexpr void move_to(size_t position) {
    if (!failed_) at_ = position;
  }
  [[nodiscard]] constexpr bool failed() const { return failed_; }
  [[nodiscard]] constexpr const diagnostic& error() const OPSIG_DETAIL_VIEWED { return error_; }
  [[nodiscard]] constexpr size_t error_position() const { return error_position_; }

  // The next character that is not white space or in a comment; NUL at the end.
  constexpr char peek() {
    for (; at_ < size_; ++at_) {
      const char c = source_[at_];
      if (c > '#') return c;  // most characters: all white space lies below it
      if (c == '#') {
        while (at_ + 1 < size_ && source_[at_ + 1] != '\n' && source_[at_ + 1] != '\r') ++at_;
      } else if (c != ' ' && c != '\t' && c != '\n' && c != '\r') {
        return c;
      }
    }
    return '\0';
  }
  // Looks without skipping anything.
  [[nodiscard]] constexpr char ahead(size_t distance = 0) const {
    return at_ + distance < size_ ? source_[at_ + distance] : '\0';
  }
  constexpr bool at_end() { return peek() == '\0' && at_ >= size_; }
  // Moves only if `c` is next, so that white space after a finished value is left for the caller.
  constexpr bool accept(char c) {
    const size_t before = at_;
    const bool found = peek() == c;
    at_ = found ? at_ + 1 : before;
    return found;
  }
  constexpr bool expect(char c) {
    if (accept(c)) return true;
    return fail_expecting(named({&c, 1}));
  }
  // Drives `while (in.next_item(']', first))` over a list whose commas may trail.
  constexpr bool next_item(char close, bool& first) {
    const bool separated = first || accept(',');
    first = false;
    if (failed_ || accept(close)) return false;
    if (separated) return true;
    return fail_expecting("',' or ", named({&close, 1}));
  }

  // Empty where no identifier is next.
  constexpr std::string_view identifier() { return word(false); }
  constexpr std::string_view dotted_name() { return word(true); }

  constexpr int64_t integer() {
    const bool negative = accept('-');
    if (!is_digit(peek())) {
      fail_expecting("an integer");
      return 0;
    }
    const size_t start = at_;
    const uint64_t most = uint64_t{INT64_MAX} + (negative ? 1 : 0);
    uint64_t value = 0;
    for (; is_digit(ahead()); ++at_) {
      const auto digit = static_cast<uint64_t>(ahead() - '0');
      if (value > (most - digit) / 10) {
        fail_at(start, errc::overflow, "this integer does not fit in 64 bits");
        return 0;
      }
      value = value * 10 + digit;
    }
    return static_cast<int64_t>(negative ? 0 - value : value);
  }

  // Decimal digits with an optional point and exponent, inf, nan, or nan(0xPAYLOAD).
  constexpr double real() {
    const uint64_t sign = accept('-') ? sign_bit : 0;
    const bool numeric = is_digit(peek()) || (ahead() == '.' && is_digit(ahead(1)));
    return double_of(sign | (numeric ? decimal_bits() : special_bits()));
  }

  // A string in double quotes, with the escapes that `quoted` writes.
  constexpr text string() {
    text bytes;
    if (!expect('"')) return bytes;
    const size_t start = at_ - 1;
    while (ahead() != '"') {
      if (at_ >= size_ || ahead() == '\n' || ahead() == '\r') {
        fail_at(start, errc::syntax, "this string has no closing quote");
        return bytes;
      }
      bytes << (ahead() == '\\' ? escape() : take());
      if (failed_) return bytes;
    }
    ++at_;
    return bytes;
  }

  // Brackets each recursion with leave(); false past the nesting limit.
  constexpr bool enter() {
    ++depth_;
    if (depth_ <= limits::nesting) return true;
    return fail_at(at_, errc::limit, "brackets nest more than ", limits::nesting, " deep");
  }
  constexpr void leave() { --depth_; }

 private:
  constexpr char take() { return source_[at_++]; }

  constexpr std::string_view word(bool dotted) {
    if (!starts_identifier(peek())) return "";
    const size_t start = at_;
    while (at_ < size_ &&
           (continues_identifier(source_[at_]) || (dotted && source_[at_] == '.' && starts_identifier(ahead(1)))))
      ++at_;
    return {source_ + start, at_ - start};
  }

  constexpr char escape() {
    const char c = ahead(1);
    if (c == 'x' && hex_digit(ahead(2)) >= 0 && hex_digit(ahead(3)) >= 0) {
      at_ += 4;
      return static_cast<char>(hex_digit(source_[at_ - 2]) * 16 + hex_digit(source_[at_ - 1]));
    }
    if (c != 'n' && c != 't' && c != 'r' && c != '"' && c != '\\') {
      fail_at(at_, errc::syntax, R"(unknown escape; write \n, \t, \r, \", \\ or \x and two hex digits)");
      return c;
    }
    at_ += 2;
    if (c == 'n') return '\n';
    if (c == 't') return '\t';
    return c == 'r' ? '\r' : c;
  }

  constexpr uint64_t special_bits() {
    const size_t start = at_;
    const std::string_view name = identifier();
    if (name == "inf") return infinity_bits;
    if (name != "nan") {
      move_to(start);
      fail_expecting("a number");
      return 0;
    }
    if (ahead() != '(') return infinity_bits | quiet_bit;
    uint64_t payload = 0;
    if (ahead(1) == '0' && ahead(2) == 'x')
      for (at_ += 3; hex_digit(ahead()) >= 0 && payload <= fraction_mask; ++at_)
        payload = payload * 16 + static_cast<uint64_t>(hex_digit(ahead()));
    if (payload == 0 || payload > fraction_mask || !accept(')')) {
      fail_at(start, errc::syntax, "a NaN's payload is written nan(0x1) to nan(0xfffffffffffff)");
      return 0;
    }
    return infinity_bits | payload;
  }

  constexpr uint64_t decimal_bits() {
    const size_t start = at_;
    decimal number;
    int64_t exponent = 0;
    bool after_point = false;
    for (; is_digit(ahead()) || (ahead() == '.' && !after_point); ++at_) {
      if (ahead() == '.') {
        after_point = true;
        continue;
      }
      if (after_point) --exponent;
      if (number.count == max_decimal_digits) {
        // Digits this far down matter only in whether any is set.
        ++exponent;
        if (ahead() != '0') number.digits[number.count - 1] = '1';
      } else if (number.count != 0 || ahead() != '0') {
        number.digits[number.count++] = ahead();
      }
    }
    exponent += written_exponent();
    // Far past the range of a double, all exponents mean the same.
    if (exponent < -9999) exponent = -9999;
    if (exponent > 9999) exponent = 9999;
    number.exponent = static_cast<int>(exponent);
    const uint64_t bits = nearest_double(number);
    if (bits >= infinity_bits) fail_at(start, errc::overflow, "this number is too large for a 64-bit float; write inf");
    return bits;
  }

  constexpr int64_t written_exponent() {
    const size_t digits = ahead(1) == '-' || ahead(1) == '+' ? 2 : 1;
    if (lower_case(ahead()) != 'e' || !is_digit(ahead(digits))) return 0;
    const bool negative = ahead(1) == '-';
    int64_t value = 0;
    for (at_ += digits; is_digit(ahead()); ++at_)
      if (value < INT64_MAX / 100) value = value * 10 + (ahead() - '0');
    return negative ? -value : value;
  }

  const char* source_;
  size_t size_;
  size_t at_;
  size_t depth_ = 0;
  size_t error_position_ = 0;
  bool failed_ = false;
  diagnostic error_;
};

}  // namespace opsig::detail
