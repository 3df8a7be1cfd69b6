// The shared library behind Python's opsig.check_onnx. Its one function is private to tools/python/opsig/_onnx.py.
#include <opsig/abi/load.hpp>
#include <opsig/runtime/chain.hpp>
#include <span>
#include <string>

#include "../support/stated_facts.hpp"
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

void send_model(const python_request& asked, const onnx::model& model) {
  for (const onnx::finding& next : model.findings())
    send(asked, {next.is_error ? "error" : "warning", next.code, next.message, next.where});
  for (const requirement& next : model.requirements())
    send(asked, {"requirement", to_text(next.condition), next.origin});
  for (const onnx::value& next : model.main_graph().values) {
    const type sizes = next.type.without_values();
    if (!next.name.empty())
      send(asked, {"value", next.name, to_text(asked.names_fresh_symbols ? sizes : model.in_own_symbols(sizes))});
  }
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
  const onnx::model_options options{stated.known(), other_ops, asked.is_strict};
  const onnx::model model =
      asked.path != nullptr ? check_file(asked.path, options) : check_model({asked.bytes, asked.byte_count}, options);
  send_model(asked, model);
  if (!model) return;
  for (const std::string& sentence : stated.unknown_symbols(model.main_graph().notes.stated_inputs))
    send(asked, {"error", code_name(errc::unknown_name), sentence, ""});
}

}  // namespace

// The number in the name changes with the request or the rows.
extern "C" OPSIG_DETAIL_EXPORTED void opsig_check_onnx_1(const python_request* asked) noexcept {
  try {
    answer(*asked);
  } catch (const std::invalid_argument& error) {
    send(*asked, {"bad argument", error.what()});
  } catch (const std::exception& error) {
    send(*asked, {"failure", error.what()});
  }
}

}  // namespace opsig::onnx_tool
