// 64-bit arithmetic that reports overflow instead of wrapping. `dim` is its public face.
#pragma once

#include <opsig/base/config.hpp>
#include <type_traits>

namespace opsig::detail {

// For a class the standard traits instantiate several templates, which every includer would pay for.
template <class T>
concept builtin_integer = !OPSIG_DETAIL_IS_CLASS(T) && std::is_integral_v<T>;
template <class T>
concept builtin_number = !OPSIG_DETAIL_IS_CLASS(T) && std::is_arithmetic_v<T>;

// Each returns false, and leaves `out` meaningless, where the result does not fit.
constexpr bool checked_add(int64_t a, int64_t b, int64_t& out) { return !OPSIG_DETAIL_ADD_OVERFLOWS(a, b, out); }
constexpr bool checked_sub(int64_t a, int64_t b, int64_t& out) { return !OPSIG_DETAIL_SUB_OVERFLOWS(a, b, out); }
constexpr bool checked_mul(int64_t a, int64_t b, int64_t& out) { return !OPSIG_DETAIL_MUL_OVERFLOWS(a, b, out); }

constexpr bool is_power_of_two(int64_t value) { return value > 0 && (value & (value - 1)) == 0; }

// Rounds toward minus infinity. `b` is not 0, and the pair is not (INT64_MIN, -1).
constexpr int64_t floor_quotient(int64_t a, int64_t b) {
  if (a >= 0 && is_power_of_two(b)) return a >> OPSIG_DETAIL_TRAILING_ZEROS(static_cast<uint64_t>(b));  // most strides
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

// Has the sign of `b`, which is not 0.
constexpr int64_t floor_remainder(int64_t a, int64_t b) {
  if (b == -1 || b == 1) return 0;
  const int64_t rest = a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

enum class arithmetic : uint8_t { add, subtract, multiply, divide, remainder, minimum, maximum };

// False where the answer overflows or does not exist.
OPSIG_DETAIL_INLINE constexpr bool fold(arithmetic op, int64_t a, int64_t b, int64_t& out) {
  using enum arithmetic;
  if (op == add) return checked_add(a, b, out);
  if (op == subtract) return checked_sub(a, b, out);
  if (op == multiply) return checked_mul(a, b, out);
  if (op == minimum || op == maximum) {
    const bool first_wins = op == minimum ? a < b : a > b;
    out = first_wins ? a : b;
    return true;
  }
  if (b == 0 || (op == divide && a == INT64_MIN && b == -1)) return false;
  out = op == remainder ? floor_remainder(a, b) : floor_quotient(a, b);
  return true;
}

constexpr uint64_t magnitude(int64_t a) { return a < 0 ? 0 - static_cast<uint64_t>(a) : static_cast<uint64_t>(a); }

constexpr uint64_t common_divisor(uint64_t a, uint64_t b) { return b == 0 ? a : common_divisor(b, a % b); }

}  // namespace opsig::detail
