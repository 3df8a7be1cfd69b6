// What Python's check_onnx and rewrite_onnx call.
#include "../onnx/rewrite.hpp"
#include "../onnx/tool.hpp"
#include "../support/stated_facts.hpp"
#include "rows.hpp"
#include "table.hpp"

namespace opsig::native {

struct model_request {
  const char* path;  // if it is null, the model is in `bytes`
  const char* bytes;
  std::size_t byte_count;
  const table* ops;
  const char* const* assumptions;  // each of these lists ends with a null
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
};

namespace {

using onnx_tool::destination;

tools::stated_facts facts_of(const model_request& asked) {
  tools::stated_facts stated;
  const auto symbols = until_null(asked.symbols);
  for (std::size_t i = 0; i < symbols.size(); ++i) stated.set(symbols[i], asked.sizes[i], "sizes");
  for (const char* const claim : until_null(asked.assumptions)) stated.assume(claim, "assume");
  return stated;
}

void send_findings(const rows& send, std::span<const onnx::finding> findings) {
  for (const onnx::finding& next : findings)
    send({next.is_error ? "error" : "warning", next.code, next.message, next.where});
}

void send_model(const model_request& asked, const rows& send, const onnx::model& model) {
  send_findings(send, model.findings());
  for (const requirement& next : model.requirements()) send({"requirement", to_text(next.condition), next.origin});
  for (const onnx::value& next : model.main_graph().values) {
    const type sizes = next.type.without_values();
    if (!next.name.empty())
      send({"value", next.name, to_text(asked.names_fresh_symbols ? sizes : model.in_own_symbols(sizes))});
  }
}

void check(const model_request& asked, const rows& send, std::string_view bytes, const tools::stated_facts& stated,
           registry_view other_ops, const destination& to) {
  const onnx::model model =
      onnx_tool::check_model(bytes, {stated.known(), other_ops, asked.is_strict, to.source_folder});
  send_model(asked, send, model);
  if (!model) return;
  const std::vector<std::string> misspelt = stated.unknown_symbols(model.main_graph().notes.stated_inputs);
  for (const std::string& sentence : misspelt) send({"error", code_name(errc::unknown_name), sentence, ""});
  if (misspelt.empty() && asked.output != nullptr) onnx_tool::save_typed(bytes, model, asked.names_fresh_symbols, to);
}

void rewrite(const model_request& asked, const rows& send, std::string_view bytes, const tools::stated_facts& stated,
             registry_view other_ops, destination to) {
  const onnx_tool::rule_choice rules({strings_until_null(asked.only), strings_until_null(asked.skip),
                                      strings_until_null(asked.expand), strings_until_null(asked.explain),
                                      asked.opset});
  std::string in_memory;
  if (asked.output == nullptr) to.bytes = &in_memory;
  const onnx_tool::rewriting_done done = onnx_tool::rewrite_model(bytes, rules, stated, other_ops, to);
  send_findings(send, done.findings);
  for (const auto& [rule, times] : done.fired) send({"fired", rule, to_text(times)});
  for (const onnx::finding& next : done.explanations) send({"explanation", next.where, next.message});
  send({"nodes", to_text(done.nodes_before), to_text(done.nodes_after)});
  if (!in_memory.empty()) send({"model", in_memory});
}

void answer(const model_request& asked, const rows& send) {
  const tools::stated_facts stated = facts_of(asked);
  const registry_view other_ops = asked.ops->beyond_onnx();
  onnx::detail::models::mapped_file file;
  destination to{.path = asked.output == nullptr ? "" : asked.output};
  try {
    if (asked.path != nullptr) file = onnx::detail::models::mapped_file::open(asked.path);
  } catch (const std::system_error& error) {
    return send({"error", code_name(errc::bad_file), error.what(), ""});
  }
  if (asked.path != nullptr) to.source_folder = std::filesystem::path(asked.path).remove_filename().string();
  const std::string_view bytes = asked.path != nullptr ? file.bytes() : std::string_view(asked.bytes, asked.byte_count);
  if (asked.rewrites)
    rewrite(asked, send, bytes, stated, other_ops, to);
  else
    check(asked, send, bytes, stated, other_ops, to);
}

}  // namespace

OPSIG_NATIVE(model)(rows send, const model_request* asked) {
  send.answer([&] {
    try {
      answer(*asked, send);
    } catch (const onnx_tool::output_error& error) {
      send({"unwritable", error.what()});
    }
  });
}

}  // namespace opsig::native
