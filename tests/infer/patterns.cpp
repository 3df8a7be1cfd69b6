#include <random>
#include <vector>

#include "outcome.hpp"

namespace {
using namespace opsig::dsl;
using namespace opsig::literals;
using opsig::group;
using opsig::infer;
using opsig::list;
using opsig::type;

OPSIG_REG_OP(matmul, "t.matmul")
    .type_var("T", "f16|f32")
    .input("a", "T[..., M, K]")
    .input("b", "T[..., K, N]")
    .output("y", "T[..., M, N]");
OPSIG_REG_OP(add, "t.add").type_var("T").input("a", "T[...]").input("b", "T[...]").output("y", "T[...]");
OPSIG_REG_OP(same, "t.same")
    .input("a", "f32[*S]")
    .optional_input("b", "f32[*S]")
    .optional_input("c", "f32[Z]")
    .output("y", "f32[Z, *S]");
OPSIG_REG_OP(concat, "t.concat")
    .type_var("T")
    .variadic_input("xs", "T[*A, each K@axis, *B]")
    .attr("axis", 0)
    .output("y", "T[*A, sum(K), *B]");
OPSIG_REG_OP(total, "t.total").variadic_input("xs", "f32[each K]").output("y", "f32[sum(K), len(xs)]");
OPSIG_REG_OP(pool, "t.pool")
    .input("x", "f32[H]")
    .attr("pads", {0, 0})
    .attr("size", 3)
    .attr("stride", 1)
    .output("y", "f32[(H + pads[0] + pads[-1] - size) / stride + 1]");
OPSIG_REG_OP(twice, "t.twice")
    .input("a", "f32[2*N, 3]")
    .input("b", "f32[N]")
    .where("N % 2 == 0 || N == 1")
    .output("y", "f32[max(N, 2)]");
OPSIG_REG_OP(gemm, "t.gemm").input("a", "f32[M, N]").input("c", "f32[into M, N]").output("y", "f32[M, N]");
OPSIG_REG_OP(scatter, "t.scatter")
    .input("x", "f32[*A, K@axis, *B]")
    .input("i", "i64[*I]")
    .input("u", "f32[*A, *I, *B]")
    .attr("axis", 0)
    .output("y", "f32[*A, K, *B]");
OPSIG_REG_OP(fill, "t.fill").required_attr<list<int>>("dims").output("y", "f32[*dims, prod(dims)]");
OPSIG_REG_OP(sum_as, "t.sum_as")
    .type_var("T")
    .input("x", "T")
    .optional_attr<opsig::dtype>("out")
    .output("y", "out ?? T[]");
OPSIG_REG_OP(unwrap, "t.unwrap")
    .type_var("V", "floats[*] | !token")
    .input("s", "seq<V>")
    .optional_input("v", "like V")
    .output("y", "opt<V>");
OPSIG_REG_OP(keys, "t.keys").type_var("K", i64 | string).input("m", "map<K, f32[]>").output("y", "K[?]");
OPSIG_REG_OP(load, "t.load")
    .type_var("T")
    .input("p", "!ptr<T, Space>")
    .input("q", "!ptr<T, Space>")
    .input("m", "!mask<N>")
    .output("y", "T[N]")
    .output("z", R"(!ptr<T, Space, "ro", 2*N>)");
OPSIG_REG_OP(identity, "t.identity")
    .type_var("V", any_type)
    .variadic_input("xs", "each V")
    .variadic_output("ys", "each V");
OPSIG_REG_OP(either, "t.either")
    .type_var("V", tensor_of(f32) | seq_of(tensor_of(ints)) | map_of(i64, tensor_of(f32)))
    .variadic_input("xs", "some V");
constexpr opsig::dtype posit = opsig::dtype::named("acme.posit16");
OPSIG_REG_OP(own, "t.own")
    .type_var("T", f32 | posit)
    .input("a", "T[N]")
    .input("b", "T[N]")
    .input("c", "acme.posit16|i8[]")
    .output("y", "T[N]");
constexpr opsig::dtype keep_left(const opsig::dtype& a, const opsig::dtype& /*b*/) { return a; }
OPSIG_REG_OP(mix, "t.mix")
    .type_var("A")
    .type_var("B")
    .promote("P", {"A", "B"})
    .promote("L", {"A", "B"}, keep_left)
    .input("a", "A")
    .optional_input("b", "B")
    .output("p", "P[]")
    .output("l", "L[]");
OPSIG_COLLECT(ops);
}  // namespace

