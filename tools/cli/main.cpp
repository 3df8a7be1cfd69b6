// The command line of `opsig`.
#include <CLI/CLI.hpp>
#include <opsig/base/config.hpp>
#include <sstream>

#include "commands.hpp"
#include "console.hpp"

namespace opsig::cli {
namespace {

struct arguments {
  op_sources sources;
  paths files;
  std::string name;
  std::string other;
  std::string format = "json";
  std::vector<std::string> traits;
  check_options checking;
  rewrite_arguments rewriting;
};

// These may come before and after the name of the command.
void accept_sources(CLI::App& command, op_sources& sources) {
  const auto accept = [&](const char* flag, paths& into, const char* item, const char* help) {
    const auto append = [&into](const paths& given) { into.insert(into.end(), given.begin(), given.end()); };
    command.add_option_function<paths>(flag, append, help)->allow_extra_args(false)->option_text(item);
  };
  accept("--ops", sources.plugins, "PLUGIN", "A plugin to take ops from; may repeat");
  accept("--ops-path", sources.directories, "DIRECTORY", "Where to find NAMESPACE.so for an unknown op; may repeat");
  accept("--alias", sources.aliases, "FROM=TO", "Make FROM another name of an op or a namespace; may repeat");
}

void accept_filters(CLI::App& command, arguments& args) {
  command.add_option("PREFIX", args.name, "Only this namespace");
  command.add_option("--trait", args.traits, "Only the ops that have this trait; may repeat")
      ->allow_extra_args(false)
      ->option_text("NAME");
}

void accept_list(CLI::App& command, const char* flag, std::vector<std::string>& into, const char* item,
                 const char* help) {
  command.add_option(flag, into, std::string(help) + "; may repeat")->allow_extra_args(false)->option_text(item);
}

void accept_facts(CLI::App& command, check_options& stated) {
  accept_list(command, "--assume", stated.assumptions, "CONDITION", "Take this as true, such as \"H % 32 == 0\"");
  accept_list(command, "--set", stated.settings, "SYMBOL=SIZE", "Give a symbol a size, such as B=1");
}

void describe_rewrite(CLI::App& command, arguments& args) {
  rewrite_arguments& asked = args.rewriting;
  command.add_option("FILE", args.name, "- is standard input");
  command.add_option("-o,--output", asked.output, "Where the result goes; - is standard output")->option_text("OUT");
  accept_list(command, "--only", asked.only, "PREFIX", "Use these rules, in place of simplify and fuse");
  accept_list(command, "--skip", asked.skip, "PREFIX", "Leave these rules out");
  accept_list(command, "--expand", asked.expand, "OP", "Replace each call of this op by its body");
  command.add_option("--opset", asked.opset, "Upgrade to this opset")
      ->check(CLI::PositiveNumber)
      ->option_text("VERSION");
  accept_facts(command, args.checking);
  accept_list(command, "--explain", asked.explain, "RULE",
              "Say at each node that is left why this rule does not apply");
  command.add_flag("--list-rules", asked.lists_rules, "Print the names of the rules");
}

void describe(CLI::App& app, arguments& args) {
  app.set_version_flag("--version", "opsig " OPSIG_VERSION);
  app.require_subcommand(0, 1);
  app.footer("Exit status: 0 if all is fine, 1 for errors in the input, 2 for wrong usage or an unreadable file.");
  accept_sources(app, args.sources);
  const auto command = [&](const char* name, const char* summary) {
    CLI::App* added = app.add_subcommand(name, summary);
    accept_sources(*added, args.sources);
    return added;
  };
  accept_filters(*command("list", "Show the tree of namespaces and ops"), args);
  command("show", "Show one op")->add_option("NAME", args.name, "Any spelling, or NAME@VERSION")->required();

  CLI::App* check = command("check", "Verify programs and ONNX models, and infer their types");
  check->add_option("FILE", args.files, "- is standard input")->required();
  check->add_flag("--json", args.checking.as_json, "Print one line of JSON for each file");
  check->add_flag("-q,--quiet", args.checking.quiet, "Leave out the types of the values");
  check->add_flag("--strict", args.checking.strict, "Reject an ONNX model that departs from the specification");
  accept_facts(*check, args.checking);
  check->add_option("--save", args.checking.save, "Write the model with its inferred types to this file")
      ->option_text("OUT");
  check->add_flag("--fresh-symbols", args.checking.fresh_symbols, "Name the sizes that depend on data, in place of ?");
  check->add_flag("--allow-unknown-ops", args.checking.allow_unknown_ops,
                  "Accept raw calls of ops that nothing declares");
  describe_rewrite(*command("rewrite", "Simplify, expand or upgrade an ONNX model or a program of ONNX's ops"), args);

  command("fmt", "Print the canonical text of a program or an ONNX model")
      ->add_option("FILE", args.name, "- is standard input")
      ->required();

  CLI::App* exporting = command("export", "Print the ops as a schema, reference pages or Python stubs");
  exporting->add_option("--format", args.format, "The default is json")
      ->check(CLI::IsMember({"json", "markdown", "pyi"}));
  accept_filters(*exporting, args);

  CLI::App* diff = app.add_subcommand("diff", "Class each change to the ops, and fail on a breaking one");
  diff->add_option("OLD", args.name, "A JSON export or a plugin")->required();
  diff->add_option("NEW", args.other, "A JSON export or a plugin")->required();
  command("lint", "List the mistakes that were recorded in declarations");
}

status dispatch(const std::string& command, const arguments& args) {
  if (command == "list") return list(args.sources, args.name, args.traits);
  if (command == "show") return show(args.sources, args.name);
  if (command == "check") return check(args.sources, args.files, args.checking);
  if (command == "rewrite") return rewrite(args.sources, args.name, args.rewriting, args.checking);
  if (command == "fmt") return format(args.sources, args.name);
  if (command == "export") return export_ops(args.sources, args.format, args.name, args.traits);
  if (command == "lint") return lint(args.sources);
  if (!args.sources.plugins.empty()) throw unusable("diff takes its plugins as OLD and NEW, and not through --ops");
  return diff(args.name, args.other);
}

status run(int argc, char** argv) {
  CLI::App app("Lists, checks, exports and compares the ops of opsig plugins.", "opsig");
  arguments args;
  describe(app, args);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return status::fine;
  } catch (const CLI::ParseError& error) {
    throw unusable(std::string(error.what()) + "; see opsig --help");
  }
  if (app.get_subcommands().empty()) throw unusable("a command is required; see opsig --help");
  return dispatch(app.get_subcommands().front()->get_name(), args);
}

}  // namespace
}  // namespace opsig::cli

int main(int argc, char** argv) {
  using namespace opsig::cli;
  try {
    const status outcome = run(argc, argv);
    finish_output();
    return static_cast<int>(outcome);
  } catch (const std::exception& error) {
    std::istringstream lines(error.what());
    for (std::string line; std::getline(lines, line);) report("opsig", line);
    return static_cast<int>(status::unusable);
  }
}
