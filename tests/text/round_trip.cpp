// Reading what was printed gives the same again, for seeded programs, most of them invalid.
#include "random_values.hpp"
#include "support.hpp"
#include "support/test.hpp"

namespace {
using opsig::value_id;

class random_program {
 public:
  explicit random_program(std::uint64_t seed) : random_(seed), program_(test_ops()) {
    if (random_.one_in(3)) host_.push_back({.name = random_.pick({"relu", "nn.act.relu", "a"})});
    for (const opsig::declaration& bound : host_) visible_.push_back(program_.add_host(bound));
    add_statements(0);
  }

  [[nodiscard]] const opsig::program& program() const { return program_; }
  [[nodiscard]] opsig::parse_options options() const { return {.host = host_}; }

 private:
  template <class Make>
  auto some(size_t most, Make make) {
    std::vector<decltype(make())> made(random_.below(most + 1));
    for (auto& next : made) next = make();
    return made;
  }
  std::vector<opsig::type> types() {
    return some(2, [&] { return random_.type(); });
  }
  std::vector<std::uint32_t> groups() {
    return some(random_.one_in(8) ? 3 : 0, [&] { return static_cast<std::uint32_t>(random_.below(3)); });
  }
  opsig::variable variable() { return {random_.name(), random_.type()}; }
  // Mostly a recent one, so that calls nest.
  value_id value() {
    if (visible_.empty() || random_.one_in(16)) return {};
    return visible_[visible_.size() - 1 - random_.below(std::min<size_t>(visible_.size(), random_.one_in(3) ? 99 : 2))];
  }
  std::vector<value_id> values(size_t most) {
    return some(most, [&] { return value(); });
  }

  void add_statements(int depth) {
    for (size_t i = random_.below(depth == 0 ? 24 : 5); i > 0; --i) {
      const size_t choice = random_.below(16);
      if (choice == 0) {
        program_.add_use(random_.pick({"nn", "nn.act", "quant", "legacy", "no such"}), random_.pick({0, 0, 2, -1}));
      } else if (choice == 1) {
        random_.one_in(3) ? program_.add_blank_line() : program_.add_comment(random_.bytes(), random_.one_in(2));
      } else if (choice < 4) {
        visible_.push_back(program_.add_extern({random_.name(), random_.type(), random_.one_in(3), types(), types()}));
      } else if (choice == 4) {
        visible_.push_back(program_.add_constant(random_.attribute(), variable()));
      } else if (choice == 5 && depth < 3) {
        visible_.push_back(program_.begin_function({random_.name(), random_.one_in(2), types()}));
        add_block(depth + 1);
      } else {
        choice < 11 ? add_likely_call() : add_any_call(depth);
      }
    }
  }
  void add_block(int depth) {
    const size_t outer = visible_.size();
    for (size_t i = random_.below(3); i > 0; --i) visible_.push_back(program_.add_parameter(variable()));
    add_statements(depth);
    if (!random_.one_in(3)) program_.add_return(values(2));
    program_.end_block();
    visible_.resize(outer);
  }

  // With the types that inference gives, if it is valid.
  void add_likely_call() {
    const opsig::op_view op = *test_ops().find(random_.pick({"nn.matmul", "nn.act.relu", "legacy.relu", "quant.trunc"}),
                                               random_.pick({1, 4}));
    std::vector<value_id> operands;
    std::vector<opsig::type> operand_types;
    while (operands.size() < op.inputs().size())
      operand_types.push_back(program_.type_of(operands.emplace_back(value())));
    const opsig::inference inferred = op.infer(opsig::type_range(operand_types));
    opsig::variable result = variable();
    if (inferred) result.type = inferred[0];
    visible_.push_back(
        program_.add_call({.name = op.name(), .version = op.since(), .operands = operands, .results = {result}})[0]);
  }
  void add_any_call(int depth) {
    const value_id callee = random_.one_in(3) ? value() : value_id();
    const std::string_view name =
        random_.one_in(8) ? random_.name() : test_ops()[random_.below(test_ops().size())].name();
    const std::vector<value_id> operands = values(3);
    for (size_t i = depth < 3 && (name.starts_with("ctl") || random_.one_in(8)) ? random_.below(3) : 0; i > 0; --i) {
      program_.begin_region();
      add_block(depth + 1);
    }
    const auto attr = [&] {
      return opsig::named_attr{random_.one_in(2) ? "epsilon" : random_.name(), random_.attribute()};
    };
    const opsig::value_range results = program_.add_call({.name = name,
                                                          .version = random_.pick({0, 0, 0, 3, -2}),
                                                          .calls_value = static_cast<bool>(callee),
                                                          .callee = callee,
                                                          .operands = operands,
                                                          .attrs = some(random_.one_in(3) ? 2 : 0, attr),
                                                          .results = some(2, [&] { return variable(); }),
                                                          .input_groups = groups(),
                                                          .output_groups = groups(),
                                                          .region_groups = groups()});
    for (const value_id result : results) visible_.push_back(result);
  }

  random_values random_;
  opsig::program program_;
  std::vector<opsig::declaration> host_;
  std::vector<value_id> visible_;
};

}  // namespace

TEST_CASE("every attribute value reads back bit for bit") {
  random_values random(1);
  for (int i = 0; i < 3000; ++i) {
    const opsig::attribute value = random.attribute();
    const opsig::result<opsig::attribute> again = opsig::parse_attribute(str(value));
    INFO(str(value) << ": " << str(again.error()));
    REQUIRE(again);
    REQUIRE(*again == value);
  }
}

TEST_CASE("an attribute value may be written loosely") {
  const auto read = [](std::string_view source) {
    const opsig::result<opsig::attribute> value = opsig::parse_attribute(source);
    return value ? str(*value) : str(value.error());
  };
  CHECK(read(" [1, 2.5, 3,] ") == "[1.0, 2.5, 3.0]");
  CHECK(read(R"(["a", b"c"])") == R"([b"a", b"c"])");
  CHECK(read("{\"a\" = 1E3, b = .5,}") == "{a = 1000.0, b = 0.5}");
  CHECK_THAT(read("floor"), ContainsSubstring("a string goes in double quotes"));
  CHECK_THAT(read("True"), ContainsSubstring("did you mean 'true'?"));
  CHECK_THAT(read("[[0.5]]"), ContainsSubstring("a list cannot hold list<float>"));
  CHECK_THAT(read("9223372036854775808"), ContainsSubstring("does not fit in 64 bits"));
  CHECK_THAT(read("1 2"), ContainsSubstring("expected the end of the value"));
}

TEST_CASE("every program reads back equal, and prints the same again") {
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    const random_program made(seed);
    const std::string fault = round_trip_fault(made.program(), made.options());
    INFO("seed " << seed << '\n' << fault);
    REQUIRE(fault.empty());
  }
}
