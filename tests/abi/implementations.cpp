#include <atomic>
#include <cstring>
#include <functional>
#include <opsig/abi/implementations.hpp>
#include <stdexcept>
#include <thread>

#include "sample.hpp"
#include "support/test.hpp"

namespace {

using namespace opsig;

// An implementation that keeps a log of its callbacks.
struct recorder {
  std::string log;
  std::function<opsig_status(opsig_context*, const opsig_op*)> on_create = [](auto...) { return OPSIG_OK; };
  std::function<opsig_status(opsig_context*, const opsig_op*)> on_execute = on_create;

  static recorder& logged(void* self, const char* event) {
    recorder& found = *static_cast<recorder*>(self);
    found.log += event;
    return found;
  }
  opsig_implementation callbacks() {
    return {sizeof(opsig_implementation),
            this,
            [](void* self, opsig_context* context, const opsig_op* op, void** instance) {
              *instance = self;
              return logged(self, "create ").on_create(context, op);
            },
            [](void*, void* instance) { logged(instance, "destroy "); },
            [](void* instance, opsig_context* context, const opsig_op* op) {
              return logged(instance, "execute ").on_execute(context, op);
            },
            [](void* self) { logged(self, "release "); }};
  }
};

opsig_status allocate(opsig_context* context, size_t index, const char* element, std::vector<int64_t> dims) {
  void* data = nullptr;
  return context->allocate_output(context, index, element, dims.size(), dims.data(), &data);
}

opsig_status fail_with(opsig_context* context, const char* message) {
  context->fail(context, message);
  return OPSIG_FAILED;
}

std::string near_misses_after_binding(std::string_view name) {
  recorder any;
  implementations all(sample_ops());
  REQUIRE(all.bind(name, any.callbacks()));
  std::string warnings;
  for (const diagnostic& warning : all.near_misses()) warnings += spelt(warning);
  return warnings;
}

}  // namespace

TEST_CASE("execute gets the inputs, the attributes with their defaults, and the view") {
  recorder pool;
  pool.on_execute = [](opsig_context* context, const opsig_op* op) {
    CHECK(op->name == std::string("t.nn.pool"));
    REQUIRE(context->attr_count == 3);
    CHECK(context->attrs[0]->integer == 4);
    CHECK(context->attrs[2]->bytes == std::string("max"));
    CHECK(context->output_types[0]->text == std::string("f32[1, 1, 1]"));
    const opsig_tensor& x = *context->inputs[0];
    CHECK(x.element == std::string("f32"));
    REQUIRE(x.rank == 3);
    CHECK(x.dims[2] == 4);
    CHECK(x.byte_count == 16);
    const int64_t dims[] = {1, 1, 1};
    void* y = nullptr;
    REQUIRE(context->allocate_output(context, 0, "f32", 3, dims, &y) == OPSIG_OK);
    std::memcpy(y, static_cast<const char*>(x.data) + 12, 4);
    return OPSIG_OK;
  };
  implementations all(sample_ops());
  REQUIRE(all.bind("t.nn.pool", pool.callbacks()));
  const instance ready = *all.create("t.nn.pool", {{std::string("size"), 4}});
  const auto outputs = ready.execute({{*parse_type("f32[1, 1, 4]"), "aaaabbbbccccdddd"}});
  REQUIRE(outputs);
  CHECK((*outputs)[0].view() == tensor{*parse_type("f32[1, 1, 1]"), "dddd"});

  CHECK(ready.execute({{*parse_type("f32[1]"), "aaaa"}}).error().code() == errc::rank_mismatch);
  CHECK_THAT(spelt(ready.execute({{*parse_type("f32[1, 1, 4]"), "a"}}).error()), EndsWith("takes 16 bytes, found 1"));
  CHECK_THAT(spelt(ready.execute({{*parse_type("f32[1, 1, N]"), ""}}).error()), ContainsSubstring("known"));
  CHECK(all.create("t.nn.pool", {{"size", 0}}).error().code() == errc::attribute_value);
  CHECK(pool.log == "create execute ");
}

