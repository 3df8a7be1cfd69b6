// Exact conversions between double and decimal digits, for constant expressions, which <charconv> does not serve.
#pragma once

#include <opsig/base/config.hpp>

namespace opsig::detail {

constexpr uint64_t bits_of(double value) { return OPSIG_DETAIL_BIT_CAST(uint64_t, value); }
constexpr double double_of(uint64_t bits) { return OPSIG_DETAIL_BIT_CAST(double, bits); }

inline constexpr uint64_t sign_bit = 1ULL << 63;
inline constexpr uint64_t infinity_bits = 0x7ffULL << 52;
inline constexpr uint64_t fraction_mask = (1ULL << 52) - 1;
inline constexpr uint64_t quiet_bit = 1ULL << 51;

// No double needs more than 768 digits to be told from its neighbours.
inline constexpr int max_decimal_digits = 800;

class big_integer {
 public:
  constexpr explicit big_integer(uint64_t value) {
    for (; value != 0; value >>= 32) limbs_[size_++] = static_cast<uint32_t>(value);
  }
  OPSIG_DETAIL_NOINLINE constexpr void multiply_add(uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (int i = 0; i < size_; ++i) {
      carry += uint64_t{limbs_[i]} * factor;
      limbs_[i] = static_cast<uint32_t>(carry);
      carry >>= 32;
    }
    if (carry != 0) limbs_[size_++] = static_cast<uint32_t>(carry);
  }
  OPSIG_DETAIL_NOINLINE constexpr void times_two_to(int power) {
    for (; power > 0; power -= 31) multiply_add(1U << (power < 31 ? power : 31), 0);
  }
  OPSIG_DETAIL_NOINLINE constexpr void times_ten_to(int power) {
    for (; power >= 9; power -= 9) multiply_add(1'000'000'000, 0);
    for (; power > 0; --power) multiply_add(10, 0);
  }
  OPSIG_DETAIL_NOINLINE constexpr void subtract(const big_integer& other) {
    int64_t carry = 0;
    for (int i = 0; i < size_; ++i) {
      carry += int64_t{limbs_[i]} - (i < other.size_ ? other.limbs_[i] : 0);
      limbs_[i] = static_cast<uint32_t>(carry);
      carry >>= 32;
    }
    while (size_ > 0 && limbs_[size_ - 1] == 0) --size_;
  }
  [[nodiscard]] constexpr int compare(const big_integer& other) const {
    if (size_ != other.size_) return size_ < other.size_ ? -1 : 1;
    for (int i = size_ - 1; i >= 0; --i)
      if (limbs_[i] != other.limbs_[i]) return limbs_[i] < other.limbs_[i] ? -1 : 1;
    return 0;
  }
  [[nodiscard]] constexpr int bit_count() const {
    return size_ == 0 ? 0 : size_ * 32 + 32 - OPSIG_DETAIL_LEADING_ZEROS(limbs_[size_ - 1]);
  }

 private:
  uint32_t limbs_[128]{};  // holds 10^(800 + 330)
  int size_ = 0;
};

// The value is `digits` as an integer, times ten to `exponent`. The first digit is not 0.
struct decimal {
  char digits[max_decimal_digits + 1]{};
  int count = 0;
  int exponent = 0;
};

// The bits of the nearest double, ties to even; those of infinity where it is too large.
constexpr uint64_t nearest_double(const decimal& number) {
  if (number.count == 0 || number.count + number.exponent < -326) return 0;
  if (number.count + number.exponent > 310) return infinity_bits;
  if (number.count <= 15 && number.exponent >= -22 && number.exponent <= 22) {
    // Both operands are exact, so one rounding gives the right answer.
    double value = 0;
    double scale = 1;
    for (int i = 0; i < number.count; ++i) value = value * 10 + (number.digits[i] - '0');
    for (int i = 0; i < number.exponent || i < -number.exponent; ++i) scale *= 10;
    return bits_of(number.exponent < 0 ? value / scale : value * scale);
  }
  big_integer top(0);
  big_integer bottom(1);
  for (int i = 0; i < number.count; ++i) top.multiply_add(10, static_cast<uint32_t>(number.digits[i] - '0'));
  top.times_ten_to(number.exponent);
  bottom.times_ten_to(-number.exponent);
  int power = top.bit_count() - bottom.bit_count();
  top.times_two_to(-power);
  bottom.times_two_to(power);
  if (top.compare(bottom) < 0) {
    top.times_two_to(1);
    --power;
  }
  if (power > 1023) return infinity_bits;
  const int precision = power < -1022 ? power + 1075 : 53;
  if (precision < 0) return 0;
  uint64_t fraction = 0;
  for (int i = 0; i < precision; ++i) {
    const bool set = top.compare(bottom) >= 0;
    if (set) top.subtract(bottom);
    fraction = fraction * 2 + (set ? 1 : 0);
    top.times_two_to(1);
  }
  const int rest = top.compare(bottom);
  if (rest > 0 || (rest == 0 && fraction % 2 == 1)) ++fraction;
  return power < -1022 ? fraction : (static_cast<uint64_t>(power + 1022) << 52) + fraction;
}

// The fewest digits that read back as the same positive, finite double (Steele and White's method).
constexpr decimal shortest_decimal(uint64_t bits) {
  const int biased = static_cast<int>(bits >> 52);
  const uint64_t fraction = (bits & fraction_mask) | (biased == 0 ? 0 : 1ULL << 52);
  const int power = (biased == 0 ? 1 : biased) - 1075;
  const int inclusive = fraction % 2 == 0 ? 1 : 0;
  // value = rest / unit; `below` and `above` are half the distance to each neighbour.
  big_integer rest(fraction * 4);
  big_integer unit(4);
  big_integer above(2);
  big_integer below((bits & fraction_mask) == 0 && biased > 1 ? 1 : 2);
  big_integer* const scaled[] = {&rest, &above, &below};
  for (big_integer* part : scaled) part->times_two_to(power);
  unit.times_two_to(-power);
  int magnitude = (rest.bit_count() - unit.bit_count() - 1) * 30'103 / 100'000 - 1;
  for (big_integer* part : scaled) part->times_ten_to(-magnitude);
  unit.times_ten_to(magnitude);
  const auto reaches_next = [&] {
    if (rest.compare(unit) >= 0) return true;
    big_integer gap = unit;
    gap.subtract(rest);
    return gap.compare(above) < inclusive;
  };
  for (; reaches_next(); ++magnitude) unit.times_ten_to(1);

  decimal number;
  for (bool done = false; !done;) {
    for (big_integer* part : scaled) part->times_ten_to(1);
    int digit = 0;
    for (; rest.compare(unit) >= 0; ++digit) rest.subtract(unit);
    const bool down = rest.compare(below) < inclusive;
    bool up = reaches_next();
    done = down || up;
    if (down && up) {
      rest.times_two_to(1);
      up = rest.compare(unit) > 0 || (rest.compare(unit) == 0 && digit % 2 == 1);
    }
    number.digits[number.count++] = static_cast<char>('0' + digit + (up ? 1 : 0));
  }
  number.exponent = magnitude - number.count;
  return number;
}

}  // namespace opsig::detail