TEST_CASE("variables agree, and the best known value is kept") {
  GIVES(infer<matmul>("f32[8, S, K]"_t, "f32[64, 32]"_t), "(f32[8, S, 32])");
  GIVES(infer<matmul>("f32[8, S, K]"_t, "f32[64, 32]"_t).assumptions()[0], "K == 64");
  GIVES(infer<same>("f32[K, K, ?, 2*S + 1]"_t, "f32[64, L, M, 2*S + 1]"_t), "(f32[?, 64, K, M, 2*S + 1])");
  GIVES(infer<same>("f32[*]"_t, type::none(), "f32[3]"_t), "(f32[*])");
  GIVES(infer<matmul>("?"_t, "f16[2, 3]"_t), "(f16[*])");
  // The caller's symbols are not the pattern's variables.
  GIVES(infer<matmul>("f32[K, N]"_t, "f32[N, M]"_t), "(f32[K, M])");
  FAILS(infer<matmul>("f32[2, K]"_t, "f32[K + 1, 5]"_t), dimension_mismatch,
        "t.matmul: input 'b': expected T[..., K, N], found f32[K + 1, 5]; dimension 0 is K + 1, but K is K from 'a'");
  FAILS(infer<matmul>("f32[2, 3]"_t, "f16[3, 5]"_t), type_mismatch,
        "t.matmul: input 'b': expected T[..., K, N], found f16[3, 5]; T is f32 from 'a'");
  FAILS(infer<matmul>("i8[2, 3]"_t, "i8[3, 5]"_t), type_mismatch,
        "t.matmul: input 'a': expected T[..., M, K], found i8[2, 3]; T must be f16|f32");
  FAILS(infer<matmul>("f32[2]"_t, "f32[2, 2]"_t), rank_mismatch,
        "t.matmul: input 'a': expected T[..., M, K], found f32[2]; rank 1 does not fit");
  FAILS(infer<same>("f32[2]"_t, "f32[2, 1]"_t), rank_mismatch,
        "t.same: input 'b': expected f32[*S], found f32[2, 1]; *S is [2] from 'a', not [2, 1]");
}

TEST_CASE("broadcasting states only what must be true") {
  GIVES(infer<add>("f32[K, 1, K, K, ?, ?, K + 2]"_t, "f32[9, K, N, L, 5, 0, K, L]"_t),
        "(f32[9, K, N, ?, 5, 0, ?, K + 2])");
  GIVES(infer<add>("f32[T, min(T, 512)]"_t, "f32[min(T, 512), T]"_t), "(f32[T, T])");
  GIVES(infer<add>("f32[2]"_t, "f32[*]"_t), "(f32[*])");
  GIVES(infer<add>("f32[K]"_t, "f32[5]"_t).assumptions()[0], "K broadcasts with 5");
  FAILS(infer<add>("f32[2, 3]"_t, "f32[4]"_t), dimension_mismatch,
        "t.add: input 'b': expected T[...], found f32[4]; [4] does not broadcast with [2, 3]");
  GIVES(infer<gemm>("f32[M, 4]"_t, "f32[1]"_t), "(f32[M, 4])");
  FAILS(infer<gemm>("f32[1, 4]"_t, "f32[3, 4]"_t), dimension_mismatch,
        "t.gemm: input 'c': expected f32[into M, N], found f32[3, 4]; it does not broadcast into [1, 4]");
}