TEST_CASE("an op without a declaration runs with a null view") {
  recorder custom;
  custom.on_execute = [](opsig_context* context, const opsig_op* op) {
    CHECK(op == nullptr);
    CHECK(context->op_name == std::string("my.custom"));
    CHECK(context->inputs[0] == nullptr);
    CHECK(context->attrs[0]->name == std::string("anything"));
    return allocate(context, 0, "bool", {3});
  };
  implementations all(sample_ops());
  REQUIRE(all.bind("my.custom", custom.callbacks()));
  const auto outputs = all.create("my.custom", {{"anything", 1.5}})->execute({{type::none(), ""}}, {type()});
  REQUIRE(outputs);
  CHECK((*outputs)[0].data.size() == 3);
}

TEST_CASE("a name that resembles a declared one is a near miss") {
  CHECK(near_misses_after_binding("pool") ==
        "pool: it has no declaration, so its implementation gets no metadata and no checks; did you mean 't.nn.pool'?");
  for (const char* name : {"nn.pool", "other.t.nn.pool", "Pool", "t.nn.Pool", "t.nn.pol", "t.nn_pool"})
    CHECK_THAT(near_misses_after_binding(name), EndsWith("did you mean 't.nn.pool'?"));
  CHECK_THAT(near_misses_after_binding("legacy.trunk"), EndsWith("did you mean 'legacy.trunc'?"));
  for (const char* name : {"t.nn.pool", "legacy.trunc", "t.old.gone", "my.custom", "t.nn.softmax", "t.nn"})
    CHECK(near_misses_after_binding(name).empty());
}

TEST_CASE("a near miss still runs, and is named where the op itself has no implementation") {
  recorder pool;
  implementations all(sample_ops());
  REQUIRE(all.bind("pool", pool.callbacks()));
  CHECK(all.create("pool")->execute({}));
  CHECK_THAT(spelt(all.create("t.nn.pool").error()), EndsWith("there is one for 'pool', which has no declaration"));
  CHECK_THAT(spelt(all.create("t.zip").error()), EndsWith("bind one"));
  all.unbind("pool");
  CHECK(all.near_misses().empty());
}

TEST_CASE("C hears of a near miss through the host") {
  implementations all(sample_ops());
  const opsig_host* host = all.host();
  const size_t length = near_misses_after_binding("pool").size();
  char start[5];
  CHECK(host->near_miss(host, "pool", nullptr, 0) == length);
  CHECK(host->near_miss(host, "pool", start, sizeof start) == length);
  CHECK(start == std::string("pool"));
  CHECK(host->near_miss(host, "t.nn.pool", start, sizeof start) == 0);
  CHECK(start == std::string());
  CHECK(host->near_miss(host, nullptr, start, sizeof start) == 0);
}

TEST_CASE("an attribute's tensor has the size of its type, with or without a declaration") {
  recorder any;
  implementations all(sample_ops());
  for (const char* name : {"t.int", "my.custom"}) {
    REQUIRE(all.bind(name, any.callbacks()));
    CHECK(all.create(name, {{"weights", tensor{*parse_type("u8[2]"), "ab"}}}));
    CHECK(spelt(all.create(name, {{"weights", tensor{*parse_type("u8[2]"), "a"}}}).error()) ==
          name + std::string(": attribute 'weights': expected 2 bytes of data for u8[2], found 1 byte"));
  }
}

TEST_CASE("an instance outlives its binding and its host") {
  recorder nothing;
  instance kept;
  {
    implementations all(sample_ops());
    const opsig_host* host = all.host();
    const opsig_implementation callbacks = nothing.callbacks();
    REQUIRE(host->bind(host, "t.nothing", &callbacks) == OPSIG_OK);
    CHECK(host->bind(host, "t.nothing", &callbacks) == OPSIG_FAILED);
    CHECK(host->bind(host, "", &callbacks) == OPSIG_FAILED);
    CHECK(host->bind(host, nullptr, &callbacks) == OPSIG_BAD_ARGUMENT);
    kept = *all.create("t.nothing");
    nothing.on_execute = [host](auto...) { return host->unbind(host, "t.nothing"); };
    CHECK(kept.execute({}));
    CHECK(host->unbind(host, "t.nothing") == OPSIG_FAILED);
    CHECK_THAT(spelt(all.create("t.nothing").error()), ContainsSubstring("no implementation"));
  }
  nothing.on_execute = nothing.on_create;
  CHECK(kept.execute({}));
  CHECK(nothing.log == "create execute execute ");
  kept = {};
  CHECK(nothing.log == "create execute execute destroy release ");
}

