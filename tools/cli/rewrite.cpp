// opsig rewrite.
#include "../onnx/rewrite.hpp"

#include <opsig/text.hpp>

#include "console.hpp"
#include "ops.hpp"
#include "verdict.hpp"

namespace opsig::cli {
namespace {

// Standard output may be taken by the result.
void print_summary(const onnx_tool::rewriting_done& done, const std::string& output, std::string_view noun) {
  const auto say = [&](const std::string& line) {
    if (output == "-")
      static_cast<void>(std::fprintf(stderr, "%s\n", visible(line).c_str()));
    else
      print_line(visible(line));
  };
  for (const auto& [rule, times] : done.fired) say(spelt(rule, ": ", times));
  for (const onnx::finding& next : done.explanations) say(spelt(next.where, ": ", next.message));
  say(spelt(output == "-" ? "<stdout>" : output, ": ", detail::counted{done.nodes_after, noun}, ", from ",
            done.nodes_before));
}

}  // namespace

status rewrite(const op_sources& sources, const std::string& file, const rewrite_arguments& asked,
               const check_options& stated) {
  if (asked.lists_rules) {
    for (const std::string_view rule : onnx_tool::rule_names()) print_line(rule);
    return status::fine;
  }
  if (file.empty() || asked.output.empty()) throw unusable("rewrite needs a FILE, and -o OUT for the result");
  const onnx_tool::rule_choice rules({asked.only, asked.skip, asked.expand, asked.explain, asked.opset});
  const examination checking{wanted::problems, stated, facts_of(stated)};
  const loaded_ops ops(sources);
  const input source(file);
  const onnx_tool::destination to{folder_of(file), asked.output};

  onnx_tool::rewriting_done done;
  if (is_model(source)) {
    done = onnx_tool::rewrite_model(source.bytes(), rules, checking.stated, ops.beyond_onnx(), to);
  } else {
    const verdict checked = examine_text(source, ops, checking);
    report_problems(checked);
    if (!checked.ok) return status::input_error;
    const parsed_program parsed = parse_program(source.text(), ops.all(), {.file = source.name()});
    done = onnx_tool::rewrite_program(parsed.program, rules, checking.stated.known(), to);
  }
  report_problems(verdict_on(done.findings, source));
  if (!done.is_fine()) return status::input_error;
  print_summary(done, asked.output, is_model(source) ? "node" : "call");
  return status::fine;
}

}  // namespace opsig::cli
