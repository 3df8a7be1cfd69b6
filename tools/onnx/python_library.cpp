// The shared library behind Python's check_onnx and rewrite_onnx. Its one function is private to
// tools/python/opsig/_onnx.py.
#include <opsig/abi/load.hpp>
#include <opsig/runtime/chain.hpp>
#include <span>
#include <string>

#include "../support/stated_facts.hpp"
#include "rewrite.hpp"
#include "tool.hpp"

namespace opsig::onnx_tool {

struct python_request {
  const char* path;  // if it is null, the model is in `bytes`
  const char* bytes;
  std::size_t byte_count;
  const char* const* plugins;  // each of these lists ends with a null
  const char* const* assumptions;
  const char* const* symbols;
  const std::int64_t* sizes;  // one for each of `symbols`
  bool is_strict;
  bool names_fresh_symbols;
  const char* output;  // where a model is saved; if it is null, a rewritten one is a row
  bool rewrites;
  const char* const* only;
  const char* const* skip;
  const char* const* expand;
  const char* const* explain;
  int opset;
  // Gets each row of the answer, whose first cell says what it is.
  void (*add_row)(const char* const* cells, const std::size_t* sizes, std::size_t count);
};

namespace {

std::span<const char* const> until_null(const char* const* list) {
  std::size_t count = 0;
  while (list[count] != nullptr) ++count;
  return {list, count};
}

void send(const python_request& asked, std::initializer_list<std::string_view> row) {
  std::vector<const char*> cells;
  std::vector<std::size_t> sizes;
  for (const std::string_view cell : row) {
    cells.push_back(cell.data());
    sizes.push_back(cell.size());
  }
  asked.add_row(cells.data(), sizes.data(), row.size());
}

tools::stated_facts facts_of(const python_request& asked) {
  tools::stated_facts stated;
  const auto symbols = until_null(asked.symbols);
  for (std::size_t i = 0; i < symbols.size(); ++i) stated.set(symbols[i], asked.sizes[i], "sizes");
  for (const char* const claim : until_null(asked.assumptions)) stated.assume(claim, "assume");
  return stated;
}

void send_findings(const python_request& asked, std::span<const onnx::finding> findings) {
  for (const onnx::finding& next : findings)
    send(asked, {next.is_error ? "error" : "warning", next.code, next.message, next.where});
}

void send_model(const python_request& asked, const onnx::model& model) {
  send_findings(asked, model.findings());
  for (const requirement& next : model.requirements())
    send(asked, {"requirement", to_text(next.condition), next.origin});
  for (const onnx::value& next : model.main_graph().values) {
    const type sizes = next.type.without_values();
    if (!next.name.empty())
      send(asked, {"value", next.name, to_text(asked.names_fresh_symbols ? sizes : model.in_own_symbols(sizes))});
  }
}

void check(const python_request& asked, std::string_view bytes, const tools::stated_facts& stated,
           registry_view other_ops, const destination& to) {
  const onnx::model model = check_model(bytes, {stated.known(), other_ops, asked.is_strict, to.source_folder});
  send_model(asked, model);
  if (!model) return;
  const std::vector<std::string> misspelt = stated.unknown_symbols(model.main_graph().notes.stated_inputs);
  for (const std::string& sentence : misspelt) send(asked, {"error", code_name(errc::unknown_name), sentence, ""});
  if (misspelt.empty() && asked.output != nullptr) save_typed(bytes, model, asked.names_fresh_symbols, to);
}

void rewrite(const python_request& asked, std::string_view bytes, const tools::stated_facts& stated,
             registry_view other_ops, destination to) {
  const auto listed = [](const char* const* names) {
    return std::vector<std::string>(names, names + until_null(names).size());
  };
  const rule_choice rules(
      {listed(asked.only), listed(asked.skip), listed(asked.expand), listed(asked.explain), asked.opset});
  std::string in_memory;
  if (asked.output == nullptr) to.bytes = &in_memory;
  const rewriting_done done = rewrite_model(bytes, rules, stated, other_ops, to);
  send_findings(asked, done.findings);
  for (const auto& [rule, times] : done.fired) send(asked, {"fired", rule, to_text(times)});
  for (const onnx::finding& next : done.explanations) send(asked, {"explanation", next.where, next.message});
  send(asked, {"nodes", to_text(done.nodes_before), to_text(done.nodes_after)});
  if (!in_memory.empty()) send(asked, {"model", in_memory});
}

void answer(const python_request& asked) {
  const tools::stated_facts stated = facts_of(asked);
  op_table plugins;
  plugin_loader loader(plugins);
  for (const char* const path : until_null(asked.plugins))
    if (const std::vector<diagnostic> errors = loader.load(path).errors(); !errors.empty())
      return send(asked,
                  {"bad plugin", code_name(errors[0].code()), tools::spelt(path, ": ", errors[0].message().view())});

  const chain other_ops{plugins, onnxruntime_ops()};
  onnx::detail::models::mapped_file file;
  destination to{.path = asked.output == nullptr ? "" : asked.output};
  try {
    if (asked.path != nullptr) file = onnx::detail::models::mapped_file::open(asked.path);
  } catch (const std::system_error& error) {
    return send(asked, {"error", code_name(errc::bad_file), error.what(), ""});
  }
  if (asked.path != nullptr) to.source_folder = std::filesystem::path(asked.path).remove_filename().string();
  const std::string_view bytes = asked.path != nullptr ? file.bytes() : std::string_view(asked.bytes, asked.byte_count);
  if (asked.rewrites)
    rewrite(asked, bytes, stated, other_ops, to);
  else
    check(asked, bytes, stated, other_ops, to);
}

}  // namespace

// The number in the name changes with the request or the rows.
extern "C" OPSIG_DETAIL_EXPORTED void opsig_onnx_2(const python_request* asked) noexcept {
  try {
    answer(*asked);
  } catch (const std::invalid_argument& error) {
    send(*asked, {"bad argument", error.what()});
  } catch (const output_error& error) {
    send(*asked, {"unwritable", error.what()});
  } catch (const std::exception& error) {
    send(*asked, {"failure", error.what()});
  }
}

}  // namespace opsig::onnx_tool
