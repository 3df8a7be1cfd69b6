#include <array>
#include <opsig/type/compare.hpp>
#include <opsig/type/parse.hpp>
#include <optional>
#include <random>

#include "support/test.hpp"

using opsig::compare;
using opsig::dim;
using opsig::relation;
using opsig::to_text;
using opsig::truth;

namespace {

constexpr dim read(std::string_view source) {
  opsig::detail::scanner in(source);
  return opsig::detail::type_reader(in).read_dim();
}
constexpr bool reduces(std::string_view source, std::string_view canonical) {
  return to_text(read(source)) == canonical;
}

// An expression beside its value under one binding, worked out with plain integers.
struct sample {
  dim symbolic;
  std::optional<std::int64_t> value;
};

constexpr std::array<std::string_view, 3> symbols = {"A", "B", "sequence_length"};
using binding = std::array<std::int64_t, 3>;

sample random_expression(std::mt19937& random, const binding& values, int depth) {
  if (depth == 0 || random() % 5 == 0) {
    const std::size_t which = random() % 5;
    const auto constant = static_cast<std::int64_t>(random() % 9) - 2;
    return which < 3 ? sample{dim::symbol(symbols[which]), values[which]} : sample{constant, constant};
  }
  const sample a = random_expression(random, values, depth - 1);
  const sample b = random_expression(random, values, depth - 1);
  const std::size_t op = random() % 8;
  const std::array<dim, 8> results = {
      a.symbolic + b.symbolic,     a.symbolic - b.symbolic, a.symbolic * b.symbolic, min(a.symbolic, b.symbolic),
      max(a.symbolic, b.symbolic), a.symbolic / b.symbolic, a.symbolic % b.symbolic, ceil_div(a.symbolic, b.symbolic)};
  if (!a.value || !b.value || (op >= 5 && *b.value == 0)) return {results[op], {}};
  const std::int64_t x = *a.value;
  const std::int64_t y = *b.value;
  const double ratio = static_cast<double>(x) / static_cast<double>(y == 0 ? 1 : y);
  const auto floor = static_cast<std::int64_t>(std::floor(ratio));
  const std::array<std::int64_t, 8> numbers = {
      x + y,          x - y, x * y,         std::min(x, y),
      std::max(x, y), floor, x - y * floor, static_cast<std::int64_t>(std::ceil(ratio))};
  return {results[op], numbers[op]};
}

dim substitute(const dim& expression, const binding& values) {
  std::string source(to_text(expression).view());
  for (std::size_t i = 0; i < symbols.size(); ++i)
    for (std::size_t at = source.find(symbols[i]); at != std::string::npos; at = source.find(symbols[i]))
      source.replace(at, symbols[i].size(), std::to_string(values[i]));
  return read(source);
}

}  // namespace

TEST_CASE("equal expressions have one form") {
  OPSIG_CHECK_BOTH(reduces("1 + S + S", "2*S + 1"));
  OPSIG_CHECK_BOTH(reduces("-N + 5", "5 - N"));
  OPSIG_CHECK_BOTH(reduces("N - N", "0"));
  OPSIG_CHECK_BOTH(reduces("(A + B) * (A - B)", "A*A - B*B"));
  OPSIG_CHECK_BOTH(reduces("T * B", "B*T"));
  OPSIG_CHECK_BOTH(reduces("(H + 6 - 7) / 2 + 1", "(H + 1) / 2"));
  OPSIG_CHECK_BOTH(reduces("((H + 1) / 2 + 1) / 2", "(H + 3) / 4"));
  OPSIG_CHECK_BOTH(reduces("(2*N + 1) % 2", "1"));
  OPSIG_CHECK_BOTH(reduces("(4*N + 2) / 8", "N / 2"));
  OPSIG_CHECK_BOTH(reduces("N / 2 * 2", "2*(N / 2)"));
  OPSIG_CHECK_BOTH(reduces("min(N, N + 1)", "N"));
  OPSIG_CHECK_BOTH(reduces("max(0, N)", "N"));
  OPSIG_CHECK_BOTH(reduces("min(8, N)", "min(N, 8)"));
  OPSIG_CHECK_BOTH(reduces("min(min(N, 8), N)", "min(N, 8)"));
  OPSIG_CHECK_BOTH(reduces("min(N, 9223372036854775807)", "N"));
  OPSIG_CHECK_BOTH(reduces("? + 1", "?"));
  OPSIG_CHECK_BOTH(reduces("? * 0", "0"));
  OPSIG_CHECK_BOTH(reduces("\"batch size\" * 2", "2*\"batch size\""));
}

TEST_CASE("division cancels exactly") {
  OPSIG_CHECK_BOTH(reduces("16*B*T / (16*B)", "T"));
  OPSIG_CHECK_BOTH(reduces("(B*T + B*P) / (T + P)", "B"));
  OPSIG_CHECK_BOTH(reduces("6*B*T / (4*B)", "T + T / 2"));
  OPSIG_CHECK_BOTH(reduces("2*A*B / (4*B*C)", "A / (2*C)"));
}

