#include <opsig/type/dtype_set.hpp>
#include <opsig/type/parse_attribute.hpp>
#include <string>
#include <vector>

#include "support/test.hpp"

using namespace opsig::dsl;
using namespace opsig::literals;
using opsig::attr_kind;
using opsig::attribute;
using opsig::dtype;
using opsig::list;
using opsig::parse_type;
using opsig::to_text;
using opsig::type;

namespace {
constexpr bool is_canonical(std::string_view source) { return to_text(*parse_type(source)) == source; }
std::string complaint(std::string_view source) { return std::string(to_text(parse_type(source).error()).view()); }

bool takes_bytes(std::string_view spelling, size_t size) {
  return static_cast<bool>(
      opsig::parse_attribute(to_text("tensor(", spelling, ", b\"", std::string(size, 'x'), "\")")));
}
// The sizes from 1 to 32 that are accepted.
std::string sizes_for(std::string_view spelling) {
  std::string sizes;
  for (size_t size = 1; size <= 32; ++size)
    if (takes_bytes(spelling, size)) sizes += (sizes.empty() ? "" : " ") + std::to_string(size);
  return sizes;
}
constexpr opsig::text size_complaint(const attribute& value) {
  opsig::diagnostic error;
  if (opsig::detail::check_tensor_sizes(value, error)) return {};
  return to_text(error);
}
}  // namespace

TEST_CASE("types read back as they print") {
  OPSIG_CHECK_BOTH(is_canonical("f32[2, 3]"));
  OPSIG_CHECK_BOTH(is_canonical("f32[]"));
  OPSIG_CHECK_BOTH(is_canonical("f32[*]"));
  OPSIG_CHECK_BOTH(is_canonical("?"));
  OPSIG_CHECK_BOTH(is_canonical("?[2]"));
  OPSIG_CHECK_BOTH(is_canonical("f32[N, 2*S + 1, ?, (H + 1) / 2, min(batch_size_long, 8)]"));
  OPSIG_CHECK_BOTH(is_canonical("none"));
  OPSIG_CHECK_BOTH(is_canonical("seq<opt<f32[?]>>"));
  OPSIG_CHECK_BOTH(is_canonical("map<i64, f32[]>"));
  OPSIG_CHECK_BOTH(is_canonical("acme.posit16[N + 1, 3]"));
  OPSIG_CHECK_BOTH(is_canonical("!token"));
  OPSIG_CHECK_BOTH(is_canonical(R"(!gpu.ptr<f32, "shared", 4, N, (n), seq<i8[2]>, acme.posit16>)"));
  OPSIG_CHECK_BOTH(is_canonical("i64[2, 2]{B, ?, -1, -9223372036854775808}"));
  OPSIG_CHECK_BOTH(is_canonical("f32[]{0.5}"));
  OPSIG_CHECK_BOTH(is_canonical("i64[0]{}"));
  OPSIG_CHECK_BOTH(" f32 [ N,\n\t3, ] "_t == "f32[N, 3]"_t);
}

TEST_CASE("so do parameters on their own, and types that inference refuses") {
  for (const type& odd : {type::param_of(f32), type::param_of(3), type::param_of("a"),
                          type::tensor(f32, {-1, opsig::dim(1) / 0, UINT64_MAX})})
    CHECK(attribute(odd).as<type>() == odd);
}

TEST_CASE("a literal needs no heap, however long") {
  static constexpr type large = "f32[A + 1, B + 2, C + 3, D + 4, E + 5, a_rather_long_name]"_t;
  type copy = large;
  CHECK(to_text(copy.dim(4)) == "E + 5");
  copy = copy.with_element(i8);
  CHECK(copy == "i8[A + 1, B + 2, C + 3, D + 4, E + 5, a_rather_long_name]"_t);
  STATIC_REQUIRE(sizeof(type) <= 128);
}

