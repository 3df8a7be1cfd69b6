// Each mistake in calling code that stops the program says what it was.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>
#include <opsig/abi/implementations.hpp>
#include <opsig/text.hpp>

#include "../ir/graphs.hpp"
#include "../support/test.hpp"

namespace {
using namespace opsig::literals;

[[noreturn]] void run_as_child(const std::function<void()>& mistake, int errors) {
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  std::signal(SIGABRT, SIG_DFL);  // Catch2 would report it
  dup2(errors, STDERR_FILENO);
  mistake();
  _exit(0);
}

// What a child process says before it aborts.
std::string last_words(const std::function<void()>& mistake) {
  int ends[2];
  REQUIRE(pipe(ends) == 0);
  const pid_t child = fork();
  REQUIRE(child >= 0);
  if (child == 0) run_as_child(mistake, ends[1]);
  close(ends[1]);
  std::string words;
  for (char next = 0; read(ends[0], &next, 1) == 1;) words += next;
  close(ends[0]);
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  const bool aborted = WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
  const std::string own_words = words.substr(0, words.find("qemu: "));  // the emulator adds a line on the signal
  return aborted ? own_words : "it did not abort: " + words;
}

#define CHECK_ABORTS(expression, message) \
  CHECK(last_words([&] { static_cast<void>(expression); }) == "opsig: " message "\n")

constexpr opsig::op_view relu = *t::registry.find("t.relu", 1);
constexpr opsig::type x = "f32[2]"_t;

inline constexpr opsig::property<int> cost_list[] = {opsig::attach<t::pool>(4)};
inline constexpr opsig::property_table<t::registry, cost_list> costs{};
}  // namespace

TEST_CASE("misuse of values") {
  CHECK_ABORTS(opsig::dim().value(), "dim::value() of a dim that is not constant; test is_constant() first");
  CHECK_ABORTS(opsig::shape::filled(size_t{1} << 31), "more than 2^31 elements in one value");
  opsig::result<int> failed = opsig::diagnostic(opsig::errc::rejected, "no reason");
  CHECK_ABORTS(*failed, "read of a failed result: no reason");
  CHECK_ABORTS(*std::as_const(failed), "read of a failed result: no reason");
  CHECK_ABORTS(failed.operator->(), "read of a failed result: no reason");
  CHECK_ABORTS(*opsig::result<int>(failed), "read of a failed result: no reason");
}

TEST_CASE("misuse of signatures and inferences") {
  CHECK_ABORTS(relu.inputs().find("z").name(), "this op has no such field");
  CHECK_ABORTS(relu.infer(x)[1], "this call has no result with that index");
  CHECK_ABORTS(relu.infer(x).assumptions()[0], "no assumption has this index");
  const opsig::inference refused = opsig::diagnostic(opsig::errc::rejected, "no reason");
  CHECK_ABORTS(refused[0], "read of a failed result: no reason");
}

TEST_CASE("misuse of registries") {
  const opsig::registry_view ops = t::registry;
  CHECK_ABORTS(*ops.find("t.rleu"), "read of a failed lookup of 't.rleu'");
  CHECK_ABORTS(ops[ops.size()], "this registry has no op with that id");
  CHECK_ABORTS(ops.versions("t.relu")[2], "this range has no op with that index");
  CHECK_ABORTS(costs[relu], "this op has no value in this property table; ask with find or contains first");
}

TEST_CASE("misuse of a user's nodes") {
  linked::graph graph;
  const auto pool = opsig::builder<linked::node>(graph, t::registry).create<t::pool>(graph.value(x));
  CHECK_ABORTS(opsig::cast<t::relu_v2>(pool->node()), "cast of a node that is not t.relu@2");
  CHECK_ABORTS(*pool->input<"bias">(), "read of an operand, a result or a cast that is not there; test it first");
  CHECK_ABORTS(opsig::dyn_cast<t::relu>(pool->node())->node(),
               "read of an operand, a result or a cast that is not there; test it first");
  CHECK_ABORTS(opsig::ir_builder<linked::node>(graph).add_call({.op = relu, .region_count = 1}),
               "end_block must give each region to add_region");
}

TEST_CASE("misuse of a program at its top level") {
  opsig::program program(t::registry);
  CHECK_ABORTS(program.add_call({.calls_value = true}), "a call of a value needs that value");
  CHECK_ABORTS(program.add_host({}), "host bindings have names and come before all else");
  CHECK_ABORTS(program.add_parameter({}), "parameters come first in a function or a region");
  CHECK_ABORTS(program.add_return({}), "only a function or a region can return");
  CHECK_ABORTS(program.end_block(), "no block is open, or a region has no call");
  CHECK_ABORTS(program.values()[0], "this range has no value with that index");
  program.add_extern({.name = "a"});
  CHECK_ABORTS(program.add_host({.name = "b"}), "host bindings have names and come before all else");
  CHECK_ABORTS(opsig::check_program("", t::registry)[0], "this report has no error with that index");
}

TEST_CASE("misuse of a program's blocks") {
  opsig::program program(t::registry);
  program.begin_function({.name = "f"});
  const opsig::value_id inner = program.add_parameter({"a", x});
  CHECK_ABORTS(opsig::print_program(program),
               "this program has a block that has not ended, or a region without a call");
  program.add_return({inner});
  CHECK_ABORTS(program.begin_region(), "nothing can follow a return");
  CHECK_ABORTS(program.add_constant(1, {}), "nothing can follow a return, and only its call can follow a region");
  program.end_block();
  CHECK_ABORTS(program.add_call({.name = "t.relu", .operands = {inner}}), "this value is not in scope");
  program.begin_region();
  program.end_block();
  CHECK_ABORTS(program.add_constant(1, {}), "nothing can follow a return, and only its call can follow a region");
}

TEST_CASE("misuse of an implementation") { CHECK_ABORTS(opsig::instance().execute({}), "this instance is empty"); }
