// The parser builds a user's own IR through its adapter, and that IR prints through the same adapter.
#include "support.hpp"
#include "support/test.hpp"

namespace {

struct block;

struct value {
  opsig::type type;
  std::string name;
};

struct node {
  opsig::op_view op;
  std::vector<value*> operands;
  std::vector<value*> results;
  std::map<std::string, opsig::attribute> attrs;
  std::vector<block*> regions;
  opsig::location where;
  std::vector<block*> successors;
};

struct block {
  std::vector<value*> arguments;
  std::vector<value*> yields;
  std::vector<value*> captures;
  std::deque<node> nodes;
  std::deque<value> values;
};

}  // namespace

template <>
struct opsig::adapter<node> {
  using value = ::value*;
  using region = block*;
  using successor = block*;
  using graph = block;

  static op_view op(const node& n) { return n.op; }
  static const auto& operands(const node& n) { return n.operands; }
  static const auto& results(const node& n) { return n.results; }
  static const auto& attrs(const node& n) { return n.attrs; }
  static const auto& regions(const node& n) { return n.regions; }
  static const auto& successors(const node& n) { return n.successors; }
  static const auto& arguments(region r) { return r->arguments; }
  static const auto& yields(region r) { return r->yields; }
  static const auto& nodes(region r) { return r->nodes; }
  static const type& type_of(value v) { return v->type; }
  static std::string name_of(value v) { return v->name; }
  static void set_name(value v, std::string_view name) { v->name = name; }

  static node& create(block& b, const node_parts<node>& parts) {
    node& made = b.nodes.emplace_back();
    made.op = parts.op;
    made.operands.assign(parts.operands.begin(), parts.operands.end());
    made.regions.assign(parts.regions.begin(), parts.regions.end());
    made.where = parts.where;
    for (const named_attr& attr : parts.attrs) made.attrs.emplace(attr.name, attr.value);
    for (const type& t : parts.result_types) made.results.push_back(&b.values.emplace_back(::value{t, ""}));
    return made;
  }
};

namespace {

// A function and a region are both a block. This IR has no constants.
class block_builder : public opsig::ir_builder<node> {
 public:
  explicit block_builder(std::deque<block>& blocks) : ir_builder(blocks.emplace_back()), blocks_(blocks) {}

  value begin_function(const opsig::function_head& /*head*/) { return open(false), nullptr; }
  void begin_region(opsig::location /*where*/) { open(true); }
  value add_parameter(const opsig::variable& parameter) {
    return graph().arguments.emplace_back(
        &graph().values.emplace_back(::value{parameter.type, std::string(parameter.name)}));
  }
  void add_return(opsig::array_view<value> values, opsig::location /*where*/) {
    graph().yields.assign(values.begin(), values.end());
  }
  void end_block(opsig::array_view<value> captures) {
    graph().captures.assign(captures.begin(), captures.end());
    if (outer_.back().second) add_region(&graph());
    set_graph(*outer_.back().first);
    outer_.pop_back();
  }

 private:
  void open(bool is_region) {
    outer_.emplace_back(&graph(), is_region);
    set_graph(blocks_.emplace_back());
  }

  std::deque<block>& blocks_;
  std::vector<std::pair<block*, bool>> outer_;
};

opsig::program_report build(std::deque<block>& blocks, std::string_view source) {
  block_builder builder(blocks);
  return opsig::parse_into(builder, source, test_ops(), {.file = "user.ops"});
}

constexpr std::string_view source = R"(func main(c: bool[], x: f32[N, 4], w: f32[4, 8], top: f32[]) {
  y = ctl.if(c) then {
    return nn.clip(nn.matmul(x, w), none, top)
  }
  z, none, n = nn.norm(y, epsilon = 0.25)
  return z, n
}
)";

}  // namespace

TEST_CASE("the parser builds a user's IR, which prints as the same text") {
  std::deque<block> blocks;
  REQUIRE(str(build(blocks, source)).empty());
  const block& main = blocks.at(1);
  REQUIRE(main.nodes.size() == 2);
  CHECK(str(main.yields.at(0)->type) == "f32[N, 8]");
  const block& then = *main.nodes[0].regions.at(0);
  CHECK(then.captures == std::vector(main.arguments.begin() + 1, main.arguments.end()));
  CHECK(then.nodes.at(1).operands == std::vector<value*>{then.nodes[0].results[0], nullptr, main.arguments[3]});
  CHECK(str(then.nodes[0].where) == "user.ops:3:20");

  opsig::program program(test_ops());
  opsig::ir_dumper<node> dump(program);
  program.begin_function({.name = "main"});
  dump.add_parameters(main.arguments);
  dump.add_nodes(main.nodes);
  dump.add_return(main.yields);
  program.end_block();
  CHECK(printed(program) == source);

  opsig::program part(test_ops());
  opsig::ir_dumper<node>(part).add_node(main.nodes[1]);
  CHECK(printed(part) == "extern y: f32[N, 8]\nz, none, n = nn.norm(y, epsilon = 0.25)\n");
}

TEST_CASE("a dump says where each branch goes") {
  block first;
  block second;
  value x{*opsig::parse_type("i8[]"), "x"};
  opsig::program program(test_ops());
  opsig::ir_dumper<node> dump(program);
  dump.add_node({*test_ops().find("cf.jump"), {&x}, {}, {}, {}, {}, {&second}});
  dump.add_node({*test_ops().find("cf.table"), {}, {}, {}, {}, {}, {&first, &second}});
  CHECK(printed(program) == R"(extern x: i8[]
raw "cf.jump"(x, successors = ["^0"])
raw "cf.table"(successors = ["^1", "^0"])
)");
  CHECK(dump.label_of(&first) == "^1");
}

TEST_CASE("a builder is told the captures of a function, without the function itself") {
  std::deque<block> blocks;
  REQUIRE(build(blocks, "func f(a, b) { func g() { func h() { return b, a, b, h } } }"));
  const std::vector<value*> both{blocks[1].arguments[1], blocks[1].arguments[0]};
  CHECK(blocks[1].captures.empty());
  CHECK(blocks[2].captures == both);
  CHECK(blocks[3].captures == both);
}

TEST_CASE("a user's IR gets no node after an error, and the report gets every error") {
  std::deque<block> blocks;
  const opsig::program_report report =
      build(blocks, "func f(x: f32[2]) {\n  a = nn.is_nan(x)\n  b = nn.is_nan(a)\n  c = nn.is_nan(x)\n  oops()\n}");
  CHECK(report.size() == 2);
  CHECK(blocks[1].nodes.size() == 1);
}

TEST_CASE("what the IR does not have is an error, not a gap") {
  std::deque<block> blocks;
  CHECK(str(build(blocks, "c = const(1)\nd = const(2)")) ==
        "user.ops:1:5: error: the IR that is being built has no constants [rejected]\nc = const(1)\n    ^\n");
  CHECK_THAT(str(build(blocks, "func f() { f() }")), ContainsSubstring("has no calls of anything but known ops"));
}