TEST_CASE("a type's parts are safe to ask for") {
  OPSIG_CHECK_BOTH("f32[2, N]"_t.rank() == 2);
  OPSIG_CHECK_BOTH(!"f32[2, N]"_t.is_static());
  OPSIG_CHECK_BOTH("f32[2, 3]"_t.element_count() == 6);
  OPSIG_CHECK_BOTH("seq<f32[2]>"_t.dim(0) == opsig::dim());
  OPSIG_CHECK_BOTH(!"!token"_t.element());
  OPSIG_CHECK_BOTH("f32[2]"_t.param(0).is_unknown());
  OPSIG_CHECK_BOTH(type::custom("ptr", {type::param_of(f32), type::param_of("shared")}) == R"(!ptr<f32, "shared">)"_t);
  OPSIG_CHECK_BOTH("i64[2]"_t.with_values({1, 2, 3}) == "i64[2]"_t);
  OPSIG_CHECK_BOTH("i64[1]{7}"_t.without_values() == "i64[1]"_t);
  OPSIG_CHECK_BOTH(!type::tensor(f32, {2, -1}).is_valid());
  OPSIG_CHECK_BOTH(!type::seq(type::tensor(f32, opsig::shape::filled(65, 1))).is_valid());
}

TEST_CASE("a malformed type gets its cause and column") {
  CHECK(complaint("f32[2") == R"(expected ',' or ']', found the end; at column 6 of "f32[2")");
  CHECK_THAT(complaint("f33[2]"), StartsWith("'f33' is not an element type; did you mean 'f32'"));
  CHECK_THAT(complaint("f32"), ContainsSubstring("write f32[] for a scalar"));
  CHECK_THAT(complaint("f32[-1]"), ContainsSubstring("write ? for an unknown one"));
  CHECK_THAT(complaint("f32[N / 0]"), ContainsSubstring("divides by zero"));
  CHECK_THAT(complaint("f32[9223372036854775808]"), ContainsSubstring("does not fit in 64 bits"));
  CHECK_THAT(complaint("f32[2] x"), ContainsSubstring("the end of the type"));
  CHECK_THAT(complaint("i64[2]{1}"), ContainsSubstring("cannot have exactly 1 element"));
  CHECK_THAT(complaint("f32[" + std::string(100'000, '(')), ContainsSubstring("nests more than"));
  CHECK_THAT(complaint("seq<none>"), ContainsSubstring("write this type like seq<f32[*]>"));
  std::string deep;
  for (int i = 0; i < 10'000; ++i) deep += "seq<";
  CHECK(parse_type(deep).error().code() == opsig::errc::limit);
}

TEST_CASE("element types, their sets and promotion") {
  constexpr dtype posit = dtype::named("acme.posit16");
  OPSIG_CHECK_BOTH(to_text(posit | f32 | dtype::named("a.b") | f16) == "f16|f32|a.b|acme.posit16");
  OPSIG_CHECK_BOTH(any.contains(posit));
  OPSIG_CHECK_BOTH(!floats.contains(posit));
  OPSIG_CHECK_BOTH(!dtype::named("posit16"));
  OPSIG_CHECK_BOTH(posit != dtype::named("other.posit16"));
  OPSIG_CHECK_BOTH(promote(i8, i32) == i32);
  OPSIG_CHECK_BOTH(promote(u8, i8) == i16);
  OPSIG_CHECK_BOTH(promote(i64, f16) == f16);
  OPSIG_CHECK_BOTH(promote(boolean, u8) == u8);
  OPSIG_CHECK_BOTH(promote(f16, bf16) == f32);
  OPSIG_CHECK_BOTH(promote(f64, c64) == c128);
  OPSIG_CHECK_BOTH(!promote(u64, i64));
  OPSIG_CHECK_BOTH(!promote(posit, f32));
  for (const dtype& a : any.members()) {
    REQUIRE(dtype::named(a.name()) == a);
    for (const dtype& b : any.members()) REQUIRE(promote(a, b) == promote(b, a));
  }
}

TEST_CASE("attributes of every kind hold and print their values") {
  OPSIG_CHECK_BOTH(to_text(attribute(true), attribute(-300), attribute(0.5), attribute("a"), attribute(f16),
                           attribute("f32[N]"_t)) == R"(true-3000.5"a"f16f32[N])");
  OPSIG_CHECK_BOTH(to_text(attribute{1, 70'000}, attribute{{1}, {}, {2, 3}}, attribute{"a", "bc"},
                           attribute{f16, i8}) == R"([1, 70000][[1], [], [2, 3]]["a", "bc"][f16, i8])");
  OPSIG_CHECK_BOTH(to_text(attribute(opsig::tensor{"u8[2]"_t, "\x01z"})) == R"(tensor(u8[2], b"\x01z"))");
  OPSIG_CHECK_BOTH(to_text(attribute::map_of({{"a", 1}, {"b c", attribute::map_of({})}}),
                           attribute::list_of(attr_kind::floats)) == R"({a = 1, "b c" = {}}list<float>[])");
  OPSIG_CHECK_BOTH(attribute{{1}, {2, 3}}.as<list<list<int>>>()[1][1] == 3);
  OPSIG_CHECK_BOTH(attribute{1, 2}.as<list<double>>()[1] == 2.0);
  OPSIG_CHECK_BOTH(attribute("a").as<int>() == 0);
  OPSIG_CHECK_BOTH(attribute(1).as<list<int>>().empty());
  OPSIG_CHECK_BOTH(attribute{1}.as<list<int>>()[5] == 0);
  OPSIG_CHECK_BOTH(attribute(0.0) != attribute(-0.0));
  OPSIG_CHECK_BOTH(attribute(1) != attribute(1.0));
  OPSIG_CHECK_BOTH(!attribute::list_of(attr_kind::integers, {"a"}));
  CHECK(attribute(std::vector<std::int64_t>{INT64_MIN, 1}).as<list<std::int64_t>>()[0] == INT64_MIN);
  CHECK(attribute(std::vector<std::string>{"a", "b"}) == attribute{"a", "b"});
  CHECK(to_text(attribute(std::vector<bool>{true, false})) == "[true, false]");
}

TEST_CASE("an integer read into a narrower type never wraps") {
  constexpr std::int64_t wild = (std::int64_t{1} << 32) + 1;
  OPSIG_CHECK_BOTH(attribute(wild).as<int>() == INT32_MAX);
  OPSIG_CHECK_BOTH(attribute(-wild).as<std::int16_t>() == INT16_MIN);
  OPSIG_CHECK_BOTH(attribute{wild, wild}.as<list<int>>()[1] == INT32_MAX);
  OPSIG_CHECK_BOTH(attribute(-1).as<std::uint8_t>() == 0);
  OPSIG_CHECK_BOTH(attribute(UINT64_MAX).as<std::uint64_t>() == UINT64_MAX);
  OPSIG_CHECK_BOTH(attribute(true).as<bool>());
}

TEST_CASE("attributes read back into the containers that made them") {
  const std::vector<std::vector<int>> nested{{1}, {}, {2, 3}};
  const std::vector<std::string> names{"a", "bc"};
  CHECK(attribute(nested).as<std::vector<std::vector<int>>>() == nested);
  CHECK(attribute(names).as<std::vector<std::string>>() == names);
  CHECK(attribute{true, false}.as<std::vector<bool>>() == std::vector<bool>{true, false});
  CHECK(attribute("a").as<std::vector<double>>().empty());
}

TEST_CASE("there is no list of what cannot be listed") {
  STATIC_REQUIRE(opsig::attr_kind_of<int[2][2]> == attr_kind::integer_lists);
  STATIC_REQUIRE(opsig::attr_kind_of<double[2][2]> == attr_kind::unset);
  STATIC_REQUIRE(opsig::attr_kind_of<opsig::dim[2]> == attr_kind::unset);
  OPSIG_CHECK_BOTH(!attribute::list_of(attr_kind{35}));
  OPSIG_CHECK_BOTH(opsig::kind_name(attr_kind{12}) == "?");
}

TEST_CASE("the data of a tensor has a size that its type can have") {
  CHECK(sizes_for("f32[2, 3]") == "24");
  CHECK(sizes_for("c128[]") == "16");
  CHECK(sizes_for("i64[1]{7}") == "8");
  CHECK(sizes_for("bool[9]") == "9");
  CHECK(sizes_for("u1[9]") == "2");
  CHECK(sizes_for("i4[3]") == "2");
  CHECK(sizes_for("f6e2m3[5]") == "4");
  CHECK(sizes_for("f64[*]") == "8 16 24 32");
  CHECK(sizes_for("f32[?, 3]") == "12 24");
  CHECK(sizes_for("f32[2*N + 1]") == "4 12 20 28");
  CHECK(sizes_for("f32[N + 7]") == "28 32");
  CHECK(sizes_for("i4[N, 15]") == "8 15 23 30");
  for (const char* impossible : {"f32[0]", "f32[N, 0]", "string[0]", "acme.posit16[2, 0]", "?[0]", "f32[-1]",
                                 "u8[4611686018427387904, 4]", "f64[4611686018427387904]"}) {
    CAPTURE(impossible);
    CHECK(sizes_for(impossible).empty());
    CHECK(takes_bytes(impossible, 0));
  }
}

TEST_CASE("data may be left out, and has any size where the width of an element is not known") {
  CHECK(takes_bytes("f32[1024, 1024]", 0));
  // The 144 bits are those of 32 elements, and not of each.
  const type one_block = type::tensor(opsig::dtype::named("acme.q4", 144, 32), {32});
  CHECK(size_complaint(opsig::tensor{one_block, "eighteen bytes...."}).empty());
  for (const char* opaque : {"string[2]", "acme.posit16[2]", "?[2]", "?", "!blob"}) {
    CAPTURE(opaque);
    CHECK(takes_bytes(opaque, 1));
    CHECK(takes_bytes(opaque, 7));
  }
}

TEST_CASE("data of a wrong size is found in lists and maps, and explained") {
  using opsig::tensor;
  const auto nested = opsig::parse_attribute(R"({w = [tensor(u8[1], b"a"), tensor(f32[2], b"abc")]})");
  CHECK(nested.error().code() == opsig::errc::attribute_value);
  CHECK_THAT(std::string(to_text(nested.error())),
             StartsWith("expected 8 bytes of data for f32[2], found 3 bytes; at column 43 "));
  OPSIG_CHECK_BOTH(size_complaint(tensor{"i4[2]"_t, "ab"}) ==
                   "expected 1 byte of data for i4[2], found 2 bytes; elements of under eight bits are packed");
  OPSIG_CHECK_BOTH(size_complaint(tensor{"f32[N]"_t, "a"}) ==
                   "expected data of a size that f32[N] can have, found 1 byte");
  const attribute right = tensor{"u8[1]"_t, "a"};
  const attribute wrong = tensor{"u8[2]"_t, "a"};
  const auto in_maps = [&](const attribute& last) {
    const attribute tensors = attribute::list_of(attr_kind::tensors, {right, last});
    return attribute::list_of(attr_kind::maps, {attribute::map_of({}), attribute::map_of({{"n", 1}, {"w", tensors}})});
  };
  CHECK(size_complaint(in_maps(right)).empty());
  CHECK(size_complaint(in_maps(wrong)) == "expected 2 bytes of data for u8[2], found 1 byte");
}

TEST_CASE("each element type of the dsl is the one of its name") {
#define NAMED(...) std::pair(std::string(#__VA_ARGS__), std::vector{__VA_ARGS__})
  const auto [names, elements] =
      NAMED(f16, bf16, f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, c64, c128, c32, string, i2, i4, u1, u2, u4,
            f8e4m3fn, f8e4m3fnuz, f8e5m2, f8e5m2fnuz, f8e8m0, f6e2m3, f6e3m2, f4e2m1, f4e1m2, hif8, hif4, qi8, qi16,
            qi32, qu8, qu16, resource, variant, string_ref, dual, dual_sub_i8, dual_sub_u8);
#undef NAMED
  CHECK(std::string(to_text(attribute(elements))) == "[" + names + "]");
  CHECK(boolean.name() == "bool");
  CHECK(any.members().size() == elements.size() + 1);
}
