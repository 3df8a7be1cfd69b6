// A C++ host that test_host.py drives. It is part of the tests' plugin.
#include <opsig/abi/implementations.hpp>
#include <opsig/type/parse_attribute.hpp>
#include <thread>

opsig::registry_view test_ops();

namespace {

// Destroyed only after Python has shut down, with whatever is still bound.
opsig::implementations& table() {
  static opsig::implementations all(test_ops());
  return all;
}

std::string& last_report() {
  static std::string text;
  return text;
}

void report(const opsig::diagnostic& error) {
  last_report() = opsig::to_text(opsig::code_name(error.code()), ": ", error).view();
}

}  // namespace

extern "C" {

const opsig_host* test_host() { return table().host(); }
const char* test_report() { return last_report().c_str(); }

// `attrs` is the text of a map. Null after a failure.
opsig::instance* test_create(const char* name, const char* attrs) {
  const opsig::attribute map = *opsig::parse_attribute(attrs);
  std::vector<opsig::named_attr> named;
  for (const auto [key, value] : map.as<opsig::attr_map>()) named.push_back({key, value});
  auto made = table().create(name, named);
  if (!made) {
    report(made.error());
    return nullptr;
  }
  return new opsig::instance(std::move(*made));
}

void test_destroy(opsig::instance* instance) { delete instance; }

// Runs on a thread that Python has never seen. `inputs` is the text of a list of tensors; the report gets the outputs.
void test_execute(const opsig::instance* instance, const char* inputs) {
  const opsig::attribute list = *opsig::parse_attribute(inputs);
  std::vector<opsig::tensor> tensors;
  for (const opsig::tensor& input : list.as<opsig::list<opsig::tensor>>()) tensors.push_back(input);
  std::thread([&] {
    const auto outputs = instance->execute(tensors);
    if (!outputs) return report(outputs.error());
    last_report().clear();
    for (const opsig::tensor_data& output : *outputs)
      last_report() += opsig::to_text(opsig::attribute(output.view())).view();
  }).join();
}
}
