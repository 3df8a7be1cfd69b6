// A program that was written for the release. It must go on compiling, and giving these answers, as it stands.
//
// usage: program PLUGIN_OF_THE_RELEASE
#include <boost/hana/for_each.hpp>
#include <boost/hana/length.hpp>
#include <opsig/abi/implementations.hpp>
#include <opsig/abi/load.hpp>
#include <opsig/format.hpp>
#include <opsig/ir.hpp>
#include <opsig/reflect.hpp>
#include <opsig/runtime.hpp>
#include <opsig/text.hpp>

#include "graph.hpp"
#include "ops.hpp"

using namespace opsig::literals;
using opsig::errc;

namespace {

int passed = 0;
int failed = 0;

void expect(bool holds, const char* condition, int line) {
  ++(holds ? passed : failed);
  if (!holds) fmt::print("program.cpp:{}: {} does not hold\n", line, condition);
}
#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

template <class T>
std::string shown(const T& value) {
  return fmt::format("{}", value);
}

OPSIG_CHECK(opsig::infer<nn::matmul>("f32[B, 2, 3]"_t, "f32[3, 5]"_t));
static_assert(opsig::infer<nn::flatten>("f32[B, T, 16]"_t, "axis"_attr = -1)[0] == "f32[B*T, 16]"_t);
static_assert(opsig::name_of<nn::relu> == "nn.act.relu");
static_assert(opsig::op_type<nn::plain> && opsig::printable<opsig::type>);
static_assert(std::string_view(OPSIG_VERSION).find('.') != std::string_view::npos);

void values() {
  using namespace opsig::dsl;
  const opsig::dim n = opsig::dim::symbol("N");
  EXPECT(shown((2 * n + 4) / 2) == "N + 2");
  EXPECT(shown(opsig::max(n, 3)) == "max(N, 3)");
  EXPECT(opsig::ceil_div(7, 2) == 4);
  EXPECT(opsig::compare(n + 1, opsig::relation::greater, 0) == opsig::truth::yes);
  EXPECT(opsig::type::tensor(f32, {n, 3, opsig::dim()}) == "f32[N, 3, ?]"_t);
  EXPECT(opsig::type::seq(opsig::type::unranked(i64)) == *opsig::parse_type("seq<i64[*]>"));
  EXPECT(opsig::parse_type("f32[").error().code() == errc::syntax);
  EXPECT("!ptr<f32, \"shared\", 4>"_t.param_count() == 3);
  EXPECT("i64[2]{B, 16}"_t.value(1) == 16);
  EXPECT(opsig::join("f32[2, 3]"_t, "f32[2, 4]"_t) == "f32[2, ?]"_t);
  EXPECT(opsig::promote(i8, f16) == f16);
  EXPECT(shown(opsig::dtype::named("acme.posit16")) == "acme.posit16");
  EXPECT(opsig::ge_dtype(0) == f32);

  const opsig::attribute sizes = *opsig::parse_attribute("[1, 2]");
  EXPECT(sizes.kind() == opsig::attr_kind_of<opsig::list<int>>);
  EXPECT(sizes.as<std::vector<int>>() == std::vector{1, 2});
  EXPECT(shown(opsig::attribute::map_of({{"a", 1}, {"b", "x"}})) == "{a = 1, b = \"x\"}");
  EXPECT(opsig::to_text("f32[2]"_t, ' ', 3).view() == "f32[2] 3");
}

void signatures() {
  constexpr opsig::signature pool = opsig::signature_of<nn::pool>;
  EXPECT(pool.inputs()[1].is_optional());
  EXPECT(pool.attrs().find("size").default_value().as<int>() == 2);
  EXPECT(pool.outputs()[1].origin() == opsig::origin::partial);
  EXPECT(shown(pool.outputs()[0].pattern()) == "f32[N, C, if(size > 1, L / size, L)]");
  EXPECT(shown(opsig::signature_of<nn::clip_3>) == "nn.clip@3<T: f32>(x: T[*S], low?: T[], high?: T[]) -> (y: T[*S])");
  EXPECT(opsig::signature_of<nn::add>.has(opsig::trait::commutative));
  std::string names;
  for (const opsig::attr_field field : pool.attrs()) names += field.name();
  EXPECT(names == "sizegroupsmode");
}

void typed_calls() {
  using opsig::infer;
  EXPECT(infer<nn::add>("i8[N, 1]"_t, "f32[3]"_t)[0] == "f32[N, 3]"_t);
  EXPECT(infer<nn::concat>("i8[N, 2]"_t, "i8[N, S]"_t, "axis"_attr = -1)[0] == "i8[N, S + 2]"_t);
  EXPECT(infer<nn::pool>("f32[1, 4, 9]"_t, opsig::type::none(), opsig::result_count(1)).size() == 1);
  EXPECT(infer<nn::zip>(opsig::group("f32[]"_t, "f32[2]"_t), opsig::group("i32[]"_t)).size() == 2);
  EXPECT(infer<nn::cast>("f32[2]"_t, "to"_attr = opsig::dsl::i8)[0] == "i8[2]"_t);
  EXPECT(infer<nn::load>(opsig::returning("!token"_t))[0] == "!token"_t);
  EXPECT(infer<nn::branch>("bool[]"_t, opsig::region_type{{}, {"f32[2]"_t}}, opsig::region_type{{}, {"f32[3]"_t}})[0] ==
         "f32[?]"_t);

  const opsig::inference product = infer<nn::matmul>("f32[2, K]"_t, "f32[64, 5]"_t);
  EXPECT(product.assumptions().size() == 1);
  for (const opsig::assumption assumed : product.assumptions()) EXPECT(shown(assumed) == "K == 64");
}

void calls_by_name() {
  const opsig::registry_view ops = registry;
  const opsig::type operands[] = {"f32[6]"_t};
  const opsig::named_attr attrs[] = {{"sizes", {2, 4}}};
  const opsig::call call{.inputs = operands, .attrs = attrs};
  EXPECT(shown(ops.find("nn.split")->infer(call)) == "(f32[2], f32[4])");
  EXPECT(ops.find("nn.split")->infer(operands, attrs).size() == 2);
  EXPECT(ops.find("legacy.relu")->infer({"f16[N]"_t})[0] == "f16[N]"_t);
  EXPECT(ops.find("nn.pool")->infer("f32[1, 4, 9]"_t, "size"_attr = 3)[0] == "f32[1, 4, 3]"_t);

  const opsig::inference wrong = ops.find("nn.matmul")->infer("f32[2, 3]"_t, "f32[4, 5]"_t);
  const opsig::diagnostic& error = wrong.error();
  EXPECT(!wrong);
  EXPECT(opsig::code_name(error.code()) == "dimension_mismatch");
  EXPECT(error.op() == "nn.matmul");
  EXPECT(error.field() == "b");
  EXPECT(error.found() == "f32[4, 5]");
}

constexpr void keep_shape(opsig::rule_context& call) { call.set_shape(0, {call.bound_dim("N")}); }

struct wider_fill {
  static constexpr auto def = opsig::op("nn.fill").input("x", "f64[*S]").output("y", "f64[*S]");
};

void registries() {
  EXPECT(registry.find("nn.clip")->since() == 3);
  EXPECT(registry.find("nn.clip", 2)->since() == 1);
  EXPECT(registry.find("nn.gone").error().code() == errc::unknown_version);
  EXPECT(registry.versions("nn.clip").size() == 2);
  EXPECT(registry.under("legacy")[0].name() == "nn.act.relu");
  EXPECT(registry.children("").size() == 3);
  EXPECT(registry.aliases()[0].from == "legacy");
  EXPECT(registry[registry.id_of<ge::op::Scale>].name() == "ge.Scale");

  static constexpr opsig::registry<opsig::at_version<opsig::subset<all_ops, "nn">, 2>, opsig::replace<wider_fill>,
                                   opsig::mount<all_ops, "ge", "vendor">, opsig::rule_for<nn::plain, keep_shape>,
                                   opsig::require_rules<"nn.shape">>
      composed{};
  EXPECT(composed.find("nn.clip")->since() == 1);
  EXPECT(composed.find("nn.fill")->infer({"f64[2]"_t}));
  EXPECT(composed.contains("vendor.Scale"));
  EXPECT(composed.find("nn.plain")->infer({"f32[8]"_t})[0] == "f32[8]"_t);
}

constexpr opsig::property<int> cost_list[] = {opsig::attach<nn::relu>(1), opsig::attach<nn::matmul>(9)};
constexpr opsig::property_table<registry, cost_list> costs{};
static_assert(costs.require<"nn.act">());

void properties_and_reflection() {
  const opsig::property_view<int> view = costs;
  EXPECT(view[*registry.find("nn.matmul")] == 9);
  EXPECT(costs.find(registry.id_of<nn::pool>) == nullptr);
  EXPECT(opsig::visit(registry, *registry.find("nn.pool"), [](nn::pool) { return 1; }, [] { return 0; }) == 1);

  using pool = opsig::reflect<nn::pool>;
  static_assert(pool::input<"bias">.is_optional() && pool::attr<"size">.default_value() == 2);
  static_assert(std::is_same_v<opsig::ops_under<nn::ops, "nn.act">, opsig::op_list<nn::relu>>);
  static_assert(std::is_same_v<opsig::ops_with<nn::ops, opsig::trait::writes>, opsig::op_list<nn::fill>>);
  std::string fields;
  boost::hana::for_each(pool::outputs, [&](auto field) {
    fields += fmt::format("{} {} {} {};", field.index(), field.name(), field.is_required(), field.pattern());
  });
  EXPECT(fields == "0 y true f32[N, C, if(size > 1, L / size, L)];1 index false i64[N, C, ?];");
  auto values = *opsig::attr_values<nn::pool>::from({{"size", 3}});
  EXPECT(values.get<"size">() == 3);
  EXPECT(values.get<"mode">() == "max");
}

void run_time_tables() {
  int factor = 4;
  opsig::op_batch batch;
  batch.add(opsig::op(std::string("dyn.tile"), {"ops.json", 4}).input("x", "f32[N]").output("y", "f32"),
            {.infer = [factor](opsig::rule_context& call) { call.set_shape(0, {call.bound_dim("N") * factor}); }});
  batch.alias("dyn.relu", "nn.act.relu");
  opsig::op_table table;
  const opsig::chain both(registry, table);
  EXPECT(table.add(batch, both));
  const opsig::registry_view ops = both;
  EXPECT(ops.find("dyn.tile")->infer({"f32[B]"_t})[0] == "f32[4*B]"_t);
  EXPECT(ops.find("dyn.relu")->name() == "nn.act.relu");
  EXPECT(table.add(batch, both).errors()[0].code() == errc::collision);
}

void own_ir() {
  static_assert(opsig::buildable_ir_node<node>);
  node_list graph;
  opsig::builder<node> build(graph, registry);
  edge* x = graph.add("f32[2, 4, 8]"_t);
  const auto pooled = build.create<nn::pool>(build.create<nn::relu>(x), "size"_attr = 4);
  EXPECT(pooled->output<"y">()->type == "f32[2, 4, 2]"_t);
  EXPECT(opsig::isa<nn::relu>(graph.nodes[0]));
  EXPECT(!opsig::dyn_cast<nn::pool>(&graph.nodes[0]));
  EXPECT(opsig::cast<nn::pool>(graph.nodes[1]).attr<"mode">() == "max");
  EXPECT(!opsig::cast<nn::pool>(graph.nodes[1]).input<"bias">());

  x->type = "f32[2, 4, 4*L]"_t;
  for (const node& next : graph.nodes) EXPECT(opsig::infer_in_place(next));
  EXPECT(opsig::verify(graph.nodes[1])[0] == "f32[2, 4, L]"_t);

  opsig::program dumped(registry);
  opsig::ir_dumper<node>(dumped).add_nodes(graph.nodes);
  EXPECT(shown(opsig::print_program(dumped)) ==
         "extern %0: f32[2, 4, 4*L]\n_, _ = nn.pool(nn.act.relu(%0), size = 4)\n");
}

struct graph_reader : opsig::ir_builder<node> {
  using ir_builder::ir_builder;
  edge* add_extern(const opsig::declaration& declared) { return graph().add(declared.type); }
};

void programs() {
  constexpr std::string_view source = "extern x: f32[2]\ny = nn.act.relu(x)\n";
  OPSIG_CHECK(opsig::check_program(source, registry));
  const auto [program, report] = opsig::parse_program(source, registry, {.file = "a.ops"});
  EXPECT(report.call_count() == 1);
  EXPECT(opsig::print_program(program) == source);
  const opsig::program::statement_range statements = program.statements();
  const opsig::statement call = statements[1];
  EXPECT(call.kind == opsig::statement_kind::call);
  EXPECT(program.name_of(call.results[0]) == "y");
  EXPECT(shown(call.where) == "a.ops:2:5");

  opsig::program by_hand(registry);
  const opsig::value_id x = by_hand.add_extern({"x", "f32[2]"_t});
  by_hand.add_call({.name = "legacy.relu", .operands = {x}, .results = {{"y", "f32[2]"_t}}});
  EXPECT(by_hand == program);

  node_list graph;
  graph_reader reader(graph);
  EXPECT(opsig::parse_into(reader, source, registry));
  EXPECT(graph.nodes.size() == 1);
  const opsig::program_report wrong = opsig::check_program("y = nn.rleu()", registry);
  EXPECT(wrong[0].code() == errc::unknown_op);
  EXPECT(wrong[0].source_line() == "y = nn.rleu()");
}

opsig_status copy_input(void* /*instance*/, opsig_context* context, const opsig_op* /*op*/) {
  const opsig_tensor& x = *context->inputs[0];
  void* y = nullptr;
  if (context->allocate_output(context, 0, x.element, x.rank, x.dims, &y) != OPSIG_OK) return OPSIG_FAILED;
  std::memcpy(y, x.data, x.byte_count);
  return OPSIG_OK;
}

void plugins(const char* path) {
  opsig::op_table table;
  opsig::plugin_loader loader(table, registry);
  EXPECT(loader.load(path));
  const opsig::registry_view ops = table.view();
  EXPECT(shown(*ops.find("older.scale")) == "old.scale<T: f16|f32>(x: T[N]; factor: float = 2.0) -> (y: T[N])");
  EXPECT(ops.find("old.scale")->infer({"f32[4]"_t})[0] == "f32[4]"_t);
  EXPECT(ops.find("old.scale")->infer({"i8[4]"_t}).error().code() == errc::type_mismatch);

  opsig::implementations kernels(table);
  EXPECT(kernels.bind("old.scale", {sizeof(opsig_implementation), nullptr, nullptr, nullptr, copy_input, nullptr}));
  const opsig::result<opsig::instance> scale = kernels.create("old.scale", {{"factor", 1}});
  const auto outputs = scale->execute({{"f16[2]"_t, "abcd"}});
  EXPECT((*outputs)[0].view().data == "abcd");
  EXPECT(kernels.unbind("old.scale"));
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 2) return 2;
  values();
  signatures();
  typed_calls();
  calls_by_name();
  registries();
  properties_and_reflection();
  run_time_tables();
  own_ir();
  programs();
  plugins(arguments[1]);
  fmt::print("{} of {} expectations hold\n", passed, passed + failed);
  return failed == 0 ? 0 : 1;
}
