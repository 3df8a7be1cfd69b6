// The plugin of all the Python tests: every kind of field, and names and docs that Python dislikes.
#include <limits>
#include <opsig/abi/export.hpp>
#include <opsig/opsig.hpp>

namespace {
using namespace opsig::dsl;
using opsig::attr_kind;

OPSIG_REG_OP(matmul, "nn.matmul")
    .doc("Matrix product.")
    .type_var("T", f16 | f32)
    .input("a", "T[..., M, K]", doc("The left factor."))
    .input("b", "T[..., K, N]")
    .output("y", "T[..., M, N]");

OPSIG_REG_OP(conv1d, "nn.conv1d")
    .input("x", "f32[N, C, L]")
    .input("w", "f32[O, C, K]")
    .optional_input("bias", "f32[O]")
    .attr("stride", 1, at_least(1), doc("The step of the window."))
    .attr("pad", 0)
    .output("y", "f32[N, O, (L + 2*pad - K) / stride + 1]");

OPSIG_REG_OP(relu, "nn.act.relu").input("x", "f32[*S]").output("y", "f32[*S]");
OPSIG_REG_OP(leaky, "nn.act.leaky").input("x", "f32[*S]").attr("slope", 0.25).output("y", "f32[*S]");

OPSIG_REG_OP(concat, "nn.concat")
    .variadic_input("parts", "f32[*A, each K@axis, *B]", min_count(1))
    .attr("axis", 0)
    .output("y", "f32[*A, sum(K), *B]");

OPSIG_REG_OP(split, "nn.split")
    .input("x", "f32")
    .optional_input("split", "i64")
    .optional_attr("split", attr_kind::integers)
    .variadic_output("parts", "f32");

OPSIG_REG_OP(reinterpret, "nn.reinterpret").input("x", "any").output("y", "any", from_caller);

OPSIG_REG_OP(trunc_v1, "quant.trunc").input("x", "f32[*S]").output("y", "f32[*S]");
OPSIG_REG_OP(trunc_v4, "quant.trunc").extends<trunc_v1>().since(4).attr("mode", "floor").deprecated_in(6, "use round");
OPSIG_REG_OP(retired, "quant.old.retired").extends<trunc_v1>().removed_in(3, "use trunc");

OPSIG_REG_OP(branch, "scf.if").input("cond", "bool[]").region("then").region("else").variadic_output("results", "f32");
OPSIG_REG_OP(reduce, "scf.reduce").variadic_input("values", "any").variadic_region("bodies").output("y", "f32[]");
OPSIG_REG_OP(reduce_return, "scf.reduce.return").input("value", "any");

OPSIG_REG_OP(groups, "odd.groups")
    .optional_input("first", "any")
    .variadic_input("left", "any")
    .input("middle", "any")
    .variadic_input("right", "any")
    .optional_input("last", "any")
    .variadic_output("heads", "f32[]")
    .optional_output("extra", "i8[]")
    .variadic_output("tails", "i64[]");

OPSIG_REG_OP(hostile, "odd.lambda")
    .doc("\"\"\"; raise SystemExit # \\N{ \\x ''' {x} %s caf\xc3\xa9 \xff\r\nends in \\")
    .input("class", "any", doc("\"\"\" \\"))
    .optional_input("self", "any")
    .attr("class_", 1)
    .attr("class", 2)
    .attr("result_types", "\"\"\"\\'\n\xff")
    .attr("locals", -0.0)
    .attr("_op", std::numeric_limits<double>::infinity())
    .attr("None", false)
    .attr("__debug__", std::numeric_limits<double>::quiet_NaN())
    .output("y", "f32[]");

// These hide what printed source and stubs would like to use.
OPSIG_REG_OP(float_op, "odd.float").attr("value", 0.5).output("y", "f32[]");
OPSIG_REG_OP(int_op, "odd.int").attr("value", 1).output("y", "i64[]");
OPSIG_REG_OP(opsig_op, "odd.opsig").output("y", "f32[]");
OPSIG_REG_OP(registry_op, "odd.registry").output("y", "f32[]");
OPSIG_REG_OP(staticmethod_op, "odd.staticmethod").output("y", "f32[]");

OPSIG_REG_OP(kinds, "odd.kinds")
    .optional_attr("flag", attr_kind::boolean)
    .optional_attr("integer", attr_kind::integer)
    .optional_attr("real", attr_kind::floating)
    .optional_attr("string", attr_kind::string)
    .optional_attr("dtype", attr_kind::dtype)
    .optional_attr("type", attr_kind::type)
    .optional_attr("bytes", attr_kind::bytes)
    .optional_attr("tensor", attr_kind::tensor)
    .optional_attr("map", attr_kind::map)
    .optional_attr("flags", attr_kind::booleans)
    .optional_attr("integers", attr_kind::integers)
    .optional_attr("reals", attr_kind::floats)
    .optional_attr("strings", attr_kind::strings)
    .optional_attr("dtypes", attr_kind::dtypes)
    .optional_attr("types", attr_kind::types)
    .optional_attr("byte_strings", attr_kind::byte_strings)
    .optional_attr("tensors", attr_kind::tensors)
    .optional_attr("maps", attr_kind::maps)
    .optional_attr("integer_lists", attr_kind::integer_lists)
    .output("y", "f32[]");

OPSIG_REG_OP(defaults, "odd.defaults")
    .required_attr("to", attr_kind::dtype)
    .attr("element", f16)
    .attr("bytes", opsig::bytes{{"a\0b", 3}})
    .attr("sizes", {1, 2})
    .attr("names", {"a", "b"})
    .attr("pads", {{0, 1}, {2}})
    .attr<opsig::attr_map>("options", {})
    .output("y", "to[]");

// Fails with the engine's own print of the attributes, which shows what crossed the boundary.
constexpr void echo_value(opsig::rule_context& call) { call.fail(call.attr("value")); }
OPSIG_REG_OP(echo, "odd.echo").required_attr("value", attr_kind::map).verify(echo_value);

enum class layout { nchw, nhwc };
OPSIG_ENUM(layout, nchw, nhwc);
enum class fast { no_nan = 1, no_inf = 2 };
OPSIG_FLAGS(fast, no_nan, no_inf);
constexpr opsig::user_trait slides{"acme.slides"};
constexpr opsig::dtype q4 = opsig::dtype::named("acme.q4", 144, 32);

OPSIG_REG_OP(pool, "own.pool")
    .input("x", "if(format == 'nchw', f32[C, ?], f32[?, C])", needs("contiguous"))
    .attr("format", layout::nchw)
    .attr("math", fast{})
    .output("y", "f32[C, has(math, 'no_inf')]")
    .traits(pure, slides);

OPSIG_REG_OP(store, "own.store")
    .combinations({"T", "R"}, {{f32, f64}, {q4, u8}})
    .input("from", "T[K]", reads)
    .optional_input("to", "any", reads, writes)
    .output("y", "R[K / block(T) * bits(T) / 8]", view_of("to"))
    .traits(slides);

OPSIG_REG_OP(unpack, "own.unpack")
    .type_var("V", any_type)
    .input("t", "!tuple<Scale, [P, Q], each V>")
    .output("head", "!head<Scale, [Q, P]>")
    .variadic_output("items", "each V");

OPSIG_REG_OP(jump, "own.switch")
    .variadic_input("args", "any")
    .successor("else", "", doc("The default."))
    .variadic_successor("cases", "args");

OPSIG_COLLECT(ops);

constexpr opsig::registry<ops, opsig::alias<"legacy.act", "nn.act">> registry{};
}  // namespace

OPSIG_EXPORT(registry);

opsig::registry_view test_ops() { return registry; }
