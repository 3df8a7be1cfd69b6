// opsig check and opsig fmt.
#include <algorithm>
#include <cctype>
#include <charconv>
#include <opsig/onnx/other_formats.hpp>

#include "console.hpp"
#include "export.hpp"
#include "verdict.hpp"

namespace opsig::cli {
namespace {

// A file that does not even parse may be a model in a form that opsig does not read.
void name_other_format(const input& file, verdict& found) {
  const auto is_unparsed = [](const problem& next) {
    return next.code == code_name(errc::syntax) || next.code == code_name(errc::bad_encoding) ||
           next.code == code_name(errc::limit);
  };
  if (std::ranges::none_of(found.problems, is_unparsed)) return;
  const std::string_view format = onnx::detail::models::other_format(file.text());
  if (format.empty()) return;
  found.values.clear();
  found.problems = {{true, std::string(code_name(errc::bad_file)), "the file is " + std::string(format), file.name()}};
}

verdict examine(const std::string& path, const loaded_ops& ops, const examination& asked) {
  const input file(path);
  if (is_model(file)) return examine_model(file, path, ops.beyond_onnx(), asked);
  if (!asked.options.save.empty()) throw unusable("--save is for ONNX models, and " + file.name() + " is none");
  return examine_text(file, ops, asked);
}

void add_setting(std::string_view setting, tools::stated_facts& stated) {
  const size_t sign = setting.rfind('=');
  const std::string_view digits = setting.substr(sign + 1);
  std::int64_t size = -1;
  const bool is_number = std::from_chars(digits.begin(), digits.end(), size).ptr == digits.end();
  if (sign == std::string_view::npos || sign == 0 || !is_number || size < 0)
    throw unusable(spelt("--set takes a symbol and a size, such as B=1, but got ", detail::named(setting)));
  stated.set(setting.substr(0, sign), size, "--set");
}

void print_json(const verdict& found) {
  print(found.ok ? R"({"ok": true, "values": {)" : R"({"ok": false, "values": {)");
  detail::separator between_values;
  for (const auto& [name, type] : found.values)
    print(spelt(between_values(), json_string(name), ": ", json_string(type)));
  print(R"(}, "requires": [)");
  detail::separator between_requirements;
  for (const requirement& next : found.requirements)
    print(spelt(between_requirements(), json_string(spelt(next.condition))));
  print(R"(], "diagnostics": [)");
  detail::separator between_problems;
  for (const problem& next : found.problems)
    print(spelt(between_problems(), R"({"code": )", json_string(next.code), R"(, "message": )",
                json_string(next.message), R"(, "where": )", json_string(next.where),
                next.is_error ? "}" : R"(, "warning": true})"));
  print_line("]}");
}

void print_plainly(const verdict& found, const std::string& file) {
  for (const auto& [name, type] : found.values) print_line(visible(name) + ": " + visible(type));
  for (const requirement& next : found.requirements) print_line(visible(spelt("requires ", next)));
  report_problems(found);
  const auto errors = static_cast<size_t>(std::ranges::count_if(found.problems, &problem::is_error));
  if (found.ok)
    print_line(visible(file) + ": " + painted("ok", colour::green) + ", " + found.size);
  else
    print_line(visible(file) + ": " + painted(to_text(detail::counted{errors, "error"}), colour::red));
}

}  // namespace

// A model starts with its IR version, whose tag is a character that no program can start with.
bool is_model(const input& file) {
  std::string name = file.name();
  for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return name.ends_with(".onnx") || file.bytes().starts_with('\x08');
}

verdict examine_text(const input& file, const loaded_ops& ops, const examination& asked) {
  if (file.bytes().starts_with("\177ELF")) throw unreadable(file.name(), "it is no program; name a plugin with --ops");
  verdict found = examine_program(file, ops.all(), asked);
  name_other_format(file, found);
  const auto unknown = std::ranges::find(found.problems, code_name(errc::unknown_op), &problem::code);
  if (ops.plugins().empty() && unknown != found.problems.end() &&
      unknown->message.find("did you mean") == std::string::npos)
    unknown->message += "; for ops of your own, name their plugin with --ops";
  return found;
}

tools::stated_facts facts_of(const check_options& options) {
  tools::stated_facts stated;
  try {
    for (const std::string& setting : options.settings) add_setting(setting, stated);
    for (const std::string& claim : options.assumptions) stated.assume(claim, "--assume");
  } catch (const std::invalid_argument& error) {
    throw unusable(error.what());
  }
  return stated;
}

void report_problems(const verdict& found) {
  for (const problem& next : found.problems)
    report(next.where, next.message + " [" + next.code + ']', next.is_error, next.excerpt);
}

status check(const op_sources& sources, const paths& files, const check_options& options) {
  if (!options.save.empty() && files.size() != 1) throw unusable("--save takes one model");
  if (options.save == "-") throw unusable("--save needs a file, since the verdict goes to standard output");
  const examination asked{options.quiet ? wanted::problems : wanted::values, options, facts_of(options)};
  const loaded_ops ops(sources);
  status worst = status::fine;
  for (const std::string& path : files) {
    verdict found;
    try {
      found = examine(path, ops, asked);
    } catch (const unreadable& error) {
      found.ok = false;
      found.problems.push_back({true, "bad_file", error.reason, error.name});
      worst = status::unusable;
    }
    if (!found.ok) worst = std::max(worst, status::input_error);
    if (options.as_json)
      print_json(found);
    else
      print_plainly(found, input::name_of(path));
  }
  return worst;
}

status format(const op_sources& sources, const std::string& file) {
  const verdict found = examine(file, loaded_ops(sources), {wanted::canonical_text, {.allow_unknown_ops = true}});
  print(found.canonical_text);
  report_problems(found);
  return found.ok ? status::fine : status::input_error;
}

}  // namespace opsig::cli