TEST_CASE("broadcasting agrees with NumPy's rule under every binding tried") {
  std::mt19937 random(4);
  for (int round = 0; round < 2000; ++round) {
    const std::int64_t values[] = {static_cast<int>(random() % 3), static_cast<int>(random() % 3)};
    const opsig::dim choices[] = {
        0, 1, 2, opsig::dim::symbol("K"), opsig::dim::symbol("L"), opsig::dim::symbol("K") + 1, {}};
    const std::int64_t actual[] = {0, 1, 2, values[0], values[1], values[0] + 1, static_cast<int>(random() % 3)};
    const std::size_t a = random() % 7;
    const std::size_t b = random() % 7;
    const auto result = infer<add>(type::tensor(f32, {choices[a]}), type::tensor(f32, {3, choices[b]}));
    if (actual[a] != actual[b] && actual[a] != 1 && actual[b] != 1) continue;
    REQUIRE(result);
    for (std::size_t i = 0; i < 6; ++i)
      if (result[0].dim(1) == choices[i]) REQUIRE(actual[i] == (actual[a] == 1 ? actual[b] : actual[a]));
  }
}

TEST_CASE("axes, runs and per-operand dimensions") {
  GIVES(infer<concat>("f32[N, 2]"_t, "f32[4, S]"_t, "axis"_attr = -1), "(f32[4, S + 2])");
  GIVES(infer<concat>("f32[*]"_t, "f32[4, 3]"_t), "(f32[?, 3])");
  GIVES(infer<total>(), "(f32[0, 0])");
  GIVES(infer<total>(group("f32[2]"_t, "f32[N]"_t)), "(f32[N + 2, 2])");
  FAILS(infer<concat>("f32[2]"_t, "axis"_attr = -2), bad_axis,
        "t.concat: input 'xs': expected T[*A, each K@axis, *B], found f32[2]; axis is -2, which is no axis of rank 1; "
        "this is item 0 of 'xs'");
  FAILS(infer<total>("f32[9223372036854775807]"_t, "f32[1]"_t), overflow,
        "t.total: output 'y': sum(K) with sum(K) = <overflow> does not fit in 64 bits");
  GIVES(infer<scatter>("f32[2, 9, C]"_t, "i64[4, 5]"_t, "f32[2, 4, 5, 7]"_t, "axis"_attr = 1), "(f32[2, 9, 7])");
  OPSIG_CHECK_BOTH(!infer<scatter>("f32[2, 9, 3]"_t, "i64[4]"_t, "f32[2, 5, 3]"_t, "axis"_attr = 1));
  GIVES(infer<fill>("dims"_attr = {2, 3}), "(f32[2, 3, 6])");
  GIVES(infer<fill>("dims"_attr = {}), "(f32[1])");
  FAILS(infer<fill>("dims"_attr = {-2, -3}), negative_dimension,
        "t.fill: output 'y': expected dimensions of at least 0, found f32[-2, -3, 6]");
}

TEST_CASE("expressions are checked, never solved") {
  GIVES(infer<pool>("f32[H]"_t, "pads"_attr = {1, 1}, "stride"_attr = 2), "(f32[(H + 1) / 2])");
  GIVES(infer<pool>("f32[H]"_t).assumptions()[0], "H - 2 >= 0");
  GIVES(infer<twice>("f32[8, 3]"_t, "f32[4]"_t), "(f32[4])");
  GIVES(infer<twice>("f32[8, 3]"_t, "f32[?]"_t), "(f32[?])");
  FAILS(infer<twice>("f32[7, 3]"_t, "f32[N]"_t), dimension_mismatch,
        "t.twice: input 'a': expected f32[2*N, 3], found f32[7, 3]; dimension 0 is 7, but 2*N is 2*N");
  FAILS(infer<twice>("f32[6, 3]"_t, "f32[3]"_t), condition_failed,
        "t.twice: expected N % 2 == 0 || N == 1, found N = 3");
  FAILS(infer<pool>("f32[8]"_t, "pads"_attr = {}), attribute_value,
        "t.pool: attribute 'pads': expected an item at index 0, found 0 items");
  OPSIG_CHECK_BOTH(infer<pool>("f32[8]"_t, "stride"_attr = 0).error().code() == opsig::errc::division_by_zero);
  OPSIG_CHECK_BOTH(infer<pool>("f32[1]"_t).error().code() == opsig::errc::negative_dimension);
  OPSIG_CHECK_BOTH(infer<pool>("f32[8]"_t, "pads"_attr = {INT64_MAX, INT64_MAX}).error().code() ==
                   opsig::errc::overflow);
}

