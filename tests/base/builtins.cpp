// What base/compiler.hpp provides, against the compiler's own builtins. It is built with and without OPSIG_DETAIL_GNU.
#include <opsig/base/compile_error.hpp>
#include <opsig/base/diagnostic.hpp>
#include <random>
#include <vector>

#include "support/test.hpp"

namespace probe {
template <class T>
struct box;
}

namespace {
namespace detail = opsig::detail;

// The neighbours of each place where a sum or a product starts to overflow, and random numbers of every width.
std::vector<std::int64_t> numbers() {
  std::vector<std::int64_t> all{INT64_MIN};
  const std::int64_t root_of_most = 3'037'000'499;
  for (const std::int64_t edge :
       std::vector<std::int64_t>{1, 3, 1LL << 31, root_of_most, 1LL << 32, INT64_MAX / 3, 1LL << 62, INT64_MAX - 1})
    all.insert(all.end(), {edge - 1, edge, edge + 1, -edge - 1, -edge, -edge + 1});
  std::mt19937_64 random(3);
  for (int i = 0; i < 128; ++i) all.push_back(static_cast<std::int64_t>(random()) >> (i % 64));
  return all;
}

template <class Checked, class Builtin>
void require_same_answers(Checked checked, Builtin overflows) {
  const std::vector<std::int64_t> all = numbers();
  for (const std::int64_t a : all) {
    for (const std::int64_t b : all) {
      std::int64_t found = 0;
      std::int64_t expected = 0;
      const bool fits = !overflows(a, b, &expected);
      CAPTURE(a, b);
      REQUIRE(checked(a, b, found) == fits);
      if (fits) REQUIRE(found == expected);
    }
  }
}
}  // namespace

TEST_CASE("checked arithmetic overflows where the builtins do") {
  require_same_answers(detail::checked_add, [](auto a, auto b, auto out) { return __builtin_add_overflow(a, b, out); });
  require_same_answers(detail::checked_sub, [](auto a, auto b, auto out) { return __builtin_sub_overflow(a, b, out); });
  require_same_answers(detail::checked_mul, [](auto a, auto b, auto out) { return __builtin_mul_overflow(a, b, out); });
}

TEST_CASE("bits are counted as the builtins count them") {
  for (const std::int64_t number : numbers()) {
    const auto bits = static_cast<std::uint64_t>(number);
    CAPTURE(bits);
    REQUIRE(OPSIG_DETAIL_ONES(bits) == __builtin_popcountll(bits));
    if (bits == 0) continue;
    REQUIRE(OPSIG_DETAIL_TRAILING_ZEROS(bits) == __builtin_ctzll(bits));
    REQUIRE(OPSIG_DETAIL_LEADING_ZEROS(bits) == __builtin_clzll(bits));
  }
  const std::uint32_t narrow = 1;
  CHECK(OPSIG_DETAIL_LEADING_ZEROS(narrow) == 63);
}

TEST_CASE("a folded product combines the halves of the 128-bit product") {
  __extension__ using wide = unsigned __int128;
  const std::vector<std::int64_t> signed_numbers = numbers();
  const std::vector<std::uint64_t> all(signed_numbers.begin(), signed_numbers.end());
  for (const std::uint64_t a : all) {
    for (const std::uint64_t b : all) {
      const wide product = wide{a} * b;
      CAPTURE(a, b);
      REQUIRE(detail::folded_product(a, b) == static_cast<std::uint64_t>(product ^ (product >> 64)));
    }
  }
}

TEST_CASE("equal lanes get two bits each, and lanes that differ in one bit get none") {
  std::mt19937 random(4);
  for (const std::uint16_t wanted : std::vector<std::uint16_t>{0, 1, 0x00ff, 0x7fff, 0x8000, 0xffff}) {
    for (unsigned chosen = 0; chosen < 256; ++chosen) {
      std::uint16_t lanes[8];
      unsigned expected = 0;
      for (unsigned i = 0; i < 8; ++i) {
        const bool equal = (chosen >> i & 1) != 0;
        lanes[i] = equal ? wanted : static_cast<std::uint16_t>(wanted ^ (1U << random() % 16));
        if (equal) expected |= 3U << 2 * i;
      }
      CAPTURE(wanted, chosen);
      REQUIRE(detail::equal_lanes(lanes, wanted) == expected);
    }
  }
}

TEST_CASE("the current location is the caller's") {
  const auto place_of_call = [](opsig::location where = opsig::location::current()) { return where; };
  CHECK(opsig::location::current() == opsig::location{__FILE__, __LINE__, 0});
  CHECK(place_of_call() == opsig::location{__FILE__, __LINE__, 0});
}

TEST_CASE("a type is named as the source names it") {
  OPSIG_CHECK_BOTH(detail::type_name<int>() == "int");
  OPSIG_CHECK_BOTH(detail::type_name<probe::box<char>>() == "probe::box<char>");
}