TEST_CASE("arithmetic is checked") {
  OPSIG_CHECK_BOTH(!(dim(INT64_MAX) + 1).is_valid());
  OPSIG_CHECK_BOTH(!(dim(INT64_MIN) / -1).is_valid());
  OPSIG_CHECK_BOTH(!dim(UINT64_MAX).is_valid());
  OPSIG_CHECK_BOTH(!(dim::symbol("N") / 0).is_valid());
  OPSIG_CHECK_BOTH(!((dim(1) % 0) * 0).is_valid());
  OPSIG_CHECK_BOTH(dim(INT64_MIN) % -1 == 0);
  OPSIG_CHECK_BOTH(dim(-7) / 2 == -4);
  OPSIG_CHECK_BOTH(dim(-7) % 2 == 1);
  OPSIG_CHECK_BOTH(opsig::ceil_div(7, 2) == 4);
  OPSIG_CHECK_BOTH(opsig::ceil_div(INT64_MAX, 2) == dim(1) + INT64_MAX / 2);
  // N may be 0, so this is not provably an overflow.
  OPSIG_CHECK_BOTH(dim::symbol("N") * INT64_MAX * 2 == dim());
  OPSIG_CHECK_BOTH(opsig::shape{INT64_MAX, 2, 0}.product() == 0);
}

TEST_CASE("a shape's product is that of its dims") {
  std::mt19937 random(7);
  const dim choices[] = {1, 3, -2, INT64_MAX, read("B"), read("A"), read("T"), read("A + 1"), read("sequence_length"),
                         {}};
  for (int round = 0; round < 500; ++round) {
    opsig::shape dims;
    dim expected = 1;
    for (std::size_t rank = random() % 12; dims.size() < rank; expected *= dims[dims.size() - 1])
      dims.push_back(choices[random() % (round % 2 == 0 ? 10 : 7)]);
    REQUIRE(dims.product() == expected);
  }
}

TEST_CASE("comparison proves what it can and no more") {
  OPSIG_CHECK_BOTH(compare(read("K"), relation::equal, read("K + 1")) == truth::no);
  OPSIG_CHECK_BOTH(compare(read("2*K"), relation::equal, read("2*L + 1")) == truth::no);
  OPSIG_CHECK_BOTH(compare(read("K"), relation::equal, read("2*K")) == truth::maybe);
  OPSIG_CHECK_BOTH(compare(read("?"), relation::equal, read("?")) == truth::maybe);
  OPSIG_CHECK_BOTH(compare(read("K + 1"), relation::greater, 0) == truth::yes);
  OPSIG_CHECK_BOTH(compare(read("K"), relation::less, 0) == truth::no);
  OPSIG_CHECK_BOTH(compare(read("K"), relation::broadcasts_with, read("K + 1")) == truth::maybe);
}

TEST_CASE("simplification and comparison hold under every binding tried") {
  std::mt19937 random(3);
  int compared = 0;
  for (int round = 0; round < 1500; ++round) {
    const binding values = {static_cast<int>(random() % 7), static_cast<int>(random() % 3),
                            static_cast<int>(random() % 40)};
    const sample a = random_expression(random, values, 3);
    const sample b = random_expression(random, values, 2);
    if (!a.value || !b.value) continue;
    CAPTURE(to_text(a.symbolic).view(), to_text(b.symbolic).view(), values);
    REQUIRE(a.symbolic.is_valid());
    REQUIRE(read(to_text(a.symbolic)) == a.symbolic);
    if (a.symbolic.is_known()) REQUIRE(substitute(a.symbolic, values).value_or(INT64_MIN) == *a.value);
    for (const relation how : {relation::equal, relation::less, relation::less_equal, relation::broadcasts_with}) {
      const truth verdict = compare(a.symbolic, how, b.symbolic);
      compared += verdict == truth::maybe ? 0 : 1;
      if (verdict != truth::maybe) REQUIRE(verdict == compare(*a.value, how, *b.value));
    }
  }
  CHECK(compared > 500);
}

TEST_CASE("each relation has its own spelling") {
  using opsig::detail::spelling;
  OPSIG_CHECK_BOTH(spelling(relation::equal) == "==");
  OPSIG_CHECK_BOTH(spelling(relation::not_equal) == "!=");
  OPSIG_CHECK_BOTH(spelling(relation::less) == "<");
  OPSIG_CHECK_BOTH(spelling(relation::less_equal) == "<=");
  OPSIG_CHECK_BOTH(spelling(relation::greater) == ">");
  OPSIG_CHECK_BOTH(spelling(relation::greater_equal) == ">=");
  OPSIG_CHECK_BOTH(spelling(relation::broadcasts_with) == "broadcasts with");
  OPSIG_CHECK_BOTH(spelling(relation::broadcasts_into) == "broadcasts into");
}