TEST_CASE("element types come from attributes, promotion and users") {
  GIVES(infer<sum_as>("i8[3]"_t), "(i8[])");
  GIVES(infer<sum_as>("i8[3]"_t, "out"_attr = posit), "(acme.posit16[])");
  GIVES(infer<mix>("i8[3]"_t, "u8[3]"_t), "(i16[], i8[])");
  GIVES(infer<mix>("i8[3]"_t), "(i8[], i8[])");
  GIVES(infer<mix>("i8[3]"_t, "?"_t), "(?[], ?[])");
  FAILS(infer<mix>("i64[3]"_t, "u64[3]"_t), type_mismatch, "t.mix: type variable 'P': i64 and u64 have no common type");
  GIVES(infer<own>("acme.posit16[2]"_t, "acme.posit16[?]"_t, "acme.posit16[]"_t), "(acme.posit16[2])");
  OPSIG_CHECK_BOTH(!infer<own>("acme.posit16[2]"_t, "f32[2]"_t, "i8[]"_t));
  OPSIG_CHECK_BOTH(!infer<own>("f32[2]"_t, "acme.posit16[2]"_t, "i8[]"_t));
  OPSIG_CHECK_BOTH(!infer<own>("f32[2]"_t, "f32[2]"_t, "other.posit16[]"_t));
}

TEST_CASE("variables range over whole types and parameters") {
  GIVES(infer<unwrap>("seq<f32[N, 3]>"_t, "f32[7]"_t), "(opt<f32[N, 3]>)");
  GIVES(infer<unwrap>("seq<!token>"_t), "(opt<!token>)");
  GIVES(infer<unwrap>("?"_t, "f16[7]"_t), "(opt<f16[*]>)");
  FAILS(infer<unwrap>("seq<i8[1]>"_t), type_mismatch,
        "t.unwrap: input 's': expected seq<V>, found seq<i8[1]>; V must be f16|bf16|f32|f64[*] | !token");
  GIVES(infer<keys>("map<string, f32[]>"_t), "(string[?])");
  GIVES(infer<load>(R"(!ptr<f16, "shared">)"_t, "!ptr<?, ?>"_t, "!mask<4>"_t),
        R"((f16[4], !ptr<f16, "shared", "ro", 8>))");
  FAILS(infer<load>("!ptr<f16, 1>"_t, "!ptr<f16, 3>"_t, "!mask<4>"_t), type_mismatch,
        "t.load: input 'q': expected !ptr<T, Space>, found !ptr<f16, 3>; Space is 1 from 'p'");
  GIVES(infer<identity>("i64[1]{3}"_t, "!token"_t, "?"_t), "(i64[1], !token, ?)");
  GIVES(infer<identity>(), "()");
  GIVES(infer<either>("f32[2]"_t, "seq<u8[]>"_t, "map<i64, f32[1]>"_t, "f32[3]"_t), "()");
  OPSIG_CHECK_BOTH(!infer<either>("seq<f32[]>"_t));
  OPSIG_CHECK_BOTH(!infer<either>("map<i8, f32[]>"_t));
  OPSIG_CHECK_BOTH(!infer<add>("!token"_t, "!token"_t));
}

TEST_CASE("rank 32 and thousands of operands work") {
  const type wide = type::tensor(f32, opsig::shape::filled(32, opsig::dim::symbol("N") + 1));
  CHECK(infer<add>(wide, wide)[0] == wide);
  CHECK(infer<concat>(std::vector<type>(5'000, "f32[2, N]"_t))[0] == "f32[10000, N]"_t);
  const type widest = type::tensor(f32, opsig::shape::filled(opsig::limits::rank, 1));
  CHECK(infer<same>(widest).error().code() == opsig::errc::limit);
}