TEST_CASE("an alias stands for its op, and the version picks the view") {
  recorder trunc;
  trunc.on_create = [&](opsig_context*, const opsig_op* op) {
    trunc.log += std::to_string(op->since);
    return OPSIG_OK;
  };
  implementations all(sample_ops());
  CHECK(*all.bind("legacy.trunc", trunc.callbacks()) == "t.old.trunc");
  CHECK(all.bind("t.old.trunc", trunc.callbacks()).error().code() == errc::collision);
  CHECK(all.create("t.old.trunc", {}, 3));
  CHECK(all.create("t.old.trunc", {}, 0).error().code() == errc::unknown_version);
  CHECK(all.unbind("legacy.trunc"));
  CHECK(trunc.log == "create 1destroy release ");
}

TEST_CASE("a failure carries its reason") {
  recorder faulty;
  implementations all;
  CHECK_FALSE(all.bind("f", {sizeof(opsig_implementation), nullptr, nullptr, nullptr, nullptr, nullptr}));
  REQUIRE(all.bind("f", faulty.callbacks()));
  const auto reason = [&](opsig_status (*body)(opsig_context*)) {
    faulty.on_execute = [body](opsig_context* context, const opsig_op*) { return body(context); };
    return spelt(all.create("f")->execute({}, {*parse_type("f32[N, ?]")}).error());
  };
  using context = opsig_context*;
  CHECK(reason([](context c) { return fail_with(c, "no luck"); }) == "f: no luck");
  CHECK(reason([](context) { return 7; }) == "f: the implementation failed with status 7");
  CHECK(reason([](context) { return 0; }) == "f: the implementation did not give output 0");
  CHECK(reason([](context) -> int { throw std::runtime_error("oops"); }) == "f: an exception was thrown: oops");
  CHECK(reason([](context c) { return allocate(c, 1, "f32", {}); }) == "f: output 1: the call has 1 result");
  CHECK_THAT(reason([](context c) { return allocate(c, 0, "i32", {1, 1}); }), EndsWith("f32[N, ?], found i32[1, 1]"));
  CHECK_THAT(reason([](context c) { return allocate(c, 0, "f32", {1, -1}); }), EndsWith("found f32[1, -1]"));
  CHECK_THAT(reason([](context c) { return allocate(c, 0, "f32", {INT64_MAX, 2}); }), EndsWith("is too large"));

  faulty.log.clear();
  faulty.on_create = [](opsig_context* c, const opsig_op*) { return fail_with(c, "no device"); };
  CHECK(spelt(all.create("f").error()) == "f: no device");
  CHECK(faulty.log == "create ");
}

TEST_CASE("threads bind, run and unbind at once, and each binding is released once") {
  std::atomic<int> unreleased = 0;
  std::atomic<int> failures = 0;
  opsig_implementation callbacks{sizeof(opsig_implementation), &unreleased, nullptr, nullptr, nullptr, nullptr};
  callbacks.execute = [](void*, opsig_context*, const opsig_op*) -> opsig_status { return OPSIG_OK; };
  callbacks.release = [](void* count) { --*static_cast<std::atomic<int>*>(count); };
  implementations all(sample_ops());
  const auto work = [&] {
    for (int i = 0; i < 200; ++i) {
      if (all.bind("t.nothing", callbacks)) ++unreleased;
      const result<instance> made = all.create("t.nothing");
      all.unbind("t.nothing");
      if (made && !made->execute({})) ++failures;
    }
  };
  std::thread other(work);
  work();
  other.join();
  CHECK(unreleased == 0);
  CHECK(failures == 0);
}
