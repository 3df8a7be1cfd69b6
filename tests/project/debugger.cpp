// Prints each value as opsig spells it, and gives the debugger a place to do the same.
#include <cstdio>
#include <opsig/type/parse_attribute.hpp>

namespace {
using opsig::dim;

template <class T>
void show(const T& shown) {
  const opsig::text spelling = opsig::to_text(shown);
  std::printf("opsig: %.*s\n", static_cast<int>(spelling.size()), spelling.view().data());
  std::fflush(stdout);  // the debugger stops here
}

void show_types() {
  for (const char* const spelling :
       {"?", "none", "f32[*]", "?[?, 3]", "acme.q4[N, a_long_symbol_name]", "i64[2]{B, 2*N + 1}", "f16[2]{0.5, -2.0}",
        "u8[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]", "seq<opt<f32[N / 2]>>", "map<i64, f32[]>",
        R"(!my.type<f32, 3, "a\n", 0.5, [1, N]>)", "!token", R"(f32["odd name", (H + 1) / 2, 5 - N])"})
    show(*opsig::parse_type(spelling));
  for (size_t id = 0; id != opsig::detail::builtin_dtype_count; ++id) show(opsig::detail::builtin_dtype(id));
  show(opsig::dtype::named("acme.q4"));
}

void show_dims() {
  const dim n = dim::symbol("N");
  const dim m = dim::symbol("M");
  for (const dim& next : {dim(), dim(-3), n, n * m * 2 - 1, -(n / 2), 3 * (n / m), n / (m + 1), (2 * n) / (m * m),
                          (opsig::min)(n, 8), (opsig::max)(n - m, 0), dim(1) / 0})
    show(next);
  show(opsig::shape{});
  show(opsig::shape{2, n, dim(), n / 2 + m});
}

void show_attributes() {
  for (const char* const spelling : {"unset", "true", "-70000", "0.25", R"("größe\t\"")", R"(b"\x00\xff")", "f16",
                                     "f32[N]", "[]", "[1, -300]", "[0.5, 2.0]", R"(["a", "b"])", "[[1], []]",
                                     "list<float>[]", R"(tensor(u8[2], b"ab"))", R"({a = 1, "b c" = [true]})"}) {
    const opsig::attribute value = *opsig::parse_attribute(spelling);
    show(value);
    show(opsig::attr_view(value));
  }
}

}  // namespace

int main() {
  show_types();
  show_dims();
  show_attributes();
  show(opsig::diagnostic(opsig::errc::rejected, "a note")
           .in_op("nn.op")
           .in_field(opsig::field_kind::input, "x")
           .mismatch("f32", "i8")
           .at({"a.ops", 3, 4}));
}
