#include <bit>
#include <charconv>
#include <opsig/base/nearest.hpp>
#include <opsig/base/result.hpp>
#include <opsig/base/scanner.hpp>
#include <opsig/format.hpp>
#include <random>
#include <string>

#include "support/test.hpp"

using opsig::to_text;
using opsig::detail::scanner;

namespace {
std::uint64_t bits(double value) { return std::bit_cast<std::uint64_t>(value); }
constexpr double real(std::string_view source) { return scanner(source).real(); }
constexpr opsig::errc real_error(std::string_view source) {
  scanner in(source);
  in.real();
  return in.error().code();
}

template <class T>
struct streamed {
  void print(auto& stream) const { stream << "streamed"; }
};
}  // namespace

template <class T>
struct fmt::formatter<streamed<T>> : fmt::formatter<fmt::string_view> {
  auto format(const streamed<T>& /*value*/, fmt::format_context& context) const {
    return fmt::formatter<fmt::string_view>::format("their own", context);
  }
};

TEST_CASE("numbers print canonically") {
  OPSIG_CHECK_BOTH(to_text(0, ' ', -7, ' ', INT64_MIN, ' ', UINT64_MAX, ' ', true) ==
                   "0 -7 -9223372036854775808 18446744073709551615 true");
  OPSIG_CHECK_BOTH(to_text(1.0, ' ', -0.0, ' ', 0.1, ' ', 1e-5, ' ', 0.001, ' ', 1e21, ' ', 123456.75, ' ', 100.0) ==
                   "1.0 -0.0 0.1 1e-5 0.001 1e21 123456.75 100.0");
  OPSIG_CHECK_BOTH(to_text(5e-324, ' ', 1.7976931348623157e308) == "5e-324 1.7976931348623157e308");
  OPSIG_CHECK_BOTH(to_text(real("-inf"), ' ', real("nan"), ' ', real("-nan(0x1f)")) == "-inf nan -nan(0x1f)");
}

TEST_CASE("any double reads back bit for bit, in the fewest digits") {
  std::mt19937_64 random(1);
  for (int i = 0; i < 1500; ++i) {
    // Powers of two and subnormals are where the gaps between doubles change.
    const std::uint64_t pattern = i % 3 == 0 ? random() : i % 3 == 1 ? random() << 52 : random() >> (12 + i % 50);
    const auto value = std::bit_cast<double>(pattern);
    const opsig::text spelling = to_text(value);
    CAPTURE(spelling.view());
    REQUIRE(bits(real(spelling)) == pattern);
    if (!std::isfinite(value) || value == 0) continue;
    REQUIRE(bits(std::strtod(std::string(spelling.view()).c_str(), nullptr)) == pattern);
    char shortest[32];
    const char* end = std::to_chars(shortest, shortest + 32, std::fabs(value), std::chars_format::scientific).ptr;
    const auto mantissa = static_cast<int>(std::string_view(shortest, end).find('e'));
    REQUIRE(opsig::detail::shortest_decimal(bits(std::fabs(value))).count == (mantissa == 1 ? 1 : mantissa - 1));
  }
}

TEST_CASE("decimal digits round as strtod rounds them") {
  const std::string halfway = "1.00000000000000011102230246251565404236316680908203125";
  for (const std::string& source :
       {halfway, halfway + std::string(900, '0') + "1", std::string("2.4703282292062327e-324"),
        std::string("2.4703282292062328e-324"), std::string("9007199254740993"), std::string("1e-400"),
        std::string(".5"), "0." + std::string(400, '0') + "1e400"})
    CHECK(bits(real(source)) == bits(std::strtod(source.c_str(), nullptr)));
  OPSIG_CHECK_BOTH(real_error("1.8e308") == opsig::errc::overflow);
  OPSIG_CHECK_BOTH(real_error("1e99999999999999999999") == opsig::errc::overflow);
  OPSIG_CHECK_BOTH(real_error("nan(0x0)") == opsig::errc::syntax);
}

TEST_CASE("any bytes survive quoting") {
  OPSIG_CHECK_BOTH(to_text(opsig::detail::quoted{"a\"\\\n\x01é\xff"}) == R"("a\"\\\n\x01é\xff")");
  std::mt19937 random(2);
  for (int i = 0; i < 300; ++i) {
    std::string bytes(random() % 300, '\0');
    for (char& c : bytes) c = static_cast<char>(random());
    const opsig::text spelling = to_text(opsig::detail::quoted{bytes});
    REQUIRE(scanner(spelling).string() == bytes);
  }
}

TEST_CASE("a diagnostic owns its parts and makes one sentence of them") {
  opsig::diagnostic error(opsig::errc::type_mismatch, "fix it");
  error.mismatch(std::string(500, 'e'), "b")
      .in_op(std::string("nn.op"))
      .in_field(opsig::field_kind::input, "x")
      .at({"a.ops", 3, 7});
  error.mismatch("a", error.found());
  CHECK(fmt::format("{}", error) == "a.ops:3:7: nn.op: input 'x': expected a, found b; fix it");
  CHECK(fmt::format("{:>8}", to_text("ab")) == "      ab");
  OPSIG_CHECK_BOTH(opsig::code_name(opsig::errc::syntax) == "syntax");
  OPSIG_CHECK_BOTH(opsig::code_name(opsig::errc::execution_failed) == "execution_failed");
}

TEST_CASE("the nearest names are offered, and no far ones") {
  const auto advice = [](std::string_view wanted) {
    opsig::detail::nearest close(wanted);
    for (const char* name : {"stride", "strides", "pad", "dilation"}) close.consider(name);
    return std::string(to_text(close).view());
  };
  CHECK(advice("strdie") == "did you mean 'stride'?");
  CHECK(advice("strided") == "did you mean 'stride' or 'strides'?");
  CHECK(advice("PAD") == "did you mean 'pad'?");
  CHECK(advice("axis").empty());
}

TEST_CASE("a text can take a part of itself while it grows") {
  constexpr auto doubled = [](int times) {
    opsig::text out("ab");
    for (int i = 0; i < times; ++i) out << out;
    return out;
  };
  OPSIG_CHECK_BOTH(doubled(9).size() == 1024);
  OPSIG_CHECK_BOTH(doubled(9).view().ends_with("babab"));
  OPSIG_CHECK_BOTH(opsig::code_name(opsig::errc{200}) == "?");
}

TEST_CASE("a user's type that prints to any stream keeps its own formatter") {
  CHECK(fmt::format("{}", streamed<int>{}) == "their own");
}
