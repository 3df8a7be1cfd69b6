#include <bit>
#include <limits>
#include <opsig/opsig.hpp>
#include <opsig/rewrite/constants.hpp>
#include <random>

#include "support/test.hpp"

using namespace opsig::detail::rewriting;
using namespace opsig::dsl;
using namespace opsig::literals;

TEST_CASE("a double is narrowed as the machine narrows it") {
  std::mt19937_64 random(1);
  for (int i = 0; i != 20'000; ++i) {
    const double digits = static_cast<double>(random() >> (random() % 50 + 11)) * (i % 2 == 0 ? 1 : -1);
    const double number = std::ldexp(digits, static_cast<int>(random() % 270) - 200);
    const auto narrow = static_cast<float>(number);
    REQUIRE(narrowed_bits(number, format_of(f32)) == std::bit_cast<std::uint32_t>(narrow));
    REQUIRE(widened(std::bit_cast<std::uint32_t>(narrow), format_of(f32)) == static_cast<double>(narrow));
  }
}

TEST_CASE("halves round to even, and overflow to infinity") {
  const float_format half = format_of(f16);
  CHECK(narrowed_bits(1, half) == 0x3c00);
  CHECK(narrowed_bits(2049, half) == narrowed_bits(2048, half));
  CHECK(narrowed_bits(2051, half) == narrowed_bits(2052, half));
  CHECK(narrowed_bits(65519, half) == 0x7bff);
  CHECK(narrowed_bits(65520, half) == 0x7c00);
  CHECK(narrowed_bits(0x1p-24, half) == 1);
  CHECK(narrowed_bits(0x1p-25, half) == 0);
  CHECK(narrowed_bits(-0.0, half) == 0x8000);
  CHECK(narrowed_bits(std::numeric_limits<double>::quiet_NaN(), half) == 0x7e00);
  CHECK(narrowed_bits(-2, format_of(bf16)) == 0xc000);
}

TEST_CASE("elements go to bytes and back") {
  for (const opsig::type& known :
       {"i8[2]{-1, 7}"_t, "u16[]{65535}"_t, "bool[2]{1, 0}"_t, "f16[2]{0.5, -3}"_t, "f64[]{0.1}"_t})
    CHECK(type_with_elements({known.without_values(), bytes_of(known)}) == known);
  CHECK(bytes_of("i16[2]{1, -2}"_t) == std::string_view("\x01\x00\xfe\xff", 4));
}

TEST_CASE("a fraction stands for its nearest float, and a whole number only for itself") {
  CHECK(has_elements(rounded_to_element("f32[]{0.7071067811865476}"_t), opsig::attribute(0.70710678)));
  CHECK(has_elements(rounded_to_element("f16[]{0.7071067811865476}"_t), opsig::attribute(0.70710678)));
  CHECK(!has_elements("f32[]{0.7071}"_t, opsig::attribute(0.70710678)));
  CHECK(!has_elements("f32[]{1.00000011920928955}"_t, opsig::attribute(1.0)));
  CHECK(!has_elements("i64[]{N}"_t, opsig::attribute(1)));
}
